import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { checkOut, openEditor, scratchFolder } from '../harness/editor.mjs';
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
