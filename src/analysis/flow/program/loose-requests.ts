// The requests of the workspace that no `triggers` edge lets the search follow: redirects, and those whose URL is computed
// or may be meant for another service. The join of routes says which routes could serve each.
import { groupBy } from '../../../common/collections';
import { HOLE } from '../../../frameworks/keys';
import { withDetails } from '../../../frameworks/rows';
import { toSites, type Site, type SymbolId } from '../../../graph/model';
import { perGraph } from '../../../graph/per-graph';
import { mayServe, type HttpResult } from '../../../graph/requests';
import type { JoinedEntry } from '../../../graph/rows';
import { urlSegments } from '../../../indexing/joins/http/url-match';

export interface LooseRequest extends Site {
  file: string;
  from: SymbolId;
  isRedirect: boolean;
  /** The routes that any request of `from` may ask for. The join does not tell the requests of one symbol apart. */
  routes: ReadonlySet<JoinedEntry>;
}

/** By file. */
export const looseRequestsIn = perGraph((graph): Map<string, LooseRequest[]> => {
  const { entries = [], requests = [], edges = [] } = (graph.joined.http as HttpResult | undefined) ?? {};
  const bySender = groupBy(requests, ({ from }) => from);
  const routesOf = (sender: SymbolId, isComputed: boolean): JoinedEntry[] =>
    (bySender.get(sender) ?? []).flatMap(({ entries: positions, anyRouteOf }) =>
      entries.filter(
        (entry, position) =>
          entry.kind === 'route' && (positions.includes(position) || (isComputed && mayServe(entry, anyRouteOf))),
      ),
    );
  // One call may have several rows, as that of a wrapper does.
  const placeOf = (file: string, row: number): string =>
    `${graph.file(file)!.rowsIn('http').sitesAt([row]).join()} ${file}`;
  const followed = new Set(
    edges.flatMap(({ kind, file, rows }) => (kind === 'triggers' ? rows.map((row) => placeOf(file, row)) : [])),
  );
  const files = new Set([...bySender.keys()].flatMap((id) => graph.node(id)?.file ?? []));
  const loose = [...files].flatMap((file) => {
    const table = file.rowsIn('http');
    return Array.from({ length: table.count }, (_, row): LooseRequest[] => {
      if (table.roleAt(row) !== 'requests') return [];
      const { from, kind, keys, isUnknown } = withDetails<'requests'>(table.joinRowAt(row));
      const isRedirect = kind === 'redirect';
      if (kind === 'link' || kind === 'rewrite' || (!isRedirect && followed.has(placeOf(file.path, row)))) return [];
      // A URL is taken to be another service's if it names another host, or if its written parts fit no route.
      if (!isUnknown && keys.length && !keys.some(urlSegments)) return [];
      const isComputed =
        !!isUnknown || !keys.length || keys.some((key) => !key.replaceAll(HOLE, '').replaceAll('/', ''));
      const routes = new Set(routesOf(from, isComputed));
      return routes.size
        ? toSites(table.sitesAt([row])).map((site) => ({ ...site, file: file.path, from, isRedirect, routes }))
        : [];
    }).flat();
  });
  return groupBy(loose, ({ file }) => file);
});
