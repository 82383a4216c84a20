import { append } from '../../../common/collections';
import type { GraphNode, Link } from '../../../graph/graph';
import { toSites } from '../../../graph/model';
import type { Snapshot } from '../../../indexing/snapshot';
import type { Reference } from '../../../facts/facts';
import { namedBy, offsetOf, spellingOf } from './spelling';

/** A reference in a file, with the edges that the linker made for it. */
export interface Use {
  reference: Reference;
  from: GraphNode;
  /** The chain of names without arguments, so that a use is still recognised on a line that was edited. */
  spelling: string;
  links: Link[];
}

/** A use on the new side that seems unable to work, as each check reports one. */
export interface FailingUse {
  /** The symbol that holds the use, and its offset. */
  holder: GraphNode;
  at: number;
  /** What it meant, or what it does not fit. That is in the old graph if it is gone. */
  target: GraphNode;
  reason: string;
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
    // In a language that needs no imports, the first use of another file is also the site of the `imports` edge.
    links: (linksAt.get(reference.at) ?? []).filter(({ kind }) => kind !== 'imports' || reference.role === 'import'),
  }));
}

export function isExact({ confidence }: Link): boolean {
  return confidence === 'exact';
}
