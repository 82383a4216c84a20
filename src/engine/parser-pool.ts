import os from 'node:os';
import path from 'node:path';
import { Worker } from 'node:worker_threads';
import { messageOf } from '../common/errors';
import { UnparsableError } from '../syntax/limits';
import type { JobName, JobOutcome, JobRequest, JobResult, JobRunner } from './jobs';

const MOST_THREADS = 8;
/** Jobs that a thread holds at once, so that it need not wait for this one between files. */
const JOBS_PER_THREAD = 16;
/** Starting a thread and warming it up costs about as much as parsing this much text. */
const UNITS_PER_THREAD = 200_000;
const RESOURCE_LIMITS = { stackSizeMb: 64, maxOldGenerationSizeMb: 2048 };
/** What the threads' nurseries may grow to, together. A collection costs as much as the tree in hand, so few are best. */
const NURSERIES_MB = 384;
/** Nearly all that is made for a large text lives until its job ends, so a large nursery would only add to the peak. */
const SINGLE_USE_NURSERY_MB = 48;
/** After this much text a thread holds some 200 MB, which the linking of so large an update has better use for. */
const WORN_UNITS = 8_000_000;

export interface PoolOptions {
  assetsFolder: string;
  threads?: number;
  /** How long the last thread waits for another edit. The others end much sooner. */
  idleMs?: number;
  /** The parser counts its own work. This stops a thread that hangs in spite of that. */
  deadlineMs?: number;
  /** A text that is longer than this gets a thread of its own. */
  largeUnits?: number;
  /** A thread that has read more text than this does not wait for another edit. */
  wornUnits?: number;
}

interface Task extends JobRequest {
  hasCrashed: boolean;
  resolve(result: unknown): void;
  reject(error: Error): void;
}

interface Thread {
  worker: Worker;
  isReady: boolean;
  /** The length of all the texts that it has been given. */
  units: number;
  /** In the order that it answers them. */
  tasks: Task[];
  /** Its deadline while it has tasks, else the end of its idle time. */
  timer: NodeJS.Timeout | undefined;
}

/**
 * Parser threads: started on demand, replaced when they crash, ended when idle.
 *
 * A job takes some 300 times the size of its text in memory, which a thread does not give back while it lives. So large
 * texts go to an inner pool, which takes them one at a time and ends its thread after each.
 */
export class ParserPool implements JobRunner {
  private readonly threads = new Set<Thread>();
  private readonly waiting: Task[] = [];
  private readonly options: Required<PoolOptions>;
  private unfinishedUnits = 0;
  private forLargeTexts: ParserPool | undefined;

  constructor(
    options: PoolOptions,
    private readonly isSingleUse = false,
  ) {
    const threads = Math.min(MOST_THREADS, os.availableParallelism());
    this.options = {
      threads,
      idleMs: 60_000,
      deadlineMs: 60_000,
      largeUnits: 500_000,
      wornUnits: WORN_UNITS,
      ...options,
    };
  }

  get size(): number {
    return this.threads.size + (this.forLargeTexts?.size ?? 0);
  }

  async run<Name extends JobName>(name: Name, path: string, text: string): Promise<JobResult<Name>> {
    if (text.length > this.options.largeUnits && !this.isSingleUse)
      return (this.forLargeTexts ??= new ParserPool({ ...this.options, threads: 1 }, true)).run(name, path, text);
    this.unfinishedUnits += text.length;
    try {
      return await new Promise((resolve, reject) => {
        this.waiting.push({ name, path, text, hasCrashed: false, resolve: resolve as Task['resolve'], reject });
        this.dispatch();
      });
    } finally {
      this.unfinishedUnits -= text.length;
    }
  }

  warmUp(): void {
    if (!this.threads.size) this.start();
  }

  async dispose(): Promise<void> {
    const threads = [...this.threads];
    const tasks = [...this.waiting.splice(0), ...threads.flatMap((thread) => thread.tasks.splice(0))];
    for (const task of tasks) task.reject(new Error('The parser threads were stopped.'));
    await Promise.all([...threads.map((thread) => this.end(thread)), this.forLargeTexts?.dispose()]);
  }

