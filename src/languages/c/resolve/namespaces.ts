// What a name means in a namespace, the global one included.
//
// The declarations in the included files come first, and then what the namespace's using-directives bring. A name may be
// declared many times: by prototypes, and in each branch of an `#if`. Only one declaration of each overload is returned,
// and ./definitions.ts leads from it to all that an edge must reach.
//
// A name that no included file declares is most often a library's, since no library's headers are read. It may also be
// declared by a macro, or in a header that the build adds by itself. `outOfSight` decides between these.
import { groupBy } from '../../../common/collections';
import { Flag, type Declaration, type FileFacts } from '../../../facts/facts';
import type { Inference } from '../../../linker/inference/inference';
import {
  ABSENT,
  either,
  found,
  foundType,
  matchOf,
  OUTSIDE,
  UNRESOLVED,
  type Resolution,
} from '../../../linker/inference/resolution';
import type { ModuleType } from '../../../linker/inference/types';
import { nearest } from '../../../linker/tracking/project';
import { isHeader, MACROS, MEMBERS, namespaceSpecifier, Provided, qualify, traitsOf, USING_DIRECTIVES } from '../names';
import { isDeclaredAhead, isLinkable, viewOf, type View } from './view';

export const CALLEE_SPACE = Flag.Value | Flag.Method | Flag.Type;
export const MACRO_NAMESPACE = qualify('', MACROS);
export const ALL_CLASSES = qualify('', MEMBERS);
/** Stands for a namespace that no file opens by its name. */
export const UNKNOWN_NAMESPACE = '::?';

export const namespaceNamed = (path: string): ModuleType => ({
  kind: 'module',
  key: namespaceSpecifier(path),
  file: undefined,
});

export function globalName(name: string, space: number, _file: FileFacts, inference: Inference): Resolution {
  const view = viewOf(inference);
  const own = inNamespace('', name, space, view);
  if (own.matches.length) return own;
  const macro = inNamespace(MACRO_NAMESPACE, name, space, view);
  if (macro.matches.length) return macro;
  const unseen = either([outOfSight('', name, space, view), outOfSight(MACRO_NAMESPACE, name, space, view)]);
  if (unseen.matches.length) return { matches: unseen.matches.slice(0, 1), rest: 'absent' };
  return unseen.rest === 'unknown' ? UNRESOLVED : OUTSIDE;
}

export function namespaceMember(
  { key, file }: ModuleType,
  name: string,
  space: number,
  inference: Inference,
  isWildcard: boolean,
): Resolution {
  const view = viewOf(inference);
  if (file) return inference.names.follow(inference.names.declared(file.exports!, name, space), space);
  if (key === '::') return globalName(name, space, inference.file, inference);
  if (key === ALL_CLASSES) return memberOfAnyClass(name, view);
  if (key === UNKNOWN_NAMESPACE) return isWildcard ? ABSENT : inNamespaceOfMacro(name, space, view);
  const own = inNamespace(key, name, space, view);
  const resolution = own.matches.length ? own : outOfSight(key, name, space, view);
  if (resolution.matches.length || isWildcard) return resolution;
  if (key === MACRO_NAMESPACE || /^::std\b/.test(key)) return OUTSIDE;
  const byMacro = inNamespaceOfMacro(name, space, view);
  return byMacro.matches.length ? byMacro : resolution;
}

/** What the included files declare in a namespace. */
export function inNamespace(namespace: string, name: string, space: number, view: View): Resolution {
  const { inference } = view;
  return inference.once(view.lookups, `${space} ${namespace} ${name}`, ABSENT, UNRESOLVED, () => {
    const inner = qualify(namespace, name);
    const isNamespace = (): boolean =>
      inner === '::std' || inference.project.providerPaths(Provided.namespace(inner)).length > 0;
    const visible = view.visible(namespace, name);
    const own = chosenAmong(visible, namespace, space, view);
    if (space === Flag.Type && !own.matches.length && !view.isC && isNamespace())
      return foundType(namespaceNamed(inner));
    if (view.isC || (own.matches.length && own.matches[0]!.declarations[0]?.kind !== 'function')) return own;
    const used = usedNamespacesOf(namespace, view).map((each) => inNamespace(each, name, space, view));
    return merged([own, ...used]);
  });
}

/** Joins sets of overloads. Of anything else, the first is meant. */
export function merged(resolutions: readonly Resolution[]): Resolution {
  const [first, ...others] = resolutions.filter(({ matches }) => matches.length);
  if (!first || !others.length) return first ?? resolutions[0] ?? ABSENT;
  const all = [first, ...others].flatMap(({ matches }) => matches.flatMap(({ declarations }) => declarations));
  return all[0]?.kind === 'function'
    ? found(matchOf([...new Set(all.filter(({ kind }) => kind === 'function'))]))
    : first;
}

function usedNamespacesOf(namespace: string, view: View): string[] {
  const sources = view.visible(namespace, USING_DIRECTIVES).map(({ value }) => view.inference.values.of(value!));
  return [...new Set(sources.flatMap((source) => (source.kind === 'module' && source.key !== '::' ? source.key : [])))];
}

