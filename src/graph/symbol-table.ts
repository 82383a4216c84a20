import { Chains, withRoom } from './chains';
import { hashOfName, writeKey } from './packed/keys';
import { SYMBOL_WORDS } from './packed/layout';
import type { SymbolId } from './model';
import type { PackedFile } from './packed/packed-file';

/** A file in a graph. */
export interface SlottedFile {
  readonly file: PackedFile;
  /** The slot of each of the file's symbols. */
  readonly slots: readonly number[];
}

const soughtKey = new Int32Array(2);

/**
 * A graph's symbols, held in parallel typed arrays. A symbol's index in them is its slot, which it keeps as long as its
 * id exists. Slot 0 means no symbol.
 */
export class SymbolTable {
  /** One more than the highest slot. */
  capacity = 1;
  /** These four arrays are indexed by slot, and an update may replace them. The bits of a free slot are 0. */
  symbolBits: Int32Array = new Int32Array(0);
  parents: Int32Array = new Int32Array(0);
  /** The slot of the file that holds the symbol. */
  fileSlots: Int32Array = new Int32Array(0);
  /** The symbol's index among the symbols of its file. */
  indexes: Int32Array = new Int32Array(0);
  readonly byPath = new Map<string, SlottedFile>();
  private readonly byFileSlot = new Map<number, SlottedFile>();
  private keys: Int32Array = new Int32Array(0);
  private nameHashes: Int32Array = new Int32Array(0);
  private readonly freeSlots: number[] = [];
  /** The number of buckets, minus one, in each of the two hash tables. The table of names is built on first use. */
  private bucketMask = 0;
  private byKey = new Chains();
  private byName: Chains | undefined;

  fileOf(slot: number): SlottedFile {
    return this.byFileSlot.get(this.fileSlots[slot]!)!;
  }

  /** An unsigned number that depends on the symbol's id alone. */
  idHashAt(slot: number): number {
    return this.keys[slot * 2 + 1]! >>> 0;
  }

  find(id: SymbolId): number {
    writeKey(id, soughtKey, 0);
    return this.findKey(soughtKey[0]!, soughtKey[1]!);
  }

  findKey(low: number, high: number): number {
    const { keys } = this;
    const { first, next } = this.byKey;
    let slot = first[high & this.bucketMask]!;
    while (slot && (keys[slot * 2] !== low || keys[slot * 2 + 1] !== high)) slot = next[slot]!;
    return slot;
  }

  /** The slots of the symbols with this name, plus any whose name has the same hash. */
  candidatesNamed(name: string): number[] {
    const { first, next } = (this.byName ??= this.indexBy(this.nameHashes, 1));
    const hash = hashOfName(name);
    const slots: number[] = [];
    for (let slot = first[hash & this.bucketMask]!; slot; slot = next[slot]!) {
      if (this.nameHashes[slot] === hash) slots.push(slot);
    }
    return slots;
  }

  /** Makes room for this many more symbols. */
  reserve(count: number): void {
    const length = this.capacity + count;
    if (length <= this.symbolBits.length) return;
    this.symbolBits = withRoom(this.symbolBits, length);
    this.parents = withRoom(this.parents, length);
    this.fileSlots = withRoom(this.fileSlots, length);
    this.indexes = withRoom(this.indexes, length);
    this.nameHashes = withRoom(this.nameHashes, length);
    this.keys = withRoom(this.keys, this.symbolBits.length * 2);
    this.bucketMask = -1 >>> Math.clz32(length);
    this.byKey = this.indexBy(this.keys, 2);
    this.byName = undefined;
  }

  /** Adds a file, replacing any with the same path. The caller must `free` the symbols that only the old file had. */
  place(file: PackedFile): SlottedFile {
    const { words, layout, symbolCount } = file;
    const { symbolBits, parents, fileSlots, indexes, keys, nameHashes, bucketMask, byKey, byName, freeSlots } = this;
    const slots = new Array<number>(symbolCount);
    for (let index = 0, key = layout.keys, at = layout.symbols; index < symbolCount; index++, at += SYMBOL_WORDS) {
      const low = words[key++]!;
      const high = words[key++]!;
      let slot = this.findKey(low, high);
      if (slot) {
        byName?.remove(nameHashes[slot]! & bucketMask, slot);
      } else {
        slot = freeSlots.length ? freeSlots.pop()! : this.capacity++;
        keys[slot * 2] = low;
        keys[slot * 2 + 1] = high;
        byKey.add(high & bucketMask, slot);
      }
      slots[index] = slot;
      symbolBits[slot] = words[at]!;
      nameHashes[slot] = words[at + 2]!;
      fileSlots[slot] = slots[0]!;
      indexes[slot] = index;
      byName?.add(nameHashes[slot]! & bucketMask, slot);
    }
    parents[slots[0]!] = 0;
    for (let index = 1; index < symbolCount; index++) {
      parents[slots[index]!] = slots[words[layout.symbols + index * SYMBOL_WORDS + 1]!]!;
    }
    const placed = { file, slots };
    this.byPath.set(file.path, placed);
    this.byFileSlot.set(slots[0]!, placed);
    return placed;
  }

  /** Removes a file. The caller must `free` its symbols. */
  remove({ file, slots }: SlottedFile): void {
    this.byPath.delete(file.path);
    this.byFileSlot.delete(slots[0]!);
  }

  /** Whether a slot is in use, though the file that had it was removed or replaced by one without it. */
  isOrphan(slot: number): boolean {
    return (
      this.symbolBits[slot] !== 0 && this.byFileSlot.get(this.fileSlots[slot]!)?.slots[this.indexes[slot]!] !== slot
    );
  }

  free(slot: number): void {
    this.byKey.remove(this.keys[slot * 2 + 1]! & this.bucketMask, slot);
    this.byName?.remove(this.nameHashes[slot]! & this.bucketMask, slot);
    this.symbolBits[slot] = 0;
    this.freeSlots.push(slot);
  }

  /** Builds a hash table of the slots. `hashes` has `width` words for each slot, and the last of them is the hash. */
  private indexBy(hashes: Int32Array, width: number): Chains {
    const { symbolBits, capacity, bucketMask } = this;
    const chains = new Chains();
    chains.reserve(bucketMask + 1, symbolBits.length);
    for (let slot = capacity - 1; slot > 0; slot--) {
      if (symbolBits[slot]) chains.add(hashes[slot * width + width - 1]! & bucketMask, slot);
    }
    return chains;
  }
}
