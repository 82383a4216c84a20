import type { Declaration } from '../../facts/facts';
import { isBuiltin, NO_ARGUMENTS, type Type, type TypeArguments } from './types';

/** The declarations that a name means at one site: a set of overloads, an accessor pair, the parts of a merged name. */
export interface Match {
  declarations: readonly Declaration[];
  /** The type arguments of the class that declares them. */
  args: TypeArguments;
  /** The object that they were read from. */
  receiver?: Type;
  /** Stands in for the declarations' own type, or for a thing that has no declaration, such as a package. */
  type?: Type;
}

export interface Resolution {
  /** There are several matches where the receiver may be of several types. */
  readonly matches: readonly Match[];
  /**
   * What else the name may mean. `unknown` beside matches makes them `likely` and not `exact`.
   * `absent` means that the lookup saw everything and found nothing.
   */
  readonly rest: 'absent' | 'outside' | 'unknown';
}

export const ABSENT: Resolution = { matches: [], rest: 'absent' };
export const OUTSIDE: Resolution = { matches: [], rest: 'outside' };
export const UNRESOLVED: Resolution = { matches: [], rest: 'unknown' };

/** Matches that are made here share one hidden class, which keeps the code that reads them fast. */
export function matchOf(
  declarations: readonly Declaration[],
  args = NO_ARGUMENTS,
  receiver?: Type,
  type?: Type,
): Match {
  return { declarations, args, receiver, type };
}

export function found(match: Match): Resolution {
  return { matches: [match], rest: 'absent' };
}

export function foundType(type: Type): Resolution {
  return found(matchOf([], NO_ARGUMENTS, undefined, type));
}

/** Combines alternatives, any of which may be what the name means. */
export function either(resolutions: readonly Resolution[]): Resolution {
  if (resolutions.length === 1) return resolutions[0]!;
  return { matches: resolutions.flatMap((each) => each.matches), rest: leastKnown(resolutions) };
}

/** Tries each source in turn, and returns the first resolution that has a match. */
export function firstOf<T>(sources: Iterable<T>, look: (source: T) => Resolution): Resolution {
  const misses: Resolution[] = [];
  for (const source of sources) {
    const resolution = look(source);
    if (resolution.matches.length) return resolution;
    if (resolution.rest !== 'absent') misses.push(resolution);
  }
  return misses.length ? { matches: [], rest: leastKnown(misses) } : ABSENT;
}

function leastKnown(resolutions: readonly Resolution[]): Resolution['rest'] {
  if (resolutions.some((each) => each.rest === 'unknown')) return 'unknown';
  return resolutions.some((each) => each.rest === 'outside') ? 'outside' : 'absent';
}

/** Whether a match is an outside value that a library's rules describe. */
export function isDescribed({ type }: Match): boolean {
  return type?.kind === 'outside' && type.described !== undefined;
}

/**
 * Whether a name is outside code. A prelude may answer for all outside names with one stand-in declaration, whose own
 * name starts with `_`.
 */
export function isOutsideName({ matches, rest }: Resolution, name: string): boolean {
  if (!matches.length) return rest === 'outside';
  const first = matches[0]!.declarations[0];
  if (!first) return isDescribed(matches[0]!);
  return isBuiltin(first) && first.name !== name && first.name.startsWith('_');
}
