import * as vscode from 'vscode';
import { RemediableError } from './failures';

export const NOTHING_IS_SENT = 'In Restricted Mode nothing is sent to a language model.';
export const GIT_IS_NOT_RUN = 'In Restricted Mode git is not run, so changes cannot be read.';

export function requireTrust(reason: string): void {
  if (vscode.workspace.isTrusted) return;
  throw new RemediableError(reason, { title: 'Manage Workspace Trust', command: 'workbench.trust.manage' });
}
