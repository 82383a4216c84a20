import { append } from '../../../common/collections';
import { messageOf } from '../../../common/errors';
import { hashOf } from '../../../common/hash';
import type { Graph, GraphNode, Link, UnresolvedSite } from '../../../graph/graph';
import type { Snapshot } from '../../../indexing/snapshot';
import { UnparsableError } from '../../../syntax/limits';
import type { Library } from './library';
import { Meanings } from './meanings';
import { Relatives } from './relatives';
import type { Routine, Unit } from './unit';
import type { Units } from './units';
import { isDocument } from '../../../documents/registry';
import { Handlers } from './handlers';

/** Lowers a file and returns its packed IR. */
export type Lower = (file: string, text: string) => Promise<Uint8Array>;

/** Offsets in a file, sorted. */
export type Sites = [Unit, number[]];

/** Thrown by a task that needs files which are not lowered yet. The search lowers them and runs the task again. */
export class NotLowered {
  constructor(readonly paths: readonly string[]) {}
}

/** The lowered files of one snapshot, as far as they have been needed. */
export class Program {
  readonly graph: Graph;
  readonly meanings: Meanings;
  readonly relatives: Relatives;
  readonly handlers = new Handlers(this);
  /** The files that the current question needed and that could not be lowered, with the reason. */
  readonly missed = new Map<string, string>();
  private readonly failures = new Map<string, string>();
  private readonly sites = new Map<GraphNode, readonly Sites[]>();
  private readonly joined = new Map<string, Unit>();

  constructor(
    readonly snapshot: Snapshot,
    private readonly units: Units,
    readonly libraries: readonly Library[],
  ) {
    this.graph = snapshot.graph;
    this.meanings = new Meanings(snapshot);
    this.relatives = new Relatives(snapshot.graph, (type) => this.meanings.basesOf(type));
  }

  endQuestion(): void {
    this.missed.clear();
    this.meanings.release();
  }

  /** Undefined if flow analysis does not cover the file. */
  libraryOf(path: string): Library | undefined {
    const file = this.graph.file(path);
    const language = file && !isDocument(file) ? file.language : undefined;
    return this.libraries.find((library) => library.language.id === language);
  }

  /** Undefined if flow analysis does not cover the file, or could not lower it. */
  unit(path: string): Unit | undefined {
    const unit = this.joined.get(path) ?? this.join(path);
    if (unit || !this.libraryOf(path)) return unit;
    const failure = this.failures.get(path);
    if (!failure) throw new NotLowered([path]);
    this.missed.set(path, failure);
    return undefined;
  }

  /** The paths that still have to be lowered. */
  missing(paths: Iterable<string>): string[] {
    const missing: string[] = [];
    for (const path of paths) {
      if (this.joined.has(path) || this.failures.has(path) || missing.includes(path)) continue;
      if (this.libraryOf(path) && !this.join(path)) missing.push(path);
    }
    return missing;
  }

  /** Throws `NotLowered` for all the missing files at once, so that they are lowered in parallel. */
  require(paths: Iterable<string>): void {
    const missing = this.missing(paths);
    if (missing.length) throw new NotLowered(missing);
  }

  requireFilesOf(symbols: readonly GraphNode[]): void {
    if (symbols.some(({ file }) => !this.joined.has(file.path))) this.require(symbols.map(({ file }) => file.path));
  }

  routinesOf(symbol: GraphNode): readonly Routine[] {
    return this.unit(symbol.file.path)?.routinesOf(symbol) ?? [];
  }

  /** The offsets at which the linker bound a name to the symbol, or to an alias through which it can be read. */
  sitesOf(symbol: GraphNode): readonly Sites[] {
    const sites = this.sites.get(symbol) ?? this.findSites(this.relatives.aliasesOf(symbol));
    // Do not cache a result that may lack a file: each question that needs the file must record it in `missed`.
    if (!this.missed.size) this.sites.set(symbol, sites);
    return sites;
  }

  private findSites(symbols: readonly GraphNode[]): Sites[] {
    const links = symbols.flatMap(({ incoming }) =>
      incoming.filter(({ kind }) => kind === 'calls' || kind === 'references'),
    );
    this.require(links.map(({ from }) => from.file.path));
    const offsets = new Map<Unit, number[]>();
    for (const link of links) {
      const unit = this.unit(link.from.file.path);
      if (unit) for (const at of unit.offsetsOf(link)) append(offsets, unit, at);
    }
    return sorted(offsets);
  }

  /** Whether the IR reads a link's name at all its sites. It does not for a name in a string or a lazy import. */
  isReadAt(link: Link): boolean {
    const unit = this.unit(link.from.file.path);
    return !!unit && unit.offsetsOf(link).every((at) => unit.operationsAt(at).length);
  }

  /** The offsets of unresolved uses. */
  sitesOfUnresolved(uses: readonly UnresolvedSite[]): Sites[] {
    if (!uses.length) return [];
    this.require(uses.map(({ from }) => from.file.path));
    const offsets = new Map<Unit, number[]>();
    for (const { from, use } of uses) {
      const unit = this.unit(from.file.path);
      if (unit) append(offsets, unit, unit.offsetOf(use));
    }
    return sorted(offsets);
  }

  async lower(paths: readonly string[], lower: Lower): Promise<void> {
    await Promise.all(
      paths.map(async (path) => {
        const [text, hash] = [this.snapshot.text(path), this.snapshot.hash(path)!];
        if (text === undefined) return void this.failures.set(path, 'it could not be read');
        // The graph's positions are those of the indexed text.
        if (hashOf(text) !== hash) return void this.failures.set(path, 'it changed while it was read');
        try {
          this.units.add(path, hash, await lower(path, text));
        } catch (error) {
          if (!(error instanceof UnparsableError)) throw error;
          this.failures.set(path, messageOf(error));
        }
      }),
    );
  }

  private join(path: string): Unit | undefined {
    const library = this.libraryOf(path);
    if (!library || this.failures.has(path)) return undefined;
    const unit = this.units.get(path, this.snapshot.hash(path)!, this.graph.nodesIn(path), library);
    if (unit) this.joined.set(path, unit);
    return unit;
  }
}

function sorted(offsets: ReadonlyMap<Unit, number[]>): Sites[] {
  return [...offsets]
    .sort(([a], [b]) => (a.path < b.path ? -1 : 1))
    .map(([unit, each]) => [unit, [...new Set(each)].sort((a, b) => a - b)]);
}
