// The actions that put one router below another: `mounts`, `includes` and `inherits`.
import { Flag, type Expression } from '../../facts/facts';
import { nodeOf } from '../../linker/edges/edge-list';
import { declarationsOf } from '../../linker/inference/names';
import { ancestorsOf, membersOf } from '../classes';
import { concatenated, HOLE, NO_PREFIX, UNKNOWN_KEYS } from '../keys';
import type { Keys, Mount } from '../rows';
import type { Action } from '../schema';
import { wholeTexts, type Match, type Reader, type RowSite } from '../selectors';
import type { Routing } from './context';
import { isInline } from './lists';
import type { Router } from './routers';

type Mounts = Action<'mounts'>;

/** How deeply a table of mounts is read. */
const MAX_NESTING = 8;

export function mount(action: Mounts, match: Match, site: RowSite, routing: Routing): void {
  if (action.each)
    mountTable(action, routing.reader.selectItems(action.each, match), NO_PREFIX, match, site, routing, 0);
  else mountOne(action, NO_PREFIX, match, site, routing);
}

function mountOne(action: Mounts, outer: Keys, match: Match, site: RowSite, routing: Routing): void {
  const { reader, routers, writer, placement } = routing;
  const own =
    action.mayOmitPrefix && isCode(action.prefix, match, routing) ? undefined : reader.keys(action.prefix, match);
  const { children, choices, isUntraced } = childrenAt(action, match, site, routing);
  if (!children.length && (!isUntraced || action.passesWholePath)) return;
  const owners = routing.ownersAt(action.router, match, site);
  if (isUntraced) {
    const keys = (hasPrefix(action, match, routing) && own) || (action.router === 'result' ? UNKNOWN_KEYS : NO_PREFIX);
    for (const owner of owners)
      writer.add('mounts', site, owner, { ...keys, untracedIn: writer.origin(), ifBound: match.ifBound });
  }
  const details: Mount = {
    ...concatenated(outer, paired(own ?? NO_PREFIX, choices, action.prefix, match, reader)),
    replacesPrefix: own && action.replacesPrefix,
    expectsPrefix: action.expectsPrefix,
    defaults: action.defaults && defaultsAt(action.defaults, match, reader),
    isFallback: action.isFallback,
    isScanned: action.isScanned,
    isAlias: action.isAlias,
    passesWholePath: action.passesWholePath,
    order: placement.orderAt(match, site),
    // An annotation is as certain as its declaration, and what creates a router is as certain as that router.
    isConditional:
      match.declaration || match.rule.roots || action.router === 'result'
        ? undefined
        : placement.isConditional(match, site),
    ifBound: match.ifBound,
  };
  const isAlias = ({ creation }: Router): boolean => !!creation?.rule.creates!.isAlias;
  const isInAlias = reader.select(action.router, match).some((value) => routers.of(value).some(isAlias));
  for (const child of children) {
    const shown: Mount = isInAlias || isAlias(child) ? { ...details, ...NO_PREFIX, isAlias: true } : details;
    // A fallback is for the place itself, where nothing is seen to fill it.
    const place = action.isFallback ? undefined : child.place;
    const ofPlace = place && { untracedIn: action.passesWholePath ? undefined : writer.origin() };
    for (const owner of owners)
      writer.add('mounts', site, owner, { ...shown, isOneResult: child.isOneResult, ofPlace }, child.id);
  }
}

function defaultsAt(selectors: Readonly<Record<string, string>>, match: Match, reader: Reader): Record<string, string> {
  const written = Object.entries(selectors).filter(([, selector]) => reader.select(selector, match).length);
  return Object.fromEntries(
    written.map(([name, selector]) => [name.toLowerCase(), reader.words(selector, match)[0] ?? HOLE]),
  );
}

function hasPrefix({ mayOmitPrefix, child, prefix }: Mounts, match: Match, routing: Routing): boolean {
  return !mayOmitPrefix || (routing.reader.select(child, match).length > 1 && !isCode(prefix, match, routing));
}

interface Children {
  children: Router[];
  /** The most routers that one of the values may be. */
  choices: number;
  /** Whether a value may be a router that could not be traced. */
  isUntraced: boolean;
}

function childrenAt(action: Mounts, match: Match, site: RowSite, routing: Routing): Children {
  const { reader, routers } = routing;
  if (action.child.startsWith('shared:') || action.child === 'block')
    return {
      children: routing.routersAt(action.child, match, site).map((id) => ({ id })),
      choices: 1,
      isUntraced: false,
    };
  const written = reader
    .select(action.child, match)
    .slice(action.mayOmitPrefix && hasPrefix(action, match, routing) ? 1 : 0);
  const { lists } = reader.model.framework;
  const values = lists ? written : written.flatMap((value) => reader.itemsOrItself(value));
  const found = values.map((value) => {
    const plugins = action.isPlugin ? routers.ofPlugin(value) : [];
    return plugins.length ? plugins : lists ? listsIn(value, site, routing) : routers.of(value);
  });
  const children = [...new Map(found.flat().map((router) => [router.id, router])).values()];
  // This also says how each was created.
  routing.routersAt(action.child, match, site);
  return {
    children,
    choices: Math.max(0, ...found.map(({ length }) => length)),
    isUntraced: values.some((value, index) => !found[index]!.length && routers.mayBeOne(value)),
  };
}

