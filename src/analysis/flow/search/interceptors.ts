// Methods that run when a member is used, though the use does not name them: `__getattr__`, `__set__` and the like.
import type { GraphNode } from '../../../graph/graph';
import { remember } from '../../../common/collections';
import { SymbolFlag } from '../../../graph/model';
import { hasFlag, isCallable } from '../../symbols/symbols';
import { ANY, INERT, type Call, type Load, type Operation, type Value } from '../../../facts/flow/ir';
import { isAccessor, isClass } from '../program/relatives';
import type { Unit } from '../program/unit';
import { accessorCall, positional, callWith } from './calls/binding';
import { fieldOf } from './paths';
import type { Search } from './search';
import type { State } from './state';
import { namesOf, only, type OriginOf } from './trace/origins';

const NONE: readonly never[] = [];

export interface Members {
  members: readonly GraphNode[];
  /** The object's class is not known, so any member of that name may be meant. */
  isOpen: boolean;
}

/** The members of a name that a value in the state's function has, judged by the value's origins. */
function tracedMembersOf(
  search: Search,
  state: State,
  value: Value,
  name: string,
  isDeep: boolean,
): Members & { isExact: boolean } {
  const {
    program: { relatives },
    tracer,
  } = search;
  const { unit, context, path } = state;
  const field = value === state.value ? fieldOf(path) : undefined;
  if (field) return { members: relatives.membersIn(field.parent!, name), isOpen: false, isExact: true };
  const valueRef = { unit, value, context };
  const origins = isDeep ? tracer.origins(valueRef) : tracer.nearOrigins(valueRef);
  let members: readonly GraphNode[] = NONE;
  let isOpen = !origins.length;
  let isExact = !isOpen;
  for (const origin of origins) {
    if (origin.kind === 'instance') members = union(members, relatives.membersIn(origin.symbol, name));
    // The result of an operator counts as `data`, but it may be an object.
    const isUnknown = origin.kind === 'unknown' || origin.kind === 'supplied' || origin.kind === 'data';
    isOpen ||= isUnknown;
    isExact &&= !isUnknown && origin.kind !== 'outside';
  }
  return { members, isOpen, isExact };
}

const objectOf = (use: Operation): Value | undefined =>
  use.kind === 'load' ? use.from : use.kind === 'store' ? use.object : undefined;

function union(a: readonly GraphNode[], b: readonly GraphNode[]): readonly GraphNode[] {
  return !a.length ? b : !b.length ? a : [...new Set([...a, ...b])];
}

/**
 * The members of a name that a value has, judged by its near origins and its declared type. `at` is where it is used.
 */
export function membersOf(search: Search, state: State, value: Value, name: string, at: number): Members {
  const { meanings, relatives } = search.program;
  const { unit } = state;
  if (!relatives.membersNamed(name, unit.file.language).length) return { members: NONE, isOpen: false };
  const traced = tracedMembersOf(search, state, value, name, false);
  if (traced.isExact) return traced;
  const named = unit
    .makersOf(value)
    .find((each) => each.kind === 'name' || each.kind === 'load' || each.kind === 'call');
  // A local variable has no reference of its own in the facts, but is part of the reference to its member.
  const isMember =
    (unit.isLinkedAt(at) || unit.isUnresolvedAt(at)) && unit.operationsAt(at).some((each) => objectOf(each) === value);
  if (!isMember && !named) return traced;
  const { symbols, isOpen } = isMember
    ? meanings.siblingOf(unit.path, at, name)
    : meanings.memberOf(unit.path, named!.at, name);
  const typed = symbols.flatMap((each) => [each, ...relatives.overridesOf(each)]);
  return { members: union(traced.members, typed), isOpen: isOpen && traced.isOpen };
}

/**
 * For an object whose class is not known nearby: the members that a deep trace finds, or else all members of the name.
 */
export function possibleMembersOf(search: Search, state: State, value: Value, name: string): readonly GraphNode[] {
  const { members, isOpen } = tracedMembersOf(search, state, value, name, true);
  return isOpen ? search.program.relatives.membersNamed(name, state.unit.file.language) : members;
}

/**
 * Calls `follow` for each method that may intercept the read of an attribute. One summary of such a method serves for
 * every attribute name, so this is a guess even where the class is known.
 */
