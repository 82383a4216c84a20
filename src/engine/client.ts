import path from 'node:path';
import { Worker } from 'node:worker_threads';
import { abortError, untilAborted } from '../common/abort';
import { messageOf, UserError } from '../common/errors';
import type { Answer, Engine, EngineEvents, EngineOptions, QueryName, Request } from './api';
import type { FromEngine, ToEngine } from './messages';

const RESOURCE_LIMITS = { stackSizeMb: 16, maxYoungGenerationSizeMb: 96, maxOldGenerationSizeMb: 4096 };
/** How long `dispose` waits for the cache to be saved. */
const DISPOSAL_MS = 30_000;

interface Question {
  resolve(answer: unknown): void;
  reject(error: Error): void;
}

class EngineThread implements Engine {
  private worker: Worker | undefined;
  private readonly questions = new Map<number, Question>();
  /** Kept here too, for the thread that replaces a crashed one. */
  private readonly unsaved = new Map<string, string>();
  private lastId = 0;
  private disposal: Promise<void> | undefined;

  constructor(
    private readonly options: EngineOptions,
    private readonly events: EngineEvents,
  ) {}

  async ask<Name extends QueryName>(name: Name, request: Request<Name>, signal?: AbortSignal): Promise<Answer<Name>> {
    if (this.disposal || signal?.aborted) throw abortError();
    if (!this.worker) this.start();
    const id = ++this.lastId;
    this.post({ kind: 'ask', id, name, request });
    const answer = new Promise((resolve, reject) => this.questions.set(id, { resolve, reject }));
    try {
      return (await untilAborted(answer, signal)) as Answer<Name>;
    } finally {
      this.questions.delete(id);
      if (signal?.aborted) this.post({ kind: 'cancel', id });
    }
  }

  invalidate(paths?: string[]): void {
    this.post({ kind: 'invalidate', paths });
  }

  setUnsaved(path: string, text: string | undefined): void {
    if (text === undefined) this.unsaved.delete(path);
    else this.unsaved.set(path, text);
    this.post({ kind: 'setUnsaved', path, text });
  }

  dispose(): Promise<void> {
    return (this.disposal ??= new Promise((resolve) => {
      const { worker } = this;
      if (!worker) return resolve();
      const deadline = setTimeout(() => void worker.terminate(), DISPOSAL_MS);
      worker.once('exit', () => {
        clearTimeout(deadline);
        resolve();
      });
      this.post({ kind: 'dispose' });
    }));
  }

  /** With no thread there is nobody to tell: the next one looks at every file anyway. */
  private post(message: ToEngine): void {
    this.worker?.postMessage(message);
  }

  private start(): void {
    const script = path.join(this.options.assetsFolder, 'engine-worker.js');
    const worker = new Worker(script, { workerData: this.options, resourceLimits: RESOURCE_LIMITS, execArgv: [] });
    let cause: string | undefined;
    worker.on('message', (message: FromEngine) => this.receive(message));
    worker.on('error', (error) => (cause = messageOf(error)));
    worker.on('exit', (code) => this.lose(cause ?? `exit code ${code}`));
    this.worker = worker;
    for (const [path, text] of this.unsaved) this.post({ kind: 'setUnsaved', path, text });
  }

  private receive(message: FromEngine): void {
    switch (message.kind) {
      case 'answer':
        return this.questions.get(message.id)?.resolve(message.answer);
      case 'failure': {
        const error = message.isUserError ? new UserError(message.message) : new Error(message.message);
        return this.questions.get(message.id)?.reject(Object.assign(error, message.fields));
      }
      case 'progress':
        return this.events.onProgress?.(message.progress);
      case 'log':
        return this.events.onLog?.(message.message);
      case 'disposed':
        return void this.worker?.terminate();
    }
  }

  private lose(cause: string): void {
    this.worker = undefined;
    const message = `The engine stopped (${cause}). It starts again with the next question.`;
    if (!this.disposal) this.events.onLog?.(message);
    for (const question of this.questions.values())
      question.reject(this.disposal ? abortError() : new UserError(message));
  }
}

/** An engine in a thread of its own, which starts with the first question and again after a crash. */
export function startEngineThread(options: EngineOptions, events: EngineEvents = {}): Engine {
  return new EngineThread(options, events);
}
