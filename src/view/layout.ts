// Gives the cards and rows of a picture their coordinates. A column's x follows from its hop. Within a column, each card
// prefers to be level with the rows that lead to it, and settle.ts removes the overlaps. Columns are placed from the origin
// outwards.
//
// Invariant: a column's place depends only on the plan and on the columns nearer the origin.
// So a step of the slider adds or removes the outermost columns, and moves nothing else but the entry points behind them.
import {
  CARD_GAP,
  heightOf,
  ROW_HEIGHT,
  stackedHeight,
  type Card,
  type Column,
  type Picture,
  type Row,
} from './picture';
import { CAPTION_HEIGHT, ORIGIN_GAP, TRUNK_WIDTH, widthOfColumn, type Plan } from './plan';
import { settle } from './settle';

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface PlacedCard extends Box {
  card: Card;
}

export interface PlacedColumn {
  column: Column;
  /** From top to bottom. */
  cards: PlacedCard[];
}

export interface PlacedRow extends Box {
  row: Row;
  card: PlacedCard;
  column: Column;
}

export interface Layout {
  plan: Plan;
  columns: PlacedColumn[];
  /** By row key; column by column, and from top to bottom. */
  rows: Map<string, PlacedRow>;
  /** The box around all cards and the columns' captions. */
  bounds: Box;
}

/** The edges of entry points that stand above a column loop round its right side. */
const LOOP_WIDTH = 12;

/** `dragged` holds the tops of the cards that the user moved, by card key. */
export function layOut(picture: Picture, plan: Plan, dragged: Readonly<Record<string, number>> = {}): Layout {
  const rows = new Map<string, PlacedRow>();
  const columns: PlacedColumn[] = [];
  const originHeight = stackedHeight(picture.columns[0]?.cards ?? []);

  const parentRows = new Map(
    picture.links
      .filter((link) => link.primary)
      .map(({ from, to }) => (from.items[0]!.side === 'dependent' ? [from, to] : [to, from])),
  );
  /** The top at which a card is level with the rows that lead to it, which keeps edges short and uncrossed. */
  const besideParents = (card: Card): number | undefined => {
    const offsets = card.rows.flatMap((row, index) => {
      const parent = rows.get(parentRows.get(row)?.key ?? '');
      return parent ? [parent.y - index * ROW_HEIGHT] : [];
    });
    return offsets.length ? offsets.reduce((a, b) => a + b) / offsets.length : undefined;
  };

  /** A plain list of entry points takes the order of the rows that lead to it, so that its edges do not cross. */
  const uncrossed = (column: Column): Column => {
    const [card, ...others] = column.cards;
    if (!column.isEntries || others.length || card!.rows.some(({ kind }) => kind !== 'symbol')) return column;
    const topOf = (row: Row): number => rows.get(parentRows.get(row)?.key ?? '')?.y ?? 0;
    return { ...column, cards: [{ ...card!, rows: card!.rows.toSorted((a, b) => topOf(a) - topOf(b)) }] };
  };

  let isLifted = false;
  for (const folded of picture.columns) {
    const column = uncrossed(folded);
    const lifted = column.isEntries ? liftedPlace(column, plan, columns) : undefined;
    isLifted ||= lifted !== undefined;
    const { start, least, most, limits } = lifted?.band ?? bandOf(column, plan, originHeight, columns.at(-1));
    const followsParents =
      plan.arrangement !== 'chain' &&
      // Folded entry points stay in the order of their kinds and URLs.
      !(column.isEntries && column.cards.length > 1) &&
      (column.hop > 1 || (plan.arrangement === 'wings' && columns[0]?.cards.length !== 1));
    let next = start;
    const wishes = column.cards.map((card) => {
      const inTurn = next;
      next += heightOf(card) + CARD_GAP;
      return { height: heightOf(card), top: (followsParents ? besideParents(card) : undefined) ?? inTurn, held: false };
    });
    let tops = settle(wishes, least, most);
    if (column.cards.some((card) => card.key in dragged)) {
      const moved = column.cards.map(({ key }, i) => ({
        ...wishes[i]!,
        top: dragged[key] ?? tops[i]!,
        held: key in dragged,
      }));
      tops = settle(moved, ...limits);
    }

    const x = lifted?.x ?? xOf(column, plan);
    const width = widthOfColumn(column, plan);
    const cards = column.cards
      .map((card, index): PlacedCard => ({ card, x, y: tops[index]!, width, height: heightOf(card) }))
      .sort((a, b) => a.y - b.y);
    columns.push({ column, cards });
    for (const card of cards) {
      card.card.rows.forEach((row, index) => {
        rows.set(row.key, { row, card, column, x, y: card.y + index * ROW_HEIGHT, width, height: ROW_HEIGHT });
      });
    }
  }
  const { x, y, width, height } = enclosing(columns.flatMap(({ cards }) => cards));
  const caption = plan.arrangement === 'chain' ? 0 : CAPTION_HEIGHT;
  const left = Math.min(x, 0);
  return {
    plan,
    columns,
    rows,
    bounds: {
      x: left,
      y: y - caption,
      width: width + x - left + (isLifted ? LOOP_WIDTH : 0),
      height: height + caption,
    },
  };
}

