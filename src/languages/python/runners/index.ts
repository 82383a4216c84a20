// pytest, Django's runner and unittest. The last two find every `test*.py`, and take dotted names.
import { fileNameOf } from '../../../common/strings';
import type { PackedFile } from '../../../graph/packed/packed-file';
import { folderOf, foldersAbove, joinPath } from '../../../linker/tracking/project';
import type { LanguageRunners, Surroundings, TestRun } from '../../../runners/model';
import { distinct, isUnder, withoutExtension } from '../../../runners/paths';
import { declaresCases, folderWith, specifiersIn, type Workspace } from '../../../runners/workspace';
import { interpreterWith, pytestProgram } from './interpreter';
import { filesOfModule, labelsOf } from './modules';
import {
  configFilesOf,
  hasDefaultName,
  installedPluginFiles,
  isLeftOut,
  pluginFilesFor,
  pytestArguments,
  pytestConfigOf,
} from './pytest';

const MANIFESTS = ['pyproject.toml', 'setup.py', 'setup.cfg', 'manage.py', 'Pipfile'];
/** pytest's 5 and unittest's 5 say that a file had no test. pytest's 3 and 4 are an internal error and a wrong call. */
const EXIT_CODES = { 3: 'error', 4: 'error', 5: 'passed' } as const;

const djangoFolderOf = (path: string, workspace: Workspace): string | undefined =>
  folderWith(['manage.py'], path, workspace);

function projectOf(path: string, workspace: Workspace): string {
  return pytestConfigOf(path, workspace)?.folder ?? folderWith(MANIFESTS, path, workspace) ?? workspace.topOf(path);
}

/** Whether unittest's discovery, which Django's runner uses, finds tests in the file. */
function isDiscovered(file: PackedFile, workspace: Workspace): boolean {
  const name = fileNameOf(file.path);
  if (!name.startsWith('test')) return false;
  if (name === 'tests.py' || declaresCases(file)) return true;
  const text = workspace.text(file.path) ?? '';
  if (/^[ \t]+(async )?def test/m.test(text) || /^def load_tests\b/m.test(text)) return true;
  // A class may inherit all of its tests. A module that others import for such base classes is only a helper.
  return /^class \w+\([^)]*Test/m.test(text) && !workspace.importersOf(file.path).length;
}

function isRunnable(file: PackedFile, workspace: Workspace): boolean {
  const { path } = file;
  if (!path.endsWith('.py') || fileNameOf(path) === 'conftest.py') return false;
  const config = pytestConfigOf(path, workspace);
  if (config && isLeftOut(path, config)) return false;
  if (config?.runsDoctests && /^[ \t]*>>> /m.test(workspace.text(path) ?? '')) return true;
  if (config?.hasTestName) {
    // `python_files = *.py` also matches code that is not a test.
    if (config.hasTestName(path)) return file.isTest || /^[ \t]*(async )?def test/m.test(workspace.text(path) ?? '');
    return djangoFolderOf(path, workspace) !== undefined && isDiscovered(file, workspace);
  }
  if (hasDefaultName(path) || isDiscovered(file, workspace)) return true;
  // Tests under another name are either a base that others inherit, or are run by a pattern that we do not see.
  if (!declaresCases(file) || !workspace.importsOwnCode(path)) return false;
  return workspace.importersOf(path).every((importer) => fileNameOf(importer) === '__init__.py');
}

