// The entry points of a workspace, as the joins found them and as answers show them.
import { remember } from '../../common/collections';
import { compareText } from '../../common/order';
import { HOLE } from '../../frameworks/keys';
import { ANY_METHOD } from '../../frameworks/rows';
import type { Graph, GraphNode } from '../../graph/graph';
import { perGraph } from '../../graph/per-graph';
import type { JoinedEntry } from '../../graph/rows';
import { maskMessage } from '../../secrets/mask';
import type { Entry } from '../impact/model';
import { seedsOf } from '../targets/seeds';

export const allEntries = perGraph((graph): JoinedEntry[] =>
  (graph.joined.http?.entries ?? []).filter(({ handler }) => graph.node(handler)),
);

/** A path comes from the repository's strings, so it is masked, and its control characters are written as in a URL. */
function shownPath({ key }: JoinedEntry): string {
  return maskMessage(key.replaceAll(HOLE, '…').replaceAll('{*', '{')).replace(/\p{Cc}/gu, encodeURIComponent);
}

/** Where a route is registered, or a router is mounted. */
export function siteOf(graph: Graph, { file, row }: Pick<JoinedEntry, 'file' | 'row'>): { file: string; line: number } {
  return { file, line: graph.file(file)!.rowsIn('http').sitesAt([row])[0]! };
}

function describe(graph: Graph, entry: JoinedEntry): Entry {
  const { method, key, handler, isInline, isDefault } = entry;
  const path = shownPath(entry);
  const { file, line } = isInline ? siteOf(graph, entry) : graph.node(handler)!.symbol;
  const isWhole = !key.includes(HOLE);
  const label = `${method} ${path}`;
  return {
    kind: 'route',
    label,
    method,
    ...(isWhole && { path }),
    ...(isWhole && isDefault && { isDefault }),
    id: handler,
    file,
    line,
  };
}

/** A review describes the same routes for each of its changes. */
const descriptions = perGraph(() => new Map<JoinedEntry, Entry>());

/** In the order of the paths, with those that are not whole last. A route that is mounted twice at one path is one entry. */
export function describeEntries(graph: Graph, entries: readonly JoinedEntry[]): Entry[] {
  const described = entries.map((entry) => remember(descriptions(graph), entry, () => describe(graph, entry)));
  const pathOf = ({ label, method }: Entry): string => label.slice(method.length);
  return [...new Map(described.map((each) => [`${each.label}\0${each.id}\0${each.line}`, each])).values()].sort(
    (a, b) =>
      Number(!a.path) - Number(!b.path) ||
      compareText(pathOf(a), pathOf(b)) ||
      compareText(a.method, b.method) ||
      compareText(a.id, b.id) ||
      a.line - b.line,
  );
}

const ROUTE = /^([A-Z]+) +([/…].*)$/s;

export const looksLikeRoute = (target: string): boolean => ROUTE.test(target);

/** The seeds of a target such as `POST /api/orders/{id}`. A parameter may have any name, and be written `:id` or `<id>`. */
export function seedsOfRoute(graph: Graph, target: string): GraphNode[] {
  const [, method, path] = ROUTE.exec(target) ?? [];
  if (!path) return [];
  const shapeOf = (text: string): string =>
    text.replace(/\{[^{}]*\}|<[^<>]*>|(?<=\/):\w+/g, '{}').replace(/(?<=.)\/$/, '');
  const atPath = allEntries(graph).filter((entry) => shapeOf(shownPath(entry)) === shapeOf(path));
  const exact = atPath.filter((entry) => entry.method === method);
  return (exact.length ? exact : atPath.filter((entry) => entry.method === ANY_METHOD)).flatMap(
    ({ handler, isInline }) => (isInline ? graph.node(handler)! : seedsOf(graph.node(handler)!)),
  );
}
