import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import {
  configure,
  executeCommand,
  node,
  putCursor,
  runFromPalette,
  seeCursorAt,
  uriOf,
  useRow,
  workbench,
} from './support';

async function lensesOf(file: string) {
  await putCursor(file, 'export');
  const lenses = await executeCommand<vscode.CodeLens[]>('vscode.executeCodeLensProvider', uriOf(file));
  return lenses.map(({ range, command }) => `${range.start.line + 1}: ${command?.title}`);
}

describe('Around the editor', () => {
  it('shows the radius under the cursor in the status bar, with its gaps, and opens it on a click', async () => {
    await putCursor('billing/ledger.py', 'settle');
    await workbench.statusItem('settle: Tier 1 or higher · at least its own file · 1 gap').waitFor();
    await putCursor('src/money.ts', 'round');
    await workbench.statusItem('round: Tier 3 · 4 files').click();
    await node('src/tax.ts#withTax').waitFor();
  });

  it('takes the radius out of the status bar when that is switched off', async () => {
    await putCursor('src/money.ts', 'round');
    await workbench.statusItem('Tier 3').waitFor();
    await configure('statusBar', false);
    await workbench.statusItem('Tier 3').waitFor({ state: 'hidden' });
  });

  it('puts a CodeLens on the declarations of the chosen tiers', async () => {
    assert.deepEqual(await lensesOf('src/tax.ts'), []);
    assert.deepEqual(await lensesOf('src/money.ts'), ['1: Tier 3 · 2 direct users · reaches 4 files']);
    await workbench.page.locator('.codelens-decoration a', { hasText: 'Tier 3' }).click();
    await node('src/tax.ts#withTax').waitFor();
    await configure('codeLens', 'tier2');
    assert.deepEqual(await lensesOf('src/tax.ts'), ['3: Tier 2 · 1 direct user · reaches 3 files']);
    await configure('codeLens', 'off');
    assert.deepEqual(await lensesOf('src/money.ts'), []);
  });

  it('ranks the hot spots, widest first', async () => {
    await runFromPalette('showHotSpots');
    const first = workbench
      .view('Hot Spots')
      .locator('.monaco-list-row[data-index="0"]', { hasText: /round.*4 files/ });
    await useRow(
      (timeout) => first.click({ timeout }),
      (timeout) => seeCursorAt('src/money.ts', 1, undefined, timeout),
    );
    await workbench.view('Hot Spots').locator('.pane-header').click();
  });

  it('has a walkthrough whose three steps show their text', async () => {
    await workbench.runCommand('Welcome: Open Walkthrough...');
    await workbench.pick('Get Started with Blast Radius');
    const steps = workbench.page.locator('.getting-started-step');
    for (const [index, text] of ['Reading the graph', 'The preview is the prompt', 'Before you commit'].entries()) {
      await steps.nth(index).locator('.step-title').click();
      // A narrow window hides the text, but loads it.
      await workbench.panel.getByText(text).waitFor({ state: 'attached' });
    }
    assert.equal(await steps.count(), 3);
  });
});
