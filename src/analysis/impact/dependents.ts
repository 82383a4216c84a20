import type { Settings } from '../../common/settings';
import type { GraphNode } from '../../graph/graph';
import { Closure } from '../walk/closure';
import { perSeeds } from '../memo';
import type { Radius, Tier } from './model';
import { stepTableOf } from '../walk/step-table';
import { typeChangesOf } from '../walk/type-changes';

/** All that depends on some seeds at any depth, by certain steps. */
export interface Dependents {
  /** Without the seeds, and without those that only an indirect step reaches. Nearest first. */
  nodes: () => GraphNode[];
  /** Those of `nodes` that stand for the top-level code of a file. */
  fileNodes: () => GraphNode[];
  readonly count: number;
  /** Whether a node is among `nodes`. A hub has too many dependents to make an object of each for every question. */
  has: (node: GraphNode) => boolean;
  /** The nearest dependent that passes the test. No node objects are created beyond it. */
  find: (test: (node: GraphNode) => boolean) => GraphNode | undefined;
  /** The files other than the seeds' own that hold a dependent which is not test code. */
  files: Set<string>;
  /** Those of `files` that are one hop away. */
  directFiles: Set<string>;
  /** The files where a seed or such a node is test code, sorted. */
  testFiles: string[];
}

export const dependentsOf = perSeeds((snapshot, seeds): Dependents => {
  const { graph } = snapshot;
  const { slots, files, testFiles, direct } = new Closure(stepTableOf(graph), seeds, typeChangesOf(snapshot, seeds));
  const paths = files.map((slot) => graph.symbols.fileOf(slot).file.path);
  let isDependent: Uint8Array | undefined;
  const mark = (): Uint8Array => {
    const marks = new Uint8Array(graph.capacity);
    for (let i = 0; i < slots.length; i++) marks[slots.items[i]!] = 1;
    return marks;
  };
  return {
    has: ({ slot }) => (isDependent ??= mark())[slot] === 1,
    nodes: () => slots.map((slot) => graph.nodeAt(slot)),
    fileNodes() {
      const found: GraphNode[] = [];
      for (const slot of slots.items.subarray(0, slots.length))
        if (graph.symbols.fileSlots[slot] === slot) found.push(graph.nodeAt(slot));
      return found;
    },
    count: slots.length,
    find(test) {
      for (let i = 0; i < slots.length; i++)
        if (test(graph.nodeAt(slots.items[i]!))) return graph.nodeAt(slots.items[i]!);
      return undefined;
    },
    files: new Set(paths),
    directFiles: new Set(paths.slice(0, direct)),
    testFiles: testFiles
      .map((slot) => graph.symbols.fileOf(slot).file)
      .map((file) => file.path)
      .sort(),
  };
});

/** Tells whether a node is a seed or a dependent. */
export const reachOf = perSeeds((snapshot, seeds): ((node: GraphNode) => boolean) => {
  const [isSeed, dependents] = [new Set(seeds), dependentsOf(snapshot, seeds)];
  return (node) => dependents.has(node) || isSeed.has(node);
});

/** The higher of the tiers that the count of files and the count of entry points give. */
export function tierOf({ files, entries }: Pick<Radius, 'files' | 'entries'>, { tiers }: Settings): Tier {
  const count = Math.max(files, entries);
  return count >= tiers.systemic ? 3 : count >= tiers.moduleLevel ? 2 : 1;
}
