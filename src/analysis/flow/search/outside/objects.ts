// Objects that outside code made, or whose class is outside. We cannot see how their parts relate, so we guess.
import type { GraphNode } from '../../../../graph/graph';
import { SymbolFlag } from '../../../../graph/model';
import { isImplicit } from '../../../symbols/relations';
import { hasFlag } from '../../../symbols/symbols';
import { ANY, INERT, type Call, type Value } from '../../../../facts/flow/ir';
import { isHook } from '../../program/relatives';
import { accessorCall } from '../calls/binding';
import { toCallbacks } from '../calls/callbacks';
import { passToMethods } from '../calls/enter';
import { noteMetaclass } from './escapes';
import { outsideCallOf } from '../calls/outside-call';
import { fieldOf, flattened, HIDDEN, type Path } from '../paths';
import type { Search } from '../search';
import type { State } from '../state';
import { hold, shareWithMethods } from '../symbols';
import { quoted } from '../wording';
import { namesOf, only } from '../trace/origins';

const namesOfValue = ({ tracer }: Search, { unit, context }: State, value: Value): string[] =>
  namesOf(tracer.nearOrigins({ unit, value, context }));

/** Whether a dotted name is that of a call's result, or of a part of one. */
const isMade = (name: string): boolean => name.includes('(');

const isInside = ({ head }: Path): boolean => head?.kind === 'member' && (head.name === HIDDEN || head.name === ANY);

const inside = ({ paths }: Search, path: Path): Path => paths.member(HIDDEN, flattened(path));

/** A part of the object was changed, which may show in any other: a URL's parameters in its `href`. */
export function intoOtherParts(search: Search, state: State, object: Value, at: number): void {
  if (state.path.isLatent || !search.mayGuess(state) || !namesOfValue(search, state, object).some(isMade)) return;
  const guess = search.guess(state, at, 'it is put into a part of an object from outside, and may show in the others');
  search.go(guess, object, inside(search, state.path), true);
}

/** A function that is called without an object may still belong to one, as a setter of state or a bound method does. */
export function intoDetached(search: Search, state: State, call: Call, path: Path): void {
  const origins = search.tracer.nearOrigins({ unit: state.unit, value: call.callee, context: state.context });
  if (call.form === 'new' || origins.every((each) => each.kind === 'outside' && each.name && !isMade(each.name)))
    return;
  const guess = search.guess(state, call.at, `\`${call.name}\` may keep it in the object that it came from`);
  search.go(guess, call.callee, inside(search, path), true);
}

/** Outside code that a table describes changes only buffers and arrays. Any other may change every object that it is given. */
export function intoArguments(search: Search, state: State, call: Call, path: Path, isUndescribed: boolean): void {
  const { unit, context } = state;
  const { structs } = unit.library.table;
  const isSink = structs && namesOfValue(search, state, call.callee).some((name) => unit.library.sinksOf(name).length);
  for (const { value } of search.mayGuess(state) ? call.args : []) {
    if (value === state.value) continue;
    const origins = search.tracer.nearOrigins({ unit, value, context });
    const isObject = origins.some(
      ({ kind }) => kind !== 'text' && kind !== 'data' && kind !== 'function' && kind !== 'symbol',
    );
    const isArray = !isSink && structs !== undefined && only(origins, 'literal').length > 0;
    if (!(isUndescribed ? isObject : isArray || namesOf(origins).some(unit.library.isBuffer))) continue;
    const guess = search.guess(state, call.at, `\`${call.name}\` may write it to another of its arguments`);
    // A decoder fills the declared fields of a struct, by reflection.
    search.go(guess, value, structs ? search.paths.member(ANY, flattened(path)) : inside(search, path), true);
  }
}

/**
 * Outside code is given the value together with an object or class of the workspace. It may pass the value to that
 * class's hooks, as `write` does to `_write`, and to its constructor.
 */
export function intoHooks(search: Search, state: State, call: Call): void {
  const { program, tracer } = search;
  const { unit, context, value } = state;
  if (call.form === 'super' || !search.mayGuess(state)) return;
  const beside = [call.receiver, ...call.args.map((each) => each.value)].filter((each) => each !== value);
  const isTest =
    call.args.length > 1 &&
    namesOfValue(search, state, call.callee).some((name) => unit.library.functionBehaviour(name) === 'tests');
  for (const origin of beside.flatMap((each) => tracer.nearOrigins({ unit, value: each, context }))) {
    if (origin.kind === 'class') noteMetaclass(search, state, origin.symbol, true);
    if (origin.kind === 'class' && !isTest)
      passToMethods(search, state, call, [
        ...program.relatives.constructorsOf(origin.symbol),
        ...program.relatives.hooksOf(origin.symbol),
      ]);
    if (origin.kind === 'instance') passToMethods(search, state, call, program.relatives.hooksOf(origin.symbol));
  }
  // An object that is copied or serialized is handed its own state.
  const owner = fieldOf(state.path)?.parent;
  if (owner) passToMethods(search, state, call, program.relatives.hooksOf(owner).filter(isImplicit));
}

/** A method of an outside base is called on an object that holds the value, and may run the hooks, as `start` runs `run`. */
export function intoOwnHooks(search: Search, state: State, { at, name }: Call): void {
  const { unit, value, context, path } = state;
  if (path.head?.kind !== 'member' || path.head.field || path.head.name === HIDDEN || !search.mayGuess(state)) return;
  for (const { symbol } of only(search.tracer.nearOrigins({ unit, value, context }), 'instance'))
    shareWithMethods(
      search,
      search.guess(state, at, `\`${name}\` may run the methods of ${quoted(symbol)}`),
      symbol,
      path,
    );
}

/**
 * The exception that ends a `with` goes to an outside context manager, which may keep it or throw it into a generator.
 */
export function intoManager(search: Search, state: State, { at, receiver }: Call): void {
  if (state.path.isLatent) return;
  const guess = search.guess(state, at, 'the context manager of this block gets the exception, and may pass it on');
  search.go(guess, receiver, inside(search, state.path), true);
}

/** An object from outside holds the value, and hands it to the functions that are set on it: `socket.onmessage = …`. */
export function intoHandlers(search: Search, state: State): void {
  const { unit, value, path, context } = state;
  const held = path.head ? isInside(path) && path.rest : path;
  for (const { at, from, isFresh } of held && !held.isLatent ? unit.storesInto(value) : []) {
    if (isFresh || unit.targetsAt(at).length) continue;
    if (!only(search.tracer.nearOrigins({ unit, value: from, context }), 'function').length) continue;
    const call = accessorCall(at, value, INERT, unit.ownerOf(value).thrown, [from]);
    toCallbacks(search, state, outsideCallOf(unit, call, []), flattened(path));
  }
}

/** A hook left the value in its outside base class, which may run the hook on any instance and hand the value out. */
export function outOfHook(search: Search, state: State, method: GraphNode): void {
  const { path } = state;
  if (!isInside(path) || !isHook(method) || !hasFlag(method, SymbolFlag.ForLibrary)) return;
  const { file, line } = method.symbol;
  const guess = search.guessWith(state, { file, line, reason: `the base of its class may run ${quoted(method)}` });
  hold(search, guess, method.parent!, search.paths.prefix({ kind: 'instance' }, path));
}
