// Where HEAD, the index and the work tree differ. `git status` gives most of it, and is corrected in three ways:
//
// - It does not look at files that are marked assume-unchanged or skip-worktree, so those are hashed.
// - It may not enter submodules, where it would run their filters, so each is asked separately.
// - It may not run a clean filter, so it calls a filtered file modified whenever it has to read it. Such a file is
//   left out again if there is other proof that it is unchanged.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { join } from 'node:path';
import type { Git } from '../../../common/git';
import { conversionsOf } from './conversions';
import { entryOf, isFile, SUBMODULE_MODE, type Entry } from './entries';
import type { Objects } from './objects';

/** A path where HEAD, the index and the work tree do not all agree. */
export interface Status {
  head: Entry | undefined;
  index: Entry | undefined;
  /** The work tree differs from the index, or may. */
  isUnstaged: boolean;
  isConflicted: boolean;
}

export interface IndexEntry extends Entry {
  /** Why git does not look at the file. */
  mark: 'assumeUnchanged' | 'skipWorkTree' | undefined;
}

export interface Checkout {
  /** Runs at the top of the work tree, to which all paths are relative. */
  git: Git;
  settings: ReadonlyMap<string, string>;
  objects: Objects;
  index(): Promise<ReadonlyMap<string, IndexEntry>>;
  /** Whether a submodule's folder holds anything else than this commit. */
  isSubmoduleChanged(folder: string, commit: string): Promise<boolean>;
}

export async function readIndex(git: Git): Promise<Map<string, IndexEntry>> {
  const index = new Map<string, IndexEntry>();
  for (const record of await git.records(['ls-files', '-z', '-v', '--stage'])) {
    const tab = record.indexOf('\t');
    const [tag = '', mode = '', oid = ''] = record.slice(0, tab).split(' ');
    const mark = tag === 'S' || tag === 's' ? 'skipWorkTree' : tag === 'h' ? 'assumeUnchanged' : undefined;
    index.set(record.slice(tab + 1), { mode, oid, mark });
  }
  return index;
}

export async function readStatus(checkout: Checkout): Promise<Map<string, Status>> {
  const [statuses, index] = await Promise.all([askStatus(checkout.git), checkout.index()]);
  for (const path of await unreportedChanges(checkout, index)) markUnstaged(statuses, path, index.get(path));
  for (const path of await unchangedUnderFilters(checkout, statuses)) {
    const status = statuses.get(path)!;
    if (isStaged(status)) status.isUnstaged = false;
    else statuses.delete(path);
  }
  return statuses;
}

export function isStaged({ head, index }: Status): boolean {
  return head?.oid !== index?.oid || head?.mode !== index?.mode;
}

/** A path that has no status yet is the same in HEAD as in the index. */
export function markUnstaged(statuses: Map<string, Status>, path: string, inIndex: Entry | undefined): void {
  const entry = entryOf(inIndex?.mode, inIndex?.oid);
  statuses.set(path, { head: entry, index: entry, isConflicted: false, ...statuses.get(path), isUnstaged: true });
}

async function askStatus(git: Git): Promise<Map<string, Status>> {
  const options = ['--porcelain=v2', '-z', '--untracked-files=all', '--no-renames', '--ignore-submodules=dirty'];
  const statuses = new Map<string, Status>();
  for (const record of await git.records(['status', ...options])) {
    const fields = record.split(' ');
    if (fields[0] === '1') {
      const [head, index] = [entryOf(fields[3], fields[6]), entryOf(fields[4], fields[7])];
      const isUnstaged = fields[1]![1] !== '.';
      statuses.set(fields.slice(8).join(' '), { head, index, isUnstaged, isConflicted: false });
    } else if (fields[0] === 'u') {
      const ours = entryOf(fields[4], fields[8]);
      statuses.set(fields.slice(10).join(' '), { head: ours, index: ours, isUnstaged: true, isConflicted: true });
    } else if (fields[0] === '?') {
      // A nested repository is listed with a final slash. After `git rm --cached` a path is listed twice.
      const path = record.slice(2).replace(/\/$/, '');
      statuses.set(path, { head: statuses.get(path)?.head, index: undefined, isUnstaged: true, isConflicted: false });
    }
  }
  return statuses;
}

