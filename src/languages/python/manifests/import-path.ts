// The folders that a project's configuration puts on the import path.
import { folderOf, joinPath, type Project } from '../../../linker/tracking/project';
import { isTable, parseIni, parseToml, stringsIn, valueAt } from '../../../common/config-formats';
import { PYTEST_CONFIG_FILES, pytestOptionsIn } from './pytest-config';

const PROJECT_FILES = ['pyproject.toml', 'setup.py', 'setup.cfg'];

/** A package and the folder that holds its modules. The empty name stands for a folder of top-level packages. */
type Placement = readonly [name: string, folder: string];

interface Layout {
  /** For each folder that configures a project or pytest, the other folders that it puts on the import path. */
  roots: ReadonlyMap<string, readonly string[]>;
  /** The packages that are installed under another name than their folder's, the longest name first. */
  renamed: readonly Placement[];
  /** The folders with a `pyproject.toml`, `setup.py` or `setup.cfg`. */
  projects: readonly string[];
}

export function layoutOf(project: Project): Layout {
  return project.cached('py layout', () => {
    const projects = foldersWith(PROJECT_FILES, project);
    const roots = new Map<string, string[]>();
    const renamed: Placement[] = [];
    for (const folder of new Set([...projects, ...pytestConfigs(project).keys()])) {
      const read = (name: string): string => project.text(joinPath(folder, name)) ?? '';
      const placements = [
        ...asRoots(pytestConfigs(project).get(folder)?.get('pythonpath')),
        ...inPyproject(read('pyproject.toml')),
        ...inSetupCfg(read('setup.cfg')),
        ...inSetupPy(read('setup.py')),
      ].map(([name, path]): Placement => [name, joinPath(folder, path.replaceAll('\\', '/'))]);
      roots.set(
        folder,
        placements.flatMap(([name, path]) => (name ? [] : path)),
      );
      renamed.push(...placements.filter(([name]) => name));
    }
    return { roots, renamed: renamed.sort(([a], [b]) => b.length - a.length), projects };
  });
}

/** The options of pytest, by the folder that configures it. */
export function pytestConfigs(project: Project): ReadonlyMap<string, ReadonlyMap<string, readonly string[]>> {
  return project.cached('py pytest configs', () => {
    const configs = new Map<string, Map<string, string[]>>();
    for (const folder of foldersWith(PYTEST_CONFIG_FILES, project)) {
      const options = pytestOptionsIn(folder, (path) => project.text(path));
      if (options) configs.set(folder, options);
    }
    return configs;
  });
}

function foldersWith(names: readonly string[], project: Project): string[] {
  return [...new Set(names.flatMap((name) => project.filesNamed(name).map(folderOf)))];
}

function asRoots(folders: unknown): Placement[] {
  return stringsIn(folders).map((folder) => ['', folder]);
}

function pairsOf(table: unknown): [string, string][] {
  const entries = isTable(table) ? Object.entries(table) : [];
  return entries.filter((entry): entry is [string, string] => typeof entry[1] === 'string');
}

function inPyproject(text: string): Placement[] {
  const tool = valueAt(parseToml(text), 'tool');
  const poetry = valueAt(tool, 'poetry', 'packages');
  const hatch = valueAt(tool, 'hatch', 'build');
  return [
    ...pairsOf(valueAt(tool, 'setuptools', 'package-dir')),
    ...asRoots(valueAt(tool, 'setuptools', 'packages', 'find', 'where')),
    ...asRoots(Array.isArray(poetry) ? poetry.map((each) => valueAt(each, 'from')) : []),
    ...[hatch, valueAt(hatch, 'targets', 'wheel')].flatMap(inHatchTarget),
    ...asRoots(valueAt(tool, 'pdm', 'build', 'package-dir')),
    ...asRoots(valueAt(tool, 'uv', 'build-backend', 'module-root')),
    ...asRoots(valueAt(tool, 'maturin', 'python-source')),
  ];
}

/** `packages` lists the packages' own folders. `sources` lists folders of packages, or maps folders to new names. */
function inHatchTarget(target: unknown): Placement[] {
  const sources = valueAt(target, 'sources');
  return [
    ...asRoots(stringsIn(valueAt(target, 'packages')).map((folder) => folderOf(joinPath(folder)))),
    ...asRoots(sources),
    ...pairsOf(sources).map(([folder, name]): Placement => [joinPath(name).replaceAll('/', '.'), folder]),
  ];
}

function inSetupCfg(text: string): Placement[] {
  const sections = parseIni(text);
  const entries = sections.get('options')?.get('package_dir')?.split(/[\n,]/) ?? [];
  return [
    ...entries.flatMap((entry): Placement[] => {
      const [name, folder] = entry.split('=');
      return folder === undefined ? [] : [[name!.trim(), folder.trim()]];
    }),
    ...asRoots(sections.get('options.packages.find')?.get('where')),
  ];
}

/** The script is not run, so only literal values count. */
function inSetupPy(text: string): Placement[] {
  const code = text.replace(/("[^"\n]*"|'[^'\n]*')|#.*/g, '$1');
  const table = /\bpackage_dir["']?\s*[=:]\s*\{([^}]*)\}/.exec(code)?.[1] ?? '';
  const pairs = table.matchAll(/["']([\w.]*)["']\s*:\s*["']([^"']*)["']/g);
  const searched = code.matchAll(/\bfind_(?:namespace_)?packages\s*\(\s*(?:where\s*=\s*)?["']([^"']+)["']/g);
  return [
    ...Array.from(pairs, ([, name, folder]): Placement => [name!, folder!]),
    ...asRoots(Array.from(searched, ([, folder]) => folder)),
  ];
}
