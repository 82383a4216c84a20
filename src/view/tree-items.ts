// Unpacks an answer's path tree (analysis/impact/path-tree.ts) into items, and hangs the entry points on it.
import type { Entry, Impact, SymbolSummary } from '../analysis/impact/model';
import { nameIn, type PathRow } from '../analysis/impact/path-rows';
import { fileNameOf } from '../common/strings';
import { toSites, type Edge } from '../graph/model';
import type { Item, Side } from './picture';

export type ItemMaker = (symbol: SymbolSummary, side: Side, hop: number, score: number) => Item;

/** However far away an entry point is, it is drawn as strongly as a direct caller. */
const ENTRY_SCORE = 0.6;

/** The items to draw, beside the origins. */
export function itemsOfTree(
  { pathTree = [], crossEdges = [], entries }: Impact,
  origins: readonly Item[],
  create: ItemMaker,
): Item[] {
  const byPosition = { dependent: [...origins], dependency: [...origins] };
  const drawn: Item[] = [];
  const beyond = new Set<Item>();
  let lastHop = 0;
  for (const { side, hop, file, rows, isBeyond } of pathTree) {
    if (side === 'dependent' && !isBeyond) lastHop = hop;
    for (const row of rows) {
      const [, , , , , score, position, kind, confidence, sites, rare] = row;
      const item = create(symbolOf(file, row), side, hop, score);
      const parent = byPosition[side][position]!;
      const [user, used] = side === 'dependent' ? [item, parent] : [parent, item];
      const edge: Edge = { kind, from: user.symbol.id, to: used.symbol.id, confidence, sites: toSites(sites) };
      if (rare?.initializes) edge.initializes = true;
      if (rare?.channel) edge.channel = rare.channel;
      item.step = { parent, edge, through: rare?.through };
      byPosition[side].push(item);
      if (isBeyond) beyond.add(item);
      else drawn.push(item);
    }
  }
  for (const [side, outerPosition, innerPosition, kind, confidence, sites, rare] of crossEdges) {
    const [outer, inner] = [byPosition[side][outerPosition]!, byPosition[side][innerPosition]!];
    const [from, to] = side === 'dependent' ? [outer.symbol.id, inner.symbol.id] : [inner.symbol.id, outer.symbol.id];
    (outer.crossEdges ??= []).push({ inner, edge: { kind, from, to, confidence, sites: toSites(sites), ...rare } });
  }
  for (const point of entries) {
    if (point.cause !== undefined)
      drawn.push(entryItem(point, byPosition.dependent[point.cause]!, lastHop + 1, beyond));
  }
  return drawn;
}

function symbolOf(file: string, [idInFile, kind, line, column, isTest, , , , , , rare]: PathRow): SymbolSummary {
  const label = idInFile ? idInFile.slice(1) : fileNameOf(file);
  const name = rare?.name ?? (idInFile ? nameIn(idInFile) : label);
  return { id: file + idInFile, kind, name, label, file, line, column, signature: '', isTest: isTest === 1 };
}

/** Several entry points may have one handler, and one label may have several handlers. */
export function entryKey({ label, id, line }: Entry): string {
  return `entry:${label}:${id}:${line}`;
}

function entryItem(point: Entry, cause: Item, hop: number, beyond: ReadonlySet<Item>): Item {
  const { id, label, file, line } = point;
  let parent = cause;
  while (beyond.has(parent)) parent = parent.step!.parent;
  return {
    key: entryKey(point),
    symbol: { id, kind: 'function', name: label, label, file, line, column: 1, signature: '', isTest: false },
    side: 'dependent',
    hop,
    score: ENTRY_SCORE,
    weight: 1,
    step: { parent, edge: { kind: 'calls', from: id, to: parent.symbol.id, confidence: 'exact', sites: [] } },
    entry: { point, cause },
    broken: [],
  };
}
