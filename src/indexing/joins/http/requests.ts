// Who requests the routes. Each request gets a `triggers` edge to the routes that fit it best, and a `JoinedRequest` with
// all that may serve it.
//
// The edges are indirect. A function that sends a request depends on the handler, but that function's callers and unit
// tests usually run without the server, so a walk to dependents ends there.
import { groupBy, remember } from '../../../common/collections';
import { compareText } from '../../../common/order';
import { HOLE } from '../../../frameworks/keys';
import { ANY_METHOD } from '../../../frameworks/rows';
import { mayServe, type JoinedRequest } from '../../../graph/requests';
import type { JoinedEntry } from '../../../graph/rows';
import type { AddressedRequest as Request } from './addresses';
import type { JoinedEdges } from '../joined-edges';
import { RouteTable, servingMethod, type Route } from './route-table';
import { isFixed } from './url-match';

/** A request that fits more handlers equally well says too little, and gets no edges. */
const MAX_HANDLERS = 8;

/** The names of an unknown start of a URL that stand for the page's own host. */
export const SAME_HOST = /^(origin|host|base_?(path|href|uri)|(app|site|public)_?(root|path))$/i;

const FORMAT = /(?<=\w)\.[a-z]+\/?$/;

export function joinRequests(
  routes: readonly Route[],
  entries: readonly JoinedEntry[],
  rows: readonly Request[],
  edges: JoinedEdges,
): JoinedRequest[] {
  // A browser's router shows its pages without any request, and they often have the paths of the server's routes.
  const table = new RouteTable(routes.filter(({ entry }) => entry.kind !== 'page'));
  const pages = new RouteTable(routes.filter(({ entry }) => entry.kind === 'page'));
  const rewrites = new Set(rows.flatMap(({ changes, project }) => (changes ? `${changes} ${project}` : [])));
  const requests = rows.filter(({ kind }) => kind !== 'rewrite');
  const isOurs = ownBasesAmong(requests, table);
  const positions = new Map(entries.map((entry, position) => [JSON.stringify(entry), position]));
  const positionOf = new Map(routes.map((route) => [route, positions.get(JSON.stringify(route.entry))!]));
  const joined = new Map<string, JoinedRequest>();

  for (const request of requests) {
    const { from, isWrapper } = request;
    const best = bestRoutes(request, table);
    const isDoubtful =
      best.length > 0 && !isOurs(request) && !best.some(({ row }) => request.likelyServices?.includes(row.project));
    for (const to of new Set(isDoubtful ? [] : best.map(({ entry }) => entry.handler)))
      if (to !== from) edges.add({ kind: 'triggers', from, to, confidence: 'likely', isIndirect: true }, request);

    const add = (kind: JoinedRequest['kind'], some: readonly Route[], anyRouteOf: readonly string[]): void => {
      const followsRedirects = kind === 'direct' ? request.followsKnownRedirects : undefined;
      const hasUnknownName =
        !!request.looseNames ||
        request.names.some((name) => !table.bestNamed(name, { ...request, methods: [ANY_METHOD] }).length);
      const common = {
        from,
        kind,
        ...(hasUnknownName && { hasUnknownName }),
        ...(isWrapper && { isWrapper }),
        ...(followsRedirects && { followsRedirects }),
      };
      const all = remember(joined, JSON.stringify(common), () => ({ ...common, entries: [], anyRouteOf: [] }));
      all.entries = [...new Set([...all.entries, ...some.map((route) => positionOf.get(route)!)])];
      all.anyRouteOf = [...new Set([...all.anyRouteOf, ...anyRouteOf])];
    };
    if (isDoubtful) add('doubtful', best, []);
    else if (!request.kind && isServedTwice(best)) add('ambiguous', best, []);
    const shifted = best.length ? [] : belowAnotherPrefix(request, table);
    if (shifted.length) add('doubtful', shifted, []);
    const kind = kindOf(request);
    if (!kind) continue;
    const written = possibleRoutes(request, table);
    const projects = new Set([request.project, ...written.routes.map(({ row }) => row.project)]);
    const isChanged = (what: Request['changes']): boolean =>
      [...projects].some((project) => rewrites.has(`${what} ${project}`));
    const asked: Request = {
      ...request,
      methods: isChanged('method') ? [ANY_METHOD] : request.methods,
      looseKeys: [
        ...(request.looseKeys ?? []),
        ...(request.isInTest && isChanged('base') ? belowAnyBase(request) : []),
      ],
    };
    const possible = rewrites.size ? possibleRoutes(asked, table) : written;
    // Middleware may send it on, whichever route its own URL fits.
    const mayBeRewritten = isChanged('url') || isChanged('assignedUrl');
    const open = (possible.isKnown && !mayBeRewritten) || request.kind === 'link' ? [] : asked.methods;
    // Outside code redirects too, as to a page for signing in. The next request has the same method, or else GET.
    const served = [...possible.routes, ...pagesBefore(possible.routes, asked, pages)];
    add(kind, served, request.followsRedirects ? [...asked.methods, 'GET'] : open);
  }
  return [...joined]
    .sort(([a], [b]) => compareText(a, b))
    .map(([, each]) => ({ ...each, entries: each.entries.sort((a, b) => a - b), anyRouteOf: each.anyRouteOf.sort() }));
}

