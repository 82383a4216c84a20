import fs from 'node:fs';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { inFolder, isFolder, type Folders } from '../../common/folders';
import { isOutsideRoot } from '../../common/paths';
import { linkEntry } from '../../linker/tracking/symbolic-links';
import { languageOf } from '../../languages/registry';
import type { PathTest } from './globs';
import { isIgnoreFile, listFiles } from './list-files';
import { isMissing, unreadable } from './source-text';

/** Stands for a file's content for as long as it is equal. Empty if it proves nothing. */
export type Stamp = string;

/** A link's entry says all about it in its name, and has no content that could change. */
const LINK_STAMP: Stamp = 'link';

export interface Scan {
  /** Every file of the workspace, and an entry for each symbolic link through which its source can be named. */
  stamps: Map<string, Stamp>;
  /** Files and folders that may hold source but are not read, with the reason. */
  refused: Map<string, string>;
}

export interface ScanOptions {
  folders: Folders;
  useGit: boolean;
  /** Where the caches are kept. They are no files of the workspace, even inside it. */
  cacheFolder: string;
}

/** A second write within one tick of the file system's clock could leave the times as they are. */
function isRecent(time: number): boolean {
  return Math.abs(Date.now() - time) < (time % 1000 === 0 ? 2500 : 50);
}

function stampOf({ size, mtimeMs, ctimeMs, ino }: fs.Stats): Stamp {
  return isRecent(mtimeMs) || isRecent(ctimeMs) ? '' : `${size} ${mtimeMs} ${ctimeMs} ${ino}`;
}

export interface Rescan {
  scan: Scan;
  /** The files that were looked at. */
  inspected: PathTest;
  /** There may be other files than before. */
  isListedAnew: boolean;
  /** Nothing can have changed. */
  isSame: boolean;
}

/**
 * Looks again at the reported files and folders (the empty path stands for all).
 * If they are all known files that are still there, the scan is updated in place and nothing is listed.
 */
export async function rescan(options: ScanOptions, previous: Scan, reported: ReadonlySet<string>): Promise<Rescan> {
  const inspected: PathTest = (file) => {
    if (reported.has('')) return true;
    for (let end = file.length; end > 0; end = file.lastIndexOf('/', end - 1)) {
      if (reported.has(file.slice(0, end))) return true;
    }
    return false;
  };
  const restamp = (file: string): boolean => {
    const found: Scan = { stamps: new Map(), refused: new Map() };
    if (previous.stamps.has(file) && !isIgnoreFile(file)) inspect(options.folders, file, found);
    const stamp = found.stamps.get(file);
    if (stamp !== undefined) previous.stamps.set(file, stamp);
    return stamp !== undefined;
  };
  if ([...reported].every(restamp)) {
    return { scan: previous, inspected: (file) => reported.has(file), isListedAnew: false, isSame: false };
  }

  const scan = await scanWorkspace(options, (file) => (inspected(file) ? undefined : previous.stamps.get(file)));
  const files = [...scan.stamps.keys()];
  const isListedAnew = files.length !== previous.stamps.size || !files.every((file) => previous.stamps.has(file));
  const isUntouched = (file: string): boolean => {
    const stamp = scan.stamps.get(file);
    return stamp === previous.stamps.get(file) && !reported.has(file) && (stamp !== '' || !inspected(file));
  };
  const isSame = !isListedAnew && files.every(isUntouched) && isDeepStrictEqual(scan.refused, previous.refused);
  return { scan, inspected, isListedAnew, isSame };
}

/** `knownStamp` spares a look at the files that cannot have changed. */
async function scanWorkspace(
  { folders, useGit, cacheFolder }: ScanOptions,
  knownStamp: (file: string) => Stamp | undefined,
): Promise<Scan> {
  const scan: Scan = { stamps: new Map(), refused: new Map() };
  const ownFiles = folders.pathOf(cacheFolder);
  for (const top of folders.tops) {
    const place = folders.absolute(top);
    if (!isFolder(place)) {
      scan.refused.set(top, fs.existsSync(place) ? 'it is not a folder' : 'there is no such folder');
      continue;
    }
    // The folder itself and the repositories inside it, each of which has its own ignore rules. A nested folder that the
    // user asked for is listed even if the outer one ignores it.
    const nested = folders.nested.filter(({ file }) => folders.topOf(file) === top);
    const prefixes = new Set(['', ...nested.map(({ file }) => `${folders.withinFolder(file)}/`)]);
    for (const prefix of prefixes) {
      const { names, failures } = await listFiles(place, prefix, useGit);
      for (const [name, reason] of failures) scan.refused.set(path.posix.join(top, prefix, name), reason);
      for (const name of names) {
        const file = inFolder(top, prefix + name);
        if (ownFiles && file.startsWith(`${ownFiles}/`) && !languageOf(file)) continue;
        const stamp = knownStamp(file);
        if (stamp !== undefined) scan.stamps.set(file, stamp);
        else if (inspect(folders, file, scan) === 'folder') prefixes.add(`${prefix}${name}/`);
      }
    }
  }
  return scan;
}

/** Git lists a submodule or a nested repository as one entry, which is a folder. */
function inspect(folders: Folders, file: string, scan: Scan): 'folder' | undefined {
  try {
    const stats = fs.lstatSync(isOutsideRoot(file) ? folders.absolute(file) : `${folders.root}/${file}`);
    if (stats.isDirectory()) return 'folder';
    if (stats.isFile()) scan.stamps.set(file, stampOf(stats));
    else if (stats.isSymbolicLink()) inspectLink(folders, file, scan);
  } catch (error) {
    if (!languageOf(file)) return undefined;
    if (!isMissing(error)) scan.refused.set(file, unreadable(error));
    else if (file.includes('\ufffd')) scan.refused.set(file, 'its name is not valid UTF-8');
  }
  return undefined;
}

/** Source is indexed once, under its real path. Nothing outside the mounted folders is read, as it could end up in a prompt. */
function inspectLink(folders: Folders, file: string, scan: Scan): void {
  let real: string;
  try {
    real = fs.realpathSync.native(folders.absolute(file));
  } catch {
    if (languageOf(file)) scan.refused.set(file, 'it is a symbolic link that leads nowhere');
    return;
  }
  const target = folders.pathOfReal(real);
  const stats = fs.statSync(real);
  if (target === undefined) {
    if (languageOf(file) || stats.isDirectory()) scan.refused.set(file, 'it is a symbolic link that leaves the root');
  } else if (stats.isDirectory()) {
    scan.stamps.set(linkEntry(file, target), LINK_STAMP);
  } else if (stats.isFile() && languageOf(file)) {
    scan.refused.set(file, `it is a symbolic link to ${target}`);
    scan.stamps.set(linkEntry(file, target), LINK_STAMP);
  } else if (stats.isFile() && folders.topOf(target) === folders.topOf(file)) {
    // Through a link from another folder, a file would be read without the exclusions of its own.
    scan.stamps.set(file, stampOf(stats));
  }
}
