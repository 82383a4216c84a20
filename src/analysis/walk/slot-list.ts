/** A growable list of slots or vertices. It uses a typed array, which the garbage collector does not have to copy. */
export class SlotList {
  /** `push` may replace this array. */
  items = new Int32Array(256);
  length = 0;

  push(item: number): void {
    if (this.length === this.items.length) {
      const larger = new Int32Array(this.length * 4);
      larger.set(this.items);
      this.items = larger;
    }
    this.items[this.length++] = item;
  }

  map<T>(convert: (item: number) => T): T[] {
    return Array.from(this.items.subarray(0, this.length), convert);
  }
}