/** A server may render a page too. It does so where the routes that fit the URL say less of it, as a catch-all does. */
function pagesBefore(routes: readonly Route[], { keys }: Request, pages: RouteTable): Route[] {
  const fixedIn = ({ segments }: Route): number => segments.filter(isFixed).length;
  // A request that fits no route may ask for anything already.
  const fitting = routes.length ? keys.flatMap((key) => pages.possibleAt(key, false).routes) : [];
  return fitting.filter((page) => routes.every((route) => fixedIn(route) < fixedIn(page)));
}

/** Whether two projects serve one of the paths, each with a handler of its own. */
function isServedTwice(routes: readonly Route[]): boolean {
  const byPath = groupBy(routes, ({ entry, segments }) => [entry.method, ...segments.filter(isFixed)].join('/'));
  const differ = (values: readonly string[]): boolean => new Set(values).size > 1;
  return [...byPath.values()].some(
    (some) => differ(some.map(({ row }) => row.project)) && differ(some.map(({ entry }) => entry.handler)),
  );
}

/** A link in product code is only text in a page. One in a test is taken to be asked for, by whatever means. */
function kindOf({ kind, isInTest }: Request): JoinedRequest['kind'] | undefined {
  if (kind === 'redirect') return 'redirect';
  if (isInTest || kind === 'inProcess') return 'direct';
  return kind === 'link' ? undefined : 'remote';
}

export function bestRoutes(request: Request, table: RouteTable): Route[] {
  const groups = [
    ...request.keys.map((key) => table.bestAt(key, request)),
    ...request.names.map((name) => table.bestNamed(name, request)),
    table.servedBy(request.handlers),
  ];
  return groups.flatMap((group) => {
    const routes = servingMethod(group, request.methods);
    return new Set(routes.map(({ entry }) => entry.handler)).size > MAX_HANDLERS ? [] : routes;
  });
}

function belowAnyBase({ keys, looseKeys = [] }: Request): string[] {
  return [...keys, ...looseKeys].filter((key) => key.startsWith('/')).map((key) => HOLE + key);
}

/**
 * For a request of product code that fits no route, those that it fits if an interceptor or a proxy adds a prefix, or takes
 * off its first segment. They get no edge, but a gap.
 */
function belowAnotherPrefix(request: Request, table: RouteTable): Route[] {
  const paths = request.kind || request.isInTest ? [] : request.keys.filter((key) => /^\/(?!\/)/.test(key));
  const keys = paths.flatMap((path) => [HOLE + path, ...(/^\/[^/\0]+(\/.+)/.exec(path)?.slice(1) ?? [])]);
  return bestRoutes({ ...request, keys, names: [] }, table);
}

function possibleRoutes(request: Request, table: RouteTable): { routes: Route[]; isKnown: boolean } {
  const { keys, looseKeys = [], names, looseNames = [], isUnknown, kind } = request;
  const atKeys = keys.map((key) => table.possibleAt(key, false));
  // Some routers take an ending such as `.json` for a format, and not for a part of the path.
  const bare = keys.filter((key) => FORMAT.test(key)).map((key) => table.possibleAt(key.replace(FORMAT, ''), false));
  const routes = [
    ...[...atKeys, ...bare, ...looseKeys.map((key) => table.possibleAt(key, true))].flatMap((each) => each.routes),
    ...[...names, ...looseNames].flatMap((name) => table.possibleNamed(name, request)),
    ...table.servedBy(request.handlers),
  ];
  const methods = kind === 'redirect' ? [ANY_METHOD] : request.methods;
  const serving = routes.filter(({ entry }) => mayServe(entry, methods));
  return {
    // A request by a method that no route takes is refused, but often only by a decorator of the handler.
    routes: serving.length ? serving : routes,
    isKnown: !isUnknown && atKeys.every(({ isKnown }) => isKnown),
  };
}

/**
 * Tells whether a request is meant for the workspace, as far as its start goes. `${base}/orders` fits our `/orders` also
 * where `base` is another service. But another service has other paths too, so a base counts as ours if it is used with
 * several paths, most of which we serve.
 */
export function ownBasesAmong(requests: readonly Request[], table: RouteTable): (request: Request) => boolean {
  const needsEvidence = ({ base, isInTest, kind }: Request): boolean =>
    base !== undefined && !isInTest && kind === undefined && !SAME_HOST.test(base);
  const groupOf = ({ project, base }: Request): string => `${project}\0${base}`;
  const verdicts = new Map<string, boolean>();
  for (const [group, some] of groupBy(requests.filter(needsEvidence), groupOf)) {
    const asked = some.flatMap((request) => request.keys.map((key) => ({ key, request })));
    const served = asked.filter(({ key, request }) => table.bestAt(key, request).length > 0);
    const count = (all: typeof asked): number =>
      new Set(all.map(({ key, request }) => `${request.methods.join()} ${key}`)).size;
    verdicts.set(group, count(served) >= 2 && count(served) * 2 > count(asked));
  }
  return (request) => !needsEvidence(request) || verdicts.get(groupOf(request))!;
}
