// Finds the routes for a URL or a name: those that fit it best, and all that may fit.
import { append, groupBy, remember } from '../../../common/collections';
import { HOLE } from '../../../frameworks/keys';
import { ANY_METHOD, type DetailedRow } from '../../../frameworks/rows';
import type { JoinedEntry } from '../../../graph/rows';
import type { AddressedRequest } from './addresses';
import { RouteTree } from './route-tree';
import { isFixed, mayFit, scoreOf, urlSegments, withOpenHoles } from './url-match';

export interface Route {
  row: DetailedRow<'serves'>;
  entry: JoinedEntry;
  segments: string[];
  names: string[];
  isRooted: boolean;
}

type Request = Pick<
  AddressedRequest,
  'services' | 'likelyServices' | 'methods' | 'project' | 'namesHandler' | 'file' | 'isWrapper'
>;

/** The routes that a URL may ask for, by whatever method. */
interface Possible {
  routes: Route[];
  /** One of them explains the URL. If none does, it is that of a route whose path we lack, or have wrong. */
  isKnown: boolean;
}

const lastName = (name: string): string => name.slice(Math.max(name.lastIndexOf(':'), name.lastIndexOf('.')) + 1);

const asOneWord = (segment: string): string => segment.toLowerCase().replace(/(?<=[a-z\d])[-_](?=[a-z\d])/g, '');

/** The ways in which `spelledFor` may give a segment. */
const SPELLINGS = [(segment: string): string => segment, (segment: string): string => segment.toLowerCase(), asOneWord];
const spellingsOf = (segment: string): string[] => SPELLINGS.map((spell) => spell(segment));

/**
 * The segments of a route, or of a URL, in the form in which the two are compared. Those of a route that ignores case are in
 * lower case. If such a path is known only in part, what hides the rest may also spell `MyOrders` as `my-orders`.
 */
export function spelledFor({ row, entry }: Pick<Route, 'row' | 'entry'>, segments: string[]): string[] {
  if (!row.ignoresCase) return segments;
  return segments.map(entry.key.includes(HOLE) ? asOneWord : (each) => each.toLowerCase());
}

export class RouteTable {
  private readonly tree: RouteTree;
  private readonly byLastName = new Map<string, Route[]>();
  /** The routes without a name, by the name of their handler. */
  private readonly byHandlerName = new Map<string, Route[]>();
  private readonly nameless: Route[];
  private readonly possibleByUrl = new Map<string, Possible>();

  constructor(private readonly routes: readonly Route[]) {
    this.tree = new RouteTree(routes.map(({ segments }) => segments));
    this.nameless = routes.filter(({ row }) => !row.names.length);
    for (const route of routes) {
      for (const name of new Set(route.names.map(lastName))) append(this.byLastName, name, route);
    }
    for (const route of this.nameless) append(this.byHandlerName, /\w*$/.exec(route.entry.handler)![0], route);
  }

  bestAt(url: string, request: Request): Route[] {
    // What a wrapper is given may be any part of a path, and it is its callers that ask for one.
    const segments = request.isWrapper && urlSegments(url.replace(/(?<=\w)\0$/, ''));
    const fits = (route: Route): boolean =>
      takesMethod(route.entry, request.methods) &&
      (!segments || mayFit(spelledFor(route, segments), route.segments, true));
    const scores = new Map([...this.scoresAt(url)].filter(([route]) => fits(route) && isAddressed(route, request)));
    const best = [...scores.values()].reduce((most, score) => Math.max(most, score), 0);
    return nearest(
      [...scores.keys()].filter((route) => scores.get(route) === best),
      request,
    );
  }

  servedBy(handlers: readonly string[] | undefined): Route[] {
    return handlers ? this.routes.filter(({ entry }) => handlers.includes(entry.handler)) : [];
  }

  /** A route that reaches no root may be in further namespaces, so there the end of the name is enough. */
  bestNamed(name: string, request: Request): Route[] {
    const candidates = this.byLastName.get(lastName(name)) ?? [];
    const fits = (own: string, isRooted: boolean): boolean =>
      own === name || (!isRooted && name.endsWith(`:${own}`)) || (!!request.namesHandler && name.endsWith(`.${own}`));
    const lengthOf = ({ names, isRooted }: Route): number =>
      Math.max(0, ...names.map((own) => (fits(own, isRooted) ? own.length : 0)));
    const longest = candidates.reduce((most, route) => Math.max(most, lengthOf(route)), 1);
    const named = candidates.filter((route) => lengthOf(route) === longest);
    // The name of a group is not known, so a route of another group may be the one that is named after its handler.
    const isSettled = !request.namesHandler || named.some(({ names }) => names.includes(name));
    const routes = isSettled ? named : [...named, ...this.namedAfterHandler(name, request)];
    return nearest(
      routes.filter(({ entry }) => takesMethod(entry, request.methods)),
      request,
    );
  }

