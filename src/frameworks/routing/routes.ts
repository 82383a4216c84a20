// The actions that put routes together: `roots`, `prefixes`, `serves` and `mounts`.
import { groupBy } from '../../common/collections';
import type { Expression } from '../../facts/facts';
import { nodeOf } from '../../linker/edges/edge-list';
import type { Handlers } from '../handlers';
import { concatenated, NO_PREFIX, UNKNOWN_KEYS } from '../keys';
import type { RowWriter } from '../row-writer';
import { ANY_METHOD, sharedRouter, type Details, type Keys } from '../rows';
import type { Action } from '../schema';
import { wholeTexts, type Match, type Reader, type RowSite } from '../selectors';
import { Lists } from './lists';
import type { Router, Routers } from './routers';

/** How deeply a table of mounts is read. */
const MAX_NESTING = 8;

export class Routes {
  private readonly described = new Set<string>();
  private madeLists: Lists | undefined;

  constructor(
    private readonly reader: Reader,
    private readonly writer: RowWriter,
    private readonly routers: Routers,
    private readonly handlers: Handlers,
  ) {}

  apply(match: Match, site: RowSite): void {
    const { roots, prefixes, serves, mounts } = match.rule;
    for (const id of roots ? this.routersAt(roots, match, site) : [])
      this.writer.add('roots', site, id, { application: roots!.startsWith('shared:') ? site.from.id : '' });
    if (prefixes) this.prefix(prefixes, match, site);
    if (serves) this.serve(serves, match, site);
    if (mounts?.each) this.mountTable(mounts, this.reader.selectItems(mounts.each, match), NO_PREFIX, match, site, 0);
    else if (mounts) this.mount(mounts, match, site);
  }

  /** Adds the rows that depend on all of the file's matches. */
  finish(): void {
    const { file } = this.reader.inference;
    const { framework } = this.reader.model;
    if (framework.lists && (this.madeLists || file.scope.names.has(framework.lists.variable))) this.mountCopies();
    // The order of statements is not followed, so it is not known which routes came before such a write.
    for (const { router, site } of this.described.size ? this.routers.rewritten() : [])
      this.writer.add('prefixes', site, router.id, UNKNOWN_KEYS);
  }

  private prefix({ router, key, unknownWith }: Action<'prefixes'>, match: Match, site: RowSite): void {
    const keys = this.reader.select(unknownWith, match).length ? UNKNOWN_KEYS : this.reader.keys(key, match);
    for (const id of this.routersAt(router, match, site)) this.writer.add('prefixes', site, id, keys ?? NO_PREFIX);
  }

  private serve(action: Action<'serves'>, match: Match, site: RowSite): void {
    const { reader, handlers } = this;
    const written = reader.select(action.handler, match);
    const last = written.at(-1);
    if (!last) return;
    const keys = reader.keys(action.key, match) ?? NO_PREFIX;
    const owners = this.ownersAt(action.router, match, site);
    const inclusion = last.kind === 'call' && reader.matchCall(last).find(({ rule }) => rule.includes);
    if (inclusion) return this.include(inclusion, owners, keys, site);

    const values = reader.selectItems(action.handler, match);
    const found = handlers.of(values.at(-1) ?? last);
    const before = handlers.runBy(values.slice(0, -1));
    // Where routers are lists, a value that is not known may be a list of further routes.
    const mayBeRoutes = reader.model.framework.lists && !found.length && last.kind !== 'call';
    const choices = new Set(found.map((each) => each.handlerClass ?? each.symbol ?? each)).size;
    const whole = mayBeRoutes ? concatenated(keys, UNKNOWN_KEYS) : this.paired(keys, choices, action.key, match);
    const common = { ...whole, names: reader.words(action.name, match), ...this.writer.origin() };
    const allowed = reader.methods(action.method, match);
    const hasDefault = last.kind !== 'call' && !reader.select(action.method, match).length;
    for (const { symbol, method, handlerClass, runs } of found.length ? found : [{ runs: [] }]) {
      if (method && !allowed.includes(method) && !allowed.includes(ANY_METHOD)) continue;
      const isPlain = hasDefault && symbol?.kind === 'function';
      const details: Details['serves'] = {
        ...common,
        methods: method ? [method] : isPlain ? reader.methods(action.functionMethod, match) : allowed,
        isInline: symbol ? undefined : true,
        runs: [...new Set([...before, ...runs])].sort(),
        handlerClass,
      };
      for (const owner of owners) this.writer.add('serves', site, owner, details, (symbol ?? site.from).id);
    }
  }

