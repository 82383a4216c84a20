// Which files reach which through imports.
import { IMPORTING } from '../../graph/edge-table';
import type { Graph } from '../../graph/graph';
import type { PackedFile } from '../../graph/packed/packed-file';
import { stepTableOf } from './step-table';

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

/** The other files, tests included, that import these files directly or transitively. */
export function importersOf(graph: Graph, paths: Iterable<string>): Set<string> {
  return new Set(importingFiles(graph, paths, Infinity).map((file) => file.path));
}

/**
 * The files that can obtain a value from these files. They are the transitive importers, and also everything that these
 * files or their direct importers load, since a value can be passed down as an argument.
 */
export function filesWithinReach(graph: Graph, paths: readonly string[]): Set<string> {
  const { symbols, edges } = graph;
  const users = importingFiles(graph, paths, 1).filter((file) => !file.isTest);
  const loaded = new Set([...paths, ...users.map((file) => file.path)].map((path) => symbols.byPath.get(path)!));
  for (const { slots } of loaded) {
    for (const slot of slots) {
      for (const edge of edges.groupOf(edges.outgoing, slot, IMPORTING)) loaded.add(symbols.fileOf(edges.to[edge]!));
    }
  }
  return new Set([...importersOf(graph, paths), ...Array.from(loaded, ({ file }) => file.path)]);
}
