// Workspaces of several folders. Files are given from the folders' common parent, as `api/cart.ts` and `site/load.ts`.
import path from 'node:path';
import type { Engine, EngineOptions } from '../../src/engine/api';
import type { Indexer } from '../../src/indexing/indexer';
import type { Snapshot } from '../../src/indexing/snapshot';
import { initRepository, TestProject, writeFiles, type Files } from './project';

export class TestFolders {
  readonly parent: TestProject;

  /** The folders named in `repositories` each get a repository, with their files committed on `main`. */
  constructor(files: Files, repositories: string[] = []) {
    this.parent = new TestProject(files);
    for (const folder of repositories) {
      initRepository(path.join(this.parent.root, folder));
      this.commit(folder);
    }
  }

  /** The first folder is the root. */
  options([root, ...others]: string[]): Partial<EngineOptions> {
    const place = (folder: string) => path.join(this.parent.root, folder);
    return { root: place(root), otherFolders: others.map(place), useGit: true };
  }

  engine(folders: string[], options: Partial<EngineOptions> = {}): Engine {
    return this.parent.newEngine({ ...this.options(folders), ...options });
  }

  indexer(folders: string[], options: Partial<EngineOptions> = {}): Indexer {
    return this.parent.newIndexer({ ...this.options(folders), useGit: false, ...options });
  }

  /** From a cold index. */
  snapshot(folders: string[], options: Partial<EngineOptions> = {}): Promise<Snapshot> {
    const indexer = this.indexer(folders, options);
    indexer.reset();
    return indexer.refresh();
  }

  /** Returns the absolute paths. */
  write(files: Files): string[] {
    return writeFiles(this.parent.root, files).map((file) => path.join(this.parent.root, file));
  }

  git(folder: string, ...args: string[]): string {
    return this.parent.git('-C', folder, ...args);
  }

  commit(folder: string): void {
    this.git(folder, 'add', '-A');
    this.git(folder, 'commit', '-q', '-m', `Edit ${folder}`);
  }
}

/** The edges other than imports whose ends are in different folders, as `from -> to`, sorted. */
export function crossingEdges({ graph, folders }: Snapshot): string[] {
  const edges = [...graph.nodes()].flatMap((node) => [...node.outgoing, ...node.indirectOutgoing]);
  const crossing = edges.filter(
    ({ kind, from, to }) => kind !== 'imports' && folders.topOf(from.file.path) !== folders.topOf(to.file.path),
  );
  return [...new Set(crossing.map(({ from, to }) => `${from.symbol.id} -> ${to.symbol.id}`))].sort();
}
