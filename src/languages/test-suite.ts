// What the test runners make of a workspace: which files they run, and what they load or read beside them.
import { append } from '../common/collections';
import { fileNameOf } from '../common/strings';
import type { FileFacts } from '../facts/facts';
import { folderOf, foldersAbove } from '../linker/tracking/project';
import type { Surroundings } from '../runners/model';
import { distinct, pathsUnder } from '../runners/paths';
import { languageOfFile, LANGUAGES, sharePlatform } from './registry';
import { Workspace, type ConfigReader, type IndexedFiles } from '../runners/workspace';

export interface TestSuite {
  /** The files to hand to a runner, as opposed to the helpers and fixtures beside them. Sorted. */
  readonly files: readonly string[];
  /** Whether `files` has this path. Like `isEmpty`, it examines no more files than it must. */
  has(path: string): boolean;
  readonly isEmpty: boolean;
  /** The test files before which a runner loads this file, although they do not import it. */
  runAfter(path: string): readonly string[];
  /** The test files that own this data or configuration file by a runner's convention. */
  readersOf(path: string): readonly string[];
  /** The test files of the nearest project above this path that has any. */
  inProjectOf(path: string): readonly string[];
}

/** For each path, the groups of test files that have it in their surroundings. */
type Owners = Record<keyof Surroundings, Map<string, string[][]>>;

const isManifest = (path: string): boolean => LANGUAGES.some(({ runners }) => runners.manifest.test(fileNameOf(path)));

const sorted = (groups: readonly (readonly string[])[]): string[] => distinct(groups.flat()).sort();

class Suite implements TestSuite {
  private readonly verdicts = new Map<string, boolean>();
  private listed: string[] | undefined;
  private builtOwners: Owners | undefined;

  constructor(private readonly workspace: Workspace) {}

  get files(): readonly string[] {
    return (this.listed ??= this.workspace.graph
      .files()
      .flatMap(({ path }) => (this.has(path) ? path : []))
      .sort());
  }

  get isEmpty(): boolean {
    const files = this.workspace.graph.files();
    return !files.some(({ isTest, path }) => isTest && this.has(path)) && !this.files.length;
  }

  has(path: string): boolean {
    let verdict = this.verdicts.get(path);
    if (verdict === undefined) {
      const { workspace } = this;
      const file = workspace.graph.file(path);
      // A review's graph also holds the changed files that are not indexed, which have no language.
      verdict = !!file?.language && workspace.hasFile(path) && languageOfFile(file).runners.isRunnable(file, workspace);
      this.verdicts.set(path, verdict);
    }
    return verdict;
  }

  runAfter(path: string): readonly string[] {
    const tests = sorted(this.owners.setUp.get(path) ?? []).filter((test) => test !== path);
    return tests.length ? tests : this.guessTestsAfter(path);
  }

  readersOf(path: string): readonly string[] {
    const { data, dataFolders } = this.owners;
    const folder = foldersAbove(path).find((each) => dataFolders.has(each));
    const groups = data.get(path) ?? (folder === undefined ? [] : dataFolders.get(folder)!);
    // A manifest that configures a runner also says how the rest of its project is built.
    return sorted(groups.length && isManifest(path) ? [...groups, this.inProjectOf(path)] : groups);
  }

  inProjectOf(path: string): readonly string[] {
    const { workspace } = this;
    const hasManifest = (folder: string): boolean =>
      workspace.cached(`has manifest ${folder}`, () => workspace.filesIn(folder).some(isManifest));
    const project = foldersAbove(path).find((folder) => hasManifest(folder) && this.under(folder).length);
    return this.under(project ?? workspace.topOf(path));
  }

  private under(folder: string): readonly string[] {
    return pathsUnder(this.files, folder);
  }

  /** Test code that nothing imports and no runner runs is probably loaded by a command that we do not see. */
  private guessTestsAfter(path: string): readonly string[] {
    const { graph } = this.workspace;
    const file = graph.file(path);
    if (!file?.isTest || this.has(path) || this.workspace.importersOf(path).length) return [];
    return this.under(folderOf(path)).filter((test) => sharePlatform(graph.file(test), file));
  }

  private get owners(): Owners {
    if (this.builtOwners) return this.builtOwners;
    const { workspace } = this;
    const groups = new Map<Surroundings, string[]>();
    for (const test of this.files) {
      const { runners } = languageOfFile(workspace.graph.file(test)!);
      for (const surroundings of runners.surroundingsOf(test, workspace)) append(groups, surroundings, test);
    }
    const owners: Owners = { setUp: new Map(), data: new Map(), dataFolders: new Map() };
    for (const [surroundings, tests] of groups) {
      for (const kind of ['setUp', 'data', 'dataFolders'] as const)
        for (const path of surroundings[kind] ?? []) append(owners[kind], path, tests);
    }
    return (this.builtOwners = owners);
  }
}

const workspaces = new WeakMap<IndexedFiles, Workspace>();

export function workspaceOf(snapshot: IndexedFiles): Workspace {
  let workspace = workspaces.get(snapshot);
  if (!workspace) workspaces.set(snapshot, (workspace = new Workspace(snapshot)));
  return workspace;
}

export function suiteOf(snapshot: IndexedFiles): TestSuite {
  const workspace = workspaceOf(snapshot);
  return workspace.cached('suite', () => new Suite(workspace));
}

/** Whether a runner's configuration makes this file a test or set-up, whatever its name. */
export function isConfiguredTestCode(file: FileFacts, reader: ConfigReader): boolean {
  return languageOfFile(file).runners.isTestCode?.(file, reader) ?? false;
}
