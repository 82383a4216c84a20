import fs from 'node:fs';
import { join } from 'node:path';
import { isDefined } from '../../../common/collections';
import { codeOf, messageOf, UserError } from '../../../common/errors';
import { REPLACEMENT_CHARACTER } from '../../../common/text';
import { rulesOf, settingsPathsOf, type SettingsFiles } from '../../../indexing/scan/selection';
import type { Snapshot } from '../../../indexing/snapshot';
import { contentOfBytes, type Content } from '../../../indexing/scan/source-text';
import { withIdentsOf } from '../git/conversions';
import { isFile, LINK_MODE, SUBMODULE_MODE, type Entry } from '../git/entries';
import type { Repositories, Versions } from '../git/repositories';
import type { CheckedOutFile } from '../git/repository';
import type { PathVersions } from '../git/versions';

const LOST_EDIT = 'it is not valid UTF-8, and the edit may be in the characters that cannot be read';

export interface ChangedFile {
  path: string;
  status: 'added' | 'removed' | 'modified';
  /** Undefined if that side has no such file, or it is not text. */
  before: string | undefined;
  after: string | undefined;
  /** Set if the path is not a plain file. */
  special: 'submodule' | 'link' | undefined;
  /** Why the two sides of a plain file cannot be compared. */
  obstacle?: string;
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

export async function readSides(current: Snapshot, repositories: Repositories, versions: Versions): Promise<Sides> {
  const toAfter = new Map(versions.fromWorkTree);
  const present = new Set(current.paths());
  for (const { path, after } of versions.changed) {
    // A sparse checkout lacks files that git counts as present.
    if (typeof after === 'object' && !present.has(path)) toAfter.set(path, after);
  }
  const toBefore = new Map(versions.changed.map(({ path, before }) => [path, before]));

  const [newFiles, oldFiles] = await checkOutSides(repositories, [toAfter, toBefore]);
  const derive = async (
    from: Snapshot,
    to: Map<string, Content | undefined>,
    alsoUnder: SettingsFiles[] = [],
  ): Promise<Snapshot> => (to.size || alsoUnder.length ? from.withFiles(to, alsoUnder) : from);
  const contentsOf = (side: Side): Map<string, Content | undefined> =>
    new Map(Array.from(side, ([path, file]) => [path, file && contentOf(file)]));
  const [newContents, oldContents] = [contentsOf(newFiles!), contentsOf(oldFiles!)];

  // A change must not pass a gate by loosening the settings, so it is judged under those of both its sides.
  const changedSettings = settingsPathsOf(current.folders).filter((path) => toBefore.has(path));
  const settingsIn = (side: SettingsFiles): SettingsFiles =>
    new Map(changedSettings.flatMap((path) => (side.has(path) ? [[path, side.get(path)]] : [])));
  const [oldSettings, newSettings] = [settingsIn(oldContents), settingsIn(newContents)];
  const after = await derive(
    current,
    newContents,
    [oldSettings, newSettings].filter(({ size }) => size),
  );
  for (const [path, file] of oldFiles!) {
    const text = file?.hasIdent ? oldContents.get(path)!.text : undefined;
    if (text !== undefined) oldContents.set(path, { text: withIdentsOf(after.text(path) ?? '', text) });
  }
  const before = await derive(after, oldContents);
  const obstacleTo = (path: string): string | undefined => {
    const filtered = [oldFiles!.get(path), newFiles!.get(path)].find((file) => file?.isSmudged);
    return filtered && contentOf(filtered).failure;
  };
  return {
    before,
    after,
    files: versions.changed.map((each) => describe(each, before, after, obstacleTo(each.path))).filter(isDefined),
    newTestFiles: oldSettings.size ? await newTestFilesOf(after, oldSettings) : undefined,
  };
}

/** Undefined stands for a path that is missing on that side, or is no plain file there. */
type Side = Map<string, CheckedOutFile | undefined>;

/** All sides are read together, so that a partial clone needs one fetch. */
async function checkOutSides(repositories: Repositories, sides: Map<string, Entry | undefined>[]): Promise<Side[]> {
  const results = sides.map((side): Side => new Map(Array.from(side.keys(), (path) => [path, undefined])));
  const stored = sides.flatMap((side, i) =>
    [...side].flatMap(([path, entry]) => (entry && isFile(entry) ? { path, oid: entry.oid, into: results[i]! } : [])),
  );
  const files = await repositories.checkOut(stored);
  for (const [i, { path, into }] of stored.entries()) into.set(path, files[i]);
  return results;
}

function contentOf({ bytes, filter }: CheckedOutFile): Content {
  return bytes ? contentOfBytes(bytes) : { failure: `git stores it through the filter "${filter}", which is not run` };
}

async function newTestFilesOf(after: Snapshot, oldSettings: SettingsFiles): Promise<Set<string>> {
  const newSettings = new Map(Array.from(oldSettings.keys(), (path) => [path, { text: after.text(path) }]));
  const [old, now] = [await rulesOf(after.folders, oldSettings, []), await rulesOf(after.folders, newSettings, [])];
  const tests = after.files().filter(({ path, isTest }) => isTest && !old.isTestFile(path));
  return new Set(tests.map(({ path }) => path).filter((path) => now.isTestFile(path) && !after.facts(path)!.isTest));
}

function describe(
  versions: PathVersions,
  old: Snapshot,
  now: Snapshot,
  obstacle: string | undefined,
): ChangedFile | undefined {
  const { path } = versions;
  const oldMode = versions.before?.mode;
  const newMode = versions.after === 'workTree' ? modeOnDisk(now, path, oldMode) : versions.after?.mode;
  if (!oldMode && !newMode) return undefined;
  const status = !oldMode ? 'added' : !newMode ? 'removed' : 'modified';
  const modes = [oldMode, newMode];
  const special = modes.includes(SUBMODULE_MODE) ? 'submodule' : modes.includes(LINK_MODE) ? 'link' : undefined;
  if (special) return { path, status, before: undefined, after: undefined, special };
  if (obstacle) return { path, status, before: undefined, after: undefined, special, obstacle };
  const [before, after] = [oldMode && old.text(path), newMode && now.text(path)];
  if (before === undefined || before !== after) return { path, status, before, after, special };
  if (!before.includes(REPLACEMENT_CHARACTER)) return undefined;
  return { path, status, before: undefined, after: undefined, special, obstacle: LOST_EDIT };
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
