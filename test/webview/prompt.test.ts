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

  it('warns of a pin that does not fit, until it does', async () => {
    await panel.node('postOrder').click();
    await panel.click('#pin');
    assert.equal(await panel.page.locator('#pin-warning').count(), 0);
    const request = { targets: ['Cart.total'], pinned: panel.question.pack.pinned };
    let budget = await tokens();
    while (!(await shop.engine.ask('context', { ...request, budget })).cutPins) budget -= 10;
    await panel.click('#show-prompt');
    await setBudget(budget);
    assert.match((await panel.text('#pin-warning'))!, new RegExp(`not whole in ${budget} tokens: postOrder\\.`));
    await setBudget(8000);
    assert.equal(await panel.page.locator('#pin-warning').count(), 0);
  });

  const explainButton = async () => {
    const { x, y, width, height } = (await panel.page.locator('#explain').boundingBox())!;
    return [x + width / 2, y + height / 2] as const;
  };

  it('takes a click on Explain straight from the budget field, also after a budget that was too small', async () => {
    for (const before of [7000, 5]) {
      await panel.click('#show-prompt');
      await setBudget(before);
      await panel.page.locator('#budget').fill('4000');
      panel.sent.length = 0;
      await panel.page.mouse.click(...(await explainButton()));
      await panel.settled();
      assert.deepEqual(panel.sent, [{ kind: 'setPack', pack: { budget: 4000 } }, { kind: 'explain' }]);
    }
  });

  it('does not cancel on the second click of a double click', async () => {
    const { mouse } = panel.page;
    await mouse.click(...(await explainButton()));
    await panel.post({ kind: 'conversation', turns: [{ text: '', status: 'streaming' }] });
    await panel.page.locator('#cancel').waitFor();
    await mouse.down({ clickCount: 2 });
    await mouse.up({ clickCount: 2 });
    await panel.settled();
    assert.deepEqual(panel.sent.slice(1), [{ kind: 'explain' }]);
  });

  it('keeps a half-typed question across the tabs of the drawer and of the editor', async () => {
    const turns = [{ text: 'It rounds.', status: 'done' as const }];
    await panel.click('#explain');
    await panel.post({ kind: 'conversation', turns });
    await panel.page.locator('#follow-up').fill('And what if');
    await panel.click('#tab-prompt');
    await panel.click('#tab-answer');
    assert.equal(await panel.page.inputValue('#follow-up'), 'And what if');
    // The editor destroys a page that another tab covers.
    await panel.page.reload();
    await panel.settled();
    await panel.post({ kind: 'conversation', turns });
    assert.equal(await panel.page.inputValue('#follow-up'), 'And what if');
    await panel.page.locator('#follow-up').press('Enter');
    await panel.settled();
    assert.equal(await panel.page.inputValue('#follow-up'), '');
  });

  it("gives the answer the picture's room in a narrow panel, and breaks no word of a table", async () => {
    const words = ['getBoundTextMaxWidthOfContainer', 'redrawTextBoundingBoxOfElement', 'handleBindTextResizeEvent'];
    const text = `| A | B | C | D |\n|-|-|-|-|\n| ${words.join(' | ')} | x |`;
    await panel.click('#explain');
    await panel.post({ kind: 'conversation', turns: [{ text, status: 'done' }] });
    await panel.settled();
    assert.deepEqual(await panel.page.locator('.drawer').boundingBox(), await panel.page.locator('main').boundingBox());
    const lineCounts = await panel.page.locator('#answer td').evaluateAll((cells) =>
      cells.map((cell) => {
        const range = document.createRange();
        range.selectNodeContents(cell);
        return range.getClientRects().length;
      }),
    );
    assert.deepEqual(lineCounts, [1, 1, 1, 1]);
    assert.ok(await panel.page.locator('.pane').evaluate((pane) => pane.scrollWidth <= pane.clientWidth));
    await panel.click('#close-drawer');
    assert.ok(await panel.node('postOrder').isVisible());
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
