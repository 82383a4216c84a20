// Joins declarations to their definitions.
//
// A call is bound to the prototype that its file sees, and its edge leads to the definition, which is the code that runs.
// The definition has an edge to each of its prototypes, so a change to either reaches the callers. Where several files define
// the name, as they do for several platforms, the edge leads to all that include the prototype.
import { Flag, type Declaration } from '../../../facts/facts';
import type { Inference } from '../../../linker/inference/inference';
import type { Candidate } from '../../../linker/inference/overloads';
import { isBuiltin, NO_ARGUMENTS } from '../../../linker/inference/types';
import { nearest } from '../../../linker/tracking/project';
import { isCSource, isMacro, pathOf, qualifiedBy, qualify, traitsOf } from '../names';
import { MACRO_NAMESPACE } from './namespaces';
import { isDeclaredAhead, isLinkable, viewOf, type View } from './view';

/** The declarations whose symbols a use of this one depends on. */
export function definitionsOf(declaration: Declaration, inference: Inference): readonly Declaration[] {
  if (!declaration.symbol || isBuiltin(declaration) || declaration.scope.kind === 'local') return [declaration];
  const view = viewOf(inference);
  return inference.once(view.definitions, declaration, [declaration], [declaration], () => {
    const isMember = declaration.scope.owner?.kind === 'class';
    const all = isMember ? ofMember(declaration, view) : ofNamespaceMember(declaration, view);
    return [...new Map(all.map((each) => [each.symbol, each])).values()];
  });
}

/** The definitions of a class in the branches of an `#if`, and its specializations. */
export function partsOf(
  shape: Declaration,
  nearby: readonly Declaration[],
  inference: Inference,
): readonly Declaration[] {
  const { kind, owner } = shape.scope;
  const isPart = (each: Declaration): boolean => each.kind === 'class' && !!each.members;
  const all =
    kind === 'local' || owner?.kind === 'class' || isBuiltin(shape)
      ? []
      : viewOf(inference).visible(pathOf(shape.scope), shape.name);
  const parts = (all.includes(shape) ? all : nearby).filter(isPart);
  return parts.includes(shape) ? parts : [shape];
}

function ofMember(member: Declaration, view: View): Declaration[] {
  const { members } = view.inference;
  const namesakes = members.own(member.scope.owner!, member.name, -1, 'both');
  const twins = namesakes.filter(
    (each) => each === member || (each.kind === member.kind && each.symbol && haveSameKey(each, member)),
  );
  return (twins.length ? twins : [member]).flatMap((twin) => {
    const defined = isDeclaredAhead(twin)
      ? linkedTo(twin, withParametersOf(twin, qualifiedFor(twin, view), namesakes, view), view)
      : [];
    return defined.length ? defined : twin;
  });
}

function ofNamespaceMember(declaration: Declaration, view: View): Declaration[] {
  const { name, kind, scope } = declaration;
  const namespace = pathOf(scope);
  const visible = view.visible(namespace, name);
  if (isMacro(declaration)) return visible.length ? visible : [declaration];
  // With `typedef int handler(int)`, the code `handler on_open;` is a prototype, although it looks like a variable.
  if (kind === 'variable' && declaration.type && view.inference.written.of(declaration.type).kind === 'function') {
    const functions = view.everywhere(namespace, name).filter((each) => each.kind === 'function' && isLinkable(each));
    if (functions.length && !(declaration.flags & Flag.NotPublic))
      return [...linkedTo(declaration, functions, view), declaration];
  }
  const namesakes = visible.includes(declaration) ? visible : [declaration];
  const twins = namesakes.filter(
    (each) => each.kind === kind && each.symbol && (view.isC || haveSameKey(each, declaration)),
  );
  const macros = namespace ? [] : view.visible(MACRO_NAMESPACE, name).filter((each) => each.kind === kind);
  const defined = twins.filter((each) => !isDeclaredAhead(each));
  const prototypes = twins.filter(isDeclaredAhead);
  const isSettled = defined.some((each) => isLinkable(each) || each.scope.file === view.inference.file);
  const isUnseen = namesakes !== visible && isLinkable(declaration);
  if (!isUnseen && (isSettled || prototypes.every(({ flags }) => flags & Flag.NotPublic)))
    return [...(defined.length ? defined : twins), ...macros];
  const candidates = [...view.everywhere(namespace, name).filter(isLinkable), ...qualifiedFor(declaration, view)];
  const elsewhere = withParametersOf(
    declaration,
    candidates.filter((each) => each.kind === kind),
    namesakes,
    view,
  );
  const linked = (isUnseen ? [declaration] : prototypes).flatMap((each) => linkedTo(each, elsewhere, view));
  return [...(isUnseen ? [] : defined), ...(linked.length ? linked : twins), ...macros];
}

