// Narrows the routes that a URL may fit, so that a request is not compared with each of thousands.
//
// The routes are kept in two trees of their segments, one read from the start of a path and one from its end. A URL is
// walked down both, and the walk that leaves fewer routes wins. So a URL whose base is unknown is found by its end, and so
// is a route whose prefix is. What is left still has to be compared (./url-match.ts).
import { remember } from '../../../common/collections';
import { HOLE } from '../../../frameworks/keys';
import { ANY_SEGMENTS, isFixed } from './url-match';

/** The key of the branch that all segments with a parameter share. No fixed segment holds a brace. */
const PARAMETER = '{}';
/** Segments past this many are left to the comparison. */
const MAX_DEPTH = 32;
/** So few routes are not worth a second walk. */
const FEW = 8;

/** Routes are given by their positions in the list of paths. */
class Branch {
  readonly branches = new Map<string, Branch>();
  /** The routes that pass through here or end here. */
  readonly all: number[] = [];
  readonly ending: number[] = [];
  /** The routes that go on from here with any number of segments. */
  readonly open: number[] = [];

  add(route: number, segments: readonly string[], depth = 0): void {
    this.all.push(route);
    const segment = segments[depth];
    if (segment === undefined) this.ending.push(route);
    else if (segment === ANY_SEGMENTS || depth === MAX_DEPTH) this.open.push(route);
    else
      remember(this.branches, isFixed(segment) ? segment : PARAMETER, () => new Branch()).add(
        route,
        segments,
        depth + 1,
      );
  }

  /** Adds to `found` the lists of routes that the URL's segments from `depth` on may fit. */
  collect(url: readonly string[], found: number[][], depth = 0): number[][] {
    const segment = url[depth];
    if (segment === ANY_SEGMENTS) {
      found.push(this.all);
      return found;
    }
    found.push(this.open);
    if (segment === undefined) found.push(this.ending);
    else if (segment.includes(HOLE)) for (const branch of this.branches.values()) branch.collect(url, found, depth + 1);
    else for (const key of new Set([segment, PARAMETER])) this.branches.get(key)?.collect(url, found, depth + 1);
    return found;
  }
}

export class RouteTree {
  private readonly fromStart = new Branch();
  private readonly fromEnd = new Branch();

  constructor(paths: readonly (readonly string[])[]) {
    paths.forEach((segments, route) => {
      this.fromStart.add(route, segments);
      this.fromEnd.add(route, segments.toReversed());
    });
  }

  /** The positions of at least all the paths that the URL may fit. */
  candidatesFor(url: readonly string[]): number[] {
    const forward = this.fromStart.collect(url, []);
    if (countOf(forward) <= FEW) return forward.flat();
    const backward = this.fromEnd.collect(url.toReversed(), []);
    return (countOf(backward) < countOf(forward) ? backward : forward).flat();
  }
}

const countOf = (lists: readonly number[][]): number => lists.reduce((sum, { length }) => sum + length, 0);
