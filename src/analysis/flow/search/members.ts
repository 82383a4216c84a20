// Reading and writing members.
import type { GraphNode } from '../../../graph/graph';
import {
  ANY,
  FAILURE,
  INERT,
  type Call,
  type Load,
  type Operation,
  type Store,
  type Value,
} from '../../../facts/flow/ir';
import { isAccessor, isClass, isExtension, isField, isInstanceField } from '../program/relatives';
import type { Routine } from '../program/unit';
import { accessorCall } from './calls/binding';
import { enterFunction } from './calls/enter';
import { outOfYield } from './errors';
import { escapeByDescriptor, escapeByMutation } from './outside/escapes';
import { resumeCall } from './calls/exits';
import { descriptorCalls, descriptorOf, guessReadHooks, possibleMembersOf } from './interceptors';
import { originsOfBases, outsideNamesOf } from './outside/names';
import { intoOtherParts } from './outside/objects';
import { fieldOf, HIDDEN, inMember, isPosition, PLAIN } from './paths';
import type { Search } from './search';
import type { Caller, State } from './state';
import { assign, hold, mutateSymbol, holdInAllInstances } from './symbols';
import { quoted } from './wording';
import { namesOf, only } from './trace/origins';
import { notePatchesOf } from './calls/wrappers';
import { throughGetter } from './getters';

/** The names that a member may have. `ANY` alone if they are not known. */
export function namesAt(search: Search, { unit, context }: State, name: string, key: Value | undefined): string[] {
  return (key !== undefined && search.tracer.keys({ unit, value: key, context })) || [name];
}

/** The bodies of these members and of their overrides. */
export function bodiesOf({ program }: Search, members: readonly GraphNode[]): Routine[] {
  if (!members.length) return [];
  const all = program.relatives.withOverrides(members);
  program.requireFilesOf(all);
  const bodies: Routine[] = [];
  for (const member of all) bodies.push(...program.routinesOf(member));
  return bodies;
}

/** Whether a member is an embedded base. It is taken for its object, which has its members too. */
export function isEmbedded({ program }: Search, { unit }: State, { at, name }: Load | Store): boolean {
  if (!unit.library.table.structs?.areEmbedded || name === ANY || isPosition(name)) return false;
  return !unit.targetsAt(at).some(isInstanceField) && program.meanings.isEmbedded(unit.path, at);
}

/** An interface may describe an object from outside, and an outside base may fill the fields that its subclass declares. */
function mayBeSetOutside(search: Search, member: GraphNode): boolean {
  const { parent } = member;
  return !isClass(parent) || (isField(member) && namesOf(originsOfBases(search, parent!, 'base')).length > 0);
}

export function throughLoad(search: Search, state: State, load: Load): void {
  const { unit, path } = state;
  const { head } = path;
  const { at, name, to } = load;
  if (head && head.kind !== 'member') return;
  if (load.isStatus && name === FAILURE)
    return void (head?.name === FAILURE && search.go(search.step(state, at, 'is in the error'), to, path.rest));
  if (load.isStatus && !head)
    return void search.go(search.guess(state, at, 'the error of this call may quote it'), to, path);
  // The entries of a dictionary are kept as its elements, and come out of it as pairs.
  const isOfPair = unit.library.table.hasPairs && head && isPosition(name) && !isPosition(head.name);
  if (isOfPair || isEmbedded(search, state, load)) search.go(state, to, path);
  const targets = name === ANY ? [] : unit.targetsAt(at);
  const field = fieldOf(path);
  const members =
    field && name !== ANY && !targets.some(isExtension)
      ? search.program.relatives.membersIn(field.parent!, name)
      : targets;
  if (load.isCallee) {
    // calls.ts handles the receiver of a call. Here only the called member itself matters.
    const isHeld = head && (head.name === name || (path.rest.isLatent && inMember(path, name)));
    if (isHeld) search.go(state, to, path.rest);
  } else if (head?.name === HIDDEN && targets.length) {
    if (targets.some((member) => mayBeSetOutside(search, member)))
      search.go(search.guess(state, at, `\`${name}\` may be where outside code keeps it`), to, path.rest);
  } else {
    const isComputed = head !== undefined && head.name !== ANY;
    const isByCaller =
      isComputed && head.name !== HIDDEN && !isPosition(head.name) && throughGetter(search, state, load, head.name);
    const names = isByCaller ? [] : isComputed ? namesAt(search, state, name, load.key) : [name];
    const inner = names.map((each) => inMember(path, each)).find(Boolean);
    const how = name === ANY || isPosition(name) ? 'is taken out of a collection' : `is read as \`${name}\``;
    if (inner) search.go(inner.isLatent ? state : search.step(state, at, how), to, inner);
  }
  outOfYield(search, state, load);
  if (members.length) runOnRead(search, state, load, members);
  if (!path.isLatent && path !== PLAIN && search.mayGuess(state)) {
    if (!field && !targets.length && unit.isUnresolvedAt(at)) guessGetters(search, state, load);
    guessReadHooks(search, state, load, (guess, { call, callee }) => enterFunction(search, guess, call, callee));
  }
  if (field && name === ANY) {
    const reason = 'a member of an object is read by a computed name, which may run its methods';
    search.suppose(state, at, reason, (guess) => holdInAllInstances(search, guess, path));
  }
}