/** Where routers are lists, routes that are written in place get a list of their own. */
function listsIn(value: Expression, site: RowSite, routing: Routing): Router[] {
  const { routers, reader } = routing;
  const found = routers.of(value);
  if (found.length || !isInline(value, reader)) return found;
  const id = routers.unnamed(value);
  routing.lists().add(id, value, site);
  return [{ id }];
}

export function include(
  inclusion: Match,
  owners: readonly string[],
  keys: Keys,
  match: Match,
  site: RowSite,
  routing: Routing,
): void {
  const { reader, routers, writer, placement } = routing;
  const { child, namespace } = inclusion.rule.includes!;
  const isConditional = placement.isConditional(match, site);
  for (const value of reader.select(child, inclusion)) {
    // A pair is the routes and their namespace.
    const [routes = value, second] = value.kind === 'tuple' && value.items.length === 2 ? value.items : [];
    const given = [
      ...reader.words(namespace, inclusion),
      ...(second ? wholeTexts(reader.literals.textsOf(second)) : []),
    ];
    const children = listsIn(routes, site, routing);
    const isComputed =
      reader.isText(routes) && reader.literals.textsOf(routes).some((text) => text.includes(undefined));
    if ((isComputed && !children.length) || (!children.length && routers.mayBeOne(routes)))
      for (const owner of owners) writer.add('mounts', site, owner, { ...keys, untracedIn: writer.origin() });
    for (const router of children) {
      const { id, namespaces = [], isOneResult } = router;
      if (router.template) routing.describe(router, site);
      const details = { ...keys, namespaces: [...new Set([...given, ...namespaces])], isConditional, isOneResult };
      for (const owner of owners) writer.add('mounts', site, owner, details, id);
    }
  }
}

/** Each base class is mounted in the class, without its own prefix and without the members that are overridden. */
export function inherit(selector: string, match: Match, site: RowSite, { reader, writer }: Routing): void {
  const { inference } = reader;
  for (const value of reader.select(selector, match)) {
    const [shape] = declarationsOf(inference.names.resolve(value, Flag.Value).matches);
    const bases = shape?.symbol
      ? ancestorsOf(shape, inference)
          .slice(1)
          .filter(({ flags }) => !(flags & Flag.Interface))
      : [];
    const kept = new Set(bases.length ? membersOf(shape!, inference) : []);
    for (const base of bases.filter(nodeOf)) {
      const hides = membersOf(base, inference).flatMap((each) => (kept.has(each) ? [] : (nodeOf(each)?.id ?? [])));
      const details: Mount = { ...NO_PREFIX, replacesPrefix: true, isAlias: true, hides };
      writer.add('mounts', site, shape!.symbol!.id, details, base.symbol!.id);
    }
  }
}

/** Where both a key and what it leads to are a choice among several, it is not known which goes with which. */
export function paired(keys: Keys, choices: number, selector: string | undefined, match: Match, reader: Reader): Keys {
  const isChoice = keys.keys.length > 1 && !reader.select(selector, match).some((value) => reader.isList(value));
  return isChoice && choices > 1 ? UNKNOWN_KEYS : keys;
}

/** Whether what stands in the place of an optional prefix is certainly none. */
function isCode(selector: string | undefined, match: Match, { reader, routers }: Routing): boolean {
  const isRunnable = (value: Expression): boolean =>
    reader.inference.values.of(value).kind === 'function' || routers.of(value).length > 0;
  return reader.selectItems(selector, match).some(isRunnable);
}

/** An item that cannot be read may put a prefix before any route of the router. */
function mountTable(
  action: Mounts,
  items: readonly Expression[],
  outer: Keys,
  match: Match,
  site: RowSite,
  routing: Routing,
  depth: number,
): void {
  const { reader, routers, writer } = routing;
  const isKnown = (child: Expression): boolean => routers.of(child).length > 0 || reader.paths.of(child).length > 0;
  for (const item of items) {
    const inner = { ...match, item };
    if (reader.isRecord(item) && depth < MAX_NESTING && reader.select(action.child, inner).every(isKnown)) {
      mountOne(action, outer, inner, site, routing);
      const prefix = concatenated(outer, reader.keys(action.prefix, inner) ?? NO_PREFIX);
      mountTable(action, reader.selectItems(action.nested, inner), prefix, match, site, routing, depth + 1);
    } else if (routers.of(item).length) {
      mountOne({ router: action.router, child: 'item' }, outer, inner, site, routing);
    } else {
      for (const id of routing.routersAt(action.router, match, site)) writer.add('prefixes', site, id, UNKNOWN_KEYS);
    }
  }
}

/** Mounts each list whose items are copied into another. */
export function mountCopies(routing: Routing): void {
  const { reader, routers, writer, placement } = routing;
  const { copies } = routing.lists();
  const owners = new Set(writer.rows.flatMap(({ owner, target }) => [owner, target]));
  owners.add(`${reader.inference.file.path}#${reader.model.framework.lists!.variable}`);
  // Most top-level variables have nothing to do with routes, so only those that a router leads to are followed.
  for (const owner of owners) {
    for (const { list, site } of copies.get(owner) ?? []) {
      for (const router of routers.of(list)) {
        const { id, isOneResult } = router;
        if (router.template) routing.describe(router, site);
        const details: Mount = { ...NO_PREFIX, isConditional: placement.isConditional({}, site), isOneResult };
        if (id !== owner) writer.add('mounts', site, owner, details, id);
        owners.add(id);
      }
    }
  }
}
