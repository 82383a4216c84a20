// Which routes serve the operations that a contract declares, and which requests ask for them. documents/openapi gives the rows.
//
// The handler and the sender both get an ordinary edge to the operation, so an edit to it reaches both. An operation is no
// route: what is served is read from the source alone.
import { append, groupBy } from '../../../common/collections';
import { HOLE } from '../../../frameworks/keys';
import type { DetailedRow } from '../../../frameworks/rows';
import type { JoinedEdges } from '../joined-edges';
import { bestRoutes, ownBasesAmong } from './requests';
import { RouteTable, servingMethod, takesMethod, type Route } from './route-table';
import { isImplementation } from '../routes/implemented';
import { isLocalHost, routeSegments } from './url-match';

type Operation = DetailedRow<'declares'>;
type Request = DetailedRow<'requests'>;

/** A path without the names of its parameters. */
const shapeOf = (path: string): string =>
  path
    .toLowerCase()
    .replace(/\{[^{}]*\}/g, '{}')
    .replace(/\/+/g, '/')
    .replace(/\/$/, '');

/** The last fixed segment, by which the few routes that may fit are found. */
const lastWordOf = (shape: string): string => shape.split('/').findLast((part) => /^[^{\0]+$/.test(part)) ?? '';

export function joinOperations(
  operations: readonly Operation[],
  routes: readonly Route[],
  requests: readonly Request[],
  edges: JoinedEdges,
): void {
  if (!operations.length) return;
  const served = routes.filter(({ entry }) => entry.kind === 'route');
  const implemented = served.filter(({ row }) => isImplementation(row));
  const written = served.filter(({ row }) => !isImplementation(row));
  const byWord = groupBy(written, ({ entry }) => lastWordOf(shapeOf(entry.key)));
  const byId = groupBy(operations, ({ from }) => from);
  const operationsOf = new Map(implemented.map((route) => [route, byId.get(route.row.holders![0]!)!]));
  for (const document of groupBy(operations, ({ file }) => file).values()) {
    for (const [operation, route] of servingPairs(document, byWord)) {
      append(operationsOf, route, operation);
      // An anonymous handler's route is reached only by what it is known to use.
      if (route.entry.isInline) route.entry.runs = [...new Set([...route.entry.runs, operation.from])].sort();
      edges.add({ kind: 'references', from: route.entry.handler, to: operation.from, confidence: 'likely' });
    }
  }

  // A request that the workspace serves asks for the operations of that route, and for no other service's.
  const ours = new RouteTable(served);
  const asRoutes = new Map(
    operations.flatMap((operation) => routesFor(operation).map((route) => [route, operation] as const)),
  );
  const declared = new RouteTable([...asRoutes.keys()]);
  const hosts = new Set(operations.flatMap(({ hosts: own }) => own));
  const withoutHost = (key: string): string =>
    key.replace(/^(?:\w+:)?\/\/([^/]*)/, (all, host: string) => (hosts.has(host) ? '' : all));
  const sent = requests
    .filter(({ kind }) => kind === undefined || kind === 'inProcess')
    .map((each) => ({ ...each, keys: each.keys.map(withoutHost) }));
  const [isForOurs, isForDeclared] = [ownBasesAmong(sent, ours), ownBasesAmong(sent, declared)];
  for (const request of sent) {
    const best = isForOurs(request) ? bestRoutes(request, ours) : [];
    const asked = best.length
      ? best.flatMap((route) => operationsOf.get(route) ?? []).filter((each) => takesMethod(each, request.methods))
      : (isForDeclared(request) ? bestRoutes(request, declared) : []).map((route) => asRoutes.get(route)!);
    for (const { from: to } of asked)
      edges.add({ kind: 'references', from: request.from, to, confidence: 'likely' }, request);
  }
}

/**
 * The operations of one document, each with the routes that serve it. A document describes one service, which is taken to
 * be the project that serves most of it. It may also describe an outside service that has a few paths like ours.
 */
function servingPairs(document: readonly Operation[], byWord: ReadonlyMap<string, Route[]>): [Operation, Route][] {
  const pairs = document.flatMap((operation) =>
    routesOf(operation, byWord).map((route): [Operation, Route] => [operation, route]),
  );
  const byProject = [...groupBy(pairs, ([, route]) => route.row.project).values()];
  const countOf = (some: typeof pairs): number => new Set(some.map(([operation]) => operation)).size;
  const most = Math.max(0, ...byProject.map(countOf));
  const mayBeOutside = document.some(({ hosts }) => hosts.length > 0 && !hosts.some(isLocalHost));
  return mayBeOutside && most * 2 <= document.length ? [] : byProject.filter((some) => countOf(some) === most).flat();
}

function routesOf({ method, path, bases, id }: Operation, byWord: ReadonlyMap<string, Route[]>): Route[] {
  const [own, wholes] = [shapeOf(path), bases.map((base) => shapeOf(base + path))];
  const words = new Set([own, ...wholes].map(lastWordOf));
  const candidates = [...words]
    .flatMap((word) => byWord.get(word) ?? [])
    .filter(({ entry }) => takesMethod(entry, [method]));
  // A proxy may take the base off, a prefix may not be known, and a document may leave out one that all routes have.
  const tests: ((shape: string) => boolean)[] = [
    (shape) => wholes.includes(shape),
    (shape) => shape === own,
    (shape) => shape.startsWith(`${HOLE}/`) && wholes.some((whole) => whole.endsWith(shape.slice(1))),
    (shape) => lastWordOf(own) !== '' && shape.endsWith(own) && !shape.slice(0, -own.length).includes('{'),
  ];
  const fitting =
    tests.map((fits) => candidates.filter(({ entry }) => fits(shapeOf(entry.key)))).find(({ length }) => length) ?? [];
  // Two versions of an API may share a path.
  const named = fitting.filter(
    ({ names, entry }) => !!id && (names.includes(id) || /[#.](\w+)$/.exec(entry.handler)?.[1] === id),
  );
  return servingMethod(named.length ? named : fitting, [method]);
}

/** An operation in the form in which requests are matched to routes. */
function routesFor(operation: Operation): Route[] {
  const { method, path, bases, from: handler, file, position } = operation;
  const row = { ...operation, keys: [path], methods: [method], names: [], runs: [], framework: '', project: file };
  return [...new Set(['', ...bases])].map((base) => ({
    row,
    entry: {
      kind: 'route',
      channel: 'http',
      method,
      key: base + path,
      handler,
      runs: [],
      holders: [],
      file,
      row: position,
    },
    segments: routeSegments(base + path),
    names: [],
    isRooted: true,
  }));
}
