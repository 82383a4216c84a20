// What stands before the keys of a router's routes: its own prefix, after those of the routers that it is mounted in.
//
// A prefix is whole only if the mounts lead up to a root. A router that nothing is known to mount, that is mounted in
// itself, or that is mounted in too many ways, has a prefix that starts with a hole.
import { append, groupBy, remember } from '../../../common/collections';
import { concatenated, NO_PREFIX, UNKNOWN_KEYS, VARYING } from '../../../frameworks/keys';
import { sharedNameOf, type DetailedRow, type Keys, type OwnPrefix } from '../../../frameworks/rows';
import type { SymbolId } from '../../../graph/model';

type Mount = DetailedRow<'mounts'>;

/** One way in which a router is mounted. */
export interface Prefix extends Keys {
  router: string;
  /** The router's own prefix, unless the mount replaces it. */
  own?: OwnPrefix;
  /** The mount of the router, and the prefix of the router that it is mounted in. */
  mount?: Mount;
  outer?: Prefix;
  /** What the names of the routes may start with, each with its separator. */
  namespaces: string[];
  /** Whether the mounts lead up to a root, so that no namespace can be missing. */
  isRooted: boolean;
  /** One of the mounts is made only under a condition. */
  isConditional?: true;
  /** The symbols whose code mounts the routers on the way. */
  holders: SymbolId[];
  /** The handlers that serve nothing this way, since a subclass overrides them. */
  hidden: SymbolId[];
}

const MAX_PREFIXES = 32;
const MAX_DEPTH = 32;
const MAX_NAMESPACES = 16;

export class Prefixes {
  private readonly roots: Map<string, DetailedRow<'roots'>[]>;
  private readonly own: Map<string, DetailedRow<'prefixes'>[]>;
  private readonly mounts: Map<string, Mount[]>;
  private readonly rootsByProject: Map<string, DetailedRow<'roots'>[]>;
  /** The shared routers that get a prefix in a project without an application, as from a library's helper. */
  private readonly prefixedElsewhere: Set<string>;
  private readonly known = new Map<string, Prefix[]>();
  private readonly ownPrefixes = new Map<string, OwnPrefix>();

  constructor(roots: DetailedRow<'roots'>[], own: DetailedRow<'prefixes'>[], mounts: Mount[]) {
    this.roots = groupBy(roots, ({ owner }) => owner);
    this.own = groupBy(own, ({ owner }) => owner);
    this.mounts = groupBy(mounts, ({ target }) => target);
    for (const row of own) for (const result of this.resultsOf(row.owner)) append(this.own, result, row);
    for (const [router, all] of this.mounts) this.mounts.set(router, withoutFallbacks(withoutRepeats(all)));
    this.rootsByProject = groupBy(roots, ({ project }) => project);
    const unused = [...this.own.keys()].filter((router) => !this.roots.has(router) && !this.mounts.has(router));
    this.prefixedElsewhere = new Set(unused.flatMap((router) => sharedNameOf(router) ?? []));
  }

  /** One for each way in which the router is mounted. */
  of(router: string, depth = 0): Prefix[] {
    // The depth is part of the key, so that a cycle gives the same result wherever it is entered.
    return remember(this.known, `${depth} ${router}`, () => {
      const own = this.ownPrefix(router);
      const mounts = this.mountsOf(router);
      const outermost = (isRooted: boolean): Prefix[] => {
        const keys = concatenated(isRooted ? NO_PREFIX : UNKNOWN_KEYS, keysOf(own));
        return [{ ...keys, router, own, namespaces: [''], isRooted, holders: [], hidden: [] }];
      };
      if (!mounts.length) return outermost(this.roots.has(router));
      if (depth >= MAX_DEPTH || this.isMountedInItself(router)) return outermost(false);
      const prefixes = mounts.flatMap((mount) =>
        this.of(mount.owner, depth + 1).map((outer) => ({
          ...this.keysBelow(outer, mount),
          router,
          own: mount.replacesPrefix ? undefined : own,
          mount,
          outer,
          namespaces: within(outer.namespaces, mount.namePrefixes ?? mount.namespaces?.map((name) => `${name}:`)),
          isRooted: outer.isRooted,
          isConditional: outer.isConditional ?? mount.isConditional,
          holders: mount.isImplied ? outer.holders : [...outer.holders, mount.from],
          hidden: mount.hides ? [...outer.hidden, ...mount.hides] : outer.hidden,
        })),
      );
      return prefixes.length > MAX_PREFIXES ? outermost(false) : prefixes;
    });
  }

