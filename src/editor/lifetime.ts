import * as vscode from 'vscode';

/** Owns listeners, emitters and timers, and releases them in reverse order. */
export class Owner implements vscode.Disposable {
  private readonly owned: vscode.Disposable[] = [];

  protected own<T extends vscode.Disposable>(disposable: T): T {
    this.owned.push(disposable);
    return disposable;
  }

  dispose(): void {
    for (const disposable of this.owned.splice(0).reverse()) disposable.dispose();
  }
}

/** Work of which only the newest run matters: starting one aborts the one before. */
export class Latest implements vscode.Disposable {
  private controller = new AbortController();

  start(): AbortSignal {
    this.controller.abort();
    this.controller = new AbortController();
    return this.controller.signal;
  }

  cancel(): void {
    this.controller.abort();
  }

  dispose(): void {
    this.cancel();
  }
}

/**
 * Runs `action` once calls have paused for `pauseMs`, and at least every `MOST_PAUSES` such periods while they go on.
 */
export class Debounced implements vscode.Disposable {
  private static readonly MOST_PAUSES = 8;
  private timer: NodeJS.Timeout | undefined;
  private deadline = 0;

  constructor(
    private readonly pauseMs: number,
    private readonly action: () => void,
  ) {}

  schedule(): void {
    if (!this.timer) this.deadline = Date.now() + Debounced.MOST_PAUSES * this.pauseMs;
    clearTimeout(this.timer);
    const run = (): void => {
      this.timer = undefined;
      this.action();
    };
    this.timer = setTimeout(run, Math.min(this.pauseMs, this.deadline - Date.now()));
  }

  dispose(): void {
    clearTimeout(this.timer);
  }
}

export function signalOf(token: vscode.CancellationToken): AbortSignal {
  const controller = new AbortController();
  if (token.isCancellationRequested) controller.abort();
  else token.onCancellationRequested(() => controller.abort());
  return controller.signal;
}

export function tokenOf(signal: AbortSignal): vscode.CancellationToken {
  const source = new vscode.CancellationTokenSource();
  if (signal.aborted) source.cancel();
  else signal.addEventListener('abort', () => source.cancel(), { once: true });
  return source.token;
}
