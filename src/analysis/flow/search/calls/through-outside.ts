// Calls of code outside the workspace, which passes its inputs to its result, its receiver and its callbacks.
import { ANY, FAILURE, INERT, type Call, type Value } from '../../../../facts/flow/ir';
import type { Unit } from '../../program/unit';
import { intoLooseRequest } from '../frameworks/round-trips';
import { callWith } from './binding';
import { fromCallback, noteUntracedArguments, toCallbacks } from './callbacks';
import { intoError, intoRejection, isHandledHere } from '../errors';
import { isOnlyInherited } from '../outside/child-environment';
import { intoCreatedModel } from '../outside/client-hooks';
import { escapeByCall } from '../outside/escapes';
import { addsToItsObject, outsideCallOf, labelOf, type OutsideCall } from './outside-call';
import { noteHazard } from '../hazards';
import { guessFilledSetters, namesAt } from '../members';
import { intoArguments, intoDetached, intoHooks, intoOwnHooks } from '../outside/objects';
import { fieldOf, flattened, HIDDEN, inMember, PENDING_ERROR, PLAIN, positionOf, RENDERED, type Path } from '../paths';
import type { Search } from '../search';
import type { State } from '../state';
import { holdInAllInstances } from '../symbols';
import { namesOf, only } from '../trace/origins';
import { noteProxy } from './wrappers';
import { isResponse } from '../frameworks/routes';
import { intoTemplates, noteRenderedDocuments } from '../frameworks/templates';

export function throughOutsideCall(search: Search, given: State, call: Call, names: readonly string[]): void {
  const state = isCarried(search, given, call, names)
    ? search.guess(given, call.at, `it is in the context that \`${call.name}\` is given, which may be read there`)
    : given;
  const { unit, value, path } = state;
  const outsideCall = withoutRoutes(search, state, outsideCallOf(unit, call, names));
  const position = call.args.findIndex((argument) => argument.value === value);
  if (isResponse(search, path) || isOnlyNamed(search, state, call)) return;
  if (position >= 0 && outsideCall.behaviour === 'fills' && unit.library.has('onlyFills', call.name)) return;
  if (position > 0 && !call.args[0]!.label && !path.isLatent && names.some(unit.library.isVerifier)) return;
  if (!path.isLatent) intoFramework(search, state, outsideCall, position >= 0);
  if (!path.isLatent && position >= 0) intoLooseRequest(search, state, call);
  if (isRendered(search, state, outsideCall, position >= 0)) return;
  if (position >= 0 && names.some(unit.library.isProxyMaker)) noteProxy(search, state, call.at, 'given to');
  const isUndescribed = escapeByCall(search, state, outsideCall);
  const failure = failureOf(state, outsideCall, position);
  if (failure) intoError(search, state, call, labelOf(outsideCall), failure);
  // A consumer may still run the methods of an object of the workspace, and give back their errors.
  const isConsumed = position >= 0 && names.some(unit.library.isConsumer) && !fieldOf(path);
  if (path.head?.kind === 'exit')
    return outsideCall.behaviour === 'tests' || isConsumed
      ? undefined
      : fromCallback(search, state, outsideCall, path.head.port, path.rest);
  if (path.head?.kind === 'instance') return;
  if ((position >= 0 || names.some(unit.library.isObjectSink)) && !path.isLatent)
    leaveProgram(search, state, outsideCall);
  if (position === 0 && isConsumed && unit.library.quoting.has(call.name))
    intoError(search, state, call, labelOf(outsideCall));
  if (position >= 0 && !path.isLatent) intoCreatedModel(search, state, call);
  if (isConsumed || (position >= 0 && isOnlyInherited(search, state, outsideCall))) return;
  // The value has left the program, so whether any of it comes back is only a guess.
  const hasLeft = position >= 0 && names.some((name) => unit.library.sinksOf(name).length);
  const isBuried = !outsideCall.behaviour && path.depth > 2;
  const from =
    hasLeft || isBuried
      ? search.guess(state, call.at, `what ${labelOf(outsideCall)} gives back may contain it`)
      : state;
  const next = search.step(from, call.at, `goes through ${labelOf(outsideCall)}`);
  if (!outsideCall.behaviour && !path.isLatent) intoArguments(search, next, call, path, isUndescribed);
  if (position >= 0 && !path.isLatent && (isUndescribed || names.some(unit.library.isRunner)))
    noteUntracedArguments(search, state, outsideCall);
  if (!path.isLatent && mayRunHooks(outsideCall)) (position >= 0 ? intoHooks : intoOwnHooks)(search, next, call);
  if (position === 0 && unit.library.quoting.has(call.name)) intoError(search, next, call, labelOf(outsideCall));
  if (outsideCall.behaviour === 'fills' && !path.isLatent) return fillArguments(search, next, call, flattened(path));
  if (call.receiver === value) fromReceiver(search, next, outsideCall);
  call.args.forEach(({ value: given, label }, index) => {
    const inner = label === '*' || label === '**' ? inMember(path, ANY) : path;
    if (given === value && inner) fromArgument(search, next, outsideCall, index, inner, label);
  });
}

