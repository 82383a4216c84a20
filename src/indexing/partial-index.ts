// A small index of the files around one question, for an answer before a large first index ends.
//
// It has a project of its own, so nothing in it can reach the real index or the cache. That project knows every path
// but has facts for few files, and the linker takes a file without facts for one that it cannot see into. So it is grown
// by demand: linking notes the files whose facts it missed, those are parsed, and linking is tried again. No join is run.
import { append } from '../common/collections';
import { offsetsOfWord } from '../common/words';
import { isAtOrBelow } from '../common/folders';
import type { StoredFacts } from '../facts/codec/decoder';
import { Graph } from '../graph/graph';
import type { FileEdge } from '../graph/model';
import type { PackedFile } from '../graph/packed/packed-file';
import { foldersAbove } from '../linker/tracking/project';
import { FileLinker } from './file-linker';
import { Project } from './project';
import type { Rules, Selection } from './scan/selection';
import type { Content } from './scan/source-text';
import { updateSources, type Extract } from './sources';
import { Turns } from './turns';

/** How much text one step parses: some tenths of a second of work. */
const CHARACTERS_PER_STEP = 200_000;
/** How many times the files that linking missed are added. Two get past a module that only exports others. */
const ROUNDS = 2;
/** The search for a name reads at most this many files, the nearest first. */
const MAX_SEARCHED_FILES = 5000;
/** How long it may run before it yields to the event loop, for a cancellation and for the real index. */
const TURN_MS = 100;

export interface PartialIndexParts {
  rules: Rules;
  selection: Selection;
  read(path: string): Content | undefined;
  extract: Extract;
  signal: AbortSignal | undefined;
}

class WatchedProject extends Project {
  /** The paths whose facts were asked for in vain. */
  readonly missed = new Set<string>();

  override facts(path: string): StoredFacts | undefined {
    const facts = super.facts(path);
    if (!facts) this.missed.add(path);
    return facts;
  }
}

export class PartialIndex {
  private readonly project: WatchedProject;
  private readonly sources: ReadonlySet<string>;
  private readonly added = new Set<string>();
  private readonly linked = new Map<string, PackedFile | undefined>();
  private readonly turns: Turns;

  constructor(private readonly parts: PartialIndexParts) {
    this.project = new WatchedProject(parts.rules.folders, (path) => this.text(path));
    this.project.setPaths(parts.selection.all);
    this.turns = new Turns(TURN_MS, parts.signal);
    this.sources = new Set(parts.selection.sources);
  }

  /** How many files have been linked, and how many the whole index has. */
  get coverage(): { linkedFiles: number; allFiles: number } {
    return { linkedFiles: this.linked.size, allFiles: this.sources.size };
  }

  text(path: string): string | undefined {
    return this.project.hasFile(path) ? this.parts.read(path)?.text : undefined;
  }

  /** The source files whose text holds a name, the nearest to `near` first, and no more than one step can parse. */
  async filesNaming(name: string, near: string): Promise<string[]> {
    const folders = foldersAbove(near);
    const distanceOf = (path: string): number => folders.filter((each) => !isAtOrBelow(path, each)).length;
    const nearestFirst = Array.from(this.sources, (path) => ({ path, distance: distanceOf(path) }))
      .sort((a, b) => a.distance - b.distance)
      .slice(0, MAX_SEARCHED_FILES);
    const found: string[] = [];
    let characters = 0;
    for (const { path } of nearestFirst) {
      await this.turns.pauseIfDue();
      const text = this.text(path) ?? '';
      if (path === near || !offsetsOfWord(text, name).length || text.length > CHARACTERS_PER_STEP) continue;
      if ((characters += text.length) > CHARACTERS_PER_STEP) break;
      found.push(path);
    }
    return found;
  }

  /** Links those of the paths that are source files, and returns the graph of all files that have been linked. */
  async link(paths: readonly string[], rounds = 0): Promise<Graph> {
    let pending = paths.filter((path) => this.sources.has(path));
    await this.parse(pending);
    for (let round = 0; pending.length; round++) {
      const missedBy = await this.linkOnce(pending);
      if (round === rounds) break;
      const mostMissedFirst = [...missedBy].sort(([, a], [, b]) => b.length - a.length).map(([path]) => path);
      const more = this.withinStep(mostMissedFirst);
      await this.parse(more);
      pending = [...new Set(more.flatMap((path) => missedBy.get(path)!))];
    }
    return new Graph([...this.linked.values()].flatMap((file) => file ?? []));
  }

  /** Like `link`, and parses the files that these need most. */
  linkWithImports(paths: readonly string[]): Promise<Graph> {
    return this.link(paths, ROUNDS);
  }

  /** Links the files that these edges lead to, since an edge is in a graph only if its target is. */
  linkTargets(edges: readonly FileEdge[]): Promise<Graph> {
    const isTarget = (path: string): boolean => edges.some(({ to }) => to.startsWith(`${path}#`));
    return this.link(this.withinStep([...this.added].filter((path) => !this.linked.has(path) && isTarget(path))));
  }

  /** Those of the paths, from the first on, that one step can parse. */
  private withinStep(paths: readonly string[]): string[] {
    let room = CHARACTERS_PER_STEP;
    return paths.filter((path) => {
      const size = this.text(path)?.length ?? Infinity;
      if (size > room) return false;
      room -= size;
      return true;
    });
  }

  /** Returns, for each source file that has not been parsed, the files whose linking missed it. */
  private async linkOnce(paths: readonly string[]): Promise<Map<string, string[]>> {
    const { project } = this;
    const missedBy = new Map<string, string[]>();
    for (const path of paths) {
      await this.turns.pauseIfDue();
      if (!project.state.files.has(path)) continue;
      project.missed.clear();
      // A linker keeps what it has found, and would not ask again for what an earlier file missed.
      this.linked.set(path, new FileLinker(project, this.parts.rules).link(path).file.get());
      for (const missed of project.missed)
        if (this.sources.has(missed) && !this.added.has(missed)) append(missedBy, missed, path);
    }
    return missedBy;
  }

  private async parse(paths: readonly string[]): Promise<void> {
    const suspects = paths.filter((path) => !this.added.has(path));
    for (const path of suspects) this.added.add(path);
    await updateSources(this.project, { ...this.parts, sources: [...this.added], suspects });
  }
}
