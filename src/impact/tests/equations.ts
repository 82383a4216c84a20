/** A set, as bits, that is the union of other sets, or the part of that union which lies within a guard. */
export interface Term<Tag> {
  bits: bigint;
  readonly tag: Tag | undefined;
  inputs: Term<Tag>[];
  guard: Term<Tag> | undefined;
  /** Fills in the rest when the term is first needed. */
  define: ((term: Term<Tag>) => void) | undefined;
}

export function lazyTerm<Tag>(define: (term: Term<Tag>) => void, tag?: Tag): Term<Tag> {
  return { bits: 0n, tag, inputs: [], guard: undefined, define };
}

/** Finds the least sets that satisfy the goals and all that they read. Terms solved earlier are final. */
export function solve<Tag>(goals: readonly Term<Tag>[]): void {
  const readers = new Map<Term<Tag>, Term<Tag>[]>();
  for (const goal of goals) if (goal.define) readers.set(goal, []);
  for (const term of readers.keys()) {
    term.define!(term);
    term.define = undefined;
    for (const input of term.guard ? [...term.inputs, term.guard] : term.inputs) {
      if (input.define && !readers.has(input)) readers.set(input, []);
      readers.get(input)?.push(term);
    }
  }
  // Sets flow towards the goals, so the terms found last go first.
  const stale = new Set([...readers.keys()].reverse());
  for (const term of stale) {
    stale.delete(term);
    let bits = term.bits;
    for (const input of term.inputs) bits |= input.bits;
    if (term.guard) bits &= term.guard.bits;
    if (bits === term.bits) continue;
    term.bits = bits;
    for (const reader of readers.get(term)!) stale.add(reader);
  }
}
