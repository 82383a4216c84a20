import fs from 'node:fs';
import path from 'node:path';
import { codeOf, messageOf } from '../common/errors';
import { hashOf, newHash } from '../common/hash';
import type { CacheLocation } from './cache-file';
import { CACHE_FILE, TRAILER_BYTES, versionOf, type Directory, type Section } from './cache-layout';

/** Small enough to be hashed while the processor still holds it. */
const CHUNK_BYTES = 256 * 1024;

/** Its message completes "The cache ...". */
class CacheFault extends Error {}

/** One version of the cache, whatever replaces it while it is open. Every method may throw a `CacheFault`. */
export class CacheReader {
  readonly directory: Directory;

  private constructor(
    private readonly descriptor: number,
    version: string,
  ) {
    const end = fs.fstatSync(descriptor).size - TRAILER_BYTES;
    const trailer = this.fill(Buffer.alloc(TRAILER_BYTES), end);
    const length = trailer.readUInt32LE();
    if (length > end) throw new CacheFault('is damaged');
    const json = this.read({ start: end - length, length, checksum: trailer.toString('latin1', 4) });
    this.directory = JSON.parse(json.toString()) as Directory;
    if (this.directory.version !== version) throw new CacheFault('is of another version');
  }

  /** Undefined if there is no cache. */
  static open(location: CacheLocation): CacheReader | undefined {
    let descriptor: number | undefined;
    try {
      descriptor = fs.openSync(path.join(location.cacheFolder, CACHE_FILE), 'r');
      return new CacheReader(descriptor, versionOf(location.assetsFolder));
    } catch (error) {
      if (descriptor !== undefined) fs.closeSync(descriptor);
      else if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') return undefined;
      throw faultOf(error);
    }
  }

  /** Into shared memory, so that a part of it passes to another thread without a copy of the whole. */
  read(section: Section): Buffer {
    const bytes = this.fill(Buffer.from(new SharedArrayBuffer(section.length)), section.start);
    if (hashOf(bytes) !== section.checksum) throw new CacheFault('is damaged');
    return bytes;
  }

  check({ start, length, checksum }: Section): void {
    const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
    const hash = newHash();
    for (let at = 0; at < length; at += CHUNK_BYTES) hash.update(this.fill(chunk.subarray(0, length - at), start + at));
    if (hash.digest('hex') !== checksum) throw new CacheFault('is damaged');
  }

  close(): void {
    fs.closeSync(this.descriptor);
  }

  private fill(bytes: Buffer, position: number): Buffer {
    try {
      for (let done = 0; done < bytes.length;) {
        const count =
          position < 0 ? 0 : fs.readSync(this.descriptor, bytes, done, bytes.length - done, position + done);
        if (!count) throw new CacheFault('is damaged');
        done += count;
      }
      return bytes;
    } catch (error) {
      throw faultOf(error);
    }
  }
}

function faultOf(error: unknown): CacheFault {
  return error instanceof CacheFault ? error : new CacheFault(`cannot be read (${messageOf(error)})`, { cause: error });
}

/** SQLite's pages, if there is a cache and they are sound. */
export function readTables(location: CacheLocation): Uint8Array | undefined {
  let reader: CacheReader | undefined;
  try {
    reader = CacheReader.open(location);
    return reader?.read(reader.directory.tables);
  } catch {
    // They are about to be replaced, and whoever loaded the cache has said why.
    return undefined;
  } finally {
    reader?.close();
  }
}
