import { stringsIn } from '../../../common/config-formats';
import { folderOf, joinPath } from '../../../linker/tracking/project';
import { asArgument, isUnder, pathArguments, type PathTest } from '../../../runners/paths';
import { configuredPath, NOT_KNOWN } from '../manifests/config-values';
import { globsFrom, treesFrom } from '../manifests/globs';
import { configsUsedBy, isKnown, listOf, modulesAt, readConfig, SCRIPT_ENDINGS, stringOf, valueAt } from './config';
import { installedProgram } from './installed';
import type { JavaScriptRunner, Package, RunnerSetup } from './model';
import { callsOf, environmentOf, optionValues } from './scripts';

const DEFAULT_INCLUDE = /\.(test|spec)\.[cm]?[jt]sx?$/;
const TYPE_TEST = /\.(test|spec)-d\.[cm]?[jt]sx?$/;
const SELECTING_OPTIONS = ['root', 'dir', 'include', 'projects', 'workspace', 'setupFiles', 'globalSetup'];
const MODULE_OPTIONS = ['setupFiles', 'globalSetup', 'snapshotSerializers', 'runner'];
const WORKSPACE_FILES = ['workspace', 'projects'].flatMap((name) =>
  [...SCRIPT_ENDINGS, 'json'].map((ending) => `vitest.${name}.${ending}`),
);

type Launch = Pick<RunnerSetup, 'runner' | 'folder' | 'options' | 'env' | 'configFiles' | 'setUpFiles'>;

function setupOf(config: unknown, home: string, launch: Launch, pack: Package): RunnerSetup {
  const test = valueAt(config, 'test');
  const root = configuredPath(home, stringOf(valueAt(test, 'root')) ?? stringOf(valueAt(config, 'root')) ?? '.');
  const folder = configuredPath(root, stringOf(valueAt(test, 'dir')) ?? '.');
  const include = valueAt(test, 'include');
  const isGlobbed = globsFrom(folder, stringsIn(include));
  const usesDefault = include === undefined || listOf(include).includes(NOT_KNOWN);
  const checksTypes =
    valueAt(test, 'typecheck') !== undefined || pack.commands.some(({ words }) => words.includes('--typecheck'));
  const hasDefaultName: PathTest = (path) =>
    (usesDefault && DEFAULT_INCLUDE.test(path)) || (checksTypes && TYPE_TEST.test(path));
  const environment = stringsIn(valueAt(test, 'environment')).filter((each) => each.includes('/'));
  const modules = [...MODULE_OPTIONS.flatMap((key) => stringsIn(valueAt(test, key))), ...environment];
  const inSource = stringsIn(valueAt(test, 'includeSource'));
  return {
    ...launch,
    setUpFiles: [...launch.setUpFiles, ...modulesAt(root, modules, pack.reader)],
    knowledge: isKnown(config) && isKnown(test, ...SELECTING_OPTIONS) ? 'complete' : 'partial',
    includes: (path) => isGlobbed(path) || (isUnder(path, folder) && hasDefaultName(path)),
    excludes: treesFrom(folder, stringsIn(valueAt(test, 'exclude'))),
    includesSource: inSource.length ? globsFrom(folder, inSource) : undefined,
  };
}

/** An inline project inherits the options around it if it says `extends: true`, or those of the file that it names. */
function inlineSetupOf(project: unknown, outer: unknown, launch: Launch, pack: Package): RunnerSetup {
  const named = valueAt(project, 'extends');
  const base =
    named === true ? outer : typeof named === 'string' && readConfig(configuredPath(pack.folder, named), pack.reader);
  const own = setupOf(project, pack.folder, launch, pack);
  if (!base) return own;
  const inherited = setupOf(base, pack.folder, launch, pack);
  const hasList = valueAt(base, 'test', 'include') !== undefined;
  return {
    ...own,
    setUpFiles: [...inherited.setUpFiles, ...own.setUpFiles],
    includes: (path) => own.includes(path) || (hasList && inherited.includes(path)),
    includesSource: own.includesSource ?? inherited.includesSource,
  };
}

