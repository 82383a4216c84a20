// The store thread: a `CacheWriter` behind messages. A failure ends the thread, which is how `saver.ts` hears of it.
import { parentPort, workerData } from 'node:worker_threads';
import { CacheWriter } from './cache-writer';
import type { ToStoreThread } from './store-thread';
import type { CacheLocation } from './stored-index';

async function serve(): Promise<void> {
  const port = parentPort!;
  const writer = await CacheWriter.open(workerData as CacheLocation);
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
