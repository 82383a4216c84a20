// Calls of code outside the workspace, which passes its inputs to its result, its receiver and its callbacks.
import { ANY, INERT, type Call, type Value } from '../form';
import type { Behaviour } from '../languages/language';
import type { Port, Unit } from '../program/unit';
import { enterClass } from './enter';
import { nameOf } from './exits';
import { namesAt } from './members';
import { namesOf, only, type Origin, type OriginOf } from './origins';
import { fieldOf, flattened, HIDDEN, inMember, PLAIN, positionOf, type Path } from './paths';
import type { Search } from './search';
import type { Caller, State } from './state';
import { spill } from './symbols';
import { Tracer } from './tracer';

/** One call of something outside, by the names that it may have. */
export interface External {
  call: Call;
  names: readonly string[];
  behaviour: Behaviour | undefined;
  /** False for a sink, and for a plain function of a module. */
  mayKeep: boolean;
}

/** A module has state only behind functions with names like these. */
const KEEPING = /^(set|put|add|push|append|store|save|register|write|emit|publish)/;

export function externalOf({ library }: Unit, call: Call, names: readonly string[]): External {
  const traced = names.filter((name) => name && !name.startsWith('?'));
  const byName = traced.map((name) => library.functionBehaviour(name)).find(Boolean);
  // A module's function is no method of a collection, whatever it is called.
  const isOfModule =
    traced.length > 0 && traced.every((name) => !/\(\)|\[\]/.test(name) && !library.isEnvironment(ownerOf(name)));
  const isSink = names.some((name) => library.sinksOf(name).length);
  const isMethod = call.receiver !== INERT && !isOfModule && !isSink;
  const isPlainFunction =
    isOfModule && traced.every((name) => !ownerOf(name).includes('.')) && !KEEPING.test(call.name);
  return {
    call,
    names,
    mayKeep: !isSink && !isPlainFunction,
    behaviour: byName ?? (isMethod ? library.methodBehaviour(call.name) : undefined),
  };
}

const ownerOf = (name: string): string => name.slice(0, name.lastIndexOf('.'));

function labelOf({ call, names }: External): string {
  const name = names.find((each) => each && !each.startsWith('?') && each.endsWith(call.name)) ?? call.name;
  return name ? `\`${name}\`` : 'a call';
}

export function throughExternal(search: Search, state: State, call: Call, names: readonly string[]): void {
  const { unit, value, path } = state;
  const external = externalOf(unit, call, names);
  const position = call.args.findIndex((argument) => argument.value === value);
  if (path.head?.kind === 'exit') return fromCallback(search, state, external, path.head.port, path.rest);
  if (path.head?.kind === 'instance') return;
  if (position >= 0 && !path.isLatent) leaveProgram(search, state, external);
  const next = search.step(state, call.at, `goes through ${labelOf(external)}`);
  if (call.receiver === value) fromReceiver(search, next, external);
  call.args.forEach(({ value: given, label }, index) => {
    const inner = label === '*' || label === '**' ? inMember(path, ANY) : path;
    if (given === value && inner) fromArgument(search, next, external, index, inner, label);
  });
}

function leaveProgram(search: Search, state: State, external: External): void {
  const { unit } = state;
  const { call, names } = external;
  const sinks = names.flatMap((name) => unit.library.sinksOf(name));
  for (const io of sinks) search.arrive(search.step(state, call.at, `is passed to ${labelOf(external)}`), io);
  const mayBeAsked = !search.sinks.size || [...search.sinks].some((sink) => sink.startsWith('io:'));
  if (!sinks.length && mayBeAsked && names.includes('') && unit.library.outputMethods.has(call.name))
    search.gapAt(
      state,
      'call',
      call.at,
      `it is passed to \`${call.name}\` of something from outside that could not be identified`,
    );
}

function fromReceiver(search: Search, state: State, external: External): void {
  const { paths } = search;
  const { path } = state;
  const { call, behaviour } = external;
  const element = inMember(path, ANY);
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
      return void (inner && search.go(state, call.to, inner));
    }
    case 'adds':
      // `set` gives the collection, `setdefault` an element and `splice` some of them.
      search.go(state, call.to, paths.reordered(path));
      return void (element && search.go(state, call.to, element));
    case 'chains':
      return throughChain(search, state, external);
    default:
      fromCollection(search, state, external, path);
  }
}

/** `then` takes a value with its first callback and a failure with its second; `catch` takes only a failure. */
function throughChain(search: Search, state: State, external: External): void {
  const { path } = state;
  const { call } = external;
  const hasFailed = path.head?.kind === 'thrown';
  const taker = call.args[call.name === 'then' ? Number(hasFailed) : call.name === 'catch' && hasFailed ? 0 : -1];
  if (!taker || taker.value === INERT) return void search.go(state, call.to, path);
  toCallbacks(search, state, { ...external, call: { ...call, args: [taker] } }, hasFailed ? path.rest : path);
}

