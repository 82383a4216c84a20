// Where names, members and symbols get their values.
import type { GraphNode } from '../../../../graph/graph';
import { superclassesOf } from '../../../symbols/relations';
import { isCallable, isMember } from '../../../symbols/symbols';
import { ANY, FAILURE, INERT, type Load, type Operation, type Store, type Value } from '../../../../facts/flow/ir';
import { isAccessor, isClass, isInstanceField } from '../../program/relatives';
import type { Unit } from '../../program/unit';
import { isPosition } from '../paths';
import type { Search } from '../search';
import type { Context } from '../state';
import { DATA, extended, outside, HANDED_BACK, UNKNOWN, UNNAMED, withMode, type Origin } from './origins';
import type { Trace } from './trace';

/** A name that makes an object is linked to the class and to its constructor, and means the class. An enum is none. */
function withoutConstructors(targets: readonly GraphNode[]): readonly GraphNode[] {
  if (targets.length > 1 && targets.some(({ symbol }) => symbol.kind === 'enum')) return targets.filter(isCallable);
  return targets.length > 1 && targets.some(isClass)
    ? targets.filter(({ symbol }) => symbol.kind !== 'constructor')
    : targets;
}

/** Adds the origins of a name that is read. Returns false if only the assignments in its file can tell. */
export function addName(trace: Trace, unit: Unit, read: Operation & { kind: 'name' }): boolean {
  const { at, name, isOuter, isFree } = read;
  const targets = unit.targetsAt(at);
  if (!isOuter) {
    // A local can be known to hold a class, as `cls` does.
    for (const type of targets) if (isClass(type) && type.symbol.name !== name) addSymbol(trace, type);
    return false;
  }
  for (const target of withoutConstructors(targets)) addSymbol(trace, target);
  if (targets.length || !isFree) return targets.length > 0;
  addOutside(trace, unit, at, outside(name));
  if (unit.isUnresolvedAt(at)) trace.add(UNKNOWN);
  return true;
}

export function addSymbol(trace: Trace, symbol: GraphNode): void {
  const { program, root } = trace.search;
  const isProperty = isAccessor(symbol);
  if (!isProperty) trace.add({ kind: 'symbol', symbol });
  if (isClass(symbol)) return trace.add({ kind: 'class', symbol });
  const unit = program.unit(symbol.file.path);
  if (!unit) return trace.add(UNKNOWN);
  const routines = unit.routinesOf(symbol);
  if (!routines.length) return isProperty ? trace.add(UNKNOWN) : addAssigned(trace, symbol);
  for (const routine of routines) {
    if (isProperty) {
      trace.follow(unit, routine.result, root);
      continue;
    }
    trace.add({ kind: 'function', routine, context: root, mode: 'direct' });
    if (routine.decorated === undefined) continue;
    for (const wrapper of trace.originsOf(unit, routine.decorated, root))
      if (wrapper.kind === 'function' && wrapper.routine !== routine) trace.add(wrapper);
  }
}

function addAssigned(trace: Trace, symbol: GraphNode): void {
  const { program, root } = trace.search;
  const { slots, paths, isComplete } = program.relatives.writersOf(symbol);
  program.require(paths);
  let isAssigned = false;
  for (const path of paths) {
    const home = program.unit(path);
    for (const slot of home ? slots : []) {
      for (const { from } of home!.definitionsOf(slot)) {
        if (from === INERT) continue;
        isAssigned = true;
        trace.follow(home!, from, root);
      }
    }
  }
  if (isInstanceField(symbol) && isGivenFunctions(trace, symbol)) isAssigned = true;
  // A signature stands for its implementations; without any, nothing is known.
  const isKnown = isAssigned ? isComplete : isCallable(symbol) && program.relatives.overridesOf(symbol).length > 0;
  if (!isKnown) trace.add(UNKNOWN);
}

/**
 * Follows what the literals of a struct give to a field that holds a function, and returns whether it is such a field.
 * No decoder can fill one, so its literals and assignments are all that it can hold.
 */
