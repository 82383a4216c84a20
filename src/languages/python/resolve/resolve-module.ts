// Which file a Python import means.
//
// A relative import starts at the file's folder. An absolute import depends on `sys.path`, which is only known when the
// program runs, so the likely roots are tried in order: the folders above the file, with their `src` and their
// configured roots, then other projects of the workspace, and last the folders that some file adds to `sys.path`. In
// app/tests/test_cart.py, `import shop.cart` finds app/src/shop/cart.py. Of another mounted folder, only the projects
// that a manifest asks for are on the path.
//
// An import that is not found is outside, unless it could be a module of the workspace under a root that was not tried.
// It is then unknown, which gives a gap.
import { isAtOrBelow } from '../../../common/folders';
import { fileNameOf } from '../../../common/strings';
import type { FileFacts } from '../../../facts/facts';
import { folderOf, foldersAbove, foldersUpTo, joinPath, nearest, type Project } from '../../../linker/tracking/project';
import { realPath, symbolicLinks } from '../../../linker/tracking/symbolic-links';
import { OUTSIDE_TYPE, UNKNOWN, type ModuleType, type Type } from '../../../linker/inference/types';
import { isLibrary } from '../manifests/dependencies';
import { layoutOf } from '../manifests/import-path';
import { addedFolderKey, EDITS_PATH, packageKey } from '../names';
import { STANDARD_MODULES } from '../standard-names';

/** A module's key is its real path without an extension. */
function findModule(written: string, project: Project): ModuleType | undefined {
  const key = realPath(written, project);
  const candidates = [joinPath(key, '__init__.py'), `${written}.py`, joinPath(key, '__init__.pyi'), `${written}.pyi`];
  const path = candidates.map((each) => realPath(each, project)).find((each) => project.hasFile(each));
  if (path !== undefined) return { kind: 'module', key, file: project.facts(path) };
  return project.hasFolder(key) ? { kind: 'module', key, file: undefined } : undefined;
}

export function moduleAt(key: string, project: Project): ModuleType | undefined {
  return project.cached(`py module ${key}`, () => findModule(key, project));
}

export function resolveModule(specifier: string, from: FileFacts, project: Project): Type {
  const dots = /^\.*/.exec(specifier)![0].length;
  const key = dots
    ? joinPath(folderOf(from.path), '../'.repeat(dots - 1), ...specifier.slice(dots).split('.'))
    : keyOf(specifier, from.path, project);
  if (key === undefined) return mayBeOurs(specifier, from.path, project) ? UNKNOWN : OUTSIDE_TYPE;
  const module = moduleAt(key, project);
  if (module && (module.file || project.hasFolder(module.key))) return module;
  // An extension module is code that we cannot read, and that cannot call ours.
  return ['.pyx', '.c', '.so', '.pyd'].some((extension) => project.hasFile(key + extension)) ? OUTSIDE_TYPE : UNKNOWN;
}

/** The module that an absolute name certainly means, if that is one of the workspace. */
export function ourModule(specifier: string, from: FileFacts, project: Project): ModuleType | undefined {
  const key = keyOf(specifier, from.path, project);
  return key === undefined ? undefined : moduleAt(key, project);
}

/** Whether an absolute import belongs neither to the standard library nor to a library that the project is known to have. */
export function isUndeclared(specifier: string, project: Project): boolean {
  const top = specifier.split('.', 1)[0]!;
  return !STANDARD_MODULES.has(top) && !isLibrary(top, project);
}

/** Whether an import that was not found could mean a module of the workspace, under an import path that we do not know. */
function mayBeOurs(specifier: string, from: string, project: Project): boolean {
  if (!isUndeclared(specifier, project)) return false;
  const names = specifier.split('.');
  const home = project.topOf(from);
  const isOther = (root: string): boolean => `${joinPath(root, ...names)}.py` !== from;
  // If the workspace's root is a package, it is imported by its folder's name, which appears in no workspace path.
  const isInRoot = names.length > 1 && hasInit(home, project) && hasModule(joinPath(home, ...names.slice(1)), project);
  return isInRoot || possibleRoots(names, project).some(isOther);
}

/** Where an absolute import leads, if its top-level name is on the import path. */
function keyOf(specifier: string, from: string, project: Project): string | undefined {
  return project.cached(`py key ${folderOf(from)} ${specifier}`, () => {
    const names = specifier.split('.');
    const top = names[0]!;
    const home = project.topOf(from);
    if (STANDARD_MODULES.has(top))
      return folderOf(from) === home && hasModule(joinPath(home, top), project) ? joinPath(home, ...names) : undefined;
    const isOnPath = (key: string): boolean =>
      project.topOf(key) === home || project.dependenciesOf(from).some(({ path }) => isAtOrBelow(key, folderOf(path)));
    const renamed = layoutOf(project)
      .renamed.filter(([name]) => `${specifier}.`.startsWith(`${name}.`))
      .map(([name, folder]) => joinPath(folder, ...names.slice(name.split('.').length)));
    const [placed] = nearest(
      renamed.filter((key) => isOnPath(key) && (hasModule(key, project) || project.hasFolder(key))),
      from,
    );
    if (placed !== undefined) return placed;
    const root = rootOf(names, from, project) ?? addedRoot(names, from, project);
    return root === undefined ? undefined : project.folders.normalize(joinPath(root, ...names));
  });
}