/** Whether the call takes only the name of the class from the object that holds the value, as a helper of `toString` does. */
function isOnlyNamed({ tracer }: Search, { unit, value, context }: State, { name, args }: Call): boolean {
  if (!unit.library.has('namesClass', name) || args.length !== 1 || args[0]!.value !== value) return false;
  const origins = tracer.nearOrigins({ unit, value, context });
  return origins.length > 0 && origins.every(({ kind }) => kind === 'instance');
}

/** Whether the value is in a carrier, which is passed to something that does not just make another. */
function isCarried({ tracer }: Search, { unit, value, context }: State, call: Call, names: readonly string[]): boolean {
  const { table, isCarrier } = unit.library;
  if (!table.carriers || call.receiver === value || names.some((name) => isCarrier(`${name}()`))) return false;
  return namesOf(tracer.nearOrigins({ unit, value, context })).some(isCarrier);
}

/** Renderers and savers are sinks that may do more besides, so the call is followed as any other too. */
function intoFramework(search: Search, state: State, outsideCall: OutsideCall, isArgument: boolean): void {
  const { call, names } = outsideCall;
  const { isRenderer, isSaver, isCopier } = state.unit.library;
  if (isArgument && names.some(isCopier))
    search.arrive(search.guess(state, call.at, `${labelOf(outsideCall)} may print a value that it rejects`), 'io:log');
  if (isArgument && names.some(isRenderer))
    search.arrive(search.step(state, call.at, `is rendered by ${labelOf(outsideCall)}`), 'io:network');
  if (call.receiver === state.value && names.some(isSaver))
    search.arrive(search.step(state, call.at, `is saved by ${labelOf(outsideCall)}`), 'io:database');
}

/**
 * Gives the value to the templates that a renderer runs, and returns whether that is all the call does with it. What
 * the renderer gives back holds the value too: a page, or the model that it was called on.
 */
function isRendered(search: Search, state: State, outsideCall: OutsideCall, isArgument: boolean): boolean {
  const { unit, path } = state;
  const { call, names, object } = outsideCall;
  if (!names.some((name) => unit.library.isRenderer(name) && !unit.library.isSelfContained(name))) return false;
  const next = search.step(state, call.at, `is rendered by ${labelOf(outsideCall)}`);
  if (path.isLatent) return false;
  if (!intoTemplates(search, next, unit.file.language, path)) {
    if (isArgument) noteRenderedDocuments(search, next, call.at);
    return false;
  }
  search.go(next, call.to, object === INERT ? flattened(path) : search.paths.member(HIDDEN, flattened(path)));
  if (isArgument) search.go(next, object, search.paths.member(RENDERED, path), true);
  if (isHandledHere(state, call.handler)) intoError(search, next, call, labelOf(outsideCall));
  return true;
}

