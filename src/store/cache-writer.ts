import fs from 'node:fs';
import path from 'node:path';
import { hashOf, newHash } from '../common/hash';
import type { CacheLocation, StoredIndex } from './cache-file';
import { CACHE_FILE, padded, TRAILER_BYTES, versionOf, type Directory, type Section } from './cache-layout';

const TEMPORARY_FILE = /^blast-radius\.sqlite\.[0-9a-f]+\.tmp$/;
const ABANDONED_AFTER_MS = 10 * 60 * 1000;
/** What is hashed in one turn of the event loop, while the batch before it is written. */
const BATCH_BYTES = 2 ** 20;
const PADDING = new Uint8Array(8);

/** Writes blobs from where they lie, with no copy. */
class SectionWriter {
  private end = 0;
  private batch: Uint8Array[] = [];
  private batchBytes = 0;
  /** Resolves to the error, if there is one. */
  private lastWrite: Promise<unknown> = Promise.resolve();

  constructor(private readonly descriptor: number) {}

  async section(blobs: readonly Uint8Array[]): Promise<Section> {
    const start = this.end;
    const hash = newHash();
    for (const blob of blobs) {
      const padding = padded(blob.length) - blob.length;
      for (const part of padding ? [blob, PADDING.subarray(0, padding)] : [blob]) {
        hash.update(part);
        this.add(part);
      }
      if (this.batchBytes >= BATCH_BYTES) await this.startWrite();
    }
    return { start, length: this.end - start, checksum: hash.digest('hex') };
  }

  async finish(directory: Directory): Promise<void> {
    const json = Buffer.from(JSON.stringify(directory));
    const trailer = Buffer.alloc(TRAILER_BYTES);
    trailer.write(hashOf(json), trailer.writeUInt32LE(json.length));
    this.add(json);
    this.add(trailer);
    await this.startWrite();
    await this.endWrite();
  }

  private add(bytes: Uint8Array): void {
    this.batch.push(bytes);
    this.batchBytes += bytes.length;
    this.end += bytes.length;
  }

  private async startWrite(): Promise<void> {
    await this.endWrite();
    this.lastWrite = writeAll(this.descriptor, this.batch, this.batchBytes).catch((error: unknown) => error);
    this.batch = [];
    this.batchBytes = 0;
  }

  private async endWrite(): Promise<void> {
    const error = await this.lastWrite;
    if (error) throw error;
  }
}

async function writeAll(descriptor: number, parts: Uint8Array[], length: number): Promise<void> {
  const written = await new Promise<number>((resolve, reject) =>
    fs.writev(descriptor, parts, (error, count) => (error ? reject(error) : resolve(count))),
  );
  // A write that stops short does not say why. The next one does.
  if (written < length) fs.writeFileSync(descriptor, Buffer.concat(parts).subarray(written));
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
  const writer = new SectionWriter(descriptor);
  const pages = Array.from({ length: Math.ceil(tables.length / BATCH_BYTES) }, (_, index) =>
    tables.subarray(index * BATCH_BYTES, (index + 1) * BATCH_BYTES),
  );
  const facts = files.map((file) => file.facts);
  await writer.finish({
    version,
    tables: await writer.section(pages),
    links: await writer.section(files.flatMap(({ links, lookups }) => [links, lookups])),
    facts: await writer.section(facts),
    files: files.map(({ path, hash, revision, links, lookups }, index) => {
      return [path, hash, revision, links.length, lookups.length, facts[index]!.length];
    }),
    manifest,
  });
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
