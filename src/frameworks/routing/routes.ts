// Hands a match to those of its rule's actions that put routes together or wrap them (../schemas/routing.ts).
import type { Handlers } from '../handlers';
import { UNKNOWN_KEYS } from '../keys';
import { tabulate } from '../pages/route-tables';
import type { RowWriter } from '../row-writer';
import type { Match, Reader, RowSite } from '../selectors';
import { wrap } from '../wrapping/wraps';
import { serveCollection } from './collections';
import { Routing } from './context';
import { serveControllers } from './controllers';
import { inherit, mount, mountCopies } from './mounts';
import { PassedRouters } from './passed-routers';
import { prefix } from './prefixes';
import { serveResource } from './resources';
import type { Routers } from './routers';
import { serve } from './serves';

export class Routes {
  private readonly routing: Routing;
  private readonly passed: PassedRouters;

  constructor(reader: Reader, writer: RowWriter, routers: Routers, handlers: Handlers) {
    this.routing = new Routing(reader, writer, routers, handlers);
    this.passed = new PassedRouters(this.routing);
  }

  apply(match: Match, site: RowSite): void {
    const { routing } = this;
    const { writer } = routing;
    const { creates, roots, prefixes, wraps, serves, resources, mounts, inherits, tabulates, nests, collection } =
      match.rule;
    this.passed.followUpTo(site.at);
    const created = creates && routing.routers.typed?.createdBy(match);
    if (created) routing.addCreation(created, site);
    for (const id of roots ? this.rootsAt(roots, match, site) : []) {
      const application = roots!.startsWith('shared:') && !('file' in match.rule) ? site.from.id : '';
      const { rules, project } = routing.reader.inference;
      const lacks = rules.modules.projectsUnusedBy?.(writer.project(), project);
      writer.add('roots', site, id, { application, project: writer.project(), lacks });
    }
    if (nests) routing.blocks().nest(nests, match, site);
    if (prefixes) prefix(prefixes, match, site, routing);
    // The order of the rows is that of the registrations, and in `use(guard, router)` the guard comes first.
    if (wraps) wrap(wraps, match, site, routing);
    if (serves) serve(serves, match, site, routing);
    if (resources) serveResource(resources, match, site, routing);
    if (collection) serveCollection(collection, match, site, routing);
    if (mounts) mount(mounts, match, site, routing);
    if (tabulates) tabulate(tabulates, match, site, routing);
    if (inherits) inherit(inherits, match, site, routing);
  }

  /** What a parameter or a field holds may be below a prefix, so only the router itself can be a root. */
  private rootsAt(selector: string, match: Match, site: RowSite): string[] {
    const { routing } = this;
    const routers = routing.reader.select(selector, match).flatMap((value) => routing.routers.typed?.of(value) ?? []);
    return routing
      .routersAt(selector, match, site)
      .filter((id) => !routers.some((each) => each.place && each.id === id));
  }

  /** Adds the rows that depend on all of the file's matches. */
  finish(): void {
    const { routing } = this;
    const { file } = routing.reader.inference;
    const { lists, controllers } = routing.reader.model.framework;
    if (controllers) serveControllers(controllers, routing);
    if (lists && (routing.hasLists || file.scope.names.has(lists.variable ?? ''))) mountCopies(routing);
    if (routing.hasBlocks || routing.reader.model.framework.blockReceivers) routing.blocks().finish();
    this.passed.finish();
    // The order of statements is not followed, so it is not known which routes came before such a write.
    for (const { router, site } of routing.described.size && !routing.routers.typed ? routing.routers.rewritten() : [])
      routing.writer.add('prefixes', site, router.id, UNKNOWN_KEYS);
  }
}
