// The projects of a workspace: the folders that hold a manifest.
import type { Snapshot } from '../indexing/snapshot';
import { folderOf, foldersAbove } from '../languages/core/project';
import { remember } from './memo';

const MANIFEST =
  /(?:^|\/)(?:package\.json|deno\.jsonc?|pyproject\.toml|setup\.(?:py|cfg)|manage\.py|requirements\.txt|go\.mod|Cargo\.toml|pom\.xml|build\.gradle(?:\.kts)?|[^/]+\.csproj)$/;

/** The list of paths stays the same object until a file comes or goes. */
const foldersAmong = new WeakMap<readonly string[], Set<string>>();

/** The nearest folder above a file that holds a manifest. The root is the empty string. */
export function projectOf(snapshot: Snapshot, path: string): string | undefined {
  const paths = snapshot.paths();
  const folders = remember(
    foldersAmong,
    paths,
    () => new Set(paths.filter((each) => MANIFEST.test(each)).map(folderOf)),
  );
  return foldersAbove(path).find((folder) => folders.has(folder));
}

export function isInFolder(path: string, folder: string): boolean {
  return !folder || path.startsWith(`${folder}/`);
}
