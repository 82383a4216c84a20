// How well the URL of a request fits the path of a route. Either may have holes (frameworks/keys.ts).
//
// Both are compared segment by segment. A hole in a route, or at the start of a URL, stands for any number of segments.
// Any other hole in a URL is a value that is put into one segment, as in `/orders/${id}`.
import { HOLE, NUMERIC } from '../../../frameworks/keys';

/** A segment that stands for any number of segments. */
export const ANY_SEGMENTS = HOLE + HOLE;
const LOCAL_HOST = /^(localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1\]|testserver)(:|$)/;
const PARAMETER = /\{[^{}]*\}/g;
/** Longer paths are not compared, which bounds the work. */
const MAX_SEGMENTS = 32;

/** What each pair of segments adds to a score. Frameworks prefer a fixed segment to a parameter. */
const enum Fit {
  /** A computed value could be the fixed segment. */
  Possible = 0,
  TextAsParameter = 1,
  ValueAsParameter = 2,
  SameText = 100,
  /** Taken off for each hole that stands for segments, so that a path which is known in full wins. */
  Guessed = 10,
}

export function routeSegments(path: string): string[] {
  return path
    .split('/')
    .filter(Boolean)
    .flatMap((segment) => {
      if (segment.includes('{*')) return ANY_SEGMENTS;
      // A prefix that is not known ends in a slash far more often than in the middle of a segment.
      return segment.split(HOLE).flatMap((part, index) => [...(index ? [ANY_SEGMENTS] : []), ...(part ? [part] : [])]);
    });
}

/** Undefined for a URL of another host, which is taken to be no part of the workspace. */
export function urlSegments(url: string): string[] | undefined {
  const [, host, path = url] = /^(?:[\w\0]+:)?\/\/([^/]*)(.*)/s.exec(url) ?? [];
  if (host !== undefined && !host.startsWith(HOLE) && !isLocalHost(host)) return undefined;
  const isOpen = host === undefined && !path.startsWith('/');
  const segments = path
    .replace(/^\0+/, '')
    .split('/')
    .filter((segment) => segment && segment !== '.');
  if (segments.length > MAX_SEGMENTS) return undefined;
  return isOpen ? [ANY_SEGMENTS, ...segments] : segments;
}

export const isLocalHost = (host: string): boolean => LOCAL_HOST.test(host.replace(HOLE, ':'));

export const isFixed = (segment: string): boolean => !/[\0{]/.test(segment);

/** The higher the better. Undefined unless they fit and share a fixed segment, or are both the root. */
export function scoreOf(url: readonly string[], route: readonly string[]): number | undefined {
  if (route.length > MAX_SEGMENTS) return undefined;
  if (!url.length) return route.length ? undefined : 0;
  const known = new Map<number, number>();
  const best = (i: number, j: number): number => {
    const key = i * (MAX_SEGMENTS + 2) + j;
    if (!known.has(key)) known.set(key, compute(i, j));
    return known.get(key)!;
  };
  const compute = (i: number, j: number): number => {
    const [asked, served] = [url[i], route[j]];
    if (asked === undefined && served === undefined) return 0;
    if (served === ANY_SEGMENTS)
      return Math.max(best(i, j + 1) - Fit.Guessed, asked === undefined ? -Infinity : best(i + 1, j));
    if (asked === ANY_SEGMENTS) {
      // A base URL holds no parameter. One that stands for nothing is the likeliest.
      const skipped = served !== undefined && isFixed(served) ? best(i, j + 1) - Fit.Guessed : -Infinity;
      return Math.max(best(i + 1, j), skipped);
    }
    return asked === undefined || served === undefined ? -Infinity : fitOf(asked, served) + best(i + 1, j + 1);
  };
  const score = best(0, 0);
  return score >= Fit.SameText / 2 ? score : undefined;
}

function fitOf(asked: string, served: string): number {
  if (asked === served) return Fit.SameText;
  const isComputed = asked.includes(HOLE);
  if (isFixed(served)) {
    // As in `/orders${query}`.
    if (asked === served + HOLE) return Fit.SameText;
    return isComputed && agree(asked.split(HOLE), [served]) ? Fit.Possible : -Infinity;
  }
  if (served.endsWith(`${NUMERIC}}`) && !isComputed && !/\d|^[a-f-]{32,}$/i.test(asked)) return -Infinity;
  if (!agree(served.split(PARAMETER), asked.split(HOLE))) return -Infinity;
  return isComputed ? Fit.ValueAsParameter : Fit.TextAsParameter;
}

/** Whether a text with gaps can be the other, going by how both start and end. The other may have no gaps. */
function agree(gapped: readonly string[], other: readonly string[]): boolean {
  const [start, end, otherStart, otherEnd] = [gapped[0]!, gapped.at(-1)!, other[0]!, other.at(-1)!];
  const isOpen = other.length > 1;
  return (
    (otherStart.startsWith(start) || (isOpen && start.startsWith(otherStart))) &&
    (otherEnd.endsWith(end) || (isOpen && end.endsWith(otherEnd)))
  );
}

/** The same URL, where each hole may stand for any number of segments. */
export function withOpenHoles(url: readonly string[]): string[] {
  return url.flatMap((segment) => {
    const start = segment.split(HOLE)[0]!;
    return start === segment ? segment : start ? [start + HOLE, ANY_SEGMENTS] : ANY_SEGMENTS;
  });
}

/**
 * Whether some URL of this form is one of the route's, however little the two share.
 * @param needsParameters Whether a computed segment fits only a parameter.
 */
export function mayFit(url: readonly string[], route: readonly string[], needsParameters: boolean): boolean {
  // The positions in `route` that the segments of `url` so far can lead to.
  const skipping = (positions: Set<number>): Set<number> => {
    for (const j of positions) if (route[j] === ANY_SEGMENTS) positions.add(j + 1);
    return positions;
  };
  let reached = skipping(new Set([0]));
  for (const asked of url) {
    const next = new Set<number>();
    for (const j of reached) {
      const served = route[j];
      if (asked === ANY_SEGMENTS) for (let later = j; later <= route.length; later++) next.add(later);
      else if (served === ANY_SEGMENTS) next.add(j);
      else if (served === undefined || (needsParameters && isFixed(served) && asked.includes(HOLE))) continue;
      else if (fitOf(asked, served) >= 0) next.add(j + 1);
    }
    if (!next.size) return false;
    reached = skipping(next);
  }
  return reached.has(route.length);
}
