// Finds classes, functions and constants by their qualified names, and included files by their paths.
//
// A module is a namespace, and its members are what files list in `provides`. A name that no file provides is absent if
// Composer maps its namespace to a folder here, unresolved if the workspace merely has code in that namespace, and
// otherwise outside. Libraries and PHP's extensions add to the global namespace, so what is missing there is outside.
import { fileNameOf } from '../../../common/strings';
import { Flag, type Declaration, type FileFacts } from '../../../facts/facts';
import type { Inference } from '../../../linker/inference/inference';
import { declarationsOf } from '../../../linker/inference/names';
import {
  ABSENT,
  either,
  firstOf,
  found,
  matchOf,
  OUTSIDE,
  UNRESOLVED,
  type Resolution,
} from '../../../linker/inference/resolution';
import { OUTSIDE_TYPE, UNKNOWN, type ModuleType, type Type } from '../../../linker/inference/types';
import { folderOf, foldersUpTo, joinPath, nearest, type Project } from '../../../linker/tracking/project';
import { autoloadPathsOf, isAutoloaded } from '../manifests/composer';
import { CONSTRUCTOR, dotted, INCLUDED, Provided, qualify, split } from '../names';

const KINDS = [
  { provided: Provided.constant, kind: 'variable', space: Flag.Value },
  { provided: Provided.class, kind: 'class', space: Flag.Type | Flag.Value },
  { provided: Provided.function, kind: 'function', space: Flag.Method },
] as const;

export function resolveModule(specifier: string, from: FileFacts, project: Project): Type {
  if (specifier.startsWith(INCLUDED)) return includedFile(specifier.slice(INCLUDED.length), from, project);
  const isOurs = project.providerPaths(Provided.namespace(specifier)).length || isAutoloaded(specifier, project);
  return isOurs ? { kind: 'module', key: specifier, file: undefined } : OUTSIDE_TYPE;
}

