import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import {
  configure,
  edit,
  eventually,
  executeCommand,
  git,
  problemsOf,
  putCursor,
  run,
  runFromPalette,
  seeInPanel,
  seeRowOpen,
  showGraphOf,
  uriOf,
  workbench,
  write,
} from './support';

const WEB = 'billing/web.py';
const VIEW = `${WEB}#show_balance`;

describe('An open radius', () => {
  // No rule knows this framework, so the handler is exposed.
  beforeEach(async () => {
    write(
      WEB,
      'from bottle import Bottle\n\napp = Bottle()\n\n\n@app.route("/")\ndef show_balance():\n    return "0"\n',
    );
    write('requirements.txt', 'bottle\n');
    git('add', '--all');
    git('commit', '--quiet', '--message', 'Serve the balance');
    await run('rebuildIndex');
  });

  it('reads "at least" in the status bar and the CodeLens', async () => {
    await configure('codeLens', 'all');
    await putCursor(WEB, 'show_balance');
    await workbench.statusItem('Tier 1 or higher · at least its own file').waitFor();
    const lenses = await executeCommand<vscode.CodeLens[]>('vscode.executeCodeLensProvider', uriOf(WEB));
    const { title, tooltip } = lenses.find(({ range }) => range.start.line === 6)!.command!;
    assert.equal(title, 'Tier 1 or higher · no known direct user · reaches at least its own file');
    assert.match(tooltip!, /such as a framework/);
  });

  it('reads "at least" in the panel and the tree, which starts with the first gap', async () => {
    await showGraphOf(VIEW);
    await seeInPanel('reaches at least its own file');
    await workbench
      .view('Impact')
      .getByText(/^Tier.1.or.higher.*at.least.its.own.file/)
      .waitFor();
    await seeRowOpen('Check first', WEB, 7);
  });

  it('reads "at least" among the hot spots', async () => {
    await runFromPalette('showHotSpots');
    const view = workbench.view('Hot Spots');
    await view.locator('.monaco-list-row').first().click();
    // The list draws only the rows that are in view.
    await eventually(async () => {
      await workbench.page.keyboard.press('ArrowDown');
      assert.ok(await view.locator('.monaco-list-row', { hasText: /show_balance.*at least its own file/ }).count());
    });
    await view.locator('.pane-header').click();
  });

  it('reads "at least" in a review and its badge', async () => {
    await edit(WEB, '"0"', '"0", 500');
    await runFromPalette('reviewChanges');
    await workbench.pick('Work tree');
    await workbench.treeRow(/body · .*tier 1 or higher/).waitFor();
    await workbench.page.locator('.tab [aria-label*="Tier 1 or higher: reaches at least"]').first().waitFor();
  });

  it('shows what a review could not check, in the tree and in Problems', async () => {
    write('src/tax.ts', 'export func tion withTax((amount: number {\n');
    await runFromPalette('reviewChanges');
    await workbench.pick('Work tree');
    await workbench.treeRow('Not checked for broken uses').waitFor();
    await eventually(() => assert.ok(problemsOf('src/tax.ts').some(({ code }) => code === 'unchecked-use')));
  });
});
