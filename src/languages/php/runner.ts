// PHPUnit, and Pest, which is built on it and reads the same configuration.
import { fileNameOf } from '../../common/strings';
import { elementsIn, type XmlElement } from '../../common/xml';
import { stringsIn, valueAt, type Table } from '../../common/config-formats';
import { foldersAbove, joinPath } from '../../linker/tracking/project';
import { hasTestClass } from '../../runners/classes';
import type { LanguageRunners, Program, Surroundings } from '../../runners/model';
import {
  asArgument,
  distinct,
  escapeGlob,
  globTest,
  isUnder,
  pathArguments,
  withoutExtension,
  type PathTest,
} from '../../runners/paths';
import { foldersUpToTop, onPath, programIn, programOf } from '../../runners/programs';
import { folderWith, type Workspace } from '../../runners/workspace';
import { COMPOSER, parseComposer, requirementsOf } from './manifests/composer';

/** In the order in which PHPUnit looks for them. */
const CONFIGURATIONS = ['phpunit.xml', 'phpunit.dist.xml', 'phpunit.xml.dist'];
const DEFAULT_SUFFIX = 'Test.php';

/** One project, as its runner sees it. */
interface TestProject {
  folder: string;
  runner: 'phpunit' | 'pest';
  /** Whether a suite of the configuration has this file, whatever its name. */
  isListed: PathTest;
  isExcluded: PathTest;
  takesSeveralPaths: boolean;
  surroundings: Surroundings;
  program: Program | undefined;
}

function projectOf(test: string, workspace: Workspace): TestProject {
  const folder =
    folderWith(CONFIGURATIONS, test, workspace) ?? folderWith([COMPOSER], test, workspace) ?? workspace.topOf(test);
  return workspace.cached(`phpunit project ${folder}`, () => readProject(folder, workspace));
}

function readProject(folder: string, workspace: Workspace): TestProject {
  const inFolder = (path: string): string => joinPath(folder, path.trim());
  const configuration = CONFIGURATIONS.map(inFolder).find((path) => workspace.hasFile(path));
  const elements = (configuration && elementsIn(workspace.text(configuration) ?? '')) || [];
  const entries = elements.filter(({ name }) => name === 'testsuite').flatMap(({ children }) => children);
  const globsOf = (kind: string): string[] =>
    entries.filter(({ name }) => name === kind).flatMap((each) => globsFor(each, folder));
  const packageFolder = folderWith([COMPOSER], inFolder(COMPOSER), workspace) ?? folder;
  const manifest = parseComposer(workspace.text(joinPath(packageFolder, COMPOSER)) ?? '') ?? {};
  const runner = requirementsOf(manifest).includes('pestphp/pest') ? 'pest' : 'phpunit';
  const setUp = [
    ...elements.flatMap(({ attributes }) => attributes.get('bootstrap') ?? []).map(inFolder),
    ...['autoload', 'autoload-dev']
      .flatMap((section) => stringsIn(valueAt(manifest, section, 'files')))
      .map((path) => joinPath(packageFolder, path)),
    ...workspace.filesUnder(inFolder('tests')).filter((path) => runner === 'pest' && LOADED_BY_PEST.test(path)),
  ];
  const [binFolder = 'vendor/bin'] = stringsIn(valueAt(manifest, 'config', 'bin-dir'));
  const installed = foldersUpToTop(workspace.folders, folder).map((each) => `${each}/${binFolder}`);
  return {
    folder,
    runner,
    isListed: globTest([...globsOf('directory'), ...globsOf('file')]),
    isExcluded: globTest(globsOf('exclude')),
    takesSeveralPaths: takesSeveralPaths(
      manifest,
      parseComposer(workspace.text(joinPath(packageFolder, 'composer.lock')) ?? ''),
    ),
    surroundings: {
      setUp: setUp.filter((path) => workspace.hasFile(path)),
      data: configuration ? [configuration] : [],
    },
    program: programOf(programIn(installed, runner) ?? programIn(installed, `simple-${runner}`) ?? onPath(runner)),
  };
}

const LOADED_BY_PEST =
  /(?:^|\/)tests\/(?:Pest\.php|(?:Helpers|Expectations)(?:\.php|\/.*)|(?:.*\/)?Datasets(?:\.php|\/.*))$/;

