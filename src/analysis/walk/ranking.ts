import { groupBy } from '../../common/collections';
import { compareText } from '../../common/order';
import { compareNodes } from '../symbols/symbols';
import type { Reach } from './walk';

/** The first `count` items in sorted order, without sorting the rest. */
export function firstSorted<T>(items: Iterable<T>, count: number, compare: (a: T, b: T) => number): T[] {
  const kept: T[] = [];
  let last: T | undefined;
  for (const item of items) {
    if (last !== undefined && compare(item, last) >= 0) continue;
    if (kept.push(item) < count * 2) continue;
    kept.sort(compare).length = count;
    last = kept.at(-1);
  }
  return kept.sort(compare).slice(0, count);
}

/** Orders reaches best first. A node never comes before its `via`, so truncating the list breaks no path. */
export function compareReaches(a: Reach, b: Reach): number {
  return b.score - a.score || a.depth - b.depth || compareText(b.side, a.side) || compareNodes(a.node, b.node);
}

/** The same nodes, each followed by those that were reached through it. */
export function depthFirst(ranked: readonly Reach[]): Reach[] {
  const keyOf = ({ side, node, depth }: Reach): string => (depth ? `${side} ${node.slot}` : 'seed');
  const children = groupBy(ranked, (reach) => keyOf(reach.via!));
  const ordered = new Set<Reach>();
  const visit = (reach: Reach): void => {
    if (ordered.has(reach)) return;
    ordered.add(reach);
    children.get(keyOf(reach))?.forEach(visit);
  };
  [...(children.get('seed') ?? []), ...ranked].forEach(visit);
  return [...ordered];
}
