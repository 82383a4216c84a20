import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { checkOut, engineProcess, openEditor, scratchFolder } from '../harness/editor.mjs';
import { git } from '../harness/git.mjs';
import { eventually } from '../harness/workbench.mjs';

const SHOW = 'Blast Radius: Show Blast Radius';

describe('In a window of its own', () => {
  let editor;
  afterEach(async function () {
    if (this.currentTest.state === 'failed') await editor?.page.screenshot({ path: 'out/editor-tests/window.png' });
    await editor?.close();
    editor = undefined;
  });

  const open = async (...args) => (editor = await openEditor(...args)).workbench;
  const node = (id) => editor.workbench.panel.locator(`.node[data-id="${id}"]`).first();

  it('asks for a folder when there is none', async () => {
    const workbench = await open(undefined);
    await workbench.runCommand(SHOW);
    await workbench.notification('Open a folder first').getByRole('button', { name: 'Open Folder' }).waitFor();
  });

  it('says that an empty folder has no source, and sees the first file that comes', async () => {
    const folder = scratchFolder();
    const workbench = await open(folder);
    await workbench.runCommand(SHOW);
    await workbench.notification('There is no source file').waitFor();
    fs.writeFileSync(path.join(folder, 'first.py'), 'def first():\n    pass\n');
    await workbench.openFile('first.py', 1, 5);
    await workbench.runCommand(SHOW);
    await node('first.py#first').waitFor();
  });

  it('shows a partial answer while a large first index is built, and then the whole one', async () => {
    const folder = checkOut('shop');
    const functions = Array.from(
      { length: 60 },
      (_, n) => `export function f${n}(x: number) { return f0(x) + ${n}; }\n`,
    );
    fs.mkdirSync(path.join(folder, 'bulk'));
    for (let n = 0; n < 1200; n++) fs.writeFileSync(path.join(folder, `bulk/m${n}.ts`), functions.join(''));
    // Without these two, the command is what starts the index.
    const settings = { 'blastRadius.statusBar': false, 'blastRadius.codeLens': 'off' };
    const workbench = await open(folder, { settings, env: { XDG_CACHE_HOME: scratchFolder() } });
    await workbench.runCommand('Blast Radius: Focus on Impact View');
    await workbench.openFile('src/money.ts', 1, 17);
    await workbench.runCommand(SHOW);
    await editor.page.locator('.tab', { hasText: 'round (partial)' }).waitFor();

    // The engine is held, since on a quick machine the index could end before the page has loaded.
    const engine = engineProcess();
    process.kill(engine, 'SIGSTOP');
    try {
      await workbench.panel.locator('#partial-note', { hasText: 'Partial answer' }).waitFor();
      await workbench.treeRow('withTax').waitFor();
      const text = await workbench.panel.locator('#app').innerText();
      assert.match(text, /Used by \d+ so far[^]*withTax[^]*Uses not known yet/);
      assert.doesNotMatch(text, /Tier \d|Explain/);
      await editor.page.screenshot({ path: 'out/editor-tests/partial.png' });
      await workbench.panel.getByRole('link', { name: /tax\.ts/ }).click();
      await editor.page.locator('.tab.active', { hasText: 'tax.ts' }).waitFor();
    } finally {
      process.kill(engine, 'SIGCONT');
    }
    await node('src/tax.ts#withTax').waitFor();
    await eventually(async () => assert.equal(await editor.page.getByText(/partial/i).count(), 0));
  });

  it('brings the panel back after a reload, with its question and depth', async () => {
    const workbench = await open(checkOut('shop'));
    await workbench.openFile('src/money.ts', 1, 17);
    await workbench.runCommand(SHOW);
    await workbench.panel.locator('#depth').fill('4');
    await node('src/server.ts#handleOrder').waitFor();
    await workbench.reload();
    await node('src/server.ts#handleOrder').waitFor();
    assert.equal(await workbench.panel.locator('#depth').inputValue(), '4');
    await workbench.panel.locator('#token-count[data-tokens]').waitFor();
  });

  it('sees what the watcher is silent about: on focus, before a review, and in a linked work tree; keeps problems on a reload', async () => {
    const folder = path.join(scratchFolder(), 'linked');
    git(checkOut('shop'), 'worktree', 'add', '--quiet', folder);
    const write = (file, text) => fs.writeFileSync(path.join(folder, file), text);
    const workbench = await open(folder, { settings: { 'files.watcherExclude': { '**/src/**': true } } });
    await workbench.openFile('src/money.ts', 1, 17);
    await workbench.runCommand(SHOW);
    await node('src/tax.ts#withTax').waitFor();

    await workbench.setFocused(false);
    write('src/refund.ts', "import { round } from './money';\nexport const refund = () => round(-1);\n");
    await workbench.setFocused(true);
    await node('src/refund.ts#refund').waitFor();

    const tax = fs.readFileSync(path.join(folder, 'src/tax.ts'), 'utf8');
    write('src/tax.ts', tax.replace('(amount: number)', '(amount: number, rate: number)'));
    // The view comes first: the panel takes the focus when the review arrives, which would close the palette.
    await workbench.runCommand('Blast Radius: Focus on Impact View');
    await workbench.runCommand('Blast Radius: Review Changes...');
    await workbench.pick('Work tree');
    await workbench.treeRow('Broken').waitFor();
    await workbench.treeRow('cart.ts:8').waitFor();

    // The problems outlast a reload, also with no panel or file that would start the extension.
    const errors = workbench.page.locator('[id="status.problems"]', { hasText: /^\s*2\s/ });
    await errors.waitFor();
    await workbench.runCommand('View: Close All Editors');
    await workbench.runCommand('View: Show Explorer');
    await workbench.reload();
    await errors.waitFor();
    await workbench.runCommand('Blast Radius: Focus on Impact View');
    await workbench.runCommand('Blast Radius: Review Changes...');
    await workbench.pick('Work tree');
    await workbench.treeRow('Broken').waitFor();

    git(folder, 'add', '--all');
    git(folder, 'commit', '--quiet', '--message', 'Take a rate');
    await workbench.view('Impact').getByText('No code changed').waitFor();
  });

  it('in Restricted Mode shows the graph and the prompt, but runs no git and sends nothing', async () => {
    const folder = checkOut('shop');
    // Every run of git appends to the file that GIT_TRACE names.
    const trace = path.join(scratchFolder(), 'git-ran');
    const workbench = await open(folder, { restricted: true, env: { GIT_TRACE: trace } });
    await workbench.statusItem('Restricted Mode').waitFor();
    await workbench.openFile('src/money.ts', 1, 17);
    await workbench.runCommand(SHOW);
    await node('src/tax.ts#withTax').waitFor();
    await workbench.panel.locator('#token-count[data-tokens]').waitFor();
    await eventually(async () => assert.ok(await workbench.panel.locator('#explain').isDisabled()));
    await workbench.runCommand('Blast Radius: Explain');
    await workbench.notification('nothing is sent').waitFor();
    await workbench.runCommand('Blast Radius: Review Changes...');
    await workbench.notification('git is not run').waitFor();
    await workbench.runCommand('Blast Radius: Run Affected Tests');
    await workbench.notification('tests are not run').waitFor();
    assert.ok(!fs.existsSync(trace));
  });
});
