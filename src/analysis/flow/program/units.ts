import { LRUCache } from 'lru-cache';
import type { GraphNode } from '../../../graph/graph';
import type { Snapshot } from '../../../indexing/snapshot';
import { PackedIr } from '../../../facts/flow/packed/packed-ir';
import type { IrCache } from './ir-cache';
import type { Library } from './library';
import { Unit } from './unit';

/** In bytes of packed IR. A workspace that is just small enough to be prepared has about 48 MB. */
const MAX_KEPT_BYTES = 64 * 2 ** 20;

interface Entry {
  hash: string;
  ir: PackedIr;
  unit: Unit | undefined;
}

/**
 * The lowered files that one engine has in memory. They outlive snapshots: an edit invalidates only what it touched.
 */
export class Units {
  /** The files that the current question has used. None may be evicted before it ends, or it would be lowered again. */
  private readonly inUse = new Map<string, Entry>();
  private readonly kept: LRUCache<string, Entry>;
  private valueCount = 0;

  constructor(
    private readonly cache: IrCache,
    maxKeptBytes = MAX_KEPT_BYTES,
  ) {
    this.kept = new LRUCache({ maxSize: maxKeptBytes, sizeCalculation: ({ ir }) => ir.byteLength });
  }

  /** Undefined if the file has to be lowered first. `nodes` are its symbols in the graph as it is now. */
  get(path: string, hash: string, nodes: readonly GraphNode[], library: Library): Unit | undefined {
    let entry = this.inUse.get(path) ?? this.kept.get(path);
    if (entry?.hash !== hash) {
      const packed = this.cache.read({ path, hash });
      if (!packed) return undefined;
      entry = { hash, ir: new PackedIr(packed), unit: undefined };
    }
    this.inUse.set(path, entry);
    const { unit, ir } = entry;
    const { file, graph } = nodes[0]!;
    if (
      unit?.nodes === nodes &&
      unit.file === file &&
      unit.library === library &&
      unit.joinedValues === graph.joined.value
    )
      return unit;
    entry.unit = new Unit(nodes, ir, library, this.valueCount);
    this.valueCount += ir.owners.length;
    return entry.unit;
  }

  add(path: string, hash: string, packed: Uint8Array): void {
    this.inUse.set(path, { hash, ir: new PackedIr(packed), unit: undefined });
    this.cache.write({ path, hash }, packed);
  }

  /** Between questions, drops what is out of date or over the bound. Returns whether anything was over the bound. */
  trim(snapshot: Snapshot): boolean {
    const isCurrent = ([path, { hash }]: [string, Entry]): boolean => snapshot.hash(path) === hash;
    for (const pair of [...this.kept]) if (!isCurrent(pair) || this.inUse.has(pair[0])) this.kept.delete(pair[0]);
    const used = [...this.inUse].filter(isCurrent);
    const count = this.kept.size + used.length;
    for (const [path, entry] of used) this.kept.set(path, entry);
    this.inUse.clear();
    return this.kept.size < count;
  }
}