  /** A router that reads the whole path has only the prefixes before it that are taken off the request. */
  private keysBelow(outer: Prefix, mount: Mount): Keys {
    const own = this.ownPrefix(mount.target);
    if (mount.replacesPrefix || !(mount.passesWholePath ?? own.readsWholePath))
      return concatenated(outer, this.across(mount));
    let remover = outer;
    while (remover.outer && !remover.own?.removesPrefix) remover = remover.outer;
    return concatenated(remover.own?.removesPrefix ? remover : remover.isRooted ? NO_PREFIX : UNKNOWN_KEYS, own);
  }

  /** What a mount puts between the prefix of its owner and the keys of its child. */
  across(mount: Mount): Keys {
    if (mount.replacesPrefix) return concatenated(mount, NO_PREFIX);
    const isMissing = mount.expectsPrefix && !this.own.has(mount.target);
    return concatenated(mount, isMissing ? UNKNOWN_KEYS : keysOf(this.ownPrefix(mount.target)));
  }

  mountsOf(router: string): readonly Mount[] {
    return this.mounts.get(router) ?? [];
  }

  isRoot(router: string): boolean {
    return this.roots.has(router) && !this.mounts.has(router);
  }

  /** Undefined if the router is no root, or if several projects say that it is one. */
  projectOfRoot(router: string): string | undefined {
    const [first, ...others] = this.roots.get(router) ?? [];
    return others.every(({ project }) => project === first!.project) ? first?.project : undefined;
  }

  hasRoot(project: string): boolean {
    return this.rootsByProject.has(project);
  }

  /** Whether the application of a project is certainly built without another project. */
  lacks(project: string, other: string): boolean {
    return !!this.rootsByProject.get(project)?.every(({ lacks }) => lacks?.includes(other));
  }

  /** The routers that are results of the function which returns this one, also through further functions. */
  private resultsOf(template: string): string[] {
    const routers = new Set([template]);
    for (const each of routers)
      for (const { owner, isTemplate } of this.mountsOf(each)) if (isTemplate) routers.add(owner);
    return [...routers].slice(1);
  }

  private isMountedInItself(router: string): boolean {
    const above = new Set(this.mountsOf(router).map(({ owner }) => owner));
    for (const each of above) for (const { owner } of this.mountsOf(each)) above.add(owner);
    return above.has(router);
  }

  /** Where rows disagree, or several applications share the router, it is not known which prefix a route gets. */
  private ownPrefix(router: string): OwnPrefix {
    return remember(this.ownPrefixes, router, () => {
      const rows = this.own.get(router) ?? [];
      if (!rows.length) return this.prefixedElsewhere.has(sharedNameOf(router) ?? '') ? UNKNOWN_KEYS : NO_PREFIX;
      const applications = new Set(this.roots.get(router)?.map(({ application }) => application));
      return applications.size > 1 || rows.some(({ key }) => key !== rows[0]!.key) ? UNKNOWN_KEYS : rows[0]!;
    });
  }
}

function withoutRepeats(mounts: readonly Mount[]): Mount[] {
  const implied = new Map(mounts.filter(({ isImplied }) => isImplied).map((mount) => [mount.owner, mount]));
  return [...mounts.filter(({ isImplied }) => !isImplied), ...implied.values()];
}

/** A fallback holds unless another mount certainly does. It then holds only where the conditions of the others fail. */
function withoutFallbacks(mounts: Mount[]): Mount[] {
  const others = mounts.filter(({ isFallback }) => !isFallback);
  if (others.some(({ isConditional }) => !isConditional)) return others;
  return others.length ? mounts.map((mount) => ({ ...mount, isConditional: true })) : mounts;
}

function keysOf(own: OwnPrefix): Keys {
  return (own.defaultVersions ?? own.except) ? { keys: [VARYING], isDefault: own.isDefault } : own;
}

function within(outer: string[], inner: readonly string[] = []): string[] {
  if (!inner.length) return outer;
  return outer.flatMap((start) => inner.map((name) => start + name)).slice(0, MAX_NAMESPACES);
}
