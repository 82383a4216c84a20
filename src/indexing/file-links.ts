import { hashOf } from '../common/hash';
import type { LinkedFile } from '../graph/model';
import { pack } from '../graph/packed/pack';
import { unpack, type PackedFile } from '../graph/packed/packed-file';
import type { StoredFile } from '../store/cache-file';
import type { SkippedFile } from './snapshot';

/** One file's facts as they come from a parser thread or the cache. */
export interface ExtractedFile {
  hash: string;
  /** Encoded `FileFacts`. */
  facts: Uint8Array;
  provides: string[];
}

/** What can be said about a linked file without decoding it. */
export interface LinkSummary {
  symbols: number;
  edges: number;
  /** Of its first syntax error. */
  errorLine: number | undefined;
  /** Why it could not be linked. */
  failure: string | undefined;
  /** The configuration that linking it could not read. */
  problems: readonly SkippedFile[];
}

/** A file's links as bytes, which is how they are stored and pass between threads. */
export class EncodedFile {
  private unpacked: PackedFile | undefined;

  constructor(readonly bytes: Uint8Array) {}

  /** Undefined for a file that failed to link. */
  get(): PackedFile | undefined {
    return (this.unpacked ??= unpack(this.bytes));
  }
}

export interface FileLinks {
  file: EncodedFile;
  summary: LinkSummary;
  /** Sorted keys of all that linking looked at, found or not. */
  lookups: Int32Array;
  /** Equal for equal content, edges and lookups. */
  revision: string;
}

export interface LinkResult {
  file?: LinkedFile;
  lookups?: Int32Array;
  problems?: readonly SkippedFile[];
  failure?: string;
}

function bytesOf(keys: Int32Array): Uint8Array {
  return new Uint8Array(keys.buffer, keys.byteOffset, keys.byteLength);
}

export function sealLinks(hash: string, result: LinkResult): FileLinks {
  const { file, failure, problems = [], lookups = new Int32Array() } = result;
  const bytes = file ? pack(file) : new Uint8Array();
  const errorLine = file?.blindSpots.find((spot) => spot.kind === 'syntaxError')?.line;
  return {
    file: new EncodedFile(bytes),
    summary: { symbols: file?.symbols.length ?? 0, edges: file?.edges.length ?? 0, errorLine, failure, problems },
    lookups,
    revision: hashOf(hash, bytes, bytesOf(lookups)),
  };
}

export function toStored(path: string, { hash, facts }: ExtractedFile, links: FileLinks): StoredFile {
  return { path, hash, revision: links.revision, facts, lookups: bytesOf(links.lookups), links: links.file.bytes };
}

export function fromStored({ links, lookups, revision }: StoredFile, summary: LinkSummary): FileLinks {
  const keys = new Int32Array(lookups.buffer, lookups.byteOffset, lookups.length / Int32Array.BYTES_PER_ELEMENT);
  return { file: new EncodedFile(links), summary, lookups: keys, revision };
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
