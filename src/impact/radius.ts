import type { Settings } from '../common/settings';
import type { Graph, GraphNode } from '../graph/graph';
import type { PackedFile } from '../graph/packed-file';
import { SymbolFlag } from '../graph/model';
import { Closure } from './closure';
import { perSeeds } from './memo';
import type { Radius, Tier } from './model';
import { stepTableOf } from './step-table';
import { hasFlag } from './symbols';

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

export const dependentsOf = perSeeds(({ graph }, seeds): Dependents => {
  const { slots, files, testFiles, direct } = new Closure(stepTableOf(graph), seeds);
  const paths = files.map((slot) => graph.symbols.fileOf(slot).file.path);
  return {
    nodes: () => slots.map((slot) => graph.nodeAt(slot)),
    files: new Set(paths),
    directFiles: new Set(paths.slice(0, direct)),
    testFiles: testFiles
      .map((slot) => graph.symbols.fileOf(slot).file)
      .map((file) => file.path)
      .sort(),
  };
});

/** The other files that import these or their symbols, in at most `hops` steps. */
export function importingFiles(graph: Graph, paths: Iterable<string>, hops: number): PackedFile[] {
  const { symbols } = graph;
  const table = stepTableOf(graph);
  const queue = [...new Set(paths)].flatMap((path) => symbols.byPath.get(path)?.slots[0] ?? []);
  const isQueued = new Uint8Array(graph.capacity);
  for (const slot of queue) isQueued[slot] = 1;
  const start = queue.length;
  for (let next = 0, hop = 0; hop < hops && next < queue.length; hop++) {
    for (const last = queue.length; next < last; next++) {
      const file = queue[next]!;
      table.fill(file);
      const { targets } = table;
      for (let i = table.starts[file]!, end = table.ends[file]!; i < end; i++) {
        if (targets[i]! >= 0) continue;
        const importer = symbols.fileSlots[~targets[i]!]!;
        if (!isQueued[importer]) queue.push(importer);
        isQueued[importer] = 1;
      }
    }
  }
  return queue.slice(start).map((slot) => symbols.fileOf(slot).file);
}

/** The other files that import this one or any of its symbols. */
export function directImporters(graph: Graph, path: string): string[] {
  return importingFiles(graph, [path], 1).map((file) => file.path);
}

/** The other files, tests included, that reach these through imports alone. */
export function importersOf(graph: Graph, paths: Iterable<string>): Set<string> {
  return new Set(importingFiles(graph, paths, Infinity).map((file) => file.path));
}

export function tierOf(files: number, { tiers }: Settings): Tier {
  return files >= tiers.systemic ? 3 : files >= tiers.moduleLevel ? 2 : 1;
}

export const radiusOf = perSeeds((snapshot, seeds): Radius => {
  const { graph, settings } = snapshot;
  const { files, directFiles, nodes } = dependentsOf(snapshot, seeds);
  return {
    files: files.size,
    direct: directFiles.size,
    importers: importingFiles(
      graph,
      seeds.map((seed) => seed.file.path),
      Infinity,
    ).filter((file) => !file.isTest).length,
    tier: tierOf(files.size, settings),
    open: [...seeds, ...nodes()].some((node) => hasFlag(node, SymbolFlag.Annotated | SymbolFlag.ForLibrary)),
  };
});