function fromArgument(
  search: Search,
  state: State,
  external: External,
  index: number,
  path: Path,
  label?: string,
): void {
  const { paths } = search;
  const { call, behaviour, mayKeep } = external;
  const mutate = (object: Value, inner: Path): void => void search.go(state, object, inner, true);
  switch (behaviour) {
    case 'tests':
    case 'chains':
      return;
    case 'adds': {
      const keys =
        index === 1 && call.args.length === 2 && /^set/.test(call.name)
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
    case 'rejects':
      return void search.go(state, call.to, paths.prefix({ kind: 'thrown', name: '' }, path));
    case 'fillsFirst':
      search.go(state, call.to, path);
      if (index === 0) return;
      if (path.head) mutate(call.args[0]!.value, path);
      return call.name === 'assign' && path.head
        ? undefined
        : mutate(call.args[0]!.value, paths.member(ANY, call.name === 'defineProperty' ? flattened(path) : path));
    case 'takes':
      search.go(state, call.to, path);
      return fromCollection(search, state, external, path);
    case 'keeps':
      // `concat` takes single elements too.
      if (call.name === 'concat') search.go(state, call.to, paths.member(ANY, path));
      return fromCollection(search, state, external, path);
    case undefined:
      if (mayKeep && !path.isLatent) mutate(call.receiver, paths.member(HIDDEN, flattened(path)));
      return fromCollection(search, state, external, path);
    default:
      fromCollection(search, state, external, path);
  }
}

/** An input that is not changed, but may be taken apart. */
function fromCollection(search: Search, state: State, external: External, path: Path): void {
  const { call, behaviour } = external;
  const element = inMember(path, ANY);
  if (path.head?.kind === 'thrown' || path.rest.head?.kind === 'thrown') {
    // Promises that fail make what is made of them fail.
    return void search.go(state, call.to, path.head?.kind === 'thrown' ? path : path.rest);
  }
  if (behaviour === 'keeps' || behaviour === 'takes' || behaviour === 'maps') {
    const isSame = /^(resolve|all|freeze|cast)$/.test(call.name);
    if (behaviour === 'keeps') search.go(state, call.to, isSame ? path : search.paths.reordered(path));
    else if (behaviour === 'takes' && element) search.go(state, call.to, element);
    return element && toCallbacks(search, state, external, element);
  }
  const whole = behaviour === 'computes' ? PLAIN : flattened(path);
  search.go(state, call.to, whole);
  toCallbacks(search, state, external, whole);
  if (fieldOf(path))
    spill(
      search,
      search.guess(state, call.at, `an object is handed to ${labelOf(external)}, which may run its methods`),
      path,
    );
  if (call.handler !== state.unit.ownerOf(call.to).thrown && !path.isLatent) {
    const guess = search.guess(state, call.at, `${labelOf(external)} may throw an error that quotes it`);
    search.go(guess, call.handler, search.paths.prefix({ kind: 'thrown', name: '' }, whole));
  }
}

/** The functions among the arguments, and those in an object of options. */
function callbacksOf(search: Search, { unit, context, value }: State, { call, behaviour }: External): Origin[] {
  const takesCallback =
    behaviour !== undefined && behaviour !== 'computes' && behaviour !== 'rearranges' && call.receiver !== INERT;
  return call.args.flatMap((argument) => {
    if (argument.value === value && call.receiver !== value && call.args.length === 1) return [];
    const tracer = new Tracer(search);
    const origins = tracer.rememberedOrigins({ unit, value: argument.value, context });
    const options = only(origins, 'literal').flatMap(({ place }) =>
      place.unit
        .storesInto(place.value)
        .flatMap(({ from }) => only(new Tracer(search, false).origins({ ...place, value: from }), 'function')),
    );
    const mustBeFunction =
      takesCallback &&
      argument === call.args[0] &&
      !/^(slice|concat|at|pop|union|difference|intersection|remove|discard)$/.test(call.name);
    return [...origins.filter(({ kind }) => kind !== 'unknown' || mustBeFunction), ...options];
  });
}

export function toCallbacks(search: Search, state: State, external: External, path: Path): void {
  const { unit, context } = state;
  const { call, behaviour } = external;
  const callbacks = callbacksOf(search, state, external);
  for (const { routine, context: outer } of only(callbacks, 'function')) {
    const resume: Caller['resume'] = (from, port, inner) => fromCallback(search, from, external, port, inner);
    routine.parameters.forEach(({ name, value, kind }, index) => {
      const next = search.step(state, call.at, `is passed to ${nameOf(routine)}${name && ` as \`${name}\``}`);
      // After the element come its key and the collection.
      const isLater = index > 0 && (behaviour === 'maps' || behaviour === 'keeps' || behaviour === 'takes');
      const inner = kind === 'plain' || kind === 'keywordOnly' ? path : search.paths.member(ANY, path);
      const caller = { unit, call, context, mode: 'callback' as const, state: next, resume };
      if (routine.symbol && !path.isLatent) search.arrive(next, routine.symbol.symbol.id);
      search.enter(caller, routine, outer, value, isLater && index === 2 ? search.paths.member(ANY, path) : inner);
    });
  }
  if (path.isLatent) return;
  for (const supplied of only(callbacks, 'supplied')) intoSupplied(search, { ...state, path }, call, supplied);
  for (const name of namesOf(callbacks).filter(Boolean)) {
    // A stream that is handed over with the value is written to.
    const sinks = [
      ...(name.endsWith('()') ? [] : unit.library.sinksOf(name)),
      ...unit.library.sinksOf(`${name}.write`),
    ];
    if (behaviour !== 'computes')
      for (const io of sinks) search.arrive(search.step(state, call.at, `is passed to \`${name}\``), io);
  }
  if (behaviour !== 'maps' && behaviour !== 'chains') {
    if (callbacks.some(({ kind }) => kind === 'unknown')) unknownCallback(search, state, external);
    return;
  }
  for (const { symbol } of only(callbacks, 'class'))
    enterClass(search, { ...state, path }, { ...call, args: [{ value: state.value }] }, symbol);
  if (callbacks.some(({ kind }) => kind !== 'function' && kind !== 'symbol'))
    search.go(state, call.to, flattened(path));
  if (callbacks.some(({ kind }) => kind === 'unknown')) unknownCallback(search, state, external);
}

function unknownCallback(search: Search, state: State, external: External): void {
  search.gapAt(state, 'call', external.call.at, `${labelOf(external)} passes it to a function that is not known`);
}

/** A function that was handed to the call hands the value back. */
function fromCallback(search: Search, from: State, external: External, port: Port, path: Path): void {
  const { paths } = search;
  const { call, behaviour } = external;
  const next = search.step(from, call.at, `comes back from ${nameOf(port.routine)} through ${labelOf(external)}`);
  if (port.kind === 'raises') {
    search.go(next, call.to, behaviour === 'maps' ? paths.member(ANY, path) : path);
    search.go(next, call.handler, path);
  } else if (port.kind === 'argument') {
    for (const input of [call.receiver, ...call.args.map(({ value }) => value)]) {
      if (behaviour !== 'chains') search.go(next, input, paths.member(ANY, path), true);
      if (behaviour !== 'maps' && behaviour !== 'keeps') search.go(next, input, path, true);
    }
  } else if (port.kind === 'receiver') {
    return;
  } else if (behaviour === 'maps' || behaviour === 'chains') {
    search.go(next, call.to, behaviour === 'maps' ? paths.member(ANY, path) : path);
  } else if (behaviour === 'adds') {
    search.go(next, call.receiver, paths.member(ANY, paths.prefix({ kind: 'exit', port }, path)), true);
  } else if (
    behaviour !== 'tests' &&
    behaviour !== 'promises' &&
    !(behaviour === 'keeps' && call.receiver !== INERT && call.name !== 'from')
  ) {
    search.go(next, call.to, flattened(path));
    if (!behaviour && external.mayKeep) search.go(next, call.receiver, paths.member(HIDDEN, flattened(path)), true);
    toCallbacks(search, { ...next, value: INERT }, external, flattened(path));
  }
}

/** The value is passed to a function that something outside gave to a callback, such as a promise's `resolve`. */
export function intoSupplied(search: Search, state: State, call: Call, supplied: OriginOf<'supplied'>): void {
  const { unit, call: outer, context, index } = supplied;
  const external = externalOf(unit, outer, namesOf(new Tracer(search).callees(unit, outer, context)));
  const next = search.after(search.step(state, call.at, `is handed to ${labelOf(external)}`), unit, context);
  if (external.behaviour === 'promises') {
    search.go(next, outer.to, index ? search.paths.prefix({ kind: 'thrown', name: '' }, state.path) : state.path);
  } else if (external.behaviour) {
    // It is an element of a collection, and so may be any function that was put there.
    search.gapAt(state, 'call', call.at, `it is passed to \`${call.name}\`, and what that holds is not known`);
  } else {
    search.go(next, outer.to, flattened(state.path));
  }
}
