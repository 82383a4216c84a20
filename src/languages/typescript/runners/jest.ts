import { stringsIn } from '../../../common/config-formats';
import { folderOf, joinPath } from '../../../linker/tracking/project';
import { asArgument, escapeGlob, isUnder, pathArguments, type PathTest } from '../../../runners/paths';
import { absolutePath, configuredPath, isConfigObject, WORKSPACE_ROOT } from '../manifests/config-values';
import { globsFrom } from '../manifests/globs';
import {
  configsUsedBy,
  folderOfConfig,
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
import type { JavaScriptRunner, Package, RunnerSetup } from './model';
import { callsOf, environmentOf, type Call } from './scripts';

const DEFAULT_MATCH = /(^|\/)(__tests__\/.*|([^/]*\.)?(spec|test))\.[cm]?[jt]sx?$/;
const SELECTING_OPTIONS = [
  'rootDir',
  'roots',
  'testMatch',
  'testRegex',
  'projects',
  'setupFiles',
  'setupFilesAfterEnv',
];
/** The options whose values name modules that jest loads. */
const MODULE_OPTIONS = [
  ...['setupFiles', 'setupFilesAfterEnv', 'globalSetup', 'globalTeardown', 'snapshotSerializers', 'snapshotResolver'],
  ...['testEnvironment', 'resolver', 'runner', 'testRunner', 'testSequencer', 'preset'],
];
/** Programs whose `test` command is jest with a configuration of their own. */
const WRAPPERS = ['react-scripts', 'craco', 'react-app-rewired'];

type Launch = Pick<RunnerSetup, 'runner' | 'folder' | 'options' | 'env' | 'launcher' | 'configFiles' | 'setUpFiles'>;

const escapeRegex = (text: string): string => text.replace(/[\\^$*+?()[\]{}|]/g, '\\$&');

/** jest takes each argument as a regular expression. A dot may stay, since it also matches itself. */
export function jestPatterns(files: readonly string[], folder: string): string[] {
  return pathArguments(files, folder).map(escapeRegex);
}

function matcherOf(config: unknown, root: string): PathTest {
  const [globs, patterns] = [valueAt(config, 'testMatch'), listOf(valueAt(config, 'testRegex'))];
  const rooted = stringsIn(globs).map((glob) => glob.replace('<rootDir>', `${WORKSPACE_ROOT}/${escapeGlob(root)}`));
  const [isGlobbed, isMatched] = [globsFrom('', rooted), regexTest(patterns)];
  const usesDefault = (globs === undefined && !patterns.length) || typeof config === 'symbol';
  return (path) => isGlobbed(path) || isMatched(path) || (usesDefault && DEFAULT_MATCH.test(path));
}

/** A preset in the workspace gives the options that the configuration leaves out, and its set-up files run too. */
function withPreset(config: unknown, root: string, pack: Package): unknown {
  const preset = stringOf(valueAt(config, 'preset'))?.replace('<rootDir>', '.');
  if (!isConfigObject(config) || !preset?.startsWith('.')) return config;
  const [path] = modulesAt(root, [preset, `${preset}/jest-preset`, `${preset}/jest-preset.json`], pack.reader);
  const base = path && readConfig(path, pack.reader);
  if (!isConfigObject(base)) return config;
  const joined = (key: string): unknown[] => [...listOf(base[key]), ...listOf(config[key])];
  return { ...base, ...config, setupFiles: joined('setupFiles'), setupFilesAfterEnv: joined('setupFilesAfterEnv') };
}

function setupsOf(written: unknown, home: string, launch: Launch, pack: Package, isProject = false): RunnerSetup[] {
  const root = configuredPath(home, stringOf(valueAt(written, 'rootDir'))?.replace('<rootDir>', '.') ?? '.');
  const config = withPreset(written, root, pack);
  const expand = (text: string): string => text.replace('<rootDir>', absolutePath(root));
  const transformers = Object.values(valueAt(config, 'transform') ?? {}).map((each) => listOf(each)[0]);
  const modules = [...MODULE_OPTIONS.flatMap((key) => stringsIn(valueAt(config, key))), ...stringsIn(transformers)];
  // A bare name is a package, even if a file of the project has that name too.
  const own = modulesAt(
    root,
    modules.map(expand).filter((each) => /[./]/.test(each)),
    pack.reader,
  );
  const shared = { ...launch, setUpFiles: [...launch.setUpFiles, ...own] };
  const isComplete = isKnown(written, ...SELECTING_OPTIONS);

  const projects = isProject ? [] : listOf(valueAt(config, 'projects'));
  if (projects.length) {
    return projects.flatMap((project) => {
      if (typeof project !== 'string') return setupsOf(project, root, shared, pack, true);
      const path = configuredPath(root, expand(project));
      // Each project that a glob matches is found through its own files. Here it gets only what all projects share.
      if (/[*{]/.test(path)) {
        const isInProject = globsFrom('', [`${path.replace(/\/[^/]*\.(js|ts|json|\{.*\}|[cm][jt]s)$/, '')}/**`]);
        const includes: PathTest = (file) => isInProject(file) && DEFAULT_MATCH.test(file);
        return { ...shared, knowledge: 'inferred', includes, excludes: () => false };
      }
      const file = [path, ...jest.defaultConfigs.map((name) => joinPath(path, name))].find((each) =>
        pack.reader.hasFile(each),
      );
      const configFiles = [...shared.configFiles, file ?? joinPath(path, 'package.json')];
      const inner = file
        ? readConfig(file, pack.reader)
        : valueAt(readConfig(configFiles.at(-1)!, pack.reader), 'jest');
      return setupsOf(inner, file ? folderOf(file) : path, { ...shared, configFiles }, pack, true);
    });
  }

  const given = stringsIn(valueAt(config, 'roots')).map((each) => configuredPath(root, expand(each)));
  const isInRoots: PathTest = (path) => (given.length ? given : [root]).some((each) => isUnder(path, each));
  const matches = matcherOf(config, root);
  const ignored = ['testPathIgnorePatterns', 'modulePathIgnorePatterns'].flatMap((key) =>
    stringsIn(valueAt(config, key)),
  );
  const isIgnored = regexTest(ignored.map((each) => each.replace('<rootDir>', escapeRegex(absolutePath(root)))));
  return [
    {
      ...shared,
      knowledge: isComplete ? 'complete' : 'partial',
      includes: (path) => isInRoots(path) && matches(path),
      excludes: (path) => isInRoots(path) && isIgnored(path),
    },
  ];
}

function wrapperCallOf({ commands }: Package): (Call & { wrapper: string }) | undefined {
  const calls = WRAPPERS.flatMap((wrapper) => callsOf(wrapper, commands).map((call) => ({ ...call, wrapper })));
  return calls.find(({ words }) => words[0] === 'test');
}

export const jest: JavaScriptRunner = {
  name: 'jest',
  configName: /^jest([.-].+)?\.config([.-].+)?\.([cm]?[jt]s|json)$|^jest-[\w-]+\.json$/,
  defaultConfigs: [...SCRIPT_ENDINGS, 'json'].map((ending) => `jest.config.${ending}`),
  modules: /^@jest\/globals$/,
  globals: /\bjest\.(fn|mock|spyOn)\(/,

  setupsIn(pack) {
    const { folder, manifest, reader } = pack;
    const inManifest = valueAt(manifest, 'jest');
    const manifestPath = joinPath(folder, 'package.json');
    const wrapped = wrapperCallOf(pack);
    if (wrapped) {
      const setUpFiles = modulesAt(folder, ['src/setupTests'], reader);
      const launch = { runner: jest, folder, options: ['--watchAll=false'], configFiles: [manifestPath], setUpFiles };
      const config = { roots: ['src'], ...(isConfigObject(inManifest) && inManifest) };
      return setupsOf(config, folder, { ...launch, env: wrapped.env, launcher: [wrapped.wrapper, 'test'] }, pack);
    }
    const calls = callsOf('jest', pack.commands);
    const uses = configsUsedBy(pack, jest, calls, pack.dependsOn('jest'));
    if (inManifest && !uses.some(({ isDefault }) => isDefault))
      uses.unshift({ path: undefined, isDefault: true, call: undefined });
    return uses.flatMap((use) => {
      const { path, isDefault, call } = use;
      // Tests that share a database need to run one after another.
      const serial =
        call?.words.filter((word) => word === '--runInBand' || word === '-i' || word === '--forceExit') ?? [];
      const options = [...(isDefault ? [] : ['--config', asArgument(folder, path!)]), ...serial];
      const launch = {
        runner: jest,
        folder,
        options,
        env: environmentOf(call),
        configFiles: [path ?? manifestPath],
        setUpFiles: [],
      };
      const setups = setupsOf(path ? readConfig(path, reader) : inManifest, folderOfConfig(use, pack), launch, pack);
      return path || inManifest || call
        ? setups
        : setups.map((setup) => ({ ...setup, knowledge: 'inferred' as const }));
    });
  },

  programOf: ({ folder, launcher = ['jest'] }, { folders }) => installedProgram(folders, folder, launcher),
  argumentsFor: (files, { folder, options }) => [...options, '--runTestsByPath', ...pathArguments(files, folder)],
};
