// The module tree: which file a `mod` names, and what `crate`, `super` and a crate's name mean.
import { Flag, type Declaration, type Expression, type FileFacts } from '../../../facts/facts';
import type { Inference } from '../../../linker/inference/inference';
import { Entry } from '../../../linker/tracking/outline';
import { folderOf, foldersAbove, joinPath, type Project } from '../../../linker/tracking/project';
import { ABSENT, firstOf, foundType, OUTSIDE, UNRESOLVED, type Resolution } from '../../../linker/inference/resolution';
import { NOTHING, UNKNOWN, type ModuleType, type Type } from '../../../linker/inference/types';
import { binaryNamed, isCrateRoot, packageAround, packageIn } from '../manifests/cargo';
import { Key, pathsOfChild, provided } from '../keys';
import { otherCrate, outsideMember, standardModule } from './outside';
import { PRELUDE_NAMES, STANDARD_CRATES } from '../standard-names';
import { isCapitalized } from '../extract/syntax';

/** Marks the key of a module that is glob-imported from outside itself, so that only its public names are seen. */
const PUBLIC = ' pub';
const MAX_MODULE_DEPTH = 32;

function moduleAt(path: string | undefined, project: Project): Type {
  const file = path === undefined ? undefined : project.facts(path);
  return file ? { kind: 'module', key: file.path, file } : UNKNOWN;
}

/** What files anywhere have announced under a `Key`. */
export function announced(key: string, { names, project, prelude }: Inference): readonly Declaration[] {
  const files = project.providers(provided(key)).filter((file) => file !== prelude);
  return (prelude ? [prelude, ...files] : files).flatMap((file) => names.declared(file.scope, key));
}

export function resolveModule(specifier: string, from: FileFacts, project: Project): Type {
  const paths = pathsOfChild(specifier);
  if (paths) return moduleAt(childAmong(paths, from.path, project), project);
  if (specifier === 'self') return moduleAt(from.path, project);
  if (specifier === 'crate')
    return moduleAt(
      ancestorsOf(from.path, project).findLast((path) => isCrateRoot(path, project)),
      project,
    );
  if (/^super\b/.test(specifier)) return above(from.path, specifier.split('::').length, project);
  // Without a manifest, any crate may be a dependency.
  return crateNamed(specifier, from, project) ?? (packageAround(from.path, project) ? UNKNOWN : otherCrate(specifier));
}

/** The root module of a binary of the linked file's package, or else of another. The empty name is the package's own. */
export function binaryModule(name: string, { file, project }: Inference): Type {
  const own = packageAround(file.path, project)?.folder;
  const inOwn = own === undefined ? undefined : binaryNamed(name, own, project);
  const others = inOwn || !name ? [] : project.filesNamed('Cargo.toml').map(folderOf);
  const path = inOwn ?? others.map((folder) => binaryNamed(name, folder, project)).find(Boolean);
  return path ? moduleAt(path, project) : NOTHING;
}

function childAmong(paths: readonly string[], parent: string, project: Project): string | undefined {
  return paths.find((path) => path !== parent && project.hasFile(path));
}

/** The declarations of `mod` that lead to a file. */
function declarationsOf(path: string, project: Project): Declaration[] {
  const key = Key.parentOf(path);
  return project.providers(provided(key)).flatMap((file) => {
    project.read(file, key);
    return (file.scope.names.get(key) ?? []).filter(
      ({ type }) => type?.kind === 'module' && childAmong(pathsOfChild(type.specifier)!, file.path, project) === path,
    );
  });
}

/** The module that declares this file. If the file is a part of several crates, the library's is taken. */
function parentOf(path: string, project: Project): Declaration | undefined {
  return project.cached(`rs parent ${path}`, () => {
    if (packageAround(path, project)?.roots.has(path)) return undefined;
    const all = declarationsOf(path, project);
    return all.find(({ scope }) => /(^|\/)(lib|mod)\.rs$/.test(scope.file.path)) ?? all[0];
  });
}

/** A file's path, then those of the modules around it. One that no `mod` names is placed by its folder. */
function ancestorsOf(path: string, project: Project): string[] {
  return project.cached(`rs ancestors ${path}`, () => {
    const paths = [path];
    while (paths.length < MAX_MODULE_DEPTH) {
      const last = paths.at(-1)!;
      const parent =
        parentOf(last, project)?.scope.file.path ??
        (isCrateRoot(last, project) ? undefined : usualParent(last, project));
      if (parent === undefined || paths.includes(parent)) break;
      paths.push(parent);
    }
    return paths;
  });
}

function usualParent(path: string, project: Project): string | undefined {
  const folder = foldersAbove(path)[/(^|\/)mod\.rs$/.test(path) ? 1 : 0] ?? folderOf(path);
  const candidates = [...['mod.rs', 'lib.rs', 'main.rs'].map((name) => joinPath(folder, name)), `${folder}.rs`];
  return candidates.find((each) => each !== path && project.hasFile(each));
}

