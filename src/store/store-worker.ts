// The store thread: a `CacheWriter` behind messages. A failure ends the thread, which is how `saver.ts` hears of it.
import { parentPort, workerData } from 'node:worker_threads';
import { CacheWriter } from './cache-writer';
import type { StoreThreadData, ToStoreThread } from './store-thread';

async function serve(): Promise<void> {
  const port = parentPort!;
  const writer = await CacheWriter.open(...(workerData as StoreThreadData));
  port.on('message', (message: ToStoreThread) => {
    switch (message.kind) {
      case 'put':
        return message.files.forEach((file) => writer.put(file));
      case 'lacking':
        return port.postMessage(writer.lacking(message.revisions));
      case 'write':
        writer.write(message.paths, message.manifest, message.joinedEdges);
        return port.postMessage('written');
    }
  });
}

void serve();
