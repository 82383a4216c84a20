import type { Graph } from './graph';

/** A value derived from a graph, made on first use and again after each update. */
export function perGraph<T>(create: (graph: Graph) => T): (graph: Graph) => T {
  const cache = new WeakMap<Graph, { version: number; value: T }>();
  return (graph) => {
    let entry = cache.get(graph);
    if (entry?.version !== graph.version) cache.set(graph, (entry = { version: graph.version, value: create(graph) }));
    return entry.value;
  };
}