/** The value comes out in what the call's arguments point to, and in its error. */
export function fillArguments(search: Search, state: State, { at, args, to }: Call, path: Path): void {
  for (const { value } of args) if (value !== state.value) search.go(state, value, path, true);
  search.go(search.guess(state, at, 'the error of this call may quote it'), to, PLAIN);
}

/** The class of the error in which the call is known to quote this input. A sink quotes its path or command only. */
function failureOf(
  { unit: { library } }: State,
  { call, names, object }: OutsideCall,
  position: number,
): string | undefined {
  if (position > 0 && names.some((name) => library.sinksOf(name).length)) return undefined;
  const isLookup = position === 0 && call.args.length === 1 && object !== INERT && library.quoting.has(call.name);
  return library.failureOf(isLookup ? [call.name] : names.filter((name) => position >= 0 || name.includes('(')));
}

/** A second argument can make even a well-known function do more: `json.dumps(value, cls=Encoder)`, `format(a, b)`. */
function mayRunHooks({ behaviour, object, call }: OutsideCall): boolean {
  return (
    !behaviour ||
    behaviour === 'fills' ||
    ((behaviour === 'computes' || behaviour === 'tests') && object === INERT && call.args.length > 1)
  );
}

/** A `get` whose last argument is a function registers a route and is not a lookup: `app.get(path, handler)`. */
function withoutRoutes({ tracer }: Search, { unit, context }: State, outsideCall: OutsideCall): OutsideCall {
  const { behaviour, call } = outsideCall;
  if (behaviour !== 'takesByKey' || call.args.length < 2) return outsideCall;
  const last = tracer.nearOrigins({ unit, value: call.args.at(-1)!.value, context });
  return only(last, 'function').length ? { ...outsideCall, behaviour: undefined } : outsideCall;
}

function leaveProgram(search: Search, state: State, outsideCall: OutsideCall): void {
  const { unit } = state;
  const { call, names } = outsideCall;
  for (const name of names)
    if (!search.looseEnds.outsideCalls.has(name)) search.looseEnds.outsideCalls.set(name, state);
  const sinks = names.flatMap((name) => unit.library.sinksOf(name));
  const next = search.step(state, call.at, `is passed to ${labelOf(outsideCall)}`);
  for (const io of sinks) search.arrive(next, io);
  if (sinks.includes('io:log')) noteHazard(search, next, 'redirected');
  for (const [io, matches] of unit.library.possibleSinks)
    if (names.some(matches))
      search.arrive(search.guess(next, call.at, `${labelOf(outsideCall)} may pass it to ${io}`), io);
}

function fromReceiver(search: Search, state: State, outsideCall: OutsideCall): void {
  const { paths } = search;
  const { path } = state;
  const { call, behaviour } = outsideCall;
  const element = inMember(path, ANY);
  const isPending = path.head?.kind === 'member' && path.head.name === PENDING_ERROR;
  if (isPending && outsideCall.names.some(state.unit.library.givesCallbackErrors))
    return void search.go(state, call.to, paths.member(FAILURE, path.rest));
  // Whatever was at one position may now be at another.
  if (positionOf(path) !== undefined && behaviour !== 'tests' && behaviour !== 'chains')
    search.go(state, call.receiver, paths.reordered(path), true);
  switch (behaviour) {
    case 'tests':
    case 'extends':
      return;
    case 'takesByKey': {
      const [key] = call.args;
      const names = key && path.head ? namesAt(search, state, ANY, key.value) : [ANY];
      const inner = names.map((name) => inMember(path, name)).find(Boolean);
      if (inner) return void search.go(state, call.to, inner);
      const stored = path.head?.kind === 'member' ? path.head.name.toLowerCase() : undefined;
      if (!names.some((name) => name.toLowerCase() === stored)) return;
      const reason = `\`${call.name}\` may ignore the case of its key, as it does for headers`;
      return void search.go(search.guess(state, call.at, reason), call.to, path.rest);
    }
    case 'adds':
      // `set` gives the collection, `setdefault` an element and `splice` some of them.
      search.go(state, call.to, paths.reordered(path));
      if (state.unit.library.has('givesReceiver', call.name)) return;
      return void (element && search.go(state, call.to, element));
    case 'chains':
      return throughChain(search, state, outsideCall);
    case 'calls':
    case 'applies':
      // A collection's method is not one of its elements.
      return addsToItsObject(state.unit, call.receiver) ? undefined : fromCollection(search, state, outsideCall, path);
    default:
      fromCollection(search, state, outsideCall, path);
  }
}

