// Chooses the arrangement and the column sizes from the size of the panel. picture.ts describes the other steps.
import { groupBy } from '../common/collections';
import { AS_FOLDED, foldColumn, listedHeight, unfoldedHeight } from './fold';
import { CARD_GAP, ROW_HEIGHT, type Column, type Item, type Picture, type Row, type Side } from './picture';

export interface Size {
  width: number;
  height: number;
}

/**
 * How a question uses the panel. It is made once for a question and a size, and not again when the depth changes:
 * that is what keeps the columns still under the slider.
 */
export interface Plan {
  /**
   * - `wings`: dependents left of the origin and dependencies right of it.
   * - `stacked`: dependents above and dependencies below, sharing their columns. It needs under half the width.
   * - `chain`: a path, from top to bottom.
   */
  arrangement: 'wings' | 'stacked' | 'chain';
  /** The width of the direct dependents, and of the dependencies that are stacked below them. */
  firstWidth: number;
  entryWidth: number;
  /** The width of every other column. */
  columnWidth: number;
  columnGap: number;
  originWidth: number;
  /** The height that a column on each side may take before its items are bundled. */
  heights: Record<Side, number>;
  /** Only for `stacked`: how far to the right the picture can go, and how much taller it can get, and still be read whole. */
  readable?: { width: number; spareHeight: number };
}

export const MARGIN = 12;
export const CAPTION_HEIGHT = 20;
/** In `stacked`: the strip on the left in which the origin's edges run, and the space above and below the origin. */
export const TRUNK_WIDTH = 32;
export const ORIGIN_GAP = 24;
/** Below this zoom, text is hard to read. */
export const READABLE_SCALE = 0.75;

const NARROWEST = 150;
/** Most names of files and folders fit into this. */
const ROOMY = 200;
const WIDEST = 280;
/** Direct dependents may have longer names than other columns, since they are what is read first. */
const WIDEST_FIRST = 380;
/** The room for a file's name beside a direct dependent. */
const PLACE_WIDTH = 90;
/** In `stacked`, the most that several origins take of the height, and that dependencies take from crowded dependents. */
const ORIGIN_SHARE = 0.26;
const CHANGES_SHARE = 0.38;
const DEPENDENCY_SHARE = 0.28;
/** A first view is zoomed out as far as this, if it can then name every direct dependent, or cut fewer names. */
const LISTING_SCALE = 0.8;
const heightOfCards = (count: number): number => count * (ROW_HEIGHT + CARD_GAP) - CARD_GAP;
const LEAST_HEIGHT = heightOfCards(3);
const LEAST_DEPENDENCY_HEIGHT = heightOfCards(2);

/** The width at which nothing of a row's name is cut. */
export type RowWidth = (row: Row) => number;

type Widths = Pick<Plan, 'firstWidth' | 'entryWidth' | 'columnWidth' | 'originWidth'>;

export function widthOfColumn(column: Pick<Column, 'side' | 'hop' | 'isEntries'>, plan: Plan): number {
  return plan[widthName(column, plan.arrangement)];
}

function widthName(
  { side, hop, isEntries }: Pick<Column, 'side' | 'hop' | 'isEntries'>,
  arrangement: Plan['arrangement'],
): keyof Widths {
  if (side === 'origin') return 'originWidth';
  if (isEntries) return 'entryWidth';
  return hop === 1 && (side === 'dependent' || arrangement === 'stacked') ? 'firstWidth' : 'columnWidth';
}

export function planFor(items: readonly Item[], size: Size, isPath: boolean, widthOf: RowWidth): Plan {
  const columns = [...groupBy(items, ({ side, hop }) => `${side}:${hop}`).values()];
  const width = size.width - 2 * MARGIN;
  const height = Math.max(size.height - 2 * MARGIN - CAPTION_HEIGHT, LEAST_HEIGHT);
  const whole = { origin: height, dependent: height, dependency: height };
  const hopsOf = (side: Side): number => columns.filter(([item]) => item!.side === side && !item!.entry).length;
  const [dependents, dependencies] = [hopsOf('dependent'), hopsOf('dependency')];
  const entries = columns.some(([item]) => item!.entry) ? 1 : 0;

  if (isPath && !dependencies !== !dependents) {
    const each = clamp(width, NARROWEST, 360);
    const widths = { firstWidth: each, entryWidth: each, columnWidth: each, originWidth: each };
    return { arrangement: 'chain', ...widths, columnGap: 28, heights: whole };
  }

  // Room is left for a second hop on each side, even while the depth is 1.
  const [above, below] = [dependents && Math.max(dependents, 2), dependencies && Math.max(dependencies, 2)];
  const wings = {
    originWidth: 1,
    firstWidth: Math.sign(above),
    columnWidth: Math.max(above - 1, 0) + below,
    entryWidth: entries,
  };
  const wingGap = width > 1100 ? 42 : 32;
  const wingNeeds = neededWidths(columns, 'wings', whole, widthOf);
  const wingRoom = width - (above + below + entries) * wingGap;
  if (width >= 1000 || totalOf(leastWidths(wingNeeds), wings) <= wingRoom) {
    return { arrangement: 'wings', ...shareOut(wingRoom, wingNeeds, wings), columnGap: wingGap, heights: whole };
  }

  const columnGap = 30;
  const heights = stackedHeights(items, height);
  const needs = neededWidths(columns, 'stacked', heights, widthOf);
  const counts = { originWidth: 0, firstWidth: 1, columnWidth: Math.max(above, below, 2) - 1, entryWidth: entries };
  const room = width - TRUNK_WIDTH - (counts.columnWidth + entries) * columnGap;
  const widths = shareOut(room, needs, counts);
  const originWidth = clamp(needs.originWidth, widths.firstWidth, Math.max(width - TRUNK_WIDTH, widths.firstWidth));
  const readable = { width: width / READABLE_SCALE, spareHeight: height / READABLE_SCALE - height };
  return { arrangement: 'stacked', ...widths, originWidth, columnGap, heights, readable };
}

