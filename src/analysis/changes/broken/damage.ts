// What the new syntax errors of a change may hide. An error makes only the code around it unreliable.
import type { GraphNode } from '../../../graph/graph';
import { remember } from '../../../common/collections';
import { importersOf } from '../../walk/imports';
import { isCallable } from '../../symbols/symbols';
import type { FileFacts, SymbolFacts } from '../../../facts/facts';
import type { Comparison } from '../compare/comparison';
import { isWithin, linesAround, touches, type Range } from '../../../common/ranges';
import { offsetsOfWord } from '../../../common/words';
import { sharePlatform } from '../../../languages/registry';

/** The new side of a file that has syntax errors which its old side did not have. */
export class DamagedFile {
  private readonly facts: FileFacts;
  private readonly text: string;
  private readonly errorLines: Range[];
  private readonly callables: SymbolFacts[];
  private readonly hiddenNames = new Map<string, boolean>();

  constructor(
    private readonly comparison: Comparison,
    readonly path: string,
    private readonly errors: readonly Range[],
  ) {
    const { after } = comparison;
    this.facts = after.facts(path)!;
    this.text = after.text(path)!;
    this.errorLines = errors.map((error) => linesAround(this.text, error));
    this.callables = this.facts.symbols.filter(({ index }) => isCallable(after.graph.nodeIn(path, index)));
  }

  get language(): string {
    return this.facts.language;
  }

  /** Whether the name still stands in the text, in a place where it may be a declaration that was misread. */
  mayDeclare(name: string): boolean {
    return remember(this.hiddenNames, name, () => this.offsetsOf(name).some((at) => !this.isUnderstood(at)));
  }

  /** Whether the name stands on a line with an error, other than as the name of a declaration. */
  hasUnparsed(name: string): boolean {
    const isDeclared = (at: number): boolean => this.facts.symbols.some((symbol) => symbol.at === at);
    return this.offsetsOf(name).some((at) => isWithin(this.errorLines, at) && !isDeclared(at));
  }

  /** Whether the code at this offset may have been misread. An error can hide a local name from all of its function. */
  spoilsCodeAt(at: number): boolean {
    return isWithin(this.errorLines, at) || this.callablesAround(at).slice(-1).some(this.holdsError);
  }

  spoilsHeaderOf({ index }: GraphNode): boolean {
    const { spans } = this.facts.symbols[index]!;
    return spans.some(({ start, bodyStart }) => touches(this.errors, [start, bodyStart - 1]));
  }

  /** Whether an error lies in the declaration, other than in the body of a function. */
  spoilsOutlineOf({ index }: GraphNode): boolean {
    const inOutline = this.errors.filter(([start, end]) => !this.callables.some((each) => encloses(each, start, end)));
    return this.facts.symbols[index]!.spans.some(({ start, end }) => touches(inOutline, [start, end]));
  }

  private offsetsOf(name: string): number[] {
    const { comments } = this.comparison.parsed.get(this.path)!.after!;
    return offsetsOfWord(this.text, name).filter((at) => !isWithin(comments, at));
  }

  private isUnderstood(at: number): boolean {
    const declared = this.facts.symbols.find((symbol) => symbol.index && symbol.at === at);
    // After a missing brace, the declarations that follow seem to be new ones inside the unclosed block.
    if (declared) return this.comparison.before.graph.node(declared.id) !== undefined;
    if (isWithin(this.errorLines, at)) return false;
    const around = this.callablesAround(at);
    return (around.length > 0 && !around.some(this.holdsError)) || this.facts.references.some((use) => use.at === at);
  }

  /** Outermost first. */
  private callablesAround(at: number): SymbolFacts[] {
    return this.callables.filter(({ spans }) => spans.some(({ start, end }) => start <= at && at < end));
  }

  private readonly holdsError = ({ spans }: SymbolFacts): boolean =>
    spans.some(({ start, end }) => touches(this.errors, [start, end]));
}

function encloses({ spans }: SymbolFacts, from: number, to: number): boolean {
  return spans.some(({ bodyStart, end }) => bodyStart <= from && to <= end);
}

/** Finds the file whose syntax error may be the true cause of what looks like a broken use. */
export class Damage {
  readonly files: Map<string, DamagedFile>;
  private readonly importers = new Map<string, Set<string>>();

  constructor(private readonly comparison: Comparison) {
    this.files = new Map(
      Array.from(comparison.damaged, ([path, errors]) => [path, new DamagedFile(comparison, path, errors)]),
    );
  }

  /**
   * The damaged file, if any, that may explain why a name does not resolve. `target` is in the old graph if it seems to
   * be gone, and in the new graph if it only seems out of reach.
   */
  behindLoss(path: string, at: number, target: GraphNode): string | undefined {
    const { after } = this.comparison;
    const mayHideExport = (file: DamagedFile): boolean =>
      target.graph === after.graph &&
      file.spoilsOutlineOf(after.graph.node(file.path)!) &&
      (file.path === path || file.path === target.symbol.file || this.importersOf(file.path).has(path));
    return this.find(path, at, target, (file) => file.mayDeclare(target.symbol.name) || mayHideExport(file));
  }

  /** The damaged file, if any, that may explain why a call, a literal or a match does not fit `target`. */
  behindMisfit(path: string, at: number, target: GraphNode): string | undefined {
    const type = target.symbol.kind === 'constructor' ? target.parent! : isCallable(target) ? undefined : target;
    return this.find(path, at, target, (file) => {
      if (file.hasUnparsed(target.symbol.name)) return true;
      if (file.path !== target.symbol.file) return false;
      return file.spoilsHeaderOf(target) || (type !== undefined && file.spoilsOutlineOf(type));
    });
  }

  private find(
    path: string,
    at: number,
    target: GraphNode,
    isCause: (file: DamagedFile) => boolean,
  ): string | undefined {
    if (this.files.get(path)?.spoilsCodeAt(at)) return path;
    const user = this.comparison.after.graph.file(path)!;
    // A route, a key or a contract is used across languages.
    const mayBear = (file: DamagedFile): boolean => sharePlatform(file, user) || file.path === target.symbol.file;
    return [...this.files.values()].find((file) => mayBear(file) && isCause(file))?.path;
  }

  private importersOf(path: string): Set<string> {
    return remember(this.importers, path, () => importersOf(this.comparison.before.graph, [path]));
  }
}
