// Which files reach which through imports. Within this module, a file is the slot of its own symbol.
import { IMPORTING } from '../../graph/edge-table';
import type { Graph, GraphNode } from '../../graph/graph';
import type { PackedFile } from '../../graph/packed/packed-file';
import { stepTableOf, type StepTable } from './step-table';

/** Visits an importer once for each of its imports of the file. */
function eachImporter(table: StepTable, file: number, visit: (importer: number) => void): void {
  table.fill(file);
  const { targets } = table;
  const { fileSlots } = table.graph.symbols;
  for (let i = table.starts[file]!, end = table.ends[file]!; i < end; i++)
    if (targets[i]! < 0) visit(fileSlots[~targets[i]!]!);
}

function slotsOf({ symbols }: Graph, paths: Iterable<string>): number[] {
  return [...new Set(paths)].flatMap((path) => symbols.byPath.get(path)?.slots[0] ?? []);
}

/** The other files that import these in at most `hops` steps, nearest first. */
function importerSlots(graph: Graph, files: readonly number[], hops: number): number[] {
  const table = stepTableOf(graph);
  const queue = [...files];
  const isQueued = new Uint8Array(graph.capacity);
  for (const slot of queue) isQueued[slot] = 1;
  const visit = (importer: number): void => {
    if (!isQueued[importer]) queue.push(importer);
    isQueued[importer] = 1;
  };
  for (let next = 0, hop = 0; hop < hops && next < queue.length; hop++)
    for (const last = queue.length; next < last; next++) eachImporter(table, queue[next]!, visit);
  return queue.slice(files.length);
}

/** The other files that import these or their symbols, in at most `hops` steps. */
export function importingFiles(graph: Graph, paths: Iterable<string>, hops: number): PackedFile[] {
  return importerSlots(graph, slotsOf(graph, paths), hops).map((slot) => graph.symbols.fileOf(slot).file);
}

/** The other files that import this one or any of its symbols. */
export function directImporters(graph: Graph, path: string): string[] {
  return importingFiles(graph, [path], 1).map((file) => file.path);
}

/** The other files, tests included, that import these files directly or transitively. */
export function importersOf(graph: Graph, paths: Iterable<string>): Set<string> {
  return new Set(importingFiles(graph, paths, Infinity).map((file) => file.path));
}

/** Tells whether a node's file is one of the loaders, or is imported by one, directly or transitively. */
export function isLoadedBy(graph: Graph, loaders: Iterable<string>): (node: GraphNode) => boolean {
  const table = stepTableOf(graph);
  const loaded = new Set(slotsOf(graph, loaders));
  const notLoaded = new Set<number>();
  return ({ slot }) => {
    const start = graph.symbols.fileSlots[slot]!;
    // A set's iterator also gives the files that are added meanwhile.
    const seen = new Set(loaded.size ? [start] : []);
    for (const file of seen) {
      if (loaded.has(file)) {
        loaded.add(start);
        return true;
      }
      if (!notLoaded.has(file)) eachImporter(table, file, (importer) => seen.add(importer));
    }
    for (const file of seen) notLoaded.add(file);
    return false;
  };
}

/**
 * Tells whether a node's file can obtain a value from these files. That holds for the transitive importers, and also for
 * everything that these files or their direct importers load, since a value can be passed down as an argument.
 */
export function isWithinReachOf(graph: Graph, paths: Iterable<string>): (node: GraphNode) => boolean {
  const { symbols, edges } = graph;
  const own = slotsOf(graph, paths);
  const users = importerSlots(graph, own, 1).filter((file) => !symbols.fileOf(file).file.isTest);
  const reached = new Set([...own, ...users]);
  for (const file of reached) {
    for (const slot of symbols.fileOf(file).slots) {
      for (const edge of edges.groupOf(edges.outgoing, slot, IMPORTING))
        reached.add(symbols.fileSlots[edges.to[edge]!]!);
    }
  }
  for (const file of importerSlots(graph, own, Infinity)) reached.add(file);
  return ({ slot }) => reached.has(symbols.fileSlots[slot]!);
}
