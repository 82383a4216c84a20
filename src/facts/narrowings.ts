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
//
// Source order is not the order in which code runs. A loop's next round, and a closure, see assignments that are written
// after a use. So uses and assignments are logged, and a use loses its narrowing once such an assignment is found.
// What other functions may assign in the meantime is left to ./reassignments.ts.
import { append, copyMap, groupBy } from '../common/collections';
import { anyOf, optionsOf } from './expressions';
import type { Expression, Member, Name, Test } from './facts';
import type { Reassignments } from './reassignments';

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

interface Assignment {
  key: string;
  value: Expression;
}

/** A use in a closure, with what was known of its variable where the closure was made. */
interface Capture {
  use: Name | Member;
  known: Expression;
}

/** Follows assignments and type tests through a function, in the order in which an extractor visits it. */
export class Narrowings {
  private path: Path = NO_KNOWLEDGE;
  /** The same map as `path` until anyone else reads it. It is changed in place, so a run of assignments copies once. */
  private draft: Map<string, Expression> | undefined = undefined;
  /** The last names of all chains that were ever known. Most members are not among them, and need no key. */
  private readonly memberNames = new Set<string>();
  private readonly assignments: Assignment[] = [];
  /** The uses that were given a narrowing. */
  private readonly uses: (Name | Member)[] = [];
  /** Those in the closures of the current function, under each key whose assignment would change them. */
  private captures: Map<string, Capture[]> | undefined = undefined;

  constructor(private readonly reassignments: Reassignments) {}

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
    const key = expression.kind === 'name' || this.memberNames.has(expression.name) ? keyOf(expression) : undefined;
    const known = key === undefined ? undefined : path.get(key);
    if (!known) return undefined;
    this.uses.push(expression);
    this.reassignments.noteUse(expression);
    return known;
  }

  assign(target: Expression, assigned: Expression): void {
    this.reassignments.noteWrite(target);
    const key = this.keyFor(target);
    if (key === undefined) return;
    const value: Expression = { kind: 'refined', of: target, test: { kind: 'assigned', value: assigned }, holds: true };
    this.assignments.push({ key, value });
    this.releaseCaptures(key);
    this.replace(key, value);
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
    if (value) next.set(key, this.known(value));
    if (next.size > MAX_ENTRIES) next.delete(next.keys().next().value!);
  }

  /** The branches of a condition that says nothing about types. */
  either(): Branches {
    return { whenTrue: this.current, whenFalse: this.current };
  }

  test(subject: Expression, test: Test, { whenTrue, whenFalse } = this.either()): Branches {
    const key = this.keyFor(subject);
    const refine = (path: Path, holds: boolean): Path =>
      path && key !== undefined
        ? copyMap(path).set(key, this.known({ kind: 'refined', of: subject, test, holds }))
        : path;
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

  /** Visits code that may or may not run, such as the second operand of `&&`. */
  maybe(visit: () => void): void {
    const before = this.current;
    this.join(before, [before, this.along(before, visit)]);
  }

  /** Visits code that may run any number of times, and that `break` or `continue` may leave after any assignment. */
  loop(visit: () => void): void {
    const before = this.current;
    const firstUse = this.uses.length;
    const assignments = this.reassignments.inLoop(() => this.assignmentsIn(() => this.maybe(visit)));
    if (!before?.size || !assignments.length) return;
    const assigned = new Set(assignments.map(({ key }) => key));
    for (const use of this.uses.slice(firstUse)) {
      const key = keyOf(use)!;
      const known = before.get(key);
      if (known && keysAlong(key).some((each) => assigned.has(each))) release({ use, known });
    }
    this.widen(assignments);
  }

  /** Visits code, and returns the assignments in it. */
  assignmentsIn(visit: () => void): Assignment[] {
    const first = this.assignments.length;
    visit();
    return this.assignments.slice(first);
  }

  /** Allows that each of these assignments was the last to run, as at the start of an exception's handler. */
  widen(assignments: readonly Assignment[]): void {
    if (!this.path?.size) return;
    for (const [key, own] of groupBy(assignments, ({ key }) => key)) {
      const known = this.path.get(key);
      const options = new Set(known && optionsOf(known));
      const missing = own.map(({ value }) => value).filter((value) => !options.has(value));
      if (missing.length) this.replace(key, known && anyOf([...options, ...missing]));
    }
  }

  /** Visits the cleanup of code that started with `before`, and that may have stopped after any of these assignments. */
  finally(before: Path, assignments: readonly Assignment[], visit: () => void): void {
    const after = this.current;
    this.current = before;
    this.widen(assignments);
    const own = this.assignmentsIn(visit);
    this.current = after;
    this.widen(own);
  }

  /** Visits code that has no effect on what follows it, such as a function that cannot assign outer variables. */
  apart<T>(start: Path, visit: () => T): T {
    const { current: before, captures } = this;
    const firstAssignment = this.assignments.length;
    this.current = start ?? NO_KNOWLEDGE;
    this.captures = undefined;
    const result = visit();
    this.current = before;
    this.captures = captures;
    this.assignments.length = firstAssignment;
    return result;
  }

  /** Visits a function that shares the variables around it, and may run at any later time. */
  closure<T>(start: Path, visit: () => T): T {
    const firstUse = this.uses.length;
    let result!: T;
    const assignments = this.apart(start, () =>
      this.assignmentsIn(() => (result = this.reassignments.inFunction(visit))),
    );
    for (const use of start?.size ? this.uses.slice(firstUse) : []) {
      const key = keyOf(use)!;
      const known = start!.get(key);
      if (known) for (const each of keysAlong(key)) append((this.captures ??= new Map()), each, { use, known });
    }
    for (const assignment of assignments) {
      this.assignments.push(assignment);
      this.releaseCaptures(assignment.key);
      this.replace(assignment.key);
    }
    return result;
  }

  private known(value: Expression): Expression {
    this.reassignments.noteKnown(value);
    return value;
  }

  private releaseCaptures(key: string): void {
    this.captures?.get(key)?.forEach(release);
    this.captures?.delete(key);
  }

  private keyFor(expression: Expression): string | undefined {
    if (expression.kind === 'member') this.memberNames.add(expression.name);
    return keyOf(expression);
  }
}

export function negate({ whenTrue, whenFalse }: Branches): Branches {
  return { whenTrue: whenFalse, whenFalse: whenTrue };
}

/** Makes a use fall back on its declarations, if it may still hold the value that was known earlier. */
function release({ use, known }: Capture): void {
  const earlier = new Set(optionsOf(known));
  if (use.narrowed && optionsOf(use.narrowed).some((each) => earlier.has(each))) use.narrowed = undefined;
}

/** `order` and `order.cart` for the key `order.cart`. */
function keysAlong(key: string): string[] {
  const dot = key.lastIndexOf('.');
  return dot < 0 ? [key] : [...keysAlong(key.slice(0, dot)), key];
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