  private dispatch(): void {
    while (this.waiting.length) {
      const isWorthAnother = this.unfinishedUnits > this.threads.size * UNITS_PER_THREAD;
      if (!this.threads.size || (isWorthAnother && this.threads.size < this.options.threads)) this.start();
      const thread = [...this.threads].reduce((a, b) => (b.tasks.length < a.tasks.length ? b : a));
      if (thread.tasks.length >= (this.isSingleUse ? 1 : JOBS_PER_THREAD)) return;
      const task = this.waiting.shift()!;
      thread.worker.postMessage({ name: task.name, path: task.path, text: task.text } satisfies JobRequest);
      thread.units += task.text.length;
      if (thread.tasks.push(task) === 1) this.resetTimer(thread);
    }
  }

  private start(): void {
    const { assetsFolder, threads } = this.options;
    const nursery = this.isSingleUse ? SINGLE_USE_NURSERY_MB : NURSERIES_MB / Math.max(2, threads);
    const resourceLimits = { ...RESOURCE_LIMITS, maxYoungGenerationSizeMb: nursery };
    const script = path.join(assetsFolder, 'parser-worker.js');
    const worker = new Worker(script, { workerData: { assetsFolder }, resourceLimits, execArgv: [] });
    const thread: Thread = { worker, isReady: false, units: 0, tasks: [], timer: undefined };
    worker.on('message', (outcome: JobOutcome | 'ready') => {
      if (outcome === 'ready') thread.isReady = true;
      else this.receive(thread, outcome);
    });
    // An error can overtake the thread's last messages; its exit cannot.
    let cause: string | undefined;
    worker.on('error', (error) => (cause = messageOf(error)));
    worker.on('exit', (code) => this.replace(thread, cause ?? `exit code ${code}`));
    this.threads.add(thread);
    this.resetTimer(thread);
  }

  private receive(thread: Thread, outcome: JobOutcome): void {
    if (!this.threads.has(thread)) return;
    if (outcome.kind === 'trapped') return this.replace(thread, outcome.message);
    const task = thread.tasks.shift()!;
    if (outcome.kind === 'done') task.resolve(outcome.result);
    else task.reject(outcome.kind === 'unparsable' ? new UnparsableError(outcome.message) : new Error(outcome.message));
    if (this.isSingleUse) void this.end(thread);
    else this.resetTimer(thread);
    this.dispatch();
  }

  /** The file in hand gets a second chance, as the crash may not have been its fault. */
  private replace(thread: Thread, cause: string): void {
    if (!this.threads.has(thread)) return;
    void this.end(thread);
    const [suspect] = thread.tasks;
    if (!thread.isReady) {
      const error = new Error(`A parser thread could not start: ${cause}`);
      for (const task of [...thread.tasks.splice(0), ...this.waiting.splice(0)]) task.reject(error);
    } else if (suspect?.hasCrashed) {
      thread.tasks.shift()!.reject(new UnparsableError(`it crashes the parser (${cause})`));
    } else if (suspect) {
      suspect.hasCrashed = true;
    }
    this.waiting.unshift(...thread.tasks);
    this.dispatch();
  }

  private resetTimer(thread: Thread): void {
    const { idleMs, deadlineMs, wornUnits } = this.options;
    clearTimeout(thread.timer);
    if (thread.tasks.length) {
      thread.worker.ref();
      thread.timer = setTimeout(() => {
        thread.tasks.shift()!.reject(new UnparsableError(`reading it takes more than ${deadlineMs / 1000} s`));
        this.replace(thread, 'it does not answer');
      }, deadlineMs).unref();
    } else {
      const isKept = this.threads.values().next().value === thread && thread.units < wornUnits;
      thread.worker.unref();
      thread.timer = setTimeout(() => void this.end(thread), isKept ? idleMs : idleMs / 100).unref();
    }
  }

  private async end(thread: Thread): Promise<void> {
    clearTimeout(thread.timer);
    this.threads.delete(thread);
    await thread.worker.terminate();
  }
}
