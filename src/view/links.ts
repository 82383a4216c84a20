import { remember } from '../common/collections';
import type { Confidence, Edge } from '../graph/model';
import { pathOf, type Item, type Link, type Picture, type Row } from './picture';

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
export function linksOf(items: ReadonlyMap<string, Item>, rowOf: Picture['rowOf']): Link[] {
  const links = new Map<Row, Map<Row, Link>>();
  const add = (user: Item, used: Item, edge: Edge): Link | undefined => {
    const [from, to] = [rowOf.get(user)!, rowOf.get(used)!];
    if (from === to) return undefined;
    const link = remember(
      remember(links, from, () => new Map<Row, Link>()),
      to,
      (): Link => ({ key: linkKey(from, to), from, to, edges: [], confidence: edge.confidence, primary: false }),
    );
    link.edges.push(edge);
    if (BY_CERTAINTY.indexOf(edge.confidence) > BY_CERTAINTY.indexOf(link.confidence))
      link.confidence = edge.confidence;
    return link;
  };

  // Every item has its own step. The heaviest link among the steps of a row's items is the row's primary one.
  for (const row of new Set(rowOf.values())) {
    const weights = new Map<Link, number>();
    for (const item of row.items) {
      if (!item.step) continue;
      const { parent, edge } = item.step;
      const link = item.side === 'dependent' ? add(item, parent, edge) : add(parent, item, edge);
      if (link) weights.set(link, (weights.get(link) ?? 0) + item.weight);
    }
    if (weights.size) [...weights].reduce((a, b) => (b[1] > a[1] ? b : a))[0].primary = true;
  }

  for (const item of items.values()) {
    for (const { inner, edge } of item.crossEdges ?? []) {
      if (item.side === 'dependent') add(item, inner, edge);
      else add(inner, item, edge);
    }
  }
  return [...links.values()].flatMap((byTarget) => [...byTarget.values()]);
}

/** Links that are not primary are drawn only if there are at most this many. More would clutter the picture. */
const FEW = 12;

/** The links that are drawn while nothing is selected. */
export function restingLinks(links: readonly Link[]): Link[] {
  const isAcross = ({ from, to }: Link): boolean =>
    from.kind === 'symbol' && to.kind === 'symbol' && Math.abs(from.items[0]!.hop - to.items[0]!.hop) === 1;
  const others = links.filter((link) => !link.primary && isAcross(link));
  return [...(others.length <= FEW ? others : []), ...links.filter((link) => link.primary)];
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
