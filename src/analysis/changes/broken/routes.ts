// What a change to routes breaks, beside the keys that no handler can take any more (./lost-keys.ts).
//
// - A request that is left at the old address of a route which moved. Most applications have a catch-all, or a prefix that
//   we cannot read, so it is seldom certain that no route takes a URL. But if the handler now has another address, and
//   all that may still fit the URL is a route that has no segment in common with it, the request misses its handler.
// - A route that still names an action which is gone.
import { groupBy } from '../../../common/collections';
import { roleOf } from '../../../common/file-roles';
import { hostLanguageOf } from '../../../documents/registry';
import { HOLE } from '../../../frameworks/keys';
import { withDetails, type DetailedRow, type Details } from '../../../frameworks/rows';
import type { GraphNode } from '../../../graph/graph';
import type { JoinedEntry } from '../../../graph/rows';
import { SAME_HOST } from '../../../indexing/joins/http/requests';
import { NAMES_FILE } from '../../../indexing/joins/http/route-demands';
import { takesMethod } from '../../../indexing/joins/http/route-table';
import {
  ANY_SEGMENTS,
  isFixed,
  mayFit,
  routeSegments,
  scoreOf,
  urlSegments,
} from '../../../indexing/joins/http/url-match';
import type { Snapshot } from '../../../indexing/snapshot';
import { maskMessage } from '../../../secrets/mask';
import { shapeOf } from '../../entries/all';
import { superclassesOf } from '../../symbols/relations';
import { isTestCode, labelOf } from '../../symbols/symbols';
import { successorOf, type Comparison } from '../compare/comparison';
import { lostRoutes } from '../seeds/lost-routes';
import { newUnreadPaths, runsDirectly } from './lost-keys';
import { offsetOf } from './spelling';
import type { FailingUse } from './uses';

type Request = DetailedRow<'requests'>;

export function brokenRoutes(comparison: Comparison): FailingUse[] {
  const lost = [...lostRoutes(comparison)];
  if (!lost.length) return [];
  const edited = new Set(comparison.changes.flatMap(({ after }) => after ?? []));
  return [...requestsLeftBehind(comparison, lost, edited), ...missingActions(comparison, lost, edited)];
}

function requestsLeftBehind(
  comparison: Comparison,
  lost: readonly JoinedEntry[],
  edited: Set<GraphNode>,
): FailingUse[] {
  const { before, after } = comparison;
  const { entries = [], edges = [] } = after.graph.joined.http ?? {};
  const oldAddresses = new Set(before.graph.joined.http!.entries!.map(addressOf));
  const gained = groupBy(
    entries.filter((entry) => !oldAddresses.has(addressOf(entry))),
    ({ handler }) => handler,
  );
  if (!gained.size || entries.some(({ untracedMount }) => untracedMount)) return [];
  const lostByHandler = groupBy(lost, ({ handler }) => handler);
  // A request also has an edge to the operation that a contract declares for it, which answers nothing.
  const handlers = new Set(entries.map(({ handler }) => handler));
  const answered = new Set(
    edges.flatMap(({ to, file, rows }) => (handlers.has(to) ? rows.map((row) => `${file} ${row}`) : [])),
  );
  const isFallback = (entry: JoinedEntry): boolean =>
    oldAddresses.has(addressOf(entry)) && (!!entry.isInline || !edited.has(after.graph.node(entry.handler)!));
  let unreadPaths: string[] | undefined;

  const found = before.graph.joined.http!.edges.flatMap(({ kind, from, to, file, rows }): FailingUse[] => {
    if (kind !== 'triggers' || !lostByHandler.has(to)) return [];
    const [sender, handler] = [from, to].map((id) => successorOf(comparison, before.graph.node(id)!));
    const [oldRoutes, newRoutes] = [lostByHandler.get(to)!, gained.get(handler?.symbol.id ?? '')];
    if (!sender || !handler || !newRoutes) return [];
    // Handlers without a symbol share the one around them, so a removed route and a new one could pass for a move.
    if (oldRoutes.some(({ isInline }) => isInline) && oldRoutes.length !== newRoutes.length) return [];
    // A test that was edited with the change may be checking that the old address is gone.
    if (isTestCode(sender) && (edited.has(sender) || runsDirectly(sender, handler))) return [];
    const asked = new Set(
      rowsOf(before, file, 'requests').flatMap((row) => (rows.includes(row.position) ? row.key : [])),
    );
    return rowsOf(after, sender.file.path, 'requests').flatMap((request) => {
      const isSame = request.from === sender.symbol.id && asked.has(request.key);
      if (!isSame || request.isWrapper || answered.has(`${request.file} ${request.position}`)) return [];
      const url = request.keys.find(
        (key) =>
          !NAMES_FILE.test(key) &&
          oldRoutes.some((entry) => certainlyAsksFor(entry, key, request)) &&
          entries.every(
            (entry) => !mayTake(entry, key, request) || (isFallback(entry) && !isAskedFor(entry, key, request)),
          ),
      );
      if (url === undefined) return [];
      const path = `/${urlSegments(url)!
        .filter((each) => each !== ANY_SEGMENTS)
        .join('/')}`;
      if ((unreadPaths ??= newUnreadPaths(comparison)).some((start) => `${path}/`.startsWith(`${start}/`))) return [];
      const moved = newRoutes.find((entry) => takesMethod(entry, request.methods)) ?? newRoutes[0]!;
      const [was, is] = [`${request.methods.join('|')} ${url}`, `${moved.method ?? ''} ${moved.key}`.trim()];
      const reason = `requests \`${was}\`, but its handler \`${labelOf(handler)}\` moved to \`${is}\``;
      const at = offsetOfRow(after, request);
      return { holder: sender, at, target: handler, reason: maskMessage(reason.replaceAll(HOLE, '…')) };
    });
  });
  return found.length && !mayBeSentOn(comparison) ? found : [];
}