/** The first callback takes a value and the second a failure, unless the method only catches, or only finishes. */
function throughChain(search: Search, state: State, outsideCall: OutsideCall): void {
  const { path } = state;
  const { call } = outsideCall;
  const hasFailed = path.head?.kind === 'thrown';
  intoRejection(search, state);
  const { library } = state.unit;
  const index = library.has('catches', call.name) ? Number(hasFailed) - 1 : Number(hasFailed);
  const taker = library.has('finishes', call.name) ? undefined : call.args[index];
  if (!taker || taker.value === INERT) return void search.go(state, call.to, path);
  toCallbacks(
    search,
    state,
    outsideCallOf(state.unit, callWith(call, { args: [taker] }), outsideCall.names),
    hasFailed ? path.rest : path,
  );
}

function fromArgument(
  search: Search,
  state: State,
  outsideCall: OutsideCall,
  index: number,
  path: Path,
  label?: string,
): void {
  const { paths } = search;
  const { call, behaviour, mayKeep } = outsideCall;
  const { library } = state.unit;
  const mutate = (object: Value, inner: Path): void => void search.go(state, object, inner, true);
  switch (behaviour) {
    case 'tests':
    case 'chains':
      return;
    case 'adds': {
      const keys =
        index === 1 && call.args.length === 2 && library.has('setsByKey', call.name)
          ? namesAt(search, state, ANY, call.args[0]!.value)
          : [ANY];
      return keys.forEach((key) => mutate(call.receiver, paths.member(key, path)));
    }
    case 'extends':
      search.go(state, call.to, flattened(path));
      return mutate(
        call.receiver,
        label && !label.startsWith('*')
          ? paths.member(label, path)
          : path.head
            ? paths.reordered(path)
            : paths.member(ANY, path),
      );
    case 'takesByKey':
      return void (index > 0 && search.go(state, call.to, path));
    case 'collects':
      // An array may stand for all the arguments.
      if (path.head?.kind === 'member' && !path.head.field) search.go(state, call.to, paths.reordered(path));
      return void search.go(state, call.to, paths.member(ANY, path));
    case 'rejects':
      return void search.go(state, call.to, paths.prefix({ kind: 'thrown', name: '' }, path));
    case 'fillsFirst':
      search.go(state, call.to, path);
      if (index === 0) return;
      guessFilledSetters(search, search.altered(state, state.value, path), call);
      if (path.head) mutate(call.args[0]!.value, path);
      return library.has('copiesMembers', call.name) && path.head
        ? undefined
        : mutate(
            call.args[0]!.value,
            paths.member(ANY, library.has('definesMember', call.name) ? flattened(path) : path),
          );
    case 'takes':
      search.go(state, call.to, path);
      return fromCollection(search, state, outsideCall, path);
    case 'keeps':
      if (library.has('joinsElements', call.name)) search.go(state, call.to, paths.member(ANY, path));
      return fromCollection(search, state, outsideCall, path);
    case undefined:
      if (mayKeep && !path.isLatent && call.receiver === INERT) intoDetached(search, state, call, path);
      else if (mayKeep && !path.isLatent) {
        // Most methods that a class inherits from outside make an instance, and keep nothing in the class.
        const isOfClass = state.unit.namesClass(call.receiver);
        const from = isOfClass ? search.guess(state, call.at, `\`${call.name}\` may keep it in the class`) : state;
        search.go(from, call.receiver, paths.member(HIDDEN, flattened(path)), true);
      } else if (!path.isLatent && configuresSink(state.unit, outsideCall)) {
        const guess = search.guess(state, call.at, `\`${call.name}\` may keep it in its object`);
        search.go(guess, call.receiver, paths.member(HIDDEN, flattened(path)), true);
      }
      return fromCollection(search, state, outsideCall, path);
    case 'calls':
    case 'applies':
      if (!addsToItsObject(state.unit, call.receiver)) return fromCollection(search, state, outsideCall, path);
      // `list.push.apply(list, items)`
      if (index) mutate(call.args[0]!.value, behaviour === 'calls' ? paths.member(ANY, path) : paths.reordered(path));
      return;
    default:
      fromCollection(search, state, outsideCall, path);
  }
}

