import { parentPort, workerData } from 'node:worker_threads';
import type { CacheLocation } from './cache-file';
import { CacheWriter } from './cache-writer';
import type { ToWriter } from './saver';

/** A failure ends the thread, which is how the saver hears of it. */
async function serve(): Promise<void> {
  const port = parentPort!;
  const writer = await CacheWriter.open(workerData as CacheLocation);
  port.on('message', (message: ToWriter) => {
    switch (message.kind) {
      case 'put':
        return message.files.forEach((file) => writer.put(file));
      case 'compare':
        return port.postMessage([...message.revisions].flatMap(([path, at]) => (writer.holds(path, at) ? [] : path)));
      case 'commit':
        writer.commit(message.paths, message.manifest);
        return port.postMessage([]);
    }
  });
}

void serve();