/** A relative path may start at the working folder, which is taken to be any folder above the file. */
function includedFile(path: string, from: FileFacts, project: Project): Type {
  if (/(?:^|\/)vendor\//.test(path)) return OUTSIDE_TYPE;
  const ending = path.replace(/^\*?(?:\.{0,2}\/)*/, '');
  const starts = path.startsWith('*') ? [] : foldersUpTo(project.topOf(from.path), from.path);
  const exact = starts.map((folder) => joinPath(folder, path)).find((each) => project.hasFile(each));
  const namesakes = (): string[] =>
    project.filesNamed(fileNameOf(ending)).filter((each) => `/${each}`.endsWith(`/${ending}`));
  const paths = exact !== undefined ? [exact] : path.startsWith('.') ? [] : nearest(namesakes(), from.path);
  const [first, ...variants] = paths.map((key): ModuleType => ({ kind: 'module', key, file: project.facts(key) }));
  if (first?.file) return variants.length ? { ...first, variants } : first;
  // A file of another format is only printed. A bare path that leads to no file here is found on the include path.
  const isOutside = first ? /\.(?:html?|txt|svg|css|js)$/.test(path) : !/^[.*]/.test(path);
  return isOutside ? OUTSIDE_TYPE : UNKNOWN;
}

/** `isFallback` means that a bare function or constant asks, which is the global one if the namespace lacks it. */
export function namespaceMember(
  { key }: ModuleType,
  name: string,
  space: number,
  inference: Inference,
  isFallback: boolean,
): Resolution {
  const { project } = inference;
  const own = provided(key, name, space, inference, !isFallback);
  if (own.matches.length || isFallback) return own;
  if (!isAutoloaded(key, project)) return UNRESOLVED;
  const isUnread = (path: string): boolean => project.hasFile(path) && !project.facts(path);
  return autoloadPathsOf(qualify(key, name), project).some(isUnread) ? UNRESOLVED : ABSENT;
}

export function globalName(name: string, space: number, _file: FileFacts, inference: Inference): Resolution {
  const builtin = inference.names.builtin(name, space);
  if (builtin.matches.length) return builtin;
  const own = provided('', name, space, inference, true);
  return own.matches.length ? own : OUTSIDE;
}

function provided(
  namespace: string,
  name: string,
  space: number,
  inference: Inference,
  mayBeClass: boolean,
): Resolution {
  const qualified = qualify(namespace, name);
  return firstOf(KINDS, (each) => {
    if (!(each.space & space) || (each.kind === 'class' && !mayBeClass)) return ABSENT;
    const paths = inference.project.providerPaths(each.provided(qualified));
    if (!paths.length) return ABSENT;
    const matches = chosenAmong(paths, qualified, inference).flatMap((path) => {
      const file = inference.project.facts(path);
      const declarations = file ? declaredIn(file, namespace, name, each.kind, inference) : [];
      return declarations.length ? inference.names.follow(declarations, space) : [];
    });
    return matches.length ? either(matches) : ABSENT;
  });
}

/** Of several files that declare one name: the file itself, the one that Composer loads, or else the nearest. */
function chosenAmong(paths: readonly string[], qualified: string, { file, project }: Inference): readonly string[] {
  if (paths.length === 1) return paths;
  if (paths.includes(file.path)) return [file.path];
  const mapped = autoloadPathsOf(qualified, project).filter((path) => paths.includes(path));
  // Product code does not load a test's stand-in.
  const product = file.isTest ? paths : paths.filter((path) => !project.facts(path)?.isTest);
  return nearest(mapped.length ? mapped : product.length ? product : paths, `${folderOf(file.path)}/`);
}

function declaredIn(
  { scope }: FileFacts,
  namespace: string,
  name: string,
  kind: Declaration['kind'],
  { names }: Inference,
): readonly Declaration[] {
  const named = (key: string): Declaration[] =>
    names.declared(scope, key).filter((each) => (each.kind === 'alias' ? 'class' : each.kind) === kind);
  const exact = [`${namespace}.${name}`, name].map(named).find((all) => all.length);
  // A name in capitals is a constant's, and not another spelling of a class's.
  if (exact || name === name.toUpperCase()) return exact ?? [];
  return names.allNames(scope).flatMap((key) => (key.toLowerCase() === name.toLowerCase() ? named(key) : []));
}

/** A function, or else a class with its constructor. The case must agree, since most strings are only data. */
export function calledByText(text: string, inference: Inference): readonly Declaration[] {
  const [namespace, name] = split(text);
  const functions = declarationsOf(provided(namespace, name, Flag.Method, inference, false).matches).filter(
    ({ symbol }) => symbol?.name === name,
  );
  return functions.length ? functions : declarationsOf(namedByText(text, inference)?.matches ?? []);
}

/**
 * `App\Cart`, `App\Cart::total` or `App\Cart@total`, also with dots and `#` as in a mention. Whoever loads a class by
 * its name may construct it. The case must agree, so that a key such as `app.cart` names nothing.
 */
export function namedByText(text: string, inference: Inference): Resolution | undefined {
  const { members, hierarchy } = inference;
  const [holder = '', member] = dotted(text).split(/::|[#@]/);
  const [namespace, name] = split(holder);
  if (!/^\p{Lu}/u.test(holder)) return undefined;
  const space = member ? Flag.Type : Flag.Type | Flag.Method;
  const named = declarationsOf(provided(namespace, name, space, inference, true).matches).filter(
    ({ symbol }) => symbol?.name === name,
  );
  const membersNamed = (key: string): readonly Declaration[] =>
    named
      .filter(({ kind }) => kind === 'class')
      .flatMap((type) =>
        declarationsOf(members.lookUp(hierarchy.instanceOf(type), key, Flag.Method | Flag.Value).matches),
      );
  const all = member ? membersNamed(member) : [...named, ...membersNamed(CONSTRUCTOR)];
  return all.length ? found(matchOf(all)) : undefined;
}
