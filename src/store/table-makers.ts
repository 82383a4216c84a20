// The two places where the tables of a save can be made.
import path from 'node:path';
import { Worker } from 'node:worker_threads';
import type { CacheLocation } from './cache-file';
import { CacheTables, type TabledFile } from './cache-tables';

export interface TableMaker {
  /** A failure shows in `export`. */
  put(file: TabledFile): void;
  /** A SQLite file of just these, whether they were put or not. Called once. */
  export(files: readonly TabledFile[]): Promise<Uint8Array>;
  /** Never fails. */
  end(): Promise<void>;
}

export class LocalTables implements TableMaker {
  private readonly opened: Promise<CacheTables>;
  private lastPut: Promise<unknown>;

  constructor(location: CacheLocation) {
    this.lastPut = this.opened = CacheTables.open(location);
    this.lastPut.catch(() => undefined);
  }

  put(file: TabledFile): void {
    this.lastPut = this.lastPut.then(async () => (await this.opened).put(file));
    this.lastPut.catch(() => undefined);
  }

  async export(files: readonly TabledFile[]): Promise<Uint8Array> {
    await this.lastPut;
    const tables = await this.opened;
    for (const file of files) tables.put(file);
    return tables.export(files.map((file) => file.path));
  }

  async end(): Promise<void> {
    await Promise.allSettled([this.lastPut]);
    await Promise.allSettled([this.opened.then((tables) => tables.close())]);
  }
}

export type ToStoreThread =
  | { kind: 'put'; files: TabledFile[] }
  /** Answered with the paths whose revision the tables lack. */
  | { kind: 'compare'; revisions: Map<string, string> }
  /** Answered with the SQLite file. */
  | { kind: 'export'; paths: string[] };

const FILES_PER_MESSAGE = 32;

/** Questions do not wait for it, and ending it is the only way to get sql.js's memory back. */
export class ThreadTables implements TableMaker {
  private readonly worker: Worker;
  private readonly failure: Promise<never>;
  private batch: TabledFile[] = [];

  constructor({ cacheFolder, assetsFolder }: CacheLocation) {
    const workerData: CacheLocation = { cacheFolder, assetsFolder };
    this.worker = new Worker(path.join(assetsFolder, 'store-worker.js'), { workerData, execArgv: [] });
    this.worker.unref();
    this.failure = new Promise((_, reject) => {
      this.worker.on('error', reject);
      this.worker.on('exit', (code) => reject(new Error(`its thread ended with exit code ${code}`)));
    });
    this.failure.catch(() => undefined);
  }

  put({ path, hash, revision, links }: TabledFile): void {
    if (this.batch.push({ path, hash, revision, links }) >= FILES_PER_MESSAGE) this.flush();
  }

  async export(files: readonly TabledFile[]): Promise<Uint8Array> {
    const revisions = new Map(files.map((file) => [file.path, file.revision]));
    const lacking = new Set(await this.ask<string[]>({ kind: 'compare', revisions }));
    for (const file of files) if (lacking.has(file.path)) this.put(file);
    return this.ask({ kind: 'export', paths: [...revisions.keys()] });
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
