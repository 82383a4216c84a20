// Facts and stored links are compressed, since a save holds the whole cache in memory twice.
import { gunzipSync, gzipSync, constants } from 'node:zlib';

/** The result has a buffer of its own, so that sending it to another thread copies nothing else. */
export function compress(bytes: Uint8Array): Uint8Array {
  return new Uint8Array(gzipSync(bytes, { level: constants.Z_BEST_SPEED }));
}

/** The gzip format ends with the length of what it holds (RFC 1952). */
export function expandedLength(compressed: Uint8Array): number {
  return new DataView(compressed.buffer, compressed.byteOffset).getUint32(compressed.length - 4, true);
}

/** One chunk has room for the whole result, so nothing is copied. */
export function expand(compressed: Uint8Array): Buffer {
  return gunzipSync(compressed, { chunkSize: expandedLength(compressed) + constants.Z_MIN_CHUNK });
}
