const RECENT_KEYS = 2048;
/** Keys are signed 31-bit integers, so no key equals this number. */
const TOP_BIT = 1 << 31;

/**
 * Collects the keys that are looked up between `begin` and `end`. Recordings nest, and an outer recording includes the
 * keys of the inner ones.
 */
export class LookupLog {
  private keys = new Int32Array(1024);
  private length = 0;
  /**
   * A small cache that drops most repeated keys. Each entry holds the last key that fell on it, with the top bit
   * flipped so that the key 0 differs from an empty entry.
   */
  private readonly recent = new Int32Array(RECENT_KEYS);
  private depth = 0;

  add(key: number): void {
    if (!this.depth) return;
    const slot = key & (RECENT_KEYS - 1);
    // An inner recording needs all its own keys, even those that the outer recording has seen.
    if (this.depth === 1 && this.recent[slot] === (key ^ TOP_BIT)) return;
    this.recent[slot] = key ^ TOP_BIT;
    if (this.length === this.keys.length) {
      const larger = new Int32Array(this.length * 2);
      larger.set(this.keys);
      this.keys = larger;
    }
    this.keys[this.length++] = key;
  }

  /** Starts a recording, and returns the mark to pass to `end`. */
  begin(): number {
    if (!this.depth++) {
      this.recent.fill(0);
      this.length = 0;
    }
    return this.length;
  }

  /** Ends a recording, and returns its keys, sorted and without duplicates. */
  end(mark: number): Int32Array {
    this.depth--;
    const keys = this.keys.subarray(mark, this.length).sort();
    let count = 0;
    for (let i = 0; i < keys.length; i++) if (!count || keys[i] !== keys[count - 1]) keys[count++] = keys[i]!;
    this.length = mark + count;
    return keys.slice(0, count);
  }

  /** Runs `compute`, and leaves the keys that it looks up out of the recordings around it. */
  unrecorded<T>(compute: () => T): T {
    const { length } = this;
    try {
      return compute();
    } finally {
      this.length = length;
      this.recent.fill(0);
    }
  }
}
