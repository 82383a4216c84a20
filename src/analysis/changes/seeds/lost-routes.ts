// The routes that a change removes or moves to another path, and the code that asked for them.
//
// On the new side such a request fits no route, or another one, so nothing there leads from the handler to its sender. It is
// a broken use only where that is certain (../broken/lost-keys.ts and routes.ts). In every case its sender is affected.
import type { GraphNode, Link } from '../../../graph/graph';
import { mayServe, type HttpResult } from '../../../graph/requests';
import type { JoinedEntry } from '../../../graph/rows';
import { successorOf, type Comparison } from '../compare/comparison';

export function lostRoutes(comparison: Comparison): Set<JoinedEntry> {
  const { before, after } = comparison;
  const nameOf = ({ method, key }: JoinedEntry, handler: string | undefined): string => `${method} ${key} ${handler}`;
  const kept = new Set(after.graph.joined.http?.entries?.map((entry) => nameOf(entry, entry.handler)));
  const isLost = (entry: JoinedEntry): boolean => {
    const handler = before.graph.node(entry.handler);
    return !!handler && !kept.has(nameOf(entry, successorOf(comparison, handler)?.symbol.id));
  };
  return new Set(before.graph.joined.http?.entries?.filter(isLost));
}

/** The old edges from requests to the handlers of the lost routes, less those that the new side has too. */
export function linksToLostRoutes(comparison: Comparison): Link[] {
  const { graph } = comparison.before;
  const handlers = new Set(Array.from(lostRoutes(comparison), ({ handler }) => handler));
  const requestOf = (from: GraphNode | undefined, to: GraphNode | undefined): Link | undefined =>
    from?.indirectOutgoing.find((link) => link.kind === 'triggers' && link.to === to);
  return (graph.joined.http?.edges ?? [])
    .flatMap(({ from, to }) => (handlers.has(to) && requestOf(graph.node(from), graph.node(to))) || [])
    .filter(({ from, to }) => !requestOf(successorOf(comparison, from), successorOf(comparison, to)));
}

/** The symbols of the new side that may have had a lost route answer them in a test. */
export function sendersToLostRoutes(comparison: Comparison): GraphNode[] {
  const { graph } = comparison.before;
  const lost = lostRoutes(comparison);
  const { entries = [], requests = [] } = (lost.size ? (graph.joined.http as HttpResult) : undefined) ?? {};
  return requests.flatMap(({ from, kind, entries: positions, anyRouteOf }) => {
    const sender = kind === 'direct' || kind === 'redirect' ? graph.node(from) : undefined;
    const mayAskForLost =
      positions.some((position) => lost.has(entries[position]!)) ||
      (kind === 'direct' && anyRouteOf.length > 0 && [...lost].some((entry) => mayServe(entry, anyRouteOf)));
    return (sender && mayAskForLost && successorOf(comparison, sender)) || [];
  });
}
