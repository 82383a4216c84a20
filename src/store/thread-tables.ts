import path from 'node:path';
import { isMainThread, Worker } from 'node:worker_threads';
import type { CacheLocation } from './cache-file';
import type { TabledFile } from './cache-tables';

export interface StoreThreadData extends CacheLocation {
  /** The process is a command's, and not the editor's. */
  mayChangeFlags: boolean;
}

export type ToStoreThread =
  | { kind: 'put'; files: TabledFile[] }
  /** Answered with the paths whose revision the tables lack. */
  | { kind: 'compare'; revisions: Map<string, string> }
  /** Answered with the SQLite file. */
  | { kind: 'export'; paths: string[] };

const FILES_PER_MESSAGE = 32;

/** The `CacheTables` of one save, in a thread. Nothing waits for it, and ending it is the only way to get sql.js's memory back. */
export class ThreadTables {
  private readonly worker: Worker;
  private readonly failure: Promise<never>;
  private batch: TabledFile[] = [];

  constructor({ cacheFolder, assetsFolder }: CacheLocation) {
    const workerData: StoreThreadData = { cacheFolder, assetsFolder, mayChangeFlags: isMainThread };
    this.worker = new Worker(path.join(assetsFolder, 'store-worker.js'), { workerData, execArgv: [] });
    this.worker.unref();
    this.failure = new Promise((_, reject) => {
      this.worker.on('error', reject);
      this.worker.on('exit', (code) => reject(new Error(`its thread ended with exit code ${code}`)));
    });
    this.failure.catch(() => undefined);
  }

  /** A failure shows in `finish`. */
  put({ path, hash, revision, links }: TabledFile): void {
    if (this.batch.push({ path, hash, revision, links }) >= FILES_PER_MESSAGE) this.flush();
  }

  /** Returns a SQLite file of just these, whether they were put or not, and ends the thread. */
  async finish(files: readonly TabledFile[]): Promise<Uint8Array> {
    try {
      const revisions = new Map(files.map((file) => [file.path, file.revision]));
      const lacking = new Set(await this.ask<string[]>({ kind: 'compare', revisions }));
      for (const file of files) if (lacking.has(file.path)) this.put(file);
      return await this.ask({ kind: 'export', paths: [...revisions.keys()] });
    } finally {
      void this.end();
    }
  }

  async end(): Promise<void> {
    await this.worker.terminate();
  }

  private ask<Answer>(message: ToStoreThread): Promise<Answer> {
    this.flush();
    this.worker.postMessage(message);
    this.worker.ref();
    return Promise.race([this.failure, new Promise<Answer>((resolve) => this.worker.once('message', resolve))]);
  }

  private flush(): void {
    this.worker.postMessage({ kind: 'put', files: this.batch } satisfies ToStoreThread);
    this.batch = [];
  }
}
