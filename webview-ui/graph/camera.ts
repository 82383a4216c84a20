import { select, type Selection } from 'd3-selection';
import { zoom, zoomIdentity, type D3ZoomEvent, type ZoomBehavior } from 'd3-zoom';
import type { Box } from '../../src/view/layout';
import { MARGIN } from '../../src/view/plan';
import type { Transform } from '../view-state';

const SCALES: [number, number] = [0.05, 3];
const GLIDE_MS = 180;

function prefersStillness(): boolean {
  return document.body.classList.contains('vscode-reduce-motion') || matchMedia('(prefers-reduced-motion)').matches;
}

/** Pans and zooms by a CSS transform of one layer, so that nothing is rendered again while the user pans. */
export class Camera {
  /** The current transform or, during an animation, the one at which it will end. */
  goal: Transform = { x: 0, y: 0, k: 1 };
  private shown = this.goal;
  private frame = 0;
  private readonly behaviour: ZoomBehavior<HTMLElement, unknown>;
  private readonly selection: Selection<HTMLElement, unknown, null, undefined>;

  constructor(
    private readonly viewport: HTMLElement,
    world: HTMLElement,
    private readonly onRest: (transform: Transform, byUser: boolean) => void,
  ) {
    let isUserMoving = false;
    this.behaviour = zoom<HTMLElement, unknown>()
      .scaleExtent(SCALES)
      .clickDistance(4)
      .on('zoom', ({ transform: { x, y, k }, sourceEvent }: D3ZoomEvent<HTMLElement, unknown>) => {
        this.shown = { x, y, k };
        world.style.transform = `translate(${x}px,${y}px) scale(${k})`;
        if (!sourceEvent) return;
        cancelAnimationFrame(this.frame);
        this.goal = this.shown;
        isUserMoving = true;
        viewport.classList.add('moving');
      })
      .on('end', () => {
        if (!isUserMoving) return;
        isUserMoving = false;
        viewport.classList.remove('moving');
        onRest(this.goal, true);
      });
    this.selection = select(viewport).call(this.behaviour).on('dblclick.zoom', null);
  }

  moveTo({ x, y, k }: Transform, how: 'jump' | 'glide', byUser = false): void {
    cancelAnimationFrame(this.frame);
    const [from, to] = [this.shown, { x: Math.round(x), y: Math.round(y), k }];
    this.goal = to;
    this.onRest(to, byUser);
    const start = how === 'jump' || prefersStillness() ? -Infinity : performance.now();
    const step = (): void => {
      const left = (1 - Math.min((performance.now() - start) / GLIDE_MS, 1)) ** 3;
      const at = (name: keyof Transform): number => to[name] + (from[name] - to[name]) * left;
      this.behaviour.transform(this.selection, zoomIdentity.translate(at('x'), at('y')).scale(at('k')));
      if (left) this.frame = requestAnimationFrame(step);
    };
    step();
  }

  /** The transform that fits all of `bounds`. If that needs a scale below `leastScale`, it centres on `heart` instead. */
  framing(bounds: Box, heart: Box, leastScale = SCALES[0]): Transform {
    const { clientWidth: width, clientHeight: height } = this.viewport;
    const fitting = Math.min((width - 2 * MARGIN) / bounds.width, (height - 2 * MARGIN) / bounds.height);
    const k = Math.min(Math.max(fitting, leastScale), 1);
    const offset = (room: number, start: number, size: number, centre: number): number =>
      size * k <= room - 2 * MARGIN + 1
        ? (room - size * k) / 2 - start * k
        : Math.min(Math.max(room / 2 - centre * k, room - MARGIN - (start + size) * k), MARGIN - start * k);
    return {
      x: offset(width, bounds.x, bounds.width, heart.x + heart.width / 2),
      y: offset(height, bounds.y, bounds.height, heart.y + heart.height / 2),
      k,
    };
  }

  /** The least movement that brings a box into view, or its top left corner if it is too large. */
  showing(box: Box): Transform {
    const { x, y, k } = this.goal;
    const shift = (offset: number, room: number, start: number, size: number): number =>
      Math.max(Math.min(offset, room - MARGIN - (start + size) * k), MARGIN - start * k);
    return {
      x: shift(x, this.viewport.clientWidth, box.x, box.width),
      y: shift(y, this.viewport.clientHeight, box.y, box.height),
      k,
    };
  }

  shows(box: Box): boolean {
    const { x, y } = this.showing(box);
    return Math.abs(x - this.goal.x) < MARGIN && Math.abs(y - this.goal.y) < MARGIN && this.couldShow(box);
  }

  couldShow({ width, height }: Box): boolean {
    const { clientWidth, clientHeight } = this.viewport;
    return width * this.goal.k <= clientWidth - 2 * MARGIN + 1 && height * this.goal.k <= clientHeight - 2 * MARGIN + 1;
  }

  zoomBy(factor: number): void {
    const { x, y, k: before } = this.goal;
    const k = Math.min(Math.max(before * factor, SCALES[0]), SCALES[1]);
    const [centreX, centreY] = [this.viewport.clientWidth / 2, this.viewport.clientHeight / 2];
    const around = (centre: number, offset: number): number => centre - ((centre - offset) * k) / before;
    this.moveTo({ x: around(centreX, x), y: around(centreY, y), k }, 'glide', true);
  }
}
