import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { Folders } from '../common/folders';
import { hashOf } from '../common/hash';

/** Names the root that a default cache folder belongs to. */
const ROOT_FILE = 'root.txt';

/** The cache of a root with other folders is a subfolder of that of the root alone, with this prefix. */
const WITH_OTHERS = 'with-';
const NAME_WITH_OTHERS = new RegExp(`^${WITH_OTHERS}[\\w-]{16}$`);
/** How many of those are kept for one root. */
const KEPT_SETS = 4;

export function cachesFolder(): string {
  const { XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  if (XDG_CACHE_HOME && path.isAbsolute(XDG_CACHE_HOME)) return path.join(XDG_CACHE_HOME, 'blast-radius');
  if (process.platform === 'win32' && LOCALAPPDATA) return path.join(LOCALAPPDATA, 'blast-radius', 'Cache');
  return path.join(os.homedir(), process.platform === 'darwin' ? 'Library/Caches' : '.cache', 'blast-radius');
}

/** Holds the indexes that a new work tree or clone can start from (shared-indexes.ts). */
export function defaultSharedFolder(): string {
  return path.join(cachesFolder(), 'shared');
}

/** One spelling for a root, whether it was reached through a link or, on Windows, in another case. */
function canonical(root: string): string {
  try {
    return fs.realpathSync.native(root);
  } catch {
    return path.resolve(root);
  }
}

/** Under the user's cache folder. The editor and the command line share it. */
export function defaultCacheFolder(root: string): string {
  return folderFor(canonical(root));
}

function folderFor(real: string): string {
  const name = path.basename(real).replace(/[^\w-]+/g, '_');
  return path.join(cachesFolder(), `${name.slice(0, 40)}-${hashOf(real).slice(0, 16)}`);
}

/** All that links can depend on in the place of a workspace. It is the same for every root without other folders. */
export function layoutOf({ others, rootNames }: Folders): string {
  return JSON.stringify([others, rootNames]);
}

/** Other folders change what the root's files link to, so each set of them has a cache of its own. */
export function cacheFolderFor(cacheFolder: string, folders: Folders): string {
  if (!folders.others.length) return cacheFolder;
  return path.join(cacheFolder, WITH_OTHERS + hashOf(layoutOf(folders)).slice(0, 16));
}

/** After a save: notes whose cache this is, and clears away those whose roots are gone. Other folders are the user's. */
export function tidyCaches(root: string, cacheFolder: string): void {
  if (path.resolve(cacheFolder) !== defaultCacheFolder(root)) return;
  fs.writeFileSync(path.join(cacheFolder, ROOT_FILE), canonical(root));
  removeOldSets(cacheFolder);
  for (const name of fs.readdirSync(cachesFolder())) {
    try {
      removeIfOrphaned(path.join(cachesFolder(), name));
    } catch {
      // Not ours, or another process got there first.
    }
  }
}

function removeOldSets(cacheFolder: string): void {
  const sets = fs
    .readdirSync(cacheFolder)
    .flatMap((name) => (NAME_WITH_OTHERS.test(name) ? path.join(cacheFolder, name) : []))
    .map((folder) => ({ folder, savedAt: fs.statSync(folder, { throwIfNoEntry: false })?.mtimeMs ?? 0 }))
    .sort((a, b) => b.savedAt - a.savedAt);
  for (const { folder } of sets.slice(KEPT_SETS)) fs.rmSync(folder, { recursive: true, force: true });
}

function removeIfOrphaned(folder: string): void {
  const root = fs.readFileSync(path.join(folder, ROOT_FILE), 'utf8');
  // The name proves that the folder is ours, and that the note is whole.
  if (folder !== folderFor(root) || fs.statSync(root, { throwIfNoEntry: false })) return;
  fs.rmSync(folder, { recursive: true });
}
