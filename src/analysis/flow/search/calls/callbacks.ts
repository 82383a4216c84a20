// Callbacks: functions that are passed to outside code, and the functions that outside code passes to those callbacks.
import { ANY, INERT, type Argument, type Call } from '../../../../facts/flow/ir';
import { packageOf } from '../../../../facts/api-patterns';
import type { Port, Unit } from '../../program/unit';
import { positional, callWith } from './binding';
import { enterClass } from './enter';
import { escape, escapeByMutation, outsideLabel, siteOf } from '../outside/escapes';
import { outsideCallOf, labelOf, type OutsideCall } from './outside-call';
import { namesOf, only, TOO_MANY, type Origin, type OriginOf } from '../trace/origins';
import { firstUndescribed } from '../outside/names';
import { flattened, HIDDEN, PENDING_ERROR, type Path } from '../paths';
import type { Search } from '../search';
import { isInside, type Caller, type State } from '../state';

function supplierOf({ tracer }: Search, { unit, call, context }: OriginOf<'supplied'>): OutsideCall {
  return outsideCallOf(unit, call, namesOf(tracer.callees(unit, call, context)));
}

/** Whether an origin is unknown. A collection's element or a promise's value that is given to a callback counts too. */
function mayBeAnything(search: Search, origin: Origin): boolean {
  if (origin.kind !== 'supplied') return origin.kind === 'unknown';
  const { behaviour } = supplierOf(search, origin);
  return behaviour !== undefined && behaviour !== 'promises';
}

/** Whether the origin is a promise's `resolve` or `reject`, which settles the promise and does nothing else. */
export function settles(search: Search, origin: Origin): boolean {
  return origin.kind === 'supplied' && supplierOf(search, origin).behaviour === 'promises';
}

/** Options hold their functions as deep as in `{ hooks: { beforeRequest: [log] } }`. Below the top, a call is a guess. */
const OPTIONS_DEPTH = 3;

function functionsInLiterals(search: Search, origins: readonly Origin[], depth: number): Origin[] {
  return only(depth ? origins : [], 'literal').flatMap(({ valueRef: { unit, value, context } }) =>
    unit.storesInto(value).flatMap(({ from }) => {
      const stored = search.tracer.nearOrigins({ unit, value: from, context });
      return [...only(stored, 'function'), ...functionsInLiterals(search, stored, depth - 1)];
    }),
  );
}

/** The functions among the arguments, and those in an object of options. */
function callbacksOf(
  search: Search,
  { unit, context, value, path }: State,
  { call, behaviour, object }: OutsideCall,
  optionsDepth: number,
): Origin[] {
  const isOfCollection = behaviour !== undefined && behaviour !== 'computes' && behaviour !== 'rearranges';
  const takesCallback = behaviour === 'maps' || (isOfCollection && object !== INERT);
  return call.args.flatMap((argument) => {
    const valueRef = { unit, value: argument.value, context };
    // The argument that holds the value is not itself a callback, but it may hold callbacks in other members.
    const isHolder = argument.value === value && call.receiver !== value && call.args.length === 1;
    if (isHolder && !path.head) return [];
    const origins = isHolder ? only(search.tracer.nearOrigins(valueRef), 'literal') : search.tracer.origins(valueRef);
    const options = functionsInLiterals(search, origins, optionsDepth);
    const isFirstOfCollection = takesCallback && argument === call.args[0] && !unit.library.has('takesData', call.name);
    // Where functions are objects, an instance of a class can be one.
    const invoked = only(isFirstOfCollection ? origins : [], 'instance')
      .flatMap(({ symbol }) =>
        [...unit.library.invokers].flatMap((name) => search.program.relatives.membersIn(symbol, name)),
      )
      .flatMap((method) => only(search.tracer.ofSymbol(method), 'function'));
    // If the trace gave up and some of the origins that it found are functions, the rest may be too.
    const mustBeFunction = isFirstOfCollection || (origins.includes(TOO_MANY) && only(origins, 'function').length > 0);
    return [
      ...(mustBeFunction ? origins : origins.filter((origin) => !mayBeAnything(search, origin))),
      ...options,
      ...invoked,
    ];
  });
}

