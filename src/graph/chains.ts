/** The array itself if it is long enough, or else a copy with room to grow. */
export function withRoom(array: Int32Array, length: number): Int32Array {
  if (length <= array.length) return array;
  const larger = new Int32Array(length + (length >> 3));
  larger.set(array);
  return larger;
}

/**
 * Many doubly linked lists of integers, held in three typed arrays. Removing an item takes constant time, and an item
 * is in at most one list. Items count from 1, and 0 ends a list: `for (let item = first[list]; item; item =
 * next[item])`.
 */
export class Chains {
  first: Int32Array = new Int32Array(0);
  next: Int32Array = new Int32Array(0);
  private previous: Int32Array = new Int32Array(0);

  reserve(lists: number, items: number): void {
    this.first = withRoom(this.first, lists);
    this.next = withRoom(this.next, items);
    this.previous = withRoom(this.previous, items);
  }

  /** Adds an item at the front of a list. */
  add(list: number, item: number): void {
    const { first } = this;
    this.previous[(this.next[item] = first[list]!)] = item;
    first[list] = item;
  }

  remove(list: number, item: number): void {
    const { first, next, previous } = this;
    if (first[list] === item) first[list] = next[item]!;
    else next[(previous[next[item]!] = previous[item]!)] = next[item]!;
  }
}
