// Mutation. When the value is put into an object, every alias of that object holds it too. This file follows the object
// backward to where it came from, and the search goes forward again from there. After
// `const list = cart.items; list.push(secret)`, the value is therefore in `cart.items` as well as in `list`.
import type { GraphNode } from '../../../graph/graph';
import { ANY, INERT, type Call, type Load, type Value } from '../../../facts/flow/ir';
import { isAccessor, isInstanceField } from '../program/relatives';
import type { Routine } from '../program/unit';
import { constructorsRunBy } from './calls/enter';
import { constructs, resumeCall } from './calls/exits';
import { addsToItsObject, outsideCallOf } from './calls/outside-call';
import { descriptorCalls, descriptorOf, guessReadHooks, type Invocation } from './interceptors';
import { bodiesOf, isEmbedded, namesAt } from './members';
import { accessorCall, callWith, type Mode } from './calls/binding';
import { namesOf, only } from './trace/origins';
import { decoratorsOf } from './outside/names';
import { intoOtherParts } from './outside/objects';
import { fieldOf, flattened, HIDDEN, inMember, isChanged } from './paths';
import type { Search } from './search';
import type { Caller, Context, State } from './state';
import { mutateSymbol, holdInAllInstances } from './symbols';
import { quoted } from './wording';
import { notePatchesOf, noteProxy } from './calls/wrappers';

/** The object in a member was mutated, so follow it back to each object that was stored in that member. */
export function toStoredObjects(search: Search, state: State): void {
  const { unit, value, path } = state;
  for (const { name, from } of unit.storesInto(value))
    if (inMember(path, name)) search.go(state, from, path.rest, true);
  for (const user of unit.usersOf(value)) {
    const behaviour = user.kind === 'call' && user.receiver === value && unit.library.methodBehaviour(user.name);
    if (behaviour !== 'adds' && behaviour !== 'extends') continue;
    for (const argument of (user as Call).args)
      search.go(state, argument.value, behaviour === 'adds' ? path.rest : path, true);
  }
}

export function toOtherNames(search: Search, state: State): void {
  const { unit, value, path } = state;
  for (const maker of unit.makersOf(value)) {
    switch (maker.kind) {
      case 'copy':
        if (path.head || !maker.isIntoCell) search.go(state, maker.from, path, true);
        break;
      case 'overwrite':
        if (path.head) search.go(state, maker.from, path, true);
        break;
      case 'await':
      case 'return':
        search.go(state, maker.from, path, true);
        break;
      case 'spread':
      case 'absorb':
        // The copy is a different collection, but it shares its elements with the original.
        if (isChanged(path)) search.go(state, maker.from, search.paths.reordered(path), true);
        break;
      case 'catch':
        search.go(state, maker.from, search.paths.prefix({ kind: 'thrown', name: '' }, path), true);
        break;
      case 'throw':
        search.go(state, maker.from, path.rest, path.depth > 1);
        break;
      case 'name':
        if (maker.isFree && !unit.targetsAt(maker.at).length) noteGlobal(search, state, maker);
        if (maker.isOuter) for (const symbol of unit.targetsAt(maker.at)) mutateSymbol(search, state, symbol, path);
        break;
      case 'class':
        holdInAllInstances(search, state, path);
        break;
      case 'import':
        if (unit.library.isEnvironment(maker.name)) intoEnvironment(search, state, maker.at);
        if (unit.library.globalObjects.has(maker.name) || unit.library.isShared(maker.name))
          noteGlobal(search, state, maker);
        break;
      case 'load':
        intoObject(search, state, maker);
        break;
      case 'call':
        if (maker.form !== 'protocol' && maker.form !== 'patch' && maker.form !== 'base')
          intoCallee(search, state, maker);
    }
  }
}

function noteGlobal(search: Search, state: State, { at, name }: { at: number; name: string }): void {
  if (!state.path.isLatent)
    search.gapAt(state, 'reflection', at, `it is left in the global \`${name}\`, which any code can read`);
}

