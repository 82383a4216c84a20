import fs from 'node:fs';
import path from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { hashOf, newHash } from '../common/hash';
import type { CacheLocation, StoredFile, StoredIndex } from './cache-file';
import { CACHE_FILE, padded, TRAILER_BYTES, versionOf, type Directory, type Section } from './cache-layout';

const TEMPORARY_FILE = /^blast-radius\.sqlite\.[0-9a-f]+\.tmp$/;
const ABANDONED_AFTER_MS = 10 * 60 * 1000;
/** What is hashed in one turn of the event loop. */
const TURN_BYTES = 8 * 2 ** 20;
const PADDING = new Uint8Array(8);

function withPadding(blobs: readonly Uint8Array[]): Uint8Array[] {
  const parts: Uint8Array[] = [];
  for (const blob of blobs) {
    for (let at = 0; at < blob.length; at += TURN_BYTES) parts.push(blob.subarray(at, at + TURN_BYTES));
    if (padded(blob.length) > blob.length) parts.push(PADDING.subarray(0, padded(blob.length) - blob.length));
  }
  return parts;
}

async function sectionOf(parts: readonly Uint8Array[], after?: Section): Promise<Section> {
  const hash = newHash();
  let length = 0;
  let turnEnd = TURN_BYTES;
  for (const part of parts) {
    hash.update(part);
    if ((length += part.length) < turnEnd) continue;
    await nextTurn();
    turnEnd = length + TURN_BYTES;
  }
  return { start: after ? after.start + after.length : 0, length, checksum: hash.digest('hex') };
}

/** From where the parts lie, with no copy, and in a thread of Node's. */
async function append(descriptor: number, parts: Uint8Array[]): Promise<void> {
  const written = await new Promise<number>((resolve, reject) =>
    fs.writev(descriptor, parts, (error, count) => (error ? reject(error) : resolve(count))),
  );
  // A write that stops short does not say why. The next one does.
  let skipped = 0;
  for (const part of parts) {
    if (skipped + part.length > written) fs.writeFileSync(descriptor, part.subarray(Math.max(0, written - skipped)));
    skipped += part.length;
  }
}

/** Replaces the cache. `tables` is a SQLite file. */
export async function writeCacheFile(location: CacheLocation, tables: Uint8Array, index: StoredIndex): Promise<void> {
  const { cacheFolder } = location;
  const target = path.join(cacheFolder, CACHE_FILE);
  const temporary = `${target}.${hashOf(`${process.pid} ${Math.random()}`).slice(0, 12)}.tmp`;
  const version = versionOf(location.assetsFolder);
  // It holds names and signatures from the user's code.
  fs.mkdirSync(cacheFolder, { recursive: true, mode: 0o700 });
  removeAbandonedFiles(cacheFolder);
  const descriptor = fs.openSync(temporary, 'wx');
  try {
    // No fsync: what a power cut tears fails a checksum.
    await writeContents(descriptor, version, tables, index).finally(() => fs.closeSync(descriptor));
    fs.renameSync(temporary, target);
  } catch (error) {
    fs.rmSync(temporary, { force: true });
    throw error;
  }
}

async function writeContents(
  descriptor: number,
  version: string,
  tables: Uint8Array,
  { files, manifest }: StoredIndex,
): Promise<void> {
  const tableParts = withPadding([tables]);
  const linkParts = withPadding(files.flatMap(({ links, lookups }) => [links, lookups]));
  const factParts = withPadding(files.map(({ facts }) => facts));
  const describe = async (): Promise<Directory> => {
    const tables = await sectionOf(tableParts);
    const links = await sectionOf(linkParts, tables);
    const facts = await sectionOf(factParts, links);
    return { version, tables, links, facts, files: files.map(entryOf), manifest };
  };
  const [, directory] = await Promise.all([append(descriptor, tableParts.concat(linkParts, factParts)), describe()]);
  const json = Buffer.from(JSON.stringify(directory));
  const trailer = Buffer.alloc(TRAILER_BYTES);
  trailer.write(hashOf(json), trailer.writeUInt32LE(json.length));
  fs.writeFileSync(descriptor, Buffer.concat([json, trailer]));
}

function entryOf({ path, hash, revision, links, lookups, facts }: StoredFile): Directory['files'][number] {
  return [path, hash, revision, links.length, lookups.length, facts.length];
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
