// The cache on disk: one ordinary SQLite file, which sql.js reads and writes whole.
//
// SQLite does not notice a changed byte inside a value, and the engine trusts the BLOBs that it loads. So the file
// carries a checksum of all its bytes, which is verified before SQLite sees any of them. It lies in `user_version`, a
// field of the header that SQLite leaves to the application (https://www.sqlite.org/fileformat.html).
//
// Several processes may share a cache without a lock. A writer fills a temporary file and renames it over the old one,
// so a reader gets one whole version or the other, and the last writer wins. An older index does no harm, because
// whoever loads it compares it with the files on disk.
import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { codeOf, messageOf } from '../common/errors';
import { newHash } from '../common/hash';

export const CACHE_FILE = 'blast-radius.sqlite';

const TEMPORARY_FILE = /^blast-radius\.sqlite\.[0-9a-f]+\.tmp$/;
const ABANDONED_AFTER_MS = 10 * 60 * 1000;

const SQLITE_MAGIC = 'SQLite format 3\0';
const HEADER_BYTES = 100;
/** Byte offsets in SQLite's header. Both fields are 32 bits, big-endian. */
const Header = { UserVersion: 60, ApplicationId: 68 } as const;
/** "BlRa" in ASCII. It marks a file that has a checksum. */
const APPLICATION_ID = 0x426c5261;

/** Why a cache cannot be used. The message completes "The cache ...". */
export class CacheFault extends Error {}

/** The first 32 bits of the hash of every byte but those that hold the checksum. */
function checksumOf(bytes: Buffer): number {
  const hash = newHash().update(bytes.subarray(0, Header.UserVersion));
  return hash
    .update(bytes.subarray(Header.UserVersion + 4))
    .digest()
    .readUInt32BE();
}

/** Returns undefined if there is no cache. Throws a `CacheFault` unless the bytes are exactly those that were saved. */
export function readCacheFile(cacheFolder: string): Buffer | undefined {
  let bytes: Buffer;
  try {
    bytes = fs.readFileSync(path.join(cacheFolder, CACHE_FILE));
  } catch (error) {
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') return undefined;
    throw new CacheFault(`cannot be read (${messageOf(error)})`, { cause: error });
  }
  const isSqlite = bytes.length >= HEADER_BYTES && bytes.toString('latin1', 0, SQLITE_MAGIC.length) === SQLITE_MAGIC;
  if (isSqlite && bytes.readUInt32BE(Header.ApplicationId) !== APPLICATION_ID)
    throw new CacheFault('is of another version');
  if (!isSqlite || bytes.readUInt32BE(Header.UserVersion) !== checksumOf(bytes)) throw new CacheFault('is damaged');
  return bytes;
}

/** Replaces the cache with `database`, a SQLite file, whose header is changed in place. A failure leaves the old one. */
export function writeCacheFile(cacheFolder: string, database: Uint8Array): void {
  const bytes = Buffer.from(database.buffer, database.byteOffset, database.length);
  bytes.writeUInt32BE(APPLICATION_ID, Header.ApplicationId);
  bytes.writeUInt32BE(checksumOf(bytes), Header.UserVersion);

  const target = path.join(cacheFolder, CACHE_FILE);
  const temporary = `${target}.${randomBytes(6).toString('hex')}.tmp`;
  // The folder is private, as the cache holds names and signatures from the user's code.
  fs.mkdirSync(cacheFolder, { recursive: true, mode: 0o700 });
  removeAbandonedFiles(cacheFolder);
  try {
    // There is no fsync: a file that a power cut has torn fails its checksum.
    fs.writeFileSync(temporary, bytes, { flag: 'wx' });
    fs.renameSync(temporary, target);
  } catch (error) {
    fs.rmSync(temporary, { force: true });
    throw error;
  }
}

/** Removes the temporary files of writers that were killed. */
function removeAbandonedFiles(cacheFolder: string): void {
  for (const name of fs.readdirSync(cacheFolder)) {
    if (!TEMPORARY_FILE.test(name)) continue;
    const file = path.join(cacheFolder, name);
    const stats = fs.statSync(file, { throwIfNoEntry: false });
    if (stats && Date.now() - stats.mtimeMs > ABANDONED_AFTER_MS) fs.rmSync(file, { force: true });
  }
}
