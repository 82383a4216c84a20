// The join of the `http` channel: the routes of the workspace, and who requests them. frameworks/rows.ts has the rows.
//
// A route's path is put together from the prefixes of its routers (../routes). Requests are then matched to the
// routes (./requests.ts), and both to the operations that contracts declare (./operations.ts).
import { type Details } from '../../../frameworks/rows';
import type { HttpResult } from '../../../graph/requests';
import { addressed } from './addresses';
import { JoinedEdges } from '../joined-edges';
import { joinOperations } from './operations';
import { withBases } from './client-bases';
import { joinRequests } from './requests';
import { routesIn } from '../routes/route-list';
import { routeDemands } from './route-demands';
import { spelledFor } from './route-table';
import type { RowSet } from '../row-set';
import { routeSegments } from './url-match';
import { sortedEntries } from '../joined-entries';
import { detailsReader } from '../row-details';

export function joinHttp(rows: RowSet): HttpResult {
  const read = detailsReader<Details>(rows);
  const edges = new JoinedEdges();
  const all = routesIn(rows, edges).flatMap((route) =>
    (route.answered ?? [route.entry.key]).map((key) => ({
      ...route,
      segments: spelledFor(route, routeSegments(key)),
      isRooted: route.prefix.isRooted,
    })),
  );
  const routes = all.filter(({ row }) => !row.isPossible);
  const operations = read('declares');
  if (!routes.length && !operations.length) return { edges: edges.sorted() };
  const written = read('requests');
  const sent = addressed(withBases(written, read('prefixes')), routes);
  joinOperations(operations, routes, sent, edges);
  const entries = sortedEntries(routes.map(({ entry }) => entry));
  const requests = joinRequests(routes, entries, sent, edges);
  return { edges: edges.sorted(), entries, demands: routeDemands(all, addressed(written, routes)), requests };
}
