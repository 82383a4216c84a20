const RECENT_KEYS = 2048;
/** Keys have 31 bits, so none is this number. */
const TOP_BIT = 1 << 31;

/** The keys that are looked up while something is recorded. A recording within another is a part of it. */
export class LookupLog {
  private keys = new Int32Array(1024);
  private length = 0;
  /** Most keys come again and again. A slot holds its last key with the top bit turned, so that none reads as empty. */
  private readonly recent = new Int32Array(RECENT_KEYS);
  private depth = 0;

  add(key: number): void {
    if (!this.depth) return;
    const slot = key & (RECENT_KEYS - 1);
    // An inner recording must be whole by itself.
    if (this.depth === 1 && this.recent[slot] === (key ^ TOP_BIT)) return;
    this.recent[slot] = key ^ TOP_BIT;
    if (this.length === this.keys.length) {
      const larger = new Int32Array(this.length * 2);
      larger.set(this.keys);
      this.keys = larger;
    }
    this.keys[this.length++] = key;
  }

  /** Returns the mark to end it with. */
  begin(): number {
    if (!this.depth++) {
      this.recent.fill(0);
      this.length = 0;
    }
    return this.length;
  }

  /** Sorted, each once. */
  end(mark: number): Int32Array {
    this.depth--;
    const keys = this.keys.subarray(mark, this.length).sort();
    let count = 0;
    for (let i = 0; i < keys.length; i++) if (!count || keys[i] !== keys[count - 1]) keys[count++] = keys[i]!;
    this.length = mark + count;
    return keys.slice(0, count);
  }
}