function intoEnvironment(search: Search, state: State, at: number): void {
  search.arrive(state, 'io:env');
  // The environment holds text, so there is nothing inside a variable that could be changed.
  if (state.path.isLatent || isChanged(state.path)) return;
  search.gapAt(state, 'reflection', at, 'it is left in the environment, which any code can read');
}

function intoObject(search: Search, state: State, load: Load): void {
  const { unit, path, value, context } = state;
  const targets = load.name === ANY ? [] : unit.targetsAt(load.at);
  if (isEmbedded(search, state, load)) return void search.go(state, load.from, path, true);
  const origins = search.tracer.nearOrigins({ unit, value, context });
  // An object whose construction is visible is followed individually. Any other stands for every instance of its class.
  const standsForAllInstances = fieldOf(path) && !origins.every(({ kind }) => kind === 'instance' || kind === 'symbol');
  if (standsForAllInstances) holdInAllInstances(search, state, path);
  if (!targets.length) {
    const names = namesOf(origins);
    if (names.some(unit.library.isEnvironment)) return intoEnvironment(search, state, load.at);
    if (unit.library.classMembers.has(load.name) && !path.isLatent)
      search.gapAt(
        state,
        'reflection',
        load.at,
        `it is stored through \`${load.name}\`, where every instance can read it`,
      );
    if (names.some(unit.library.isShared)) noteGlobal(search, state, load);
    // A value that is left inside an outside module is not followed back out of it.
    if (
      names.length &&
      names.every((name) => name && !name.includes('(')) &&
      path.head?.kind === 'member' &&
      path.head.name === HIDDEN
    )
      return;
    if (addsToItsObject(unit, value)) search.go(state, load.from, search.paths.member(ANY, path.rest), true);
    intoOtherParts(search, state, load.from, load.at);
  }
  for (const symbol of targets) {
    notePatchesOf(search, state, symbol);
    if (isAccessor(symbol)) continue;
    if (!isInstanceField(symbol) && symbol.parent?.symbol.kind !== 'interface')
      mutateSymbol(search, state, symbol, path);
    else if (!path.isLatent) search.arrive(state, symbol.symbol.id);
    if (isInstanceField(symbol) && isSharedByClass(search, symbol)) {
      const reason = `${quoted(symbol)} is made once in the body of its class, so all instances may share it`;
      search.suppose(state, load.at, reason, (guess) => mutateSymbol(search, guess, symbol, path));
    }
  }
  const getters = bodiesOf(search, targets.filter(isAccessor));
  const call = accessorCall(load.at, load.from, load.to, load.handler);
  for (const routine of getters) intoResult(search, state, call, routine, search.root, 'direct');
  if (load.isAttribute) intoInterceptors(search, state, load, call);
  const field = targets.find(isInstanceField);
  // The field's own readers have been found by now. What remains is a use of the outer object as a whole.
  const outward =
    standsForAllInstances && path.depth > 1 && !(unit.library.table.structs && context.routine)
      ? search.guess(state, load.at, 'it is deep inside this object, which may be used whole')
      : state;
  for (const name of namesAt(search, state, load.name, load.key))
    search.go(outward, load.from, search.paths.changed(name, path, field), true);
}

/** Whether the field is given an object in a class body, which runs once, and not for each instance. */
function isSharedByClass({ program }: Search, field: GraphNode): boolean {
  const unit = program.unit(field.file.path);
  const definitions = unit?.definitionsOf(field) ?? [];
  return (
    definitions.length > 0 &&
    definitions.every(({ kind, from }) => kind === 'define' && unit!.ownerOf(from).self === INERT)
  );
}

