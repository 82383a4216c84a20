// A container finds its controllers in the libraries that the application is built with, too. Those are projects without
// an application of their own, so their mounts with `isScanned` would lead to no root.
import { groupBy } from '../../../common/collections';
import { sharedNameOf, type DetailedRow } from '../../../frameworks/rows';

type Mount = DetailedRow<'mounts'>;

/**
 * Moves such mounts into the applications of the other projects. Which of several has the library is not known, so where
 * one of them has a prefix, the mounts stay, and their paths are known only in part.
 */
export function withScannedMounts(
  mounts: Mount[],
  roots: readonly DetailedRow<'roots'>[],
  prefixes: readonly DetailedRow<'prefixes'>[],
): Mount[] {
  const rooted = new Set(roots.map(({ owner }) => owner));
  const prefixed = new Set(prefixes.map(({ owner }) => owner));
  const applications = groupBy([...rooted].sort(), sharedNameOf);
  return mounts.flatMap((mount) => {
    const owners =
      mount.isScanned && !rooted.has(mount.owner) ? applications.get(sharedNameOf(mount.owner)) : undefined;
    const isKnown =
      owners && !prefixed.has(mount.owner) && (owners.length === 1 || !owners.some((id) => prefixed.has(id)));
    return isKnown ? owners.map((owner) => ({ ...mount, owner })) : mount;
  });
}
