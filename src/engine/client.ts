// How every front end gets its engine: the editor, the MCP server and each command all call `startEngine`.
//
// The engine runs in a child process, as a language server does. It has a heap of its own, so a workspace that is too
// large cannot take the editor's extension host down, and it gets its V8 options on its command line.
//
// - The process starts with the first question, and ends when it is disposed or its parent is gone (server.ts).
// - A crash fails the questions in hand. They are not asked again, since one of them may have caused it. The next
//   question starts a new process, which is sent the unsaved texts and looks at every file on disk.
// - After too many crashes no new process is started, until the user asks for the index to be rebuilt.
import { abortError, untilAborted } from '../common/abort';
import { UserError } from '../common/errors';
import type { Answer, Engine, EngineEvents, EngineOptions, QueryName, Request } from './api';
import { EngineChild } from './child';
import type { FromEngine, ToEngine } from './messages';
import { v8OptionsForIndexing } from './v8-options';

export interface LaunchOptions {
  /** If the process does not start with them, it is started without. */
  v8Options: readonly string[];
  /** After this many crashes the engine stays stopped. */
  maxCrashes: number;
  /** A process that still answers when it is this old shows that the earlier crashes were accidents. */
  stableAfterMs: number;
  /** How long `dispose` lets a long-lived engine save its cache before the process is killed. */
  disposalMs: number;
}

const DEFAULT_LAUNCH: LaunchOptions = {
  v8Options: v8OptionsForIndexing(process.versions.v8),
  maxCrashes: 5,
  stableAfterMs: 180_000,
  disposalMs: 30_000,
};

export interface ClientEvents extends EngineEvents {
  /** A process has started and is ready for questions. */
  onStart?(pid: number): void;
}

interface Question {
  message: ToEngine;
  resolve(answer: unknown): void;
  reject(error: Error): void;
}

interface Run {
  child: EngineChild;
  startTime: number;
  isReady: boolean;
  isDisposed: boolean;
  exited: Promise<void>;
}

class EngineClient implements Engine {
  private run: Run | undefined;
  private readonly questions = new Map<number, Question>();
  /** Kept here too, for the process that replaces a crashed one. */
  private readonly unsaved = new Map<string, string>();
  private lastId = 0;
  private crashes: string[] = [];
  private disposal: Promise<void> | undefined;

  constructor(
    private readonly options: EngineOptions,
    private readonly events: ClientEvents,
    private readonly launch: LaunchOptions,
  ) {}

  async ask<Name extends QueryName>(name: Name, request: Request<Name>, signal?: AbortSignal): Promise<Answer<Name>> {
    if (this.disposal || signal?.aborted) throw abortError();
    if (name === 'index' && (request as Request<'index'>).rebuild) this.crashes = [];
    if (this.hasGivenUp) throw new UserError(this.describeLastCrash());
    const { child } = (this.run ??= this.start());
    const id = ++this.lastId;
    const message: ToEngine = { kind: 'ask', id, name, request };
    child.send(message);
    const answer = new Promise((resolve, reject) => this.questions.set(id, { message, resolve, reject }));
    try {
      return (await untilAborted(answer, signal)) as Answer<Name>;
    } finally {
      this.questions.delete(id);
      if (signal?.aborted) this.run?.child.send({ kind: 'cancel', id });
    }
  }

  /** With no process there is nobody to tell: the next one looks at every file anyway. */
  invalidate(paths?: string[]): void {
    this.run?.child.send({ kind: 'invalidate', paths });
  }

  setUnsaved(path: string, text: string | undefined): void {
    if (text === undefined) this.unsaved.delete(path);
    else this.unsaved.set(path, text);
    this.run?.child.send({ kind: 'setUnsaved', path, text });
  }

  dispose(): Promise<void> {
    return (this.disposal ??= this.stop());
  }

  private get hasGivenUp(): boolean {
    return this.crashes.length >= this.launch.maxCrashes;
  }

  private start(): Run {
    let onExited!: () => void;
    const exited = new Promise<void>((resolve) => (onExited = resolve));
    const child = new EngineChild(this.options.assetsFolder, this.launch.v8Options, {
      onMessage: (message) => this.receive(run, message),
      onExit: (failure) => {
        this.run = undefined;
        this.handleExit(run, failure);
        onExited();
      },
    });
    const run: Run = { child, startTime: performance.now(), isReady: false, isDisposed: false, exited };
    child.send({ kind: 'open', options: this.options });
    for (const [path, text] of this.unsaved) child.send({ kind: 'setUnsaved', path, text });
    return run;
  }

  private async stop(): Promise<void> {
    if (!this.run) return;
    const { child, exited } = this.run;
    child.send({ kind: 'dispose' });
    // A command waits for its cache however long the save takes, or a huge workspace would never get one.
    const deadline = this.options.isLongLived ? setTimeout(() => child.kill(), this.launch.disposalMs) : undefined;
    await exited;
    clearTimeout(deadline);
  }

  private receive(run: Run, message: FromEngine): void {
    switch (message.kind) {
      case 'ready':
        run.isReady = true;
        return this.events.onStart?.(run.child.pid!);
      case 'answer':
        if (performance.now() - run.startTime >= this.launch.stableAfterMs) this.crashes = [];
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
        run.isDisposed = true;
        // Even `process.exit` waits for a function that V8 is optimising, which can take a third of a second.
        return run.child.kill();
    }
  }

  private handleExit(run: Run, failure: string | undefined): void {
    if (this.disposal) {
      if (failure && run.isReady && !run.isDisposed)
        this.events.onLog?.(`The engine stopped while it was saving its cache (${failure}).`);
      return this.rejectAll(abortError());
    }
    if (!run.isReady && this.launch.v8Options.length > 0) return this.startWithoutV8Options();
    this.crashes.push(failure ?? 'exit code 0');
    const message = this.describeLastCrash();
    // A command prints the error that its question fails with, and would print it twice.
    if (this.options.isLongLived || this.questions.size === 0) this.events.onLog?.(message);
    this.rejectAll(new UserError(message));
  }

  /** The process read no message, so the questions in hand did not cause its end and can be sent again. */
  private startWithoutV8Options(): void {
    this.launch.v8Options = [];
    try {
      this.run = this.start();
    } catch (error) {
      return this.rejectAll(error as Error);
    }
    for (const { message } of this.questions.values()) this.run.child.send(message);
  }

  private rejectAll(error: Error): void {
    for (const question of this.questions.values()) question.reject(error);
  }

  private describeLastCrash(): string {
    const stopped = `The engine stopped (${this.crashes.at(-1)}).`;
    if (!this.options.isLongLived) return stopped;
    if (!this.hasGivenUp) return `${stopped} It starts again with the next question.`;
    return (
      `${stopped} It has crashed ${this.crashes.length} times, and is not started again. ` +
      'To try once more, run "Rebuild Index" in the editor, or restart the MCP server.'
    );
  }
}

/** An engine in a child process. Until it is disposed, that process keeps this one alive. */
export function startEngine(
  options: EngineOptions,
  events: ClientEvents = {},
  launch: Partial<LaunchOptions> = {},
): Engine {
  return new EngineClient(options, events, { ...DEFAULT_LAUNCH, ...launch });
}
