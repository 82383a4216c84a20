// Which entry points some seeds reach, and whether those are all.
//
// A route is reached when its handler is a seed or a dependent, or when one of these is:
// - a wrapper or middleware that is written with the route, or something that its inline handler uses;
// - a member of its class, for a class whose members the framework calls.
// It is also reached when a seed registers or mounts it. Being a mere dependent is not enough for that code, since it
// depends on every handler that it registers.
import type { GraphNode } from '../../graph/graph';
import { perGraph } from '../../graph/per-graph';
import type { JoinedEntry } from '../../graph/rows';
import type { Snapshot } from '../../indexing/snapshot';
import { dependentsOf } from '../impact/dependents';
import { perSeeds } from '../memo';
import { isInitializer, overridden, subclassesOf } from '../symbols/relations';
import { isMember } from '../symbols/symbols';
import { allEntries } from './all';

export const handlersIn = perGraph(
  (graph) => new Set(allEntries(graph).flatMap(({ handler, isInline }) => (isInline ? [] : graph.node(handler)!))),
);

const nodesNamed = perGraph((graph) => {
  const nodesOf = (ids: readonly string[]): GraphNode[] => ids.flatMap((id) => graph.node(id) ?? []);
  return allEntries(graph).map((entry) => ({
    entry,
    handler: entry.isInline ? undefined : graph.node(entry.handler),
    runs: nodesOf(entry.runs),
    holders: nodesOf(entry.holders),
    handlerClass: entry.handlerClass === undefined ? undefined : graph.node(entry.handlerClass),
  }));
});

export const reachedEntries = perSeeds((snapshot: Snapshot, seeds): JoinedEntry[] => {
  const { graph } = snapshot;
  if (!allEntries(graph).length) return [];
  const isSeed = new Set(seeds);
  const reached = new Set([...seeds, ...dependentsOf(snapshot, seeds).nodes()]);
  const handlers = handlersIn(graph);
  // Code names a member through the one that it overrides, and runs an initializer by naming its class.
  const usedAs = new Set<GraphNode>();
  const classes = new Set<GraphNode>();
  for (const node of reached) {
    if (!isMember(node)) continue;
    for (const base of overridden(node).keys()) usedAs.add(base);
    if (isInitializer(node)) usedAs.add(node.parent!);
    if (!handlers.has(node)) classes.add(node.parent!);
  }
  for (const type of [...classes]) for (const subclass of subclassesOf(type).keys()) classes.add(subclass);
  return nodesNamed(graph)
    .filter(
      ({ handler, runs, holders, handlerClass }) =>
        (handler && reached.has(handler)) ||
        runs.some((node) => reached.has(node) || usedAs.has(node)) ||
        holders.some((node) => isSeed.has(node)) ||
        (handlerClass && (reached.has(handlerClass) || classes.has(handlerClass))),
    )
    .map(({ entry }) => entry);
});
