import { inFolder } from '../../../common/folders';
import { isInstalled } from '../../../indexing/scan/list-files';
import { environmentsIn, isSecondWorkTree } from '../../../indexing/scan/not-source';
import type { Snapshot } from '../../../indexing/snapshot';
import type { Versions } from '../git/repositories';

/** Drops the untracked files that the scan leaves out too: environments, installed packages and second work trees. */
export function withoutInstalled(versions: Versions, snapshot: Snapshot): Versions {
  const { untracked, changed } = versions;
  if (!untracked.size) return versions;
  const { folders } = snapshot;
  const paths = [...snapshot.paths(), ...untracked];
  const environments = folders.tops.flatMap((top) => {
    const names = paths.filter((path) => folders.topOf(path) === top).map((path) => folders.withinFolder(path));
    return environmentsIn(folders.absolute(top), names).map((folder) => inFolder(top, folder));
  });
  const isLeftOut = (path: string): boolean =>
    isInstalled(folders.withinFolder(path)) ||
    environments.some((folder) => `${path}/`.startsWith(folder)) ||
    isSecondWorkTree(folders.absolute(folders.topOf(path)!), `${folders.withinFolder(path)}/`);
  return {
    ...versions,
    changed: changed.filter(({ path, before }) => before || !untracked.has(path) || !isLeftOut(path)),
  };
}
