// jest, vitest, mocha, node:test, Deno and Playwright. One package may use several, each for some of its files.
import { remember } from '../../../common/collections';
import { fileNameOf } from '../../../common/strings';
import type { PackedFile } from '../../../graph/packed/packed-file';
import { folderOf, joinPath } from '../../../linker/tracking/project';
import type { LanguageRunners, Surroundings } from '../../../runners/model';
import { isInSeparateSuite, pathArguments, relativeTo } from '../../../runners/paths';
import { declaresTests, folderWith, type Workspace } from '../../../runners/workspace';
import { jestPatterns } from './jest';
import type { RunnerSetup } from './model';
import { CYPRESS_NAME, FIXTURE, LIKELY_NAME, SET_UP_NAME, SUPPORT, SUPPORT_NAME, TEST_NAME } from './names';
import { hasUnknownTestScript, JAVASCRIPT_RUNNERS, setupsAbove, takes } from './setups';

const isConfigured = ({ knowledge }: RunnerSetup): boolean => knowledge !== 'inferred';

/** The setups that run a file. A runner that is only a dependency counts if no configuration speaks of the file. */
function setupsTaking(path: string, workspace: Workspace): RunnerSetup[] {
  const all = setupsAbove(path, workspace);
  const holdsTests = (): boolean => !!workspace.text(path)?.includes('import.meta.vitest');
  const taking = all.filter((setup) => takes(setup, path) || (setup.includesSource?.(path) && holdsTests()));
  const isExcluded = all.some((setup) => setup.excludes(path));
  return isExcluded ? taking.filter(isConfigured) : taking;
}

/** The runners that a test file is written for. */
function runnersNamedBy(path: string, workspace: Workspace): typeof JAVASCRIPT_RUNNERS {
  const specifiers = workspace.specifiersIn(path);
  const imported = JAVASCRIPT_RUNNERS.filter(({ modules }) => specifiers.some((each) => modules.test(each)));
  return imported.length
    ? imported
    : JAVASCRIPT_RUNNERS.filter(({ globals }) => globals?.test(workspace.text(path) ?? ''));
}

/** Whether an exclusion means that nothing runs the file, rather than that another command does. */
function isSwitchedOff(path: string, workspace: Workspace): boolean {
  const excluding = setupsAbove(path, workspace).filter((setup) => setup.excludes(path));
  if (!excluding.length) return false;
  // An excluded file that others import holds shared tests, and is not run by itself.
  if (workspace.importersOf(path).length) return true;
  const isOthers = runnersNamedBy(path, workspace).some((named) => !excluding.some(({ runner }) => runner === named));
  if (isOthers || CYPRESS_NAME.test(path)) return false;
  // A nested package may have a runner of its own.
  const own = folderWith(['package.json'], path, workspace) ?? workspace.topOf(path);
  return excluding.some(
    ({ folder }) =>
      !isInSeparateSuite(relativeTo(folder, path)) &&
      ![folder, own].some((each) => hasUnknownTestScript(each, workspace)),
  );
}

/** node:test and Deno need no configuration, so only a file's name and text show that they run it. */
function isForBuiltInRunner(path: string, workspace: Workspace): boolean {
  if (!/(^|\/)test-[^/]*$|_test\.\w+$/.test(path) || workspace.importersOf(path).length) return false;
  return runnersNamedBy(path, workspace).some((runner) => runner.defaultSetupIn) && !isSwitchedOff(path, workspace);
}

function isRunnable(file: PackedFile, workspace: Workspace): boolean {
  const { path } = file;
  const setups = setupsAbove(path, workspace);
  const taking = setupsTaking(path, workspace);
  const isImported = (): boolean => workspace.importersOf(path).length > 0;
  if (!taking.length && !file.isTest && !declaresTests(file)) return isForBuiltInRunner(path, workspace);
  if (!taking.length && isSwitchedOff(path, workspace)) return false;
  if (TEST_NAME.test(path)) return declaresTests(file) || taking.length > 0 || !(FIXTURE.test(path) || isImported());
  if (setups.some(({ setUpFiles }) => setUpFiles.includes(path))) return false;
  // jest and vitest fail on a file without tests, so what a project has them run is a test.
  if (taking.some((setup) => setup.knowledge === 'complete' && !setup.runner.takesAnyFile)) return true;
  if (taking.some((setup) => setup.includesSource?.(path) && !setup.includes(path))) return true;
  if (taking.some((setup) => setup.runner.hookFilesOf?.(setup, workspace).includes(path))) return false;
  if (declaresTests(file)) {
    if (taking.length || /(^|\/)(tests?|test[-_][^/]*)\.\w+$/.test(path)) return true;
    // A file whose tests others import, as a shared suite, is run through them. A sample file is in no package.
    const isInPackage = folderWith(['package.json'], path, workspace) !== undefined;
    return (
      !isImported() && (isInPackage || workspace.importsOwnCode(path) || runnersNamedBy(path, workspace).length > 0)
    );
  }
  // Its tests may be declared through a function that we do not know.
  if (isImported()) return false;
  if (taking.some(isConfigured) && !FIXTURE.test(path) && !SUPPORT_NAME.test(path)) return true;
  if (SUPPORT.test(relativeTo(setups[0]?.folder ?? workspace.topOf(path), path))) return false;
  if (taking.length) return true;
  if (setups.some(({ knowledge }) => knowledge === 'complete')) return false;
  return path.includes('__tests__/') || (LIKELY_NAME.test(path) && workspace.importsOwnCode(path));
}

