import fs from 'node:fs';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { toWorkspacePath } from '../../common/paths';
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
  root: string;
  useGit: boolean;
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
 * Looks again at the reported files and folders (the empty path is the root).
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
    if (previous.stamps.has(file) && !isIgnoreFile(file)) inspect(options.root, file, found);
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
  { root, useGit, cacheFolder }: ScanOptions,
  knownStamp: (file: string) => Stamp | undefined,
): Promise<Scan> {
  const scan: Scan = { stamps: new Map(), refused: new Map() };
  const ownFiles = toWorkspacePath(root, cacheFolder);
  const folders = new Set(['']);
  for (const prefix of folders) {
    const { names, failures } = await listFiles(root, prefix, useGit);
    for (const [name, reason] of failures) scan.refused.set(path.posix.join(prefix, name), reason);
    for (const name of names) {
      const file = prefix + name;
      if (ownFiles && file.startsWith(`${ownFiles}/`) && !languageOf(file)) continue;
      const stamp = knownStamp(file);
      if (stamp !== undefined) scan.stamps.set(file, stamp);
      else if (inspect(root, file, scan) === 'folder') folders.add(`${file}/`);
    }
  }
  return scan;
}

/** Git lists a submodule or a nested repository as one entry, which is a folder. */
function inspect(root: string, file: string, scan: Scan): 'folder' | undefined {
  try {
    const stats = fs.lstatSync(`${root}/${file}`);
    if (stats.isDirectory()) return 'folder';
    if (stats.isFile()) scan.stamps.set(file, stampOf(stats));
    else if (stats.isSymbolicLink()) inspectLink(root, file, scan);
  } catch (error) {
    if (!languageOf(file)) return undefined;
    if (!isMissing(error)) scan.refused.set(file, unreadable(error));
    else if (file.includes('\ufffd')) scan.refused.set(file, 'its name is not valid UTF-8');
  }
  return undefined;
}

/** Source is indexed once, under its real path. Nothing outside the root is read, as it could end up in a prompt. */
function inspectLink(root: string, file: string, scan: Scan): void {
  let real: string;
  try {
    real = fs.realpathSync.native(path.join(root, file));
  } catch {
    if (languageOf(file)) scan.refused.set(file, 'it is a symbolic link that leads nowhere');
    return;
  }
  const target = toWorkspacePath(fs.realpathSync.native(root), real);
  const stats = fs.statSync(real);
  if (target === undefined) {
    if (languageOf(file) || stats.isDirectory()) scan.refused.set(file, 'it is a symbolic link that leaves the root');
  } else if (stats.isDirectory()) {
    scan.stamps.set(linkEntry(file, target), LINK_STAMP);
  } else if (stats.isFile() && languageOf(file)) {
    scan.refused.set(file, `it is a symbolic link to ${target}`);
    scan.stamps.set(linkEntry(file, target), LINK_STAMP);
  } else if (stats.isFile()) {
    scan.stamps.set(file, stampOf(stats));
  }
}