/** Whether a sink's method sets up its object, as `setHeader` does, or adds to a collection in it, as `headers.update` does. */
function configuresSink({ library }: Unit, { call, names, object }: OutsideCall): boolean {
  if (object === INERT) return false;
  if (library.has('configures', call.name)) return true;
  const behaviour = library.methodBehaviour(call.name);
  const isOfPart = (name: string): boolean =>
    /\(\)\.\w+(\(\))?\.\w+$/.test(name) && !library.sinksOf(name).includes('io:database');
  return (behaviour === 'adds' || behaviour === 'extends') && names.some(isOfPart);
}

/** The value is in an input that the call does not change, but may take apart. */
function fromCollection(search: Search, state: State, outsideCall: OutsideCall, path: Path): void {
  const { call, behaviour } = outsideCall;
  const element = inMember(path, ANY);
  if (path.head?.kind === 'thrown' || path.rest.head?.kind === 'thrown') {
    // A promise that is made from a failed promise fails too.
    const failure = path.head?.kind === 'thrown' ? path : path.rest;
    search.go(state, call.to, failure);
    if (behaviour || failure.rest.isLatent) return;
    const reason = `${labelOf(outsideCall)} may give the failure as its result`;
    const guess = search.guess(state, call.at, reason);
    search.go(guess, call.to, flattened(failure.rest));
    return toCallbacks(search, guess, outsideCall, flattened(failure.rest), true);
  }
  if (path.head?.kind === 'member' && path.head.name === FAILURE) search.go(state, call.to, path);
  if (behaviour === 'maps' && path.head?.kind === 'member' && path.head.name === FAILURE)
    return void search.go(state, call.to, path);
  if (behaviour === 'keeps' || behaviour === 'takes' || behaviour === 'maps') {
    const isSame = state.unit.library.has('keepsOrder', call.name);
    const isTest = state.unit.library.has('givesYesOrNo', call.name);
    if (behaviour === 'keeps' && !isTest) search.go(state, call.to, isSame ? path : search.paths.reordered(path));
    else if (behaviour === 'takes' && element) search.go(state, call.to, element);
    return element && toCallbacks(search, state, outsideCall, element);
  }
  const whole = behaviour === 'computes' ? PLAIN : flattened(path);
  search.go(state, call.to, whole);
  toCallbacks(search, state, outsideCall, whole);
  if (fieldOf(path)) {
    const reason = `an object is handed to ${labelOf(outsideCall)}, which may run its methods`;
    search.suppose(state, call.at, reason, (guess) => holdInAllInstances(search, guess, path));
  }
  if (!path.isLatent && (!behaviour || isHandledHere(state, call.handler)))
    intoError(search, search.altered(state, state.value, whole), call, labelOf(outsideCall));
}