/** The folder on the import path that holds a top-level name. */
function rootOf(names: readonly string[], from: string, project: Project): string | undefined {
  const top = names[0]!;
  const roots = project.cached(`py roots ${folderOf(from)} ${top}`, () => rootsFor(top, from, project));
  const whole = roots.find((root) => hasModule(joinPath(root, ...names), project));
  // A namespace package has no `__init__`, and counts only if the rest of the path is there too.
  const isNamespace = (root: string): boolean =>
    project.hasFolder(realPath(joinPath(root, ...names), project)) &&
    holdsPython(realPath(joinPath(root, top), project), project);
  return whole ?? roots.find((root) => hasModule(joinPath(root, top), project)) ?? roots.find(isNamespace);
}

/** A folder that holds the module, and that a file which edits `sys.path` either names or lies in. */
function addedRoot(names: readonly string[], from: string, project: Project): string | undefined {
  const isAdded = (root: string): boolean =>
    project.providerPaths(addedFolderKey(fileNameOf(root))).length > 0 ||
    project.providerPaths(EDITS_PATH).some((path) => path.startsWith(`${root}/`));
  const roots = possibleRoots(names, project).filter((root) => `${joinPath(root, ...names)}.py` !== from);
  if (!roots.length || !isUndeclared(names[0]!, project)) return undefined;
  const added = nearest(roots.filter(isAdded), from);
  return added.length === 1 ? added[0] : undefined;
}

/** Every folder from which the import would succeed. */
function possibleRoots(names: readonly string[], project: Project): string[] {
  return project.cached(`py possible ${names.join('.')}`, () => {
    const last = names.at(-1)!;
    const tail = `/${names.join('/')}`;
    const keys = [
      ...project.filesNamed(`${last}.py`).map((path) => path.slice(0, -'.py'.length)),
      ...project.providerPaths(packageKey(last)).map(folderOf),
    ];
    return [...new Set(keys)].flatMap((key) => (key.endsWith(tail) ? key.slice(0, -tail.length) : []));
  });
}

function hasModule(key: string, project: Project): boolean {
  return hasInit(key, project) || project.hasFile(realPath(`${key}.py`, project));
}

function hasInit(folder: string, project: Project): boolean {
  const real = realPath(folder, project);
  return project.hasFile(joinPath(real, '__init__.py')) || project.hasFile(joinPath(real, '__init__.pyi'));
}

/** The folders that may be on a file's import path, the likeliest first. */
function rootsFor(top: string, from: string, project: Project): string[] {
  const isPackage = (folder: string): boolean => hasInit(folder, project);
  const { projects, roots } = layoutOf(project);
  const home = project.topOf(from);
  const isAtHome = (path: string): boolean => project.folders.topOf(path) === home;
  const withSources = (folder: string): string[] => [folder, ...(roots.get(folder) ?? []), joinPath(folder, 'src')];
  // A folder without `__init__` inside a package is a part of it, not a root.
  const isRoot = (folder: string): boolean =>
    folder === home ||
    (!isPackage(folder) && (projects.includes(folder) || !isPackage(folderOf(folder)) || folder === folderOf(from)));
  const near = foldersUpTo(home, from).flatMap((folder) =>
    isRoot(folder) ? withSources(folder) : (roots.get(folder) ?? []),
  );
  const packages = project
    .providerPaths(packageKey(top))
    .filter(isAtHome)
    .map((path) => folderOf(folderOf(path)));
  const links = [...symbolicLinks(project).keys()]
    .filter((link) => fileNameOf(link) === top && isAtHome(link))
    .map(folderOf);
  const far = nearest(
    (packages.length ? packages : links).filter(
      (root) => !isPackage(root) && !foldersAbove(root).some((each) => each !== home && isPackage(each)),
    ),
    from,
  );
  const own = [...near, ...(far.length === 1 ? far : []), ...projects.filter(isAtHome).flatMap(withSources)];
  const installed = project.dependenciesOf(from).flatMap(({ path }) => withSources(folderOf(path)));
  // A module of the folder's own hides an installed one, with all that is in it.
  const isHidden = installed.length > 0 && own.some((root) => hasModule(joinPath(root, top), project));
  return [...new Set(isHidden ? own : [...own, ...installed])];
}

function holdsPython(folder: string, project: Project): boolean {
  return project.cached(`py holds ${folder}`, () =>
    project.filesNamed('.py').some((path) => path.startsWith(`${folder}/`)),
  );
}