/** A `directory`, `file` or `exclude` of a suite. Its path may hold `*`. */
function globsFor({ name, text, attributes }: XmlElement, folder: string): string[] {
  const path = joinPath(folder, text.trim()).split('*').map(escapeGlob).join('*');
  const [prefix, suffix] = [attributes.get('prefix') ?? '', attributes.get('suffix') ?? DEFAULT_SUFFIX];
  if (name === 'directory') return [joinPath(path, `**/${escapeGlob(prefix)}*${escapeGlob(suffix)}`)];
  return [path, `${path}/**`];
}

/** Where it is not known which version is installed, the oldest that the manifest allows is assumed. */
function takesSeveralPaths(manifest: Table, lock: Table | undefined): boolean {
  const packages = [lock?.packages, lock?.['packages-dev']].flat();
  const locked = packages.find((each) => valueAt(each, 'name') === 'phpunit/phpunit');
  const [versions = ''] = stringsIn(valueAt(locked, 'version') ?? valueAt(manifest, 'require-dev', 'phpunit/phpunit'));
  return versions.split(/\|+/).every((option) => {
    const [major = 0, minor = 0] = /\d+(?:\.\d+)?/.exec(option)?.[0].split('.').map(Number) ?? [];
    return major > 10 || (major === 10 && minor >= 5);
  });
}

/** An older PHPUnit runs its first path and ignores the others, so it gets their common folder and a filter. */
function argumentsFor(files: readonly string[], folder: string, workspace: Workspace): string[] {
  if (files.length < 2 || projectOf(files[0]!, workspace).takesSeveralPaths) return pathArguments(files, folder);
  const common = foldersAbove(files[0]!).find((each) => files.every((file) => isUnder(file, each))) ?? folder;
  const classes = distinct(files.map((file) => withoutExtension(fileNameOf(file)).replace(/[^\p{L}\p{N}_]/gu, '.?')));
  const otherNames = files.filter((file) => !file.endsWith(DEFAULT_SUFFIX)).map(fileNameOf);
  return [
    `--filter=/(?:^|[^a-z0-9])(?:${classes.join('|')})::/`,
    ...(otherNames.length ? [`--test-suffix=${[DEFAULT_SUFFIX, ...distinct(otherNames)].join()}`] : []),
    asArgument(folder, common),
  ];
}

export const runners: LanguageRunners = {
  manifest: /^composer\.json$/,
  starters: {
    patterns: [
      // After a dot these are methods of another language, as in `db.exec(query)`, unless the dot joins two strings.
      /(?<![\w>:$])(?<!(?<!['"]|\$\w+)\.)(?:exec|shell_exec|system|passthru|proc_open|popen)\(|\bnew Process\(|\bProcess::/,
      /\b(?:PantherTestCase|DuskTestCase|curl_exec|fsockopen)\b/,
    ],
    clients: [
      /\bcreateClient\(|(?:\$this|\))\s*->(?:get|post|put|patch|delete|call|json)(?:Json)?\(\s*(?:['"]\/|route\()/,
    ],
    containers: [/\b(?:KernelTestCase|WebTestCase|bootKernel|createApplication|Foundation\\Testing|Testbench)\b/],
    startedForEveryTest: ['Illuminate', 'Symfony'],
    commands: [/\b(?:CommandTester|ApplicationTester)\b|->artisan\(|\bArtisan::call\(/],
  },

  isRunnable(file, workspace) {
    const { path } = file;
    if (!file.isTest) return false;
    const project = projectOf(path, workspace);
    if (!(path.endsWith(DEFAULT_SUFFIX) || project.isListed(path)) || project.isExcluded(path)) return false;
    const hasPestTests = workspace.graph
      .nodesIn(path)[0]!
      .children.some(({ symbol }) => /^(?:test|suite)$/.test(symbol.kind));
    // A base class of a library can bring tests.
    return (
      hasPestTests || hasTestClass(file, workspace, () => /\bclass\s+\w+\s+extends\b/.test(workspace.text(path) ?? ''))
    );
  },

  surroundingsOf: (test, workspace) => [projectOf(test, workspace).surroundings],

  runOf(test, workspace) {
    const { runner, folder, program } = projectOf(test, workspace);
    return { runner, folder, program, argumentsFor: (files) => argumentsFor(files, folder, workspace) };
  },

  formats: { phpunit: argumentsFor },
};