/** Notes a gap if another argument could not be traced, since outside code may call any of its arguments. */
export function noteUntracedArguments(search: Search, state: State, outsideCall: OutsideCall): void {
  const { unit, context } = state;
  const { call } = outsideCall;
  // If the sink is the outside world, a package that no table describes already gives a gap.
  if (search.asksAboutOutside && !outsideCall.names.some(unit.library.isRunner)) return;
  const isUntraced = ({ value }: Argument): boolean =>
    value !== state.value &&
    search.tracer.origins({ unit, value, context }).some((each) => mayBeAnything(search, each));
  if (!call.args.some(isUntraced)) return;
  const reason = `${labelOf(outsideCall)} may pass it to another of its arguments: check whether one is a function`;
  search.gapAt(state, 'call', call.at, reason);
}

/**
 * Passes the value to the callbacks of an outside call. With `isToOursOnly`, the value is not an input of the call, so
 * it reaches only the workspace's functions, and not arguments such as streams.
 */
export function toCallbacks(
  search: Search,
  state: State,
  outsideCall: OutsideCall,
  path: Path,
  isToOursOnly = false,
): void {
  const { unit, context } = state;
  const { call, behaviour } = outsideCall;
  const callbacks = callbacksOf(search, state, outsideCall, 1);
  const near = only(callbacks, 'function');
  const nested = only(behaviour ? [] : callbacksOf(search, state, outsideCall, OPTIONS_DEPTH), 'function').filter(
    ({ routine }) => !near.some((each) => each.routine === routine),
  );
  for (const callback of [...near, ...nested]) {
    const { routine, context: outer } = callback;
    const given = nested.includes(callback)
      ? search.guess(state, call.at, `${labelOf(outsideCall)} may pass it to a function that is nested in its options`)
      : state;
    const resume: Caller['resume'] = (from, port, inner) => fromCallback(search, from, outsideCall, port, inner);
    routine.parameters.forEach(({ name, value, kind }, index) => {
      const next = search.step(given, call.at, `is passed to ${routine.label}${name && ` as \`${name}\``}`);
      // After the element come its key and the collection.
      const isLater = index > 0 && (behaviour === 'maps' || behaviour === 'keeps' || behaviour === 'takes');
      const inner = kind === 'plain' || kind === 'keywordOnly' ? path : search.paths.member(ANY, path);
      const caller = { unit, call, context, mode: 'callback' as const, state: next, resume };
      if (routine.symbol && !path.isLatent) search.arrive(next, routine.symbol.symbol.id);
      search.summaries.enter(
        caller,
        routine,
        outer,
        value,
        isLater && index === 2 ? search.paths.member(ANY, path) : inner,
      );
    });
  }
  if (path.isLatent || isToOursOnly) return;
  for (const supplied of only(callbacks, 'supplied'))
    intoSupplied(search, search.altered(state, state.value, path), call, supplied);
  for (const name of namesOf(callbacks).filter(Boolean)) {
    // A stream that is handed over with the value is written to.
    const sinks = [
      ...(name.endsWith('()') ? [] : unit.library.sinksOf(name)),
      ...(isText(unit, name) ? [] : unit.library.sinksOf(`${name}.${unit.library.table.writeMethod ?? ''}`)),
    ];
    if (behaviour === 'computes') continue;
    for (const io of sinks) search.arrive(search.step(state, call.at, `is passed to \`${name}\``), io);
    if (
      !runsArguments(unit, outsideCall) ||
      sinks.length ||
      unit.library.isDescribed(name) ||
      isText(unit, name) ||
      packageOf(name) === packageOf(outsideCall.names[0] ?? '')
    )
      continue;
    const reason = `${labelOf(outsideCall)} may pass it to ${outsideLabel(name)}: check whether that sends, stores or logs it`;
    escape(search, state, name, { ...siteOf(state, call.at), reason });
  }
  if (behaviour !== 'maps' && behaviour !== 'chains') {
    if (callbacks.some(({ kind }) => kind === 'unknown')) unknownCallback(search, state, outsideCall);
    return;
  }
  for (const { symbol } of only(callbacks, 'class'))
    enterClass(
      search,
      search.altered(state, state.value, path),
      callWith(call, { args: [positional(state.value)] }),
      symbol,
    );
  if (callbacks.some(({ kind }) => kind !== 'function' && kind !== 'symbol'))
    search.go(state, call.to, flattened(path));
  if (callbacks.some(({ kind }) => kind === 'unknown')) unknownCallback(search, state, outsideCall);
}