function isGivenFunctions(trace: Trace, field: GraphNode): boolean {
  const { program, root } = trace.search;
  const type = field.parent!;
  if (!program.libraryOf(field.file.path)?.table.structs?.areEmbedded || !program.meanings.holdsFunction(field))
    return false;
  // What is written through a pointer to the field is no assignment of it.
  const pointer = new RegExp(`&[\\w.()[\\]*]*\\.${field.symbol.name}\\b`);
  if (field.incoming.some(({ from }) => pointer.test(program.snapshot.text(from.file.path) ?? ''))) trace.add(UNKNOWN);
  let isGiven = false;
  for (const [unit, offsets] of program.sitesOf(type)) {
    for (const { args, form } of unit.ir.select(['call'], (_kind, _name, at) => offsets.includes(at))) {
      // A conversion from another struct, and a literal without the names of its fields, may give it anything.
      if (form !== 'new' || args.some(({ label }) => !label)) trace.add(UNKNOWN);
      const given = args.find(({ label }) => label === field.symbol.name);
      if (given && given.value !== INERT) trace.follow(unit, given.value, root);
      isGiven ||= given !== undefined;
    }
    // So may such a literal inside another, where its type is left out too.
    const isUntyped = ({ isFresh, key, object }: Store): boolean =>
      !isFresh && key === undefined && unit.makersOf(object).some(({ kind }) => kind === 'literal');
    if (unit.ir.select(['store'], (_kind, name) => name === ANY).some(isUntyped)) trace.add(UNKNOWN);
  }
  return isGiven;
}

/** Adds a member and its overrides. */
function addWithOverrides(trace: Trace, member: GraphNode): void {
  const { program } = trace.search;
  const overrides = program.relatives.overridesOf(member);
  program.requireFilesOf(overrides);
  addSymbol(trace, member);
  for (const each of overrides) addSymbol(trace, each);
}

export function addLoad(trace: Trace, unit: Unit, load: Load, context: Context): void {
  const { at, name, from } = load;
  if (load.isStatus && name === FAILURE) return trace.add(DATA);
  if (name !== ANY && unit.targetsAt(at).length) return addLinked(trace, unit, load);
  const paths = unit.isDocumentedAt(at) ? trace.search.program.meanings.memberPathsAt(unit.path, at) : [];
  if (paths.length) return paths.forEach((path) => trace.add(outside(path)));
  for (const object of trace.originsOf(unit, from, context)) addMember(trace, unit, load, object);
}

/** The paths of a method that outside code implements, since its interface extends a sink, as a repository does. */
export function generatedPaths({ program }: Search, unit: Unit, at: number): readonly string[] {
  const isUnimplemented = (method: GraphNode): boolean =>
    isCallable(method) &&
    method.parent?.symbol.kind === 'interface' &&
    !program.relatives.overridesOf(method).length &&
    !program.routinesOf(method).length;
  const targets = unit.library.table.lambdasImplement ? unit.targetsAt(at) : [];
  if (!targets.length || !targets.every(isUnimplemented)) return [];
  return program.meanings.memberPathsAt(unit.path, at).filter((path) => unit.library.sinksOf(path).length);
}

const isOfSuper = (unit: Unit, member: Value): boolean =>
  unit.usersOf(member).some((user) => user.kind === 'call' && user.form === 'super');

/** The members that a load may mean on an object of this class. `super` skips those of its own class and the subclasses. */
function membersFor({ program }: Search, unit: Unit, { at, name, to }: Load, type: GraphNode): readonly GraphNode[] {
  const members = program.relatives.membersIn(type, name);
  const own = members.length && isOfSuper(unit, to) ? unit.holderAt(at).parent : undefined;
  return own ? members.filter(({ parent }) => parent !== own && !superclassesOf(parent!).has(own)) : members;
}

function addLinked(trace: Trace, unit: Unit, { at, from, to }: Load): void {
  const targets = withoutConstructors(unit.targetsAt(at));
  if (unit.isUnresolvedAt(at)) trace.add(UNKNOWN);
  if (unit.namesClass(from)) {
    const inner = trace.inner();
    for (const target of targets) addSymbol(inner, target);
    const origins = inner.finish();
    const isUnbound = origins.some((each) => each.kind === 'function' && each.routine.hasExplicitSelf);
    for (const origin of origins) trace.add(isUnbound ? withMode(origin, 'shifted') : origin);
    return;
  }
  const isSuper = isOfSuper(unit, to);
  const generated = generatedPaths(trace.search, unit, at);
  if (generated.length) {
    for (const symbol of targets) trace.add({ kind: 'symbol', symbol });
    return generated.forEach((path) => trace.add(outside(path)));
  }
  for (const target of targets) {
    if (isSuper || !isMember(target)) addSymbol(trace, target);
    else addWithOverrides(trace, target);
  }
}

