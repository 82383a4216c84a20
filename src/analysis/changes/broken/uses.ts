import { append } from '../../../common/collections';
import type { GraphNode, Link } from '../../../graph/graph';
import { toSites } from '../../../graph/model';
import type { Snapshot } from '../../../indexing/snapshot';
import type { Reference } from '../../../facts/facts';
import { namedBy, offsetOf, spellingOf } from './spelling';

/** A place where a file names something, with the edges that it gave. */
export interface Use {
  reference: Reference;
  from: GraphNode;
  /** Without the arguments, so that a use is recognised on a line that was edited. */
  spelling: string;
  links: Link[];
}

export function usesIn(snapshot: Snapshot, path: string): Use[] {
  const facts = snapshot.facts(path);
  const nodes = snapshot.graph.nodesIn(path);
  if (!facts || !nodes.length) return [];
  const linksAt = new Map<number, Link[]>();
  for (const link of nodes.flatMap(({ outgoing }) => outgoing)) {
    if (link.kind !== 'overrides') for (const site of toSites(link.sites)) append(linksAt, offsetOf(facts, site), link);
  }
  return facts.references.map((reference) => ({
    reference,
    from: nodes[reference.from.index]!,
    spelling: spellingOf(namedBy(reference)),
    // Where a file imports by use, its first use of another file is also the site of that import.
    links: (linksAt.get(reference.at) ?? []).filter(({ kind }) => kind !== 'imports' || reference.role === 'import'),
  }));
}

export function isExact({ confidence }: Link): boolean {
  return confidence === 'exact';
}
