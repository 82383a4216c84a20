import { padded } from './cache-layout';
import { CacheReader } from './cache-reader';

/** A command has ended by then. An engine that runs on lets go of the file: Windows cannot replace an open one. */
const OPEN_MS = 1000;

export interface CacheLocation {
  cacheFolder: string;
  assetsFolder: string;
}

export interface StoredFile {
  path: string;
  hash: string;
  /** Changes whenever any other field does. */
  revision: string;
  facts: Uint8Array;
  lookups: Uint8Array;
  /** For `unpack`. */
  links: Uint8Array;
}

export interface StoredIndex {
  /** Anything that JSON can hold. */
  manifest: unknown;
  files: StoredFile[];
}

/** An index whose facts are read on first use. They are most of the cache, and a walk has no need of them. */
export class OpenIndex implements StoredIndex {
  readonly manifest: unknown;
  readonly files: StoredFile[];
  /** Set once the rest of the cache has proved unsound. Every file's `facts` then throws it. */
  fault: Error | undefined;
  private facts: Buffer | undefined;
  private readonly timer: NodeJS.Timeout;

  /** Undefined if there is no cache. Throws if it cannot be trusted, with a message that completes "The cache ...". */
  static open(location: CacheLocation): OpenIndex | undefined {
    const reader = CacheReader.open(location);
    try {
      return reader && new OpenIndex(reader);
    } catch (error) {
      reader!.close();
      throw error;
    }
  }

  private constructor(private readonly reader: CacheReader) {
    const { directory } = reader;
    const { buffer } = reader.read(directory.links);
    const factsAt = (start: number, length: number): Uint8Array => {
      this.readRest();
      if (this.fault) throw this.fault;
      return this.facts!.subarray(start, start + length);
    };
    let linksEnd = 0;
    let factsEnd = 0;
    const nextBlob = (length: number): Uint8Array => {
      const blob = new Uint8Array(buffer, linksEnd, length);
      linksEnd += padded(length);
      return blob;
    };
    this.manifest = directory.manifest;
    this.files = directory.files.map(([path, hash, revision, links, lookups, facts]) => {
      const factsStart = factsEnd;
      factsEnd += padded(facts);
      return {
        path,
        hash,
        revision,
        links: nextBlob(links),
        lookups: nextBlob(lookups),
        get facts() {
          return factsAt(factsStart, facts);
        },
      };
    });
    this.timer = setTimeout(() => this.readRest(), OPEN_MS).unref();
  }

  /** Reads the facts, checks the tables and closes the file. */
  readRest(): void {
    if (this.facts || this.fault) return;
    const { reader } = this;
    clearTimeout(this.timer);
    try {
      reader.check(reader.directory.tables);
      this.facts = reader.read(reader.directory.facts);
    } catch (error) {
      this.fault = error as Error;
    } finally {
      reader.close();
    }
  }
}
