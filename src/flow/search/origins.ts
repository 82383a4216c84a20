import type { GraphNode } from '../../graph/graph';
import type { Call } from '../form';
import type { Routine, Unit } from '../program/unit';
import type { Mode } from './binding';
import type { Context, Place } from './state';

/** Where a value comes from, as far as that says what calling it runs or which member it names. */
export type Origin =
  /** `context` is where it was made. */
  | { kind: 'function'; routine: Routine; context: Context; mode: Mode }
  /** A symbol that the name means, with or without a body. */
  | { kind: 'symbol'; symbol: GraphNode }
  | { kind: 'class' | 'instance'; symbol: GraphNode }
  /** `name` is as in a language's table, or empty if it was lost on the way. */
  | { kind: 'external'; name: string }
  /** A parameter of a function that was handed to this call of something outside. */
  | { kind: 'supplied'; unit: Unit; call: Call; context: Context; index: number }
  | { kind: 'text'; text: string }
  | { kind: 'literal'; place: Place }
  /** Text, a number or a built-in collection that was computed. Text is known to start with `prefix`. */
  | { kind: 'data'; prefix?: string }
  | { kind: 'unknown' };

export type OriginOf<Kind extends Origin['kind']> = Origin & { kind: Kind };

export const UNKNOWN: Origin = { kind: 'unknown' };
export const DATA: Origin = { kind: 'data' };
export const UNNAMED: Origin = { kind: 'external', name: '' };

export function only<Kind extends Origin['kind']>(origins: readonly Origin[], kind: Kind): OriginOf<Kind>[] {
  return origins.filter((origin): origin is OriginOf<Kind> => origin.kind === kind);
}

export function namesOf(origins: readonly Origin[]): string[] {
  return [...new Set(only(origins, 'external').map(({ name }) => name))];
}

export function extended(name: string, suffix: string): Origin {
  return name && name.length < 120
    ? { kind: 'external', name: (name + suffix).replace(/^(globalThis|window|global|builtins)\./, '') }
    : UNNAMED;
}

/** How a member is written, for a receiver that cannot be traced: `?.cursor.execute`. */
export function writtenName(unit: Unit, receiver: number, member: string): string {
  const maker = unit.makersOf(receiver).find(({ kind }) => kind === 'name' || kind === 'load' || kind === 'call');
  const name = maker && 'name' in maker ? maker.name!.replace(/^[_#]+/, '') : '';
  return `?.${name}${maker?.kind === 'call' ? '()' : ''}.${member}`;
}