/** The object holds the value, so enter the getters, descriptors and methods that are read from it. */
function runOnRead(search: Search, state: State, load: Load, members: readonly GraphNode[]): void {
  for (const routine of bodiesOf(search, members)) {
    const isGetter = isAccessor(routine.symbol!);
    if (isGetter ? !routine.parameters.length : !load.isCallee) enterFromLoad(search, state, load, routine, isGetter);
    // A decorator has turned the method into a descriptor, which may run it as a getter.
    if (!isGetter && routine.decorated !== undefined && descriptorOf(search, routine.symbol!))
      enterFromLoad(search, state, load, routine, true);
  }
  for (const member of load.isAttribute ? members : []) {
    const descriptor = descriptorOf(search, member);
    if (!descriptor) continue;
    const access = accessorCall(load.at, load.from, load.to, load.handler);
    for (const { call, callee } of descriptorCalls(search, state.unit, access, descriptor))
      enterFunction(search, state, call, callee);
  }
}

/** Guesses which getter a read runs, where neither the linker nor the value's path tells the object's class. */
function guessGetters(search: Search, state: State, load: Load): void {
  const { at, name, isCallee } = load;
  const namesakes = search.program.relatives.membersNamed(name, state.unit.file.language);
  if (!namesakes.length || (isCallee && namesakes.every(({ symbol }) => symbol.kind === 'method'))) return;
  search.suppose(state, at, `\`${name}\` is read on something of unknown type, and may run a getter`, (guess) =>
    runOnRead(search, guess, load, possibleMembersOf(search, state, load.from, name)),
  );
}

/** A getter runs now. A method that is only read runs later, on this object. */
function enterFromLoad(search: Search, state: State, load: Load, routine: Routine, isGetter: boolean): void {
  const { unit, context, path } = state;
  if (routine.self === INERT) return;
  const call = accessorCall(load.at, load.from, load.to, load.handler);
  const resume: Caller['resume'] = (from, port, inner) => {
    if (isGetter || port.kind === 'receiver') resumeCall(search, from, call, 'direct', port, inner);
    else search.go(from, load.to, search.paths.prefix({ kind: 'exit', port }, inner));
  };
  const entering = search.step(state, load.at, `is in the object on which ${routine.label} runs`);
  search.summaries.enter(
    { unit, call, context, mode: isGetter ? 'direct' : 'loose', state: entering, resume },
    routine,
    search.root,
    routine.self,
    path,
  );
}

/** The object holds the value, so enter the setters that run on it, which may read its other fields. */
export function intoOwnSetters(search: Search, state: State): void {
  const { unit, value } = state;
  for (const store of unit.storesInto(value)) {
    const setters = store.isFresh || store.name === ANY ? [] : unit.assignedBy(store).filter(isAccessor);
    if (setters.length) runSetters(search, state, store, setters);
  }
}

/** The setters and descriptors among the members get what is stored. */
function runSetters(search: Search, state: State, store: Store, members: readonly GraphNode[]): void {
  const { unit } = state;
  const access = accessorCall(store.at, store.object, INERT, unit.ownerOf(store.object).thrown, [store.from]);
  for (const member of members) {
    for (const routine of isAccessor(member) ? bodiesOf(search, [member]) : []) {
      if (routine.parameters.length)
        enterFunction(search, state, access, { kind: 'function', routine, context: search.root, mode: 'direct' });
    }
    const descriptor = descriptorOf(search, member);
    for (const { call, callee } of descriptor ? descriptorCalls(search, unit, access, descriptor) : [])
      enterFunction(search, state, call, callee, (from, path) => mutateSymbol(search, from, member, path));
  }
}

