// What clicks and keys do to the picture.
import type { PlacedRow } from '../../src/view/layout';
import { rowToward, type Heading } from '../../src/view/navigation';
import type { Link, Row } from '../../src/view/picture';
import type { Place } from '../../src/graph/model';
import { targetOf, type Scene } from '../scene';
import type { Store } from '../store';
import type { CameraControls } from './use-camera';

export interface Stagehands {
  store: Store;
  scene: Scene;
  camera: CameraControls;
  focus(rowKey: string): void;
}

export const ZOOM_STEP = 1.25;
/** The drawer opens after this delay. Otherwise it could appear under the pointer and take a double click's second click. */
const DOUBLE_CLICK_MS = 280;
const HEADINGS: Record<string, Heading> = { ArrowUp: 'up', ArrowDown: 'down', ArrowLeft: 'left', ArrowRight: 'right' };

let pendingDrawer: ReturnType<typeof setTimeout> | undefined;

export function rowAt(event: Event, { layout }: Scene): PlacedRow | undefined {
  return layout.rows.get((event.target as Element).closest('.row')?.getAttribute('data-key') ?? '');
}

/** The source locations of a link's edges. */
export function sitesOf({ from, edges }: Link): Place[] {
  const files = new Map(from.items.map(({ symbol }) => [symbol.id, symbol.file]));
  return edges.flatMap((edge) => edge.sites.map((site) => ({ file: files.get(edge.from)!, ...site })));
}

export function onClick(event: MouseEvent, hands: Stagehands): void {
  const { store, scene } = hands;
  const { tab } = store.state.view;
  const row = rowAt(event, scene)?.row;
  const linkKey = (event.target as Element).closest('.edge')?.getAttribute('data-link');
  const link = scene.picture.links.find(({ key }) => key === linkKey);
  clearTimeout(pendingDrawer);

  if (row?.kind === 'symbol') {
    if (event.detail === 2) store.open(row.items[0]!.symbol);
    store.look({ selected: row.key, tab: tab && tab !== 'prompt' ? 'details' : tab });
    if (!tab) pendingDrawer = setTimeout(() => store.look({ tab: store.state.view.tab ?? 'details' }), DOUBLE_CLICK_MS);
  } else if (row) {
    if (event.detail < 2) toggle(row, hands);
  } else if (link?.from.items[0]!.entry) {
    // No source stands for such a link as a whole, so the entry point's own details show the steps.
    store.look({ selected: link.from.key, tab: 'details' });
  } else if (link) {
    const [site] = sitesOf(link);
    if (site) store.open(site, true);
    store.look({ selected: link.key, tab: 'details' });
  } else {
    deselect(store);
  }
}

export function onKeyDown(event: KeyboardEvent, hands: Stagehands): void {
  const action = actionFor(event, hands);
  if (!action) return;
  // The editor would also act on a key that reached the window.
  event.preventDefault();
  event.stopPropagation();
  action();
}

function actionFor(event: KeyboardEvent, hands: Stagehands): (() => void) | undefined {
  const { store, scene, camera, focus } = hands;
  const { key, altKey, ctrlKey, metaKey, shiftKey } = event;
  const search = (): void => {
    store.look({ search: store.state.view.search ?? '' });
    document.getElementById('search')?.focus();
  };
  if ((ctrlKey || metaKey) && !altKey && key === 'f') return search;
  if (altKey && key === 'ArrowLeft') return () => store.host.send({ kind: 'back' });
  if (altKey && key === 'ArrowRight') return () => store.host.send({ kind: 'forward' });
  const placed = rowAt(event, scene);
  if (altKey || ctrlKey || metaKey || !placed) return undefined;

  const { row } = placed;
  const item = row.kind === 'symbol' ? row.items[0]! : undefined;
  const ids = row.items.map(({ symbol }) => symbol.id);
  const go = (to: PlacedRow | undefined): void => {
    if (!to) return;
    store.look({ selected: to.row.key });
    focus(to.row.key);
    camera.show(to);
  };
  const heading = HEADINGS[key];
  if (heading) return () => go(rowToward(heading, placed, scene.layout, scene.picture.links));

  const openSite = (): void => {
    const { symbol, step, side } = item!;
    const site = step?.edge.sites[0];
    store.open(site ? { file: side === 'dependent' ? symbol.file : step.parent.symbol.file, ...site } : symbol, true);
  };
  const actions: Record<string, () => void> = {
    enter: () => (!item ? toggle(row, hands) : shiftKey ? openSite() : store.open(item.symbol)),
    ' ': () => store.look({ selected: row.key, tab: 'details' }),
    escape: () => deselect(store),
    home: () => go([...scene.layout.rows.values()].find((each) => each.row.kind === 'symbol')),
    f: () => targetOf(row) && store.refocus(targetOf(row)!),
    p: () => store.togglePacked('pinned', ids),
    x: () => store.togglePacked('excluded', ids),
    '/': search,
    '+': () => camera.zoomBy(ZOOM_STEP),
    '=': () => camera.zoomBy(ZOOM_STEP),
    '-': () => camera.zoomBy(1 / ZOOM_STEP),
    '0': () => camera.fit(),
  };
  return actions[key.toLowerCase()];
}

function deselect(store: Store): void {
  const { tab } = store.state.view;
  store.look({ selected: undefined, tab: tab === 'details' ? undefined : tab });
}

function toggle(row: Row, { store, scene, camera, focus }: Stagehands): void {
  const open = { ...store.state.view.open, [row.key]: !row.open };
  // Closing a bundle also closes its "N more" row.
  if (row.open) delete open[`${row.key}:more`];
  const { rows } = scene.layout.rows.get(row.key)!.card.card;
  const stays = row.kind === 'more' ? rows[rows.indexOf(row) - 1]! : row;
  camera.anchor(stays.key);
  store.look({ open, selected: stays.kind === 'symbol' ? undefined : stays.key });
  focus(stays.key);
}
