import { useMemo } from 'preact/hooks';
import type { SymbolId } from '../src/graph/model';
import type { Detail } from '../src/prompts/model';
import { composePicture } from '../src/view/compose';
import { findItems, itemsOf } from '../src/view/items';
import { layOut, type Layout } from '../src/view/layout';
import type { Item, Link, Picture, Row } from '../src/view/picture';
import { planFor, type Plan, type Size } from '../src/view/plan';
import type { PanelWalk, Question, Result } from '../src/view/protocol';
import { widthOfRow } from './graph/row';
import type { Store } from './store';
import type { ViewState } from './view-state';

export type Selection =
  | { kind: 'item'; item: Item }
  | { kind: 'bundle'; row: Row }
  | { kind: 'link'; link: Link }
  | undefined;

/** What the prompt holds of each symbol. */
export interface Packing {
  /** None while there is no prompt. */
  detailOf(id: SymbolId): Detail | 'none' | undefined;
  pinned: ReadonlySet<SymbolId>;
  excluded: ReadonlySet<SymbolId>;
}

/** Everything that is needed to draw one answer. src/view/picture.ts describes the steps that make it. */
export interface Scene {
  question: Question;
  result: Result;
  items: Map<string, Item>;
  picture: Picture;
  layout: Layout;
  selection: Selection;
  matches: Item[];
  packing: Packing;
}

export function useScene(store: Store, question: Question, result: Result, room: Room): Scene {
  const { view, prompt } = store.state;
  const { impact } = result;
  const items = useMemo(() => itemsOf(impact), [impact]);
  const plan = keptPlan(store, [...items.values()], room, result.verdict !== undefined);
  const { open, revealed, everything, dragged, search, selected } = view;
  // A symbol that has a row when it is selected needs no new picture, so the selection is not among the dependencies.
  const picture = useMemo(() => pictureOf(items, plan, view, question.walk), [items, plan, open, revealed, everything]);
  const layout = useMemo(() => layOut(picture, plan, dragged), [picture, dragged]);
  const selection = useMemo(() => selectionOf(selected, items, picture, layout), [selected, picture]);
  const matches = useMemo(() => findItems(items.values(), search ?? ''), [items, search]);
  const packing = useMemo((): Packing => {
    const included = prompt && 'context' in prompt ? prompt.context.included : undefined;
    const details = included && new Map(included.map(({ id, detail }) => [id, detail]));
    return {
      detailOf: (id) => details && (details.get(id) ?? 'none'),
      pinned: new Set(question.pack.pinned),
      excluded: new Set(question.pack.excluded),
    };
  }, [prompt, JSON.stringify(question.pack)]);
  return { question, result, items, picture, layout, selection, matches, packing };
}

/**
 * The selected symbol keeps its row when an edit or a smaller panel would fold it away. "Open all bundles" names at most
 * `maxNodes` symbols, the strongest, since a page with a row for each of a hub's thousands could not be panned.
 */
export function pictureOf(items: Scene['items'], plan: Plan, view: ViewState, { maxNodes }: PanelWalk): Picture {
  const { open, selected } = view;
  const everything = view.everything && items.size <= maxNodes;
  const strongest = view.everything && !everything ? [...items.values()].sort((a, b) => b.weight - a.weight) : [];
  const revealed = new Set([...view.revealed, selected ?? '', ...strongest.slice(0, maxNodes).map(({ key }) => key)]);
  return composePicture(items, plan, { open, revealed, everything });
}

/** The space for the picture with the drawer closed, and the window in which it was measured. */
export interface Room extends Size {
  window: string;
}

/** Reuses the plan until the window is resized or a side appears or goes, so that columns stay still as the depth changes. */
function keptPlan(store: Store, items: Item[], room: Room, isPath: boolean): Plan {
  const sides = [...new Set(items.map((item) => (item.entry ? 'entry' : item.side)))].sort();
  const basis = `${room.window} ${sides.join()}`;
  const { planned } = store.state.view;
  if (planned?.basis === basis) return planned.plan;
  const plan = planFor(items, room, isPath, widthOfRow);
  store.remember({ planned: { basis, plan }, steered: false, camera: undefined });
  return plan;
}

function selectionOf(key: string | undefined, items: Scene['items'], picture: Picture, layout: Layout): Selection {
  if (key === undefined) return undefined;
  const item = items.get(key);
  if (item) return { kind: 'item', item };
  const row = layout.rows.get(key)?.row;
  if (row) return { kind: 'bundle', row };
  const link = picture.links.find((each) => each.key === key);
  return link && { kind: 'link', link };
}

/** Selects an item, and opens the bundles around it just far enough to show it. */
export function reveal(store: Store, { layout }: Scene, item: Item): void {
  const { open, revealed } = store.state.view;
  if (layout.rows.has(item.key)) return store.look({ selected: item.key });
  const reopened = Object.fromEntries(Object.entries(open).filter(([, isOpen]) => isOpen));
  store.look({ selected: item.key, open: reopened, revealed: [...revealed, item.key] });
}

/** What Refocus takes for a row: its symbol, file or folder. */
export function targetOf(row: Row): string | undefined {
  if (row.kind === 'symbol') return row.items[0]!.symbol.id;
  return (row.kind === 'file' || row.kind === 'folder') && row.path ? row.path : undefined;
}