export function guessReadHooks(
  search: Search,
  state: State,
  load: Load,
  follow: (guess: State, invocation: Invocation) => void,
): void {
  const { relatives } = search.program;
  const { unit } = state;
  const { at, name, from } = load;
  const { hooks } = unit.library.table;
  if (!hooks || !load.isAttribute || !search.mayGuess(state)) return;
  const isLinked = name !== ANY && unit.isLinkedAt(at);
  for (const hook of isLinked ? [hooks.readsAny] : [hooks.readsAny, hooks.readsMissing]) {
    if (!relatives.membersNamed(hook, unit.file.language).length) continue;
    const owner = isLinked
      ? unit.targetsAt(at)[0]?.parent
      : state.value === from
        ? fieldOf(state.path)?.parent
        : undefined;
    if (owner ? !isClass(owner) || !relatives.membersIn(owner, hook).length : isLinked) continue;
    const reason = `${name === ANY ? 'a member' : `\`${name}\``} may be read through \`${hook}\``;
    search.suppose(state, at, reason, (guess) => {
      const known = owner
        ? { members: relatives.membersIn(owner, hook), isOpen: false }
        : membersOf(search, state, from, hook, at);
      const access = accessorCall(at, from, load.to, load.handler);
      for (const method of known.isOpen ? possibleMembersOf(search, state, from, hook) : known.members)
        for (const invocation of invocationsOf(search, access, method)) follow(guess, invocation);
    });
  }
}

/** A member of a class that runs code when it is used, although it is not declared as an accessor. */
export interface Descriptor {
  /** The member is an instance of these classes, which have methods to get or set it. */
  types: readonly GraphNode[];
  /** Outside code has made the member from these functions, as `property` does. */
  accessors: readonly OriginOf<'function'>[];
}

export function descriptorOf(search: Search, member: GraphNode): Descriptor | undefined {
  if (!isClass(member.parent) || member.symbol.kind === 'property') return undefined;
  return remember(search.descriptors, member, () => findDescriptor(search, member)) ?? undefined;
}

function findDescriptor({ program, tracer, root }: Search, member: GraphNode): Descriptor | null {
  const hooks = program.libraryOf(member.file.path)?.table.hooks;
  const unit = hooks && program.unit(member.file.path);
  if (!unit || (isCallable(member) && unit.routinesOf(member).every(({ decorated }) => decorated === undefined)))
    return null;
  const origins = unit
    .definitionsOf(member)
    .flatMap(({ kind, from }) => (kind === 'define' ? tracer.origins({ unit, value: from, context: root }) : NONE));
  const types = only(origins, 'instance')
    .map(({ symbol }) => symbol)
    .filter((type) => [hooks.gets, hooks.sets].some((name) => program.relatives.membersIn(type, name).length));
  const accessors = namesOf(origins).some(unit.library.isAccessor) ? only(origins, 'function') : NONE;
  return types.length || accessors.length ? { types, accessors } : null;
}

export interface Invocation {
  call: Call;
  callee: OriginOf<'function'>;
}

/** A plain function that is stored in a class takes the receiver as its first argument. */
function invocationOf(call: Call, { routine, context }: OriginOf<'function'>): Invocation {
  const args = [positional(call.receiver), ...call.args];
  const callee = { kind: 'function' as const, routine, context, mode: 'direct' as const };
  return { call: routine.self === INERT ? callWith(call, { receiver: INERT, args }) : call, callee };
}

/** What runs if the language calls this member, which may be an assigned function and not a declared method. */
export function invocationsOf(search: Search, call: Call, member: GraphNode): Invocation[] {
  if (!isAccessor(member) || !hasFlag(member, SymbolFlag.Implicit))
    return only(search.tracer.ofSymbol(member), 'function').map((callee) => invocationOf(call, callee));
  // A property that the language calls, as an indexer is, runs the accessor that takes these arguments.
  const accessors = search.program.routinesOf(member).filter(({ parameters }) => parameters.length >= call.args.length);
  return accessors.map((routine) =>
    invocationOf(call, { kind: 'function', routine, context: search.root, mode: 'direct' }),
  );
}

/** What a descriptor runs for `access`, the synthetic call that stands for reading or writing the member. */
export function descriptorCalls(search: Search, unit: Unit, access: Call, descriptor: Descriptor): Invocation[] {
  const { gets, sets } = unit.library.table.hooks!;
  const { types, accessors } = descriptor;
  const onDescriptor = callWith(access, { receiver: INERT, args: [positional(access.receiver), ...access.args] });
  const methods = types.flatMap((type) => search.program.relatives.membersIn(type, access.args.length ? sets : gets));
  return [
    ...methods.flatMap((method) => invocationsOf(search, onDescriptor, method)),
    ...accessors
      .map((accessor) => invocationOf(access, accessor))
      .filter(({ call, callee }) => callee.routine.parameters.length >= call.args.length)
      .filter(({ call, callee }) => access.args.length || callee.routine.parameters.length === call.args.length),
  ];
}
