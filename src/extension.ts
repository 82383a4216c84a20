import type * as vscode from 'vscode';
import { App } from './editor/app';
import { registerCommands } from './editor/commands/table';
import { log } from './editor/failures';

let app: App | undefined;

export function activate(context: vscode.ExtensionContext): void {
  app = new App(context);
  context.subscriptions.push(log, app, ...registerCommands(app));
}

/** Gives each engine the time to save its cache. */
export async function deactivate(): Promise<void> {
  await app?.roots.close();
}
