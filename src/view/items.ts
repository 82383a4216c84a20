import type { ChangeReview } from '../analysis/changes/model';
import { mainChanges } from '../analysis/changes/wording';
import { groupBy } from '../common/collections';
import { DEFAULT_SETTINGS } from '../common/settings';
import type { Confidence, Edge } from '../graph/model';
import type { Impact } from '../analysis/impact/model';
import { itemKey, type Item, type Side } from './picture';
import { itemsOfTree, type ItemMaker } from './tree-items';

const CERTAINTY: Record<Confidence, number> = { exact: 1, likely: 0.8, possible: 0.3 };

export function isReview(impact: Impact): impact is ChangeReview {
  return 'changes' in impact;
}

/** The items by key: the origins, all that the walk reached, and the entry points. */
export function itemsOf(impact: Impact): Map<string, Item> {
  const changes = new Map(isReview(impact) ? impact.changes.map(({ id, change }) => [id, change]) : []);
  const ranks = new Map(isReview(impact) ? mainChanges(impact).map(({ id }, rank) => [id, rank]) : []);
  const broken = groupBy(isReview(impact) ? impact.broken : [], (use) => use.from);
  const create: ItemMaker = (symbol, side, hop, score) => ({
    key: itemKey(side, symbol.id),
    symbol,
    side,
    hop,
    score,
    weight: score,
    change: changes.get(symbol.id),
    riskRank: ranks.get(symbol.id),
    broken: broken.get(symbol.id)?.map((use) => use.reason) ?? [],
  });
  const origins = impact.origins.map((symbol) => create(symbol, 'origin', 0, 1));
  const others = impact.pathTree
    ? itemsOfTree(impact, origins, create)
    : impact.nodes.map((node) => create(node, node.direction, Math.max(node.depth, 1), node.score));
  const items = new Map([...origins, ...others].map((item) => [item.key, item]));
  if (!impact.pathTree) {
    for (const side of ['dependent', 'dependency'] as const) {
      placeByHop(items, origins, impact.edges, side);
      addCrossEdges(items, impact.edges, side);
    }
  }

  // When there are several origins, those with the most direct neighbours are shown first.
  for (const { step, hop, entry } of others) if (step && hop === 1 && !entry) step.parent.weight++;
  // A class weighs as much as its members together, so that it is named before them.
  for (const { symbol, weight } of origins.toSorted((a, b) => b.key.length - a.key.length)) {
    const end = symbol.label.lastIndexOf(`.${symbol.name}`);
    const owner = end > 0 && items.get(itemKey('origin', `${symbol.file}#${symbol.label.slice(0, end)}`));
    if (owner) owner.weight += weight;
  }
  return items;
}

/** Every edge that the items have, each with the file that holds its sites. An entry point's arrow is no edge. */
export function edgesOf(items: Iterable<Item>): { edge: Edge; file: string }[] {
  return [...items].flatMap((item) => {
    const step = item.step && !item.entry ? [{ inner: item.step.parent, edge: item.step.edge }] : [];
    return [...step, ...(item.crossEdges ?? [])].map(({ inner, edge }) => ({
      edge,
      file: (item.side === 'dependent' ? item : inner).symbol.file,
    }));
  });
}

/**
 * For an answer without a path tree, such as a path or a flow: sets each item's hop by a breadth-first search. A node's own
 * `depth` is that of its best-scoring path, which need not be the shortest.
 */
function placeByHop(items: Map<string, Item>, origins: Item[], edges: readonly Edge[], side: Side): void {
  const outwards = groupBy(edges, (edge) => (side === 'dependent' ? edge.to : edge.from));
  for (let level = origins, hop = 1; level.length; hop++) {
    const next = new Set<Item>();
    for (const parent of level) {
      for (const edge of outwards.get(parent.symbol.id) ?? []) {
        const item = items.get(itemKey(side, side === 'dependent' ? edge.from : edge.to));
        if (!item || (item.step && !next.has(item))) continue;
        const weight =
          Math.round(1e9 * parent.weight * DEFAULT_SETTINGS.weights[edge.kind] * CERTAINTY[edge.confidence]) / 1e9;
        if (item.step && (weight < item.weight || (weight === item.weight && item.step.parent.key <= parent.key)))
          continue;
        next.add(Object.assign(item, { hop, weight, step: { parent, edge } }));
      }
    }
    level = [...next];
  }
}

/** For an answer without a path tree: gives each item its edges other than its step. */
function addCrossEdges(items: Map<string, Item>, edges: readonly Edge[], side: Side): void {
  for (const edge of edges) {
    const [outerId, innerId] = side === 'dependent' ? [edge.from, edge.to] : [edge.to, edge.from];
    const outer = items.get(itemKey(side, outerId));
    const inner = items.get(itemKey(side, innerId)) ?? items.get(itemKey('origin', innerId));
    if (!outer || !inner || (outer.step?.parent === inner && outer.step.edge.kind === edge.kind)) continue;
    (outer.crossEdges ??= []).push({ inner, edge });
  }
}

/** The symbols at one depth on one side. */
export interface Level {
  side: Exclude<Side, 'origin'>;
  hop: number;
  /** Test code is counted apart, in every view. */
  code: Item[];
  tests: Item[];
}

/** The panel's columns as lists, nearest first, so that the tree can show the same counts. */
export function levelsOf(impact: Impact): Level[] {
  const items = [...itemsOf(impact).values()].filter((item) => !item.entry);
  return (['dependent', 'dependency'] as const).flatMap((side) =>
    Array.from(
      groupBy(
        items.filter((item) => item.side === side),
        (item) => item.hop,
      ),
      ([hop, members]) => ({
        side,
        hop,
        code: members.filter(({ symbol }) => !symbol.isTest),
        tests: members.filter(({ symbol }) => symbol.isTest),
      }),
    ).sort((a, b) => a.hop - b.hop),
  );
}

/** Items whose label or path holds every word of the text; those matched by label first. */
export function findItems(items: Iterable<Item>, text: string): Item[] {
  const words = text.toLowerCase().split(/\s+/).filter(Boolean);
  if (!words.length) return [];
  const holdsAll = (name: string): boolean => words.every((word) => name.toLowerCase().includes(word));
  const found = [...items].filter(({ symbol }) => holdsAll(`${symbol.label} ${symbol.file}`));
  return found.sort((a, b) => Number(holdsAll(b.symbol.label)) - Number(holdsAll(a.symbol.label)));
}
