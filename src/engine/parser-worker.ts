import os from 'node:os';
import { parentPort, workerData } from 'node:worker_threads';
import { SourceParser } from '../syntax/parser';
import { performJob, type JobRequest } from './jobs';

const NICENESS = 5;

/**
 * The engine links while these threads parse, and its work cannot be shared out, so with few cores it must come first.
 * Only on Linux is a priority the thread's own and not the whole process's.
 */
function giveWay(): void {
  try {
    if (process.platform === 'linux')
      os.setPriority(Math.min(os.getPriority() + NICENESS, os.constants.priority.PRIORITY_LOW));
  } catch {
    // A sandbox may forbid it.
  }
}

async function serve(): Promise<void> {
  giveWay();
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
