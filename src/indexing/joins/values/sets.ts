// Mapping over the sets of the join. They are arrays, and most are empty or have one item, so little is copied.

export const NONE: readonly never[] = [];

/**
 * An item of a set. Equal items are the same object, so a union finds the repeated ones by marking each item that it
 * takes. The join makes millions of such tests, and a `Set` takes several times as long for them.
 */
export interface Item {
  mark: number;
}

let lastMark = 0;

/** Marks the items with a number that no other item has. It holds until the next call. */
export function markAll(items: readonly Item[]): number {
  const mark = ++lastMark;
  for (let i = 0; i < items.length; i++) items[i]!.mark = mark;
  return mark;
}

/** Adds to a list that may be `NONE`. Pushing to an empty array would reserve room for 17 items, and most lists keep one. */
export function withItem<T>(list: readonly T[], item: T): T[] {
  if (!list.length) return [item];
  (list as T[]).push(item);
  return list as T[];
}

/** Maps items, and leaves out those that give nothing. */
export function each<From, To>(items: readonly From[], map: (item: From) => To | undefined): readonly To[] {
  let results: readonly To[] = NONE;
  for (let i = 0; i < items.length; i++) {
    const result = map(items[i]!);
    if (result !== undefined) results = withItem(results, result);
  }
  return results;
}

/** The union of what the items give. */
export function gather<From, To extends Item>(
  items: readonly From[],
  map: (item: From) => readonly To[],
): readonly To[] {
  let last: readonly To[] = NONE;
  let sets: (readonly To[])[] | undefined;
  for (let i = 0; i < items.length; i++) {
    const results = map(items[i]!);
    if (!results.length || results === last) continue;
    if (sets) sets.push(results);
    else if (last.length) sets = [last, results];
    last = results;
  }
  // `map` makes unions of its own, so nothing is marked until it is done.
  return sets ? unionOf(sets) : last;
}

function unionOf<T extends Item>(sets: readonly (readonly T[])[]): T[] {
  const mark = markAll(NONE);
  const all: T[] = [];
  for (let i = 0; i < sets.length; i++) {
    const set = sets[i]!;
    for (let j = 0; j < set.length; j++) {
      const item = set[j]!;
      if (item.mark === mark) continue;
      item.mark = mark;
      all.push(item);
    }
  }
  return all;
}

export function both<T>(first: readonly T[], second: readonly T[]): readonly T[] {
  return !second.length ? first : !first.length ? second : first.concat(second);
}
