import fs from 'node:fs';
import { join } from 'node:path';
import { isDefined } from '../common/collections';
import { codeOf, messageOf, UserError } from '../common/errors';
import type { Snapshot } from '../indexing/snapshot';
import { LINK_MODE, SUBMODULE_MODE, type Entry, type Repository } from './git/repository';
import type { PathVersions, Versions } from './git/versions';

export interface ChangedFile {
  path: string;
  status: 'added' | 'removed' | 'modified';
  /** Undefined if that side has no such file, or it is not text. */
  before: string | undefined;
  after: string | undefined;
  /** What it is, if not a plain file. */
  special: 'submodule' | 'link' | undefined;
}

/** The workspace before and after a change. */
export interface Sides {
  before: Snapshot;
  after: Snapshot;
  /** Sorted. Without files that differ only in their line ends, encoding or mode. */
  files: ChangedFile[];
}

export async function readSides(current: Snapshot, repository: Repository, versions: Versions): Promise<Sides> {
  const toAfter = new Map(versions.fromWorkTree);
  const present = new Set(current.paths());
  for (const { path, after } of versions.changed) {
    // A sparse checkout lacks files that git counts as present.
    if (typeof after === 'object' && !present.has(path)) toAfter.set(path, after);
  }
  const toBefore = new Map(versions.changed.map(({ path, before }) => [path, before]));

  const entries = [...toAfter.values(), ...toBefore.values()].filter(isDefined).filter(isFile);
  const blobs = await repository.read(entries.map(({ oid }) => oid));
  const derive = async (from: Snapshot, to: Map<string, Entry | undefined>): Promise<Snapshot> => {
    const contentOf = (entry?: Entry): Uint8Array | undefined =>
      entry && isFile(entry) ? blobs.get(entry.oid) : undefined;
    return to.size ? from.withFiles(new Map(Array.from(to, ([path, entry]) => [path, contentOf(entry)]))) : from;
  };
  const after = await derive(current, toAfter);
  const before = await derive(after, toBefore);
  return { before, after, files: versions.changed.map((each) => describe(each, before, after)).filter(isDefined) };
}

function describe(versions: PathVersions, old: Snapshot, now: Snapshot): ChangedFile | undefined {
  const { path } = versions;
  const oldMode = versions.before?.mode;
  const newMode = versions.after === 'workTree' ? modeOnDisk(now, path, oldMode) : versions.after?.mode;
  if (!oldMode && !newMode) return undefined;
  const status = !oldMode ? 'added' : !newMode ? 'removed' : 'modified';
  const modes = [oldMode, newMode];
  const special = modes.includes(SUBMODULE_MODE) ? 'submodule' : modes.includes(LINK_MODE) ? 'link' : undefined;
  if (special) return { path, status, before: undefined, after: undefined, special };
  const [before, after] = [oldMode && old.text(path), newMode && now.text(path)];
  return before !== undefined && before === after ? undefined : { path, status, before, after, special };
}

function modeOnDisk(snapshot: Snapshot, path: string, oldMode: string | undefined): string | undefined {
  const file = join(snapshot.root, path);
  const stats = statsOf(file);
  if (stats?.isSymbolicLink()) return LINK_MODE;
  if (stats?.isDirectory()) {
    return oldMode === SUBMODULE_MODE || fs.existsSync(join(file, '.git')) ? SUBMODULE_MODE : undefined;
  }
  return stats || snapshot.text(path) !== undefined ? '100644' : undefined;
}

function statsOf(file: string): fs.Stats | undefined {
  try {
    return fs.lstatSync(file);
  } catch (error) {
    if (['ENOENT', 'ENOTDIR'].includes(codeOf(error) ?? '')) return undefined;
    throw new UserError(`Cannot read ${file}: ${messageOf(error)}`);
  }
}

function isFile({ mode }: Entry): boolean {
  return mode !== SUBMODULE_MODE && mode !== LINK_MODE;
}
