import { setImmediate as nextTurn } from 'node:timers/promises';
import { Graph } from '../graph/graph';
import type { PackedFile } from '../graph/packed/packed-file';
import type { Linker } from '../linker/linker';
import { anyCallsLookup, keeperLookup } from '../linker/tracking/lookups';
import { FileLinker, newLinker, type FileLinkerOptions } from './file-linker';
import { looksAtAny, type FileLinks } from './file-links';
import { Joins, type RecordedResults } from './joins/joins';
import { startLinkThreads, type LinkThreadOptions } from './link-threads';
import type { Project, ProjectChanges } from './project';
import { Turns } from './turns';

/** How long linking may run before it yields to the event loop, for cancellations and the threads' results. */
const TURN_MS = 25;

export interface LinkOptions extends FileLinkerOptions {
  signal?: AbortSignal;
  /** Without them, all files are linked in the calling thread. */
  threads?: LinkThreadOptions;
  onLinked?(path: string, done: number, total: number): void;
}

/**
 * A project's links and graph. Invariant: after `relink` they equal those of a fresh index. Linking a file is a pure
 * function of what it looked up, failures included, so only the files with a changed lookup are linked again.
 */
export class LinkedProject {
  /** The files that have to be linked. A cancelled `relink` leaves the rest here for the next one. */
  private readonly unlinked = new Set<string>();
  private readonly staleInGraph = new Set<string>();
  private builtGraph: Graph | undefined;

  /** @param joins With their results for these links, if those are known. */
  constructor(
    readonly project: Project,
    readonly links = new Map<string, FileLinks>(),
    private readonly joins = new Joins(),
  ) {}

  /** A copy for a fork of the project, which can be linked again without affecting this one. */
  fork(project: Project): LinkedProject {
    return new LinkedProject(project, new Map(this.links), new Joins(this.joined, this.joins.values));
  }

  /** A view of these links without the join for untyped code. It is not to be linked again. */
  withoutValues(): LinkedProject {
    return new LinkedProject(this.project, this.links, this.joins.withoutValues());
  }

  /**
   * Does the work that the next edit would otherwise wait for. The cache has the edges of the join for untyped code, but not
   * its solution, and a review leaves that solution at another version. Nothing else may run until this has been aborted.
   */
  async prepareForEdits(signal: AbortSignal): Promise<void> {
    const solveUntil = this.joins.values.prepare(this.files());
    do await nextTurn();
    while (!signal.aborted && !solveUntil(performance.now() + TURN_MS));
  }

  /** Brought up to date on demand. */
  get joined(): RecordedResults {
    return this.joins.resultsFor(() => this.files());
  }

  /** Brought up to date on demand: indexing alone has no use for it. */
  get graph(): Graph {
    if (!this.builtGraph || this.staleInGraph.size > this.links.size / 2) {
      this.builtGraph = new Graph(this.files(), this.joined);
    } else if (this.staleInGraph.size) {
      const stale = [...this.staleInGraph];
      const changed = stale.flatMap((path) => this.fileAt(path) ?? []);
      const removed = stale.filter((path) => !this.fileAt(path));
      this.builtGraph.update(changed, removed, this.joined);
    }
    this.staleInGraph.clear();
    return this.builtGraph;
  }

  files(): PackedFile[] {
    return this.project.paths().flatMap((path) => this.fileAt(path) ?? []);
  }

  newLinker(): Linker {
    return newLinker(this.project);
  }

  unlinkAll(): void {
    for (const path of this.links.keys()) this.unlinked.add(path);
  }

  /** Returns the number of files that were linked. */
  async relink(options: LinkOptions): Promise<number> {
    const { project } = this;
    const { signal, threads, onLinked } = options;
    this.collectChanges();
    const paths = [...this.unlinked].sort();
    project.isObserved ||= paths.length > 0;
    const accept = (path: string, links: FileLinks): void => {
      if (!this.unlinked.delete(path)) return;
      this.setLinks(path, links);
      onLinked?.(path, paths.length - this.unlinked.size, paths.length);
    };
    const linker = new FileLinker(project, options);
    const stopThreads = threads && startLinkThreads(project, paths, threads, accept);
    try {
      const turns = new Turns(TURN_MS, signal);
      for (const path of paths) {
        await turns.pauseIfDue();
        if (this.unlinked.has(path)) accept(path, linker.link(path));
      }
    } finally {
      stopThreads?.();
    }
    return paths.length;
  }

  private fileAt(path: string): PackedFile | undefined {
    return this.links.get(path)?.file.get();
  }

  private collectChanges(): void {
    const changes = this.project.takeChanges();
    if (!changes.files.size && !changes.lookups.size) return;
    this.unlinkReaders(changes);
    this.unlinkUsersOfKeepers();
    for (const path of changes.files) {
      // A language's prelude has facts, but is no file of the workspace.
      if (this.project.state.files.has(path) && this.project.hasFile(path)) {
        this.unlinked.add(path);
      } else {
        this.unlinked.delete(path);
        if (this.links.has(path)) this.noteChange(path, undefined);
        this.links.delete(path);
      }
    }
  }

  /** Unlinks the files that made one of the changed lookups, or read calls that an edit has changed. */
  private unlinkReaders({ lookups, edited }: ProjectChanges): void {
    const sought = new Set([...lookups, ...Array.from(edited.keys(), anyCallsLookup)]);
    const candidates: [string, FileLinks][] = [];
    this.links.forEach((links, path) => {
      // A file that failed to link has no record of its lookups, so any change may concern it.
      if (links.summary.failure) this.unlinked.add(path);
      else if (looksAtAny(links, sought)) candidates.push([path, links]);
    });
    const changed = new Set(lookups);
    for (const [path, before] of edited) {
      // Comparing a file's calls takes time, and few files have a reader of theirs.
      const key = new Set([anyCallsLookup(path)]);
      if (!candidates.some(([, links]) => looksAtAny(links, key))) continue;
      for (const each of this.project.changedCalls(path, before)) changed.add(each);
    }
    for (const [path, links] of candidates) if (looksAtAny(links, changed)) this.unlinked.add(path);
  }

  /** A shared result may have changed if its keeper has to be linked again, or is not known to be one because it has no lookups. */
  private unlinkUsersOfKeepers(): void {
    const keys = new Set<number>();
    for (const path of this.unlinked) {
      const [links, key] = [this.links.get(path), keeperLookup(path)];
      if (!links || links.summary.failure || looksAtAny(links, new Set([key]))) keys.add(key);
    }
    if (keys.size) for (const [path, links] of this.links) if (looksAtAny(links, keys)) this.unlinked.add(path);
  }

  private setLinks(path: string, links: FileLinks): void {
    const before = this.links.get(path);
    // Others' edges into a failed file were left out of the graph, though they did not change.
    if (before?.summary.failure && !links.summary.failure) this.builtGraph = undefined;
    if (before && Buffer.compare(before.file.bytes, links.file.bytes) === 0) links.file = before.file;
    else this.noteChange(path, links);
    this.links.set(path, links);
  }

  /** To be called while `links` still holds the file's old links. */
  private noteChange(path: string, after: FileLinks | undefined): void {
    this.staleInGraph.add(path);
    this.joins.noteChange(this.fileAt(path), after?.file.get());
  }
}