/** The plan with columns so wide that no name of the picture is cut, for a picture that is not bound to the panel. */
export function widened(plan: Plan, { columns }: Picture, widthOf: RowWidth): Plan {
  const wide = { ...plan };
  for (const column of columns) {
    const name = widthName(column, plan.arrangement);
    for (const row of column.cards.flatMap((card) => card.rows))
      wide[name] = Math.max(wide[name], Math.ceil(widthOf(row)));
  }
  if (plan.arrangement !== 'chain') return wide;
  const each = Math.max(wide.firstWidth, wide.columnWidth, wide.originWidth);
  return { ...wide, firstWidth: each, columnWidth: each, originWidth: each };
}

/** The longest name that each kind of column shows when it is folded. A test's title and a list of folders may be cut. */
function neededWidths(
  columns: readonly Item[][],
  arrangement: Plan['arrangement'],
  heights: Plan['heights'],
  widthOf: RowWidth,
): Widths {
  const needs = { firstWidth: 0, entryWidth: 0, columnWidth: 0, originWidth: 0 };
  for (const items of columns) {
    const { side, hop, entry } = items[0]!;
    const name = widthName({ side, hop, isEntries: entry !== undefined }, arrangement);
    for (const row of foldColumn(items, heights[side], AS_FOLDED).flatMap((card) => card.rows)) {
      const mayBeCut = row.kind === 'folder' || (side !== 'origin' && row.items[0]!.symbol.isTest);
      const most = mayBeCut ? ROOMY : Infinity;
      needs[name] = Math.max(needs[name], Math.min(Math.ceil(widthOf(row)), most));
    }
  }
  return needs;
}

/** The origin and the direct dependents keep their whole names, even if the picture must then be zoomed out. */
function leastWidths(needs: Widths): Widths {
  return {
    originWidth: clamp(needs.originWidth, NARROWEST, WIDEST),
    firstWidth: clamp(needs.firstWidth, NARROWEST, WIDEST_FIRST),
    entryWidth: clamp(needs.entryWidth, NARROWEST, ROOMY),
    columnWidth: NARROWEST,
  };
}

function totalOf(widths: Widths, counts: Widths): number {
  return (Object.keys(counts) as (keyof Widths)[]).reduce((sum, name) => sum + widths[name] * counts[name], 0);
}

/** Hands out the room that the least widths leave. `counts` says how many columns have each width. */
function shareOut(room: number, needs: Widths, counts: Widths): Widths {
  const widths = leastWidths(needs);
  const grow = (name: keyof Widths, wanted: number, most: number, scale = 1): void => {
    const spare = Math.max(room / scale - totalOf(widths, counts), 0) / Math.max(counts[name], 1);
    widths[name] = clamp(Math.min(wanted, widths[name] + spare), widths[name], most);
  };
  grow('columnWidth', needs.columnWidth, ROOMY, LISTING_SCALE);
  grow('entryWidth', needs.entryWidth, WIDEST);
  grow('columnWidth', Math.max(needs.columnWidth, ROOMY), ROOMY);
  grow('firstWidth', needs.firstWidth + PLACE_WIDTH, WIDEST_FIRST);
  grow('columnWidth', needs.columnWidth, WIDEST);
  return widths;
}

/** Dependents are what a change can break, so the dependencies get only the height that the direct ones can spare. */
function stackedHeights(items: readonly Item[], height: number): Plan['heights'] {
  const on = (side: Side): Item[] => items.filter((item) => item.side === side && !item.entry);
  const [dependents, dependencies] = [on('dependent'), on('dependency')];
  const share = items.some(({ change }) => change) ? CHANGES_SHARE : ORIGIN_SHARE;
  const origin = Math.min(unfoldedHeight(on('origin')), Math.max(height * share, 2 * ROW_HEIGHT));
  const free = height - origin - 2 * ORIGIN_GAP - CARD_GAP;
  const entries = items.filter((item) => item.entry).length * ROW_HEIGHT;
  const [above, below] = [Math.max(tallest(dependents), entries, LEAST_HEIGHT), tallest(dependencies)];
  const direct = dependents.filter((item) => item.hop === 1);
  const listed = direct.length ? listedHeight(direct) : 0;
  const spare = free - listed;
  const dependency = Math.max(Math.min(below, free * DEPENDENCY_SHARE, spare), free - above, LEAST_DEPENDENCY_HEIGHT);
  const dependent = Math.max(below ? free - dependency : free + ORIGIN_GAP + CARD_GAP, LEAST_HEIGHT);
  const isWorthZooming = listed > dependent && listed - dependent <= height / LISTING_SCALE - height;
  return { origin, dependent: isWorthZooming ? listed : dependent, dependency };
}

/** The unfolded height of the taller of a side's first two columns. An unknown second is taken as twice the first. */
function tallest(side: readonly Item[]): number {
  const [first, second] = [1, 2].map((hop) => Math.max(unfoldedHeight(side.filter((item) => item.hop === hop)), 0));
  return Math.max(first!, second || first! * 2);
}

function clamp(value: number, least: number, most: number): number {
  return Math.floor(Math.min(Math.max(value, least), most));
}
