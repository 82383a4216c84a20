// Which entry points some seeds reach, and whether those are all.
//
// A route is reached when its handler is a seed or a dependent, or when one of these is:
// - a wrapper or middleware that is written with the route, or something that its inline handler uses;
// - a member of its class, for a class whose members the framework calls.
// It is also reached when a seed registers or mounts it. Being a mere dependent is not enough for that code, since it
// depends on every handler that it registers.
import { isDefined } from '../../common/collections';
import type { GraphNode } from '../../graph/graph';
import { perGraph } from '../../graph/per-graph';
import type { JoinedEntry } from '../../graph/rows';
import type { Snapshot } from '../../indexing/snapshot';
import { dependentsOf } from '../impact/dependents';
import { perSeeds } from '../memo';
import { isInitializer, overridden, subclassesOf } from '../symbols/relations';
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
  const reached = new Set([...seeds, ...dependentsOf(snapshot, seeds).nodes()]);
  const handlers = handlersIn(graph);
  // Code names a member through the one that it overrides, and runs an initializer by naming its class.
  // Both maps lead back to a member that is reached.
  const usedAs = new Map<GraphNode, GraphNode>();
  const classes = new Map<GraphNode, GraphNode>();
  const note = (members: Map<GraphNode, GraphNode>, name: GraphNode, member: GraphNode): void => {
    // The order of the dependents depends on the history of edits, so it must not decide.
    const known = members.get(name);
    if (!known || (Number(isSeed.has(known)) - Number(isSeed.has(member)) || compareNodes(member, known)) < 0) {
      members.set(name, member);
    }
  };
  for (const node of reached) {
    if (!isMember(node)) continue;
    for (const base of overridden(node).keys()) note(usedAs, base, node);
    if (isInitializer(node)) note(usedAs, node.parent!, node);
    if (!handlers.has(node)) note(classes, node.parent!, node);
  }
  for (const [type, member] of [...classes]) {
    for (const subclass of subclassesOf(type).keys()) note(classes, subclass, member);
  }
  const ifReached = (node: GraphNode | undefined): GraphNode | undefined => (reached.has(node!) ? node : undefined);
  for (const { entry, handler, runs, holders, handlerClass } of nodesNamed(graph)) {
    const cause =
      ifReached(handler) ??
      runs.find((node) => reached.has(node)) ??
      runs.map((node) => usedAs.get(node)).find(isDefined) ??
      holders.find((node) => isSeed.has(node)) ??
      (handlerClass && (classes.get(handlerClass) ?? ifReached(handlerClass)));
    if (cause) causes.set(entry, cause);
  }
  return causes;
});

export const reachedEntries = perSeeds((snapshot, seeds): JoinedEntry[] => [...entryCauses(snapshot, seeds).keys()]);