  private include(inclusion: Match, owners: readonly string[], keys: Keys, site: RowSite): void {
    const { reader, routers } = this;
    const { child, namespace } = inclusion.rule.includes!;
    for (const value of reader.select(child, inclusion)) {
      // A pair is the routes and their namespace.
      const [routes = value, paired] = value.kind === 'tuple' && value.items.length === 2 ? value.items : [];
      const given = [
        ...reader.words(namespace, inclusion),
        ...(paired ? wholeTexts(reader.literals.textsOf(paired)) : []),
      ];
      const children: Router[] = routes.kind === 'list' ? [{ id: routers.unnamed(routes) }] : routers.of(routes);
      if (routes.kind === 'list') this.lists().add(children[0]!.id, routes, site);
      const isComputed =
        reader.isText(routes) && reader.literals.textsOf(routes).some((text) => text.includes(undefined));
      if (isComputed || (!children.length && routers.mayBeOne(routes)))
        for (const owner of owners)
          this.writer.add('mounts', site, owner, { ...keys, untracedIn: this.writer.origin() });
      for (const { id, namespaces = [] } of children) {
        const details = { ...keys, namespaces: [...new Set([...given, ...namespaces])] };
        for (const owner of owners) this.writer.add('mounts', site, owner, details, id);
      }
    }
  }

  private mount(action: Action<'mounts'>, match: Match, site: RowSite, outer = NO_PREFIX): void {
    this.mountUntraced(action, match, site);
    const children = this.routersAt(action.child, match, site);
    if (!children.length) return;
    const choices = Math.max(
      ...this.reader.selectItems(action.child, match).map((child) => this.routers.of(child).length),
    );
    const own =
      action.mayOmitPrefix && this.isCode(action.prefix, match) ? undefined : this.reader.keys(action.prefix, match);
    const details = {
      ...concatenated(outer, this.paired(own ?? NO_PREFIX, choices, action.prefix, match)),
      replacesPrefix: own && action.replacesPrefix,
      expectsPrefix: action.expectsPrefix,
      isFallback: action.isFallback,
    };
    for (const owner of this.ownersAt(action.router, match, site))
      for (const child of children) this.writer.add('mounts', site, owner, details, child);
  }

  private mountUntraced(action: Action<'mounts'>, match: Match, site: RowSite): void {
    const { reader, routers } = this;
    const written = reader.select(action.child, match);
    const hasPrefix = !action.mayOmitPrefix || (written.length > 1 && !this.isCode(action.prefix, match));
    const isUntraced = written
      .slice(action.mayOmitPrefix && hasPrefix ? 1 : 0)
      .flatMap((value) => (reader.isList(value) ? reader.literals.itemsOf(value) : value))
      .some((child) => !routers.of(child).length && routers.mayBeOne(child));
    if (!isUntraced) return;
    const keys = (hasPrefix && reader.keys(action.prefix, match)) || NO_PREFIX;
    for (const owner of this.ownersAt(action.router, match, site))
      this.writer.add('mounts', site, owner, { ...keys, untracedIn: this.writer.origin() });
  }

  /** Where both a key and what it leads to are a choice among several, it is not known which goes with which. */
  private paired(keys: Keys, choices: number, selector: string | undefined, match: Match): Keys {
    const { reader } = this;
    const isChoice = keys.keys.length > 1 && !reader.select(selector, match).some((value) => reader.isList(value));
    return isChoice && choices > 1 ? UNKNOWN_KEYS : keys;
  }

  /** Whether what stands in the place of an optional prefix is certainly none. */
  private isCode(selector: string | undefined, match: Match): boolean {
    const { reader } = this;
    const isRunnable = (value: Expression): boolean =>
      reader.inference.values.of(value).kind === 'function' || this.routers.of(value).length > 0;
    return reader.selectItems(selector, match).some(isRunnable);
  }