  /**
   * Routers take the first route that fits and not the best, so every one that fits counts.
   * @param hasOpenHoles Whether a hole may stand for any number of segments. Otherwise that is assumed only if no route
   *   has a parameter for each hole.
   */
  possibleAt(url: string, hasOpenHoles: boolean): Possible {
    return remember(this.possibleByUrl, `${hasOpenHoles} ${url}`, () => {
      // A test may call its own server by any name.
      const segments = urlSegments(url) ?? urlSegments(url.replace(/^[^/]*\/\/[^/]*\/?/, '/'));
      if (!segments) return { routes: [], isKnown: false };
      const scored = [...this.scoresAt(url).keys()];
      const isTight =
        !hasOpenHoles && scored.some((route) => mayFit(spelledFor(route, segments), route.segments, true));
      const asked = isTight ? segments : withOpenHoles(segments);
      const routes = this.candidatesFor(asked).filter((route) =>
        mayFit(spelledFor(route, asked), route.segments, false),
      );
      const isWhole = ({ entry }: Route): boolean => !entry.key.includes(HOLE);
      return { routes, isKnown: !urlSegments(url) || scored.length > 0 || routes.some(isWhole) };
    });
  }

  /** A name that no route is known to have may be that of a route whose name or namespace is computed. */
  possibleNamed(name: string, request: Request): Route[] {
    const last = lastName(name);
    if (last.includes(HOLE)) {
      const pattern = new RegExp(`${name.replace(/[^\w\0]/g, '\\$&').replaceAll(HOLE, '.*')}$`);
      const [start = '', ...rest] = last.split(HOLE);
      const fits = (own: string): boolean =>
        pattern.test(own) || (lastName(own).startsWith(start) && own.endsWith(rest.at(-1)!));
      const isInNamespace = (route: Route): boolean => route.names.some((own) => pattern.test(own));
      // A namespace that is known in full rules out the routes that are known to be in another.
      const named = this.routes.filter((route) => (route.isRooted ? isInNamespace(route) : route.names.some(fits)));
      return [...named, ...this.nameless];
    }
    const best = name.includes(HOLE) ? [] : this.bestNamed(name, { ...request, methods: [ANY_METHOD] });
    if (best.some(({ isRooted }) => isRooted)) return best;
    return [...(this.byLastName.get(last) ?? []), ...(best.length ? best : this.nameless)];
  }

  /** In `shop.show`, what stands before the dot is most often the name of the handler's file or folder. */
  private namedAfterHandler(name: string, { file }: Request): Route[] {
    const routes = this.byHandlerName.get(lastName(name)) ?? [];
    const group = name.split('.').at(-2);
    const isInGroup = ({ row }: Route): boolean => (group ? row.owner.split(/\W/).includes(group) : row.file === file);
    return group !== undefined && routes.some(isInGroup) ? routes.filter(isInGroup) : routes;
  }

  /** At least all the routes that a URL may fit, in their order. */
  private candidatesFor(segments: readonly string[]): Route[] {
    const spelled = new Map(SPELLINGS.map((spell) => segments.map(spell)).map((url) => [url.join('/'), url]));
    const positions = new Set([...spelled.values()].flatMap((url) => this.tree.candidatesFor(url)));
    return [...positions].sort((a, b) => a - b).map((position) => this.routes[position]!);
  }

  private scoresAt(url: string): Map<Route, number> {
    const segments = urlSegments(url);
    const scores = new Map<Route, number>();
    if (!segments) return scores;
    const words = new Set(segments.map((segment) => segment.replace(/\0$/, '')).flatMap(spellingsOf));
    for (const route of this.candidatesFor(segments)) {
      if (segments.length && !route.segments.some((segment) => isFixed(segment) && words.has(segment))) continue;
      const score = scoreOf(spelledFor(route, segments), route.segments);
      if (score !== undefined) scores.set(route, score);
    }
    return scores;
  }
}

export function takesMethod({ method = ANY_METHOD }: Pick<JoinedEntry, 'method'>, methods: readonly string[]): boolean {
  return method === ANY_METHOD || methods.includes(ANY_METHOD) || methods.includes(method);
}

/**
 * Two applications of one workspace may both serve `/health`. A request from inside one of them means that one,
 * unless the name of its base address is that of the other.
 */
function nearest(routes: Route[], { project, likelyServices = [] }: Request): Route[] {
  const inProjects = (projects: readonly string[]): Route[] =>
    routes.filter(({ row }) => projects.includes(row.project));
  return [inProjects(likelyServices), inProjects([project])].find(({ length }) => length) ?? routes;
}

export const isAddressed = ({ row }: Route, { services }: Request): boolean => services?.includes(row.project) ?? true;

/** A class serves only the methods for which it has no member. */
export function servingMethod(routes: readonly Route[], methods: readonly string[]): Route[] {
  if (methods.includes(ANY_METHOD)) return [...routes];
  return [...groupBy(routes, ({ entry }) => entry.handlerClass)].flatMap(([handlerClass, group]) => {
    const members = group.filter(({ entry }) => entry.handler !== handlerClass);
    return members.length ? members : group;
  });
}
