// What stands before the keys of a router's routes: its own prefix, after those of the routers that it is mounted in.
//
// A prefix is whole only if the mounts lead up to a root. A router that nothing is known to mount, that is mounted in
// itself, or that is mounted in too many ways, has a prefix that starts with a hole.
import { groupBy, remember } from '../../common/collections';
import { concatenated, NO_PREFIX, UNKNOWN_KEYS } from '../../frameworks/keys';
import { sharedNameOf, type DetailedRow, type Keys } from '../../frameworks/rows';
import type { SymbolId } from '../../graph/model';

export interface Prefix extends Keys {
  /** What the names of the routes may start with, each with its separator. */
  namespaces: string[];
  /** Whether the mounts lead up to a root, so that no namespace can be missing. */
  isRooted: boolean;
  /** The symbols whose code mounts the routers on the way. */
  holders: SymbolId[];
}

const MAX_PREFIXES = 32;
const MAX_DEPTH = 32;
const MAX_NAMESPACES = 16;

const AT_ROOT: Prefix = { ...NO_PREFIX, namespaces: [''], isRooted: true, holders: [] };
const NOT_MOUNTED: Prefix = { ...UNKNOWN_KEYS, namespaces: [''], isRooted: false, holders: [] };

export class Prefixes {
  private readonly roots: Map<string, DetailedRow<'roots'>[]>;
  private readonly own: Map<string, DetailedRow<'prefixes'>[]>;
  private readonly mounts: Map<string, DetailedRow<'mounts'>[]>;
  /** The shared routers that get a prefix in a project without an application, as from a library's helper. */
  private readonly prefixedElsewhere: Set<string>;
  private readonly known = new Map<string, Prefix[]>();

  constructor(roots: DetailedRow<'roots'>[], own: DetailedRow<'prefixes'>[], mounts: DetailedRow<'mounts'>[]) {
    this.roots = groupBy(roots, ({ owner }) => owner);
    this.own = groupBy(own, ({ owner }) => owner);
    this.mounts = groupBy(mounts, ({ target }) => target);
    const unused = [...this.own.keys()].filter((router) => !this.roots.has(router) && !this.mounts.has(router));
    this.prefixedElsewhere = new Set(unused.flatMap((router) => sharedNameOf(router) ?? []));
  }

  /** One for each way in which the router is mounted. */
  of(router: string, depth = 0): Prefix[] {
    // The depth is part of the key, so that a cycle gives the same result wherever it is entered.
    return remember(this.known, `${depth} ${router}`, () => {
      const own = this.ownPrefix(router);
      const all = this.mounts.get(router) ?? [];
      const mounts = all.some(({ isFallback }) => !isFallback) ? all.filter(({ isFallback }) => !isFallback) : all;
      const after = (outer: Prefix, keys: Keys): Prefix => ({ ...outer, ...concatenated(outer, keys) });
      if (!mounts.length) return [after(this.roots.has(router) ? AT_ROOT : NOT_MOUNTED, own)];
      if (depth >= MAX_DEPTH || this.isMountedInItself(router)) return [after(NOT_MOUNTED, own)];
      const prefixes = mounts.flatMap((mount) =>
        this.of(mount.owner, depth + 1).map((outer) => ({
          ...after(
            outer,
            mount.replacesPrefix
              ? mount
              : concatenated(mount, mount.expectsPrefix && !this.own.has(router) ? UNKNOWN_KEYS : own),
          ),
          namespaces: within(outer.namespaces, mount.namespaces),
          holders: [...outer.holders, mount.from],
        })),
      );
      return prefixes.length > MAX_PREFIXES ? [after(NOT_MOUNTED, own)] : prefixes;
    });
  }

  private isMountedInItself(router: string): boolean {
    const above = new Set(this.mounts.get(router)!.map(({ owner }) => owner));
    for (const each of above) for (const { owner } of this.mounts.get(each) ?? []) above.add(owner);
    return above.has(router);
  }

  /** Where rows disagree, or several applications share the router, it is not known which prefix a route gets. */
  private ownPrefix(router: string): Keys {
    const rows = this.own.get(router) ?? [];
    if (!rows.length) return this.prefixedElsewhere.has(sharedNameOf(router) ?? '') ? UNKNOWN_KEYS : NO_PREFIX;
    const applications = new Set(this.roots.get(router)?.map(({ application }) => application));
    return applications.size > 1 || rows.some(({ key }) => key !== rows[0]!.key) ? UNKNOWN_KEYS : rows[0]!;
  }
}

function within(outer: string[], inner: readonly string[] = []): string[] {
  if (!inner.length) return outer;
  return outer.flatMap((start) => inner.map((name) => `${start}${name}:`)).slice(0, MAX_NAMESPACES);
}
