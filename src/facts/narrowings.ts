// The extractor's half of narrowing: what is known about each variable at each point of a function.
//
// No control flow graph is built. An extractor visits statements in source order, and tells `Narrowings` about each
// assignment, test, branch and join. Each use of a name copies what is known at that point into `Name.narrowed`:
//
//   if (!(pet instanceof Dog)) return;   // The path where the test fails ends here.
//   pet.bark();                          // `pet` is "pet, where `instanceof Dog` holds".
//
// What is known is an expression and not a type, because `Dog` may be declared in another file. The linker evaluates it
// later (../linker/inference/narrowing.ts). Where paths join, a variable is the union of its values on each.
import { copyMap } from '../common/collections';
import { anyOf } from './expressions';
import type { Expression, Member, Name, Test } from './facts';

/** What is known at one point of a function, keyed by variable or member chain (`order.cart`). It is immutable. */
export type Knowledge = ReadonlyMap<string, Expression>;

/** The knowledge along one path of the control flow. Undefined in unreachable code, as after a return. */
export type Path = Knowledge | undefined;

export interface Branches {
  whenTrue: Path;
  whenFalse: Path;
}

export const NO_KNOWLEDGE: Knowledge = new Map();

/** Bounds the copying in a function with thousands of variables. A forgotten variable has its declared type again. */
const MAX_ENTRIES = 48;

/** Follows assignments and type tests through a function, in the order in which an extractor visits it. */
export class Narrowings {
  private path: Path = NO_KNOWLEDGE;
  /** The same map as `path` until anyone else reads it. It is changed in place, so a run of assignments copies once. */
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

  /** Sets what a name holds from here on. Without a value, the name falls back on its declarations. */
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

  /** The branches of a condition that says nothing about types. */
  either(): Branches {
    return { whenTrue: this.current, whenFalse: this.current };
  }

  test(subject: Expression, test: Test, { whenTrue, whenFalse } = this.either()): Branches {
    const key = this.keyFor(subject);
    const refine = (path: Path, holds: boolean): Path =>
      path && key !== undefined ? copyMap(path).set(key, { kind: 'refined', of: subject, test, holds }) : path;
    return { whenTrue: refine(whenTrue, true), whenFalse: refine(whenFalse, false) };
  }

  /** The branches of `a && b` or `a || b`. The second operand is visited on only one outcome of the first. */
  combine(isAnd: boolean, first: () => Branches, second: () => Branches): Branches {
    const before = this.current;
    const left = first();
    this.current = isAnd ? left.whenTrue : left.whenFalse;
    const right = second();
    return isAnd
      ? { whenTrue: right.whenTrue, whenFalse: joined(before, [left.whenFalse, right.whenFalse]) }
      : { whenTrue: joined(before, [left.whenTrue, right.whenTrue]), whenFalse: right.whenFalse };
  }

  /** Visits code with the knowledge `start`, and returns the knowledge at its end. */
  along(start: Path, visit: () => void): Path {
    this.current = start;
    visit();
    return this.current;
  }

  /** Continues at the point where the paths that split at `before` meet again. */
  join(before: Path, paths: readonly Path[]): void {
    this.current = joined(before, paths);
  }

  /** Visits code that may or may not run, such as a loop's body or an exception handler. */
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
      : joinedValue(
          before?.get(key),
          live.map((path) => path.get(key)!),
        );
    if (known) result.set(key, known);
  });
  return result;
}

/**
 * Joins the values of one variable. Where both outcomes of a test meet, the result is what was known before the test.
 */
function joinedValue(earlier: Expression | undefined, values: readonly Expression[]): Expression | undefined {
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
