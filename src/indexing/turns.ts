import { setImmediate as nextTurn } from 'node:timers/promises';

/** Cuts long work into turns of the event loop, between which a cancellation or a thread's message can arrive. */
export class Turns {
  private end: number;

  constructor(
    private readonly lengthMs: number,
    private readonly signal: AbortSignal | undefined,
  ) {
    this.end = performance.now() + lengthMs;
  }

  /** Rejects if the work was cancelled during the pause. */
  async pauseIfDue(): Promise<void> {
    if (performance.now() < this.end) return;
    await nextTurn();
    this.signal?.throwIfAborted();
    this.end = performance.now() + this.lengthMs;
  }
}
