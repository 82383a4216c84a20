// The URLs and names of routes that requests cannot do without (../demands.ts).
import { HOLE } from '../../../frameworks/keys';
import type { DemandedKeys } from '../../../graph/rows';
import type { AddressedRequest } from './addresses';
import { Demands } from '../demands';
import { isAddressed, RouteTable, takesMethod, type Route } from './route-table';
import { isFixed } from './url-match';

/** A folder of static files may serve such a URL. */
export const NAMES_FILE = /\.[a-z]\w{1,10}$/i;

const lowerCase = (text: string): string => text.toLowerCase();

/**
 * Whether a route that fits a URL best is the one that it asks for. A prefix often comes from the environment, so a route of
 * the request's own project may lack the start of its path, if the rest is too long to fit by chance.
 */
function certainlyServes({ entry: { key }, row, segments }: Route, project: string): boolean {
  if (!key.includes(HOLE)) return true;
  return key.lastIndexOf(HOLE) === 0 && row.project === project && segments.filter(isFixed).length >= 2;
}

export function routeDemands(routes: readonly Route[], requests: readonly AddressedRequest[]): DemandedKeys {
  const table = new RouteTable(routes.filter(({ row }) => !row.isPossible));
  const demands = new Demands();
  // Many routers ignore the case of letters.
  let caseless: RouteTable | undefined;
  const hasRewrites = requests.some(({ changes }) => changes === 'assignedUrl');
  // What is mounted there may serve any path, and so may a route to which middleware sends requests on.
  const mayHaveMorePaths = hasRewrites || routes.some(({ entry }) => entry.untracedMount);
  for (const request of requests) {
    const { keys, names, methods, base, project } = request;
    // A URL whose start is not written may be another service's.
    for (const url of base === undefined ? keys.filter((key) => /^\/(?![/\0])/.test(key)) : []) {
      const name = `the route \`${methods.join('|')} ${url.replaceAll(HOLE, '…')}\`${request.services ? ` of ${request.services.join(' or ')}` : ''}`;
      const best = table.bestAt(url, request).filter((route) => certainlyServes(route, project));
      for (const { entry } of best) demands.noteServed(name, entry.handler);
      if (best.length || mayHaveMorePaths || NAMES_FILE.test(url)) continue;
      caseless ??= new RouteTable(routes.map((route) => ({ ...route, segments: route.segments.map(lowerCase) })));
      if (
        !caseless
          .possibleAt(lowerCase(url), true)
          .routes.some((route) => takesMethod(route.entry, methods) && isAddressed(route, request))
      )
        demands.noteUnserved(name, request, { url });
    }
    for (const alias of names.filter((each) => !each.includes(HOLE))) {
      const name = `the route \`${alias}\``;
      const best = table.bestNamed(alias, request);
      for (const { entry, row } of best) if (row.project === project) demands.noteServed(name, entry.handler);
      if (!best.length && table.possibleNamed(alias, request).every(({ row }) => !row.names.length))
        demands.noteUnserved(name, request, { isAlias: true });
    }
  }
  const nameless = routes.filter(({ row }) => !row.names.length).map(({ entry }) => entry.handler);
  return {
    ...demands.sorted(routes.map(({ entry }) => entry.handler)),
    withoutAlias: [...new Set(nameless)].sort(),
    ...(hasRewrites && { hasRewrites }),
  };
}
