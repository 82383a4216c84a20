// The radius of many symbols at once: sets of files flow through the graph of strongly connected components.
import type { Graph, GraphNode } from '../graph/graph';
import type { LinkedFile } from '../graph/model';
import { perGraph } from './memo';
import { seedsOf } from './seeds';
import { eachDependent, type StepVisitor } from './steps';
import { isTestCode } from './symbols';
import { components, type Adjacency } from './components';

/** Files per pass, in words of 32, which bounds memory on the largest graphs. */
const MAX_WORDS = 32;

/** Steps by slot. `ends` holds the file that a node brings into a radius, and the files that only import it. */
function numberSteps(
  graph: Graph,
  fileNumbers: ReadonlyMap<LinkedFile, number>,
): { steps: Adjacency; ends: Adjacency } {
  const bySlot = new Array<GraphNode | undefined>(graph.capacity);
  for (const node of graph.nodes()) bySlot[node.slot] = node;
  const empty = (): Adjacency => ({ starts: new Int32Array(graph.capacity + 1), targets: [] });
  const [steps, ends] = [empty(), empty()];
  const addFileOf = (node: GraphNode): unknown => isTestCode(node) || ends.targets.push(fileNumbers.get(node.file)!);
  const visitor: StepVisitor = {
    possible: false,
    step: (next, kind) => (kind === 'imports' ? addFileOf(next) : steps.targets.push(next.slot)),
  };
  for (let slot = 0; slot < graph.capacity; slot++) {
    const node = bySlot[slot];
    if (node) {
      addFileOf(node);
      eachDependent(graph, node, visitor);
    }
    steps.starts[slot + 1] = steps.targets.length;
    ends.starts[slot + 1] = ends.targets.length;
  }
  return { steps, ends };
}

function countBits(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** By slot, the radius that `impact` gives for each symbol as its only target. */
export const allRadii = perGraph((graph): Int32Array => {
  const fileNumbers = new Map(graph.files().map((file, number) => [file, number]));
  const { steps, ends } = numberSteps(graph, fileNumbers);
  const { componentOf, order, count } = components(steps);
  const words = Math.min(MAX_WORDS, Math.ceil(fileNumbers.size / 32));
  const sets = new Int32Array(count * words);
  const union = new Int32Array(words);
  const radii = new Int32Array(graph.capacity);
  const targets = Array.from(graph.nodes(), (node) => ({ node, seeds: seedsOf(node) }));

  for (let firstFile = 0; firstFile < fileNumbers.size; firstFile += words * 32) {
    const isInPass = (bit: number): boolean => bit >= 0 && bit < words * 32;
    sets.fill(0);
    for (const slot of order) {
      const own = componentOf[slot]! * words;
      for (let i = ends.starts[slot]!; i < ends.starts[slot + 1]!; i++) {
        const bit = ends.targets[i]! - firstFile;
        if (isInPass(bit)) sets[own + (bit >>> 5)]! |= 1 << bit;
      }
      for (let i = steps.starts[slot]!; i < steps.starts[slot + 1]!; i++) {
        const other = componentOf[steps.targets[i]!]! * words;
        if (other !== own) for (let word = 0; word < words; word++) sets[own + word]! |= sets[other + word]!;
      }
    }
    for (const { node, seeds } of targets) {
      union.fill(0);
      for (const seed of seeds) {
        const set = componentOf[seed.slot]! * words;
        for (let word = 0; word < words; word++) union[word]! |= sets[set + word]!;
      }
      const ownFile = fileNumbers.get(node.file)! - firstFile;
      if (isInPass(ownFile)) union[ownFile >>> 5]! &= ~(1 << ownFile);
      for (let word = 0; word < words; word++) radii[node.slot]! += countBits(union[word]!);
    }
  }
  return radii;
});
