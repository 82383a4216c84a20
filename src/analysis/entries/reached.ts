// Which entry points some seeds reach, and whether those are all.
//
// A route is reached when its handler is a seed or a dependent, or when one of these is:
// - a wrapper or middleware that is written with the route, or something that its inline handler uses;
// - a member of its class, for a class whose members the framework calls.
// It is also reached when a seed registers or mounts it. Being a mere dependent is not enough for that code, since it
// depends on every handler that it registers.
import { isDefined, remember } from '../../common/collections';
import type { GraphNode } from '../../graph/graph';
import { perGraph } from '../../graph/per-graph';
import type { JoinedEntry } from '../../graph/rows';
import type { Snapshot } from '../../indexing/snapshot';
import { reachOf } from '../impact/dependents';
import { perSeeds } from '../memo';
import { isInitializer, overridesOf, superclassesOf } from '../symbols/relations';
import { compareNodes, isMember } from '../symbols/symbols';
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

/** The entry points that the seeds reach, each with the seed or dependent that is the reason. */
export const entryCauses = perSeeds((snapshot: Snapshot, seeds): Map<JoinedEntry, GraphNode> => {
  const { graph } = snapshot;
  const causes = new Map<JoinedEntry, GraphNode>();
  if (!allEntries(graph).length) return causes;
  const isSeed = new Set(seeds);
  const isReached = reachOf(snapshot, seeds);
  const handlers = handlersIn(graph);
  // The order of the members depends on the history of edits, so it must not decide.
  const firstReached = (members: readonly GraphNode[]): GraphNode | undefined =>
    members
      .filter((node) => isReached(node) && isMember(node))
      .sort((a, b) => Number(isSeed.has(b)) - Number(isSeed.has(a)) || compareNodes(a, b))[0];
  const [usedAs, ofClasses] = [new Map<GraphNode, GraphNode[]>(), new Map<GraphNode, GraphNode[]>()];
  // Code names a member through the one that it overrides, and runs an initializer by naming its class.
  const runByNaming = (named: GraphNode): GraphNode[] =>
    remember(usedAs, named, () =>
      [firstReached([...overridesOf(named).keys(), ...named.children.filter(isInitializer)])].filter(isDefined),
    );
  const ownMember = (type: GraphNode): GraphNode[] =>
    remember(ofClasses, type, () =>
      [firstReached(type.children.filter((node) => !handlers.has(node)))].filter(isDefined),
    );
  const ifReached = (node: GraphNode | undefined): GraphNode | undefined =>
    node && isReached(node) ? node : undefined;
  const inClass = (type: GraphNode): GraphNode | undefined =>
    firstReached([type, ...superclassesOf(type).keys()].flatMap(ownMember)) ?? ifReached(type);
  for (const { entry, handler, runs, holders, handlerClass } of nodesNamed(graph)) {
    const cause =
      ifReached(handler) ??
      runs.find(isReached) ??
      runs.flatMap(runByNaming)[0] ??
      holders.find((node) => isSeed.has(node)) ??
      (handlerClass && inClass(handlerClass));
    if (cause) causes.set(entry, cause);
  }
  return causes;
});

export const reachedEntries = perSeeds((snapshot, seeds): JoinedEntry[] => [...entryCauses(snapshot, seeds).keys()]);
