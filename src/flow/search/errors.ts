// Errors that no code of the workspace throws. What they quote cannot be seen, so all of this is guessed.
import type { Call, Load, Value } from '../form';
import { flattened, HIDDEN, type Path } from './paths';
import type { Search } from './search';
import { placeOf, type State } from './state';
import { namesOf } from './trace/origins';

/** Most calls have some handler above them, so these guesses wait for the likelier ones. */
const DETOUR_TO_CALLERS = 24;

const thrown = ({ paths }: Search, path: Path): Path => paths.prefix({ kind: 'thrown', name: '' }, flattened(path));

export const isHandledHere = ({ unit }: State, handler: Value): boolean => handler !== unit.ownerOf(handler).thrown;

/** The call may fail with an error that has the value in it, as a parser's does. `thrower` is for the message. */
export function intoError(search: Search, state: State, { at, handler }: Call, thrower: string): void {
  const { unit, path } = state;
  const detour = isHandledHere(state, handler) ? undefined : DETOUR_TO_CALLERS;
  if (path.isLatent || (detour && !unit.ownerOf(handler).parent) || !search.mayGuess(state, detour)) return;
  const guess = search.guess(state, at, `${thrower} may throw an error that quotes it`, unit, detour);
  search.go(guess, handler, thrown(search, path));
}

/** The same for a promise that outside code made of the value, wherever its failure is taken. */
export function intoRejection(search: Search, state: State): void {
  const { unit, value, context, path } = state;
  const { library } = unit;
  if (path.head || !search.mayGuess(state)) return;
  // The first link of a chain has been asked already.
  if (unit.makersOf(value).some((each) => each.kind === 'call' && library.methodBehaviour(each.name))) return;
  const makers = namesOf(search.tracer.origins({ unit, value, context })).map((name) => name.split('(')[0]!);
  if (makers.every((name) => library.functionBehaviour(name))) return;
  const guess = search.doubted(state, { ...placeOf(state), reason: 'a promise may fail with an error that quotes it' });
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
