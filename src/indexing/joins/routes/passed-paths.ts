// A router that reads the whole path is given only the requests that fit the key of its mount. So one that is mounted at
// `/api/` cannot serve `/orders` through that mount.
//
// Such a route is often served through another mount of the same router. If it is not, code on the way must change the
// path, and the start of the route's path is not known.
import { concatenated, UNKNOWN_KEYS } from '../../../frameworks/keys';
import type { Keys } from '../../../frameworks/rows';
import { isFixed, routeSegments } from '../http/url-match';
import type { Prefix } from './prefixes';

/** Of the prefixes of a route's router, those under which a request can get to the route. */
export function passingPrefixes(prefixes: Prefix[], route: Keys): Prefix[] {
  const passing = prefixes.filter((prefix) => mayPass(prefix, route));
  return passing.length ? passing : prefixes.map((prefix) => ({ ...prefix, ...concatenated(UNKNOWN_KEYS, prefix) }));
}

function mayPass(prefix: Prefix, route: Keys): boolean {
  for (let level = prefix; level.mount && level.outer; level = level.outer) {
    const { mount, own, outer } = level;
    if (!(mount.passesWholePath ?? own?.readsWholePath) || !mount.keys.some(Boolean)) continue;
    const paths = concatenated(prefix, route).keys;
    if (!concatenated(outer, mount).keys.some((start) => paths.some((path) => mayStartWith(path, start)))) return false;
  }
  return true;
}

function mayStartWith(path: string, start: string): boolean {
  const [own, passed] = [routeSegments(path), routeSegments(start)];
  const at = passed.findIndex((segment, index) => !isFixed(segment) || segment !== own[index]);
  return at < 0 || !isFixed(passed[at]!) || !isFixed(own[at] ?? '');
}
