import * as vscode from 'vscode';
import { replaceFile } from '../../common/files';
import type { ToHost, ToPage } from '../../view/protocol';
import { notify } from '../failures';
import type { Models } from '../models/models';
import { destinationInPanel, openDestination } from '../review/navigation';
import type { Conversation } from '../session/conversation';
import type { Preview } from '../session/preview';
import type { Session } from '../session/session';
import type { Stopgap } from '../session/stopgap';
import type { Inquiry } from '../session/subject';
import { withProgress } from '../workspace/progress';
import type { Roots } from '../workspace/roots';

const CONFIRMATION_MS = 4000;

export interface PanelServices {
  roots: Roots;
  session: Session;
  stopgap: Stopgap;
  preview: Preview;
  conversation: Conversation;
  models: Models;
}

export async function copy(what: string, text: string): Promise<void> {
  await vscode.env.clipboard.writeText(text);
  vscode.window.setStatusBarMessage(`$(check) Copied the ${what}`, CONFIRMATION_MS);
}

/** Does what the page asks. */
export async function serve(
  message: Exclude<ToHost, { kind: 'ready' }>,
  { session, stopgap, preview, conversation }: PanelServices,
  reply: (message: ToPage) => void,
): Promise<unknown> {
  if (stopgap.shown && message.kind === 'open')
    return openDestination(destinationInPanel(stopgap.shown.root, undefined, message.place), message.keepFocus);
  const inquiry = session.shown?.inquiry;
  if (!inquiry) return undefined;
  const { root, subject } = inquiry;
  switch (message.kind) {
    case 'setWalk':
      return session.setWalk(message.walk);
    case 'setPack':
      return session.setPack(message.pack);
    case 'refocus':
      return withProgress(root, (signal) =>
        session.open(root, { kind: 'targets', targets: message.targets }, signal, inquiry),
      );
    case 'back':
      return session.go(-1);
    case 'forward':
      return session.go(1);
    case 'open':
      return openDestination(destinationInPanel(root, session.shown?.result?.impact, message.place), message.keepFocus);
    case 'lines': {
      const { requestId, places } = message;
      // The places of a past commit, or of staged files, are not those of the work tree.
      const change = 'change' in subject && ['commit', 'staged'].includes(subject.change.kind) && subject.change;
      const lines = await (change ? root.ask('changeLines', { change, places }) : root.ask('lines', { places }));
      return reply({ kind: 'lines', requestId, lines });
    }
    case 'explain':
      return conversation.explain();
    case 'followUp':
      return conversation.followUp(message.question);
    case 'remedy':
      return conversation.remedy();
    case 'cancel':
      return conversation.cancel();
    case 'copyPrompt':
      return copy('prompt', (await preview.require()).text);
    case 'copy':
      return copy(message.what === 'mermaid' ? 'Mermaid diagram' : 'answer', message.text);
    case 'saveImage':
      return saveImage(inquiry, message.format, message.data);
    case 'confirmPossible':
      return vscode.commands.executeCommand('blastRadius.confirmPossible');
    case 'openLink':
      return vscode.env.openExternal(vscode.Uri.parse(message.url, true));
    default:
      return message satisfies never;
  }
}

async function saveImage({ root, title }: Inquiry, format: 'svg' | 'png', data: string): Promise<void> {
  const name = `blast-radius-${title.replace(/[^\p{L}\p{N}_]+/gu, '-').slice(0, 60)}.${format}`;
  const uri = await vscode.window.showSaveDialog({
    defaultUri: root.uriOf(name),
    filters: { [`${format.toUpperCase()} image`]: [format] },
  });
  if (!uri) return;
  const image = Buffer.from(data, format === 'png' ? 'base64' : 'utf8');
  // The editor's own write empties the file first, so a local file is replaced atomically instead.
  if (uri.scheme === 'file') replaceFile(uri.fsPath, image);
  else await vscode.workspace.fs.writeFile(uri, image);
  void notify('information', `Saved ${vscode.workspace.asRelativePath(uri)}.`, {
    title: 'Open',
    command: 'vscode.open',
    arguments: [uri],
  });
}
