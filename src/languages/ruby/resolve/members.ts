// What `receiver.name` means. This replaces the shared lookup, whose order has no prepended or extended modules.
//
// A miss is `absent` only if the class can have no such method: all its ancestors are in the workspace, and none has a
// `method_missing` or a macro that may define one. In a module, `self` is whatever includes it, so a miss is unknown.
import { Flag, type Declaration } from '../../../facts/facts';
import type { Inference } from '../../../linker/inference/inference';
import {
  ABSENT,
  either,
  firstOf,
  foundType,
  OUTSIDE,
  UNRESOLVED,
  type Resolution,
} from '../../../linker/inference/resolution';
import { isBuiltin, NO_ARGUMENTS, UNKNOWN, type InstanceType, type Type } from '../../../linker/inference/types';
import { Hidden, isConstantName, isModule, Provided } from '../names';
import {
  FIXED_METHODS,
  KERNEL_FUNCTIONS,
  METHODS_OF_SMALL_MODULES,
  MODULE_METHODS,
  OBJECT_METHODS,
} from '../standard-names';
import { isSameConstant, type Ancestor } from './ancestry';
import { constantsOf, resolutionOf, type Constant } from './constants';

/** The core modules that only lend their includers methods, which is why a class with one is no less known. */
const CLOSED_MODULES = /^(Forwardable|Object|BasicObject|Kernel)$/;

/** Whether a core class or module may have a method, which is so unless all its methods are known. */
const mayHave = (core: string, name: string): boolean =>
  !CLOSED_MODULES.test(core) && (METHODS_OF_SMALL_MODULES.get(core)?.has(name) ?? true);

export function lookUp(
  receiver: Type,
  name: string,
  space: number,
  ordinary: (receiver: Type) => Resolution,
  inference: Inference,
): Resolution {
  const inPart = (part: Type): Resolution => lookUp(part, name, space, ordinary, inference);
  switch (receiver.kind) {
    case 'union':
      return either(receiver.options.map(inPart));
    case 'intersection': {
      // The first option is the likeliest, so its outside base has the method before an unknown option does.
      const all = receiver.options.map(inPart);
      return all.find(({ matches }) => matches.length) ?? (all[0] === OUTSIDE ? OUTSIDE : firstOf(all, (each) => each));
    }
    case 'module':
    case 'outside':
      return ordinary(receiver);
    case 'function':
      return OUTSIDE;
    case 'super':
      return afterOwner(receiver, name, inference);
    default: {
      const type = inference.hierarchy.apparent(receiver.kind === 'class' ? receiver.instance : receiver);
      if (type.kind === 'outside') return OUTSIDE;
      if (type.kind !== 'instance') return onAnyObject(receiver, name, inference);
      return inCollection(receiver, type, name) ?? inClass(receiver, type, name, space, inference);
    }
  }
}

/** A top-level method or a global variable. */
export function globalNamed(name: string, inference: Inference): Resolution {
  const files = constantsOf(inference).providers(Provided.global(name));
  const own = files.includes(inference.file) && !name.startsWith('$') ? [inference.file] : files;
  const resolution = inference.names.follow(
    own.flatMap(({ scope }) => inference.names.declared(scope, name)),
    Flag.Value,
  );
  // Scripts that never run together may each have a method of this name.
  return own.length > 1 && !name.startsWith('$') ? { ...resolution, rest: 'unknown' } : resolution;
}

