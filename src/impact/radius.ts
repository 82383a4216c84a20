import type { Settings } from '../common/settings';
import type { Graph, GraphNode } from '../graph/graph';
import type { LinkedFile } from '../graph/model';
import { perGraph, perSeeds, remember } from './memo';
import type { Radius, Tier } from './model';
import { stepTableOf, type StepTable } from './step-table';
import { holdsTests } from './tests/files';

/** All that depends on some seeds at any depth, by certain steps. */
export interface Dependents {
  /** Without the seeds, nearest first. */
  nodes: GraphNode[];
  /** The files other than the seeds' own where such a node is not test code. */
  files: Set<string>;
  /** Those of `files` that are one hop away. */
  directFiles: Set<string>;
  /** Sorted. */
  testFiles: string[];
}

const LISTED = 1;
const QUEUED = 2;

/** The slots of the dependents, and how many of them are one hop away. Those come first. */
function closure(table: StepTable, capacity: number, seeds: readonly GraphNode[]): { slots: number[]; direct: number } {
  const marks = new Uint8Array(table.size);
  const queue = seeds.map((seed) => table.vertexOf(seed));
  for (const seed of queue) marks[seed] = LISTED | QUEUED;
  const slots: number[] = [];
  const sameHop: number[] = [];
  const expand = (vertex: number): void => {
    table.fill(vertex);
    for (let i = table.starts[vertex]!, end = table.ends[vertex]!; i < end; i++) {
      const target = table.targets[i]!;
      const next = target < 0 ? ~target : target;
      const mark = marks[next]!;
      if (mark & QUEUED) continue;
      marks[next] = target < 0 ? LISTED : LISTED | QUEUED;
      // Shared steps belong to this hop.
      if (next >= capacity) sameHop.push(next);
      else if (target >= 0) queue.push(next);
      if (next < capacity && !mark) slots.push(next);
    }
  };
  let direct = 0;
  for (let i = 0; i < queue.length; i++) {
    expand(queue[i]!);
    while (sameHop.length) expand(sameHop.pop()!);
    if (i < seeds.length) direct = slots.length;
  }
  return { slots, direct };
}

export const dependentsOf = perSeeds(({ graph }, seeds): Dependents => {
  const table = stepTableOf(graph);
  const { slots, direct } = closure(table, graph.capacity, seeds);
  const filesOf = (some: readonly number[], ofTests: boolean): LinkedFile[] => {
    const files: LinkedFile[] = [];
    const seen = new Uint8Array(graph.capacity);
    for (const slot of some) {
      const fileSlot = ofTests ? ~table.fileSlots[slot]! : table.fileSlots[slot]!;
      if (fileSlot < 0 || seen[fileSlot]) continue;
      seen[fileSlot] = 1;
      files.push(table.nodes[fileSlot]!.file);
    }
    return files;
  };
  const ownFiles = new Set(seeds.map((seed) => seed.file));
  const otherPaths = (some: readonly number[]): Set<string> =>
    new Set(filesOf(some, false).flatMap((file) => (ownFiles.has(file) ? [] : file.path)));
  const testFiles = filesOf(slots.concat(seeds.map((seed) => seed.slot)), true).filter(holdsTests);
  return {
    nodes: slots.map((slot) => table.nodes[slot]!),
    files: otherPaths(slots),
    directFiles: otherPaths(slots.slice(0, direct)),
    testFiles: testFiles.map((file) => file.path).sort(),
  };
});

const importerCache = perGraph(() => new Map<string, string[]>());

/** The files that import this one or any of its symbols. */
export function directImporters(graph: Graph, path: string): readonly string[] {
  return remember(importerCache(graph), path, () => {
    const importers = new Set<string>();
    for (const node of graph.nodesIn(path)) {
      // Members are not imported, and they are most of the graph.
      if (node.parent?.parent) continue;
      for (const link of node.incoming) if (link.kind === 'imports') importers.add(link.from.file.path);
    }
    return [...importers];
  });
}

/** The other files, tests included, that reach these through imports alone. */
export function importersOf(graph: Graph, paths: Iterable<string>): Set<string> {
  const start = new Set(paths);
  const reached = new Set(start);
  for (const path of reached) for (const importer of directImporters(graph, path)) reached.add(importer);
  for (const path of start) reached.delete(path);
  return reached;
}

export function tierOf(files: number, { tiers }: Settings): Tier {
  return files >= tiers.systemic ? 3 : files >= tiers.moduleLevel ? 2 : 1;
}

export const radiusOf = perSeeds((snapshot, seeds): Radius => {
  const { graph, settings } = snapshot;
  const { files, directFiles } = dependentsOf(snapshot, seeds);
  const importers = importersOf(
    graph,
    seeds.map((seed) => seed.file.path),
  );
  return {
    files: files.size,
    direct: directFiles.size,
    importers: [...importers].filter((path) => !graph.file(path)!.isTest).length,
    tier: tierOf(files.size, settings),
  };
});
