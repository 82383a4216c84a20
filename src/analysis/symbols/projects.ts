// The projects of a workspace: the folders that hold a manifest.
import { fileNameOf } from '../../common/strings';
import type { Snapshot } from '../../indexing/snapshot';
import { folderOf, foldersAbove } from '../../linker/tracking/project';
import { LANGUAGES } from '../../languages/registry';
import { remember } from '../../common/collections';

/**
 * The project folders by language. The key, a list of paths, stays the same object until a file is added or removed.
 */
const foldersAmong = new WeakMap<readonly string[], Map<string, Set<string>>>();

function projectFolders(paths: readonly string[]): Map<string, Set<string>> {
  const names = paths.map(fileNameOf);
  const foldersWith = (manifest: RegExp): Set<string> =>
    new Set(paths.filter((_, index) => manifest.test(names[index]!)).map(folderOf));
  return new Map(LANGUAGES.map(({ id, runners }) => [id, foldersWith(runners.manifest)]));
}

/** The nearest folder above a file that holds a manifest, of one language or of any. The root is the empty string. */
export function projectOf(snapshot: Snapshot, path: string, language?: string): string | undefined {
  const paths = snapshot.paths();
  const byLanguage = remember(foldersAmong, paths, () => projectFolders(paths));
  const wanted = language ? [byLanguage.get(language)] : [...byLanguage.values()];
  return foldersAbove(path).find((folder) => wanted.some((folders) => folders?.has(folder)));
}
