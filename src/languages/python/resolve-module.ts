import type { FileFacts } from '../core/facts';
import { folderOf, foldersAbove, joinPath, nearest, type Project } from '../core/project';
import { EXTERNAL, UNKNOWN, type ModuleType, type Type } from '../core/types';
import { STANDARD_MODULES } from './standard-names';

const PROJECT_FILES = ['pyproject.toml', 'setup.py', 'setup.cfg'];
const packageKey = (name: string): string => `py package ${name}`;

/** A package announces its name, so that a repository's other projects can import it. */
export function providedBy(path: string): string[] {
  const name = /(?:^|\/)([^/]+)\/__init__\.pyi?$/.exec(path)?.[1];
  return name ? [packageKey(name)] : [];
}

/** A module's key is its path without an extension. */
function findModule(key: string, project: Project): ModuleType | undefined {
  const candidates = [joinPath(key, '__init__.py'), `${key}.py`, joinPath(key, '__init__.pyi'), `${key}.pyi`];
  const path = candidates.find((each) => project.hasFile(each));
  if (path !== undefined) return { kind: 'module', key, file: project.facts(path) };
  return project.hasFolder(key) ? { kind: 'module', key, file: undefined } : undefined;
}

export function moduleAt(key: string, project: Project): ModuleType | undefined {
  return project.cached(`py module ${key}`, () => findModule(key, project));
}

export function resolveModule(specifier: string, from: FileFacts, project: Project): Type {
  const dots = /^\.*/.exec(specifier)![0].length;
  const names = specifier.slice(dots).split('.');
  const root = dots
    ? joinPath(folderOf(from.path), '../'.repeat(dots - 1))
    : project.cached(`py root ${folderOf(from.path)} ${specifier}`, () => rootOf(names, from.path, project));
  if (root === undefined) return EXTERNAL;
  const key = joinPath(root, ...names);
  const module = moduleAt(key, project);
  if (module && (module.file || project.hasFolder(key))) return module;
  // An extension module is code that we cannot read, and that cannot call ours.
  return ['.pyx', '.c', '.so', '.pyd'].some((extension) => project.hasFile(key + extension)) ? EXTERNAL : UNKNOWN;
}

/** The folder on the import path that holds a top-level name. */
function rootOf(names: readonly string[], from: string, project: Project): string | undefined {
  const top = names[0]!;
  const hasModule = (root: string, ...path: string[]): boolean =>
    hasInit(joinPath(root, ...path), project) || project.hasFile(`${joinPath(root, ...path)}.py`);
  if (STANDARD_MODULES.has(top)) return hasModule('', top) && !from.includes('/') ? '' : undefined;

  const roots = project.cached(`py roots ${folderOf(from)} ${top}`, () => rootsFor(top, from, project));
  const whole = roots.find((root) => hasModule(root, ...names));
  // A namespace package has no `__init__`, and counts only if the rest of the path is there too.
  const asNamespace = (): string | undefined =>
    roots.find((root) => project.hasFolder(joinPath(root, ...names)) && holdsPython(joinPath(root, top), project));
  return whole ?? roots.find((root) => hasModule(root, top)) ?? asNamespace();
}

function hasInit(folder: string, project: Project): boolean {
  return project.hasFile(joinPath(folder, '__init__.py')) || project.hasFile(joinPath(folder, '__init__.pyi'));
}

/** The folders that may be on a file's import path, the likeliest first. */
function rootsFor(top: string, from: string, project: Project): string[] {
  const isPackage = (folder: string): boolean => hasInit(folder, project);
  const above = foldersAbove(from).filter((folder) => !folder || !isPackage(folder));
  const projects = project.cached('py projects', () =>
    PROJECT_FILES.flatMap((name) => project.filesNamed(name).map(folderOf)),
  );
  const withSources = (folders: readonly string[]): string[] =>
    folders.flatMap((folder) => [folder, joinPath(folder, 'src')]);
  // A folder without `__init__` inside a package is a part of it, not a root.
  const near = withSources(
    above.filter(
      (folder) => !folder || projects.includes(folder) || !isPackage(folderOf(folder)) || folder === folderOf(from),
    ),
  );
  const packages = project.providerPaths(packageKey(top)).map((path) => folderOf(folderOf(path)));
  const far = nearest(
    packages.filter((root) => !isPackage(root) && !foldersAbove(root).some((each) => each && isPackage(each))),
    from,
  );
  return [...new Set([...near, ...(far.length === 1 ? far : []), ...withSources(projects)])];
}

function holdsPython(folder: string, project: Project): boolean {
  return project.cached(`py holds ${folder}`, () =>
    project.filesNamed('.py').some((path) => path.startsWith(`${folder}/`)),
  );
}
