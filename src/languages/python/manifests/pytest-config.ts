// Reads pytest's configuration, for the linker's fixtures and for the runner alike.
import { joinPath } from '../../../linker/tracking/project';
import {
  isTable,
  parseIni,
  parseToml,
  shellWords,
  stringsIn,
  valueAt,
  type Table,
} from '../../../common/config-formats';
import { globTest, type PathTest } from '../../../runners/paths';

/** The files in which pytest looks for its options. In each folder, the first that configures pytest wins. */
export const PYTEST_CONFIG_FILES = [
  'pytest.toml',
  '.pytest.toml',
  'pytest.ini',
  '.pytest.ini',
  'pyproject.toml',
  'tox.ini',
  'setup.cfg',
] as const;

/** These options hold one entry on each line. pytest splits the other lists as a shell would. */
const LINE_LISTS = new Set(['markers', 'filterwarnings']);

/**
 * The options of the pytest configuration file in a folder, each as a list of words, or undefined if the folder has none.
 * `read` takes a path from the root, which is the empty folder, and returns undefined for a file that is not there.
 */
export function pytestOptionsIn(
  folder: string,
  read: (path: string) => string | undefined,
): Map<string, string[]> | undefined {
  for (const name of PYTEST_CONFIG_FILES) {
    const text = read(joinPath(folder, name));
    if (text === undefined) continue;
    // A file that is named for pytest is its configuration even if it is empty.
    const options = optionsOf(name, text) ?? (name.includes('pytest') ? {} : undefined);
    if (options) return new Map(Object.entries(options).map(([key, value]) => [key, wordsOf(key, value)]));
  }
  return undefined;
}

function optionsOf(name: string, text: string): Table | undefined {
  if (!name.endsWith('.toml')) {
    const section = parseIni(text).get(name === 'setup.cfg' ? 'tool:pytest' : 'pytest');
    return section && Object.fromEntries(section);
  }
  const table = valueAt(parseToml(text), ...(name === 'pyproject.toml' ? ['tool', 'pytest'] : ['pytest']));
  if (!isTable(table) || !Object.keys(table).length) return undefined;
  return isTable(table.ini_options) ? table.ini_options : table;
}

function wordsOf(key: string, value: unknown): string[] {
  if (Array.isArray(value)) return value.map(String);
  if (isTable(value)) return [];
  return LINE_LISTS.has(key) ? String(value).split('\n').filter(Boolean) : shellWords(String(value));
}

/** The values of an option such as `--ignore=x`, `--ignore x` or `-px`. */
export function valuesOf(flag: string, words: readonly string[]): string[] {
  const joined = flag.startsWith('--') ? `${flag}=` : flag;
  return words.flatMap((word, index) =>
    word === flag ? (words[index + 1] ?? []) : word.startsWith(joined) ? word.slice(joined.length) : [],
  );
}

/** pytest matches a pattern without a slash against the name, and any other against the end of the path. */
export function patternTest(patterns: readonly string[]): PathTest {
  return globTest(patterns.map((pattern) => `**/${pattern.replace(/^\.\/|\/$/g, '')}`));
}

/** The modules that the project in a folder installs as plugins, through its `pytest11` entry points. */
export function entryPointModulesIn(folder: string, read: (path: string) => string | undefined): string[] {
  const textOf = (name: string): string => {
    const text = read(joinPath(folder, name));
    return text?.includes('pytest11') ? text : '';
  };
  const pyproject = parseToml(textOf('pyproject.toml'));
  const tables = [
    valueAt(pyproject, 'project', 'entry-points', 'pytest11'),
    valueAt(pyproject, 'tool', 'poetry', 'plugins', 'pytest11'),
  ];
  const lines = parseIni(textOf('setup.cfg')).get('options.entry_points')?.get('pytest11')?.split('\n') ?? [];
  const entries = [
    ...tables.flatMap((table) => (isTable(table) ? stringsIn(Object.values(table)) : [])),
    ...lines.map((line) => line.slice(line.indexOf('=') + 1)),
  ];
  // An entry may name an object in its module, as `shop.testing:plugin` does.
  return entries.map((entry) => entry.split(':', 1)[0]!.trim()).filter(Boolean);
}