/** A function or variable hides a class of its name, and a class hides a `typedef`, which nearly always stands for it. */
function chosenAmong(all: readonly Declaration[], namespace: string, space: number, view: View): Resolution {
  if (!all.length) return ABSENT;
  const { names } = view.inference;
  const ofKind = (...kinds: Declaration['kind'][]): Declaration[] => all.filter(({ kind }) => kinds.includes(kind));
  const only = (declaration: Declaration | undefined): Resolution =>
    declaration ? found(matchOf([declaration])) : ABSENT;
  if (namespace === MACRO_NAMESPACE) return only(ofKind('function')[0] ?? all[0]);
  const imported = ofKind('alias').map((alias) => names.follow([alias], space));
  if (space !== Flag.Type) {
    const functions = ofKind('function');
    if (functions.length) return merged([found(matchOf(oneOfEachOverload(functions, view))), ...imported]);
    const variables = ofKind('variable');
    if (variables.length) return only(variables.find((each) => !isDeclaredAhead(each)) ?? variables[0]);
    if (view.isC && space === CALLEE_SPACE) return ABSENT;
  }
  const classes = ofKind('class');
  const defined = classes.find((each) => !isDeclaredAhead(each)) ?? ofKind('typeAlias')[0];
  if (defined) return only(defined);
  const resolution = merged(imported);
  if (resolution.matches.length || !classes.length)
    return resolution.matches.length ? resolution : (imported[0] ?? ABSENT);
  const opaque = definitionOfClass(classes[0]!, namespace, view);
  return opaque ? only(opaque) : foundType({ kind: 'class', instance: { kind: 'outside', name: classes[0]!.name } });
}

/** The declaration that has the default arguments stands for the others. In C, that is the one with the parameters. */
function oneOfEachOverload(functions: readonly Declaration[], { isC }: View): Declaration[] {
  const detail = ({ signature, flags }: Declaration): number =>
    isC
      ? Number(!(flags & Flag.Bodiless))
      : (signature?.parameters.filter((each) => each.flags & Flag.Optional).length ?? 0);
  const overloads = groupBy(functions, (each) => (isC ? '' : traitsOf(each).key));
  return Array.from(overloads.values(), (twins) =>
    twins.reduce((best, each) => (detail(each) > detail(best) ? each : best)),
  );
}

/** The body of a class that the included files only announce. */
function definitionOfClass(announced: Declaration, namespace: string, view: View): Declaration | undefined {
  const all = view
    .everywhere(namespace, announced.name)
    .filter((each) => each.kind === 'class' && !isDeclaredAhead(each));
  const { path } = announced.scope.file;
  const related = all.filter(({ scope }) => isHeader(scope.file.path) || view.includes(scope.file, path));
  const [first] = nearest(
    related.map(({ scope }) => scope.file.path),
    path,
  );
  return related.find(({ scope }) => scope.file.path === first);
}

function outOfSight(namespace: string, name: string, space: number, view: View): Resolution {
  const { file, project } = view.inference;
  if (!project.providerPaths(Provided.name(namespace, name)).length) return ABSENT;
  const { ofIncluders, ofHeaders } = view.outOfSight(namespace, name);
  const isInNamespace = !!namespace && namespace !== MACRO_NAMESPACE;
  const declared = ofIncluders.length ? ofIncluders : isHeader(file.path) || isInNamespace ? ofHeaders : [];
  const resolution = chosenAmong(declared, namespace, space, view);
  if (resolution.matches.length) return resolution;
  // The program's linker joins a use to a definition, whatever declared it.
  const isMeant = (each: Declaration): boolean => isLinkable(each) && (file.isTest || !each.scope.file.isTest);
  const defined = namespace || space === Flag.Type ? [] : view.everywhere(namespace, name).filter(isMeant);
  if (defined.length && space === CALLEE_SPACE) return chosenAmong(defined, namespace, space, view);
  return defined.length || chosenAmong(ofHeaders, namespace, space, view).matches.length ? UNRESOLVED : ABSENT;
}

/** What a file declares between `BEGIN_NAMESPACE` and its end seems to be global, and is used with a qualifier. */
function inNamespaceOfMacro(name: string, space: number, view: View): Resolution {
  const opening = view.inference.project.providerPaths(Provided.unnamedNamespace);
  if (!opening.length) return OUTSIDE;
  const global = inNamespace('', name, space, view);
  const first = global.matches[0]?.declarations[0];
  return global.matches.length && (!first || opening.includes(first.scope.file.path)) ? global : OUTSIDE;
}

/** A member that only one class in sight has is likely the one that is meant. */
function memberOfAnyClass(name: string, view: View): Resolution {
  const all = view.visible(ALL_CLASSES, name);
  if (!all.length)
    return view.inference.project.providerPaths(Provided.name(ALL_CLASSES, name)).length ? UNRESOLVED : OUTSIDE;
  return all.every(({ scope }) => scope === all[0]!.scope) ? { matches: [matchOf(all)], rest: 'unknown' } : UNRESOLVED;
}
