import { parentPort, workerData } from 'node:worker_threads';
import { messageOf, UserError } from '../common/errors';
import type { EngineOptions } from './api';
import { createEngine } from './engine';
import type { FromEngine, ToEngine } from './messages';

const post = (message: FromEngine): void => parentPort!.postMessage(message);
const options: EngineOptions = { ...(workerData as EngineOptions), isLongLived: true };
const engine = createEngine(options, {
  onProgress: (progress) => post({ kind: 'progress', progress }),
  onLog: (message) => post({ kind: 'log', message }),
});
const questions = new Map<number, AbortController>();

async function answer({ id, name, request }: Extract<ToEngine, { kind: 'ask' }>): Promise<void> {
  const question = new AbortController();
  questions.set(id, question);
  try {
    post({ kind: 'answer', id, answer: await engine.ask(name, request as never, question.signal) });
  } catch (error) {
    const fields = error instanceof Error ? { ...error, name: error.name, stack: error.stack } : {};
    post({ kind: 'failure', id, isUserError: error instanceof UserError, message: messageOf(error), fields });
  } finally {
    questions.delete(id);
  }
}

parentPort!.on('message', (message: ToEngine) => {
  switch (message.kind) {
    case 'ask':
      return void answer(message);
    case 'cancel':
      return questions.get(message.id)?.abort();
    case 'invalidate':
      return engine.invalidate(message.paths);
    case 'setUnsaved':
      return engine.setUnsaved(message.path, message.text);
    case 'dispose':
      return void engine.dispose().finally(() => post({ kind: 'disposed' }));
  }
});
