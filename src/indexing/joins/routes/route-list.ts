// The routes of the workspace, each with its whole path. frameworks/rows.ts has the rows.
import { groupBy } from '../../../common/collections';
import { concatenated, HOLE } from '../../../frameworks/keys';
import { withDetails, type DetailedRow, type Details } from '../../../frameworks/rows';
import type { JoinedEntry } from '../../../graph/rows';
import type { JoinedEdges } from '../joined-edges';
import type { RowSet } from '../row-set';
import { implementedRoutes, isImplementation } from './implemented';
import { withResultsMounted } from './made-routers';
import { mountsOfRouters } from './places';
import { pathsOf } from './parameters';
import { passingPrefixes } from './passed-paths';
import { Prefixes, type Prefix } from './prefixes';
import { withScannedMounts } from './scanned-mounts';
import { certainRoots, firstUntraced } from './untraced-mounts';
import { variantsOf } from './variants';
import { Wrapping } from './wrapping';

export interface Route {
  row: DetailedRow<'serves'>;
  entry: JoinedEntry;
  /** Its names, each with its namespaces. */
  names: string[];
  prefix: Prefix;
  /** One key of the prefix and one of the row, end to end. */
  written: string;
  /** The paths that requests are matched against, where those are not just the entry's (./parameters.ts). */
  answered?: string[];
}

/**
 * @param edges Gets the edges from the handlers to what wraps them.
 * @param implied Mounts that no one file could say.
 */
export function routesIn(rows: RowSet, edges: JoinedEdges, implied: readonly DetailedRow<'mounts'>[] = []): Route[] {
  // An application that a test puts together is not the product's, and must not give the product's routes a prefix.
  const read = <Role extends keyof Details>(role: Role): DetailedRow<Role>[] =>
    rows
      .withRole(role)
      .filter((row) => !row.isInTest)
      .map(withDetails<Role>);
  const [serves, wraps] = [read('serves'), read('wraps')];
  if (!serves.length && !wraps.length) return [];
  const mounts = withResultsMounted(
    mountsOfRouters(boundMounts(withScannedMounts([...read('mounts'), ...implied], read('roots'), read('prefixes')))),
  );
  const mounted = new Set(mounts.map(({ target }) => target));
  const isBound = ({ ifBound, owner }: { ifBound?: true; owner: string }): boolean => !ifBound || mounted.has(owner);
  const prefixes = new Prefixes(certainRoots(read('roots'), mounts), read('prefixes'), mounts);
  const untraced = firstUntraced(mounts);
  const routesOfRow = (row: DetailedRow<'serves'>): Route[] => routesOf(row, prefixes, untraced.get(row.framework));
  const written = serves.filter((row) => isBound(row) && !isImplementation(row)).flatMap(routesOfRow);
  const implemented = implementedRoutes(serves.filter(isImplementation), read('declares'), written, routesOfRow);
  const routes = [...written, ...implemented];
  new Wrapping(wraps.filter(isBound), prefixes, routes).addTo(edges);
  return routes;
}

/** Leaves out the mounts on a parameter that no router is seen to reach. */
function boundMounts(all: readonly DetailedRow<'mounts'>[]): DetailedRow<'mounts'>[] {
  const mounts = all.filter(({ ifBound }) => !ifBound);
  const waiting = groupBy(
    all.filter(({ ifBound }) => ifBound),
    ({ owner }) => owner,
  );
  for (const { target } of mounts) {
    mounts.push(...(waiting.get(target) ?? []));
    waiting.delete(target);
  }
  return mounts;
}

function routesOf(
  row: DetailedRow<'serves'>,
  prefixes: Prefixes,
  untraced: DetailedRow<'mounts'> | undefined,
): Route[] {
  const { target: handler, from, file, position, isInline, runs, handlerClass } = row;
  const inherited = prefixes.of(row.owner).filter(({ hidden }) => !hidden.includes(handler));
  return passingPrefixes(inherited, row).flatMap((prefix) => {
    const whole = concatenated(prefix, row);
    const names = prefix.namespaces.flatMap((namespace) => row.names.map((name) => namespace + name));
    const holders = [...new Set([from, ...(row.holders ?? []), ...prefix.holders])].sort();
    const paths = whole.keys.flatMap((key) => pathsOf(key, row, prefix.mount?.defaults) ?? []);
    return paths.flatMap(({ whole: written, answered }) =>
      row.methods.flatMap((method) =>
        variantsOf(written, method, row, prefix).map((variant) => {
          const key = `/${variant.key}`
            .replace(/\/+/g, '/')
            .replace(/\0(\/?\0)*/g, HOLE)
            .replace(/^\/\0/, HOLE);
          const entry: JoinedEntry = {
            kind: row.kind ?? 'route',
            channel: 'http',
            ...(!row.kind && { method }),
            key,
            handler,
            file,
            row: position,
            runs,
            holders,
            ...((whole.isDefault ?? variant.isDefault) && { isDefault: true }),
            ...((row.isConditional ?? prefix.isConditional) && { isConditional: true }),
            ...(isInline && { isInline }),
            ...(handlerClass && { handlerClass }),
            ...(untraced && { untracedMount: { file: untraced.file, row: untraced.position } }),
          };
          return { row, entry, names, prefix, written, answered };
        }),
      ),
    );
  });
}
