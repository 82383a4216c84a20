import { groupBy } from '../../../common/collections';
import type { Comparison } from '../compare/comparison';
import type { Overlay } from './overlay';

/**
 * A client depends on the procedure that it names, and not on the routers that list it, or a new entry of a router would
 * reach all its clients. So where an edit to a router makes a name lead to other code, the client gets an edge to that router.
 */
export function linkRerouted({ before, after, changes }: Comparison, overlay: Overlay): void {
  const { edges = [], entries = [] } = after.graph.joined.rpc ?? {};
  const old = new Set(before.graph.joined.rpc?.edges.map(({ from, to }) => `${from}\0${to}`));
  const edited = new Set(changes.flatMap((change) => change.after?.symbol.id ?? []));
  const byHandler = groupBy(entries, ({ handler }) => handler);
  for (const { from, to, file, rows, confidence } of edges) {
    if (old.has(`${from}\0${to}`) || edited.has(from) || edited.has(to)) continue;
    const routers = (byHandler.get(to) ?? []).flatMap(({ holders }) => holders).filter((id) => edited.has(id));
    const sites = after.graph.file(file)!.rowsIn('rpc').sitesAt(rows);
    for (const router of routers)
      overlay.addEdge(from, { kind: 'references', to: router, confidence, sites: [...sites] });
  }
}