  /** An item that cannot be read may put a prefix before any route of the router. */
  private mountTable(
    action: Action<'mounts'>,
    items: readonly Expression[],
    outer: Keys,
    match: Match,
    site: RowSite,
    depth: number,
  ): void {
    const { reader } = this;
    for (const item of items) {
      const inner = { ...match, item };
      const isKnown = (child: Expression): boolean =>
        this.routers.of(child).length > 0 || reader.paths.of(child).length > 0;
      if (reader.isRecord(item) && depth < MAX_NESTING && reader.select(action.child, inner).every(isKnown)) {
        this.mount(action, inner, site, outer);
        const prefix = concatenated(outer, reader.keys(action.prefix, inner) ?? NO_PREFIX);
        this.mountTable(action, reader.selectItems(action.nested, inner), prefix, match, site, depth + 1);
      } else if (this.routers.of(item).length) {
        this.mount({ router: action.router, child: 'item' }, inner, site, outer);
      } else {
        for (const id of this.routersAt(action.router, match, site))
          this.writer.add('prefixes', site, id, UNKNOWN_KEYS);
      }
    }
  }

  private mountCopies(): void {
    const { copies } = this.lists();
    const { file } = this.reader.inference;
    const owners = new Set(this.writer.rows.flatMap(({ owner, target }) => [owner, target]));
    owners.add(`${file.path}#${this.reader.model.framework.lists!.variable}`);
    // Most top-level variables have nothing to do with routes, so only those that a router leads to are followed.
    for (const owner of owners) {
      for (const { list, site } of copies.get(owner) ?? []) {
        for (const { id } of this.routers.of(list)) {
          if (id !== owner) this.writer.add('mounts', site, owner, NO_PREFIX, id);
          owners.add(id);
        }
      }
    }
  }

  /** Like `routersAt`, but never empty: a route on a router that is not known is still a route. */
  private ownersAt(selector: string, match: Match, site: RowSite): string[] {
    const ids = this.routersAt(selector, match, site);
    return ids.length ? ids : [this.routers.unnamed(match.call ?? site)];
  }

  private routersAt(selector: string, match: Match, site: RowSite): string[] {
    if (selector.startsWith('shared:'))
      return [sharedRouter(this.writer.project(), `${this.reader.model.framework.name} ${selector}`)];
    if (selector === 'list') return [this.lists().holders.get(match.call!) ?? []].flat();
    const routers = this.reader.selectItems(selector, match).flatMap((value) => this.routers.of(value));
    for (const router of routers) this.describe(router, site);
    // A variable that is declared twice holds two routers under one id. Two applications have the same root either way.
    for (const [id, namesakes] of groupBy(routers, (router) => router.id)) {
      const made = namesakes.flatMap(({ creation }) =>
        creation && !creation.rule.creates!.isRoot ? [creation.call] : [],
      );
      if (new Set(made).size > 1) this.writer.add('prefixes', site, id, UNKNOWN_KEYS);
    }
    return [...new Set(routers.map(({ id }) => id))];
  }

  /** Each file that uses a router says how it was created, so no file has to be searched for creations. */
  private describe({ id, creation }: Router, site: RowSite): void {
    if (!creation || this.described.has(id)) return;
    this.described.add(id);
    const { prefix, isRoot, in: parent } = creation.rule.creates!;
    // The constructor of a subclass may pass on any prefix.
    const isOurs =
      prefix && this.reader.inference.calls.chosenFor(creation.call!).some(({ declaration }) => nodeOf(declaration));
    const keys = isOurs ? UNKNOWN_KEYS : this.reader.keys(prefix, creation);
    if (keys) this.writer.add('prefixes', site, id, keys);
    if (isRoot) this.writer.add('roots', site, id, { application: '', assumedIn: this.writer.origin() });
    for (const owner of parent ? this.ownersAt(parent, creation, site) : [])
      this.writer.add('mounts', site, owner, NO_PREFIX, id);
  }

  private lists(): Lists {
    return (this.madeLists ??= new Lists(this.reader, this.routers));
  }
}
