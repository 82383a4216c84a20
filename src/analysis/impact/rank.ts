// The radius of many symbols at once. The step table is condensed into strongly connected components, and each
// component gets a bit set of the files that depend on it: its own, plus the sets of its dependents. One pass in
// topological order then replaces a walk from every symbol.
import { TEST_CODE } from '../../graph/packed/bits';
import type { Graph, GraphNode } from '../../graph/graph';
import { components, type Components } from '../walk/components';
import { perGraph } from '../../graph/per-graph';
import { seedsOf } from '../targets/seeds';
import { stepTableOf, type StepTable } from '../walk/step-table';
import { targetInHalves } from '../walk/type-changes';

/** Files per pass, in words of 32, which bounds memory on the largest graphs. */
const MAX_WORDS = 32;
const UNKNOWN = -1;

const knownRadii = perGraph((graph) => new Int32Array(graph.capacity).fill(UNKNOWN));

/** For each node, the radius that `impact` gives with it as the only target. The cost follows what they all reach. */
export function radiiOf(graph: Graph, nodes: readonly GraphNode[]): number[] {
  const radii = knownRadii(graph);
  const unknown = [...new Set(nodes.filter(({ slot }) => radii[slot] === UNKNOWN))];
  if (unknown.length) {
    const seeds = unknown.map((node) => seedsOf(node).map(({ slot }) => slot));
    const sets = new FileSets(stepTableOf(graph), seeds.flat());
    for (const { slot } of unknown) radii[slot] = 0;
    while (sets.nextPass()) unknown.forEach(({ slot }, index) => (radii[slot]! += sets.count(seeds[index]!)));
  }
  return nodes.map(({ slot }) => radii[slot]!);
}

/**
 * For each component that the roots reach, the set of files in which it or a dependent is not test code. Each pass
 * covers only some of the files.
 */
class FileSets {
  private readonly components: Components;
  /** By the slot of a file: its number from 1, or 0 if it is in no set. */
  private readonly fileNumbers: Int32Array;
  private fileCount = 0;
  private readonly words: number;
  private readonly sets: Int32Array;
  /** By component, whether its set has any bit. In a pass over one package's files, most other sets stay empty. */
  private readonly isFilled: Uint8Array;
  private readonly union: Int32Array;
  /** How many files come before those of this pass. */
  private before: number;

  constructor(
    private readonly table: StepTable,
    roots: readonly number[],
  ) {
    this.components = components(table, roots);
    this.fileNumbers = new Int32Array(table.slots);
    this.numberFiles();
    this.words = Math.min(MAX_WORDS, Math.ceil(this.fileCount / 32));
    this.sets = new Int32Array(this.components.count * this.words);
    this.isFilled = new Uint8Array(this.components.count);
    this.union = new Int32Array(this.words);
    this.before = -this.words * 32;
  }

  /** Computes the sets for the next range of files. Returns false if no files are left. */
  nextPass(): boolean {
    const { table, sets, isFilled, words } = this;
    const { starts, ends } = table;
    const { componentOf, order } = this.components;
    this.before += words * 32;
    if (this.before >= this.fileCount) return false;
    sets.fill(0);
    isFilled.fill(0);
    for (let position = 0; position < order.length; position++) {
      const vertex = order[position]!;
      const own = componentOf[vertex]!;
      const inTable = vertex % table.size;
      if (inTable < table.slots) this.addFileOf(inTable, own);
      for (let i = starts[inTable]!; i < ends[inTable]!; i++) {
        const target = targetInHalves(table, vertex, i);
        if (target < 0) this.addFileOf(~target, own);
        const other = target < 0 ? own : componentOf[target]!;
        if (other === own || !isFilled[other]) continue;
        isFilled[own] = 1;
        for (let word = 0; word < words; word++) sets[own * words + word]! |= sets[other * words + word]!;
      }
    }
    return true;
  }

  /** How many files of this pass the seeds reach, other than their own. */
  count(seeds: readonly number[]): number {
    const { sets, union, words } = this;
    const { componentOf } = this.components;
    if (!seeds.some((seed) => this.isFilled[componentOf[seed]!])) return 0;
    union.fill(0);
    for (const seed of seeds) {
      const set = componentOf[seed]! * words;
      for (let word = 0; word < words; word++) union[word]! |= sets[set + word]!;
    }
    for (const seed of seeds) {
      const bit = this.bitOf(seed);
      if (bit >= 0) union[bit >>> 5]! &= ~(1 << bit);
    }
    let count = 0;
    for (let word = 0; word < words; word++) if (union[word]) count += countBits(union[word]!);
    return count;
  }

  private numberFiles(): void {
    const { table, fileNumbers } = this;
    const { symbolBits, fileSlots, byPath } = table.graph.symbols;
    const note = (slot: number): void => {
      if (!(symbolBits[slot]! & TEST_CODE)) fileNumbers[fileSlots[slot]!] = 1;
    };
    for (const inHalves of this.components.order) {
      const vertex = inHalves % table.size;
      if (vertex < table.slots) note(vertex);
      for (let i = table.starts[vertex]!; i < table.ends[vertex]!; i++)
        if (table.targets[i]! < 0) note(~table.targets[i]!);
    }
    // In the graph's order, which keeps a package's files together.
    for (const { slots } of byPath.values()) if (fileNumbers[slots[0]!]) fileNumbers[slots[0]!] = ++this.fileCount;
  }

  /** The bit of a symbol's file. Negative for a file that is not in this pass. */
  private bitOf(slot: number): number {
    const bit = this.fileNumbers[this.table.graph.symbols.fileSlots[slot]!]! - 1 - this.before;
    return bit < this.words * 32 ? bit : -1;
  }

  private addFileOf(slot: number, component: number): void {
    const bit = this.bitOf(slot);
    if (bit < 0 || this.table.graph.symbols.symbolBits[slot]! & TEST_CODE) return;
    this.sets[component * this.words + (bit >>> 5)]! |= 1 << bit;
    this.isFilled[component] = 1;
  }
}

function countBits(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}
