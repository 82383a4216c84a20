import * as vscode from 'vscode';
import { UserError } from '../../common/errors';
import type { Place } from '../../graph/model';

export const PANEL_TYPE = 'blastRadius.graph';

export function positionOf({ line, column = 1 }: Omit<Place, 'file'>): vscode.Position {
  return new vscode.Position(Math.max(line - 1, 0), Math.max(column - 1, 0));
}

function showsPanel({ activeTab }: vscode.TabGroup): boolean {
  return activeTab?.input instanceof vscode.TabInputWebview && activeTab.input.viewType.endsWith(PANEL_TYPE);
}

/** An editor group in which a file does not cover the graph. */
export function columnForCode(): vscode.ViewColumn {
  const { activeTabGroup, all } = vscode.window.tabGroups;
  return [activeTabGroup, ...all].find((group) => !showsPanel(group))?.viewColumn ?? vscode.ViewColumn.Beside;
}

/** `uri` is the version of the place's file to open. */
export async function showPlace(uri: vscode.Uri, place: Place, preserveFocus: boolean): Promise<void> {
  const document = await vscode.workspace.openTextDocument(uri).then(undefined, () => {
    const where = uri.scheme === 'file' ? 'is no longer in the work tree' : 'cannot be read from git';
    throw new UserError(`${place.file} cannot be opened: it ${where}, or is not text.`);
  });
  const position = document.validatePosition(positionOf(place));
  const name = place.column === undefined ? undefined : document.getWordRangeAtPosition(position);
  await vscode.window.showTextDocument(document, {
    viewColumn: columnForCode(),
    selection: name ?? new vscode.Range(position, position),
    preview: true,
    preserveFocus,
  });
}
