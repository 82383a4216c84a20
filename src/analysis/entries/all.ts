// The entry points of a workspace, as the joins found them and as answers show them.
import { remember } from '../../common/collections';
import { compareText } from '../../common/order';
import { HOLE } from '../../frameworks/keys';
import { ANY_METHOD } from '../../frameworks/rows';
import type { Graph, GraphNode } from '../../graph/graph';
import { perGraph } from '../../graph/per-graph';
import { CHANNELS, ENTRY_KINDS, type JoinedEntry } from '../../graph/rows';
import { maskMessage } from '../../secrets/mask';
import type { Entry } from '../impact/model';
import { seedsOf } from '../targets/seeds';
import { hasPath } from '../wording';

export const allEntries = perGraph((graph): JoinedEntry[] =>
  CHANNELS.flatMap((channel) => graph.joined[channel]?.entries ?? []).filter(({ handler }) => graph.node(handler)),
);

/** A key comes from the repository's strings, so it is masked, and its control characters are written as in a URL. */
function shownKey({ key }: JoinedEntry): string {
  return maskMessage(key.replaceAll(HOLE, '…').replaceAll('{*', '{')).replace(/\p{Cc}/gu, encodeURIComponent);
}

/** Where an entry point is registered, or a router is mounted. */
export function siteOf(
  graph: Graph,
  { channel, file, row }: Pick<JoinedEntry, 'channel' | 'file' | 'row'>,
): { file: string; line: number } {
  return { file, line: graph.file(file)!.rowsIn(channel).sitesAt([row])[0]! };
}

function describe(graph: Graph, entry: JoinedEntry): Entry {
  const { kind, method, key, handler, isInline, isDefault, isConditional } = entry;
  const path = shownKey(entry);
  const { file, line } = isInline ? siteOf(graph, entry) : graph.node(handler)!.symbol;
  const isWhole = hasPath(kind) && key.startsWith('/') && !key.includes(HOLE);
  return {
    kind,
    label: method ? `${method} ${path}` : path,
    ...(method && { method }),
    ...(isWhole && { path }),
    ...(isWhole && isDefault && { isDefault }),
    ...(isConditional && { isConditional }),
    id: handler,
    file,
    line,
  };
}

/** A review describes the same entry points for each of its changes. */
const descriptions = perGraph(() => new Map<JoinedEntry, Entry>());

/** By kind, and then in the order of the paths, with those that are not whole last. A route that is mounted twice at one path is one entry. */
export function describeEntries(graph: Graph, entries: readonly JoinedEntry[]): Entry[] {
  const described = entries.map((entry) => remember(descriptions(graph), entry, () => describe(graph, entry)));
  const pathOf = ({ label, method = '' }: Entry): string => label.slice(method.length);
  return [...new Map(described.map((each) => [`${each.label}\0${each.id}\0${each.line}`, each])).values()].sort(
    (a, b) =>
      ENTRY_KINDS.indexOf(a.kind) - ENTRY_KINDS.indexOf(b.kind) ||
      Number(!a.path) - Number(!b.path) ||
      compareText(pathOf(a), pathOf(b)) ||
      compareText(a.label, b.label) ||
      compareText(a.id, b.id) ||
      a.line - b.line,
  );
}

const ROUTE = /^([A-Z]+) +([/…].*)$/s;

export const looksLikeRoute = (target: string): boolean => ROUTE.test(target);

/** The seeds of a target that is an entry point's label, such as `POST /api/orders/{id}` or `manage.py sendalerts`. */
export function seedsOfEntry(graph: Graph, target: string): GraphNode[] {
  const routes = routesLabelled(graph, target);
  const isLabelled = (entry: JoinedEntry): boolean =>
    entry.kind === 'page' ? shapeOf(shownKey(entry)) === shapeOf(target) : describe(graph, entry).label === target;
  return (routes.length ? routes : allEntries(graph).filter(isLabelled)).flatMap(({ handler, isInline }) =>
    isInline ? graph.node(handler)! : seedsOf(graph.node(handler)!),
  );
}

/** A parameter may have any name, and be written `:id` or `<id>`. */
export function shapeOf(path: string): string {
  return path.replace(/\{[^{}]*\}|<[^<>]*>|(?<=\/):\w+/g, '{}').replace(/(?<=.)\/$/, '');
}

function routesLabelled(graph: Graph, target: string): JoinedEntry[] {
  const [, method, path] = ROUTE.exec(target) ?? [];
  if (!path) return [];
  const atPath = allEntries(graph).filter((entry) => shapeOf(shownKey(entry)) === shapeOf(path));
  const exact = atPath.filter((entry) => entry.method === method);
  return exact.length ? exact : atPath.filter((entry) => entry.method === ANY_METHOD);
}