/** The mutated object may have come from a descriptor, or from a method such as `__getattr__`. */
function intoInterceptors(search: Search, state: State, load: Load, access: Call): void {
  const into = (from: State, { call, callee }: Invocation): void =>
    intoResult(search, from, call, callee.routine, callee.context, 'direct');
  for (const member of load.name === ANY ? [] : state.unit.targetsAt(load.at)) {
    const descriptor = descriptorOf(search, member);
    if (!descriptor) continue;
    for (const each of descriptorCalls(search, state.unit, access, descriptor)) into(state, each);
    for (const routine of bodiesOf(search, [member])) intoResult(search, state, access, routine, search.root, 'direct');
  }
  guessReadHooks(search, state, load, into);
}

function intoResult(search: Search, state: State, call: Call, routine: Routine, outer: Context, mode: Mode): void {
  const { unit, context, path } = state;
  const resume: Caller['resume'] = (from, port, inner) => resumeCall(search, from, call, mode, port, inner);
  const next = search.step(state, call.at, `is in what ${routine.label} returned`);
  const { isCache, isSelfContained } = routine.unit.library;
  if (decoratorsOf(search, routine).some((name) => isCache(name) || !isSelfContained(name))) {
    const guess = search.guess(next, call.at, `a decorator may give every caller of ${routine.label} the same object`);
    search.go(search.after(guess, routine.unit, search.root), routine.result, path);
  }
  search.summaries.enter({ unit, call, context, mode, state: next, resume }, routine, outer, routine.result, path);
}

/** The mutated member of a new object may have come from an argument of its constructor. */
function intoConstructor(search: Search, state: State, call: Call, type: GraphNode): void {
  const { root } = search;
  const { unit, context, path } = state;
  const routines = constructorsRunBy(search, unit, call, type);
  const resume: Caller['resume'] = (from, port, inner) =>
    resumeCall(search, from, callWith(call, { form: 'new' }), 'direct', port, inner);
  for (const routine of routines)
    search.summaries.enter({ unit, call, context, mode: 'direct', state, resume }, routine, root, routine.self, path);
  if (routines.length) return;
  const fields = unit.library.table.structs
    ? type.children.filter(isInstanceField).map(({ symbol }) => symbol.name)
    : [];
  const isPositional = fields.length === call.args.length && !type.outgoing.some(({ kind }) => kind === 'extends');
  call.args.forEach(({ value, label }, position) => {
    const field = label ?? (isPositional ? fields[position] : undefined);
    const isOfOtherField = field !== undefined && fields.includes(field) && !inMember(path, field);
    if (!isOfOtherField) search.go(state, value, path.rest, true);
  });
}

/**
 * An outside function may give one of its inputs or their elements, as `random.choice` does, or a new collection of the
 * same objects, as `flat` and `dict` do. A change to those objects then shows in the inputs.
 */
function intoPickedInputs(search: Search, state: State, call: Call, inputs: readonly Value[]): void {
  const { paths } = search;
  const { unit, path } = state;
  const isPicked = unit.library.has('picks', call.name);
  if (path.isLatent || !path.head || !(isPicked || (isChanged(path) && path.depth === 2))) return;
  const guess = search.guess(state, call.at, `what \`${call.name}\` gave was changed, and may be a part of its inputs`);
  for (const input of inputs) {
    search.go(guess, input, paths.changed(ANY, isPicked ? path : flattened(path)), true);
    if (isPicked) search.go(guess, input, path, true);
  }
}

/** Whether the call only fetches a part of an object that is a sink, as `Header()` does of a response in Go. */
function isPartOfSink({ tracer }: Search, { unit, context }: State, call: Call, object: Value): boolean {
  return (
    object !== INERT &&
    !call.args.length &&
    namesOf(tracer.callees(unit, call, context)).some((name) => unit.library.sinksOf(name).length)
  );
}

