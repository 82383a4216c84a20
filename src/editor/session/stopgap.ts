import * as vscode from 'vscode';
import type { PartialAnswer } from '../../analysis/impact/model';
import type { Place } from '../../graph/model';
import { logFailure } from '../failures';
import { Latest, Owner } from '../lifetime';
import type { Root } from '../workspace/root';

/** A smaller index ends before a partial answer could be read. */
const LEAST_FILES = 300;
/** An update that only compares its files with a cache has often ended by then. */
const QUIET_MS = 300;

/**
 * The partial answer that the panel and the tree show while a question waits for a large index. It is kept apart from the
 * session, so it is in no history, no saved state and no prompt.
 */
export class Stopgap extends Owner {
  private readonly changed = this.own(new vscode.EventEmitter<void>());
  readonly onDidChange = this.changed.event;

  shown: { root: Root; answer: PartialAnswer } | undefined;
  private readonly waiting = this.own(new Latest());

  /** Runs `work`, which shows the whole answer for a position. Until it ends, however that is, a partial one may stand in. */
  async during(root: Root, at: Required<Place>, work: () => Promise<void>): Promise<void> {
    const signal = this.waiting.start();
    let timer: NodeJS.Timeout | undefined;
    const ask = async (): Promise<void> => {
      const answer = await root.askForPartialAnswer(at, signal).catch(logFailure);
      if (answer && !signal.aborted) this.show({ root, answer });
    };
    const askIfLarge = (): void => {
      if ((root.progress?.total ?? 0) >= LEAST_FILES) timer ??= setTimeout(() => void ask(), QUIET_MS);
    };
    const listener = root.onDidProgress(askIfLarge);
    askIfLarge();
    try {
      await work();
    } finally {
      listener.dispose();
      clearTimeout(timer);
      // Otherwise a later question has taken over.
      if (!signal.aborted) this.clear();
    }
  }

  clear(): void {
    this.waiting.cancel();
    if (this.shown) this.show(undefined);
  }

  private show(shown: Stopgap['shown']): void {
    this.shown = shown;
    this.changed.fire();
  }
}