function setupOf(test: string, workspace: Workspace): RunnerSetup | undefined {
  const named = runnersNamedBy(test, workspace);
  const taking = setupsTaking(test, workspace);
  const ranked = [...taking.filter(isConfigured), ...taking];
  const isNamed = ({ runner }: RunnerSetup): boolean => named.includes(runner);
  const willing = setupsAbove(test, workspace).filter((setup) => setup.runner.takesAnyFile && !setup.excludes(test));
  const folder = folderWith(['package.json', 'deno.json', 'deno.jsonc'], test, workspace) ?? workspace.topOf(test);
  return (
    ranked.find(isNamed) ??
    willing.find(isNamed) ??
    named.flatMap((runner) => runner.defaultSetupIn?.(folder) ?? [])[0] ??
    ranked[0] ??
    (named.length || CYPRESS_NAME.test(test) ? undefined : willing.find(({ knowledge }) => knowledge !== 'complete'))
  );
}

const sharedSurroundings = new WeakMap<RunnerSetup, Surroundings>();

function surroundingsOfSetup(setup: RunnerSetup, workspace: Workspace): Surroundings {
  const { folder, configFiles, setUpFiles, knowledge, runner } = setup;
  const among = (key: string, isWanted: (path: string) => boolean): string[] =>
    workspace.cached(`${key} ${folder}`, () => workspace.filesUnder(folder).filter(isWanted));
  // A manual mock takes the place of a module without an import of its own.
  const mocks = among('manual mocks', (path) => path.includes('__mocks__/'));
  const mayBeSetUp = (path: string): boolean =>
    SET_UP_NAME.test(path) &&
    !TEST_NAME.test(path) &&
    !!workspace.graph.file(path) &&
    !workspace.importersOf(path).length;
  const guessed = knowledge === 'partial' ? among('possible set-up', mayBeSetUp) : [];
  const hooks = runner.hookFilesOf?.(setup, workspace) ?? [];
  return { setUp: [...configFiles, ...setUpFiles, ...hooks, ...mocks, ...guessed], data: configFiles };
}

export const runners: LanguageRunners = {
  manifest: /^(package\.json|deno\.jsonc?)$/,
  starters: {
    patterns: [
      /\b(child_process|execa|shelljs|tinyexec|Deno\.Command|Bun\.spawn\w*)\b|cross-spawn/,
      /\b(pactum|chai-http|light-my-request|puppeteer|cypress)\b|['"](got|undici|ky|ofetch|superagent)['"]/,
      /\bhttps?\.(request|get)\(|\bcloudflare:test\b|@nuxt\/test-utils|hono\/testing/,
    ],
    clients: [/\b(supertest|createNest\w+)\b|['"](axios|node-fetch)['"]|(?<![.\w])fetch\(/],
    commands: [/\bCommandTestFactory\b/],
    servers: [/\.listen\(|\b(start|create|run)Server\(|(?<![.\w])serve\(/],
    launching: {
      modules: ['child_process', 'node:child_process', 'worker_threads', 'node:worker_threads', 'execa'],
      pattern: /\bprocess\.execPath\b|['"`](node|tsx|bun|deno)\b|\b(fork|execaNode|new Worker)\(/,
    },
  },
  isRunnable,

  surroundingsOf(test, workspace) {
    const snapshots = joinPath(folderOf(test), '__snapshots__', `${fileNameOf(test)}.snap`);
    // node:test keeps snapshots in `<test>.snapshot`, and Playwright in `<test>-snapshots`.
    const own = { data: [snapshots, `${test}.snapshot`], dataFolders: [`${test}-snapshots`] };
    const taking = setupsTaking(test, workspace);
    // If no configuration is seen to include the test, any of them may.
    const setups = taking.length || CYPRESS_NAME.test(test) ? taking : setupsAbove(test, workspace);
    return [
      own,
      ...setups.map((setup) => remember(sharedSurroundings, setup, () => surroundingsOfSetup(setup, workspace))),
    ];
  },

  runnerOf: (test, workspace) => setupOf(test, workspace)?.runner.name,

  runOf(test, workspace) {
    const setup = setupOf(test, workspace);
    if (!setup) return undefined;
    const { runner, folder, options, env, launcher } = setup;
    const variant = JSON.stringify([options, env, launcher]);
    const program = workspace.cached(`program ${runner.name} ${folder} ${variant}`, () =>
      runner.programOf(setup, workspace),
    );
    return {
      runner: runner.name,
      folder,
      variant,
      program: program && { ...program, env },
      argumentsFor: (files) => runner.argumentsFor(files, setup, workspace),
    };
  },

  formats: { jest: jestPatterns, vitest: pathArguments },

  isTestCode({ path }, reader) {
    const setups = setupsAbove(path, reader).filter(isConfigured);
    return setups.some((setup) => takes(setup, path) || setup.setUpFiles.includes(path));
  },
};
