import fs from 'node:fs';
import { join } from 'node:path';
import { isDefined } from '../../../common/collections';
import { codeOf, messageOf, UserError } from '../../../common/errors';
import { matcherOf } from '../../../indexing/scan/globs';
import { rulesOf } from '../../../indexing/scan/selection';
import { SETTINGS_FILE } from '../../../indexing/scan/settings-file';
import type { Snapshot } from '../../../indexing/snapshot';
import { contentOfBytes } from '../../../indexing/scan/source-text';
import { LINK_MODE, SUBMODULE_MODE, type Entry, type Repository } from '../git/repository';
import type { PathVersions, Versions } from '../git/versions';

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
  /** The files that are tests only by a glob which the change itself adds to the settings. */
  newTestFiles?: ReadonlySet<string>;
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
  const contentOf = (entry?: Entry): Uint8Array | undefined =>
    entry && isFile(entry) ? blobs.get(entry.oid) : undefined;
  const derive = async (
    from: Snapshot,
    to: Map<string, Entry | undefined>,
    alsoUnder: (Uint8Array | undefined)[] = [],
  ): Promise<Snapshot> => {
    const contents = new Map(Array.from(to, ([path, entry]) => [path, contentOf(entry)]));
    return to.size || alsoUnder.length ? from.withFiles(contents, alsoUnder) : from;
  };
  // A change must not pass a gate by loosening the settings, so it is judged under those of both its sides.
  const settingsIn = (side: Map<string, Entry | undefined>): (Uint8Array | undefined)[] =>
    toBefore.has(SETTINGS_FILE) && side.has(SETTINGS_FILE) ? [contentOf(side.get(SETTINGS_FILE))] : [];
  const after = await derive(current, toAfter, [...settingsIn(toBefore), ...settingsIn(toAfter)]);
  const before = await derive(after, toBefore);
  return {
    before,
    after,
    files: versions.changed.map((each) => describe(each, before, after)).filter(isDefined),
    newTestFiles: toBefore.has(SETTINGS_FILE)
      ? await newTestFilesOf(after, contentOf(toBefore.get(SETTINGS_FILE)))
      : undefined,
  };
}

async function newTestFilesOf(after: Snapshot, oldSettings: Uint8Array | undefined): Promise<Set<string>> {
  const old = await rulesOf(oldSettings && contentOfBytes(oldSettings), []);
  const tests = after.files().filter(({ path, isTest }) => isTest && !old.isTestFile(path));
  const isNamedTest = await matcherOf(after.settings.testFiles);
  return new Set(tests.map(({ path }) => path).filter((path) => isNamedTest(path) && !after.facts(path)!.isTest));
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
