// A test file is compiled into a program, which only the build knows. CTest can build and run it (./ctest.ts). A user who
// names the program gets a filter for it.
import { folderOf, joinPath } from '../../../linker/tracking/project';
import type { LanguageRunners } from '../../../runners/model';
import { distinct } from '../../../runners/paths';
import { declaresTests, type Workspace } from '../../../runners/workspace';
import { isHeader } from '../names';
import { casesIn, frameworkOf, suitesIn } from './cases';
import { ctestRun, ctestSelection } from './ctest';

/** Parameterized and typed tests are named `Prefix/Suite.Name/0` and `Prefix/Suite/0.Name`. */
function gtestFilter(files: readonly string[], _folder: string, workspace: Workspace): string[] {
  const suites = files.map((file) => suitesIn(file, workspace));
  const patterns = distinct(suites.flat()).flatMap((name) => [`${name}.*`, `${name}/*`, `*/${name}.*`, `*/${name}/*`]);
  return [`--gtest_filter=${suites.every(({ length }) => length) ? patterns.join(':') : '*'}`];
}

/** A scenario's name starts with `Scenario: `, and that of a template's case ends with its type. */
function catchFilter(files: readonly string[], _folder: string, workspace: Workspace): string[] {
  const names = files.map((file) => casesIn(file, workspace));
  const patterns = distinct(names.flat()).map((name) => `*${name.replace(/[\\,[\]"~]/g, '\\$&')}*`);
  return [names.every(({ length }) => length) ? patterns.join() : '*'];
}

/** A generator or a macro may write the `main`, as with Unity and Qt Test. No other file then uses the file's tests. */
function isProgram(path: string, workspace: Workspace): boolean {
  const { graph } = workspace;
  if (graph.node(`${path}#main`) || /^\s*(\w+_MAIN|CPPUNIT_\w+)\(/m.test(workspace.text(path) ?? '')) return true;
  return graph
    .nodesIn(path)
    .some(({ symbol, incoming }) => symbol.kind === 'function' && /^test/i.test(symbol.name) && !incoming.length);
}

export const runners: LanguageRunners = {
  manifest: /^(CMakeLists\.txt|meson\.build|configure\.ac|conanfile\.(txt|py)|vcpkg\.json)$/,
  starters: { patterns: [/\b(popen|system|posix_spawnp?|exec[lv]p?e?|CreateProcess[AW]?)\(/] },
  isRunnable: (file, workspace) =>
    file.isTest && !isHeader(file.path) && (declaresTests(file) || isProgram(file.path, workspace)),
  surroundingsOf: (test, workspace) => [
    workspace.cached(`c data ${folderOf(test)}`, () => ({ dataFolders: [joinPath(folderOf(test), 'testdata')] })),
  ],
  runOf: ctestRun,
  withoutRun: 'no configured CMake build folder says which test program holds it',
  runnerOf: frameworkOf,
  formats: {
    ctest: (files, _folder, workspace) => ctestSelection(files, workspace),
    gtest: gtestFilter,
    catch2: catchFilter,
  },
};
