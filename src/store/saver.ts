import { isMainThread } from 'node:worker_threads';
import type { CacheLocation, StoredFile, StoredIndex } from './cache-file';
import { writeCacheFile } from './cache-writer';
import { LocalTables, ThreadTables, type TableMaker } from './table-makers';

export interface Saver {
  /** A file that the next save will probably hold, so that work on it can begin. */
  prepare(file: StoredFile): void;
  /** One at a time. */
  save(index: StoredIndex): Promise<void>;
  /** Drops what was prepared. */
  dispose(): Promise<void>;
}

export class CacheSaver implements Saver {
  private tables: TableMaker | undefined;

  constructor(private readonly location: CacheLocation) {}

  prepare(file: StoredFile): void {
    (this.tables ??= this.startTables()).put(file);
  }

  async save(index: StoredIndex): Promise<void> {
    const tables = this.tables ?? this.startTables();
    this.tables = undefined;
    const database = await tables.export(index.files).finally(() => tables.end());
    await writeCacheFile(this.location, database, index);
  }

  async dispose(): Promise<void> {
    const { tables } = this;
    this.tables = undefined;
    await tables?.end();
  }

  /** An engine in the main thread serves one command, for which a thread's start would be half of the work. */
  private startTables(): TableMaker {
    return isMainThread ? new LocalTables(this.location) : new ThreadTables(this.location);
  }
}
