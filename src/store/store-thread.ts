import path from 'node:path';
import { Worker } from 'node:worker_threads';
import type { CacheWriter, Revisions } from './cache-writer';
import type { JoinedEdgeRow, SaveLocation, StoredFile } from './stored-index';

export type StoreThreadData = Parameters<typeof CacheWriter.open>;

/** One for each method of `CacheWriter`. All but `put` are answered. */
export type ToStoreThread =
  | { kind: 'put'; files: StoredFile[] }
  | { kind: 'lacking'; revisions: Revisions }
  | { kind: 'write'; paths: readonly string[]; manifest: unknown; joinedEdges: readonly JoinedEdgeRow[] };

const FILES_PER_MESSAGE = 32;

/** A `CacheWriter` in a thread of its own. A failure of `put` shows in the next call that is answered. */
export class StoreThread {
  private readonly worker: Worker;
  private readonly failure: Promise<never>;
  private batch: StoredFile[] = [];

  constructor({ cacheFolder, assetsFolder, startFolder }: SaveLocation, factsBytes?: number) {
    const workerData: StoreThreadData = [{ cacheFolder, assetsFolder, startFolder }, factsBytes];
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

  lacking(revisions: Revisions): Promise<string[]> {
    return this.ask({ kind: 'lacking', revisions });
  }

  async write(paths: readonly string[], manifest: unknown, joinedEdges: readonly JoinedEdgeRow[]): Promise<void> {
    await this.ask({ kind: 'write', paths, manifest, joinedEdges });
  }

  async close(): Promise<void> {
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
