import { remember } from '../../../common/collections';
import { stringsIn } from '../../../common/config-formats';
import { joinPath } from '../../../linker/tracking/project';
import { asArgument, pathArguments, type PathTest } from '../../../runners/paths';
import { declaresTests, type Workspace } from '../../../runners/workspace';
import { isConfigObject } from '../manifests/config-values';
import { globsFrom, treesFrom } from '../manifests/globs';
import { isKnown, listOf, modulesAt, readConfig, valueAt } from './config';
import { installedProgram } from './installed';
import type { JavaScriptRunner, Package, RunnerSetup } from './model';
import { SUPPORT_NAME, TEST_NAME } from './names';
import { callsOf, environmentOf, isComputed, optionValues, splitOptions, type Call } from './scripts';

const TAKES_VALUE =
  /^(-[rRtsugfjOn]|--(require|reporter(-options?)?|timeouts?|slow|ui|f?grep|jobs|config|package|extension|file|ignore|exclude|spec|retries|globals?|node-option|import|(experimental-)?loader|watch-(files|ignore)))$/;
/** Options that choose files or keep mocha running, which the selection replaces. */
const REPLACED = /^(-w|--(spec|config|ignore|exclude|recursive|watch.*|inspect.*))(=|$)/;
const ROOT_HOOK = /^(before|after)(Each)?\(/m;

const hookFiles = new WeakMap<RunnerSetup, string[]>();

/** The options of a configuration file as arguments. */
function argumentsOf(config: unknown): string[] {
  return Object.entries(isConfigObject(config) ? config : {}).flatMap(([key, value]) =>
    listOf(value).flatMap((each) => {
      const name = key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
      if (typeof each === 'boolean') return `--${each ? '' : 'no-'}${name}`;
      if (isConfigObject(each))
        return Object.entries(each).map(([inner, text]) => `--${name}=${inner}=${String(text)}`);
      return key.startsWith('$') ? [] : `--${name}=${String(each)}`;
    }),
  );
}

function setupOf(pack: Package, call: Call | undefined): RunnerSetup {
  const { folder, configNames, reader } = pack;
  const named = optionValues(call?.words ?? [], '--config')[0];
  const name = call?.words.includes('--no-config')
    ? undefined
    : (named ?? mocha.defaultConfigs.find((each) => configNames.includes(each)));
  const path = name && joinPath(folder, name);
  const configs = [path && readConfig(path, reader), valueAt(pack.manifest, 'mocha')].filter(
    (each) => each !== undefined,
  );
  const { options, rest } = splitOptions(call?.words ?? [], TAKES_VALUE);
  const values = (key: string, ...aliases: string[]): string[] => [
    ...configs.flatMap((config) => stringsIn(valueAt(config, key))),
    ...optionValues(options.flat(), `--${key}`, ...aliases),
  ];

  const given = [...rest, ...values('spec')];
  const specs = given.length ? given : ['test'];
  const isRecursive =
    options.flat().includes('--recursive') || configs.some((config) => valueAt(config, 'recursive') === true);
  const extensions = values('extension').flatMap((each) => each.split(','));
  const hasExtension: PathTest = (file) =>
    (extensions.length ? extensions : ['js', 'cjs', 'mjs']).some((each) => file.endsWith(each.replace(/^\.?/, '.')));
  const isNamed = globsFrom(folder, specs);
  const isInFolder = globsFrom(
    folder,
    specs.map((spec) => `${spec}/${isRecursive ? '**' : '*'}`),
  );

  const isComplete = configs.every((config) => isConfigObject(config) && isKnown(config, ...Object.keys(config)));
  // mocha adds the files of its command line to the `spec` of its configuration, so that must be kept out.
  const replacesConfig = isComplete && configs.some((config) => valueAt(config, 'spec') !== undefined);
  const configOptions = replacesConfig
    ? [
        '--no-config',
        '--no-package',
        ...configs
          .toReversed()
          .flatMap(argumentsOf)
          .filter((each) => !REPLACED.test(each)),
      ]
    : named === undefined
      ? []
      : [`--config=${named}`];
  return {
    runner: mocha,
    folder,
    options: [...configOptions, ...options.filter(([flag]) => !REPLACED.test(flag!)).flat()],
    env: environmentOf(call),
    knowledge:
      !call && !configs.length ? 'inferred' : isComplete && !call?.words.some(isComputed) ? 'complete' : 'partial',
    includes: (file) => isNamed(file) || (hasExtension(file) && isInFolder(file)),
    excludes: treesFrom(folder, [...values('ignore'), ...values('exclude')]),
    configFiles: [path ?? joinPath(folder, 'package.json')],
    setUpFiles: modulesAt(folder, [...values('require', '-r'), ...values('file'), ...values('import')], reader),
  };
}

/** mocha loads all files before it runs any, so the globals and outermost hooks of one hold for the tests of the others. */
function rootHookFiles(setup: RunnerSetup, workspace: Workspace): string[] {
  const isSetUp = (path: string): boolean => {
    const file = workspace.graph.file(path);
    if (!file || declaresTests(file) || TEST_NAME.test(path) || /\.d\.\w+$/.test(path)) return false;
    if (!setup.includes(path) || setup.excludes(path)) return false;
    return SUPPORT_NAME.test(path) || ROOT_HOOK.test(workspace.text(path) ?? '');
  };
  return remember(hookFiles, setup, () => workspace.filesUnder(setup.folder).filter(isSetUp));
}

export const mocha: JavaScriptRunner = {
  name: 'mocha',
  defaultConfigs: ['cjs', 'js', 'mjs', 'yaml', 'yml', 'jsonc', 'json'].map((ending) => `.mocharc.${ending}`),
  modules: /^mocha$/,
  takesAnyFile: true,
  hookFilesOf: rootHookFiles,

  setupsIn(pack) {
    const calls = ['mocha', '_mocha'].flatMap((program) => callsOf(program, pack.commands));
    if (calls.length) return calls.map((call) => setupOf(pack, call));
    const isConfigured =
      mocha.defaultConfigs.some((name) => pack.configNames.includes(name)) || valueAt(pack.manifest, 'mocha');
    return isConfigured || pack.dependsOn('mocha') ? [setupOf(pack, undefined)] : [];
  },

  programOf: ({ folder }, { folders }) => installedProgram(folders, folder, ['mocha']),
  argumentsFor: (files, setup, workspace) => [
    // The files come before the options, because an option that takes a list would swallow them.
    ...pathArguments(files, setup.folder),
    ...setup.options,
    ...rootHookFiles(setup, workspace).map((path) => `--file=${asArgument(setup.folder, path)}`),
  ],
};