function xOf(column: Column, plan: Plan): number {
  const { side, hop, cards } = column;
  const { arrangement, columnWidth, columnGap, originWidth } = plan;
  // The trunk (the vertical line of the origin's edges) meets a single origin card, but passes to the left of several.
  if (side === 'origin' && arrangement === 'stacked' && cards.length > 1) return TRUNK_WIDTH;
  if (side === 'origin' || arrangement === 'chain') return 0;
  const first = widthOfColumn({ side, hop: 1, isEntries: false }, plan);
  const offset = hop === 1 ? 0 : first + columnGap + (hop - 2) * (columnWidth + columnGap);
  if (arrangement === 'stacked') return TRUNK_WIDTH + offset;
  return side === 'dependent' ? -offset - columnGap - widthOfColumn(column, plan) : originWidth + columnGap + offset;
}

/** The vertical range, from `least` to `most`, in which a column's cards are placed. */
interface Band {
  /** The top of the column when its cards stand close together. */
  start: number;
  least: number;
  most: number;
  /** The wider range within which the user may drag a card. */
  limits: [number, number];
}

function bandOf(column: Column, plan: Plan, originHeight: number, previous: PlacedColumn | undefined): Band {
  const needed = stackedHeight(column.cards);
  const height = Math.max(plan.heights[column.side], needed);
  if (plan.arrangement === 'wings') {
    // An opened bundle grows downwards.
    const least = -Math.floor(plan.heights[column.side] / 2);
    return { start: Math.max(-needed / 2, least), least, most: least + height, limits: [-Infinity, Infinity] };
  }
  const between = (start: number, least: number, most: number): Band => ({ start, least, most, limits: [least, most] });
  if (column.side === 'origin') return between(0, 0, needed);
  if (plan.arrangement === 'chain') {
    const [first, last] = [previous?.cards[0], previous?.cards.at(-1)];
    const start =
      column.side === 'dependent'
        ? (first?.y ?? 0) - plan.columnGap - needed
        : (last ? last.y + last.height : 0) + plan.columnGap;
    return between(start, start, start + needed);
  }
  if (column.side === 'dependent') {
    const most = -ORIGIN_GAP;
    return { start: most - needed, least: most - height, most, limits: [-Infinity, most] };
  }
  const least = originHeight + ORIGIN_GAP + CARD_GAP;
  return { start: least, least, most: least + height, limits: [least, Infinity] };
}

/**
 * The entry points are the picture's conclusion. Where they would run off the right edge, and are few enough, they stand above
 * the last column that is in view.
 */
function liftedPlace(
  entries: Column,
  plan: Plan,
  placed: readonly PlacedColumn[],
): { x: number; band: Band } | undefined {
  const { readable, entryWidth } = plan;
  if (!readable || xOf(entries, plan) + entryWidth <= readable.width) return undefined;
  const height = stackedHeight(entries.cards);
  const cards = placed.flatMap(({ column, cards }) => (column.side === 'dependent' ? cards : []));
  const below = cards.findLast(({ x }) => x + entryWidth <= readable.width);
  if (!below || height + CAPTION_HEIGHT + CARD_GAP > readable.spareHeight) return undefined;
  const most = enclosing(cards).y - CAPTION_HEIGHT - CARD_GAP;
  return { x: below.x, band: { start: most - height, least: most - height, most, limits: [-Infinity, most] } };
}

export function enclosing(boxes: readonly Box[]): Box {
  if (!boxes.length) return { x: 0, y: 0, width: 0, height: 0 };
  const [x, y] = [Math.min(...boxes.map((box) => box.x)), Math.min(...boxes.map((box) => box.y))];
  const right = Math.max(...boxes.map((box) => box.x + box.width));
  const bottom = Math.max(...boxes.map((box) => box.y + box.height));
  return { x, y, width: right - x, height: bottom - y };
}
