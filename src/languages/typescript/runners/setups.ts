// Which runners the folders above a file set up, and which of them run it.
import { folderOf, foldersAbove, joinPath } from '../../../linker/tracking/project';
import { Workspace, type ConfigReader } from '../../../runners/workspace';
import { readConfig, valueAt } from './config';
import { deno } from './deno';
import { jest } from './jest';
import { mocha } from './mocha';
import type { JavaScriptRunner, Package, RunnerSetup } from './model';
import { nodeTest } from './node';
import { playwright } from './playwright';
import { commandsOf, startsNoRunner } from './scripts';
import { vitest } from './vitest';

/** If several runners include a file and nothing else decides, the earliest in this list runs it. */
export const JAVASCRIPT_RUNNERS: readonly JavaScriptRunner[] = [vitest, jest, mocha, nodeTest, deno, playwright];

const DEFAULT_CONFIGS = JAVASCRIPT_RUNNERS.flatMap(({ defaultConfigs }) => defaultConfigs);
/** The files that mark a project's folder. Nx has project.json in place of package.json. */
const PROJECT_FILES = ['package.json', 'project.json'];
const DEPENDENCY_LISTS = ['dependencies', 'devDependencies'];

/**
 * The names of a folder's runner configurations. The linker cannot list a folder, so it tries only the default names
 * and, to keep its lookups few, only in a project's folder.
 */
function configNamesIn(folder: string, reader: ConfigReader): string[] {
  if (reader instanceof Workspace) {
    const isConfig = (name: string): boolean =>
      DEFAULT_CONFIGS.includes(name) || JAVASCRIPT_RUNNERS.some(({ configName }) => configName?.test(name));
    return reader.namesIn(folder).filter((name) => /config|^jest-|^deno\.|^\.mocharc/.test(name) && isConfig(name));
  }
  if (folder !== reader.topOf(folder) && !PROJECT_FILES.some((name) => reader.hasFile(joinPath(folder, name))))
    return [];
  return DEFAULT_CONFIGS.filter((name) => reader.hasFile(joinPath(folder, name)));
}

function packageIn(folder: string, reader: ConfigReader): Package | undefined {
  return reader.cached(`runner package ${folder}`, () => {
    const path = joinPath(folder, 'package.json');
    const configNames = configNamesIn(folder, reader);
    if (!configNames.length && !reader.hasFile(path)) return undefined;
    const content = readConfig(path, reader);
    const manifest = typeof content === 'symbol' ? undefined : content;
    const dependsOn = (name: string): boolean =>
      DEPENDENCY_LISTS.some((list) => valueAt(manifest, list, name) !== undefined);
    return { folder, manifest, configNames, commands: commandsOf(valueAt(manifest, 'scripts')), dependsOn, reader };
  });
}

/** The runner setups of the folders above a file, nearest first. */
export function setupsAbove(path: string, reader: ConfigReader): RunnerSetup[] {
  return reader.cached(`runner setups above ${folderOf(path)}`, () =>
    foldersAbove(path).flatMap((folder) =>
      reader.cached(`runner setups ${folder}`, () => {
        const pack = packageIn(folder, reader);
        return pack ? JAVASCRIPT_RUNNERS.flatMap((runner) => runner.setupsIn(pack)) : [];
      }),
    ),
  );
}

export const takes = (setup: RunnerSetup, path: string): boolean => setup.includes(path) && !setup.excludes(path);

/** Whether a package has a script for tests that starts none of the runners that we know. */
export function hasUnknownTestScript(folder: string, reader: ConfigReader): boolean {
  const isKnown = (word: string): boolean =>
    /^(--test|npm|yarn|pnpm)$/.test(word) ||
    /(^|\/)_?(jest|vitest|mocha|deno|playwright|react-scripts)(\.js)?$/.test(word);
  return !!packageIn(folder, reader)?.commands.some(
    (command) => /^test($|\W)/.test(command.script) && !startsNoRunner(command) && !command.words.some(isKnown),
  );
}
