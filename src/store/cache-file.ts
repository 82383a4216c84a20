import fs from 'node:fs';
import path from 'node:path';
import { codeOf, messageOf } from '../common/errors';
import { hashOf } from '../common/hash';
import { readTable } from './read-table';

/**
 * The cache is one SQLite file with a trailer, which SQLite ignores: the version that wrote it and a checksum.
 * It is only ever replaced whole, by a rename, so readers and writers need no lock.
 */
export const CACHE_FILE = 'blast-radius.sqlite';
const TEMPORARY_FILE = /^blast-radius\.sqlite\.[0-9a-f]+\.tmp$/;
const ABANDONED_AFTER_MS = 10 * 60 * 1000;
const SCHEMA_VERSION = 1;
const HASH_BYTES = 40;

export interface CacheLocation {
  cacheFolder: string;
  assetsFolder: string;
}

/** One file's row in the table `contents`. */
export interface StoredFile {
  path: string;
  hash: string;
  /** Changes whenever any other column does. */
  revision: string;
  facts: Uint8Array;
  lookups: Uint8Array;
  /** An encoded `LinkedFile`, or undefined. */
  links: Uint8Array;
}

export interface StoredIndex {
  manifest: Uint8Array;
  files: StoredFile[];
}

/** Facts and links are worthless once the code that made them changes, so the build counts as well as the schema. */
function versionOf({ assetsFolder }: CacheLocation): string {
  return hashOf(`${SCHEMA_VERSION} `, fs.readFileSync(path.join(assetsFolder, 'build-id.txt')));
}

/** Undefined if there is none. Throws if it cannot be trusted, with a message that completes "The cache ...". */
export function readCacheFile(location: CacheLocation): Buffer | undefined {
  let bytes: Buffer;
  try {
    bytes = fs.readFileSync(path.join(location.cacheFolder, CACHE_FILE));
  } catch (error) {
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') return undefined;
    throw new Error(`cannot be read (${messageOf(error)})`, { cause: error });
  }
  const database = bytes.subarray(0, -2 * HASH_BYTES);
  const trailer = bytes.toString('latin1', database.length);
  const version = trailer.slice(0, HASH_BYTES);
  if (trailer.slice(HASH_BYTES) !== hashOf(database, version)) throw new Error('is damaged');
  if (version !== versionOf(location)) throw new Error('is of another version');
  return database;
}

export function loadIndex(location: CacheLocation): StoredIndex | undefined {
  const database = readCacheFile(location);
  if (!database) return undefined;
  return {
    manifest: readTable(database, 'manifest')[0]![0] as Uint8Array,
    files: readTable(database, 'contents').map(
      ([, path, hash, revision, facts, lookups, links]) =>
        ({ path, hash, revision, facts, lookups, links }) as StoredFile,
    ),
  };
}

export function writeCacheFile(location: CacheLocation, database: Uint8Array): void {
  const { cacheFolder } = location;
  const target = path.join(cacheFolder, CACHE_FILE);
  const temporary = `${target}.${hashOf(`${process.pid} ${Math.random()}`).slice(0, 12)}.tmp`;
  const version = versionOf(location);
  // It holds names and signatures from the user's code.
  fs.mkdirSync(cacheFolder, { recursive: true, mode: 0o700 });
  removeAbandonedFiles(cacheFolder);
  try {
    // No fsync: what a power cut tears fails the checksum.
    fs.writeFileSync(temporary, database, { flag: 'wx' });
    fs.appendFileSync(temporary, version + hashOf(database, version));
    fs.renameSync(temporary, target);
  } finally {
    fs.rmSync(temporary, { force: true });
  }
}

/** What a writer left behind when it was killed. */
function removeAbandonedFiles(cacheFolder: string): void {
  for (const name of fs.readdirSync(cacheFolder)) {
    if (!TEMPORARY_FILE.test(name)) continue;
    const file = path.join(cacheFolder, name);
    const stats = fs.statSync(file, { throwIfNoEntry: false });
    if (stats && Date.now() - stats.mtimeMs > ABANDONED_AFTER_MS) fs.rmSync(file, { force: true });
  }
}
