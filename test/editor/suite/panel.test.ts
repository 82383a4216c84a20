import assert from 'node:assert/strict';
import fs from 'node:fs';
import * as vscode from 'vscode';
import {
  eventually,
  executeCommand,
  node,
  previewedPrompt,
  runFromPalette,
  seeCursorAt,
  showGraphOf,
  uriOf,
  workbench,
} from './support';

const WITH_TAX = 'src/tax.ts#withTax';
const TOTAL = 'src/cart.ts#Cart.total';
const inPanel = (selector: string) => workbench.panel.locator(selector);
const seeTitle = (title: string) => inPanel('#title').filter({ hasText: title }).waitFor();

async function share(what: string) {
  await inPanel('#share').click();
  await inPanel(what).click();
}

async function save(format: string) {
  const file = uriOf(`picture.${format}`).fsPath;
  await share(`#save-${format}`);
  await eventually(async () => assert.match(await workbench.input.inputValue(), /blast-radius-withTax/));
  await workbench.input.fill(file);
  await eventually(async () => {
    if (await workbench.input.isVisible()) await workbench.input.press('Enter', { timeout: 2000 });
    assert.ok(await workbench.notification(`picture.${format}`).isVisible());
  });
  return fs.readFileSync(file);
}

describe('The panel', () => {
  it('opens a node on a double click, beside the graph', async () => {
    await showGraphOf(WITH_TAX);
    await node(TOTAL).dblclick();
    await seeCursorAt('src/cart.ts', 7, 3);
    assert.ok(await node(TOTAL).isVisible());
  });

  it("shows a selected node's call site", async () => {
    await showGraphOf(WITH_TAX);
    await node(TOTAL).click();
    await workbench.panel.getByText('return withTax(this.net);').waitFor();
  });

  it('refocuses, and goes back and forward with the depth that each question had', async () => {
    await showGraphOf(WITH_TAX);
    await inPanel('#depth').fill('1');
    await node('src/checkout.ts#pay').waitFor({ state: 'detached' });
    await node(TOTAL).click();
    await inPanel('#refocus').click();
    await seeTitle('Cart.total');
    await inPanel('#depth').fill('3');
    await node('src/server.ts#handleOrder').waitFor();

    await inPanel('#back').click();
    await seeTitle('withTax');
    await eventually(async () => assert.equal(await inPanel('#depth').inputValue(), '1'));
    await inPanel('#forward').click();
    await seeTitle('Cart.total');
    await eventually(async () => assert.equal(await inPanel('#depth').inputValue(), '3'));
    assert.ok(await inPanel('#forward').isDisabled());
  });

  it('takes an excluded node out of the prompt', async () => {
    await showGraphOf(WITH_TAX);
    assert.match(await previewedPrompt(), /withTax\(this\.net\)/);
    await node(TOTAL).press('x');
    await eventually(async () => assert.doesNotMatch(await previewedPrompt(), /withTax\(this\.net\)/));
  });

  it('is as it was after being covered, and after being closed', async () => {
    await showGraphOf(WITH_TAX);
    await inPanel('#depth').fill('3');
    await node('src/server.ts#handleOrder').waitFor();
    const cover = () => vscode.window.showTextDocument(uriOf('src/tax.ts'), { viewColumn: vscode.ViewColumn.Active });
    for (const hide of [cover, () => executeCommand('workbench.action.closeAllEditors')]) {
      await hide();
      await workbench.page.locator('iframe.webview').waitFor({ state: 'hidden' });
      await runFromPalette('showGraph');
      await node('src/server.ts#handleOrder').waitFor();
      assert.equal(await inPanel('#depth').inputValue(), '3');
    }
  });

  it('saves the picture as SVG and as PNG', async () => {
    await showGraphOf(WITH_TAX);
    assert.match((await save('svg')).toString(), /<svg[^]*withTax/);
    assert.equal((await save('png')).toString('latin1', 1, 4), 'PNG');
  });

  it('copies the picture as Mermaid', async () => {
    await showGraphOf(WITH_TAX);
    await share('#copy-mermaid');
    await eventually(async () => assert.match(await vscode.env.clipboard.readText(), /^flowchart[^]*withTax/));
  });
});
