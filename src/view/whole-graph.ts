import { groupBy } from '../common/collections';
import { compareText } from '../common/order';
import { toEdge, type Graph, type GraphNode, type Link } from '../graph/graph';
import type { Edge } from '../graph/model';
import { possibleTargets, unresolvedIn } from '../analysis/symbols/possible';
import { compareNodes } from '../analysis/symbols/symbols';

export function sortedNodes(graph: Graph): GraphNode[] {
  return [...graph.nodes()].sort(compareNodes);
}

/** By source, target, kind, confidence and channel. They are made one source at a time, since there can be millions. */
export function* sortedEdges(graph: Graph, sorted: readonly GraphNode[], withPossible: boolean): Generator<Edge> {
  const position = new Int32Array(graph.capacity);
  sorted.forEach((node, index) => (position[node.slot] = index));
  const compare = (a: Link, b: Link): number =>
    position[a.to.slot]! - position[b.to.slot]! ||
    compareText(a.kind, b.kind) ||
    compareText(a.confidence, b.confidence) ||
    compareText(a.channel ?? '', b.channel ?? '');
  for (const node of sorted) {
    const links = node.outgoing.concat(node.indirectOutgoing, withPossible ? possibleLinks(graph, node) : []);
    for (const link of links.sort(compare)) yield toEdge(link);
  }
}

function possibleLinks(graph: Graph, from: GraphNode): Link[] {
  const uses = unresolvedIn(graph, from)
    .sort((a, b) => a.use.line - b.use.line || a.use.column - b.use.column)
    .flatMap((site) => possibleTargets(graph, site).map((to) => ({ to, ...site.use })));
  return Array.from(groupBy(uses, ({ to, isCall }) => `${to.slot} ${isCall}`).values(), (group) => ({
    kind: group[0]!.isCall ? 'calls' : 'references',
    from,
    to: group[0]!.to,
    confidence: 'possible',
    sites: group.flatMap(({ line, column }) => [line, column]),
  }));
}
