// What the routing actions share while one framework's rules are applied to one file.
import { groupBy, remember } from '../../common/collections';
import type { Call } from '../../facts/facts';
import { callsWorkspace } from '../declarations';
import type { Handlers } from '../handlers';
import { NO_PREFIX, UNKNOWN_KEYS } from '../keys';
import type { RowWriter } from '../row-writer';
import { sharedRouter } from '../rows';
import type { Match, Reader, RowSite } from '../selectors';
import { Wrappers } from '../wrapping/wrappers';
import { Blocks } from './blocks';
import { Lists } from './lists';
import { Placement } from './placement';
import type { Router, Routers } from './routers';

export class Routing {
  readonly wrappers: Wrappers;
  readonly placement: Placement;
  /** The created routers that this file uses. */
  readonly described = new Set<string>();
  private readonly wrapping = new Map<Call, Set<string>>();
  private madeLists: Lists | undefined;
  private madeBlocks: Blocks | undefined;

  constructor(
    readonly reader: Reader,
    readonly writer: RowWriter,
    readonly routers: Routers,
    readonly handlers: Handlers,
  ) {
    this.wrappers = new Wrappers(reader, writer, routers, handlers);
    this.placement = new Placement(reader);
  }

  get hasLists(): boolean {
    return this.madeLists !== undefined;
  }

  lists(): Lists {
    return (this.madeLists ??= new Lists(this.reader, this.routers));
  }

  get hasBlocks(): boolean {
    return this.madeBlocks !== undefined;
  }

  blocks(): Blocks {
    return (this.madeBlocks ??= new Blocks(this));
  }

  /** Like `routersAt`, but never empty: a route on a router that is not known is still a route. */
  ownersAt(selector: string, match: Match, site: RowSite): string[] {
    const ids = this.routersAt(selector, match, site);
    return ids.length ? ids : [this.parameterAt(selector, match) ?? this.routers.untraced(match.call ?? site)];
  }

  /** The id of the router that is a parameter, if the selector leads to one. */
  parameterAt(selector: string, match: Match): string | undefined {
    const [value] = this.reader.select(selector, match);
    return value && this.routers.ofParameter(value);
  }

  /** The id of the router that the selector `shared:name` stands for. */
  shared(name: string): string {
    return sharedRouter(this.writer.project(), `${this.reader.model.framework.name} shared:${name}`);
  }

  routersAt(selector: string, match: Match, site: RowSite): string[] {
    if (selector.startsWith('shared:')) return [this.shared(selector.slice('shared:'.length))];
    if (selector === 'own') return [this.blocks().own];
    if (selector === 'block') return [this.blocks().around(match, site)];
    if (selector === 'list') return this.lists().holders.get(match.call!) ?? [];
    const { reader } = this;
    const values = reader.model.framework.lists ? reader.select(selector, match) : reader.selectItems(selector, match);
    const routers = values.flatMap((value) => this.routers.of(value));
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

  /**
   * Each file that uses a router says how it was created, so no file has to be searched for creations. Where routers have
   * written types, only the file that creates one does.
   */
  describe(router: Router, site: RowSite): void {
    this.addWrappers(router, site);
    if (!this.routers.typed || router.template) this.addCreation(router, site);
  }

  /** Says what has been put around a router on its way. */
  addWrappers({ id, wrappers = [], hasUnknownPrefix }: Router, site: RowSite): void {
    const { writer } = this;
    if (hasUnknownPrefix) writer.add('prefixes', site, id, UNKNOWN_KEYS);
    for (const call of wrappers) {
      const wrapped = remember(this.wrapping, call, () => new Set<string>());
      const runs = wrapped.has(id)
        ? []
        : this.wrappers.runBy([call.callee, ...this.wrappers.codeAmong(call.args)], site);
      if (runs.length) writer.add('wraps', site, id, { ...writer.origin(), runs });
      wrapped.add(id);
    }
  }

  addCreation({ id, creation, template }: Router, site: RowSite): void {
    if (!creation || this.described.has(id)) return;
    this.described.add(id);
    const { reader, writer } = this;
    const { prefix, isRoot, in: parent, readsWholePath, removesPrefix } = creation.rule.creates!;
    // The constructor of a subclass may pass on any prefix.
    const isOurs = prefix && callsWorkspace(creation.call!, reader.inference);
    const keys = isOurs ? UNKNOWN_KEYS : reader.keys(prefix, creation);
    if ((keys ?? readsWholePath) && !template)
      writer.add('prefixes', site, id, { ...(keys ?? NO_PREFIX), readsWholePath, removesPrefix });
    if (isRoot)
      writer.add('roots', site, id, { application: '', project: writer.project(), assumedIn: writer.origin() });
    if (template) {
      this.describe(template, site);
      writer.add(
        'mounts',
        site,
        id,
        { ...NO_PREFIX, isTemplate: true, isAlias: true, replacesPrefix: true },
        template.id,
      );
    }
    if (!parent) return;
    // In `new App().basePath('/api')`, the application has no name, and only the result can be mounted in another.
    const isFallback = reader.select(parent, creation).every(({ kind }) => kind === 'call') || undefined;
    const { placement, routers } = this;
    const when = routers.typed && {
      order: placement.orderAt(creation, site),
      isConditional: placement.isConditional(creation, site),
    };
    for (const owner of this.ownersAt(parent, creation, site))
      writer.add('mounts', site, owner, { ...NO_PREFIX, ...when, isFallback, ifBound: creation.ifBound }, id);
  }
}
