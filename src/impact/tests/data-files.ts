// The tests that a change to a file which is not analysed can affect.
import { roleOf } from '../../common/file-roles';
import type { Snapshot } from '../../indexing/snapshot';
import { languageOf } from '../../languages/registry';
import { isUnder } from '../../runners/paths';
import { includersOf, isForeignCode } from '../foreign-files';
import { projectOf } from '../projects';
import { readersOf } from '../readers';
import { isTestCode } from '../symbols';
import { guardedTerm, lazyTerm, solve } from './equations';
import type { Execution } from './execution';
import type { Tests } from './test-sets';

/** Those that can read it, if they are known, and else those of its project. Documentation has none. */
export function testsOfDataFile(snapshot: Snapshot, execution: Execution, path: string): Tests[] {
  if (roleOf(path) === 'documentation') return [];
  const { sets, suite } = execution;
  const known: Tests[] = [];
  let isKnown = true;
  // A template that another includes is read along with that one.
  const paths = new Set([path]);
  for (const each of paths) {
    const owners = suite.readersOf(each);
    const readers = readersOf(snapshot, each).map(({ from }) => from);
    const includers = owners.length ? [] : includersOf(snapshot, each);
    for (const includer of includers) paths.add(includer);
    known.push(
      lazyTerm((term) => (term.bits = sets.of(owners))),
      ...readers.map((reader) => execution.run(reader)),
    );
    // A tool reads configuration whether or not any code names it. Only a test's own data is known by its readers.
    const isTestData = owners.length > 0 || (readers.every(isTestCode) && isInTestFolder(each));
    const isData = isTestData || roleOf(each) === 'other';
    const isCode = isForeignCode(each) || languageOf(each) !== undefined;
    isKnown &&= isData && !isCode && owners.length + readers.length + includers.length > 0;
  }
  solve(known);
  return isKnown && known.some(({ bits }) => bits) ? known : [...known, testsOfProject(snapshot, execution, path)];
}

function isInTestFolder(path: string): boolean {
  return /(?:^|\/)_*(?:tests?|specs?|testdata|fixtures?)_*\//i.test(path);
}

/** Its own tests and those elsewhere that load its code. */
function testsOfProject(snapshot: Snapshot, execution: Execution, path: string): Tests {
  const { sets, suite } = execution;
  const folder = projectOf(snapshot, path) ?? '';
  const sources = folder ? snapshot.graph.files().filter((file) => isUnder(file.path, folder)) : [];
  const users: Tests = guardedTerm(
    sources.map((file) => execution.load(file.path)),
    undefined,
  );
  solve([users]);
  const files = [...suite.inProjectOf(path), ...sets.pathsOf(users.bits)];
  const reason = 'this file changed and is not analysed, so all tests of its project are selected';
  return lazyTerm((term) => (term.bits = sets.of(files) & sets.allWidened), { reason, file: path });
}
