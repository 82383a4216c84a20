import { stringsIn } from '../../../common/config-formats';
import { folderOf } from '../../../linker/tracking/project';
import { asArgument, globTest, isUnder, type PathTest } from '../../../runners/paths';
import { configuredPath } from '../manifests/config-values';
import {
  configsUsedBy,
  isKnown,
  listOf,
  modulesAt,
  readConfig,
  regexTest,
  SCRIPT_ENDINGS,
  stringOf,
  valueAt,
} from './config';
import { installedProgram } from './installed';
import { jestPatterns } from './jest';
import type { JavaScriptRunner, RunnerSetup } from './model';
import { callsOf } from './scripts';

const DEFAULT_MATCH = /\.(spec|test)\.[cm]?[jt]sx?$/;

/** Playwright takes regular expressions, and globs that may start at any depth. */
function patternTest(value: unknown): PathTest {
  const isGlobbed = globTest(stringsIn(value).map((glob) => `**/${glob}`));
  const isMatched = regexTest(listOf(value).filter((each) => each instanceof RegExp));
  return (path) => isGlobbed(path) || isMatched(path);
}

export const playwright: JavaScriptRunner = {
  name: 'playwright',
  configName: /^playwright([.-].+)?\.config([.-].+)?\.[cm]?[jt]s$/,
  defaultConfigs: SCRIPT_ENDINGS.map((ending) => `playwright.config.${ending}`),
  modules: /^@?playwright\/(test|experimental-ct-\w+)$/,
  globals: /\basync \(\{\s*page\b/,

  setupsIn(pack) {
    const { folder, reader } = pack;
    const calls = callsOf('playwright', pack.commands).filter(({ words }) => words[0] === 'test');
    return configsUsedBy(pack, playwright, calls, pack.dependsOn('@playwright/test')).flatMap(
      ({ path, isDefault, call }) => {
        const config = path && readConfig(path, reader);
        const home = path ? folderOf(path) : folder;
        const projects = listOf(valueAt(config, 'projects'));
        const modules = ['globalSetup', 'globalTeardown'].flatMap((key) => stringsIn(valueAt(config, key)));
        return (projects.length ? projects : [undefined]).map((project): RunnerSetup => {
          const option = (key: string): unknown => valueAt(project, key) ?? valueAt(config, key);
          const [testFolder, testMatch] = [
            configuredPath(home, stringOf(option('testDir')) ?? '.'),
            option('testMatch'),
          ];
          const [matches, isIgnored] = [patternTest(testMatch), patternTest(option('testIgnore'))];
          const usesDefault = testMatch === undefined || typeof testMatch === 'symbol';
          return {
            runner: playwright,
            folder,
            options: isDefault ? [] : ['--config', asArgument(folder, path!)],
            env: call?.env,
            knowledge: !path
              ? 'inferred'
              : isKnown(config, 'testDir', 'testMatch', 'projects')
                ? 'complete'
                : 'partial',
            // What Playwright ignores is usually another runner's, so that is not an exclusion.
            includes: (file) =>
              isUnder(file, testFolder) && (usesDefault ? DEFAULT_MATCH.test(file) : matches(file)) && !isIgnored(file),
            excludes: () => false,
            configFiles: path ? [path] : [],
            setUpFiles: modulesAt(home, modules, reader),
          };
        });
      },
    );
  },

  programOf: ({ folder }, { folders }) => installedProgram(folders, folder, ['playwright', 'test']),
  // Playwright takes regular expressions, as jest does.
  argumentsFor: (files, { folder, options }) => [...options, ...jestPatterns(files, folder)],
};
