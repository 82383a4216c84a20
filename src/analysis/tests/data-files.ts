// The tests that a change to a file which is not analysed can affect.
import { bearsOnCode, configuresLinter, isInTestFolder, roleOf } from '../../common/file-roles';
import { documentFormatOf } from '../../documents/registry';
import type { Snapshot } from '../../indexing/snapshot';
import { languageOf } from '../../languages/registry';
import { isUnder } from '../../runners/paths';
import { includersOf, isUnindexedCode } from '../gaps/unindexed-files';
import { projectOf } from '../symbols/projects';
import { namesFileItself, readersOf } from '../gaps/readers';
import { isTestCode } from '../symbols/symbols';
import { guardedTerm, lazyTerm, solve } from './equations';
import type { Execution } from './execution';
import type { Tests } from './test-sets';

/**
 * The tests that can read the file if all its readers are known, and otherwise all tests of its project. Documentation
 * never selects more than its readers.
 */
export function testsOfDataFile(snapshot: Snapshot, execution: Execution, path: string): Tests[] {
  if (!bearsOnCode(path)) return testsThatRead(snapshot, execution, path);
  // A template that another includes is read along with that one.
  const paths = new Set([path]);
  const documents = new Set<string>();
  let isKnown = true;
  for (const each of paths) {
    const isOwned = execution.suite.readersOf(each).length > 0;
    const includers = isOwned ? [] : includersOf(snapshot, each);
    for (const includer of includers) (snapshot.graph.file(includer) ? documents : paths).add(includer);
    isKnown &&= isOwned || hasKnownReaders(snapshot, each, includers.length > 0);
  }
  const known = [
    ...[...paths].flatMap((each) => testsThatRead(snapshot, execution, each)),
    ...Array.from(documents, (each) => execution.load(each)),
  ];
  solve(known);
  return isKnown && known.some(({ bits }) => bits) ? known : [...known, testsOfProject(snapshot, execution, path)];
}

/** The tests that own a file by their runner's convention, or that reach code which names it. */
export function testsThatRead(snapshot: Snapshot, execution: Execution, path: string): Tests[] {
  const { sets, suite } = execution;
  const owners: Tests = lazyTerm((term) => (term.bits = sets.of(suite.readersOf(path))));
  const { foldersSetIn } = documentFormatOf(path) ?? {};
  const readers = readersOf(snapshot, path).filter(
    ({ from: { file }, use }) =>
      !configuresLinter(file.path) && (!foldersSetIn?.test(file.path) || namesFileItself(use.name, path)),
  );
  return [owners, ...readers.map(({ from }) => execution.run(from))];
}

/**
 * Whether the code that names a file is all that reads it. Tools read code and configuration whether or not any code
 * names them. A test that scans the product's files, or code that names only the folder, proves nothing about other
 * readers.
 */
function hasKnownReaders(snapshot: Snapshot, path: string, isIncluded: boolean): boolean {
  if (isUnindexedCode(path) || languageOf(path)) return false;
  const naming = readersOf(snapshot, path).filter(({ use }) => namesFileItself(use.name, path));
  if (isInTestFolder(path) && naming.length && naming.every(({ from }) => isTestCode(from))) return true;
  return roleOf(path) === 'other' && (isIncluded || naming.some(({ from }) => !isTestCode(from)));
}

/** The tests in the file's project, and the tests elsewhere that load that project's code. */
function testsOfProject(snapshot: Snapshot, execution: Execution, path: string): Tests {
  const { sets, suite } = execution;
  const folder = projectOf(snapshot, path) ?? snapshot.folders.topOf(path)!;
  // All tests of the root are in the root's project, but those of other folders may load it too.
  const hasOutsiders = folder !== '' || snapshot.folders.others.length > 0;
  const sources = hasOutsiders ? snapshot.graph.files().filter((file) => isUnder(file.path, folder)) : [];
  const users: Tests = guardedTerm(
    sources.map((file) => execution.load(file.path)),
    undefined,
  );
  solve([users]);
  const files = [...suite.inProjectOf(path), ...sets.pathsOf(users.bits)];
  const reason = 'this file changed and is not analysed, so all tests of its project are selected';
  return lazyTerm((term) => (term.bits = sets.of(files) & sets.allWidened), { reason, file: path });
}
