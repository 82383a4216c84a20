import path from 'node:path';
import { Worker } from 'node:worker_threads';
import type { CacheLocation, StoredFile, StoredIndex } from './cache-file';

export interface Saver {
  /** A file that the next save will probably hold, so that work on it can begin. */
  prepare(file: StoredFile): void;
  /** One at a time. */
  save(index: StoredIndex): Promise<void>;
  /** Drops what was prepared. */
  dispose(): Promise<void>;
}

export type ToWriter =
  | { kind: 'put'; files: StoredFile[] }
  /** Answered with the paths whose revision the writer lacks. */
  | { kind: 'compare'; revisions: Map<string, string> }
  /** Answered with an empty list once the cache is replaced. */
  | { kind: 'commit'; paths: string[]; manifest: Uint8Array };

const FILES_PER_MESSAGE = 32;

/** A thread that serves one save. Ending it is the only way to get sql.js's memory back. */
class WriterThread {
  private readonly worker: Worker;
  private readonly failure: Promise<never>;
  private batch: StoredFile[] = [];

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

  put(file: StoredFile): void {
    if (this.batch.push(file) >= FILES_PER_MESSAGE) this.flush();
  }

  ask(message: ToWriter): Promise<string[]> {
    this.flush();
    this.worker.postMessage(message);
    this.worker.ref();
    return Promise.race([this.failure, new Promise<string[]>((resolve) => this.worker.once('message', resolve))]);
  }

  async end(): Promise<void> {
    await this.worker.terminate();
  }

  private flush(): void {
    this.worker.postMessage({ kind: 'put', files: this.batch } satisfies ToWriter);
    this.batch = [];
  }
}

/** Saves in a thread, so that questions are not kept waiting and a first index writes rows while it still links. */
export class ThreadSaver implements Saver {
  private thread: WriterThread | undefined;

  constructor(private readonly location: CacheLocation) {}

  prepare(file: StoredFile): void {
    (this.thread ??= new WriterThread(this.location)).put(file);
  }

  async save({ files, manifest }: StoredIndex): Promise<void> {
    const thread = this.thread ?? new WriterThread(this.location);
    this.thread = undefined;
    try {
      const revisions = new Map(files.map((file) => [file.path, file.revision]));
      const lacking = new Set(await thread.ask({ kind: 'compare', revisions }));
      for (const file of files) if (lacking.has(file.path)) thread.put(file);
      await thread.ask({ kind: 'commit', paths: [...revisions.keys()], manifest });
    } finally {
      await thread.end();
    }
  }

  async dispose(): Promise<void> {
    await this.thread?.end();
    this.thread = undefined;
  }
}