function inClass(
  receiver: Type,
  { shape }: InstanceType,
  name: string,
  space: number,
  inference: Inference,
): Resolution {
  const constants = constantsOf(inference);
  const { ancestry } = constants;
  const constant = constants.holding(shape);
  const isStatic = receiver.kind === 'class';
  if (isStatic && isConstantName(name)) {
    const nested = constants.inside(constant, name);
    const method = typeof nested === 'string' && search(ancestry.ofClass(constant), receiver, name, inference);
    return method && method.matches.length ? method : resolutionOf(nested);
  }
  const order = isStatic && !name.startsWith('@@') ? ancestry.ofClass(constant) : ancestry.ofInstances(constant);
  if (name.startsWith('@')) return variableIn(order, receiver, name, inference);
  const own = search(order, receiver, name, inference);
  if (own.matches.length) return own;

  const isSelf = (isStatic ? receiver.instance : receiver).kind === 'self';
  const inherited = firstOf(['Object', 'Kernel', ...(isStatic ? ['Class', 'Module'] : [])], (root) =>
    search(ancestry.ofInstances(constants.named(root) ?? 'outside'), receiver, name, inference),
  );
  if (inherited.matches.length) return inherited;
  if (isCoreMethod(name, isStatic) && !(isStatic && own.rest === 'outside' && name === 'select')) return OUTSIDE;
  if (isSelf && !isStatic && constant.parts.some(isModule))
    return inIncluders(constant, own, receiver, name, inference);
  const global = isSelf ? globalNamed(name, inference) : ABSENT;
  if (global.matches.length) return global;
  if (own.rest === 'outside') return inference.libraries?.member(receiver, receiver, name, space) ?? OUTSIDE;
  return own.rest === 'unknown' || name.startsWith(' ') ? own : missingFrom(order, receiver, inference);
}

const isCoreMethod = (name: string, isStatic: boolean): boolean =>
  [FIXED_METHODS, OBJECT_METHODS, KERNEL_FUNCTIONS].some((names) => names.has(name)) ||
  (isStatic && MODULE_METHODS.has(name));

/** Every object has the method, or it wrapped an inherited one or a column, as `self[:title].strip` does. */
export function leavesInherited(name: string, source: string): boolean {
  return isCoreMethod(name, false) || /\bsuper\b/.test(source) || source.includes(`[:${name.replace(/[=?]$/, '')}]`);
}

/** The first ancestor's method of this name. */
function search(order: readonly Ancestor[], receiver: Type, name: string, inference: Inference): Resolution {
  let rest = ABSENT;
  for (const ancestor of order) {
    const { constant } = ancestor;
    const declarations = declaredBy(ancestor, name, inference);
    if (declarations.length) return inference.names.follow(declarations, Flag.Value, NO_ARGUMENTS, receiver);
    const isCore = typeof constant === 'object' && constant.parts.some(isBuiltin) && mayHave(constant.fullName, name);
    if (constant === 'unknown') rest = UNRESOLVED;
    else if (rest === ABSENT && (constant === 'outside' || isCore)) rest = OUTSIDE;
  }
  return rest;
}

function declaredBy({ constant, isStatic }: Ancestor, name: string, { names }: Inference): Declaration[] {
  if (typeof constant === 'string') return [];
  return constant.parts
    .flatMap(({ members }) => (members ? names.declared(members, name) : []))
    .filter(({ flags, kind }) => kind !== 'class' && !(flags & Flag.Constant) && !(flags & Flag.Static) !== isStatic);
}

/** An object has one variable of each name, whichever of its ancestors assign it. */
function variableIn(order: readonly Ancestor[], receiver: Type, name: string, inference: Inference): Resolution {
  const all = order
    .map((ancestor) => declaredBy(name.startsWith('@@') ? { ...ancestor, isStatic: true } : ancestor, name, inference))
    .filter(({ length }) => length)
    .map((declarations) => inference.names.follow(declarations, Flag.Value, NO_ARGUMENTS, receiver));
  return all.length ? either(all) : UNRESOLVED;
}

/** What a module leaves to the objects that it is mixed into. Those are not all known, so a match is only likely. */
function inIncluders(
  module: Constant,
  own: Resolution,
  receiver: Type,
  name: string,
  inference: Inference,
): Resolution {
  const { ancestry } = constantsOf(inference);
  const extendsItself = ancestry.valuesOf(module, Hidden.extend).some(({ kind }) => kind === 'self');
  const onItself = extendsItself ? search(ancestry.ofClass(module), receiver, name, inference) : own;
  if (onItself.matches.length) return onItself;
  const global = globalNamed(name, inference);
  if (global.matches.length) return global;
  const found = ancestry.ordersWith(module).flatMap((order) => search(order, UNKNOWN, name, inference).matches);
  return { matches: found, rest: 'unknown' };
}

