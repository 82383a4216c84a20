// The card is read and written as a document, so that unsaved edits count, and its encoding and line ends are kept.
import * as vscode from 'vscode';
import { messageOf, UserError } from '../../common/errors';
import { CARD_FILE, type CardFile } from '../../card/model';
import type { Root } from './root';

export async function readCard(root: Root): Promise<CardFile> {
  const uri = root.uriOf(CARD_FILE);
  const open = vscode.workspace.textDocuments.find((document) => document.uri.toString() === uri.toString());
  if (open?.isDirty) return { file: CARD_FILE, text: open.getText() };
  try {
    return { file: CARD_FILE, text: await vscode.workspace.decode(await vscode.workspace.fs.readFile(uri), { uri }) };
  } catch (error) {
    if (error instanceof vscode.FileSystemError && error.code === 'FileNotFound')
      return { file: CARD_FILE, text: undefined };
    throw new UserError(`${CARD_FILE} cannot be read: ${messageOf(error)}`);
  }
}

/**
 * Replaces the card by `text` in one step that can be undone, and saves it. Fails if the card differs from `madeFrom`.
 */
export async function writeCard(root: Root, madeFrom: CardFile, text: string): Promise<vscode.TextDocument> {
  const uri = root.uriOf(CARD_FILE);
  const changedMeanwhile = new UserError(
    `${CARD_FILE} changed meanwhile, and was left as it is. Run the command again.`,
  );
  if (madeFrom.text === undefined) {
    if ((await readCard(root)).text !== undefined) throw changedMeanwhile;
    await vscode.workspace.fs.writeFile(uri, Buffer.from(text));
    return vscode.workspace.openTextDocument(uri);
  }
  const document = await vscode.workspace.openTextDocument(uri);
  // A document has one kind of line end, whatever its file mixes.
  if (document.getText().replaceAll('\r', '') !== madeFrom.text.replaceAll('\r', '')) throw changedMeanwhile;
  const edit = new vscode.WorkspaceEdit();
  edit.replace(uri, new vscode.Range(0, 0, document.lineCount, 0), text);
  if (!(await vscode.workspace.applyEdit(edit))) throw changedMeanwhile;
  if (document.isDirty && !(await document.save())) throw new UserError(`${CARD_FILE} could not be saved.`);
  return document;
}
