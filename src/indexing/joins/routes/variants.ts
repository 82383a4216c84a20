// The prefixes that differ from route to route: one that holds the route's version, and one that has exceptions.
//
// Such a prefix is `VARYING` in the keys of its router, and is filled in here.
import { HOLE, VARYING } from '../../../frameworks/keys';
import { ANY_METHOD, type DetailedRow, type Exception, type OwnPrefix } from '../../../frameworks/rows';
import type { Prefix } from './prefixes';

interface Variant {
  key: string;
  isDefault?: true;
}

/** The keys that a route has for one method. There are several where it has several versions. */
export function variantsOf(written: string, method: string, row: DetailedRow<'serves'>, prefix: Prefix): Variant[] {
  const [start, ...parts] = written.split(VARYING);
  if (!parts.length) return [{ key: written }];
  const levels: Prefix[] = [];
  for (let level: Prefix | undefined = prefix; level; level = level.outer) levels.unshift(level);
  const varying = levels.flatMap(({ own }) => ((own?.defaultVersions ?? own?.except) ? own : []));
  const versions = row.versions ?? levels.find(({ own }) => own?.versions)?.own!.versions;
  return parts.reduce<Variant[]>(
    (variants, part, index) => {
      const own = varying[index];
      const filled = own ? fill(own, versions, parts.slice(index).join(''), method) : [{ key: HOLE }];
      return variants.flatMap((first) =>
        filled.map(({ key, isDefault }) => ({ key: first.key + key + part, isDefault: first.isDefault ?? isDefault })),
      );
    },
    [{ key: start! }],
  );
}

/** @param rest The route's path after this prefix, without a version. */
function fill(own: OwnPrefix, versions: string[] | undefined, rest: string, method: string): Variant[] {
  const { keys, defaultVersions, except = [] } = own;
  if (defaultVersions) {
    return (versions ?? defaultVersions).flatMap((version) =>
      version ? keys.map((key) => ({ key: `${key || '/'}${version}` })) : { key: '' },
    );
  }
  const fitting = except.filter((exception) => fits(exception, rest, method));
  const isCertain = ({ key, methods }: Exception): boolean =>
    !key.includes(HOLE) && !rest.includes(HOLE) && (methods.includes(ANY_METHOD) || method !== ANY_METHOD);
  if (fitting.some(isCertain)) return [{ key: '' }];
  // An exception of which nothing can be read may be meant for any route, but hardly is.
  if (fitting.some(({ key }) => !key.replace(/^\//, '').startsWith(HOLE))) return [{ key: HOLE }];
  return keys.map((key) => ({ key, isDefault: fitting.length ? true : undefined }));
}

function fits({ key, methods }: Exception, path: string, method: string): boolean {
  if (method !== ANY_METHOD && !methods.includes(ANY_METHOD) && !methods.includes(method)) return false;
  const [wanted, given] = [key, path].map((each) => each.split('/').filter(Boolean)) as [string[], string[]];
  for (const [index, segment] of wanted.entries()) {
    const other = given[index];
    if (segment.includes(HOLE)) return (other ?? '').startsWith(segment.slice(0, segment.indexOf(HOLE)));
    if (other === undefined) return false;
    if (segment.includes('{*') || other.includes(HOLE)) return true;
    if (segment !== other && !segment.startsWith('{')) return false;
  }
  return wanted.length === given.length;
}
