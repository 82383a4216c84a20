// Node's own runner, `node --test`. It has no configuration but its command line.
import { joinPath } from '../../../linker/tracking/project';
import { isUnder, relativeTo, type PathTest } from '../../../runners/paths';
import { programOf } from '../../../runners/programs';
import { globsFrom } from '../manifests/globs';
import { modulesAt } from './config';
import { installedProgram } from './installed';
import type { JavaScriptRunner, RunnerSetup } from './model';
import { callsOf, isComputed, optionValues, splitOptions } from './scripts';

const DEFAULT_MATCH = /(^|\/)(test\/.*|test|test-[^/]*|[^/]*[._-]test)\.[cm]?[jt]s$/;
const LOADS_MODULE = ['--import', '--require', '-r', '--loader', '--experimental-loader', '--test-global-setup'];
const TAKES_VALUE =
  /^(-[rC]|--(import|require|(experimental-)?loader|conditions|env-file.*|tsconfig|disable-warning|test-(reporter.*|concurrency|timeout|(name|skip)-pattern|global-setup|isolation|shard|coverage-.*)))$/;
/** A part of the suite cannot meet the coverage that is asked of the whole. */
const DROPPED = /^--(test$|watch|inspect|test-shard|test-coverage|experimental-test-coverage)/;
const FIRST_VERSION_WITH_GLOBS = 21;

/** The runner as it is without a script that starts it. */
function plainNodeSetup(folder: string): RunnerSetup {
  return {
    runner: nodeTest,
    folder,
    options: [],
    knowledge: 'inferred',
    includes: (path) => isUnder(path, folder) && DEFAULT_MATCH.test(relativeTo(folder, path)),
    excludes: () => false,
    configFiles: [joinPath(folder, 'package.json')],
    setUpFiles: [],
  };
}

export const nodeTest: JavaScriptRunner = {
  name: 'node:test',
  defaultConfigs: [],
  modules: /^node:test$/,
  takesAnyFile: true,
  defaultSetupIn: plainNodeSetup,

  setupsIn({ folder, commands, reader }) {
    const callsTo = (program: string): RunnerSetup[] =>
      callsOf(program, commands)
        .filter(({ words }) => words.includes('--test'))
        .map(({ words, env }) => {
          const { options, rest } = splitOptions(words, TAKES_VALUE);
          const plain = plainNodeSetup(folder);
          const [isNamed, isInFolder] = [
            globsFrom(folder, rest),
            globsFrom(
              folder,
              rest.map((each) => `${each}/**`),
            ),
          ];
          const includes: PathTest = (path) => isNamed(path) || (isInFolder(path) && plain.includes(path));
          return {
            ...plain,
            options: options.filter(([flag]) => !DROPPED.test(flag!)).flat(),
            env,
            launcher: program === 'node' ? undefined : [program],
            knowledge: words.some(isComputed) ? 'partial' : 'complete',
            includes: rest.length ? includes : plain.includes,
            setUpFiles: modulesAt(folder, optionValues(words, ...LOADS_MODULE), reader),
          };
        });
    return ['node', 'tsx'].flatMap(callsTo);
  },

  programOf: ({ folder, launcher }, { folders }) =>
    launcher ? installedProgram(folders, folder, launcher) : programOf(process.execPath),

  argumentsFor(files, { folder, options }, { root }) {
    // Node's globbing drops a leading `./`, and the process for the file then takes its name for an option.
    const paths = files.map((file) => {
      const relative = relativeTo(folder, file);
      return relative.startsWith('-') ? `${root.replaceAll('\\', '/')}/${file}` : relative;
    });
    const takesGlobs = parseInt(process.versions.node) >= FIRST_VERSION_WITH_GLOBS;
    // Node has no escape for a brace, so `?` stands in for one.
    const literal = (path: string): string => path.replace(/[*?[(]/g, '[$&]').replace(/[{}]/g, '?');
    return [...options, '--test', ...(takesGlobs ? paths.map(literal) : paths)];
  },
};
