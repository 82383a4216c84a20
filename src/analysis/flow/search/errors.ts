// Errors that nothing catches, and errors that outside code throws. Whether those quote the value is a guess.
import type { Gap } from '../../../graph/model';
import type { Call, Load, Value } from '../../../facts/flow/ir';
import { noteHazard } from './hazards';
import { flattened, HIDDEN, type Path } from './paths';
import type { Search } from './search';
import { placeOf, type State } from './state';
import { namesOf } from './trace/origins';

/**
 * The penalty for an error that only a caller could catch. Most calls have some handler above them, so these guesses
 * wait for the likelier ones.
 */
const PENALTY_FOR_CALLERS = 24;

/**
 * Stands in for the class of an error that a call is not known to throw. Such an error counts only if code catches it.
 */
export const SUPPOSED = '?';

export function isSupposed(path: Path): boolean {
  for (let each = path; each.head; each = each.rest)
    if (each.head.kind === 'thrown' && each.head.name === SUPPOSED) return true;
  return false;
}

const thrown = ({ paths }: Search, path: Path, name = SUPPOSED): Path =>
  paths.prefix({ kind: 'thrown', name }, flattened(path));

/** The value is in an error that no handler of the workspace is known to catch. */
export function noteUncaught(search: Search, state: State, gap: Gap): void {
  noteHazard(search, state, 'uncaught');
  if (!search.sinks.size || search.sinks.has('io:log')) search.gap(state, 'uncaught', gap);
}

/** An error that leaves the top-level code is printed, and so is the failure of a promise that nothing looks at. */
export function throughUncaught(search: Search, state: State): void {
  const { unit, value, path } = state;
  const failure = path.head?.kind === 'thrown' ? path : path.rest;
  if (isSupposed(path) || failure.rest.isLatent) return;
  if (!unit.portOf(value)) noteHazard(search, state, 'handled');
  if (value === unit.routines[0]!.thrown) {
    noteHazard(search, state, 'uncaught');
    let last = state;
    while (!last.step) last = last.previous!;
    const how = 'is in an error that nothing catches, which is printed';
    return search.arrive(search.step(state, last.step.at, how, last.step.unit), 'io:log');
  }
  if (unit.portOf(value) || unit.usersOf(value).some(({ kind }) => kind !== 'define')) return;
  if (!unit.makersOf(value).some((maker) => maker.kind === 'call' || (maker.kind === 'copy' && maker.name))) return;
  const reason = 'it is in an error that nothing here waits for: check that it is caught, or it is printed';
  noteUncaught(search, state, { ...placeOf(state), reason });
}

export const isHandledHere = ({ unit }: State, handler: Value): boolean => handler !== unit.ownerOf(handler).thrown;

/**
 * Guesses that the call fails with an error that quotes the value, as a parser's does.
 * @param thrower Names the callee in the message.
 * @param known The error's class, if the call is known to throw it. Such an error counts even if nothing catches it.
 */
export function intoError(search: Search, state: State, { at, handler }: Call, thrower: string, known?: string): void {
  const { unit, path } = state;
  const penalty = isHandledHere(state, handler) ? undefined : PENALTY_FOR_CALLERS;
  if (path.isLatent || (penalty && !known && !unit.ownerOf(handler).parent) || !search.mayGuess(state, penalty)) return;
  const guess = search.guess(state, at, `${thrower} may throw an error that quotes it`, unit, penalty);
  search.go(guess, handler, thrown(search, path, known));
}

/** Guesses that a promise which outside code made from the value is rejected with an error that quotes the value. */
export function intoRejection(search: Search, state: State): void {
  const { unit, value, context, path } = state;
  const { library } = unit;
  if (path.head || !search.mayGuess(state)) return;
  // In a chain of promises, the guess was already made at the first link.
  if (unit.makersOf(value).some((each) => each.kind === 'call' && library.methodBehaviour(each.name))) return;
  const makers = namesOf(search.tracer.origins({ unit, value, context })).map((name) => name.split('(')[0]!);
  if (makers.every((name) => library.functionBehaviour(name))) return;
  const guess = search.guessWith(state, {
    ...placeOf(state),
    reason: 'a promise may fail with an error that quotes it',
  });
  search.go(guess, value, thrown(search, path));
}

/** What outside code left in a generator may be an error, which then comes out of its `yield`. */
export function outOfYield(search: Search, state: State, { at, from, handler }: Load): void {
  const { unit, path } = state;
  if (path.head?.kind !== 'member' || path.head.name !== HIDDEN || !isHandledHere(state, handler)) return;
  const { isDeferred, result } = unit.ownerOf(handler);
  if (!isDeferred || !unit.makersOf(result).some((maker) => maker.kind === 'return' && maker.from === from)) return;
  search.go(search.guess(state, at, 'it may be thrown into this generator'), handler, thrown(search, path.rest));
}
