import assert from 'node:assert/strict';
import fs from 'node:fs';
import {
  edit,
  eventually,
  executeCommand,
  git,
  model,
  node,
  openImpactView,
  previewedPrompt,
  problemsOf,
  run,
  runFromPalette,
  seeRowOpen,
  showGraphOf,
  type,
  uriOf,
  workbench,
} from './support';

const WITH_TAX = 'src/tax.ts#withTax';
const addParameter = () => edit('src/tax.ts', '(amount: number)', '(amount: number, rate: number)');
const brokenLines = (file: string) => problemsOf(file).map(({ range }) => range.start.line + 1);

async function review(kind: string) {
  await runFromPalette('reviewChanges');
  await workbench.pick(kind);
}

describe('Review Changes', () => {
  it('shows the changed symbols, their broken uses in Problems and the tier as a badge', async () => {
    await addParameter();
    await executeCommand('workbench.view.scm');
    await workbench.page.locator('.sidebar .pane-header, .sidebar .composite.title').first().hover();
    await workbench.page
      .locator('.sidebar')
      .getByRole('button', { name: 'Review Changes...' })
      .first()
      .dispatchEvent('click');
    await workbench.pick('Work tree');

    await node(WITH_TAX).waitFor();
    await openImpactView();
    await workbench.treeRow(/signature · breaks 2 uses.* · tier 2/).waitFor();
    await eventually(() => assert.deepEqual(brokenLines('src/cart.ts'), [8]));
    assert.deepEqual(brokenLines('test/tax.test.ts'), [6]);
    await workbench.page.locator('.tab [aria-label*="Tier 2, module-level: reaches 3 files"]').first().waitFor();
    await seeRowOpen('cart.ts:8', 'src/cart.ts', 8);
  });

  it('explains a change with its diff', async () => {
    await addParameter();
    await review('Work tree');
    const preview = await previewedPrompt();
    assert.match(preview, /^\+export function withTax\(amount: number, rate: number\)/m);
    await run('explain');
    assert.equal(model.requests()[0].messages[0].text, preview);
  });

  it('drops a problem when its use is mended, also after the panel has moved on', async () => {
    await addParameter();
    await review('Work tree');
    await eventually(() => assert.deepEqual(brokenLines('src/cart.ts'), [8]));
    await showGraphOf('src/checkout.ts#pay');
    await type('src/cart.ts', 'this.net)', 'this.net, 0.2)');
    await eventually(() => assert.deepEqual(brokenLines('src/cart.ts'), []));
    assert.deepEqual(brokenLines('test/tax.test.ts'), [6]);
    await run('clear');
    assert.deepEqual(brokenLines('test/tax.test.ts'), []);
  });

  it('reviews what is staged, and follows the staging', async () => {
    await addParameter();
    await review('Staged');
    await workbench.view('Impact').getByText('No code changed').waitFor();
    git('add', '--all');
    await node(WITH_TAX).waitFor();
  });

  it('reviews a branch against one that is picked', async () => {
    git('checkout', '--quiet', '-B', 'rates');
    await addParameter();
    git('commit', '--quiet', '--all', '--message', 'Take a rate');
    await review('Branch');
    await workbench.pick('main');
    await node(WITH_TAX).waitFor();
  });

  it('reviews a commit that is picked', async () => {
    await addParameter();
    git('commit', '--quiet', '--all', '--message', 'Take a rate');
    await review('Commit...');
    await workbench.pick('Take a rate');
    await node(WITH_TAX).waitFor();
  });

  it('shows who used a deleted file', async () => {
    fs.rmSync(uriOf('src/checkout.ts').fsPath);
    await review('Work tree');
    await node('src/server.ts#handleOrder').waitFor();
    await eventually(() => assert.ok(brokenLines('src/server.ts').includes(2)));
  });

  it('names an unknown ref', async () => {
    await review('Branch');
    await workbench.choose(/branch to compare with/, 'no-such-branch');
    await workbench.notification('no-such-branch').waitFor();
  });
});