function missingFrom(order: readonly Ancestor[], receiver: Type, inference: Inference): Resolution {
  const { ancestry } = constantsOf(inference);
  const catchAll = search(order, receiver, 'method_missing', inference).matches;
  if (catchAll.length) return { matches: catchAll, rest: 'unknown' };
  const mayGenerate = ({ constant }: Ancestor): boolean =>
    typeof constant === 'object' &&
    (ancestry.valuesOf(constant, Hidden.generates).length > 0 ||
      constant.parts.every(({ symbol }) => symbol?.kind === 'namespace'));
  return order.some(mayGenerate) ? UNRESOLVED : ABSENT;
}

/** What `super` runs: the next method of the same name after the class that it is written in. */
function afterOwner({ instance, isStatic }: Type & { kind: 'super' }, name: string, inference: Inference): Resolution {
  const constants = constantsOf(inference);
  const { ancestry } = constants;
  const owner = constants.holding(instance.shape);
  const self: Type = { kind: 'self', instance };
  const receiver: Type = isStatic ? { kind: 'class', instance: self } : self;
  const next = (order: readonly Ancestor[]): Resolution => {
    const position = order.findIndex((each) => each.isStatic === isStatic && isSameConstant(each.constant, owner));
    return search(order.slice(position + 1), receiver, name, inference);
  };
  const own = next(isStatic ? ancestry.ofClass(owner) : ancestry.ofInstances(owner));
  if (own.matches.length) return own;
  if (!isStatic && owner.parts.some(isModule))
    return { matches: ancestry.ordersWith(owner).flatMap((order) => next(order).matches), rest: 'unknown' };
  return own === ABSENT ? (isCoreMethod(name, isStatic) ? OUTSIDE : UNRESOLVED) : own;
}

/** A receiver of unknown type still has the methods that the workspace adds to `Object`. */
function onAnyObject(receiver: Type, name: string, inference: Inference): Resolution {
  if (FIXED_METHODS.has(name)) return OUTSIDE;
  const constants = constantsOf(inference);
  const { matches } = search(
    constants.ancestry.ofInstances(constants.named('Object') ?? 'outside'),
    receiver,
    name,
    inference,
  );
  return matches.length ? { matches, rest: 'unknown' } : UNRESOLVED;
}

/** The protocols by which shared inference iterates and indexes the prelude's collections. */
function inCollection(receiver: Type, { shape, args }: InstanceType, name: string): Resolution | undefined {
  if (receiver.kind === 'class' || !args.size || !isBuiltin(shape)) return undefined;
  const items = [...args.values()];
  if (name === Hidden.iterator) return foundType(receiver);
  if (name === Hidden.next) return foundType(items.length > 1 ? { kind: 'tuple', items } : items[0]!);
  return name === '[]' ? foundType(items.at(-1)!) : undefined;
}

/** The methods that one replaces through `prepend` or `extend`, which the shared search of the bases does not see. */
export function alsoOverriddenBy(method: Declaration, inference: Inference): Declaration[] {
  const constants = constantsOf(inference);
  const { ancestry } = constants;
  const { name, flags, scope, kind } = method;
  if (kind !== 'function' || !scope.owner || flags & Flag.Hides) return [];
  const owner = constants.holding(scope.owner);
  const isStatic = (flags & Flag.Static) !== 0;
  const orders = isStatic ? [ancestry.ofClass(owner)] : ancestry.ordersWith(owner);
  return orders.flatMap((order) => {
    const position = order.findIndex((each) => each.isStatic === isStatic && isSameConstant(each.constant, owner));
    const later = order.slice(position + 1).map((ancestor) => declaredBy(ancestor, name, inference));
    return later.find(({ length }) => length) ?? [];
  });
}
