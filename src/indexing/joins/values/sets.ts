// Mapping over the sets of the join. They are arrays, and most are empty or have one item, so little is copied.

export const NONE: readonly never[] = [];

/** Maps items, and leaves out those that give nothing. */
export function each<From, To>(items: readonly From[], map: (item: From) => To | undefined): readonly To[] {
  let results: To[] | undefined;
  for (let i = 0; i < items.length; i++) {
    const result = map(items[i]!);
    if (result !== undefined) (results ??= []).push(result);
  }
  return results ?? NONE;
}

/** The union of what the items give. */
export function gather<From, To>(items: readonly From[], map: (item: From) => readonly To[]): readonly To[] {
  let first: readonly To[] = NONE;
  let all: Set<To> | undefined;
  for (let i = 0; i < items.length; i++) {
    const results = map(items[i]!);
    if (!results.length || results === first) continue;
    if (!first.length) first = results;
    else for (let j = 0; j < results.length; j++) (all ??= new Set(first)).add(results[j]!);
  }
  return all ? [...all] : first;
}

export function both<T>(first: readonly T[], second: readonly T[]): readonly T[] {
  return !second.length ? first : !first.length ? second : first.concat(second);
}
