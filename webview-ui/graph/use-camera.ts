import type { RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { enclosing, type Box, type Layout, type PlacedColumn } from '../../src/view/layout';
import { pathOf } from '../../src/view/picture';
import { READABLE_SCALE } from '../../src/view/plan';
import type { Scene } from '../scene';
import type { Store } from '../store';
import type { Transform } from '../view-state';
import { Camera } from './camera';

export interface CameraControls {
  /** The columns of which a fifth or more is out of view on one side, nearest first. */
  beyond(side: 'left' | 'right'): PlacedColumn[];
  scale(): number;
  zoomBy(factor: number): void;
  fit(): void;
  show(box: Box): void;
  /** Keeps a row where it is on the screen through the next change of layout. */
  anchor(rowKey: string): void;
}

const heartOf = (layout: Layout): Box => layout.columns[0]?.cards[0] ?? layout.bounds;

/** Decides when the camera moves by itself: for a new plan, for a picture that outgrew the view, and for a selection. */
export function useCamera(
  store: Store,
  { layout, picture, result, selection }: Scene,
  viewport: RefObject<HTMLElement | null>,
  world: RefObject<HTMLElement | null>,
): CameraControls {
  const camera = useRef<Camera | undefined>(undefined);
  const anchored = useRef<{ key: string; y: number } | undefined>(undefined);
  const [resting, setResting] = useState<Transform & { width: number }>();
  const readable = (): Transform => camera.current!.framing(layout.bounds, heartOf(layout), READABLE_SCALE);
  const { tab } = store.state.view;

  useLayoutEffect(() => {
    camera.current ??= new Camera(viewport.current!, world.current!, (transform, byUser) => {
      store.remember({ camera: transform, steered: byUser || store.state.view.steered });
      setResting({ ...transform, width: viewport.current!.clientWidth });
    });
    camera.current.moveTo(store.state.view.camera ?? readable(), 'jump');
  }, [layout.plan]);

  const followed = useRef({ impact: result.impact, tab });
  useLayoutEffect(() => {
    const before = followed.current;
    followed.current = { impact: result.impact, tab };
    const [eye, drawerMoved] = [camera.current!, !before.tab !== !tab];
    if (store.state.view.steered || (before.impact === result.impact && !drawerMoved)) return;
    // Do not move when a click opens the details, so that the clicked row stays under the pointer.
    if (drawerMoved && tab === 'details') return;
    const wanted = readable();
    if (wanted.k > eye.goal.k + 0.01 || !eye.couldShow(layout.bounds)) eye.moveTo(wanted, 'glide');
    else if (!eye.shows(layout.bounds)) eye.moveTo(eye.showing(layout.bounds), 'glide');
  }, [result.impact, !tab]);

  useLayoutEffect(() => {
    const before = anchored.current;
    anchored.current = undefined;
    const after = before && layout.rows.get(before.key);
    const { x, y, k } = camera.current!.goal;
    if (after) camera.current!.moveTo({ x, y: y + (before.y - after.y) * k, k }, 'jump');
  }, [layout]);

  const show = (box: Box): void => {
    if (!camera.current!.shows(box)) camera.current!.moveTo(camera.current!.showing(box), 'glide');
  };
  const selectedRow = selection?.kind === 'item' ? picture.rowOf.get(selection.item) : undefined;
  const noticed = useRef({ key: selectedRow?.key, tab });
  useLayoutEffect(() => {
    const before = noticed.current;
    noticed.current = { key: selectedRow?.key, tab };
    if (selection?.kind !== 'item' || (before.key === selectedRow!.key && before.tab === tab)) return;
    const path = pathOf(selection.item).map((item) => layout.rows.get(picture.rowOf.get(item)!.key)!);
    // An opening drawer may have covered part of the path.
    if (tab && !before.tab) show(enclosing(path));
    show(path[0]!);
  }, [selectedRow?.key, tab]);

  // The selected symbol stays in view when the panel or the drawer changes its size, and when a new answer moves it.
  const selectedBox = useRef<Box | undefined>(undefined);
  const wasInView = useRef(false);
  selectedBox.current = selectedRow && layout.rows.get(selectedRow.key);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => selectedBox.current && show(selectedBox.current));
    observer.observe(viewport.current!);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    if (selectedBox.current && (wasInView.current || !store.state.view.steered)) show(selectedBox.current);
  }, [result.impact, layout.plan]);
  useLayoutEffect(() => {
    wasInView.current = selectedBox.current !== undefined && camera.current!.shows(selectedBox.current);
  });

  const beyond = (side: 'left' | 'right'): PlacedColumn[] => {
    if (!resting) return [];
    const distanceOf = ({ cards: [card] }: PlacedColumn): number => {
      const across = (share: number): number => resting.x + (card!.x + card!.width * share) * resting.k;
      return side === 'left' ? -across(0.2) : across(0.8) - resting.width;
    };
    return layout.columns.filter((column) => distanceOf(column) > 0).sort((a, b) => distanceOf(a) - distanceOf(b));
  };

  return {
    beyond,
    scale: () => camera.current!.goal.k,
    zoomBy: (factor) => camera.current!.zoomBy(factor),
    fit: () => {
      camera.current!.moveTo(camera.current!.framing(layout.bounds, heartOf(layout)), 'glide');
      store.remember({ steered: false });
    },
    show,
    anchor: (key) => (anchored.current = layout.rows.has(key) ? { key, y: layout.rows.get(key)!.y } : undefined),
  };
}
