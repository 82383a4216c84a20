import type { Layout, PlacedRow } from './layout';
import type { Link } from './picture';

export type Heading = 'up' | 'down' | 'left' | 'right';

/** The row that an arrow key leads to: up and down by position, sideways along a link where there is one. */
export function rowToward(
  heading: Heading,
  from: PlacedRow,
  layout: Layout,
  links: readonly Link[],
): PlacedRow | undefined {
  // In the stacked arrangement the origin and both first hops read as one list.
  const laneOf = ({ column, x }: PlacedRow): number =>
    layout.plan.arrangement === 'stacked' ? Math.max(column.hop, 1) : x;
  const rows = [...layout.rows.values()];
  const nearest = (candidates: PlacedRow[]): PlacedRow | undefined =>
    candidates.sort((a, b) => Math.abs(a.y - from.y) - Math.abs(b.y - from.y))[0];
  const sign = heading === 'down' || heading === 'right' ? 1 : -1;
  if (heading === 'up' || heading === 'down') {
    return nearest(rows.filter((row) => laneOf(row) === laneOf(from) && (row.y - from.y) * sign > 0));
  }

  const distance = (row: PlacedRow): number => (laneOf(row) - laneOf(from)) * sign;
  const least = rows.reduce((best, row) => (distance(row) > 0 ? Math.min(best, distance(row)) : best), Infinity);
  const beside = rows.filter((row) => distance(row) === least);
  const own = links.filter((link) => link.primary && (link.from === from.row || link.to === from.row));
  const linked = new Set(own.flatMap((link) => [link.from, link.to]));
  return nearest(beside.filter(({ row }) => linked.has(row))) ?? nearest(beside);
}
