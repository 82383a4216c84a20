import type { Confidence, Edge } from '../graph/model';
import { itemKey, pathOf, type Item, type Link, type Picture, type Row } from './picture';

const BY_CERTAINTY: Confidence[] = ['possible', 'likely', 'exact'];

function linkKey(from: Row, to: Row): string {
  return `${from.key}\n${to.key}`;
}

/** The key of the link that shows the step between an item and its parent. */
function stepKey(item: Item, parent: Item, rowOf: Picture['rowOf']): string {
  const [own, parents] = [rowOf.get(item)!, rowOf.get(parent)!];
  return item.side === 'dependent' ? linkKey(own, parents) : linkKey(parents, own);
}

/** Merges the edges between symbols into links between the rows that show them. */
export function linksOf(items: ReadonlyMap<string, Item>, edges: readonly Edge[], rowOf: Picture['rowOf']): Link[] {
  const links = new Map<string, Link>();
  for (const edge of edges) {
    for (const side of ['dependent', 'dependency'] as const) {
      const find = (id: string): Item | undefined => items.get(itemKey(side, id)) ?? items.get(itemKey('origin', id));
      const [user, used] = [find(edge.from), find(edge.to)];
      if (!user || !used || (side === 'dependent' ? user : used).side !== side) continue;
      const [from, to] = [rowOf.get(user)!, rowOf.get(used)!];
      if (from === to) continue;
      const key = linkKey(from, to);
      const link = links.get(key) ?? { key, from, to, edges: [], confidence: edge.confidence, primary: false };
      links.set(key, link);
      link.edges.push(edge);
      if (BY_CERTAINTY.indexOf(edge.confidence) > BY_CERTAINTY.indexOf(link.confidence))
        link.confidence = edge.confidence;
    }
  }

  for (const row of new Set(rowOf.values())) {
    const weights = new Map<string, number>();
    for (const item of row.items) {
      const key = item.step && stepKey(item, item.step.parent, rowOf);
      if (key) weights.set(key, (weights.get(key) ?? 0) + item.weight);
    }
    if (weights.size) links.get([...weights].reduce((a, b) => (b[1] > a[1] ? b : a))[0])!.primary = true;
  }
  return [...links.values()];
}

/** The keys of the rows and links on the paths from these items to their origins. */
export function keysOnPaths(items: readonly Item[], { rowOf }: Picture): Set<string> {
  const keys = new Set<string>();
  for (const item of items.flatMap(pathOf)) {
    keys.add(rowOf.get(item)!.key);
    if (item.step) keys.add(stepKey(item, item.step.parent, rowOf));
  }
  return keys;
}
