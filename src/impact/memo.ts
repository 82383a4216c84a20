import type { Graph, GraphNode } from '../graph/graph';
import type { Snapshot } from '../indexing/snapshot';

/** A value derived from a graph, made on first use and again after each update. */
export function perGraph<T>(create: (graph: Graph) => T): (graph: Graph) => T {
  const cache = new WeakMap<Graph, { version: number; value: T }>();
  return (graph) => {
    let entry = cache.get(graph);
    if (entry?.version !== graph.version) cache.set(graph, (entry = { version: graph.version, value: create(graph) }));
    return entry.value;
  };
}

/** The same for a value that also depends on the settings or on the text of files. */
export function perSnapshot<T>(create: (snapshot: Snapshot) => T): (snapshot: Snapshot) => T {
  const cacheOf = perGraph(() => new WeakMap<Snapshot, T>());
  return (snapshot) => remember(cacheOf(snapshot.graph), snapshot, () => create(snapshot));
}

/** The panel, the status bar and a tool call may each be asking about other seeds. */
const RECENT_QUESTIONS = 4;

/** A value for a set of seeds, kept for the last few sets, so that a step of the depth slider does not redo it. */
export function perSeeds<T>(
  create: (snapshot: Snapshot, seeds: readonly GraphNode[]) => T,
): (snapshot: Snapshot, seeds: readonly GraphNode[]) => T {
  const recentOf = perSnapshot(() => new Map<string, T>());
  return (snapshot, seeds) => {
    const recent = recentOf(snapshot);
    const key = seeds.map((seed) => seed.slot).join();
    const value = recent.get(key) ?? create(snapshot, seeds);
    recent.delete(key);
    recent.set(key, value);
    if (recent.size > RECENT_QUESTIONS) recent.delete(recent.keys().next().value!);
    return value;
  };
}

export function remember<K, V>(
  cache: { get(key: K): V | undefined; set(key: K, value: V): unknown },
  key: K,
  create: () => V,
): V {
  let value = cache.get(key);
  if (value === undefined) cache.set(key, (value = create()));
  return value;
}
