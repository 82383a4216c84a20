// The join of the `http` channel: the routes of the workspace, and who requests them. frameworks/rows.ts has the rows.
//
// A route's path is put together from the prefixes of its routers (./prefixes.ts). A request then gets a `triggers` edge
// to the routes that fit it best (./url-match.ts), or that have the name which it asks for.
//
// The edges are indirect. A function that sends a request depends on the handler, but that function's callers and unit
// tests usually run without the server, so a walk to dependents ends there. They are also no use of the handler, which
// therefore stays as exposed as it would be without them.
import { append, groupBy } from '../../common/collections';
import { compareText } from '../../common/order';
import { concatenated, HOLE } from '../../frameworks/keys';
import { ANY_METHOD, withDetails, type DetailedRow, type Details } from '../../frameworks/rows';
import type { JoinedEntry, JoinResult } from '../../graph/rows';
import { JoinedEdges } from './joined-edges';
import { Prefixes } from './prefixes';
import type { RowSet } from './row-set';
import { certainRoots, firstUntraced } from './untraced-mounts';
import { isFixed, routeSegments, scoreOf, urlSegments } from './url-match';

/** A request that fits more handlers equally well says too little, and gets no edges. */
export const MAX_HANDLERS = 8;

interface Route {
  row: DetailedRow<'serves'>;
  entry: JoinedEntry;
  segments: string[];
  names: string[];
  isRooted: boolean;
}

export function joinHttp(rows: RowSet): JoinResult {
  const read = <Role extends keyof Details>(role: Role): DetailedRow<Role>[] =>
    rows.withRole(role).map(withDetails<Role>);
  // An application that a test puts together is not the product's, and must not give the product's routes a prefix.
  const ofProduct = <Role extends keyof Details>(role: Role): DetailedRow<Role>[] =>
    read(role).filter((row) => !row.isInTest);
  const serves = ofProduct('serves');
  if (!serves.length) return { edges: [] };
  const mounts = ofProduct('mounts');
  const prefixes = new Prefixes(certainRoots(ofProduct('roots'), mounts), ofProduct('prefixes'), mounts);
  const untraced = firstUntraced(mounts);
  const routes = serves.flatMap((row) => routesOf(row, prefixes, untraced.get(row.framework)));
  const table = new RouteTable(routes);
  const edges = new JoinedEdges();
  for (const request of read('requests')) {
    for (const to of table.handlersOf(request))
      if (to !== request.from)
        edges.add({ kind: 'triggers', from: request.from, to, confidence: 'likely', isIndirect: true }, request);
  }
  return { edges: edges.sorted(), entries: sortedOnce(routes.map(({ entry }) => entry)) };
}

function routesOf(
  row: DetailedRow<'serves'>,
  prefixes: Prefixes,
  untraced: DetailedRow<'mounts'> | undefined,
): Route[] {
  const { target: handler, from, file, position, isInline, runs, handlerClass } = row;
  return prefixes.of(row.owner).flatMap((prefix) => {
    const { keys, isDefault } = concatenated(prefix, row);
    const names = prefix.namespaces.flatMap((namespace) => row.names.map((name) => namespace + name));
    const holders = [...new Set([from, ...prefix.holders])].sort();
    return keys.flatMap((written) => {
      const key = `/${written}`
        .replace(/\/+/g, '/')
        .replace(/\0(\/?\0)*/g, HOLE)
        .replace(/^\/\0/, HOLE);
      return row.methods.map((method) => {
        const optional = {
          ...(isDefault && { isDefault }),
          ...(isInline && { isInline }),
          ...(handlerClass && { handlerClass }),
          ...(untraced && { untracedMount: { file: untraced.file, row: untraced.position } }),
        };
        const entry: JoinedEntry = {
          kind: 'route',
          channel: 'http',
          method,
          key,
          handler,
          file,
          row: position,
          runs,
          holders,
          ...optional,
        };
        return { row, entry, segments: routeSegments(key), names, isRooted: prefix.isRooted };
      });
    });
  });
}

