import * as vscode from 'vscode';
import type { Progress } from '../../engine/api';
import { signalOf } from '../lifetime';
import type { Root } from './root';

/** Quicker work ends before a notification could be read. */
const QUIET_MS = 800;

export function describeProgress({ phase, done, total }: Progress): string {
  const count = `${done.toLocaleString('en')} of ${total.toLocaleString('en')} files`;
  switch (phase) {
    case 'finding':
      return 'Finding files';
    case 'parsing':
      return `Indexing ${count}`;
    case 'linking':
      return `Linking ${count}`;
    case 'saving':
      return 'Saving the index';
  }
}

/** Runs work that the user asked for. If it takes a while, a notification shows how far it is and can cancel it. */
export function withProgress<T>(root: Root, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  const result = work(controller.signal);
  const timer = setTimeout(() => {
    const options = { location: vscode.ProgressLocation.Notification, title: 'Blast Radius', cancellable: true };
    void vscode.window.withProgress(options, async (notification, token) => {
      signalOf(token).addEventListener('abort', () => {
        // The status bar or a CodeLens may be waiting for the same index, and would keep it going.
        if (root.progress) root.stopIndexing();
        controller.abort();
      });
      const report = (): void =>
        notification.report({ message: root.progress ? describeProgress(root.progress) : 'Working' });
      const listener = root.onDidProgress(report);
      report();
      await Promise.allSettled([result]);
      listener.dispose();
    });
  }, QUIET_MS);
  return result.finally(() => clearTimeout(timer));
}
