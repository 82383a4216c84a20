// Decides where a save runs. The store thread is used for a large update, whose rows it inserts while the engine is
// still linking, and by an engine that lives on, whose questions must not wait and which gets sql.js's memory back when
// the thread ends. A command saves a small update itself, as starting a thread would take longer than the save.
import { CacheWriter } from './cache-writer';
import { StoreThread } from './store-thread';
import type { SaveLocation, StoredFile, StoredIndex } from './stored-index';

export interface Saver {
  /** The index was started from the cache in this folder, so the first save can be too. */
  startFrom?(cacheFolder: string): void;
  /** A file that the next save will probably hold, so that work on it can begin, and the size of all files' facts. */
  prepare(file: StoredFile, factsBytes: number): void;
  /** One at a time. */
  save(index: StoredIndex): Promise<void>;
  /** Drops what was prepared. */
  dispose(): Promise<void>;
}

export class CacheSaver implements Saver {
  private prepared: StoreThread | undefined;

  constructor(private options: SaveLocation & { isLongLived?: boolean }) {}

  startFrom(startFolder: string): void {
    this.options = { ...this.options, startFolder };
  }

  prepare(file: StoredFile, factsBytes: number): void {
    (this.prepared ??= new StoreThread(this.options, factsBytes)).put(file);
  }

  async save({ files, manifest, joinedEdges = [] }: StoredIndex): Promise<void> {
    const { options, prepared } = this;
    this.prepared = undefined;
    const writer = prepared ?? (options.isLongLived ? new StoreThread(options) : await CacheWriter.open(options));
    try {
      const revisions = new Map(files.map((file) => [file.path, file.revision]));
      const lacking = new Set(await writer.lacking(revisions));
      for (const file of files) if (lacking.has(file.path)) writer.put(file);
      await writer.write([...revisions.keys()], manifest, joinedEdges);
    } finally {
      await writer.close();
    }
  }

  async dispose(): Promise<void> {
    const { prepared } = this;
    this.prepared = undefined;
    await prepared?.close();
  }
}
