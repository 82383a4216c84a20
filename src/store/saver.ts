import { isMainThread } from 'node:worker_threads';
import type { CacheLocation, StoredFile, StoredIndex } from './cache-file';
import { makeTables } from './cache-tables';
import { writeCacheFile } from './cache-writer';
import { ThreadTables } from './thread-tables';

export interface Saver {
  /** A file that the next save will probably hold, so that work on it can begin. */
  prepare(file: StoredFile): void;
  /** One at a time. */
  save(index: StoredIndex): Promise<void>;
  /** Drops what was prepared. */
  dispose(): Promise<void>;
}

export class CacheSaver implements Saver {
  private tables: ThreadTables | undefined;

  constructor(private readonly location: CacheLocation) {}

  /** In a thread, beside the linking. */
  prepare(file: StoredFile): void {
    (this.tables ??= new ThreadTables(this.location)).put(file);
  }

  async save(index: StoredIndex): Promise<void> {
    // An engine in the main thread serves one command, and a few files' rows take less than a thread's start.
    const { location } = this;
    const tables = this.tables ?? (isMainThread ? undefined : new ThreadTables(location));
    this.tables = undefined;
    const database = await (tables ? tables.finish(index.files) : makeTables(location, index.files));
    await writeCacheFile(location, database, index);
  }

  async dispose(): Promise<void> {
    const { tables } = this;
    this.tables = undefined;
    await tables?.end();
  }
}