const addressOf = ({ method, key }: JoinedEntry): string => `${method} ${shapeOf(key)}`;

/** Whether the URL fits the route, and the two share a fixed segment. */
function isAskedFor(entry: JoinedEntry, url: string, { methods }: Request): boolean {
  const segments = urlSegments(url.toLowerCase());
  const route = routeSegments(entry.key.toLowerCase());
  return !!segments && takesMethod(entry, methods) && scoreOf(segments, route) !== undefined;
}

/** A base that is not known may be another service, and a short path below an unknown prefix may fit by chance. */
function certainlyAsksFor(entry: JoinedEntry, url: string, request: Request): boolean {
  if (url.startsWith(HOLE) && !SAME_HOST.test(request.base ?? '')) return false;
  const isShort = routeSegments(entry.key).filter(isFixed).length < 2;
  return isAskedFor(isShort ? { ...entry, key: entry.key.replaceAll(HOLE, '') } : entry, url, request);
}

function mayTake(entry: JoinedEntry, url: string, { methods, client, baseOwners }: Request): boolean {
  // The base address of its client may have changed along with the routes.
  const segments = [...(client || baseOwners ? [ANY_SEGMENTS] : []), ...(urlSegments(url.toLowerCase()) ?? [])];
  const asked = methods.includes('HEAD') ? [...methods, 'GET'] : methods;
  return takesMethod(entry, asked) && mayFit(segments, routeSegments(entry.key.toLowerCase()), false);
}

/** Whether middleware assigns to the URLs of requests, or a changed file may have a route that is not known to exist. */
function mayBeSentOn({ after, parsed }: Comparison): boolean {
  return (
    [...parsed.keys()].some((path) => rowsOf(after, path, 'serves').some(({ isPossible }) => isPossible)) ||
    !!after.graph.joined.http!.demands?.hasRewrites
  );
}

function missingActions(comparison: Comparison, lost: readonly JoinedEntry[], edited: Set<GraphNode>): FailingUse[] {
  const { before, after, files } = comparison;
  const found = new Map<string, FailingUse>();
  for (const [path, entries] of groupBy(lost, ({ file }) => file)) {
    const lackedBefore = new Set(rowsOf(before, path, 'names').map(({ action }) => action));
    const missing = rowsOf(after, path, 'names').filter(({ action }) => !lackedBefore.has(action));
    const served = missing.length ? rowsOf(before, path, 'serves') : [];
    for (const route of missing) {
      const isSame = ({ keys, methods }: Details['serves']): boolean =>
        String([keys, methods]) === String([route.keys, route.methods]);
      const entry = entries.find(({ row }) => served.some((each) => each.position === row && isSame(each)));
      const handler = entry && !entry.isInline ? before.graph.node(entry.handler) : undefined;
      if (!handler) continue;
      const controller = after.graph.node(route.target);
      // A new gem may bring the controller. A new macro or mixin in a class may bring the action.
      const maySupply = controller
        ? [controller, ...superclassesOf(controller).keys()].some((each) => edited.has(each)) ||
          callsInherited(before, handler)
        : files.some((file) => roleOf(file.path) === 'configuration');
      if (maySupply) continue;
      const lack = controller ? 'which has neither a method nor a view' : 'whose controller does not exist';
      const reason = maskMessage(`routes to \`${route.action}\`, ${lack}`);
      const at = offsetOfRow(after, route);
      const target = successorOf(comparison, handler) ?? handler;
      found.set(`${path} ${at} ${route.action}`, { holder: after.graph.node(route.from)!, at, target, reason });
    }
  }
  return [...found.values()];
}

/** A method that called the one which it overrode leaves that one behind. */
function callsInherited(side: Snapshot, { symbol }: GraphNode): boolean {
  const source =
    side
      .text(symbol.file)
      ?.split('\n')
      .slice(symbol.startLine - 1, symbol.endLine) ?? [];
  const { members } = hostLanguageOf(symbol.file).rules;
  return symbol.kind === 'method' && !!members.leavesInherited?.(symbol.name, source.join('\n'));
}

function rowsOf<Role extends keyof Details>({ graph }: Snapshot, path: string, role: Role): DetailedRow<Role>[] {
  const rows = graph.file(path)?.rowsIn('http');
  const positions = Array.from({ length: rows?.count ?? 0 }, (_, position) => position);
  return positions
    .filter((each) => rows!.roleAt(each) === role)
    .map((each) => withDetails<Role>(rows!.joinRowAt(each)));
}

function offsetOfRow(side: Snapshot, { file, position }: Pick<Request, 'file' | 'position'>): number {
  const [line, column] = side.graph.file(file)!.rowsIn('http').sitesAt([position]) as [number, number];
  return offsetOf(side.facts(file)!, { line, column });
}
