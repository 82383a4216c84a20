// A container finds its controllers in the libraries that the application is built with, too. Those are projects without
// an application of their own, so their mounts with `isScanned` would lead to no root.
import { groupBy } from '../../../common/collections';
import { sharedNameOf, sharedRouter, type DetailedRow } from '../../../frameworks/rows';

type Mount = DetailedRow<'mounts'>;

/**
 * Moves such mounts into the applications that may have their library. Where there are several and one has a prefix, the
 * mounts stay, and their paths are known only in part.
 */
export function withScannedMounts(
  mounts: Mount[],
  roots: readonly DetailedRow<'roots'>[],
  prefixes: readonly DetailedRow<'prefixes'>[],
): Mount[] {
  const rooted = new Set(roots.map(({ owner }) => owner));
  const prefixed = new Set(prefixes.map(({ owner }) => owner));
  const byName = groupBy(roots, ({ owner }) => sharedNameOf(owner));
  return mounts.flatMap((mount) => {
    const { isScanned, owner } = mount;
    if (!isScanned || rooted.has(owner) || prefixed.has(owner)) return mount;
    const name = sharedNameOf(owner) ?? '';
    const having = (byName.get(name) ?? []).filter(
      ({ lacks }) => !lacks?.some((project) => sharedRouter(project, name) === owner),
    );
    const owners = [...new Set(having.map((root) => root.owner))].sort();
    const isKnown = owners.length === 1 || (owners.length > 1 && !owners.some((id) => prefixed.has(id)));
    return isKnown ? owners.map((each) => ({ ...mount, owner: each })) : mount;
  });
}
