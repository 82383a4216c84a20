// Chooses the arrangement and the column sizes from the size of the panel. picture.ts describes the other steps.
import { unfoldedHeight } from './fold';
import { CARD_GAP, ROW_HEIGHT, type Item, type Side } from './picture';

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
  columnWidth: number;
  columnGap: number;
  originWidth: number;
  /** The height that a column on each side may take before its items are bundled. */
  heights: Record<Side, number>;
}

export const MARGIN = 12;
export const CAPTION_HEIGHT = 20;
/** In `stacked`: the strip on the left in which the origin's edges run, and the space above and below the origin. */
export const TRUNK_WIDTH = 32;
export const ORIGIN_GAP = 24;
/** Below this zoom, text is hard to read. */
export const READABLE_SCALE = 0.75;

const NARROWEST = 172;
const WIDEST = 280;
/** The origin column is as wide as the longest of its top few names. In `stacked` it takes at most this share of the height. */
const ORIGIN_ROWS = 5;
const ORIGIN_SHARE = 0.26;
const LEAST_HEIGHT = 3 * (ROW_HEIGHT + CARD_GAP) - CARD_GAP;
/** The width of a row's icon, marks and padding. */
const ROW_TRIMMINGS = 48;
const BADGE_WIDTH = 18;

export function planFor(items: readonly Item[], size: Size, isPath: boolean, widthOf: (label: string) => number): Plan {
  const on = (side: Side): Item[] => items.filter((item) => item.side === side);
  const [origins, dependents, dependencies] = [on('origin'), on('dependent'), on('dependency')];
  const width = size.width - 2 * MARGIN;
  const height = Math.max(size.height - 2 * MARGIN - CAPTION_HEIGHT, LEAST_HEIGHT);
  const heights = { origin: height, dependent: height, dependency: height };
  const originText = origins
    .toSorted((a, b) => b.weight - a.weight)
    .slice(0, ORIGIN_ROWS)
    .map(({ symbol, change }) => widthOf(symbol.label) + (change ? BADGE_WIDTH : 0));
  const originWidth = (most: number): number => clamp(Math.max(...originText) + ROW_TRIMMINGS, NARROWEST, most);

  if (isPath && !dependencies.length !== !dependents.length) {
    const columnWidth = clamp(width, NARROWEST, 360);
    return { arrangement: 'chain', columnWidth, columnGap: 28, originWidth: columnWidth, heights };
  }

  // Leave room for a greater depth: two hops must fit at full size, and three at a readable zoom.
  const gap = width > 900 ? 42 : 32;
  const wingOrigin = originWidth(Math.max(width / 4.5, NARROWEST));
  /** The column width at which everything fits at `scale`, if each side has at least `hops` columns. */
  const share = (hops: number, scale: number): number => {
    const hopsOf = (side: Item[]): number => side.reduce((most, item) => Math.max(most, item.hop, hops), 0);
    return (width / scale - wingOrigin) / Math.max(hopsOf(dependents) + hopsOf(dependencies), 1) - gap;
  };

  if (share(2, 1) >= NARROWEST || width >= 1000) {
    const columnWidth = clamp(Math.min(share(2, 1), share(3, READABLE_SCALE)), NARROWEST, WIDEST);
    return { arrangement: 'wings', columnWidth, columnGap: gap, originWidth: wingOrigin, heights };
  }

  const columnGap = 30;
  const columnWidth = clamp((width / READABLE_SCALE - TRUNK_WIDTH - 2 * columnGap) / 3, 150, WIDEST);
  const origin = Math.min(unfoldedHeight(origins), Math.max(height * ORIGIN_SHARE, 2 * ROW_HEIGHT));
  const free = height - origin - 2 * ORIGIN_GAP - CARD_GAP;
  const [above, below] = [tallest(dependents), tallest(dependencies)];
  // Dependents are what a change can break, so they get the larger share when both sides are crowded.
  const dependency = Math.max(Math.min(below, free * 0.36), free - Math.max(above, LEAST_HEIGHT), LEAST_HEIGHT);
  const dependent = Math.max(below ? free - dependency : free + ORIGIN_GAP + CARD_GAP, LEAST_HEIGHT);
  return {
    arrangement: 'stacked',
    columnWidth,
    columnGap,
    originWidth: originWidth(Math.max(width - TRUNK_WIDTH, NARROWEST)),
    heights: { origin, dependent, dependency },
  };
}

/** The unfolded height of the taller of a side's first two columns. An unknown second is taken as twice the first. */
function tallest(side: readonly Item[]): number {
  const [first, second] = [1, 2].map((hop) => Math.max(unfoldedHeight(side.filter((item) => item.hop === hop)), 0));
  return Math.max(first!, second || first! * 2);
}

function clamp(value: number, least: number, most: number): number {
  return Math.floor(Math.min(Math.max(value, least), most));
}
