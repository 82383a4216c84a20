// Which wrappers run for a route, from the rows of the action `wraps`.
//
// A route has the wrappers of its handler and class, those of each router from its own up to the root, and those for every
// route of its project. A router's wrapper may hold only below a path, and only for what is registered after it.
//
// Some wrappers also run beside their router, and are *lifted* to the router that mounts it:
// - In `app.use('/api', a); app.use('/api', b)`, a request for a route of `b` has first passed the middleware of `a`.
// - A router that is an alias, such as a parameter, has its wrappers in common with the router that it stands for.
//
// What is not certain is taken to run. A router's wrappers are kept in a tree by the segments of their paths, so a route
// meets only those that lie on its way.
import { append, groupBy, remember } from '../../../common/collections';
import { concatenated, HOLE, NO_PREFIX } from '../../../frameworks/keys';
import {
  EVERY_ROUTE,
  isUntracedRouter,
  namedWrapper,
  sharedNameOf,
  type DetailedRow,
  type Order,
} from '../../../frameworks/rows';
import type { SymbolId } from '../../../graph/model';
import type { JoinRow } from '../../../graph/rows';
import type { JoinedEdges } from '../joined-edges';
import type { Prefix, Prefixes } from './prefixes';
import type { Route } from './route-list';

type Wrap = DetailedRow<'wraps'>;
type Mount = DetailedRow<'mounts'>;
type Registration = JoinRow & { order?: Order };

/** A wrapper as one router has it. */
interface Placed {
  wrap: Wrap;
  /** Relative to that router. */
  keys: string[];
  /** For a lifted wrapper, the mount by which it came. */
  via?: Mount;
}

/**
 * With more different middleware than this at one path, that middleware gets no edges, which would grow with the square of
 * the program. It stays exposed.
 */
export const MAX_IN_LINE = 200;
const MAX_LIFTS = 32;

export class Wrapping {
  private readonly byOwner: Map<string, Wrap[]>;
  private readonly everywhere: Wrap[];
  private readonly placed = new Map<string, Placed[]>();
  private readonly trees = new Map<string, PathTree>();
  private readonly forProjects = new Map<string, Wrap[]>();
  private readonly symbols = new Map<Wrap, SymbolId[]>();

  constructor(
    private readonly wraps: readonly Wrap[],
    private readonly prefixes: Prefixes,
    private readonly routes: readonly Route[],
  ) {
    this.byOwner = groupBy(wraps, ({ owner }) => owner);
    const serving = new Set(routes.map(({ row }) => row.owner));
    this.everywhere = wraps.filter((wrap) => wrap.owner === EVERY_ROUTE || this.isAdrift(wrap, serving));
    for (const wrap of wraps) this.place(wrap.owner, { wrap, keys: wrap.keys ?? [''] }, 0);
  }

  /** Adds an edge from each handler to each symbol that runs around it, and completes the entries of inline handlers. */
  addTo(edges: JoinedEdges): void {
    const added = new Map<SymbolId, Set<SymbolId>>();
    const depend = (from: SymbolId, symbols: Iterable<SymbolId>): void => {
      const known = remember(added, from, () => new Set([from]));
      for (const to of symbols) {
        if (known.has(to)) continue;
        known.add(to);
        edges.add({ kind: 'references', from, to, confidence: 'likely', isStatic: true });
      }
    };
    for (const route of this.routes) {
      const { entry } = route;
      const symbols = new Set(this.around(route).flatMap((wrap) => this.symbolsOf(wrap)));
      // The symbol around an inline handler has edges of its own to all that is written with the route.
      depend(entry.handler, entry.isInline ? symbols : [...symbols, ...entry.runs]);
      if (entry.isInline && symbols.size) entry.runs = [...new Set([...entry.runs, ...symbols])].sort();
    }
    // A symbol that serves no known route depends on its wrappers all the same, as does a decorator that applies them.
    const classes = new Set(this.routes.map(({ row }) => row.owner));
    for (const wrap of this.wraps)
      if (wrap.isSymbol && !classes.has(wrap.owner)) depend(wrap.owner, this.symbolsOf(wrap));
  }

