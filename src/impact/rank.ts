// The radius of many symbols at once: sets of files flow through the graph of strongly connected components.
import { TEST_CODE } from '../graph/bits';
import { components } from './components';
import { perGraph } from './memo';
import { seedsOf } from './seeds';
import { stepTableOf } from './step-table';

/** Files per pass, in words of 32, which bounds memory on the largest graphs. */
const MAX_WORDS = 32;

function countBits(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** By slot, the radius that `impact` gives for each symbol as its only target. */
export const allRadii = perGraph((graph): Int32Array => {
  const table = stepTableOf(graph);
  table.fillAll();
  const { starts, ends, targets } = table;
  const { traits, fileSlots, byPath } = graph.symbols;
  const { componentOf, order, count } = components(table);
  const files = [...byPath.values()];
  const fileNumbers = new Int32Array(graph.capacity);
  files.forEach(({ slots }, number) => (fileNumbers[slots[0]!] = number));
  const symbols = Array.from(graph.nodes(), (node) => ({
    slot: node.slot,
    seeds: seedsOf(node).map(({ slot }) => slot),
  }));

  const words = Math.min(MAX_WORDS, Math.ceil(files.length / 32));
  const sets = new Int32Array(count * words);
  const union = new Int32Array(words);
  const radii = new Int32Array(graph.capacity);
  for (let firstFile = 0; firstFile < files.length; firstFile += words * 32) {
    /** Negative for a file of another pass. */
    const bitOf = (fileSlot: number): number => {
      const bit = fileNumbers[fileSlot]! - firstFile;
      return bit < words * 32 ? bit : -1;
    };
    const addFileOf = (slot: number, set: number): void => {
      const bit = traits[slot]! & TEST_CODE ? -1 : bitOf(fileSlots[slot]!);
      if (bit >= 0) sets[set + (bit >>> 5)]! |= 1 << bit;
    };
    sets.fill(0);
    for (const vertex of order) {
      const own = componentOf[vertex]! * words;
      if (vertex < graph.capacity) addFileOf(vertex, own);
      for (let i = starts[vertex]!; i < ends[vertex]!; i++) {
        const target = targets[i]!;
        const other = target < 0 ? own : componentOf[target]! * words;
        if (target < 0) addFileOf(~target, own);
        if (other !== own) for (let word = 0; word < words; word++) sets[own + word]! |= sets[other + word]!;
      }
    }
    for (const { slot, seeds } of symbols) {
      union.fill(0);
      for (const seed of seeds) {
        const set = componentOf[seed]! * words;
        for (let word = 0; word < words; word++) union[word]! |= sets[set + word]!;
      }
      for (const seed of seeds) {
        const ownFile = bitOf(fileSlots[seed]!);
        if (ownFile >= 0) union[ownFile >>> 5]! &= ~(1 << ownFile);
      }
      for (let word = 0; word < words; word++) if (union[word]) radii[slot]! += countBits(union[word]!);
    }
  }
  return radii;
});
