import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import {
  edit,
  eventually,
  executeCommand,
  model,
  previewedPrompt,
  problemsOf,
  putCursor,
  read,
  run,
  runFromPalette,
  seeInPanel,
  type,
  workbench,
  write,
} from './support';

const CARD = 'BLAST_RADIUS.md';
const rulesOf = (file: string) => [...new Set(problemsOf(file).map(({ code }) => code))];
const seeRules = (file: string, rules: string[]) => eventually(() => assert.deepEqual(rulesOf(file), rules));

async function createCard() {
  await putCursor('src/tax.ts', 'withTax');
  await run('createCard');
}

async function fillCard() {
  await type(CARD, '<!-- a link -->', 'https://example.com/1');
  await type(CARD, '<!-- one sentence -->', 'The rate is spelt out.');
  await type(CARD, '<!-- what must stay as it is -->', 'Any amount.');
  await type(CARD, '<!-- yes or no -->', 'no');
  await type(CARD, '<!-- how to undo it -->', 'Revert the commit.');
}

async function checkWorkTree() {
  await runFromPalette('checkCard');
  await workbench.pick('Work tree');
}

describe('The card', () => {
  it('is made for the symbol under the cursor, and its findings follow the edits that mend them', async () => {
    await putCursor('src/tax.ts', 'withTax');
    await runFromPalette('createCard');
    await workbench.notification('The card lists 4 sites of 1 symbol. Left to you: Issue').waitFor();
    assert.match(read(CARD), /`src\/cart\.ts:8` +\| `Cart\.total` +\| direct caller/);
    assert.ok(vscode.window.activeTextEditor?.document.fileName.endsWith(CARD));

    await edit('src/tax.ts', 'amount * 1.2', 'amount + amount / 5');
    await seeRules(CARD, ['empty-field']);
    await fillCard();
    await seeRules(CARD, []);
    await type('src/checkout.ts', 'Paid', 'Settled');
    await seeRules('src/checkout.ts', ['out-of-scope-edit']);
    await type('src/checkout.ts', 'Settled', 'Paid');
    await checkWorkTree();
    await workbench.notification('The change matches its card.').waitFor();
    assert.deepEqual(rulesOf('src/checkout.ts'), []);
  });

  it("keeps the author's unsaved words when it is refreshed", async () => {
    await createCard();
    await edit(
      'src/money.ts',
      'export function format',
      "import { withTax } from './tax';\nexport const vat = () => withTax(1);\nexport function format",
    );
    await type(CARD, '<!-- one sentence -->', 'My own words.');
    await run('createCard');
    assert.match(read(CARD), /My own words\./);
    assert.match(read(CARD), /`vat` +\| direct caller/);
  });

  it('is never overwritten when it cannot be read', async () => {
    const later = '# Blast-radius card\n\n- **Card format:** 99\n';
    write(CARD, later);
    await createCard();
    await workbench.notification(`${CARD}:3`).waitFor();
    assert.equal(read(CARD), later);
    await edit('src/tax.ts', '1.2', '1.25');
    await checkWorkTree();
    await seeRules(CARD, ['not-checked']);
    assert.equal(problemsOf(CARD)[0].range.start.line, 2);
  });

  it('is offered when a change lacks one', async () => {
    await edit('src/tax.ts', '1.2', '1.25');
    await checkWorkTree();
    await workbench.notification('This change needs a card').getByRole('button', { name: 'Create Card' }).waitFor();
  });

  it('gives a frozen review, whose findings are unconfirmed and whose unseen locations are marked', async () => {
    model.behave({ reply: 'See src/tax.ts:4.\nAnd src/nowhere.ts:9.\n' });
    await createCard();
    await fillCard();
    await edit('src/tax.ts', '1.2', '1.25');
    await runFromPalette('reviewCard');
    await workbench.pick('Work tree');
    await workbench.notification('Nothing is sent yet').waitFor();
    await executeCommand('notifications.clearAll');
    const preview = await previewedPrompt();
    assert.match(preview, /The rate is spelt out\.[^]*1\.25/);
    assert.deepEqual(model.requests(), []);
    await run('explain');
    await seeInPanel('Unconfirmed.');
    await workbench.panel.locator('#answer[data-status="done"]').waitFor();
    assert.match(
      await workbench.panel.locator('#answer').innerText(),
      /tax\.ts:4\.\s+And src\/nowhere\.ts:9 \(not in the prompt\)/,
    );
    assert.deepEqual(model.requests()[0].messages, [{ role: 'user', text: preview }]);
  });
});