/** The submodules, and the files that git was told not to look at, which differ from the index. */
async function unreportedChanges(checkout: Checkout, index: ReadonlyMap<string, IndexEntry>): Promise<string[]> {
  const { git } = checkout;
  const changed: string[] = [];
  const files: string[] = [];
  let isSparse: boolean | undefined;
  for (const [path, { mode, oid, mark }] of index) {
    if (!mark && mode !== SUBMODULE_MODE) continue;
    const file = join(git.folder, path);
    const stats = statsOf(file);
    if (!stats) {
      isSparse ??= (await git.answer(['config', '--type=bool', 'core.sparseCheckout'])) === 'true';
      if (!isSparse || mark !== 'skipWorkTree') changed.push(path);
    } else if (mode === SUBMODULE_MODE) {
      if (!stats.isDirectory() || (await checkout.isSubmoduleChanged(file, oid))) changed.push(path);
    } else if (stats.isSymbolicLink()) {
      if ((await git.text(['hash-object', '--stdin'], fs.readlinkSync(file))).trim() !== oid) changed.push(path);
    } else {
      (stats.isFile() ? files : changed).push(path);
    }
  }
  if (!files.length) return changed;
  const quoted = files.map((path) => `"${path.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"\n`);
  const oids = (await git.text(['hash-object', '--stdin-paths'], quoted.join(''))).split('\n');
  return [...changed, ...files.filter((path, position) => oids[position] !== index.get(path)!.oid)];
}

async function unchangedUnderFilters(checkout: Checkout, statuses: ReadonlyMap<string, Status>): Promise<string[]> {
  const { git, settings, objects } = checkout;
  if (![...settings.keys()].some((key) => key.startsWith('filter.'))) return [];
  const unstaged = [...statuses].flatMap(([path, { index, isUnstaged, isConflicted }]) =>
    isUnstaged && !isConflicted && index && isFile(index) && statsOf(join(git.folder, path))?.isFile() ? path : [],
  );
  const conversions = await conversionsOf(git, settings, unstaged);
  const filtered = unstaged.filter((path) => conversions.get(path)!.filter !== undefined);
  if (!filtered.length) return [];

  const unchanged = await untouchedSinceIndexed(git, new Set(filtered));
  const inLfs = filtered.filter((path) => conversions.get(path)!.filter === 'lfs' && !unchanged.has(path));
  const oidOf = (path: string): string => statuses.get(path)!.index!.oid;
  const pointers = await objects.read(inLfs.map(oidOf));
  for (const path of inLfs) {
    if (await matchesLfsPointer(join(git.folder, path), pointers.get(oidOf(path))!)) unchanged.add(path);
  }
  return [...unchanged];
}

const RECORDED_STATS = /([^\0]+)\0 {2}ctime: (\d+:\d+)\n {2}mtime: (\d+:\d+)\n.*\n.*\n {2}size: (\d+).*\n/g;
const NANOSECONDS = 1_000_000_000n;

/**
 * The paths whose times and size are exactly as the index recorded them. Git compares whole seconds, so it reads every
 * file that was written in the same second as the index, as most of a fresh checkout is. The index also holds the
 * nanoseconds. If the format of `--debug` changes, no path matches and all count as modified.
 */
async function untouchedSinceIndexed(git: Git, paths: ReadonlySet<string>): Promise<Set<string>> {
  const format = (time: bigint): string => `${time / NANOSECONDS}:${time % NANOSECONDS}`;
  const listing = await git.text(['ls-files', '-z', '--debug']);
  const untouched = new Set<string>();
  for (const [, path = '', ctime, mtime, size] of listing.matchAll(RECORDED_STATS)) {
    const stats = paths.has(path) && statsOf(join(git.folder, path));
    if (!stats || stats.mtimeNs % NANOSECONDS === 0n) continue;
    // On Windows git records when the file was created.
    const changed = process.platform === 'win32' ? stats.birthtimeNs : stats.ctimeNs;
    if (mtime === format(stats.mtimeNs) && ctime === format(changed) && size === `${stats.size}`) untouched.add(path);
  }
  return untouched;
}

/** In place of a file, Git LFS stores its SHA-256 and size. */
async function matchesLfsPointer(file: string, pointer: Buffer): Promise<boolean> {
  const [, digest, size] = /^oid sha256:(\w+)\nsize (\d+)$/m.exec(pointer.toString()) ?? [];
  if (!digest || size !== `${statsOf(file)?.size}`) return false;
  const hash = createHash('sha256');
  for await (const chunk of fs.createReadStream(file)) hash.update(chunk as Buffer);
  return hash.digest('hex') === digest;
}

/** Undefined if there is nothing to look at. */
function statsOf(file: string): fs.BigIntStats | undefined {
  try {
    return fs.lstatSync(file, { bigint: true, throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}
