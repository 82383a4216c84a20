// Which files pytest collects, and which plugins it loads first.
import { fileNameOf } from '../../../common/strings';
import { folderOf, foldersAbove, joinPath } from '../../../linker/tracking/project';
import {
  entryPointModulesIn,
  patternTest,
  PYTEST_CONFIG_FILES,
  pytestOptionsIn,
  valuesOf,
} from '../manifests/pytest-config';
import {
  asArgument,
  distinct,
  escapeGlob,
  globTest,
  isInSeparateSuite,
  isUnder,
  relativeTo,
  type PathTest,
} from '../../../runners/paths';
import type { ConfigReader } from '../../../runners/workspace';
import { filesOfModule } from './modules';

const DEFAULT_NAME = /^test_.*\.py$|_test\.py$/;
const TEST_FOLDER = /(^|\/)(\w+_)?tests?(_\w+)?\//;

interface PytestConfig {
  /** pytest's `rootdir`. */
  folder: string;
  /** Whether a file's name matches `python_files`. Undefined unless that option is set. */
  hasTestName: PathTest | undefined;
  /** Whether `testpaths` names the file or a folder above it. Undefined unless it is set. */
  isInTestPaths: PathTest | undefined;
  isIgnored: PathTest;
  runsDoctests: boolean;
  /** Where the modules of plugins are looked for. */
  importFolders: string[];
  /** The modules that `-p` loads. */
  plugins: string[];
  djangoSettings: string | undefined;
}

export const hasDefaultName = (path: string): boolean => DEFAULT_NAME.test(fileNameOf(path));

function configIn(folder: string, reader: ConfigReader): PytestConfig | undefined {
  return reader.cached(`pytest config ${folder}`, () => {
    const options = pytestOptionsIn(folder, (path) => reader.text(path));
    if (!options) return undefined;
    const list = (key: string): string[] => options.get(key) ?? [];
    const added = list('addopts');
    const trees = (globs: readonly string[]): PathTest =>
      globTest(globs.map((glob) => joinPath(escapeGlob(folder), glob)).flatMap((glob) => [glob, joinPath(glob, '**')]));
    const isSkippedFolder = patternTest(list('norecursedirs'));
    const isNamed = trees(valuesOf('--ignore', added).map(escapeGlob));
    const isGlobbed = patternTest(valuesOf('--ignore-glob', added));
    // With `--pyargs` the test paths may be the names of packages.
    const isInTestPaths =
      list('testpaths').length && !added.includes('--pyargs') ? trees(list('testpaths')) : undefined;
    const startFolders = list('testpaths').map((each) => joinPath(folder, each));
    // pytest starts in each of the test paths, so `norecursedirs` only holds below them.
    const isEntered = (each: string): boolean => [folder, ...startFolders].some((start) => isUnder(`${start}/`, each));
    return {
      folder,
      hasTestName: list('python_files').length ? patternTest(list('python_files')) : undefined,
      isInTestPaths,
      isIgnored: (path) =>
        isNamed(path) ||
        isGlobbed(path) ||
        foldersAbove(path).some((each) => isSkippedFolder(each) && !isEntered(each)),
      runsDoctests: added.includes('--doctest-modules'),
      importFolders: ['', 'src', ...list('pythonpath')].map((each) => joinPath(folder, each)),
      plugins: valuesOf('-p', added).filter((name) => !name.startsWith('no:')),
      djangoSettings:
        valuesOf('--ds', added)[0] ?? list('DJANGO_SETTINGS_MODULE')[0] ?? list('django_settings_module')[0],
    };
  });
}

/** The configuration that pytest finds when it is given this file. */
export function pytestConfigOf(path: string, reader: ConfigReader): PytestConfig | undefined {
  return reader.cached(`pytest config above ${folderOf(path)}`, () => {
    const folder = foldersAbove(path).find((each) => configIn(each, reader));
    return folder === undefined ? undefined : configIn(folder, reader);
  });
}

/** Whether the configuration keeps pytest away from a file, and no other command is likely to name it. */
export function isLeftOut(path: string, { folder, isIgnored, isInTestPaths }: PytestConfig): boolean {
  const inside = relativeTo(folder, path);
  if (isInSeparateSuite(inside)) return false;
  // `testpaths` only says where a bare `pytest` starts, and projects name their other folders of tests by hand.
  return isIgnored(path) || (isInTestPaths?.(path) === false && !TEST_FOLDER.test(inside));
}

export function configFilesOf({ folder }: PytestConfig): string[] {
  return PYTEST_CONFIG_FILES.map((name) => joinPath(folder, name));
}

/** The modules that a file names in `pytest_plugins`. */
function pluginsNamedIn(path: string, reader: ConfigReader): string[] {
  return reader.cached(`pytest plugins named in ${path}`, () => pluginNamesOf(reader.text(path) ?? ''));
}

function pluginNamesOf(text: string): string[] {
  const assignments = text
    .replace(/#.*/g, '')
    .matchAll(/^[ \t]*pytest_plugins\b[^=\n]*?(?:=|\.append|\.extend)\s*(\[[^\]]*\]|\([^)]*\)|.*)/gm);
  return [...assignments].flatMap(([, value]) => [...value!.matchAll(/["']([\w.]+)["']/g)].map(([, name]) => name!));
}

/** The files of the plugins that pytest loads for the tests beside `path`, directly or through other plugins. */
export function pluginFilesFor(path: string, reader: ConfigReader): string[] {
  return reader.cached(`pytest plugins ${folderOf(path)}`, () => {
    const config = pytestConfigOf(path, reader);
    const above = foldersAbove(path);
    const folders = distinct([
      ...(config?.importFolders ?? []),
      ...above,
      ...above.map((each) => joinPath(each, 'src')),
    ]);
    // pytest reads these at its start, and their plugins then serve every test.
    const initial = ['test', 'tests'].map((name) => joinPath(config?.folder ?? reader.topOf(path), name));
    const conftests = [...above, ...initial].map((folder) => joinPath(folder, 'conftest.py'));
    const names = new Set([...(config?.plugins ?? []), ...conftests.flatMap((each) => pluginsNamedIn(each, reader))]);
    const files: string[] = [];
    for (const name of names) {
      const [module] = filesOfModule(name, folders, reader);
      if (!module) continue;
      files.push(module);
      for (const inner of pluginsNamedIn(module, reader)) names.add(inner);
    }
    return files;
  });
}

/** The plugins that a project installs through its `pytest11` entry points. They are its product, not test code. */
export function installedPluginFiles(folder: string, reader: ConfigReader): string[] {
  const folders = [folder, joinPath(folder, 'src')];
  return entryPointModulesIn(folder, (path) => reader.text(path)).flatMap((name) =>
    filesOfModule(name, folders, reader),
  );
}

export function pytestArguments(files: readonly string[], folder: string): string[] {
  // pytest reads `[` and `::` as the start of a test's id, so such a file is found through a folder above it.
  const reachable = (file: string): string =>
    [file, ...foldersAbove(file)].find((each) => !/\[|::/.test(relativeTo(folder, each))) ?? folder;
  return distinct(files.map((file) => asArgument(folder, reachable(file))));
}
