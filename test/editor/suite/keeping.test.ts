import assert from 'node:assert/strict';
import {
  eventually,
  model,
  node,
  previewedPrompt,
  putCursor,
  run,
  seeInPanel,
  showGraphOf,
  type,
  workbench,
} from './support';

const WITH_TAX = 'src/tax.ts#withTax';
const TOTAL = 'src/cart.ts#Cart.total';
const inPanel = (selector: string) => workbench.panel.locator(selector);
const click = (selector: string) => inPanel(selector).click();
const see = (selector: string, hasText: string) => inPanel(selector).filter({ hasText }).waitFor();

async function followUp(question: string, reply: string) {
  model.behave({ reply });
  await inPanel('#follow-up').fill(question);
  await inPanel('#follow-up').press('Enter');
  await see('#answer[data-status="done"]', reply);
  return model.requests()[0].messages.map(({ text }) => text);
}

describe('Nothing is lost', () => {
  it('keeps the answers, pins, exclusions, budget and depth of a symbol', async () => {
    await showGraphOf(WITH_TAX);
    await inPanel('#depth').fill('3');
    await node(TOTAL).press('p');
    await node('src/money.ts#round').press('x');
    await click('#show-prompt');
    await inPanel('#budget').fill('4321');
    model.behave({ reply: 'The first answer.' });
    await click('#explain');
    await see('#answer[data-status="done"]', 'The first answer.');
    assert.equal(model.requests()[0].messages[0].text, await previewedPrompt());
    await click('#tab-answer');
    await followUp('Why?', 'The second answer.');

    model.behave({ ending: 'refuse' });
    await click('#explain');
    await see('#answer[data-status="failed"]', 'The second answer.');

    await click('#close-drawer');
    await node(TOTAL).press('f');
    await see('#title', 'Cart.total');
    await click('#show-prompt');
    assert.equal(await inPanel('#tab-answer').count(), 0);
    await click('#back');
    await see('#title', 'withTax');
    await click('#show-prompt');
    await click('#tab-answer');
    await see('#answer', 'The first answer.');
    const [, ...talk] = await followUp('And then?', 'The third answer.');
    assert.deepEqual(talk, ['The first answer.', 'Why?', 'The second answer.', 'And then?']);

    await showGraphOf('src/money.ts#format');
    await see('#title', 'format');
    await run('show', WITH_TAX);
    await see('#answer', 'The third answer.');
    await run('show', WITH_TAX);
    await click('#tab-prompt');
    await see('#reset-pack', '1 pinned, 1 excluded');
    assert.equal(await inPanel('#budget').inputValue(), '4321');
    assert.equal(await inPanel('#depth').inputValue(), '3');
  });

  it('keeps the picture while the origin is half typed, follows its rename, and shows who uses it once deleted', async () => {
    await showGraphOf(WITH_TAX);
    await run('explain');
    await click('#close-drawer');
    await type('src/tax.ts', 'export function', 'export const half = \nexport function');
    await see('#origin-note', 'Waiting for tax.ts to parse');
    assert.ok(await node(TOTAL).isVisible());
    await type('src/tax.ts', 'half = ', 'half = 0.5;');
    await inPanel('#origin-note').waitFor({ state: 'detached' });

    await type('src/tax.ts', 'withTax', 'gross');
    await see('#origin-note', 'withTax was renamed to gross, but code still uses the old name.');
    await see('#title', 'gross');
    await node(TOTAL).waitFor();
    for (const file of ['src/cart.ts', 'test/tax.test.ts']) {
      await type(file, '{ withTax }', '{ gross }');
      await type(file, 'withTax(', 'gross(');
    }
    await see('#origin-note', 'withTax was renamed to gross.');
    await click('#show-prompt');
    await click('#tab-answer');
    assert.equal((await followUp('And now?', 'Still the same.')).length, 3);
    await click('#close-drawer');

    await type('src/tax.ts', 'export function gross(amount: number): number {\n  return round(amount * 1.2);\n}', '');
    await see('#origin-note', 'gross was deleted. This is what still uses it.');
    await node(TOTAL).waitFor();
    await eventually(async () => assert.match(await previewedPrompt(), /gross\(this\.net\)/));
  });

  it('keeps the second picker open, and the keyboard in it, when the panel has the focus', async () => {
    const { page } = workbench;
    const typeInto = async (placeholder: RegExp, text: string) => {
      await page.locator('.quick-input-widget:visible').getByPlaceholder(placeholder).waitFor();
      await page.keyboard.type(text, { delay: 60 });
      assert.equal(await workbench.input.inputValue({ timeout: 5000 }), text);
      await workbench.pickRow(text).waitFor();
      await page.keyboard.press('Enter');
    };
    await putCursor('src/tax.ts', 'withTax');
    await showGraphOf(WITH_TAX);
    await node(TOTAL).click();
    await workbench.runCommand('Blast Radius: Show Path Between');
    await typeInto(/From which/, 'handleOrder');
    await typeInto(/depend on/, 'withTax');
    await seeInPanel('handleOrder depends on withTax');

    await click('#title');
    await workbench.runCommand('Blast Radius: Trace Data Flow');
    await typeInto(/come from/, 'io:env:SHOP_SECRET');
    await typeInto(/get to/, 'io:log');
    await see('#summary', 'io:log (standard streams and loggers)');
  });
});
