import { append } from '../../common/collections';
import { messageOf } from '../../common/errors';
import { hashOf } from '../../common/hash';
import type { Graph, GraphNode } from '../../graph/graph';
import { remember } from '../../impact/memo';
import type { Snapshot } from '../../indexing/snapshot';
import { UnparsableError } from '../../languages/syntax/limits';
import { flowLanguageOf } from '../languages/registry';
import type { Forms, Lower } from './forms';
import { Library } from './library';
import { Meanings } from './meanings';
import { Relatives } from './relatives';
import { Unit, type Routine } from './unit';

/** Thrown by whatever needs files that are not lowered yet. They are lowered, and it is run again. */
export class NotLowered {
  constructor(readonly paths: readonly string[]) {}
}

/** The lowered files of one snapshot. Only those that a question has needed are there. */
export class Program {
  readonly graph: Graph;
  readonly meanings: Meanings;
  readonly relatives: Relatives;
  /** Files that could not be lowered, with the reason. */
  readonly failures = new Map<string, string>();
  private readonly units = new Map<string, Unit>();
  private readonly libraries = new Map<string, Library>();
  private valueCount = 0;

  constructor(
    readonly snapshot: Snapshot,
    private readonly forms: Forms,
  ) {
    this.graph = snapshot.graph;
    this.meanings = new Meanings(snapshot);
    this.relatives = new Relatives(snapshot.graph);
  }

  libraryOf(path: string): Library | undefined {
    const language = flowLanguageOf(path);
    return language && remember(this.libraries, language.id, () => new Library(language, this.snapshot.settings.flow));
  }

  /** Undefined if flow analysis does not cover the file. */
  unit(path: string): Unit | undefined {
    const known = this.units.get(path);
    if (known) return known;
    const library = this.libraryOf(path);
    if (!library || this.failures.has(path) || !this.graph.file(path)) return undefined;
    const form = this.forms.cached(path, this.snapshot.hash(path)!);
    if (!form) throw new NotLowered([path]);
    const unit = new Unit(this.graph.nodesIn(path), form, library, this.valueCount);
    this.valueCount += form.owners.length;
    this.units.set(path, unit);
    return unit;
  }

  /** Asks for several files at once, so that they are lowered side by side. */
  require(paths: Iterable<string>): void {
    const missing = [...new Set(paths)].filter(
      (path) =>
        !this.units.has(path) &&
        !this.failures.has(path) &&
        flowLanguageOf(path) &&
        !this.forms.cached(path, this.snapshot.hash(path)!),
    );
    if (missing.length) throw new NotLowered(missing);
  }

  routinesOf(symbol: GraphNode): readonly Routine[] {
    return this.unit(symbol.file.path)?.routinesOf(symbol) ?? [];
  }

  /** The offsets at which the linker bound a name to one of the symbols, by file, sorted. */
  sitesOf(symbols: readonly GraphNode[]): [Unit, number[]][] {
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

  /** The same for the unbound uses that may mean the symbol. */
  possibleSitesOf(symbol: GraphNode, isMember: boolean): [Unit, number[]][] {
    const uses = this.graph
      .unresolvedNamed(symbol.symbol.name)
      .filter(({ from, use }) => from.file.language === symbol.file.language && (use.isMember || !isMember));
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
        const text = this.snapshot.text(path);
        if (text === undefined) return void this.failures.set(path, 'it could not be read');
        try {
          const json = await lower(path, text);
          // The graph's positions are those of the indexed text.
          if (hashOf(text) !== this.snapshot.hash(path)) this.failures.set(path, 'it changed while it was read');
          else this.forms.add(path, this.snapshot.hash(path)!, json);
        } catch (error) {
          if (!(error instanceof UnparsableError)) throw error;
          this.failures.set(path, messageOf(error));
        }
      }),
    );
  }
}

function sorted(offsets: ReadonlyMap<Unit, number[]>): [Unit, number[]][] {
  return [...offsets]
    .sort(([a], [b]) => (a.path < b.path ? -1 : 1))
    .map(([unit, each]) => [unit, [...new Set(each)].sort((a, b) => a - b)]);
}
