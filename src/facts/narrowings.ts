import { copyMap } from '../common/collections';
import { anyOf } from './expressions';
import type { Expression, Member, Name, Test } from './facts';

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
  private path: Path = NO_KNOWLEDGE;
  /** The same as `path` for as long as nobody else has seen it, so that a run of assignments makes one copy. */
  private draft: Map<string, Expression> | undefined = undefined;
  /** The last names of all chains that were ever known. Most members are not among them, and need no key. */
  private readonly memberNames = new Set<string>();

  get current(): Path {
    this.draft = undefined;
    return this.path;
  }

  set current(path: Path) {
    this.draft = undefined;
    this.path = path;
  }

  of(expression: Name | Member): Expression | undefined {
    const { path } = this;
    if (path === undefined || !path.size) return undefined;
    if (expression.kind === 'name') return path.get(expression.name);
    const key = this.memberNames.has(expression.name) ? keyOf(expression) : undefined;
    return key === undefined ? undefined : path.get(key);
  }

  assign(target: Expression, value: Expression): void {
    this.replace(this.keyFor(target), { kind: 'refined', of: target, test: { kind: 'assigned', value }, holds: true });
  }

  /** Sets what a name is from here on; with no value, its declarations say. */
  replace(key: string | undefined, value?: Expression): void {
    const { path } = this;
    if (key === undefined || !path || (!value && !path.size)) return;
    const next = (this.path = this.draft ??= copyMap(path));
    next.delete(key);
    if (this.memberNames.size) {
      next.forEach((_, other) => other[key.length] === '.' && other.startsWith(key) && next.delete(other));
    }
    if (value) next.set(key, value);
    if (next.size > MAX_ENTRIES) next.delete(next.keys().next().value!);
  }

  /** A condition that says nothing about types. */
  either(): Branches {
    return { whenTrue: this.current, whenFalse: this.current };
  }

  test(subject: Expression, test: Test, { whenTrue, whenFalse } = this.either()): Branches {
    const key = this.keyFor(subject);
    const refine = (path: Path, holds: boolean): Path =>
      path && key !== undefined ? copyMap(path).set(key, { kind: 'refined', of: subject, test, holds }) : path;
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

  private keyFor(expression: Expression): string | undefined {
    if (expression.kind === 'member') this.memberNames.add(expression.name);
    return keyOf(expression);
  }
}

export function negate({ whenTrue, whenFalse }: Branches): Branches {
  return { whenTrue: whenFalse, whenFalse: whenTrue };
}

function joined(before: Path, paths: readonly Path[]): Path {
  const live = paths.filter((path) => path !== undefined);
  const first = live[0];
  if (!first || live.every((path) => path === first)) return first;
  const result = new Map<string, Expression>();
  first.forEach((value, key) => {
    let isSameOnAll = true;
    for (let i = 1; i < live.length; i++) {
      const other = live[i]!.get(key);
      if (other === undefined) return;
      isSameOnAll &&= other === value;
    }
    const known = isSameOnAll
      ? value
      : met(
          before?.get(key),
          live.map((path) => path.get(key)!),
        );
    if (known) result.set(key, known);
  });
  return result;
}

/** Both outcomes of a test say no more than was known before it. */
function met(earlier: Expression | undefined, values: readonly Expression[]): Expression | undefined {
  const wasTested = values.some((each) => each !== values[0] && isTestOf(each, earlier));
  const isUndone =
    wasTested && values.every((each) => each === earlier || isTestOf(each, earlier)) && !values.every(holds);
  return isUndone ? earlier : anyOf(values);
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
