import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import * as vscode from 'vscode';
import {
  configure,
  eventually,
  executeCommand,
  node,
  previewedPrompt,
  putCursor,
  run,
  runFromPalette,
  seeRows,
  showGraphOf,
  type,
  uriOf,
  workbench,
  write,
} from './support';

const ROUND = 'src/money.ts#round';
const REFUND = "import { round } from './money';\nexport const refund = (amount: number) => round(-amount);\n";

describe('Following the workspace', () => {
  it('follows unsaved edits, in the graph and in the prompt, and their undoing', async () => {
    await showGraphOf(ROUND);
    await type('src/tax.ts', 'export function', 'export const half = (x: number) => round(x / 2);\nexport function');
    await node('src/tax.ts#half').waitFor();
    await type('src/money.ts', '* 100', '* 4321');
    await eventually(async () => assert.match(await previewedPrompt(), /\* 4321/));
    await putCursor('src/tax.ts', 'half');
    await executeCommand('workbench.action.revertAndCloseActiveEditor');
    await node('src/tax.ts#half').waitFor({ state: 'detached' });
  });

  it('goes on with the unsaved edits after its engine was killed', async function () {
    if (process.platform === 'win32') this.skip();
    await showGraphOf(ROUND);
    await type('src/tax.ts', 'export function', 'export const half = (x: number) => round(x / 2);\nexport function');
    await node('src/tax.ts#half').waitFor();
    const processes = execFileSync('ps', ['-Aww', '-o', 'pid=', '-o', 'ppid=', '-o', 'args='], { encoding: 'utf8' });
    const engine = Number(new RegExp(`^ *(\\d+) +${process.pid} .*engine\\.js$`, 'm').exec(processes)![1]);
    process.kill(engine, 'SIGKILL');
    await eventually(() => assert.throws(() => process.kill(engine, 0)));
    await type('src/money.ts', 'export function', 'export const cent = () => round(0.01);\nexport function');
    await node('src/money.ts#cent').waitFor();
    await node('src/tax.ts#half').waitFor();
  });

  it('follows files that come and go on disk', async () => {
    await showGraphOf(ROUND);
    write('src/refund.ts', REFUND);
    await node('src/refund.ts#refund').waitFor();
    fs.rmSync(uriOf('src/refund.ts').fsPath);
    await node('src/refund.ts#refund').waitFor({ state: 'detached' });
  });

  it('answers for a half-typed file, and lists it among the problems of the index', async () => {
    await type('src/tax.ts', 'round(amount * 1.2);\n}', 'round(amount * 1.2);\n}\nconst next = round((1, {');
    await showGraphOf(ROUND);
    await node('src/tax.ts#withTax').waitFor();
    await workbench.treeRow('Gaps').waitFor();
    await runFromPalette('showIndexProblems');
    await workbench.view('Search Results').getByText('Partly parsed').waitFor();
    await workbench
      .view('Search Results')
      .getByText(/tax\.ts:\d/)
      .waitFor();
  });

  it('applies the exclude setting at once', async () => {
    await showGraphOf(ROUND);
    await configure('exclude', ['src/cart.ts']);
    await node('src/cart.ts#Cart.total').waitFor({ state: 'detached' });
  });

  it('rebuilds the index, and logs it', async () => {
    await runFromPalette('rebuildIndex');
    await workbench.notification('Indexed 9 files of shop').waitFor();
    await run('showLog');
    await workbench.page.locator('.panel .view-line', { hasText: /shop:/ }).first().waitFor();
    await executeCommand('workbench.action.closePanel');
  });

  it('stops indexing when asked, and goes on to a whole index', async () => {
    const body = Array.from({ length: 300 }, (_, n) => `export function f${n}(x: number) { return f${n + 1}(x); }\n`);
    fs.mkdirSync(uriOf('bulk').fsPath);
    for (let n = 0; n < 400; n++) write(`bulk/${n}.ts`, body.join('') + `// ${n}\n`);
    const rebuilding = run('rebuildIndex');
    // Asking too early stops nothing, and too late would need an index of 120,000 functions to be done at once.
    await eventually(async () => {
      await run('stopIndexing');
      assert.ok(await workbench.statusItem('Indexing stopped').isVisible());
    });
    await rebuilding;
    fs.rmSync(uriOf('bulk').fsPath, { recursive: true });
    await runFromPalette('resumeIndexing');
    await workbench.statusItem('Indexing stopped').waitFor({ state: 'hidden' });
    await showGraphOf(ROUND);
    await node('src/cart.ts#Cart.total').waitFor();
    await run('rebuildIndex');
  });

  it('takes an added folder into the graph, and lets go of one that is removed', async () => {
    const notes = vscode.Uri.file(process.env.TEST_SECOND_FOLDER!);
    const changeFolders = async (...change: Parameters<typeof vscode.workspace.updateWorkspaceFolders>) => {
      const changed = new Promise((resolve) => vscode.workspace.onDidChangeWorkspaceFolders(resolve));
      assert.ok(vscode.workspace.updateWorkspaceFolders(...change));
      await changed;
    };
    await changeFolders(1, 0, { uri: notes });
    try {
      await putCursor(vscode.Uri.joinPath(notes, 'notes.py'), 'round');
      await run('show');
      await seeRows('Impact', ['Used by', 'publish']);
      await runFromPalette('searchSymbols');
      await workbench.page.getByPlaceholder('Type the name').fill('round');
      await workbench.pickRow('src/money.ts:1').waitFor();
      await workbench.pick('notes/notes.py:1');
    } finally {
      await changeFolders(1, 1);
    }
    await workbench.view('Impact').getByRole('button', { name: 'Show Blast Radius' }).waitFor();

    await changeFolders(1, 0, { uri: notes });
    try {
      await run('show', 'src/cart.ts#Cart.total');
      await workbench.view('Impact').getByText('Cart.net').first().waitFor();
    } finally {
      await changeFolders(1, 1);
    }
    // This needs the question that was shown.
    await vscode.env.clipboard.writeText('');
    await run('copyPrompt');
    assert.match(await vscode.env.clipboard.readText(), /Cart\.total/);
  });
});
