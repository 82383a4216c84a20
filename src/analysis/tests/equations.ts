// A solver for equations over sets, which may be cyclic. Terms are defined lazily, so only those that a goal depends on
// are ever built. `solve` propagates bits from inputs to readers until nothing changes, which gives the least fixed
// point. For example, `a = {1} ∪ b` and `b = {2} ∪ a` solve to `a = b = {1, 2}`.

/**
 * A set, held as bits. It is the union of its initial bits and its inputs, intersected with its guard if it has one.
 */
export interface Term<Tag> {
  bits: bigint;
  readonly tag: Tag | undefined;
  inputs: Term<Tag>[];
  guard: Term<Tag> | undefined;
  /** Fills in the rest when the term is first needed. */
  define: ((term: Term<Tag>) => void) | undefined;
  /** Whether `solve` has visited this term. */
  isTaken: boolean;
  /** Used only during `solve`: the terms that read this one, and whether an input has grown. */
  readers: Term<Tag>[] | undefined;
  isStale: boolean;
}

export function lazyTerm<Tag>(define: (term: Term<Tag>) => void, tag?: NoInfer<Tag>): Term<Tag> {
  return { bits: 0n, tag, inputs: [], guard: undefined, define, isTaken: false, readers: undefined, isStale: true };
}

export function guardedTerm<Tag>(inputs: Term<Tag>[], guard: Term<Tag> | undefined): Term<Tag> {
  return Object.assign(
    lazyTerm<Tag>(() => undefined),
    { inputs, guard },
  );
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
      term.readers = [];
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

/** Finds the least sets that satisfy the goals and all that they read. Terms solved earlier are final. */
export function solve<Tag>(goals: readonly Term<Tag>[]): void {
  const order = discover(goals);
  for (const term of order) for (const source of sourcesOf(term)) source.readers?.push(term);
  for (let changed = true; changed;) {
    changed = false;
    for (const term of order) {
      if (!term.isStale) continue;
      term.isStale = false;
      let bits = term.bits;
      for (const input of term.inputs) if (input.bits) bits |= input.bits;
      if (term.guard) bits &= term.guard.bits;
      if (bits === term.bits) continue;
      term.bits = bits;
      changed = true;
      for (const reader of term.readers!) reader.isStale = true;
    }
  }
  for (const term of order) term.readers = undefined;
}
