import { parentPort, workerData } from 'node:worker_threads';
import { CacheTables } from './cache-tables';
import { loadSqlite } from './sqlite';
import type { StoreThreadData, ToStoreThread } from './thread-tables';

/** A failure ends the thread, which is how the saver hears of it. */
async function serve(): Promise<void> {
  const port = parentPort!;
  const { mayChangeFlags, ...location } = workerData as StoreThreadData;
  const tables = new CacheTables(await loadSqlite(location.assetsFolder, mayChangeFlags), location);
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