function intoCallee(search: Search, state: State, call: Call): void {
  const { paths } = search;
  const { unit, context, path } = state;
  const callees = search.tracer.callees(unit, call, context);
  for (const { routine, context: outer, mode } of only(callees, 'function'))
    if (!constructs(call, routine)) intoResult(search, state, call, routine, outer, mode);
  const converts = unit.library.table.structs?.callsConvert && call.form !== 'new' && only(callees, 'class').length > 0;
  for (const { value } of converts ? call.args : []) search.go(state, value, path, true);
  for (const { symbol } of isChanged(path) ? only(callees, 'class') : []) intoConstructor(search, state, call, symbol);
  if (callees.every(({ kind }) => kind === 'function' || kind === 'symbol' || kind === 'class')) return;
  const { behaviour, mayKeep, object } = outsideCallOf(unit, call, namesOf(callees));
  if (namesOf(callees).some(unit.library.isProxyMaker)) noteProxy(search, state, call.at, 'put into');
  if (!path.isLatent && namesOf(callees).some((name) => unit.library.sinksOf(name).includes('io:database'))) {
    const reason = `it is put into what \`${call.name}\` loaded, whose changes an ORM may save`;
    search.arrive(search.guess(state, call.at, reason), 'io:database');
  }
  const isSlice = unit.library.has('slices', call.name) && path.head?.kind === 'member' && path.head.name === HIDDEN;
  if (isSlice || namesOf(callees).some(unit.library.isView)) {
    const guess = search.guess(
      state,
      call.at,
      `what \`${call.name}\` gave was changed, and may share its contents with its input`,
    );
    for (const input of [object, call.form === 'new' ? INERT : call.callee, ...call.args.map(({ value }) => value)])
      search.go(guess, input, paths.member(HIDDEN, flattened(path)), true);
  }
  if (call.form === 'new' && !behaviour) return;
  holdInAllInstances(search, state, path);
  const inputs = [object, ...call.args.map(({ value }) => value)];
  const mutate = (values: readonly number[], inner = path): void =>
    values.forEach((each) => search.go(state, each, inner, true));
  if (!behaviour || behaviour === 'rearranges') intoPickedInputs(search, state, call, inputs);
  if (behaviour === 'adds' && unit.library.has('givesReceiver', call.name)) {
    mutate([object]);
  } else if (behaviour === 'takes' || behaviour === 'takesByKey' || behaviour === 'adds') {
    const keys = behaviour === 'takesByKey' && call.args[0] ? namesAt(search, state, ANY, call.args[0].value) : [ANY];
    for (const key of keys) mutate(inputs.slice(0, behaviour === 'takes' ? 2 : 1), paths.changed(key, path));
    // The result may be a default that was given after the key.
    if (behaviour !== 'adds' || unit.library.has('setsByKey', call.name)) mutate(inputs.slice(2));
  } else if (behaviour === 'collects') {
    if (path.depth > 1) mutate(inputs, path.rest);
  } else if (behaviour === 'binds') {
    mutate([call.receiver]);
  } else if (behaviour === 'fillsFirst') {
    mutate(inputs.slice(1, path.depth > 1 ? undefined : 2));
  } else if (behaviour === 'keeps' || behaviour === 'maps' || behaviour === 'chains') {
    if (path.depth > 1 || isChanged(path) || behaviour === 'chains' || unit.library.has('givesInput', call.name))
      mutate(inputs, paths.reordered(path));
  } else if (behaviour === 'rearranges') {
    // What `entries` and `items` give still holds the same objects.
    if (path.depth > 2) mutate(inputs, paths.changed(ANY, path.rest.rest));
  } else if (!behaviour) {
    const isHidden = path.head?.kind === 'member' && path.head.name === HIDDEN;
    const guess = search.guess(
      state,
      call.at,
      `what \`${call.name}\` returned was changed, and may be a part of its inputs`,
    );
    if (mayKeep || (isHidden && isPartOfSink(search, state, call, object)))
      search.go(guess, call.receiver, isHidden ? path : paths.member(HIDDEN, path), true);
    for (const input of path.depth > 2 ? inputs.slice(1) : [])
      search.go(guess, input, paths.changed(ANY, path.rest.rest), true);
    if (!fieldOf(path) && !isHidden && callees.some(({ kind }) => kind === 'unknown'))
      search.gapAt(state, 'call', call.at, 'it is put into what a call returned, and what that call runs is not known');
  }
}
