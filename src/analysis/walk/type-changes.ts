// How far a change of a type goes.
//
// A *type query* names a value only for its type, as `typeof load` does. It runs nothing, so a change of what `load`
// does is nothing to it, and a walk to dependents takes that step only if the type of `load` may have changed.
//
// A seed's type may change. So may the type of any symbol that uses such a symbol, unless the use is *behind its type*:
// in the body of a function with a written return type, for instance. With `price` as the seed:
//
//   const total = () => price();                 its type is inferred, so `ReturnType<typeof total>` is reached
//   function label(): string { price(); … }      it is reached, with its callers, but `ReturnType<typeof label>` is not
//
// An import of types alone loads nothing either. It is reached only where the imported file is itself a seed.
import type { GraphNode } from '../../graph/graph';
import { BEHIND_TYPE, IMPORTS, KIND_MASK, TYPE_QUERY } from '../../graph/packed/bits';
import type { Snapshot } from '../../indexing/snapshot';
import { perSeeds } from '../memo';
import { SlotList } from './slot-list';
import { stepTableOf, type StepTable } from './step-table';

/** The symbols whose type may change with that of some seeds. Most walks meet no type query, so it searches on demand. */
export class TypeChanges {
  private found: Uint8Array | undefined;
  private readonly queue = new SlotList();
  private expanded = 0;
  private seedSlots: Set<number> | undefined;

  constructor(
    private readonly table: StepTable,
    private readonly seeds: readonly GraphNode[],
  ) {}

  /** Whether a walk leaves out a step with these bits from this symbol. */
  bars(slot: number, bits: number): boolean {
    if (!(bits & TYPE_QUERY)) return false;
    if ((bits & KIND_MASK) !== IMPORTS) return !this.has(slot);
    return !(this.seedSlots ??= new Set(this.seeds.map((seed) => seed.slot))).has(slot);
  }

  private has(slot: number): boolean {
    const { table, queue } = this;
    if (!this.found) {
      this.found = new Uint8Array(table.size);
      for (const seed of this.seeds) this.add(seed.slot);
    }
    while (!this.found[slot] && this.expanded < queue.length) {
      const vertex = queue.items[this.expanded++]!;
      table.fill(vertex);
      for (let i = table.starts[vertex]!; i < table.ends[vertex]!; i++)
        if (table.targets[i]! >= 0 && !(table.edgeBits[i]! & BEHIND_TYPE)) this.add(table.targets[i]!);
    }
    return this.found[slot] === 1;
  }

  private add(vertex: number): void {
    if (!this.found![vertex]) this.queue.push(vertex);
    this.found![vertex] = 1;
  }
}

export const typeChangesOf = perSeeds(
  ({ graph, keptTypes }: Snapshot, seeds) =>
    new TypeChanges(
      stepTableOf(graph),
      seeds.filter(({ symbol }) => !keptTypes?.has(symbol.id)),
    ),
);

/**
 * The same rule for a search from many seeds at once, which cannot keep a set for each, and has no file as a seed. There, every vertex of the table
 * has a second one, `table.size` higher, for a path that has been behind a type.
 * @returns Where the step at `position` leads from a vertex of either half, in the form of `StepTable.targets`. A step
 * that is left out leads to the vertex itself.
 */
export function targetInHalves(table: StepTable, vertex: number, position: number): number {
  const target = table.targets[position]!;
  const bits = table.edgeBits[position]!;
  const isBehind = vertex >= table.size;
  if (bits & TYPE_QUERY && (isBehind || target < 0)) return vertex;
  return target >= 0 && (isBehind || bits & BEHIND_TYPE) ? target + table.size : target;
}
