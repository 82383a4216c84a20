// The join of the `http` channel: the routes of the workspace, and who requests them. frameworks/rows.ts has the rows.
//
// A route's path is put together from the prefixes of its routers (./prefixes.ts). Requests are then matched to the
// routes (./requests.ts).
import { compareText } from '../../common/order';
import { concatenated, HOLE } from '../../frameworks/keys';
import { withDetails, type DetailedRow, type Details } from '../../frameworks/rows';
import type { HttpResult } from '../../graph/requests';
import type { JoinedEntry } from '../../graph/rows';
import { JoinedEdges } from './joined-edges';
import { Prefixes } from './prefixes';
import { joinRequests } from './requests';
import type { Route } from './route-table';
import type { RowSet } from './row-set';
import { certainRoots, firstUntraced } from './untraced-mounts';
import { routeSegments } from './url-match';

export function joinHttp(rows: RowSet): HttpResult {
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
  const entries = sortedOnce(routes.map(({ entry }) => entry));
  const edges = new JoinedEdges();
  const requests = joinRequests(routes, entries, read('requests'), read('prefixes'), edges);
  return { edges: edges.sorted(), entries, requests };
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
