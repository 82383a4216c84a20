import * as vscode from 'vscode';
import { UserError } from '../../common/errors';
import type { Place } from '../../graph/model';
import type { Root } from './root';

export const PANEL_TYPE = 'blastRadius.graph';

export function positionOf({ line, column = 1 }: Place): vscode.Position {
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

export async function openPlace(root: Root, place: Place, preserveFocus: boolean): Promise<void> {
  const uri = root.uriOf(place.file);
  const document = await vscode.workspace.openTextDocument(uri).then(undefined, () => {
    throw new UserError(`${place.file} cannot be opened: it is no longer in the work tree, or is not text.`);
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
