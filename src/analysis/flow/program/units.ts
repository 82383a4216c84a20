import type { GraphNode } from '../../../graph/graph';
import type { Snapshot } from '../../../indexing/snapshot';
import { PackedForm } from '../../../facts/flow/packed/packed-form';
import type { FormCache } from './form-cache';
import type { Library } from './library';
import { Unit } from './unit';

/** In packed bytes, of which a workspace that is just small enough to be prepared has some 48 MB. */
export const MEMORY = { most: 64 * 2 ** 20 };

interface Entry {
  hash: string;
  form: PackedForm;
  unit: Unit | undefined;
}

/** The lowered files that one engine has in memory. They outlive snapshots: an edit voids only what it touched. */
export class Units {
  /** Those that a snapshot asked for most recently come last. */
  private readonly entries = new Map<string, Entry>();
  private valueCount = 0;

  constructor(private readonly cache: FormCache) {}

  /** Undefined if the file has to be lowered first. `nodes` are its symbols in the graph as it is now. */
  get(path: string, hash: string, nodes: readonly GraphNode[], library: Library): Unit | undefined {
    let entry = this.entries.get(path);
    this.entries.delete(path);
    if (entry?.hash !== hash) {
      const packed = this.cache.read({ path, hash });
      if (!packed) return undefined;
      entry = { hash, form: new PackedForm(packed), unit: undefined };
    }
    this.entries.set(path, entry);
    const { unit, form } = entry;
    if (unit?.nodes === nodes && unit.file === nodes[0]!.file && unit.library === library) return unit;
    entry.unit = new Unit(nodes, form, library, this.valueCount);
    this.valueCount += form.owners.length;
    return entry.unit;
  }

  add(path: string, hash: string, packed: Uint8Array): void {
    this.entries.set(path, { hash, form: new PackedForm(packed), unit: undefined });
    this.cache.write({ path, hash }, packed);
  }

  /** Between questions: lets go of what is out of date and, returning true, of what is over the bound. */
  trim(snapshot: Snapshot): boolean {
    let bytes = 0;
    for (const [path, { hash, form }] of this.entries) {
      if (snapshot.hash(path) === hash) bytes += form.byteLength;
      else this.entries.delete(path);
    }
    const isOver = bytes > MEMORY.most;
    for (const [path, { form }] of this.entries) {
      if (bytes <= MEMORY.most) break;
      this.entries.delete(path);
      bytes -= form.byteLength;
    }
    return isOver;
  }
}