/** A computed name may be that of any setter of the object's class. */
function guessSetters(search: Search, state: State, store: Store): void {
  const { unit, context } = state;
  for (const { symbol } of only(search.tracer.nearOrigins({ unit, value: store.object, context }), 'instance')) {
    search.suppose(state, store.at, 'a member is set by a computed name, which may run a setter', (guess) => {
      const members = [...search.program.relatives.family(symbol)].flatMap(({ children }) => children);
      runSetters(
        search,
        guess,
        store,
        members.filter((each) => store.name === ANY || each.symbol.name === store.name),
      );
    });
  }
}

/** `Object.assign` and the like set members too. The value is one of the call's later arguments, or in one. */
export function guessFilledSetters(search: Search, state: State, { at, name: filler, args }: Call): void {
  const { value, path } = state;
  const name = state.unit.library.has('copiesMembers', filler) && path.head?.kind === 'member' ? path.head.name : ANY;
  const store: Store = { kind: 'store', at, from: value, object: args[0]!.value, name };
  const member = inMember(path, ANY);
  if (member) guessSetters(search, search.altered(state, value, member), store);
}

/** The value is stored in a member that no class or module of the workspace declares. */
function intoUndeclared(search: Search, state: State, { at, name, object }: Store): void {
  const { unit, context } = state;
  const { meanings } = search.program;
  intoOtherParts(search, state, object, at);
  const valueRef = { unit, value: object, context };
  const origins = search.tracer.nearOrigins(valueRef);
  if (namesOf(origins).some(unit.library.isEnvironment)) return;
  const isImported = (maker: Operation): boolean =>
    maker.kind === 'name' && !!maker.isOuter && !maker.isFree && !unit.targetsAt(maker.at).length;
  const isModule = unit.makersOf(object).some(isImported) && !namesOf(origins).length;
  if (isModule || namesOf(origins).some(unit.library.isShared))
    search.gapAt(state, 'reflection', at, 'it is added to a module while the program runs: check who reads it there');
  const isTypedOutside =
    name !== ANY &&
    origins.every(({ kind }) => kind === 'unknown' || kind === 'symbol') &&
    meanings.isOutside(unit.path, at) &&
    !meanings.isBuiltin(unit.path, at);
  // Even a client that a table describes may send what is set on it, as with default headers.
  const outside = outsideNamesOf(search, origins).find((each) => !unit.library.isSelfContained(each));
  escapeByMutation(search, state, at, outside ?? (isTypedOutside ? '' : undefined));
}

export function throughStore(search: Search, state: State, store: Store): void {
  const { unit, path } = state;
  const { paths, program } = search;
  const { at, name, object, isFresh } = store;
  const targets = name === ANY ? [] : unit.assignedBy(store);
  const how = name === ANY || isPosition(name) ? 'is put into a collection' : `is stored as \`${name}\``;
  const next = path.isLatent ? state : search.step(state, at, how);
  if (!isFresh) {
    runSetters(search, state, store, targets);
    if (!targets.length) intoUndeclared(search, next, store);
    if (name !== ANY && !search.looseEnds.usedNames.has(name)) search.looseEnds.usedNames.set(name, state);
    for (const member of targets) escapeByDescriptor(search, next, at, member);
    if (store.key !== undefined) guessSetters(search, state, store);
    for (const member of targets) notePatchesOf(search, state, member);
  }

  if (isEmbedded(search, state, store)) search.go(next, object, path, true);
  const field = targets.find(isInstanceField);
  for (const symbol of targets) {
    if (isInstanceField(symbol) || symbol.parent?.symbol.kind === 'interface') {
      if (!path.isLatent) search.arrive(next, symbol.symbol.id);
    } else if (!isFresh || !unit.ownerOf(object).parent) {
      if (!isAccessor(symbol) || isFresh) assign(search, next, symbol, path, false);
    }
  }
  for (const each of namesAt(search, state, name, store.key))
    search.go(next, object, paths.member(each, path, field), !isFresh);

  const isOpen = isFresh ? !targets.length : unit.isUnresolvedAt(at);
  if (name === ANY || !isOpen) return;
  const namesakes = program.relatives.membersNamed(name, unit.file.language);
  for (const member of namesakes) {
    if (isFresh && member.parent?.symbol.kind === 'class') continue;
    const penalty = search.penaltyFor(next, member, namesakes.length);
    if (!search.mayGuess(next, penalty)) continue;
    const reason = `\`${name}\` is set on something of unknown type, and may mean ${quoted(member)}`;
    const guess = search.guess(next, at, reason, unit, penalty);
    if (!isFresh) {
      search.later(guess, () => {
        runSetters(search, guess, store, [member]);
        notePatchesOf(search, guess, member);
      });
    }
    if (!isField(member)) continue;
    if (!path.isLatent) search.arrive(guess, member.symbol.id);
    if (!isFresh) hold(search, guess, member, path);
  }
}