function setupsOf(config: unknown, projects: readonly unknown[], launch: Launch, pack: Package): RunnerSetup[] {
  const { folder, reader } = pack;
  if (!projects.length) return [setupOf(config, folder, launch, pack)];
  const shared = {
    ...launch,
    setUpFiles: modulesAt(folder, stringsIn(valueAt(config, 'test', 'globalSetup')), reader),
  };
  return projects.flatMap((project): RunnerSetup | [] => {
    if (typeof project !== 'string') return inlineSetupOf(project, config, shared, pack);
    if (project.startsWith('!')) return [];
    const path = configuredPath(folder, project);
    // Each project that a glob matches is found through its own files. Here it gets only what all projects share.
    if (/[*{]/.test(path)) {
      const isInProject = treesFrom('', [path.replace(/\/vite[^/]*$/, '')]);
      const includes: PathTest = (file) => isInProject(file) && DEFAULT_INCLUDE.test(file);
      return { ...shared, knowledge: 'inferred', includes, excludes: () => false };
    }
    const file = [path, ...vitest.defaultConfigs.map((name) => joinPath(path, name))].find((each) =>
      reader.hasFile(each),
    );
    if (!file) return setupOf(undefined, path, shared, pack);
    return setupOf(
      readConfig(file, reader),
      folderOf(file),
      { ...shared, configFiles: [...shared.configFiles, file] },
      pack,
    );
  });
}

export const vitest: JavaScriptRunner = {
  name: 'vitest',
  configName: /^vitest([.-].+)?\.config([.-].+)?\.[cm]?[jt]s$/,
  defaultConfigs: ['vitest', 'vite'].flatMap((name) =>
    ['ts', 'mts', 'cts', 'js', 'mjs', 'cjs'].map((ending) => `${name}.config.${ending}`),
  ),
  modules: /^vitest$/,
  globals: /\bimport\.meta\.vitest\b|\bvi\.(fn|mock|spyOn)\(/,

  setupsIn(pack) {
    const { folder, reader } = pack;
    const calls = callsOf('vitest', pack.commands).filter(({ words }) => words[0] !== 'bench');
    const isUsed = calls.length > 0 || pack.dependsOn('vitest');
    return configsUsedBy(pack, vitest, calls, isUsed).flatMap(({ path, isDefault, call }) => {
      const config = path && readConfig(path, reader);
      // Most projects that are built with Vite have its configuration without testing through it.
      const isForTests =
        !!path && (!/(^|\/)vite\.config/.test(path) || /\btest\s*[:,]|vitest/.test(reader.text(path) ?? ''));
      if (!isUsed && !isForTests) return [];
      const listed = valueAt(config, 'test', 'projects') ?? valueAt(config, 'test', 'workspace');
      const workspaceFile =
        isDefault && WORKSPACE_FILES.map((name) => joinPath(folder, name)).find((each) => reader.hasFile(each));
      const projects = listOf(
        workspaceFile ? readConfig(workspaceFile, reader) : config === NOT_KNOWN ? undefined : listed,
      );
      const environment = optionValues(call?.words ?? [], '--environment').map((name) => `--environment=${name}`);
      const options = [
        ...(isDefault ? [] : ['--config', asArgument(folder, path!)]),
        ...environment,
        ...(call?.words.filter((word) => word === '--globals' || word === '--dom').map((flag) => `${flag}=true`) ?? []),
      ];
      const configFiles = [path || [], workspaceFile || []].flat();
      const launch = { runner: vitest, folder, options, env: environmentOf(call), configFiles, setUpFiles: [] };
      const setups = setupsOf(config, projects, launch, pack);
      return isForTests || call || workspaceFile
        ? setups
        : setups.map((setup) => ({ ...setup, knowledge: 'inferred' as const }));
    });
  },

  programOf: ({ folder }, { folders }) => installedProgram(folders, folder, ['vitest', 'run']),
  argumentsFor: (files, { folder, options }) => [
    ...options,
    ...(files.some((file) => TYPE_TEST.test(file)) ? ['--typecheck.enabled=true'] : []),
    ...pathArguments(files, folder),
  ],
};