/** The definitions whose qualifier names the class or namespace of this declaration. */
function qualifiedFor({ scope, name }: Declaration, view: View): Declaration[] {
  if (!scope.owner) return [];
  const path = pathOf(scope);
  const all = view.everywhere(qualify('', qualifiedBy(scope.owner.name)), name);
  const exact = all.filter((each) => traitsOf(each).namespace + traitsOf(each).qualifier === path);
  // A using-directive lets a definition leave out the namespaces between.
  const fits = (each: Declaration): boolean =>
    path.startsWith(traitsOf(each).namespace) &&
    path.endsWith(traitsOf(each).qualifier) &&
    !exact.some((other) => haveSameKey(other, each)) &&
    view.includes(each.scope.file, scope.file.path);
  return [...exact, ...all.filter(fits)].filter((each) => !isDeclaredAhead(each));
}

function haveSameKey(a: Declaration, b: Declaration): boolean {
  return a.kind !== 'function' || traitsOf(a).key === traitsOf(b).key;
}

/** The candidates that take the parameters of this overload, which they may spell in another way. */
function withParametersOf(
  declaration: Declaration,
  candidates: readonly Declaration[],
  overloads: readonly Declaration[],
  view: View,
): Declaration[] {
  const isInC = ({ scope }: Declaration): boolean => view.isC || isCSource(scope.file.path);
  const same = candidates.filter((each) => haveSameKey(each, declaration) || (isInC(each) && !declaration.scope.owner));
  if (same.length) return same;
  const qualifiersOf = (each: Declaration): string => traitsOf(each).key.replace(/.*\)/, '');
  const asCandidate = (each: Declaration): Candidate => ({ declaration: each, args: NO_ARGUMENTS, isBound: true });
  const isOnlyOverload = overloads.every((each) => haveSameKey(each, declaration));
  return candidates.filter(
    (each) =>
      each.signature?.parameters.length === declaration.signature?.parameters.length &&
      qualifiersOf(each) === qualifiersOf(declaration) &&
      !overloads.some((other) => other !== each && isDeclaredAhead(other) && haveSameKey(other, each)) &&
      (isOnlyOverload || view.inference.overloads.sameParameters(asCandidate(each), asCandidate(declaration))),
  );
}

/** Of several definitions, those that may be in one program with the declaration and its user. */
function linkedTo(declaration: Declaration, definitions: readonly Declaration[], view: View): readonly Declaration[] {
  if (definitions.length < 2) return definitions;
  const { file } = view.inference;
  const home = declaration.scope.file;
  const narrowed = (all: readonly Declaration[], keeps: (each: Declaration) => boolean): readonly Declaration[] =>
    all.some(keeps) ? all.filter(keeps) : all;
  const own = definitions.filter(({ scope }) => scope.file === file);
  if (own.length) return own;
  // A test may bring a stand-in for the product's definition.
  const real = narrowed(definitions, ({ scope }) => file.isTest || !scope.file.isTest);
  const including = isDeclaredAhead(declaration)
    ? real.filter(({ scope }) => view.includes(scope.file, home.path) || view.includes(home, scope.file.path))
    : [];
  if (including.length) return including;
  const paths = nearest(
    real.map(({ scope }) => scope.file.path),
    file.path,
  );
  return real.filter(({ scope }) => paths.includes(scope.file.path));
}

/** The declarations in other files that a definition in the file which is being linked gives a body or a value. */
export function prototypesOf(definition: Declaration, inference: Inference): Declaration[] {
  const view = viewOf(inference);
  const { name, kind, scope } = definition;
  const { namespace, qualifier } = traitsOf(definition);
  const namesakes = qualifier ? membersAt(namespace, qualifier, name, view) : view.visible(pathOf(scope), name);
  const prototypes = namesakes.filter(
    (each) => each.kind === kind && isDeclaredAhead(each) && each.symbol !== definition.symbol,
  );
  return prototypes.filter((each) => withParametersOf(each, [definition], prototypes, view).length);
}

function membersAt(namespace: string, qualifier: string, name: string, view: View): readonly Declaration[] {
  const { members, names, values } = view.inference;
  const [first, ...others] = qualifier.split('::').slice(1);
  for (let outer = namespace; ; outer = outer.slice(0, outer.lastIndexOf('::'))) {
    let holder = members.lookUp(names.module(outer || '::', view.inference.file), first!, Flag.Type);
    for (const each of others) holder = members.lookUp(values.ofResolution(holder), each, Flag.Type);
    const [match] = holder.matches;
    if (match?.type?.kind === 'module') return view.visible(match.type.key, name);
    if (match?.declarations[0]?.members) return members.own(match.declarations[0], name, -1, 'both');
    if (!outer) return [];
  }
}
