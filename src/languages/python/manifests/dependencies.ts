// Which top-level modules are known to belong to a library.
import { captures } from '../../../common/text';
import type { Project } from '../../../linker/tracking/project';
import { isTable, parseIni, parseToml, stringsIn, valueAt } from '../../../common/config-formats';
import { RENAMED_MODULES, WELL_KNOWN_MODULES } from './library-names';

const REQUIREMENTS_FILE = /(?:^|\/)(?:[^/]*(?:requirements|constraints)[^/]*|(?:requirements|reqs)[^/]*\/[^/]+)$/;
/** The name at the start of a requirement: `Django>=5`, `celery[redis]`, `conda-forge::numpy=2`. */
const REQUIREMENT = /^\s*(?:[\w-]+::)?([A-Za-z0-9][\w.-]*)\s*(?:$|[[(<>=!~;@#\s])/;
/** Parts of a distribution's name that its module usually lacks. */
const AFFIX = /^(?:python|py|django|flask|pytest|types)$|^(?:binary|python\d?|py|sdk|core|client|api|cffi|stubs)$/;

/** What each kind of manifest lists, as requirements or plain names. */
const READERS: Record<string, (text: string) => string[]> = {
  'pyproject.toml': inPyproject,
  'setup.cfg': inSetupCfg,
  // The script is not run. Any of its strings may end up among the requirements.
  'setup.py': (text) => captures(text, /["']([^"'\n]+)["']/g),
  Pipfile: (text) => Object.values(parseToml(text) ?? {}).flatMap(keysOf),
  'Pipfile.lock': (text) => captures(text, /^\s*"([^"]+)": \{/gm),
  'poetry.lock': inLockFile,
  'uv.lock': inLockFile,
  'pdm.lock': inLockFile,
  'pylock.toml': inLockFile,
  'environment.yml': inCondaEnvironment,
  'environment.yaml': inCondaEnvironment,
  'tox.ini': (text) => [...parseIni(text).values()].flatMap((section) => section.get('deps')?.split('\n') ?? []),
};

/** Whether the module is well known, or a manifest anywhere in the workspace declares a distribution that has it. */
export function isLibrary(module: string, project: Project): boolean {
  if (WELL_KNOWN_MODULES.has(module)) return true;
  return project.cached('py dependencies', () => declaredModules(project)).has(squeezed(module));
}

/** Each manifest with what it lists, as requirements or plain names. */
export function requirementLists(project: Project): { path: string; requirements: string[] }[] {
  const read = (paths: readonly string[], reader: (text: string) => string[]): ReturnType<typeof requirementLists> =>
    paths.map((path) => ({ path, requirements: reader(project.text(path) ?? '') }));
  const lists = ['.txt', '.in']
    .flatMap((end) => project.filesNamed(end))
    .filter((path) => REQUIREMENTS_FILE.test(path));
  return [
    ...Object.entries(READERS).flatMap(([name, reader]) => read(project.filesNamed(name), reader)),
    ...read(lists, (text) => text.split('\n')),
  ];
}

export function nameOfRequirement(requirement: string): string | undefined {
  return (/#egg=([\w.-]+)/.exec(requirement) ?? REQUIREMENT.exec(requirement))?.[1];
}

function declaredModules(project: Project): Set<string> {
  const requirements = requirementLists(project).flatMap((list) => list.requirements);
  const names = requirements.flatMap((each) => nameOfRequirement(each) ?? []);
  return new Set([...new Set(names)].flatMap(modulesOf));
}

/** Spellings of one name differ in case, in separators and in a plural: `django-filter` installs `django_filters`. */
function squeezed(name: string): string {
  return name.toLowerCase().replace(/[-_.]|s$/g, '');
}

/** The modules that a distribution is likely to install. Installed packages are not read, so this goes by its name. */
function modulesOf(distribution: string): string[] {
  const parts = distribution.toLowerCase().split(/[-_.]+/);
  const core = parts.filter((part) => !AFFIX.test(part));
  const renamed = RENAMED_MODULES.get(parts.join('-')) ?? [];
  // The first part may be a namespace that several distributions share, as in `google-cloud-storage`.
  const spellings = [distribution, core.join(''), core[0] ?? '', distribution.replace(/^py|py$/i, '')];
  return [...renamed, ...spellings].map(squeezed);
}

const keysOf = (table: unknown): string[] => (isTable(table) ? Object.keys(table) : []);
const valuesOf = (table: unknown): unknown[] => (isTable(table) ? Object.values(table) : []);

/** A lock file can have megabytes, of which only the names are needed. */
function inLockFile(text: string): string[] {
  return captures(text, /^name = "([^"]+)"/gm);
}

function inCondaEnvironment(text: string): string[] {
  return captures(text, /^[ \t]*- +["']?([^"'\n]+)/gm);
}

function inSetupCfg(text: string): string[] {
  const sections = parseIni(text);
  const required = ['install_requires', 'setup_requires', 'tests_require'].map((key) =>
    sections.get('options')?.get(key),
  );
  const extras = sections.get('options.extras_require')?.values() ?? [];
  return [...required, ...extras].flatMap((list) => list?.split(/[\n;]/) ?? []);
}

function inPyproject(text: string): string[] {
  const file = parseToml(text);
  const tool = valueAt(file, 'tool');
  const lists = [
    valueAt(file, 'project', 'dependencies'),
    valueAt(file, 'build-system', 'requires'),
    valueAt(tool, 'uv', 'dev-dependencies'),
    ...valuesOf(valueAt(file, 'project', 'optional-dependencies')),
    ...valuesOf(valueAt(file, 'dependency-groups')),
    ...valuesOf(valueAt(tool, 'pdm', 'dev-dependencies')),
    ...valuesOf(valueAt(tool, 'hatch', 'envs')).flatMap((environment) => [
      valueAt(environment, 'dependencies'),
      valueAt(environment, 'extra-dependencies'),
    ]),
  ];
  const tables = [
    valueAt(tool, 'poetry', 'dependencies'),
    valueAt(tool, 'poetry', 'dev-dependencies'),
    ...valuesOf(valueAt(tool, 'poetry', 'group')).map((group) => valueAt(group, 'dependencies')),
  ];
  return [...lists.flatMap(stringsIn), ...tables.flatMap(keysOf)];
}