function sortedOnce(entries: readonly JoinedEntry[]): JoinedEntry[] {
  const byText = new Map(entries.map((entry) => [JSON.stringify([entry.key, entry]), entry]));
  return [...byText].sort(([a], [b]) => compareText(a, b)).map(([, entry]) => entry);
}

class RouteTable {
  /** A route is listed under each of its fixed segments. One without any is under the empty string. */
  private readonly bySegment = new Map<string, Route[]>();
  private readonly byLastName = new Map<string, Route[]>();

  constructor(routes: readonly Route[]) {
    for (const route of routes) {
      const fixed = route.segments.filter(isFixed);
      for (const segment of new Set(fixed.length ? fixed : [''])) append(this.bySegment, segment, route);
      for (const name of route.row.names) append(this.byLastName, lastName(name), route);
    }
  }

  handlersOf(request: DetailedRow<'requests'>): Set<string> {
    const groups = [
      ...request.keys.map((key) => this.atUrl(key, request)),
      ...request.names.map((name) => this.named(name, request)),
    ];
    return new Set(
      groups.flatMap((routes) => {
        const handlers = new Set(servingMethod(routes, request).map(({ entry }) => entry.handler));
        return handlers.size > MAX_HANDLERS ? [] : [...handlers];
      }),
    );
  }

  private atUrl(url: string, request: DetailedRow<'requests'>): Route[] {
    const segments = urlSegments(url);
    if (!segments) return [];
    const words = segments.length ? segments.map((segment) => segment.replace(/\0$/, '')).filter(Boolean) : [''];
    const candidates = new Set(words.flatMap((word) => this.bySegment.get(word) ?? []));
    const scores = new Map<Route, number>();
    for (const route of candidates) {
      const score = takesMethod(route, request) ? scoreOf(segments, route.segments) : undefined;
      if (score !== undefined) scores.set(route, score);
    }
    const best = [...scores.values()].reduce((most, score) => Math.max(most, score), 0);
    return nearest(
      [...scores.keys()].filter((route) => scores.get(route) === best),
      request,
    );
  }

  /** A route that reaches no root may be in further namespaces, so there the end of the name is enough. */
  private named(name: string, request: DetailedRow<'requests'>): Route[] {
    const candidates = this.byLastName.get(lastName(name)) ?? [];
    const lengthOf = ({ names, isRooted }: Route): number =>
      Math.max(0, ...names.map((own) => (own === name || (!isRooted && name.endsWith(`:${own}`)) ? own.length : 0)));
    const longest = candidates.reduce((most, route) => Math.max(most, lengthOf(route)), 1);
    return nearest(
      candidates.filter((route) => lengthOf(route) === longest && takesMethod(route, request)),
      request,
    );
  }
}

const lastName = (name: string): string => name.slice(name.lastIndexOf(':') + 1);

function takesMethod({ entry: { method = ANY_METHOD } }: Route, { methods }: DetailedRow<'requests'>): boolean {
  return method === ANY_METHOD || methods.includes(ANY_METHOD) || methods.includes(method);
}

/** Two applications of one workspace may both serve `/health`. A request from inside one of them means that one. */
function nearest(routes: Route[], { project }: DetailedRow<'requests'>): Route[] {
  const own = routes.filter(({ row }) => row.project === project);
  return own.length ? own : routes;
}

/** A class serves only the methods for which it has no member. */
function servingMethod(routes: readonly Route[], { methods }: DetailedRow<'requests'>): Route[] {
  if (methods.includes(ANY_METHOD)) return [...routes];
  return [...groupBy(routes, ({ entry }) => entry.handlerClass)].flatMap(([handlerClass, group]) => {
    const members = group.filter(({ entry }) => entry.handler !== handlerClass);
    return members.length ? members : group;
  });
}
