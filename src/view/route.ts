// The SVG path of each link. In the stacked arrangement, the origin's links share a vertical line on the left: the trunk.
import type { Layout, PlacedRow } from './layout';
import type { Link } from './picture';
import { TRUNK_WIDTH } from './plan';

/** SVG path data. */
export interface Route {
  line: string;
  head: string;
}

const HEAD = 6;
const CORNER = 8;
const TRUNK_X = TRUNK_WIDTH / 2 - 4;

export function routeOf(link: Link, { rows, plan }: Layout): Route {
  const [from, to] = [rows.get(link.from.key)!, rows.get(link.to.key)!];
  if (plan.arrangement === 'chain' && from.card.y < to.card.y && link.primary) return downwards(from, to);
  if (plan.arrangement === 'stacked') {
    const isOnTrunk = from.column.hop + to.column.hop === 1;
    if (isOnTrunk && from.x === to.x) return alongTrunk(from, to);
    if (isOnTrunk) return to.column.side === 'origin' ? intoTrunk(from, to) : outOfTrunk(from, to);
  }
  if (from.x + from.width <= to.x) return across(from.x + from.width, middle(from), to.x, middle(to));
  if (to.x + to.width <= from.x) return across(from.x, middle(from), to.x + to.width, middle(to));
  return around(from, to, plan.arrangement === 'wings' && from.column.side === 'dependent' ? -1 : 1);
}

const middle = (row: PlacedRow): number => row.y + row.height / 2;

/** An arrowhead with its tip at (x, y), pointing along (dx, dy). */
function head(x: number, y: number, dx: number, dy: number): string {
  const [backX, backY, half] = [x - dx * HEAD, y - dy * HEAD, HEAD * 0.6];
  return `M${x},${y}L${backX - dy * half},${backY + dx * half}L${backX + dy * half},${backY - dx * half}Z`;
}

function across(x1: number, y1: number, x2: number, y2: number): Route {
  const sign = Math.sign(x2 - x1);
  const end = x2 - sign * HEAD;
  const bend = (x1 + end) / 2;
  return { line: `M${x1},${y1}C${bend},${y1} ${bend},${y2} ${end},${y2}`, head: head(x2, y2, sign, 0) };
}

/** Between two rows of one column, on the side away from the origin. */
function around(from: PlacedRow, to: PlacedRow, sign: 1 | -1): Route {
  const [x1, x2] = sign > 0 ? [from.x + from.width, to.x + to.width] : [from.x, to.x];
  const bend = (sign > 0 ? Math.max(x1, x2) : Math.min(x1, x2)) + sign * 22;
  const [y1, y2] = [middle(from), middle(to)];
  return { line: `M${x1},${y1}C${bend},${y1} ${bend},${y2} ${x2 + sign * HEAD},${y2}`, head: head(x2, y2, -sign, 0) };
}

function downwards({ card: from }: PlacedRow, { card: to }: PlacedRow): Route {
  const x = from.x + from.width / 2;
  return { line: `M${x},${from.y + from.height}V${to.y - HEAD}`, head: head(x, to.y, 0, 1) };
}

/** A link beside several origin cards. Outgoing links are offset from incoming ones, so that the two do not overlap. */
function alongTrunk(from: PlacedRow, to: PlacedRow): Route {
  const leaves = from.column.side === 'origin';
  const [x, y1, y2] = [TRUNK_X + (leaves ? 4 : -4), middle(from) + (leaves ? 6 : 0), middle(to)];
  return {
    line: `M${from.x},${y1}H${x + CORNER}Q${x},${y1} ${x},${y1 + CORNER}V${y2 - CORNER}Q${x},${y2} ${x + CORNER},${y2}H${to.x - HEAD}`,
    head: head(to.x, y2, 1, 0),
  };
}

function intoTrunk(from: PlacedRow, { card: origin }: PlacedRow): Route {
  const y = middle(from);
  return {
    line: `M${from.x},${y}H${TRUNK_X + CORNER}Q${TRUNK_X},${y} ${TRUNK_X},${y + CORNER}V${origin.y - HEAD}`,
    head: head(TRUNK_X, origin.y, 0, 1),
  };
}

function outOfTrunk({ card: origin }: PlacedRow, to: PlacedRow): Route {
  const y = middle(to);
  return {
    line: `M${TRUNK_X},${origin.y + origin.height}V${y - CORNER}Q${TRUNK_X},${y} ${TRUNK_X + CORNER},${y}H${to.x - HEAD}`,
    head: head(to.x, y, 1, 0),
  };
}