  private around(route: Route): Wrap[] {
    const { row, prefix, written } = route;
    const found = [row.target, row.handlerClass].flatMap(
      (id) => (id !== undefined && !row.isInline && this.byOwner.get(id)) || [],
    );
    let registration: Registration = row;
    let top = prefix;
    for (let inner: Prefix | undefined, level: Prefix | undefined = prefix; level; inner = level, level = level.outer) {
      // A mount that has no order of its own makes its router a part of the one above.
      if (inner?.mount?.order) registration = inner.mount;
      const through = inner?.mount;
      const runs = ({ wrap, via }: Placed): boolean =>
        wrap.isAfterRoutes
          ? !isBefore(wrap, registration)
          : !via
            ? !isBefore(registration, wrap)
            : via !== through && !(wrap.order && isBefore(registration, via));
      const start = level.keys.find((key) => written.startsWith(key));
      const rest = start === undefined ? HOLE : written.slice(start.length);
      const isLeftOut = ({ wrap }: Placed): boolean => !!wrap.except?.some((each) => rest.startsWith(each));
      this.treeOf(level.router)?.collect(rest, (placed) => runs(placed) && !isLeftOut(placed), found);
      top = level;
    }
    const takes = ({ defaultOf, parameters, skipsSockets }: Wrap): boolean =>
      !(skipsSockets && route.entry.method === 'WS') &&
      (!defaultOf || (!!row.settings && !row.settings.includes(defaultOf))) &&
      (!parameters || written.includes(HOLE) || parameters.some((name) => written.includes(`{${name}}`)));
    return [...found, ...this.ofProject(route, top)].filter(takes);
  }

  /** A route whose routers lead to no root may be anywhere below any application. One on an untraced router may be on any. */
  private ofProject({ row }: Route, top: Prefix): Wrap[] {
    const { prefixes } = this;
    const project = prefixes.projectOfRoot(top.router) ?? row.project;
    const reach = top.isRooted
      ? 'rooted'
      : isUntracedRouter(top.router) || prefixes.mountsOf(top.router).length
        ? 'untraced'
        : 'loose';
    return remember(this.forProjects, `${row.framework} ${reach} ${project}`, () => {
      const isOutermost = ({ owner }: Wrap): boolean => prefixes.isRoot(owner) || !!sharedNameOf(owner);
      const further =
        reach === 'rooted'
          ? []
          : this.wraps.filter((wrap) => (reach === 'untraced' ? this.isOnRouter(wrap) : isOutermost(wrap)));
      const isOfOtherApplication = (wrap: Wrap): boolean =>
        prefixes.lacks(project, wrap.project) ||
        (wrap.project !== project && prefixes.hasRoot(wrap.project) && prefixes.hasRoot(project));
      const all = [...this.everywhere, ...further].filter(
        (wrap) => wrap.framework === row.framework && !isOfOtherApplication(wrap),
      );
      const inLine = new Set(all.flatMap(({ isInLine, runs }) => (isInLine ? String(runs) : [])));
      return inLine.size > MAX_IN_LINE ? all.filter(({ isInLine }) => !isInLine) : all;
    });
  }

  private isOnRouter({ isSymbol, owner }: Wrap): boolean {
    return !isSymbol && (this.prefixes.isRoot(owner) || this.prefixes.mountsOf(owner).length > 0);
  }

  /** Whether a wrapper is given to a router that stands for another, which is not known. */
  private isAdrift(wrap: Wrap, serving: ReadonlySet<string>): boolean {
    const { prefixes } = this;
    if (sharedNameOf(wrap.owner)) return !prefixes.hasRoot(wrap.project);
    if (!wrap.onParameter) return false;
    if (!prefixes.mountsOf(wrap.owner).length) return !serving.has(wrap.owner);
    const routers = new Set([wrap.owner]);
    for (const router of routers) {
      const mounts = prefixes.mountsOf(router);
      if (!mounts.length && !prefixes.isRoot(router)) return true;
      for (const { isAlias, owner } of mounts) if (isAlias) routers.add(owner);
    }
    return false;
  }

