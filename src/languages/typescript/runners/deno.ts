import { stringsIn } from '../../../common/config-formats';
import { joinPath } from '../../../linker/tracking/project';
import { isUnder, pathArguments, type PathTest } from '../../../runners/paths';
import { onPath, programOf } from '../../../runners/programs';
import { globsFrom, treesFrom } from '../manifests/globs';
import { modulesAt, readConfig, valueAt } from './config';
import type { JavaScriptRunner, RunnerSetup } from './model';
import { callsOf, commandsOf, optionValues, splitOptions } from './scripts';

const DEFAULT_MATCH = /(^|\/)(__tests__\/.*|([^/]*[._])?test)\.(m?[jt]s|[jt]sx)$/;
const TAKES_VALUE = /^(-c|--(config|import-map|filter|preload|import|reporter|junit-path|location|seed|cert|ext))$/;
const DROPPED = /^--(watch|inspect|coverage|clean|filter|doc)/;

function plainDenoSetup(folder: string): RunnerSetup {
  return {
    runner: deno,
    folder,
    options: [],
    knowledge: 'inferred',
    includes: (path) => isUnder(path, folder) && DEFAULT_MATCH.test(path),
    excludes: () => false,
    configFiles: [],
    setUpFiles: [],
  };
}

export const deno: JavaScriptRunner = {
  name: 'deno',
  defaultConfigs: ['deno.json', 'deno.jsonc'],
  modules: /^(jsr:)?@std\/testing\b/,
  globals: /(^|;)[ \t]*Deno\.test\b/m,
  takesAnyFile: true,
  defaultSetupIn: plainDenoSetup,

  setupsIn({ folder, configNames, commands, reader }) {
    const name = deno.defaultConfigs.find((each) => configNames.includes(each));
    if (!name) return [];
    const path = joinPath(folder, name);
    const config = readConfig(path, reader);
    const tasks = Object.entries(valueAt(config, 'tasks') ?? {}).map(([task, line]) => [
      task,
      valueAt(line, 'command') ?? line,
    ]);
    // The task that runs the tests has the permissions that they need.
    const call = callsOf('deno', [...commandsOf(Object.fromEntries(tasks)), ...commands]).find(
      ({ words }) => words[0] === 'test',
    );
    const { options } = splitOptions(call?.words.slice(1) ?? [], TAKES_VALUE);
    const plain = plainDenoSetup(folder);
    const include = stringsIn(valueAt(config, 'test', 'include'));
    const [isNamed, isInFolder] = [globsFrom(folder, include), treesFrom(folder, include)];
    const includes: PathTest = (file) => isNamed(file) || (isInFolder(file) && plain.includes(file));
    return [
      {
        ...plain,
        options: options.filter(([flag]) => !DROPPED.test(flag!)).flat(),
        env: call?.env,
        // A package may have the file only to publish itself.
        knowledge: call || valueAt(config, 'test') ? 'complete' : 'inferred',
        includes: include.length ? includes : plain.includes,
        excludes: treesFrom(
          folder,
          [valueAt(config, 'exclude'), valueAt(config, 'test', 'exclude')].flatMap(stringsIn),
        ),
        configFiles: [path],
        setUpFiles: modulesAt(folder, optionValues(options.flat(), '--preload', '--import'), reader),
      },
    ];
  },

  programOf: () => programOf(onPath('deno'), 'test'),
  argumentsFor: (files, { folder, options }) => [...options, ...pathArguments(files, folder)],
};
