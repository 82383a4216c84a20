import { parentPort, workerData } from 'node:worker_threads';
import type { CacheLocation } from './cache-file';
import { CacheTables } from './cache-tables';
import type { ToStoreThread } from './table-makers';

/** A failure ends the thread, which is how the saver hears of it. */
async function serve(): Promise<void> {
  const port = parentPort!;
  const tables = await CacheTables.open(workerData as CacheLocation);
  port.on('message', (message: ToStoreThread) => {
    switch (message.kind) {
      case 'put':
        return message.files.forEach((file) => tables.put(file));
      case 'compare':
        return port.postMessage([...message.revisions].flatMap(([path, at]) => (tables.holds(path, at) ? [] : path)));
      case 'export': {
        const database = tables.export(message.paths);
        return port.postMessage(database, [database.buffer as ArrayBuffer]);
      }
    }
  });
}

void serve();