  private place(router: string, placed: Placed, depth: number): void {
    append(this.placed, router, placed);
    const { wrap, keys } = placed;
    // Each way up to a root is a prefix of the router, and their number is bounded only where it reaches one.
    if (depth >= MAX_LIFTS || !this.prefixes.of(router).some(({ outer }) => outer)) return;
    for (const via of this.prefixes.mountsOf(router)) {
      if (!via.isAlias && !wrap.isInLine) continue;
      const lifted = concatenated(via.replacesPrefix ? NO_PREFIX : this.prefixes.across(via), { keys });
      this.place(via.owner, { wrap, keys: lifted.keys, via }, depth + 1);
    }
  }

  private treeOf(router: string): PathTree | undefined {
    const all = this.placed.get(router);
    return (
      all &&
      remember(this.trees, router, () => {
        const tree = new PathTree();
        for (const placed of all) for (const key of placed.keys) tree.add(key, placed);
        return tree;
      })
    );
  }

  /** A name that is not known may be any, and a wrapper whose own name is not known may be meant by any that nothing has. */
  private symbolsOf(wrap: Wrap): SymbolId[] {
    return remember(this.symbols, wrap, () => {
      const unnamed = namedWrapper(wrap, '');
      const wrapsNamed = (name: string): readonly Wrap[] =>
        name === unnamed
          ? this.wraps.filter(({ owner }) => owner.startsWith(unnamed))
          : (this.byOwner.get(name) ?? this.byOwner.get(unnamed) ?? []);
      // A name may stand for a group, which names further wrappers.
      const all = new Set([wrap]);
      for (const { named = [] } of all) for (const each of named.flatMap(wrapsNamed)) all.add(each);
      return [...all].flatMap(({ runs }) => runs);
    });
  }
}

/** Whether both are statements of one function, and the first certainly runs first. */
function isBefore(first: Registration, second: Registration): boolean {
  if (!first.order || !second.order || first.from !== second.from) return false;
  const { callback, loop } = first.order;
  const shareLoop = loop !== undefined && loop === second.order.loop;
  return callback === second.order.callback && !shareLoop && first.position < second.position;
}

const ANY_SEGMENT = '{}';

/** The segments up to the first that stands for any number of them, and whether there is such a one. */
function segmentsOf(key: string): { segments: string[]; isOpen: boolean } {
  const all = key.toLowerCase().split('/').filter(Boolean);
  const end = all.findIndex((segment) => segment.includes(HOLE) || segment.includes('{*'));
  const segments = (end < 0 ? all : all.slice(0, end)).map((each) => (each.includes('{') ? ANY_SEGMENT : each));
  return { segments, isOpen: end >= 0 };
}

class PathTree {
  private readonly children = new Map<string, PathTree>();
  /** By what they run, so that a route needs only one of each group. */
  private readonly groups = new Map<string, Placed[]>();
  /** Like `groups`, for the wrappers that do not run for longer paths. */
  private readonly exact = new Map<string, Placed[]>();

  add(key: string, placed: Placed): void {
    const { segments, isOpen } = segmentsOf(key);
    const node = segments.reduce<PathTree>(
      (parent, segment) => remember(parent.children, segment, () => new PathTree()),
      this,
    );
    append(
      placed.wrap.isExact && !isOpen ? node.exact : node.groups,
      String([placed.wrap.runs, placed.wrap.named, placed.wrap.parameters]),
      placed,
    );
  }

  /** Adds the wrappers whose paths a request of this key may start with. */
  collect(key: string, runs: (placed: Placed) => boolean, found: Wrap[]): void {
    const { segments, isOpen } = segmentsOf(key);
    const pending: [PathTree, number][] = [[this, 0]];
    for (const [{ groups, exact, children }, depth] of pending) {
      const isFull = groups.size + exact.size > MAX_IN_LINE;
      for (const group of [...groups.values(), ...(depth < segments.length ? [] : exact.values())]) {
        const wrap = group.find((each) => !(isFull && each.wrap.isInLine) && runs(each))?.wrap;
        if (wrap) found.push(wrap);
      }
      const segment = segments[depth] ?? (isOpen ? ANY_SEGMENT : undefined);
      if (segment === undefined) continue;
      const next = segment === ANY_SEGMENT ? children.values() : [children.get(segment), children.get(ANY_SEGMENT)];
      for (const child of next) if (child) pending.push([child, depth + 1]);
    }
  }
}
