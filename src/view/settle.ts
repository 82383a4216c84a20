// Places the cards of one column: d3-force pulls each towards its preferred position while overlaps push them apart.
import { forceSimulation, forceY, type SimulationNodeDatum } from 'd3-force';
import { CARD_GAP } from './picture';

/** A card's size and preferred position. */
export interface Wish {
  height: number;
  /** Where its top would be if it were alone. */
  top: number;
  /** Whether the user dragged the card there, in which case only the other cards move. */
  held: boolean;
}

interface Body extends SimulationNodeDatum, Wish {
  y: number;
}

const TICKS = 80;

/** The top of each card: near its preferred one, without overlaps, and between `least` and `most` if the cards fit there. */
export function settle(wishes: readonly Wish[], least: number, most: number): number[] {
  const bodies = wishes.map((wish): Body => ({ ...wish, x: 0, y: wish.top, fy: wish.held ? wish.top : undefined }));
  const ordered = bodies.toSorted((a, b) => a.top + a.height / 2 - (b.top + b.height / 2));
  forceSimulation(bodies)
    .stop()
    .alphaDecay(0.05)
    .force('wish', forceY<Body>((body) => body.top).strength(0.3))
    .force('collide', () => separate(ordered))
    .tick(TICKS);

  // The forces leave small overlaps. These sweeps leave none.
  let bottom = most;
  for (const body of ordered.toReversed()) {
    body.y = Math.min(body.y, bottom - body.height);
    bottom = body.y - CARD_GAP;
  }
  let top = least;
  for (const body of ordered) {
    body.y = Math.round(Math.max(body.y, top));
    top = body.y + body.height + CARD_GAP;
  }
  return bodies.map((body) => body.y);
}

/** d3's own collision knows only circles. This one pushes boxes apart and keeps their order. */
function separate(ordered: readonly Body[]): void {
  for (let pass = 0; pass < 4; pass++) {
    for (let i = 1; i < ordered.length; i++) {
      const [upper, lower] = [ordered[i - 1]!, ordered[i]!];
      const overlap = upper.y + upper.height + CARD_GAP - lower.y;
      if (overlap <= 0) continue;
      const upperShare = upper.held === lower.held ? 0.5 : Number(lower.held);
      upper.y -= overlap * upperShare;
      lower.y += overlap * (1 - upperShare);
    }
  }
}
