// The view model: an impact as columns of cards, each card a small tree of rows. Nothing here has a position yet.
import type { Change } from '../analysis/changes/model';
import type { Confidence, Edge, SymbolId } from '../graph/model';
import type { ImpactNode, SymbolSummary } from '../analysis/impact/model';

export type Side = 'origin' | ImpactNode['direction'];

/** A symbol in one role. A symbol on a cycle is two items: a dependent and a dependency. */
export interface Item {
  key: string;
  symbol: SymbolSummary;
  side: Side;
  /** The fewest steps from an origin. */
  hop: number;
  score: number;
  /** For ordering. Like the score, but of the shortest path, so that it is the same at every depth. */
  weight: number;
  /** The item before it on that path, and the edge that joins them. None for an origin. */
  step?: { parent: Item; edge: Edge };
  change?: Change['change'];
  /** Why its uses are broken. Empty if none is. */
  broken: string[];
}

/** One line of a card: a symbol, or a counted bundle of them. */
export interface Row {
  key: string;
  kind: 'symbol' | 'file' | 'folder' | 'tests' | 'more';
  label: string;
  /** The file or folder that it stands for. Empty for a bundle that has no single one. */
  path: string;
  indent: number;
  /** All that it stands for, best first. */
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
  count: number;
  cards: Card[];
}

/** All the edges between two rows. It runs from user to used. */
export interface Link {
  key: string;
  from: Row;
  to: Row;
  edges: Edge[];
  /** The strongest of its edges. */
  confidence: Confidence;
  /** It is a row's main way to the origin. The others are drawn only where they do not crowd the picture. */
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

/** From an item to its origin, both included. */
export function pathOf(item: Item): Item[] {
  const path = [];
  for (let next: Item | undefined = item; next; next = next.step?.parent) path.push(next);
  return path;
}
