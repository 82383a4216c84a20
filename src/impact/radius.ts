import type { Settings } from '../common/settings';
import type { Graph, GraphNode } from '../graph/graph';
import type { LinkedFile } from '../graph/model';
import { perSeeds } from './memo';
import type { Radius, Tier } from './model';
import { stepTableOf, type StepTable } from './step-table';
import { holdsTests } from './tests/files';

/** All that depends on some seeds at any depth, by certain steps. */
export interface Dependents {
  /** Without the seeds, nearest first. */
  nodes: () => GraphNode[];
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
    new Set(
      filesOf(some, false)
        .filter((file) => !ownFiles.has(file))
        .map((file) => file.path),
    );
  const testFiles = filesOf(slots.concat(seeds.map((seed) => seed.slot)), true).filter(holdsTests);
  return {
    nodes: () => slots.map((slot) => table.nodes[slot]!),
    files: otherPaths(slots),
    directFiles: otherPaths(slots.slice(0, direct)),
    testFiles: testFiles.map((file) => file.path).sort(),
  };
});

/** The own nodes of the other files that import these or their symbols, in at most `hops` steps. */
export function importerNodes(graph: Graph, paths: Iterable<string>, hops: number): GraphNode[] {
  const table = stepTableOf(graph);
  const queue = [...new Set(paths)]
    .flatMap((path) => graph.nodesIn(path).slice(0, 1))
    .map((file) => table.vertexOf(file));
  const isQueued = new Uint8Array(graph.capacity);
  for (const slot of queue) isQueued[slot] = 1;
  const start = queue.length;
  for (let next = 0, hop = 0; hop < hops && next < queue.length; hop++) {
    for (const file of queue.slice(next)) {
      next++;
      table.fill(file);
      for (let i = table.starts[file]!, end = table.ends[file]!; i < end; i++) {
        if (table.targets[i]! >= 0) continue;
        const fileSlot = table.fileSlots[~table.targets[i]!]!;
        const importer = fileSlot < 0 ? ~fileSlot : fileSlot;
        if (!isQueued[importer]) queue.push(importer);
        isQueued[importer] = 1;
      }
    }
  }
  return queue.slice(start).map((slot) => table.nodes[slot]!);
}

/** The other files that import this one or any of its symbols. */
export function directImporters(graph: Graph, path: string): string[] {
  return importerNodes(graph, [path], 1).map(({ file }) => file.path);
}

/** The other files, tests included, that reach these through imports alone. */
export function importersOf(graph: Graph, paths: Iterable<string>): Set<string> {
  return new Set(importerNodes(graph, paths, Infinity).map(({ file }) => file.path));
}

export function tierOf(files: number, { tiers }: Settings): Tier {
  return files >= tiers.systemic ? 3 : files >= tiers.moduleLevel ? 2 : 1;
}

export const radiusOf = perSeeds((snapshot, seeds): Radius => {
  const { graph, settings } = snapshot;
  const { files, directFiles } = dependentsOf(snapshot, seeds);
  return {
    files: files.size,
    direct: directFiles.size,
    importers: importerNodes(
      graph,
      seeds.map((seed) => seed.file.path),
      Infinity,
    ).filter(({ file }) => !file.isTest).length,
    tier: tierOf(files.size, settings),
  };
});
