// Progress notifications for tool calls. The SDK's client gives up on a request after 60 seconds, which the first index
// of a large workspace can exceed. A client may start that time anew at each notification.
import type { Progress } from '../engine/api';

const INTERVAL_MS = 2000;

const PHASES: Record<Progress['phase'], string> = {
  finding: 'Finding files',
  parsing: 'Parsing files',
  linking: 'Linking files',
  saving: 'Saving the index',
};

export interface ProgressUpdate {
  /** Counts the notifications. MCP requires a value that always rises, and the engine's count restarts with each phase. */
  progress: number;
  message: string;
}

/** Reports on a timer, because the engine may send nothing for the whole of a long step. */
export class ProgressReporter {
  private latest: Progress | undefined;

  constructor(private readonly intervalMs = INTERVAL_MS) {}

  readonly onProgress = (progress: Progress): void => {
    this.latest = progress;
  };

  /** Sends updates until the call settles. A call that is answered within one interval gets none. */
  reportUntil(call: Promise<unknown>, send: (update: ProgressUpdate) => Promise<void>): void {
    let count = 0;
    const timer = setInterval(() => {
      // Sending fails only when the client has gone, and then the server closes.
      send({ progress: ++count, message: this.message() }).catch(() => undefined);
    }, this.intervalMs);
    const stop = (): void => {
      clearInterval(timer);
      this.latest = undefined;
    };
    call.then(stop, stop);
  }

  private message(): string {
    if (!this.latest) return 'Working';
    const { phase, done, total } = this.latest;
    return total > 1 ? `${PHASES[phase]}: ${done} of ${total}` : PHASES[phase];
  }
}
