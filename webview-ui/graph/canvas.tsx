import { drag, type D3DragEvent } from 'd3-drag';
import { select } from 'd3-selection';
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { keysOnPaths, restingLinks } from '../../src/view/links';
import type { Link, Row } from '../../src/view/picture';
import { remarkOn } from '../../src/view/words';
import type { Scene } from '../scene';
import type { Store } from '../store';
import { FOLDED } from '../view-state';
import { classes, IconButton } from '../widgets';
import { Beyond } from './beyond';
import { Columns } from './columns';
import { onClick, onKeyDown, rowAt, ZOOM_STEP, type Stagehands } from './gestures';
import { Links } from './links';
import { Search } from './search';
import { useCamera } from './use-camera';

/** The space around the cards, for the edges that loop outside them. */
export const BLEED = 28;

export function Canvas({ store, scene }: { store: Store; scene: Scene }): JSX.Element {
  const { layout, picture, selection, packing, matches } = scene;
  const { search, everything } = store.state.view;
  const viewport = useRef<HTMLDivElement>(null);
  const world = useRef<HTMLDivElement>(null);
  const camera = useCamera(store, scene, viewport, world);
  const [pointedKey, setPointed] = useState<string>();

  const focus = (key: string | undefined): void =>
    viewport
      .current!.querySelector<SVGElement>(`[data-key="${CSS.escape(key ?? '')}"]`)
      ?.focus({ preventScroll: true });
  const hands = useRef<Stagehands>(null!);
  hands.current = { store, scene, camera, focus };
  useLayoutEffect(() => dragCards(viewport.current!, () => hands.current), []);

  const selectedRow =
    selection?.kind === 'item'
      ? picture.rowOf.get(selection.item)
      : selection?.kind === 'bundle'
        ? selection.row
        : undefined;
  const rows = [...layout.rows.values()];
  const current = selectedRow?.key ?? (rows.find(({ row }) => row.kind === 'symbol') ?? rows[0])?.row.key;
  // The row that had the keyboard focus may have gone, after Refocus or an edit.
  const hadFocus = viewport.current?.contains(document.activeElement);
  useLayoutEffect(() => (hadFocus && document.activeElement === document.body ? focus(current) : undefined));

  const lit = useMemo(() => litBy(scene), [selection, picture, matches]);
  const remark = scene.result.verdict ? undefined : remarkOn(scene.result.impact, picture, scene.question.walk);
  const columns = useMemo(() => {
    const emphasis = { selected: selectedRow?.key, current, lit, matches: new Set(matches) };
    return (
      <Columns impact={scene.result.impact} layout={layout} packing={packing} emphasis={emphasis} remark={remark} />
    );
  }, [layout, remark, packing, lit, matches, selectedRow, current]);
  const resting = useMemo(
    () => <Links links={restingLinks(picture.links)} layout={layout} look={classes('edges', lit && 'dim')} />,
    [layout, !lit],
  );
  const touching = (row: Row | undefined): Link[] =>
    row?.items[0]!.side === 'origin' && picture.columns[0]!.count === 1
      ? []
      : picture.links.filter(({ from, to }) => from === row || to === row);
  const near = new Set([...touching(selectedRow), ...touching(layout.rows.get(pointedKey ?? '')?.row)]);

  const { x, y, width, height } = layout.bounds;
  const frame = { left: x - BLEED, top: y - BLEED, width: width + 2 * BLEED, height: height + 2 * BLEED };
  const closeSearch = (): void => {
    store.look({ search: undefined });
    focus(current);
  };
  return (
    <>
      {search !== undefined && <Search store={store} scene={scene} onClose={closeSearch} />}
      <div
        class="viewport"
        ref={viewport}
        onClick={(event) => onClick(event, hands.current)}
        onKeyDown={(event) => onKeyDown(event, hands.current)}
        onPointerOver={(event) => event.buttons || setPointed(rowAt(event, scene)?.row.key)}
        onPointerLeave={() => setPointed(undefined)}
      >
        <div class="world" ref={world}>
          <svg
            id="graph"
            class={`graph ${layout.plan.arrangement}`}
            role={rows.length ? 'tree' : 'presentation'}
            aria-label={
              rows.length ? 'Blast radius. Arrow keys move, Enter opens, Space shows details, F refocuses.' : undefined
            }
            viewBox={Object.values(frame).join(' ')}
            style={Object.fromEntries(Object.entries(frame).map(([name, value]) => [name, `${value}px`]))}
          >
            {resting}
            <Links links={[...near]} layout={layout} look="edges near" />
            <Links links={picture.links.filter(({ key }) => lit?.has(key))} layout={layout} look="edges lit" />
            {columns}
          </svg>
        </div>
        {!rows.length && <p class="nothing">Nothing to draw.</p>}
      </div>
      <Beyond camera={camera} side="left" />
      <Beyond camera={camera} side="right" />
      <div class="zoom">
        <IconButton
          id="unfold"
          icon={everything ? 'collapseAll' : 'expandAll'}
          label={everything ? 'Fold the bundles' : 'Open all bundles'}
          onClick={() => store.look({ ...FOLDED, everything: !everything, ...(everything && { planned: undefined }) })}
        />
        <IconButton id="zoom-out" icon="zoomOut" label="Zoom out (-)" onClick={() => camera.zoomBy(1 / ZOOM_STEP)} />
        <IconButton id="zoom-in" icon="zoomIn" label="Zoom in (+)" onClick={() => camera.zoomBy(ZOOM_STEP)} />
        <IconButton id="fit" icon="screenFull" label="Zoom to fit (0)" onClick={camera.fit} />
      </div>
    </>
  );
}

/** The selection's path to the origin, and whatever holds a match of the search. */
function litBy({ selection, picture, matches }: Scene): Set<string> | undefined {
  const keys = matches.map((item) => picture.rowOf.get(item)!.key);
  if (selection?.kind === 'link') keys.push(selection.link.key, selection.link.from.key, selection.link.to.key);
  if (selection?.kind === 'item' && selection.item.step) keys.push(...keysOnPaths([selection.item], picture));
  return keys.length ? new Set(keys) : undefined;
}

/** A card moves up and down only: its column says how far it is from the origin. */
function dragCards(viewport: HTMLElement, hands: () => Stagehands): void {
  let moving: { key: string; top: number; pointer: number; started: boolean };
  const behaviour = drag<SVGSVGElement, unknown>()
    .container(viewport)
    .clickDistance(4)
    .filter((event: MouseEvent) => !event.button && rowAt(event, hands().scene) !== undefined)
    .on('start', ({ sourceEvent, y }: D3DragEvent<SVGSVGElement, unknown, unknown>) => {
      const { card } = rowAt(sourceEvent as Event, hands().scene)!;
      moving = { key: card.card.key, top: card.y, pointer: y, started: false };
    })
    .on('drag', ({ y }: D3DragEvent<SVGSVGElement, unknown, unknown>) => {
      const { store, camera } = hands();
      moving.started ||= Math.abs(y - moving.pointer) > 4;
      const top = moving.top + (y - moving.pointer) / camera.scale();
      if (moving.started) store.look({ dragged: { ...store.state.view.dragged, [moving.key]: top } });
    });
  select(viewport.querySelector('svg')!).call(behaviour);
}
