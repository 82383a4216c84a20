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
  readonly count: number;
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
  return {
    nodes: () => slots.map((slot) => graph.nodeAt(slot)),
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

/** The higher of the tiers that the count of files and the count of entry points give. */
export function tierOf({ files, entries }: Pick<Radius, 'files' | 'entries'>, { tiers }: Settings): Tier {
  const count = Math.max(files, entries);
  return count >= tiers.systemic ? 3 : count >= tiers.moduleLevel ? 2 : 1;
}