/** An inline module around a `mod name;` counts as a level. Its key is its file's, then the names that lead to it. */
function above(path: string, levels: number, project: Project): Type {
  let current = path;
  let inline: string[] = [];
  for (let level = 0; level < levels; level++) {
    if (inline.pop() !== undefined) continue;
    const [parent, holder] = [ancestorsOf(current, project)[1], parentOf(current, project)?.value];
    if (parent === undefined) return UNKNOWN;
    inline = [];
    for (let each = holder?.kind === 'declared' ? holder.declaration : undefined; each; each = each.scope.owner)
      inline.unshift(each.name);
    current = parent;
  }
  const module = moduleAt(current, project);
  return module.kind === 'module' ? { ...module, key: [module.key, ...inline].join('\n') } : module;
}

function crateNamed(name: string, from: FileFacts, project: Project): Type | undefined {
  const folder = packageAround(from.path, project)?.crates.get(name);
  if (typeof folder === 'string') return moduleAt(packageIn(folder, project).library, project);
  return STANDARD_CRATES.has(name) ? standardModule('') : folder === null ? otherCrate(name) : undefined;
}

export function moduleMember(
  module: ModuleType,
  name: string,
  space: number,
  inference: Inference,
  isWildcard: boolean,
): Resolution {
  const { names } = inference;
  const { file, key } = module;
  if (!file) return outsideMember(module, name, space, inference, isWildcard);
  if (key.endsWith(PUBLIC)) {
    const open = names.declared(file.scope, name, space).filter(({ flags }) => !(flags & Flag.Private));
    if (open.length) return names.follow(open, space);
    inference.project.read(file, Entry.wildcards);
    return file.exports ? names.throughWildcards(file.exports, name, space) : ABSENT;
  }
  let scope = file.scope;
  for (const inline of key.split('\n').slice(1))
    scope = names.declared(scope, inline).find(({ members }) => members)?.members ?? scope;
  const own = inModule(scope, name, space, inference);
  // `use crate::my_macro`, which is always linked in every space at once.
  return own.matches.length || !(space & Flag.Method)
    ? own
    : firstOf([macroNamed(Key.macro(name), file, inference, ABSENT), own], (each) => each);
}

/** An import of a function does not hide a module of the same name that a glob brings. */
export function inModule(scope: Declaration['scope'], name: string, space: number, { names }: Inference): Resolution {
  const own = names.inScope(scope, name, space);
  return own === ABSENT || own.matches.length || own.rest !== 'absent'
    ? own
    : names.throughWildcards(scope, name, space);
}

/** What a glob in the module `importer` sees of `source`: private names too, if it is inside it. */
export function globOf(source: Type, importer: Type, project: Project): Type {
  if (source.kind !== 'module' || !source.file || importer.kind !== 'module') return source;
  const isInside = ancestorsOf(importer.key, project).includes(source.file.path);
  return isInside ? source : { ...source, key: source.key + PUBLIC };
}

export function globalName(name: string, space: number, file: FileFacts, inference: Inference): Resolution {
  const { names, project } = inference;
  if (name.endsWith('!')) return macroNamed(name, file, inference, OUTSIDE);
  if (PRELUDE_NAMES.has(name)) return firstOf([names.builtin(name, space), OUTSIDE], (each) => each);
  if (!(space & Flag.Type) || isCapitalized(name)) return ABSENT;
  const crate = crateNamed(name, file, project);
  if (crate) return crate.kind === 'module' ? foundType(crate) : UNRESOLVED;
  // `extern crate` at the root serves the whole crate, and the 2015 edition starts every `use` there.
  const root = names.module('crate', file);
  const atRoot =
    root.kind === 'module' && root.file !== file ? moduleMember(root, name, Flag.Type, inference, false) : ABSENT;
  if (atRoot.matches.length) return atRoot;
  return space === Flag.Type && !packageAround(file.path, project) ? foundType(otherCrate(name)) : ABSENT;
}

/** `::name`, or `use name;`. */
export function outerName({ name, scope }: Expression & { kind: 'name' }, inference: Inference): Type {
  const { names, values } = inference;
  const global = globalName(name, Flag.Type, scope.file, inference);
  const root = global.matches.length ? undefined : names.module('crate', scope.file);
  const isElsewhere = root?.kind === 'module' && root.file?.scope !== scope;
  return values.ofResolution(isElsewhere ? moduleMember(root, name, Flag.Type, inference, false) : global);
}

/** Finds a macro in the file, or else in its crate, or else in a crate that it depends on. */
function macroNamed(key: string, file: FileFacts, inference: Inference, otherwise: Resolution): Resolution {
  const { names, project } = inference;
  const own = names.declared(file.scope, key);
  const all = own.length ? own : announced(key, inference);
  if (own.length || !all.length) return own.length ? names.follow(own.slice(-1), Flag.Value) : otherwise;
  const rootOf = (path: string): string | undefined => ancestorsOf(path, project).at(-1);
  const folders = [...(packageAround(file.path, project)?.crates.values() ?? [])];
  const libraries = folders.map((folder) => (folder === null ? undefined : packageIn(folder, project).library));
  const inCrate = all.filter(({ scope }) => rootOf(scope.file.path) === rootOf(file.path));
  const visible = (
    inCrate.length ? inCrate : all.filter(({ scope }) => libraries.includes(rootOf(scope.file.path)))
  ).filter(({ flags }) => !(flags & Flag.Private));
  return visible.length ? names.follow(visible, Flag.Value) : otherwise;
}