function djangoSetUpFor(test: string, workspace: Workspace): string[] {
  const [folder, config] = [djangoFolderOf(test, workspace), pytestConfigOf(test, workspace)];
  const script = folder === undefined ? undefined : joinPath(folder, 'manage.py');
  const named = /DJANGO_SETTINGS_MODULE["'\]\s,=]+([\w.]+)/.exec((script && workspace.text(script)) ?? '')?.[1];
  const folders = [folder ?? workspace.topOf(test), ...(config?.importFolders ?? [])];
  const settings = [config?.djangoSettings, named].flatMap((name) =>
    name ? filesOfModule(name, folders, workspace) : [],
  );
  return script ? [script, ...settings] : settings;
}

function surroundingsOfFolder(test: string, workspace: Workspace): Surroundings {
  const config = pytestConfigOf(test, workspace);
  // pytest looks for no conftest.py above its configuration file.
  const conftestFolders = foldersAbove(test).filter((folder) =>
    isUnder(`${folder}/`, config?.folder ?? workspace.topOf(test)),
  );
  const project = projectOf(test, workspace);
  return {
    setUp: distinct([
      ...conftestFolders.map((folder) => joinPath(folder, 'conftest.py')),
      ...foldersAbove(test).map((folder) => joinPath(folder, '__init__.py')),
      ...pluginFilesFor(test, workspace),
      ...workspace.cached(`pytest installed ${project}`, () => installedPluginFiles(project, workspace)),
      ...djangoSetUpFor(test, workspace),
    ]),
    data: config && configFilesOf(config),
  };
}

/** unittest would pass over a test that is a plain function or is in a plain class, and report success. */
function isForUnittest(test: string, workspace: Workspace): boolean {
  const text = workspace.text(test) ?? '';
  return /^class \w+\(/m.test(text) && !/\bpytest\b|^(async )?def test|^class Test\w*(\((object)?\))?:/m.test(text);
}

function runOf(test: string, workspace: Workspace): TestRun {
  const hasPytestFiles =
    !!pytestConfigOf(test, workspace) || folderWith(['conftest.py'], test, workspace) !== undefined;
  const needsPytest = hasPytestFiles || !isForUnittest(test, workspace);
  const django = needsPytest ? undefined : djangoFolderOf(test, workspace);
  const folder = django ?? projectOf(test, workspace);
  const byLabel = (runner: string, ...args: string[]): TestRun => {
    const python = interpreterWith(runner, folder, workspace);
    const argumentsFor = (files: readonly string[]): string[] => labelsOf(files, folder, workspace);
    return { runner, folder, program: python && { ...python, args }, argumentsFor, exitCodes: { 5: 'passed' } };
  };
  if (django !== undefined) return byLabel('django', 'manage.py', 'test');
  // A reusable Django application has no manage.py, and takes its settings from the environment.
  if (!needsPytest && process.env.DJANGO_SETTINGS_MODULE) return byLabel('django', '-m', 'django', 'test');
  const program = workspace.cached(`pytest program ${folder}`, () => pytestProgram(folder, workspace));
  if (!program && !needsPytest) return byLabel('unittest', '-m', 'unittest');
  return {
    runner: 'pytest',
    folder,
    program,
    argumentsFor: (files) => pytestArguments(files, folder),
    exitCodes: EXIT_CODES,
  };
}

export const runners: LanguageRunners = {
  manifest: /^(pyproject\.toml|setup\.py|setup\.cfg|manage\.py|Pipfile)$/,
  starters: {
    patterns: [
      /\b(subprocess|multiprocessing|runpy|pexpect|pytester|script_runner)\b|\bos\.(system|popen|exec\w*|spawn\w*)\(/,
      /\b(import|from) +(aiohttp|urllib3|urllib\.request|urllib +import +request|http\.client|websockets?|grpc)\b/,
      /\b(import|from) +(\w*webtest|test_plus|schemathesis|splinter|graphene_django\.utils|channels\.testing)\b/,
      /\b(live_server|\w*LiveServerTestCase)\b/,
      // These find a view, or have the application answer, without a client.
      /\.view_functions\b|\b(full_dispatch_request|wsgi_app|get_resolver|[AW]SGIHandler)\(/,
    ],
    clients: [/\b(import|from) +(requests|httpx)\b|\btest_client\b/],
    commands: [
      /\b(CliRunner|test_cli_runner|call_command|execute_from_command_line|ManagementUtility|load_command_class)\b/,
    ],
    requests: [/(RequestFactory|Request|_request)\(|\b(async_)?rf\b/],
    servers: [/\b(uvicorn|hypercorn|make_server|serve_forever)\b/],
    startedForEveryTest: ['django', 'odoo', 'frappe'],
    neverFoundAtStart: /(?:^|\/)views(?:\/\w+)?\.py$/,
    launching: { modules: ['subprocess'], pattern: /\bsys\.executable\b|['"`]python3?\b/ },
  },
  isRunnable,
  runOf,

  surroundingsOf(test, workspace) {
    const [folder, stem] = [folderOf(test), withoutExtension(fileNameOf(test))];
    // Where syrupy, pytest-datadir, pytest-regressions and pytest-recording keep the files of one test module.
    const own = {
      data: [joinPath(folder, '__snapshots__', `${stem}.ambr`)],
      dataFolders: ['', '__snapshots__', 'snapshots', 'cassettes'].map((name) => joinPath(folder, name, stem)),
    };
    return [workspace.cached(`python surroundings ${folder}`, () => surroundingsOfFolder(test, workspace)), own];
  },

  formats: {
    pytest: pytestArguments,
    django: (files, folder, workspace) =>
      distinct(files.flatMap((file) => labelsOf([file], djangoFolderOf(file, workspace) ?? folder, workspace))),
  },

  isTestCode(file, reader) {
    const config = pytestConfigOf(file.path, reader);
    if (config?.hasTestName?.(file.path) && !isLeftOut(file.path, config)) {
      // A pattern that takes any name says nothing about a file, so then it must also declare a test.
      const takesAnyName = config.hasTestName(joinPath(folderOf(file.path), 'module.py'));
      if (!takesAnyName || file.symbols.some(({ name }, index) => index > 0 && /^test_|^Test[A-Z]/.test(name)))
        return true;
    }
    // Only a file that imports pytest is checked, or every file would depend on conftest.py and be linked with it.
    const importsPytest = specifiersIn(file).some((specifier) => /^_?pytest/.test(specifier));
    return importsPytest && pluginFilesFor(file.path, reader).includes(file.path);
  },
};
