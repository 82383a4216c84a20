import { hashOf } from '../common/hash';
import type { LinkedFile } from '../graph/model';
import { pack } from '../graph/packed/pack';
import { unpack, type PackedFile } from '../graph/packed/packed-file';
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
  /** A hash of the file's text and of the three fields above. */
  revision: string;
}

export interface LinkResult {
  file?: LinkedFile;
  lookups?: Int32Array;
  problems?: readonly SkippedFile[];
  failure?: string;
}

export function bytesOf(keys: Int32Array): Uint8Array {
  return new Uint8Array(keys.buffer, keys.byteOffset, keys.byteLength);
}

/** Packs the linker's result for one file. `hash` is that of the file's text. */
export function sealLinks(hash: string, result: LinkResult): FileLinks {
  const { file, failure, problems = [], lookups = new Int32Array() } = result;
  const bytes = file ? pack(file) : new Uint8Array();
  const errorLine = file?.blindSpots.find((spot) => spot.kind === 'syntaxError')?.line;
  const summary = { symbols: file?.symbols.length ?? 0, edges: file?.edges.length ?? 0, errorLine, failure, problems };
  const revision = hashOf(hash + JSON.stringify(summary), bytes, bytesOf(lookups));
  return { file: new EncodedFile(bytes), summary, lookups, revision };
}

/** Whether linking the file looked up any of these keys. */
export function looksAtAny({ lookups }: FileLinks, keys: ReadonlySet<number>): boolean {
  // For few keys, a binary search for each is quicker than a pass over the lookups.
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
