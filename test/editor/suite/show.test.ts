import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import {
  configure,
  eventually,
  executeCommand,
  node,
  putCursor,
  run,
  runFromPalette,
  seeRowOpen,
  seeRows,
  showGraphOf,
  uriOf,
  useRow,
  workbench,
} from './support';

const graphTab = (title: string) => workbench.page.locator('.tab', { hasText: `Blast Radius: ${title}` });
const seeTitle = (title: string, timeout?: number) => graphTab(title).waitFor({ timeout });
const menuItem = (name: string) => workbench.page.getByRole('menuitem', { name, exact: true });

/** A menu ignores the mouse for a moment after it opens. */
async function chooseFromMenu(name: string) {
  await menuItem(name).hover();
  await workbench.page.keyboard.press('Enter');
}

describe('Show Blast Radius', () => {
  it('lists dependents, dependencies and tests by depth, and a click goes to the call site', async () => {
    await putCursor('src/tax.ts', 'withTax');
    await run('show');
    await seeRows('Impact', [
      ...['Used by', 'Cart.total', 'adds a fifth', 'Used by, depth 2'],
      ...['Uses', 'round', 'Tests', 'tax.test.ts', 'Imports and re-exports'],
    ]);
    await workbench
      .view('Impact')
      .getByText('Tier 2 · 1 direct user · reaches 3 files · 1 test file · no gaps')
      .waitFor();
    await seeRowOpen('Cart.total', 'src/cart.ts', 8, 12);
  });

  it('leaves a closed side bar closed', async () => {
    await executeCommand('workbench.action.closeSidebar');
    await showGraphOf('src/money.ts#round');
    await workbench.panel.locator('#token-count[data-tokens]').waitFor();
    assert.ok(!(await workbench.page.locator('.part.sidebar').isVisible()));
  });

  it('counts columns as the editor does, after an emoji', async () => {
    await showGraphOf('src/money.ts#round');
    await seeRowOpen('format', 'src/money.ts', 6, "  return '💰 ' + ".length + 1);
  });

  it('takes the symbol that the name under the cursor refers to', async () => {
    await putCursor('src/checkout.ts', 'total()');
    await run('show');
    await seeTitle('Cart.total');
  });

  it('offers a quick pick when no symbol is under the cursor', async () => {
    await putCursor('src/tax.ts', '\nexport function');
    await runFromPalette('show');
    await workbench.pickRow('withTax').waitFor();
    await workbench.input.fill('handleO');
    await workbench.input.press('Enter');
    await seeTitle('handleOrder');
  });

  it('searches symbols', async () => {
    await runFromPalette('searchSymbols');
    await workbench.pickRow('.ts').waitFor();
    await workbench.input.fill('settle');
    await workbench.pick('Ledger.settle');
    await node('billing/ledger.py#close_year').waitFor();
  });

  it("is in the editor's context menu", async () => {
    await putCursor('src/tax.ts', 'withTax');
    await executeCommand('editor.action.showContextMenu');
    await chooseFromMenu('Show Blast Radius');
    await seeTitle('withTax');
  });

  it("is in the explorer's context menu, where it means the whole file or folder", async () => {
    await putCursor('src/money.ts', 'format');
    await executeCommand('revealInExplorer', uriOf('src/money.ts'));
    await workbench.treeRow('money.ts').click({ button: 'right' });
    await chooseFromMenu('Show Blast Radius');
    await seeTitle('money.ts');
    await run('show', uriOf('billing'), [uriOf('billing')]);
    await seeTitle('billing');
  });

  it("refocuses from a row's action", async () => {
    await showGraphOf('src/tax.ts#withTax');
    const row = workbench.treeRow('Cart.total');
    await useRow(
      async (timeout) => {
        await row.hover({ timeout });
        await row.getByRole('button', { name: 'Show Blast Radius' }).click({ timeout });
      },
      (timeout) => seeTitle('Cart.total', timeout),
    );
  });

  it('does not take the symbol under the cursor for a row that a redraw has taken away', async () => {
    await putCursor('src/tax.ts', 'withTax');
    for (const command of ['show', 'findCallers', 'createCard']) {
      await run(command, undefined);
      await workbench.notification('The list was being redrawn').waitFor();
      await executeCommand('notifications.clearAll');
      await workbench.notification('The list was being redrawn').waitFor({ state: 'hidden' });
    }
    assert.equal(await graphTab('').count(), 0);
  });

  it('names the gaps in the tree, each a link', async () => {
    await showGraphOf('billing/ledger.py#Ledger.settle');
    await workbench.treeRow('2 calls of .settle on').waitFor();
    await seeRowOpen('jobs.py:6', 'billing/jobs.py', 6, 21);
  });

  it('confirms only the possible sites that the language server binds to the symbol', async () => {
    const provider = vscode.languages.registerDefinitionProvider('python', {
      provideDefinition: (document, { line }) =>
        line === 1
          ? new vscode.Location(uriOf('billing/ledger.py'), new vscode.Position(1, 8))
          : new vscode.Location(document.uri, new vscode.Position(0, 4)),
    });
    try {
      await showGraphOf('billing/ledger.py#Ledger.settle');
      await runFromPalette('confirmPossible');
      await workbench.notification('confirmed 1 of 2 possible sites. It takes 1 to mean something else.').waitFor();
      await workbench.treeRow('Confirmed by the language server').waitFor();
      await seeRowOpen('jobs.py:2', 'billing/jobs.py', 2);
    } finally {
      provider.dispose();
    }
  });

  it('starts from the settings', async () => {
    await configure('depth', 3);
    await configure('direction', 'dependents');
    await showGraphOf('src/tax.ts#withTax');
    assert.equal(await workbench.panel.locator('#depth').inputValue(), '3');
    assert.equal(await node('src/money.ts#round').count(), 0);
  });

  it('shows the chain between two symbols, or that there is none', async () => {
    const ask = async (from: string, to: string) => {
      await putCursor(...(from.split('#') as [string, string]));
      await runFromPalette('showPath');
      await workbench.pick(from.split('#')[1]);
      await workbench.choose(/depend on/, to);
    };
    await ask('src/checkout.ts#pay', 'round');
    await seeRows('Impact', ['Steps', '1. pay', '2. Cart.total', '3. withTax', '4. round']);
    await node('src/tax.ts#withTax').waitFor();
    await ask('src/money.ts#round', 'pay');
    await workbench.view('Impact').getByText('round does not depend on pay.').waitFor();
  });

  it('names the cause of an unknown or ambiguous target, and keeps the graph that it has', async () => {
    await showGraphOf('src/tax.ts#withTax');
    await run('show', 'withTaxx');
    await workbench.notification(/withTaxx.*withTax/s).waitFor();
    await run('show', 'total');
    await workbench.notification(/Cart\.total/).waitFor();
    await seeTitle('withTax');
  });

  it('clears to a welcome view, and then has nothing to copy', async () => {
    await showGraphOf('src/tax.ts#withTax');
    await runFromPalette('clear');
    await workbench.view('Impact').getByRole('button', { name: 'Show Blast Radius' }).waitFor();
    await eventually(() =>
      assert.deepEqual(
        vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs),
        [],
      ),
    );
    await run('copyPrompt');
    await workbench.notification('There is no graph yet').waitFor();
  });
});
