import * as vscode from 'vscode';
import { isAbortError } from '../common/abort';
import { messageOf, UserError } from '../common/errors';
import { withEditorSteps } from '../common/next-steps';

/** Timings, counts and failures. Never source text, prompts or keys. */
export const log = vscode.window.createOutputChannel('Blast Radius', { log: true });

/** A failure with a next step, which its notification offers as a button. */
export class RemediableError extends UserError {
  constructor(
    message: string,
    readonly remedy: vscode.Command,
  ) {
    super(message);
  }
}

export function isCancellation(error: unknown): boolean {
  return isAbortError(error) || (error instanceof Error && error.name === 'Canceled');
}

/** What to tell the user. The stack of anything unexpected goes to the log. */
export function describeFailure(error: unknown): string {
  if (error instanceof UserError) return withEditorSteps(error.message);
  log.error(error instanceof Error ? error : String(error));
  return `Blast Radius failed: ${messageOf(error)}`;
}

/** Logs a failure of background work, which is not worth a notification. */
export function logFailure(error: unknown): void {
  if (!isCancellation(error)) log.warn(describeFailure(error));
}

export function notifyFailure(error: unknown): void {
  if (isCancellation(error)) return;
  if (!(error instanceof UserError)) {
    void notify('error', describeFailure(error), { title: 'Show Log', command: 'blastRadius.showLog' });
  } else {
    void notify('warning', describeFailure(error), error instanceof RemediableError ? error.remedy : undefined);
  }
}

const SHOW = {
  information: vscode.window.showInformationMessage,
  warning: vscode.window.showWarningMessage,
  error: vscode.window.showErrorMessage,
};

export async function notify(level: keyof typeof SHOW, message: string, next?: vscode.Command): Promise<void> {
  const chosen = await SHOW[level](withoutLinks(message), ...(next ? [next.title] : []));
  if (next && chosen) await vscode.commands.executeCommand(next.command, ...(next.arguments ?? []));
}

/** Labels of the status bar and of pickers turn `$(name)` into an icon, but quote names from the code and its history. */
export function withoutIcons(text: string): string {
  return text.replaceAll('$(', '$\u200b(');
}

/** Notifications turn `[text](command:…)` into a link and have no escape, but messages quote names from the code. */
export function withoutLinks(text: string): string {
  return text.replaceAll('](', ']\u200b(');
}
