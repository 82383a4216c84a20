import { groupBy } from '../common/collections';
import type { Folders } from '../common/folders';
import { fileNameOf } from '../common/strings';
import { kindBits } from '../graph/packed/bits';
import type { Graph } from '../graph/graph';
import type { PackedFile } from '../graph/packed/packed-file';
import type { FileFacts } from '../facts/facts';
import { folderOf, foldersAbove, joinPath } from '../linker/tracking/project';
import { pathsUnder } from './paths';

/** Access to configuration files. The linker's `Project` implements this too, and records each lookup. */
export interface ConfigReader {
  /** The top of the mounted folder that holds a file, which stands for its project where no manifest is found. */
  topOf(path: string): string;
  hasFile(path: string): boolean;
  text(path: string): string | undefined;
  /** `compute` must depend on nothing but `key` and what it reads from this reader. */
  cached<T>(key: string, compute: () => T): T;
}

/** The part of a `Snapshot` that the runners read. */
export interface IndexedFiles {
  readonly root: string;
  readonly folders: Folders;
  readonly graph: Graph;
  paths(): readonly string[];
  text(path: string): string | undefined;
  facts(path: string): FileFacts | undefined;
}

const TEST_CASE = kindBits('test');
const TEST_OR_SUITE = kindBits('test', 'suite');

export const declaresTests = (file: PackedFile): boolean => (file.symbolBits & TEST_OR_SUITE) !== 0;
export const declaresCases = (file: PackedFile): boolean => (file.symbolBits & TEST_CASE) !== 0;

/** The modules that a file imports, as it writes them. */
export function specifiersIn(file: FileFacts | undefined): string[] {
  return (file?.references ?? []).flatMap(({ expression }) =>
    expression.kind === 'module' ? expression.specifier : [],
  );
}

/** One snapshot as the runners see it. */
export class Workspace implements ConfigReader {
  readonly root: string;
  readonly folders: Folders;
  readonly graph: Graph;
  private readonly pathsByFolder: Map<string, string[]>;
  private readonly paths: ReadonlySet<string>;
  private readonly results = new Map<string, unknown>();

  constructor(private readonly snapshot: IndexedFiles) {
    this.root = snapshot.root;
    this.folders = snapshot.folders;
    this.graph = snapshot.graph;
    this.paths = new Set(snapshot.paths());
    this.pathsByFolder = groupBy(this.paths, folderOf);
  }

  topOf(path: string): string {
    return this.folders.topOf(path) ?? '';
  }

  /** The paths of all mounted folders, sorted. */
  allFiles(): readonly string[] {
    return this.snapshot.paths();
  }

  hasFile(path: string): boolean {
    return this.paths.has(path);
  }

  text(path: string): string | undefined {
    return this.hasFile(path) ? this.snapshot.text(path) : undefined;
  }

  cached<T>(key: string, compute: () => T): T {
    if (!this.results.has(key)) this.results.set(key, compute());
    return this.results.get(key) as T;
  }

  /** The paths of the files directly in a folder, sorted. */
  filesIn(folder: string): readonly string[] {
    return this.pathsByFolder.get(folder) ?? [];
  }

  namesIn(folder: string): string[] {
    return this.filesIn(folder).map(fileNameOf);
  }

  /** The paths in a folder and below it, sorted. */
  filesUnder(folder: string): readonly string[] {
    return pathsUnder(this.snapshot.paths(), folder);
  }

  specifiersIn(path: string): string[] {
    return specifiersIn(this.snapshot.facts(path));
  }

  /** Whether a file imports code of the workspace. Samples that only look like tests, such as a parser's, do not. */
  importsOwnCode(path: string): boolean {
    return !!this.graph.nodesIn(path)[0]?.outgoing.some(({ kind }) => kind === 'imports');
  }

  importersOf(path: string): string[] {
    const links = this.graph.nodesIn(path)[0]?.incoming ?? [];
    return links.filter(({ kind }) => kind === 'imports').map(({ from }) => from.file.path);
  }
}

/** The nearest folder above `path` that has a file with one of these names. */
export function folderWith(names: readonly string[], path: string, reader: ConfigReader): string | undefined {
  return reader.cached(`folder with ${names.join()} above ${folderOf(path)}`, () =>
    foldersAbove(path).find((folder) => names.some((name) => reader.hasFile(joinPath(folder, name)))),
  );
}
