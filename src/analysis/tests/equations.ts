// A solver for equations over sets, which may be cyclic. Terms are defined lazily, so only those that a goal depends on
// are ever built. `solve` propagates bits from inputs to readers until nothing changes, which gives the least fixed
// point. For example, `a = {1} ∪ b` and `b = {2} ∪ a` solve to `a = b = {1, 2}`.
//
// Bits are only ever added, so at any moment a term's bits are part of its solution. Where that is all a caller needs to
// know, `solveUnless` spares it the terms that lie far from its goals.

/** How many of the nearest terms `solveUnless` tries, in turn. The last bounds the work that is lost if none is enough. */
const STAGES = [512, 1024, 2048, 4096];

/** A set, held as bits. It has its initial bits, and those of its inputs that are also in its guard, if it has one. */
export interface Term<Tag> {
  bits: bigint;
  readonly tag: Tag | undefined;
  inputs: Term<Tag>[];
  guard: Term<Tag> | undefined;
  /** Fills in the rest when the term is first needed. */
  define: ((term: Term<Tag>) => void) | undefined;
  /** Whether `solve` has visited this term, after which its bits are final. */
  isTaken: boolean;
  /** Used only while bits are propagated: the terms that read this one, and whether an input has grown. */
  readers: Term<Tag>[] | undefined;
  isStale: boolean;
}

export function lazyTerm<Tag>(define: (term: Term<Tag>) => void, tag?: NoInfer<Tag>): Term<Tag> {
  return { bits: 0n, tag, inputs: [], guard: undefined, define, isTaken: false, readers: undefined, isStale: true };
}

export function guardedTerm<Tag>(inputs: Term<Tag>[], guard: Term<Tag> | undefined): Term<Tag> {
  return {
    bits: 0n,
    tag: undefined,
    inputs,
    guard,
    define: undefined,
    isTaken: false,
    readers: undefined,
    isStale: true,
  };
}

/** Defines the goals and every term that they read. Each term comes after its inputs, except in cycles. */
function discover<Tag>(goals: readonly Term<Tag>[]): Term<Tag>[] {
  const order: Term<Tag>[] = [];
  const trail = [{ term: undefined as Term<Tag> | undefined, pending: [...goals] }];
  for (let top = trail.at(-1); top; top = trail.at(-1)) {
    const term = top.pending.pop();
    if (!term) {
      trail.pop();
      if (top.term) order.push(top.term);
    } else if (!term.isTaken) {
      fillIn(term);
      term.isTaken = true;
      trail.push({ term, pending: sourcesOf(term) });
    }
  }
  return order;
}

function fillIn<Tag>(term: Term<Tag>): void {
  term.define?.(term);
  term.define = undefined;
}

/**
 * Whether the goals read more than `limit` terms whose tag `counts`. Earlier calls of `solve` do not affect the answer.
 */
export function readsMoreThan<Tag>(goals: readonly Term<Tag>[], limit: number, counts: (tag: Tag) => boolean): boolean {
  const terms = new Set(goals);
  let count = 0;
  for (const term of terms) {
    fillIn(term);
    for (const source of sourcesOf(term)) {
      if (terms.has(source)) continue;
      terms.add(source);
      if (source.tag && counts(source.tag) && ++count > limit) return true;
    }
  }
  return false;
}

function sourcesOf<Tag>({ inputs, guard }: Term<Tag>): Term<Tag>[] {
  return guard ? [...inputs, guard] : [...inputs];
}

/** Finds the least sets that satisfy the goals and all that they read. */
export function solve<Tag>(goals: readonly Term<Tag>[]): void {
  propagate(discover(goals));
}

/**
 * Like `solve`, but it may leave a goal unfinished once that has bits which are enough. The terms that such a goal reads
 * are then unfinished too, until they are solved.
 */
export function solveUnless<Tag>(goals: readonly Term<Tag>[], isEnough: (bits: bigint) => boolean): void {
  const openGoals = (): Term<Tag>[] => goals.filter(({ isTaken, bits }) => !isTaken && !isEnough(bits));
  for (const count of STAGES) {
    const terms = nearest(openGoals(), count);
    if (terms.length < count) break;
    propagate(terms.reverse());
  }
  solve(openGoals());
}

/** Defines up to `count` of the unsolved terms that the goals read, breadth first. */
function nearest<Tag>(goals: readonly Term<Tag>[], count: number): Term<Tag>[] {
  const seen = new Set(goals);
  const terms: Term<Tag>[] = [];
  for (const term of seen) {
    if (term.isTaken) continue;
    fillIn(term);
    if (terms.push(term) === count) break;
    for (const input of term.inputs) seen.add(input);
    if (term.guard) seen.add(term.guard);
  }
  return terms;
}

/** Grows these terms until none changes. It is quickest if each comes after its inputs. */
function propagate<Tag>(terms: readonly Term<Tag>[]): void {
  for (const term of terms) {
    term.readers = [];
    term.isStale = true;
  }
  for (const term of terms) {
    for (const input of term.inputs) input.readers?.push(term);
    term.guard?.readers?.push(term);
  }
  for (let changed = true; changed;) {
    changed = false;
    for (const term of terms) {
      if (!term.isStale) continue;
      term.isStale = false;
      let bits = 0n;
      for (const input of term.inputs) if (input.bits) bits |= input.bits;
      if (term.guard) bits &= term.guard.bits;
      if (!bits || (bits |= term.bits) === term.bits) continue;
      term.bits = bits;
      changed = true;
      for (const reader of term.readers!) reader.isStale = true;
    }
  }
  for (const term of terms) term.readers = undefined;
}
