// The script of each parser thread. parser-pool.ts starts them.
import { parentPort, workerData } from 'node:worker_threads';
import { SourceParser } from '../syntax/parser';
import { performJob, type JobRequest } from './jobs';

async function serve(): Promise<void> {
  const port = parentPort!;
  const parser = await SourceParser.create((workerData as { assetsFolder: string }).assetsFolder);
  // One at a time and in order: the pool blames the oldest unanswered job for a crash.
  let previous = Promise.resolve();
  port.on('message', (request: JobRequest) => {
    previous = previous.then(async () => port.postMessage(await performJob(parser, request)));
  });
  port.postMessage('ready');
}

void serve();
