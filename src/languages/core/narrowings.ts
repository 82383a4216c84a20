import { anyOf } from './expressions';
import type { Expression, Test } from './facts';

/** For a variable or a chain of members, what is known of it at one point of a function. Never changed once made. */
export type Knowledge = ReadonlyMap<string, Expression>;

/** Undefined where no path leads: after a return. */
export type Path = Knowledge | undefined;

export interface Branches {
  whenTrue: Path;
  whenFalse: Path;
}

export const NO_KNOWLEDGE: Knowledge = new Map();

/** Bounds the copying in a function with thousands of variables. What is forgotten falls back on declarations. */
const MAX_ENTRIES = 48;

/** Follows assignments and type tests through a function, in the order in which an extractor visits it. */
export class Narrowings {
  current: Path = NO_KNOWLEDGE;

  of(expression: Expression): Expression | undefined {
    if (!this.current?.size) return undefined;
    const key = keyOf(expression);
    return key === undefined ? undefined : this.current.get(key);
  }

  assign(target: Expression, value: Expression): void {
    this.replace(keyOf(target), { kind: 'refined', of: target, test: { kind: 'assigned', value }, holds: true });
  }

  /** Sets what a name is from here on; with no value, its declarations say. */
  replace(key: string | undefined, value?: Expression): void {
    const { current } = this;
    if (key === undefined || !current || (!value && !current.size)) return;
    const next = new Map(current);
    for (const other of current.keys()) {
      if (other.startsWith(key) && (other.length === key.length || other[key.length] === '.')) next.delete(other);
    }
    if (value) next.set(key, value);
    if (next.size > MAX_ENTRIES) next.delete(next.keys().next().value!);
    this.current = next;
  }

  /** A condition that says nothing about types. */
  either(): Branches {
    return { whenTrue: this.current, whenFalse: this.current };
  }

  test(subject: Expression, test: Test, { whenTrue, whenFalse } = this.either()): Branches {
    const key = keyOf(subject);
    const refine = (path: Path, holds: boolean): Path =>
      path && key !== undefined ? new Map(path).set(key, { kind: 'refined', of: subject, test, holds }) : path;
    return { whenTrue: refine(whenTrue, true), whenFalse: refine(whenFalse, false) };
  }

  /** `a && b`, or `a || b`: the second is evaluated on one outcome of the first. */
  combine(isAnd: boolean, first: () => Branches, second: () => Branches): Branches {
    const before = this.current;
    const left = first();
    this.current = isAnd ? left.whenTrue : left.whenFalse;
    const right = second();
    return isAnd
      ? { whenTrue: right.whenTrue, whenFalse: joined(before, [left.whenFalse, right.whenFalse]) }
      : { whenTrue: joined(before, [left.whenTrue, right.whenTrue]), whenFalse: right.whenFalse };
  }

  /** Visits code from `start`, and returns where it ends. */
  along(start: Path, visit: () => void): Path {
    this.current = start;
    visit();
    return this.current;
  }

  /** Goes on from where the paths that left `before` meet again. */
  join(before: Path, paths: readonly Path[]): void {
    this.current = joined(before, paths);
  }

  /** Visits code that may run or not: a loop's body, a handler. */
  maybe(visit: () => void): void {
    const before = this.current;
    this.join(before, [before, this.along(before, visit)]);
  }

  /** Visits a function's body, which has no effect on what follows the function. */
  apart<T>(start: Path, visit: () => T): T {
    const before = this.current;
    this.current = start ?? NO_KNOWLEDGE;
    const result = visit();
    this.current = before;
    return result;
  }
}

export function negate({ whenTrue, whenFalse }: Branches): Branches {
  return { whenTrue: whenFalse, whenFalse: whenTrue };
}

function joined(before: Path, paths: readonly Path[]): Path {
  const [first, ...others] = paths.filter((path) => path !== undefined);
  if (!first || others.every((path) => path === first)) return first;
  const result = new Map<string, Expression>();
  for (const [key, value] of first) {
    const values = [value, ...others.map((path) => path.get(key))];
    if (!values.every((each) => each !== undefined)) continue;
    const earlier = before?.get(key);
    const wasTested = values.some((each) => each !== value && isTestOf(each, earlier));
    if (!wasTested || !values.every((each) => each === earlier || isTestOf(each, earlier)) || values.every(holds)) {
      result.set(key, anyOf(values));
    } else if (earlier) result.set(key, earlier);
  }
  return result;
}

function holds(value: Expression): boolean {
  return value.kind === 'refined' && value.holds;
}

/** Whether `value` is `earlier` after tests alone, with no assignment between. */
function isTestOf(value: Expression, earlier: Expression | undefined): boolean {
  for (let each: Expression | undefined = value; each?.kind === 'refined' && each.test.kind !== 'assigned';) {
    each = 'narrowed' in each.of ? each.of.narrowed : undefined;
    if (each === earlier) return true;
  }
  return false;
}

function keyOf(expression: Expression, depth = 0): string | undefined {
  if (expression.kind === 'name') return expression.name;
  if (expression.kind === 'self') return depth ? ' self' : undefined;
  if (expression.kind !== 'member' || depth > 3) return undefined;
  const object = keyOf(expression.object, depth + 1);
  return object === undefined ? undefined : `${object}.${expression.name}`;
}
