// The engine's side of its process: it answers the messages of client.ts until it is disposed or its parent is gone.
import Module from 'node:module';
import { messageOf, UserError } from '../common/errors';
import type { Engine, EngineEvents, EngineOptions } from './api';
import type { FromEngine, ToEngine } from './messages';

/** How long a process whose parent is gone may go on saving its cache. */
const ORPHAN_DEADLINE_MS = 30_000;

type OpenEngine = (options: EngineOptions, events: EngineEvents) => Engine;

class EngineServer {
  private engine: Engine | undefined;
  private readonly questions = new Map<number, AbortController>();
  private lastSent = Promise.resolve();
  private isEnding = false;

  constructor(private readonly openEngine: OpenEngine) {}

  listen(): void {
    process.on('message', (message: ToEngine) => this.receive(message));
    // The system closes the channel however the parent ends, also when it is killed.
    process.on('disconnect', () => {
      setTimeout(() => process.exit(1), ORPHAN_DEADLINE_MS).unref();
      void this.end();
    });
    this.send({ kind: 'ready' });
  }

  private receive(message: ToEngine): void {
    switch (message.kind) {
      case 'open':
        this.engine = this.openEngine(message.options, {
          onProgress: (progress) => this.send({ kind: 'progress', progress }),
          onLog: (text) => this.send({ kind: 'log', message: text }),
        });
        return;
      case 'ask':
        return void this.answer(message);
      case 'cancel':
        return this.questions.get(message.id)?.abort();
      case 'invalidate':
        return this.engine!.invalidate(message.paths);
      case 'setUnsaved':
        return this.engine!.setUnsaved(message.path, message.text);
      case 'dispose':
        return void this.end();
    }
  }

  private async answer({ id, name, request }: Extract<ToEngine, { kind: 'ask' }>): Promise<void> {
    const question = new AbortController();
    this.questions.set(id, question);
    try {
      this.send({ kind: 'answer', id, answer: await this.engine!.ask(name, request as never, question.signal) });
    } catch (error) {
      const fields = error instanceof Error ? { ...error, name: error.name, stack: error.stack } : {};
      this.send({ kind: 'failure', id, isUserError: error instanceof UserError, message: messageOf(error), fields });
    } finally {
      this.questions.delete(id);
    }
  }

  /** Throws if the message cannot be cloned. A closed channel is left to the `disconnect` handler. */
  private send(message: FromEngine): void {
    let onWritten!: () => void;
    const written = new Promise<void>((resolve) => (onWritten = resolve));
    process.send!(message, () => onWritten());
    this.lastSent = written;
  }

  private async end(): Promise<void> {
    if (this.isEnding) return;
    this.isEnding = true;
    await this.engine?.dispose();
    // Node writes its compile cache at exit, which the parent does not wait for. Node 20 has no such cache.
    (Module as { flushCompileCache?(): void }).flushCompileCache?.();
    this.send({ kind: 'disposed' });
    await this.lastSent;
    // The parent kills this process on that message, unless the parent is gone.
    process.exit(0);
  }
}

export function serveEngine(openEngine: OpenEngine): void {
  new EngineServer(openEngine).listen();
}
