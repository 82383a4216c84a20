import { hashOf } from '../common/hash';
import type { LinkedFile } from '../graph/model';
import type { StoredFile } from '../store/cache-file';
import { decode } from '../store/decode';
import { encodeTree } from '../store/encode';
import type { SkippedFile } from './snapshot';

/** One file's facts as they come from a parser thread or the cache. */
export interface ExtractedFile {
  hash: string;
  /** Encoded `FileFacts`. */
  facts: Uint8Array;
  provides: string[];
}

export interface LinkResult {
  /** Undefined if linking failed. */
  file: LinkedFile | undefined;
  failure: string | undefined;
  /** The configuration that linking this file could not read. */
  problems: readonly SkippedFile[];
}

export interface FileLinks extends LinkResult {
  /** Sorted keys of all that linking looked at, found or not. */
  lookups: Int32Array;
  encoded: Uint8Array;
  /** Equal for equal content, links and lookups. */
  revision: string;
}

function bytesOf(keys: Int32Array): Uint8Array {
  return new Uint8Array(keys.buffer, keys.byteOffset, keys.byteLength);
}

export function sealLinks(hash: string, result: LinkResult, lookups: Int32Array): FileLinks {
  const encoded = encodeTree(result);
  return { ...result, lookups, encoded, revision: hashOf(hash, encoded, bytesOf(lookups)) };
}

export function toStored(path: string, { hash, facts }: ExtractedFile, links: FileLinks): StoredFile {
  return { path, hash, revision: links.revision, facts, lookups: bytesOf(links.lookups), links: links.encoded };
}

export function fromStored({ links, lookups, revision }: StoredFile): FileLinks {
  // Copied, as the row's bytes need not be aligned.
  const keys = new Int32Array(new Uint8Array(lookups).buffer);
  return { ...decode<LinkResult>(links), lookups: keys, encoded: links, revision };
}

export function looksAtAny({ lookups }: FileLinks, keys: ReadonlySet<number>): boolean {
  if (keys.size * 4 > lookups.length) return lookups.some((key) => keys.has(key));
  for (const key of keys) {
    let low = 0;
    for (let high = lookups.length; low < high;) {
      const middle = (low + high) >>> 1;
      if (lookups[middle]! < key) low = middle + 1;
      else high = middle;
    }
    if (lookups[low] === key) return true;
  }
  return false;
}
