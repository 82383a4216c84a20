import { isInstalled } from '../../../indexing/scan/list-files';
import { environmentsIn, isSecondWorkTree } from '../../../indexing/scan/not-source';
import type { Snapshot } from '../../../indexing/snapshot';
import type { Versions } from '../git/versions';

/** Drops the untracked files that the scan leaves out too: environments, installed packages and second work trees. */
export function withoutInstalled(versions: Versions, snapshot: Snapshot): Versions {
  const { untracked, changed } = versions;
  if (!untracked.size) return versions;
  const environments = environmentsIn(snapshot.root, [...snapshot.paths(), ...untracked]);
  const isLeftOut = (path: string): boolean =>
    isInstalled(path) ||
    environments.some((folder) => `${path}/`.startsWith(folder)) ||
    isSecondWorkTree(snapshot.root, `${path}/`);
  return {
    ...versions,
    changed: changed.filter(({ path, before }) => before || !untracked.has(path) || !isLeftOut(path)),
  };
}
