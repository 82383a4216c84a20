// What the test runners make of a workspace: which files they run, and what they load or read beside them.
import { kindBits } from '../graph/bits';
import type { PackedFile } from '../graph/packed-file';
import type { Snapshot } from '../indexing/snapshot';
import { folderOf, foldersAbove } from '../languages/core/project';

export interface TestSuite {
  /** The files to hand to a runner, as opposed to the helpers and fixtures beside them. Sorted. */
  readonly files: readonly string[];
  /** The test files before which a runner loads this file, although they do not import it. */
  runAfter(path: string): readonly string[];
  /** The test files that own this data or configuration file by a runner's convention. */
  readersOf(path: string): readonly string[];
  /** The test files of the project that holds this path. */
  inProjectOf(path: string): readonly string[];
}

const RUNNABLE_NAME = /(^|\/)(test_|tests?\.)[^/]*$|([._-](test|spec)s?[.-]|Tests?\.)[^/]*$/;
const MANIFEST = /(^|\/)(package\.json|pyproject\.toml|setup\.py|go\.mod|Cargo\.toml|pom\.xml)$/;

function holdsTests(file: PackedFile): boolean {
  return (file.isTest && RUNNABLE_NAME.test(file.path)) || (file.traits & kindBits('test', 'suite')) !== 0;
}

const suites = new WeakMap<Snapshot, TestSuite>();

export function suiteOf(snapshot: Snapshot): TestSuite {
  let suite = suites.get(snapshot);
  if (!suite) suites.set(snapshot, (suite = findSuite(snapshot)));
  return suite;
}

function findSuite(snapshot: Snapshot): TestSuite {
  const { graph } = snapshot;
  const files = graph
    .files()
    .filter(holdsTests)
    .map(({ path }) => path)
    .sort();
  const under = (folder: string): string[] => files.filter((file) => !folder || file.startsWith(`${folder}/`));
  const projects = new Set(snapshot.paths().flatMap((path) => (MANIFEST.test(path) ? folderOf(path) : [])));
  return {
    files,
    runAfter(path) {
      const file = graph.file(path);
      const isSetUp = file?.isTest && !holdsTests(file) && !graph.nodesIn(path)[0]!.incoming.length;
      return isSetUp ? under(folderOf(path)) : [];
    },
    readersOf: (path) => files.filter((file) => path === `${file.replace(/[^/]*$/, '__snapshots__/$&')}.snap`),
    inProjectOf: (path) => under(foldersAbove(path).find((folder) => projects.has(folder)) ?? ''),
  };
}
