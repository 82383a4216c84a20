import * as vscode from 'vscode';
import type { Direction } from '../analysis/impact/model';

/** The `blastRadius.*` settings of package.json. Null leaves a value to `.blast-radius.json`. */
interface EditorSettings {
  depth: number | null;
  direction: Direction;
  maxNodes: number | null;
  budget: number | null;
  exclude: string[];
  codeLens: 'tier3' | 'tier2' | 'all' | 'off';
  statusBar: boolean;
  model: string;
  'endpoint.url': string;
  'endpoint.model': string;
  'endpoint.timeoutSeconds': number;
}
type SettingName = keyof EditorSettings;

const SECTION = 'blastRadius';

export function setting<Name extends SettingName>(name: Name, scope?: vscode.Uri): EditorSettings[Name] {
  return vscode.workspace.getConfiguration(SECTION, scope).get(name) as EditorSettings[Name];
}

export async function saveUserSetting<Name extends SettingName>(
  name: Name,
  value: EditorSettings[Name],
): Promise<void> {
  await vscode.workspace.getConfiguration(SECTION).update(name, value, vscode.ConfigurationTarget.Global);
}

export function onSettingChange(names: SettingName[], listener: () => void, scope?: vscode.Uri): vscode.Disposable {
  return vscode.workspace.onDidChangeConfiguration((event) => {
    if (names.some((name) => event.affectsConfiguration(`${SECTION}.${name}`, scope))) listener();
  });
}

const contextKeys = new Map<string, boolean>();

/** Sets a `blastRadius.*` key for the `when` clauses of package.json. */
export async function setContext(
  key: 'hasQuestion' | 'hasResults' | 'hasExplained' | 'hasCardCheck' | 'hasReview' | 'indexing' | 'indexStopped',
  value: boolean,
): Promise<void> {
  // Most calls change nothing, and come with each step of the slider or of the indexing.
  if (contextKeys.get(key) === value) return;
  contextKeys.set(key, value);
  await vscode.commands.executeCommand('setContext', `${SECTION}.${key}`, value);
}
