import { toEdge } from '../../src/graph/graph';
import type { Snapshot } from '../../src/indexing/snapshot';

/** All that an index says, in a fixed order: the graph as it is wired, and each file's part of it. */
export function describeIndex(snapshot: Snapshot) {
  const nodes = [...snapshot.graph.nodes()];
  const lines = (items: unknown[]) => items.map((item) => JSON.stringify(item)).sort();
  return {
    paths: snapshot.paths(),
    texts: snapshot.paths().map((path) => snapshot.text(path)),
    symbols: lines(nodes.map(({ symbol, parent, file }) => [symbol, parent?.symbol.id, file.isTest])),
    outgoing: lines(nodes.flatMap((node) => node.outgoing.map(toEdge))),
    incoming: lines(nodes.flatMap((node) => node.incoming.map(toEdge))),
    indirect: lines(nodes.flatMap((node) => node.indirectOutgoing.map(toEdge))),
    joined: snapshot.graph.joined,
    files: lines(snapshot.files()),
    skipped: snapshot.skipped,
    problems: snapshot.problems,
  };
}

/** Each call as `from -> to @line:column`, sorted. */
export function callsIn({ graph }: Snapshot): string[] {
  const calls = [...graph.nodes()].flatMap((node) => node.outgoing.filter(({ kind }) => kind === 'calls').map(toEdge));
  return calls.flatMap(({ from, to, sites }) => sites.map((at) => `${from} -> ${to} @${at.line}:${at.column}`)).sort();
}
