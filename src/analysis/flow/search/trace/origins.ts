import type { GraphNode } from '../../../../graph/graph';
import type { Call } from '../../../../facts/flow/ir';
import type { Routine, Unit } from '../../program/unit';
import type { Mode } from '../calls/binding';
import type { Context, ValueInContext } from '../state';

/** Where a value comes from, as far as that says what calling it runs or which member it names. */
export type Origin =
  /** `context` is the context in which the function was created. */
  | { kind: 'function'; routine: Routine; context: Context; mode: Mode }
  /** A symbol that the name means, with or without a body. */
  | { kind: 'symbol'; symbol: GraphNode }
  | { kind: 'class' | 'instance'; symbol: GraphNode }
  /**
   * `name` is a dotted name as in a language's table, or empty if it is not known. `mayBeOurs` is set if the value
   * comes from outside code that was given objects of the workspace, and may have returned one of them.
   */
  | { kind: 'outside'; name: string; mayBeOurs: boolean }
  /** A parameter of a callback that was passed to this outside call. */
  | { kind: 'supplied'; unit: Unit; call: Call; context: Context; index: number }
  | { kind: 'text'; text: string }
  | { kind: 'literal'; valueRef: ValueInContext }
  /** Text, a number or a built-in collection that was computed. Text is known to start with `prefix`. */
  | { kind: 'data'; prefix?: string }
  | { kind: 'unknown' };

export type OriginOf<Kind extends Origin['kind']> = Origin & { kind: Kind };

export const UNKNOWN: Origin = { kind: 'unknown' };
/** Unknown only because the trace gave up. */
export const TOO_MANY: Origin = { kind: 'unknown' };
export const DATA: Origin = { kind: 'data' };
export const UNNAMED = outside('');
export const HANDED_BACK = outside('', true);

export function outside(name: string, mayBeOurs = false): Origin {
  return { kind: 'outside', name, mayBeOurs };
}

export function only<Kind extends Origin['kind']>(origins: readonly Origin[], kind: Kind): OriginOf<Kind>[] {
  const found: OriginOf<Kind>[] = [];
  for (const origin of origins) if (origin.kind === kind) found.push(origin as OriginOf<Kind>);
  return found;
}

export function namesOf(origins: readonly Origin[]): string[] {
  const names: string[] = [];
  for (const origin of origins) if (origin.kind === 'outside') names.push(origin.name);
  return names;
}

export function isSame(a: Origin, b: Origin): boolean {
  if (a.kind !== b.kind) return false;
  switch (a.kind) {
    case 'function': {
      const { routine, context, mode } = b as typeof a;
      return a.routine === routine && a.context === context && a.mode === mode;
    }
    case 'supplied': {
      const { call, context, index } = b as typeof a;
      return a.call === call && a.context === context && a.index === index;
    }
    case 'literal': {
      const { valueRef } = b as typeof a;
      return (
        a.valueRef.value === valueRef.value &&
        a.valueRef.unit === valueRef.unit &&
        a.valueRef.context === valueRef.context
      );
    }
    case 'outside':
      return a.name === (b as typeof a).name && a.mayBeOurs === (b as typeof a).mayBeOurs;
    case 'text':
      return a.text === (b as typeof a).text;
    case 'data':
      return a.prefix === (b as typeof a).prefix;
    case 'unknown':
      return a === b;
    default:
      return a.symbol === (b as typeof a).symbol;
  }
}

/** The origin with another mode. A wrapped (`loose`) function stays wrapped. */
export function withMode(origin: Origin, mode: Mode): Origin {
  if (origin.kind !== 'function' || origin.mode === 'loose') return origin;
  return { kind: 'function', routine: origin.routine, context: origin.context, mode };
}

export function extended(
  { library }: Unit,
  { name, mayBeOurs }: OriginOf<'outside'>,
  suffix: string,
  wasGivenOurs = false,
): Origin {
  const isLost = !name || name.length >= 120;
  const longer = suffix.startsWith('.') && library.globalObjects.has(name) ? suffix.slice(1) : name + suffix;
  return outside(isLost ? '' : longer, mayBeOurs || wasGivenOurs);
}

/** How a member is written, for a receiver that cannot be traced: `?.cursor.execute`. */
export function writtenName(unit: Unit, receiver: number, member: string): string {
  const maker = unit.makersOf(receiver).find(({ kind }) => kind === 'name' || kind === 'load' || kind === 'call');
  const name = maker && 'name' in maker ? maker.name!.replace(/^[_#]+/, '') : '';
  return `?.${name}${maker?.kind === 'call' ? '()' : ''}.${member}`;
}