/** Adds the origins of a member that the linker did not bind, for one origin of its object. */
function addMember(trace: Trace, unit: Unit, load: Load, object: Origin): void {
  const { at, name } = load;
  const { meanings } = trace.search.program;
  const isOutside = (): boolean => name !== ANY && !unit.isUnresolvedAt(at) && meanings.isOutside(unit.path, at);
  switch (object.kind) {
    case 'symbol':
      return;
    case 'outside':
      // The name is not a known global, so any code may have created it.
      if (unit.library.globalObjects.has(object.name) && (name === ANY || unit.isUnresolvedAt(at))) trace.add(UNKNOWN);
      // A collection of the standard library may hold anything.
      if (name === ANY && unit.library.table.structs && unit.library.isSelfContained(object.name)) trace.add(UNKNOWN);
      if (unit.library.table.hasSeveralResults && isPosition(name)) return trace.add(object);
      return name === ANY
        ? trace.add(extended(unit, object, '[]'))
        : addOutside(trace, unit, at, extended(unit, object, `.${name}`));
    case 'text':
    case 'data':
      return trace.add(DATA);
    case 'supplied':
      if (trace.isFromLibrary(object)) return addByType(trace, unit, load, HANDED_BACK);
      return isOutside() ? addByType(trace, unit, load, UNNAMED) : trace.add(UNKNOWN);
    case 'class':
    case 'instance': {
      // The linker may know the object only by an outside interface.
      const members = membersFor(trace.search, unit, load, object.symbol);
      for (const member of members) addSymbol(trace, member);
      if (members.length) return;
      if (!isOutside()) return trace.add(UNKNOWN);
      // What a class inherits from a client or a model goes by that base's name.
      const isActive = meanings.apiPathsAt(unit.path, at).some((path) => !unit.library.isSelfContained(path));
      return isActive ? addByType(trace, unit, load, UNNAMED) : trace.add(UNNAMED);
    }
    case 'literal': {
      const { unit: home, value, context } = object.valueRef;
      const stores = home.storesInto(value).filter((store) => name === ANY || store.name === name);
      for (const store of stores) trace.follow(home, store.from, context);
      // More may have been stored through an alias of the object.
      return trace.add(!stores.length && isOutside() ? DATA : UNKNOWN);
    }
    default:
      if (unit.library.table.streamTypes && meanings.apiPathsAt(unit.path, at).some(unit.library.isOfAnyStream))
        trace.add(UNKNOWN);
      return isOutside() ? addByType(trace, unit, load, UNNAMED) : trace.add(UNKNOWN);
  }
}

/** Where a trace cannot name a member of outside code, the linker may, by its object's type. That may be an interface. */
function addByType(trace: Trace, unit: Unit, { at }: Pick<Load, 'at'>, otherwise: Origin, mayBeOurs = true): void {
  const paths = trace.search.program.meanings.apiPathsAt(unit.path, at).filter(unit.library.namesOwnObject);
  for (const path of likeliest(unit, paths)) trace.add(outside(path, mayBeOurs));
  if (!paths.length) trace.add(otherwise);
}

/** Where imports bind no names, a name as it is written lacks its package, which the linker knows. */
function addOutside(trace: Trace, unit: Unit, at: number, written: Origin): void {
  const { library } = unit;
  const isKnown = written.kind !== 'outside' || !library.table.importsByLinker || library.isDescribed(written.name);
  if (isKnown) trace.add(written);
  else addByType(trace, unit, { at }, written, written.mayBeOurs);
}

/** Adds what a value is by the type that is written at an offset. */
export function addTyped(trace: Trace, unit: Unit, at: number): void {
  const types = unit.targetsAt(at);
  // A function's named type does not say which function it is.
  const isOfFunction = (type: GraphNode): boolean =>
    !!unit.library.table.structs?.callsConvert && trace.search.program.meanings.holdsFunction(type);
  for (const symbol of types) if (isClass(symbol) && !isOfFunction(symbol)) trace.add({ kind: 'instance', symbol });
  const paths = types.length ? [] : trace.search.program.meanings.apiPathsAt(unit.path, at, true);
  // Text and numbers are told by their other origins.
  if (paths.some((path) => unit.library.functionBehaviour(path.replace(/\(\)$/, '')) === 'computes')) return;
  for (const path of likeliest(unit, paths)) trace.add(outside(path));
}

/** A name has a path for each import of a whole package. If a table lists one of those, that is the one. */
function likeliest({ library }: Unit, paths: readonly string[]): readonly string[] {
  const described = paths.filter((path) => library.isDescribed(path) || library.isDescribed(`${path}.`));
  return described.length ? described : paths;
}
