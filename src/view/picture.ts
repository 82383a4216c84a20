// The panel's view model. An impact becomes a drawing in these steps, all of them pure functions:
//
//   items.ts    Each symbol becomes an `Item`, with its side (dependent or dependency) and its hops from the origin.
//               So does each entry point that is reached. These stand one hop past the last dependents.
//   plan.ts     The panel's size decides the arrangement, the column width and the height available to a column.
//   compose.ts  Items with the same side and hop form a `Column`. fold.ts groups them into `Card`s by file or folder
//               (entry-bundles.ts by kind and URL), and links.ts
//               merges the graph's edges into `Link`s between the cards' `Row`s. The result is a `Picture`.
//   layout.ts   Cards and rows get coordinates. route.ts then gives each link its SVG path.
//
// A card here is a box in the drawing, and has nothing to do with BLAST_RADIUS.md. A bundle is a row that stands for several
// symbols: a file, a folder, the tests, the types that are used, a review's less risky changes, or some entry points.
import type { Change } from '../analysis/changes/model';
import type { Confidence, Edge, SymbolId } from '../graph/model';
import type { Entry, ImpactNode, SymbolSummary } from '../analysis/impact/model';

export type Side = 'origin' | ImpactNode['direction'];

/** A symbol in one role. A symbol on a cycle is two items: a dependent and a dependency. */
export interface Item {
  key: string;
  symbol: SymbolSummary;
  side: Side;
  /** The fewest steps from an origin. */
  hop: number;
  score: number;
  /** The sort key. Unlike `score` it is taken along the shortest path, so it does not change with the depth. */
  weight: number;
  /** The previous item on the shortest path from an origin, and the edge between the two. Undefined for an origin. */
  step?: { parent: Item; edge: Edge; through?: SymbolId };
  /** Its other edges to the origins and to the items of its side, in the direction of `step`. */
  crossEdges?: { inner: Item; edge: Edge }[];
  /**
   * Only for an entry point, whose `symbol` is its handler under the entry point's label. `cause` is the symbol through which
   * it is reached. If that lies past the depth it is not in the picture, and `step` leads to the last one on its path that is.
   */
  entry?: { point: Entry; cause: Item };
  change?: Change['change'];
  /** For a change that a review lists: its place in that list, where 0 is the riskiest. */
  riskRank?: number;
  /** The reason for each broken use that this symbol holds. */
  broken: string[];
}

/** One line of a card: a symbol, or a counted bundle of them. */
export interface Row {
  key: string;
  kind: 'symbol' | 'file' | 'folder' | 'tests' | 'types' | 'changes' | 'entries' | 'more';
  label: string;
  /** The file or folder that it stands for. Empty for a bundle that has no single one. */
  path: string;
  indent: number;
  /** The items that the row stands for, highest ranked first. */
  items: Item[];
  /** An open bundle is a heading: its items are in the rows below it. */
  open: boolean;
}

export interface Card {
  key: string;
  rows: Row[];
}

export interface Column {
  side: Side;
  hop: number;
  /** It holds the entry points, which may be at any depth. */
  isEntries: boolean;
  count: number;
  /** How many of `count` are test code. */
  tests: number;
  cards: Card[];
}

/** All the edges between two rows, drawn as one arrow from the using row to the used one. */
export interface Link {
  key: string;
  from: Row;
  to: Row;
  edges: Edge[];
  /** The highest confidence among its edges. */
  confidence: Confidence;
  /** Whether it is a row's heaviest link towards the origin. Other links are drawn only if they are few. */
  primary: boolean;
}

export interface Picture {
  /** The origin's column first, then each side by hop. */
  columns: Column[];
  links: Link[];
  /** The symbol row or closed bundle that shows an item. */
  rowOf: Map<Item, Row>;
}

export const ROW_HEIGHT = 22;
export const CARD_GAP = 8;

export function itemKey(side: Side, id: SymbolId): string {
  return `${side}:${id}`;
}

export function heightOf(card: Card): number {
  return card.rows.length * ROW_HEIGHT;
}

export function stackedHeight(cards: readonly Card[]): number {
  return cards.reduce((sum, card) => sum + heightOf(card) + CARD_GAP, -CARD_GAP);
}

/** The items on the path from an item to its origin, including both ends. */
export function pathOf(item: Item): Item[] {
  const path = [];
  for (let next: Item | undefined = item; next; next = next.step?.parent) path.push(next);
  return path;
}