/** Whether the callee is known to call, or write to, what it is given. */
function runsArguments({ library }: Unit, { behaviour, call, names }: OutsideCall): boolean {
  if (behaviour === 'keeps') return !library.has('takesData', call.name);
  if (behaviour) return behaviour === 'maps' || behaviour === 'chains';
  return call.receiver !== INERT || names.some((name) => library.isRunner(name) || library.isRelay(name));
}

/**
 * Whether a name is that of text read from a stream. Such a name starts with the stream's name, but is not a stream.
 */
function isText({ library }: Unit, name: string): boolean {
  const method = /\.(\w+)\(\)$/.exec(name)?.[1] ?? '';
  return library.has('readsText', method) || library.methodBehaviour(method) === 'computes';
}

function unknownCallback(search: Search, state: State, outsideCall: OutsideCall): void {
  search.gapAt(state, 'call', outsideCall.call.at, `${labelOf(outsideCall)} passes it to a function that is not known`);
}

/** A callback of an outside call hands the value back through one of its ports. */
export function fromCallback(search: Search, from: State, outsideCall: OutsideCall, port: Port, path: Path): void {
  const { paths } = search;
  const { call, behaviour } = outsideCall;
  const next = search.step(from, call.at, `comes back from ${port.routine.label} through ${labelOf(outsideCall)}`);
  if (port.kind === 'argument' && !behaviour)
    escapeByMutation(search, from, call.at, firstUndescribed(from.unit.library, outsideCall.names));
  if (port.kind === 'raises') {
    search.go(next, call.to, behaviour === 'maps' ? paths.member(ANY, path) : path);
    search.go(next, call.handler, path);
  } else if (port.kind === 'argument') {
    for (const input of [outsideCall.object, ...call.args.map(({ value }) => value)]) {
      if (behaviour !== 'chains') search.go(next, input, paths.changed(ANY, path), true);
      if (behaviour !== 'maps' && behaviour !== 'keeps') search.go(next, input, path, true);
    }
  } else if (port.kind === 'receiver') {
    if (port.routine.symbol || (behaviour && behaviour !== 'computes')) return;
    const reason = `the \`this\` of a callback of ${labelOf(outsideCall)} may be what that gives`;
    search.go(search.guess(next, call.at, reason), call.to, flattened(path));
  } else if (behaviour === 'maps' || behaviour === 'chains') {
    search.go(next, call.to, behaviour === 'maps' ? paths.member(ANY, path) : path);
  } else if (outsideCall.names.some(from.unit.library.keepsCallbackErrors)) {
    const isMethod = outsideCall.object !== INERT;
    search.go(next, isMethod ? call.receiver : call.to, paths.member(PENDING_ERROR, path), isMethod);
  } else if (behaviour === 'adds') {
    search.go(next, call.receiver, paths.member(ANY, paths.prefix({ kind: 'exit', port }, path)), true);
  } else if (
    behaviour !== 'tests' &&
    behaviour !== 'promises' &&
    !(behaviour === 'keeps' && call.receiver !== INERT && !from.unit.library.has('mayMap', call.name))
  ) {
    search.go(next, call.to, flattened(path));
    if (!behaviour && outsideCall.mayKeep) search.go(next, call.receiver, paths.member(HIDDEN, flattened(path)), true);
    toCallbacks(search, search.altered(next, INERT, next.path), outsideCall, flattened(path));
  }
}

/** The value is passed to a function that outside code gave to a callback, such as a promise's `resolve`. */
export function intoSupplied(search: Search, state: State, call: Call, supplied: OriginOf<'supplied'>): void {
  const { unit, call: outer, context, index } = supplied;
  const outsideCall = supplierOf(search, supplied);
  // A `resolve` that was stored in a field may belong to any of the promises that the same code made.
  const isOwn = context.routine !== undefined || isInside(state.unit.ownerOf(call.to), unit.ownerOf(outer.to));
  const from = isOwn
    ? state
    : search.guess(state, call.at, `\`${call.name}\` may settle any promise that is made in ${unit.path}`);
  const next = search.after(search.step(from, call.at, `is handed to ${labelOf(outsideCall)}`), unit, context);
  if (outsideCall.behaviour === 'promises') {
    search.go(next, outer.to, index ? search.paths.prefix({ kind: 'thrown', name: '' }, state.path) : state.path);
  } else if (outsideCall.behaviour) {
    // The callee is an element of a collection, and so may be any function that was put there.
    search.gapAt(state, 'call', call.at, `it is passed to \`${call.name}\`, and what that holds is not known`);
  } else {
    search.go(next, outer.to, flattened(state.path));
  }
}
