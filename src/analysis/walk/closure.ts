// The transitive dependents of some seeds, at any depth. Unlike `Walk`, this keeps no paths and no scores.
import { INDIRECT, TEST_CODE } from '../../graph/packed/bits';
import type { GraphNode } from '../../graph/graph';
import { SlotList } from './slot-list';
import type { StepTable } from './step-table';
import type { TypeChanges } from './type-changes';

/** Marks on a vertex. */
const LISTED = 1;
const QUEUED = 2;
/** Further marks, which are set on the vertex of a file. */
const HOLDS_CODE = 4;
const HOLDS_TESTS = 8;

export class Closure {
  /**
   * Without the seeds, nearest first. A symbol that only indirect steps reach counts towards `files` but is not listed
   * here: its callers, its tests and its gaps have nothing to do with the seeds.
   */
  readonly slots = new SlotList();
  /** The other files that hold a dependent which is not test code, as slots, nearest first. */
  readonly files = new SlotList();
  /** How many of `files` are one hop away. */
  readonly direct: number;
  /** The files that hold a dependent or a seed which is test code, as slots. */
  readonly testFiles = new SlotList();
  private readonly marks: Uint8Array;
  private readonly queue = new SlotList();
  /** Shared vertices that wait to be expanded. They add no hop to the step that leads to them. */
  private readonly sameHop = new SlotList();

  constructor(
    private readonly table: StepTable,
    seeds: readonly GraphNode[],
    private readonly typeChanges: TypeChanges,
  ) {
    this.marks = new Uint8Array(table.size);
    for (const { slot } of seeds) {
      this.marks[slot]! |= LISTED | QUEUED;
      this.marks[table.graph.symbols.fileSlots[slot]!]! |= HOLDS_CODE;
      this.queue.push(slot);
      this.noteFileOf(slot);
    }
    this.expandQueue(0, seeds.length);
    this.direct = this.files.length;
    this.expandQueue(seeds.length, table.size);
  }

  private expandQueue(start: number, end: number): void {
    const { queue, sameHop } = this;
    for (let i = start; i < end && i < queue.length; i++) {
      this.expand(queue.items[i]!);
      while (sameHop.length) this.expand(sameHop.items[--sameHop.length]!);
    }
  }

  private expand(vertex: number): void {
    const { table, marks } = this;
    table.fill(vertex);
    const { targets, edgeBits } = table;
    const { symbolBits } = table.graph.symbols;
    for (let i = table.starts[vertex]!, end = table.ends[vertex]!; i < end; i++) {
      const target = targets[i]!;
      const next = target < 0 ? ~target : target;
      const mark = marks[next]!;
      if (mark & QUEUED || this.typeChanges.bars(vertex, edgeBits[i]!)) continue;
      if (edgeBits[i]! & INDIRECT) {
        if (!(symbolBits[next]! & TEST_CODE)) this.noteFileOf(next);
        continue;
      }
      marks[next] = mark | (target < 0 ? LISTED : LISTED | QUEUED);
      if (next >= table.slots) this.sameHop.push(next);
      else if (target >= 0) this.queue.push(next);
      if (next >= table.slots || mark & LISTED) continue;
      this.slots.push(next);
      this.noteFileOf(next);
    }
  }

  private noteFileOf(slot: number): void {
    const { symbolBits, fileSlots } = this.table.graph.symbols;
    const file = fileSlots[slot]!;
    const mark = symbolBits[slot]! & TEST_CODE ? HOLDS_TESTS : HOLDS_CODE;
    if (this.marks[file]! & mark) return;
    this.marks[file]! |= mark;
    (mark === HOLDS_TESTS ? this.testFiles : this.files).push(file);
  }
}
