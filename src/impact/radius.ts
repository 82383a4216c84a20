import type { Settings } from '../common/settings';
import type { Graph, GraphNode } from '../graph/graph';
import type { LinkedFile } from '../graph/model';
import { perGraph, perSeeds, remember } from './memo';
import type { Radius, Tier } from './model';
import { eachDependent, type StepVisitor } from './steps';
import { isTestCode } from './symbols';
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
const USERS_VISITED = 4;

export const dependentsOf = perSeeds(({ graph }, seeds): Dependents => {
  const marks = new Uint8Array(graph.capacity);
  for (const seed of seeds) marks[seed.slot] = LISTED | QUEUED;
  const queue = [...seeds];
  const nodes: GraphNode[] = [];
  const visitor: StepVisitor = {
    possible: false,
    step(next, kind) {
      const mark = marks[next.slot]!;
      if (mark & QUEUED) return;
      if (!(mark & LISTED)) nodes.push(next);
      if (kind !== 'imports') queue.push(next);
      marks[next.slot] = mark | (kind === 'imports' ? LISTED : LISTED | QUEUED);
    },
    wantsUsersOf(base) {
      const mark = marks[base.slot]!;
      marks[base.slot] = mark | USERS_VISITED;
      return !(mark & USERS_VISITED);
    },
  };
  let directCount = 0;
  for (let i = 0; i < queue.length; i++) {
    eachDependent(graph, queue[i]!, visitor);
    if (i < seeds.length) directCount = nodes.length;
  }

  const [productFiles, testCodeFiles] = [new Set<LinkedFile>(), new Set<LinkedFile>()];
  for (const node of nodes) (isTestCode(node) ? testCodeFiles : productFiles).add(node.file);
  for (const seed of seeds) if (isTestCode(seed)) testCodeFiles.add(seed.file);
  const ownFiles = new Set(seeds.map((seed) => seed.file));
  const otherPaths = (files: Iterable<LinkedFile>): Set<string> =>
    new Set([...files].filter((file) => !ownFiles.has(file)).map((file) => file.path));
  const direct = nodes.slice(0, directCount).filter((node) => !isTestCode(node));
  return {
    nodes,
    files: otherPaths(productFiles),
    directFiles: otherPaths(direct.map((node) => node.file)),
    testFiles: [...testCodeFiles]
      .filter(holdsTests)
      .map((file) => file.path)
      .sort(),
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
