// What the tests inside the extension host share. Positions count from 1.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import manifest from '../../../package.json';
import { git as gitIn } from '../harness/git.mjs';
import { connectToWindow, eventually, Workbench } from '../harness/workbench.mjs';

export { eventually };

export let workbench: Workbench;
/** See fake-model/extension.cjs. */
export let model: {
  behave(script?: object): void;
  requests(): { messages: { role: string; text: string }[]; tools: string[] }[];
  resume(text: string): void;
  fail(message: string): void;
};

export const shop = vscode.workspace.workspaceFolders![0].uri;
export const uriOf = (file: string) => vscode.Uri.joinPath(shop, file);
export const git = (...args: string[]) => gitIn(shop.fsPath, ...args);
export const read = (file: string) => fs.readFileSync(uriOf(file).fsPath, 'utf8');
export const write = (file: string, text: string) => fs.writeFileSync(uriOf(file).fsPath, text);
export const { executeCommand } = vscode.commands;

export async function connect() {
  workbench = new Workbench(await connectToWindow(process.env.BLAST_RADIUS_DEBUG_PORT));
  await workbench.ready();
  model = await vscode.extensions.getExtension('blast-radius-tests.fake-model')!.activate();
}

export async function run(command: string, ...args: unknown[]) {
  await executeCommand(`blastRadius.${command}`, ...args);
}

/** No command opens the side bar, so each test starts with the Impact view opened, as a user would have to. */
export async function openImpactView() {
  await executeCommand('blastRadius.impact.focus', { preserveFocus: true });
}

export async function runFromPalette(command: string) {
  const { category, title } = manifest.contributes.commands.find((each) => each.command === `blastRadius.${command}`)!;
  await workbench.runCommand(`${category}: ${title}`);
}

/** Opens a file with the cursor at the start of the first `text` in it. */
export async function putCursor(file: string | vscode.Uri, text: string) {
  const document = await vscode.workspace.openTextDocument(typeof file === 'string' ? uriOf(file) : file);
  const offset = document.getText().indexOf(text);
  assert.notEqual(offset, -1, `${file} lacks "${text}"`);
  const position = document.positionAt(offset);
  const code = vscode.window.tabGroups.all.find(
    ({ activeTab }) => !(activeTab?.input instanceof vscode.TabInputWebview),
  );
  const viewColumn = code?.viewColumn ?? vscode.ViewColumn.Beside;
  const selection = new vscode.Range(position, position);
  const editor = await vscode.window.showTextDocument(document, { viewColumn, selection });
  await eventually(() => assert.equal(vscode.window.activeTextEditor?.document, document));
  return editor;
}

/** Edits a file in an editor, and leaves it unsaved. */
export async function type(file: string, before: string, after: string) {
  const editor = await putCursor(file, before);
  const start = editor.document.getText().indexOf(before);
  const range = new vscode.Range(editor.document.positionAt(start), editor.document.positionAt(start + before.length));
  assert.ok(await editor.edit((edit) => edit.replace(range, after)));
  return editor.document;
}

export async function edit(file: string, before: string, after: string) {
  assert.ok(await (await type(file, before, after)).save());
}

/** Waits until an editor shows this file with its selection starting at this line and, if given, column. */
export function seeCursorAt(file: string, line: number, column?: number, timeout?: number) {
  return eventually(() => {
    const editor = vscode.window.visibleTextEditors.find(({ document }) => document.uri.path === uriOf(file).path);
    assert.equal(editor?.selection.start.line, line - 1);
    if (column) assert.equal(editor?.selection.start.character, column - 1);
  }, timeout);
}

/**
 * Acts on a row until that shows. A tree keeps its old rows while it is redrawn and gets the new ones level by level,
 * so a row can move or be replaced under a click. Both steps get the time that they may wait.
 */
export function useRow(act: (timeout: number) => Promise<unknown>, see: (timeout: number) => Promise<unknown>) {
  return eventually(async () => {
    // If an earlier try was only slow, the row may be gone because it worked.
    await act(5000).catch(() => {});
    await see(5000);
  });
}

export function seeRowOpen(text: string, file: string, line: number, column?: number) {
  return useRow(
    (timeout) => workbench.treeRow(text).click({ timeout }),
    (timeout) => seeCursorAt(file, line, column, timeout),
  );
}

export const node = (id: string) => workbench.panel.locator(`.node[data-id="${id}"]`).first();

export async function showGraphOf(id: string) {
  await run('show', id);
  await node(id).waitFor();
}

/** Opens the preview, and waits until it is that of the graph. */
export async function previewedPrompt() {
  const { panel } = workbench;
  await panel.locator('#token-count[data-tokens]').waitFor();
  if (!(await panel.locator('#prompt-text').isVisible())) await panel.locator('#show-prompt').click();
  return (await panel.locator('#prompt-text').textContent())!;
}

export async function tokenCount() {
  return Number(await workbench.panel.locator('#token-count[data-tokens]').getAttribute('data-tokens'));
}

export const seeInPanel = (text: string | RegExp) => workbench.panel.getByText(text).first().waitFor();

/** Waits until the labels of a view's rows are exactly these. */
export function seeRows(view: string, labels: string[]) {
  return eventually(async () => {
    // The list keeps its rows in the page in no particular order.
    const rows = await workbench
      .view(view)
      .locator('.monaco-list-row')
      .evaluateAll((all) =>
        all.map((row) => [Number(row.dataset.index), row.querySelector('.label-name')?.textContent]),
      );
    assert.deepEqual(
      rows.sort(([a], [b]) => a - b).map(([, label]) => label),
      labels,
    );
  });
}

export function problemsOf(file: string) {
  return vscode.languages.getDiagnostics(uriOf(file)).filter(({ source }) => source === 'Blast Radius');
}

const changedSettings = new Set<string>();

export async function configure(name: string, value: unknown) {
  changedSettings.add(name);
  await vscode.workspace.getConfiguration('blastRadius').update(name, value, vscode.ConfigurationTarget.Global);
}

export async function saveScreenshot(title: string) {
  const file = path.join(process.env.TEST_SCREENSHOTS!, `${title.replace(/\W+/g, '-').slice(0, 100)}.png`);
  await workbench.page.screenshot({ path: file });
  console.log(`      The window at the failure: ${file}`);
}

/** Puts the window, the repository and the model back as they were at the start. */
export async function reset() {
  await executeCommand('workbench.action.closeQuickOpen');
  await run('clear');
  await run('closeResults');
  for (const document of vscode.workspace.textDocuments.filter(({ isDirty }) => isDirty)) {
    await vscode.window.showTextDocument(document);
    await executeCommand('workbench.action.revertAndCloseActiveEditor');
  }
  await executeCommand('workbench.action.closeAllEditors');
  for (const name of changedSettings) await configure(name, undefined);
  changedSettings.clear();
  model.behave();
  await restoreFiles();
  await executeCommand('notifications.clearAll');
}

async function restoreFiles() {
  const changed = git('diff', '--name-only', 'start') + git('ls-files', '--others');
  git('checkout', '--quiet', '--force', '-B', 'main', 'start');
  git('clean', '--quiet', '--force', '-d');
  if (changed === '') return;
  // The watcher's events come when they like, and the next test must not start from the old files.
  await run('rebuildIndex');
  await eventually(() => {
    for (const document of vscode.workspace.textDocuments) {
      const file = document.uri.fsPath;
      const isStale =
        file.startsWith(shop.fsPath) && fs.existsSync(file) && fs.readFileSync(file, 'utf8') !== document.getText();
      assert.ok(!isStale, `The editor still has the old ${file}`);
    }
  });
}
