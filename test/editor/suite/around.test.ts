import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import {
  configure,
  executeCommand,
  node,
  putCursor,
  run,
  runFromPalette,
  seeCursorAt,
  uriOf,
  useRow,
  workbench,
  write,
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

  it('counts the same gaps in the status bar as in the panel, also those of what the symbol uses', async () => {
    write('src/loose.ts', 'export function loose(cart: any) {\n  return cart.total();\n}\n');
    await run('rebuildIndex');
    await putCursor('src/loose.ts', 'loose');
    await workbench.statusItem(/loose: .* 1 gap/).click();
    await workbench.panel.locator('#show-gaps', { hasText: '1 gap' }).waitFor();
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

  it('gives the rank by direct users, and has classes and variables among the hot spots', async () => {
    const users = Array.from({ length: 24 }, (_, i) => `export function use${i}() { return LIMIT + clamp(); }\n`);
    write('src/limit.ts', 'export function clamp() { return 1; }\nexport const LIMIT = 5;\n');
    write('src/users.ts', `import { clamp, LIMIT } from './limit';\n${users.join('')}`);
    await run('rebuildIndex');
    await configure('codeLens', 'all');
    assert.match((await lensesOf('src/limit.ts'))[0], /^1: Tier \d · 24 direct users \(top \d%\) · /);
    await runFromPalette('showHotSpots');
    const rows = workbench.view('Hot Spots').locator('.monaco-list-row');
    await rows.filter({ hasText: /^Cart\d files/ }).waitFor();
    await rows.filter({ hasText: /^LIMIT1 file · 24 direct users \(top \d%\)/ }).waitFor();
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
