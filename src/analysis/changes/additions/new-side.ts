import { groupBy, remember } from '../../../common/collections';
import type { GraphNode } from '../../../graph/graph';
import { SymbolFlag } from '../../../graph/model';
import type { Snapshot } from '../../../indexing/snapshot';
import type { FileFacts, SymbolFacts } from '../../../facts/facts';
import { UnparsableError } from '../../../syntax/limits';
import type { Comparison, Fingerprinter } from '../compare/comparison';
import type { Constructs } from '../../../facts/constructs/constructs';
import { isExact, usesIn, type Use } from '../broken/uses';

/** A file of the new side, with its constructs tied to the graph. */
export class ParsedFile {
  private madeUses: Use[] | undefined;
  private usesByOffset: Map<number, Use[]> | undefined;

  constructor(
    private readonly snapshot: Snapshot,
    readonly path: string,
    readonly constructs: Constructs,
  ) {}

  get text(): string {
    return this.snapshot.text(this.path)!;
  }

  get uses(): Use[] {
    return (this.madeUses ??= usesIn(this.snapshot, this.path));
  }

  /** What the name at this offset may mean. */
  targetsAt(at: number): GraphNode[] {
    return [...new Set(this.usesAt(at).flatMap(({ links }) => links.map(({ to }) => to)))];
  }

  /** What the name at this offset means, if that is certain. A construction means the class. */
  exactTargetAt(at: number): GraphNode | undefined {
    const [target, ...others] = this.targetsAt(at).filter(({ symbol }) => symbol.kind !== 'constructor');
    return !others.length && this.usesAt(at).every(({ links }) => links.every(isExact)) ? target : undefined;
  }

  /** The symbol whose name stands at this offset. */
  declaredAt(at: number | undefined): GraphNode | undefined {
    return declaredAt(this.snapshot, this.path, at);
  }

  /** The innermost symbol that holds the code at this offset. */
  holderAt(at: number): GraphNode {
    const holds = ({ flags, spans }: SymbolFacts): boolean =>
      !(flags & SymbolFlag.Assigned) && spans.some(({ start, end }) => start <= at && at < end);
    const index = this.snapshot.facts(this.path)!.symbols.findLast(holds)?.index ?? 0;
    return this.usesAt(at)[0]?.from ?? this.snapshot.graph.nodeIn(this.path, index);
  }

  private usesAt(at: number): Use[] {
    return (this.usesByOffset ??= groupBy(this.uses, ({ reference }) => reference.at)).get(at) ?? [];
  }
}

const symbolsByOffset = new WeakMap<FileFacts, Map<number | undefined, SymbolFacts[]>>();

export function declaredAt(snapshot: Snapshot, path: string, at: number | undefined): GraphNode | undefined {
  const facts = snapshot.facts(path);
  if (!facts) return undefined;
  const byOffset = remember(symbolsByOffset, facts, () => groupBy(facts.symbols.slice(1), (symbol) => symbol.at));
  const declared = byOffset.get(at)?.[0];
  return declared && snapshot.graph.node(declared.id);
}

/** Parses the files of the new side on demand, each once. */
export class NewSide {
  private readonly files = new Map<string, Promise<ParsedFile | undefined>>();

  constructor(
    private readonly comparison: Comparison,
    private readonly fingerprint: Fingerprinter,
  ) {}

  /** Sorted by path. */
  async parse(paths: Iterable<string>): Promise<ParsedFile[]> {
    const files = [...new Set(paths)].sort().map((path) => remember(this.files, path, () => this.read(path)));
    return (await Promise.all(files)).flatMap((file) => file ?? []);
  }

  changedFiles(): Promise<ParsedFile[]> {
    return this.parse(this.comparison.parsed.keys());
  }

  private async read(path: string): Promise<ParsedFile | undefined> {
    const { after, parsed } = this.comparison;
    const text = after.graph.file(path) && after.text(path);
    if (text === undefined) return undefined;
    try {
      return new ParsedFile(after, path, (parsed.get(path)?.after ?? (await this.fingerprint(path, text))).constructs);
    } catch (error) {
      if (error instanceof UnparsableError) return undefined;
      throw error;
    }
  }
}

/** The files that name any of the symbols. */
export function filesUsing(nodes: readonly GraphNode[]): string[] {
  return nodes.flatMap(({ incoming }) =>
    incoming.filter(({ kind }) => kind !== 'imports').map(({ from }) => from.symbol.file),
  );
}
