import assert from 'node:assert/strict';
import { TestProject } from '../support/project';
import { SHOP } from '../view/projects';
import { Panel } from './panel';

describe('the prompt and the answer', () => {
  let shop: TestProject;
  let panel: Panel;
  before(() => (shop = new TestProject(SHOP)));
  beforeEach(async () => (panel = await Panel.open(shop.engine, 'Cart.total')));

  const tokens = async () => Number(await panel.page.locator('#token-count').getAttribute('data-tokens'));
  const setBudget = async (budget: number) => {
    await panel.page.locator('#budget').fill(String(budget));
    await panel.press('Enter');
  };

  it('previews the packed text exactly, and the meter follows the slider', async () => {
    await panel.click('#show-prompt');
    const context = await shop.engine.ask('context', { targets: ['Cart.total'] });
    assert.equal(await panel.text('#prompt-text'), context.text);
    assert.equal(await tokens(), context.tokens);
    await panel.setDepth(1);
    assert.ok((await tokens()) < context.tokens);
  });

  it('marks what goes in, and takes a node out or pins it', async () => {
    assert.equal(await panel.node('postOrder').locator('.mark-full').count(), 1);
    const before = await tokens();
    await panel.node('postOrder').click();
    await panel.click('#exclude');
    assert.match((await panel.node('postOrder').locator('title').textContent())!, /in the prompt: left out/);
    assert.ok((await tokens()) < before);
    await panel.click('#pin');
    assert.deepEqual(panel.question.pack, { budget: 8000, pinned: ['src/routes.ts#postOrder'], excluded: [] });
    assert.equal(await panel.node('postOrder').locator('.icon-pinned').count(), 1);
  });

  it('keeps to a new budget, and says when that is too small', async () => {
    await panel.click('#show-prompt');
    const budget = (await tokens()) - 30;
    await setBudget(budget);
    assert.ok((await tokens()) <= budget);
    await setBudget(5);
    assert.match((await panel.text('.pane .problem'))!, /budget/i);
    assert.ok(await panel.page.locator('#explain').isDisabled());
    await setBudget(-1);
    assert.equal(await panel.page.inputValue('#budget'), '5');
  });

  it('streams an answer, cancels it, and takes a follow-up question', async () => {
    await panel.click('#explain');
    assert.ok(panel.last('explain'));
    await panel.post({ kind: 'conversation', turns: [{ model: 'Echo', text: '', status: 'streaming' }] });
    for (const text of ['It **rou', 'nds**.']) await panel.post({ kind: 'answerText', text });
    await panel.page.locator('#answer strong', { hasText: 'rounds' }).waitFor();
    await panel.click('#cancel');
    assert.ok(panel.last('cancel'));
    await panel.post({ kind: 'conversation', turns: [{ model: 'Echo', text: 'It', status: 'cancelled' }] });
    await panel.page.getByText('Cancelled. The answer is incomplete.').waitFor();
    await panel.page.locator('#follow-up').fill('Why?');
    await panel.press('Enter');
    assert.equal(panel.last('followUp')!.question, 'Why?');
  });

  it('links the locations in an answer, and lets it neither run nor load anything', async () => {
    await panel.click('#explain');
    const text = [
      'See src/checkout.ts:3, `routes.ts:2`, [the cart](src/cart.ts#L3) and made/up.ts:9.',
      '<img src=x onerror=alert(1)> ![chart](/chart.png) [run](javascript:alert(1)) [do](command:workbench.action.quit)',
    ].join('\n\n');
    await panel.post({ kind: 'conversation', turns: [{ text, status: 'done' }] });
    await panel.settled();
    assert.deepEqual(await panel.page.locator('#answer a').allTextContents(), [
      'src/checkout.ts:3',
      'routes.ts:2',
      'the cart',
    ]);
    assert.equal(await panel.page.locator('#answer img').count(), 0);
    assert.match((await panel.text('#answer'))!, /<img src=x onerror=alert\(1\)> chart/);
    await panel.click('#answer code a');
    assert.deepEqual(panel.last('open')!.place, { file: 'src/routes.ts', line: 2 });
  });

  it('shows a failure plainly, and still copies the prompt', async () => {
    await panel.click('#explain');
    await panel.post({
      kind: 'conversation',
      turns: [{ text: '', status: 'failed', problem: 'No model is installed.' }],
    });
    await panel.page.getByText('No model is installed.').waitFor();
    await panel.click('#copy-prompt');
    assert.ok(panel.last('copyPrompt'));
  });
});
