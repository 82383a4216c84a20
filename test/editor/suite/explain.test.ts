import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import {
  configure,
  eventually,
  model,
  node,
  previewedPrompt,
  putCursor,
  run,
  runFromPalette,
  seeCursorAt,
  seeInPanel,
  showGraphOf,
  tokenCount,
  workbench,
} from './support';

const ROUND = 'src/money.ts#round';
const click = (selector: string) => workbench.panel.locator(selector).click();
const seeAnswer = (text: string) => workbench.panel.locator('#answer', { hasText: text }).waitFor();

describe('Explain', () => {
  it('goes from the palette through the slider to a model, which gets the preview byte for byte', async () => {
    model.behave({ reply: 'Rounding reaches the checkout.' });
    await putCursor('src/money.ts', 'round');
    await runFromPalette('show');
    await node('src/cart.ts#Cart.total').waitFor();
    assert.equal(await node('src/checkout.ts#pay').count(), 0);
    const before = await tokenCount();

    const slider = workbench.panel.locator('#depth');
    const { x, y, width, height } = (await slider.boundingBox())!;
    const { mouse } = workbench.page;
    await mouse.move(x + width * 0.15, y + height / 2);
    await mouse.down();
    await mouse.move(x + width * 0.5, y + height / 2, { steps: 8 });
    await mouse.up();
    assert.ok(Number(await slider.inputValue()) >= 4);
    await node('src/server.ts#handleOrder').waitFor();
    await eventually(async () => assert.ok((await tokenCount()) > before));

    const preview = await previewedPrompt();
    assert.match(preview, /handleOrder/);
    assert.match(preview, /💰/);
    assert.deepEqual(model.requests(), []);
    await click('#explain');
    await seeAnswer('Rounding reaches the checkout.');
    assert.deepEqual(
      model.requests().map(({ messages }) => messages),
      [[{ role: 'user', text: preview }]],
    );
  });

  it('runs from the palette too', async () => {
    await showGraphOf(ROUND);
    const preview = await previewedPrompt();
    await runFromPalette('explain');
    await seeAnswer('scripted reply');
    assert.equal(model.requests()[0].messages[0].text, preview);
  });

  async function followUp(question: string) {
    model.behave({ reply: 'Only the tax test.' });
    await workbench.panel.locator('#follow-up').fill(question);
    await workbench.panel.locator('#follow-up').press('Enter');
    await seeAnswer('Only the tax test.');
    return model.requests()[0].messages;
  }

  it('keeps the subgraph of the answer for a follow-up question, although the slider has moved out', async () => {
    await showGraphOf(ROUND);
    const preview = await previewedPrompt();
    await run('explain');
    await workbench.panel.locator('#depth').fill('3');
    await node('src/checkout.ts#pay').waitFor({ state: 'attached' });
    const [prompt, ...talk] = await followUp('Which tests?');
    const source = (text: string) => text.match(/^\d+:.*/gm);
    assert.deepEqual(source(prompt.text), source(preview));
    assert.deepEqual(talk, [
      { role: 'assistant', text: 'This is the scripted reply of a fake model.' },
      { role: 'user', text: 'Which tests?' },
    ]);
  });

  it('sends no code with a follow-up question that has been excluded since', async () => {
    await showGraphOf(ROUND);
    assert.match(await previewedPrompt(), /withTax\(this\.net\)/);
    await run('explain');
    await seeAnswer('scripted reply');
    await click('#close-drawer');
    await node('src/cart.ts#Cart.total').press('x');
    await click('#show-prompt');
    await click('#tab-answer');
    const [prompt] = await followUp('Which tests?');
    assert.match(prompt.text, /function withTax/);
    assert.doesNotMatch(prompt.text, /withTax\(this\.net\)/);
  });

  it('opens a location that the answer cites', async () => {
    model.behave({ reply: 'Look at src/tax.ts:4 first.' });
    await showGraphOf(ROUND);
    await run('explain');
    await workbench.panel.locator('#answer').getByText('src/tax.ts:4').click();
    await seeCursorAt('src/tax.ts', 4);
  });

  it('keeps the text so far when it is cancelled, and takes no more', async () => {
    model.behave({ reply: 'So far so good', ending: 'hang' });
    await showGraphOf(ROUND);
    await click('#explain');
    await seeAnswer('So far so good');
    await click('#cancel');
    await seeInPanel(/incomplete/i);
    // The editor does not pass a cancellation on to the provider once the stream has begun.
    model.resume(', and too late');
    await workbench.panel.locator('#depth').fill('3');
    await node('src/checkout.ts#pay').waitFor({ state: 'attached' });
    await seeAnswer('So far so good');
    assert.doesNotMatch(await workbench.panel.locator('#answer').innerText(), /too late/);
  });

  it('says why a stream failed, and keeps the text so far', async () => {
    model.behave({ reply: 'Half an ', ending: 'hang' });
    await showGraphOf(ROUND);
    await click('#explain');
    await seeAnswer('Half an');
    model.fail('The connection was lost.');
    await seeInPanel('Fake model failed: The connection was lost.');
    await seeAnswer('Half an');
  });

  it('says that consent was refused', async () => {
    model.behave({ ending: 'refuse' });
    await showGraphOf(ROUND);
    await click('#explain');
    await seeInPanel('was not allowed to use Fake model');
  });

  it('says that there is no model, and still copies the prompt', async () => {
    model.behave({ available: false });
    await showGraphOf(ROUND);
    const preview = await previewedPrompt();
    await click('#explain');
    await seeInPanel('No language model is available');
    for (const copy of [() => click('#copy-prompt'), () => run('copyPrompt')]) {
      await vscode.env.clipboard.writeText('');
      await copy();
      await eventually(async () => assert.equal(await vscode.env.clipboard.readText(), preview));
    }
    await workbench.panel.getByRole('button', { name: 'Set Up Endpoint' }).click();
    await workbench.page.locator('.quick-input-widget:visible', { hasText: 'base address' }).waitFor();
  });

  it("keeps the preview within the model's limit", async () => {
    await showGraphOf(ROUND);
    const maxInputTokens = (await tokenCount()) - 20;
    model.behave({ maxInputTokens });
    await run('show', ROUND);
    await eventually(async () => assert.ok((await tokenCount()) <= maxInputTokens));
  });

  it('sends nothing that the model counts as too long, and previews what would fit', async () => {
    await showGraphOf(ROUND);
    const [tokens, first] = [await tokenCount(), await previewedPrompt()];
    model.behave({ maxInputTokens: first.length - 10, charsPerToken: 1 });
    await click('#explain');
    await seeInPanel('so nothing was sent');
    assert.deepEqual(model.requests(), []);
    await eventually(async () => assert.ok((await tokenCount()) < tokens));
    const second = await previewedPrompt();
    await click('#explain');
    await seeAnswer('scripted reply');
    assert.equal(model.requests()[0].messages[0].text, second);
  });

  it('says that a budget is too small for the target', async () => {
    await configure('budget', 20);
    await showGraphOf(ROUND);
    await seeInPanel('cannot be built');
    await click('#show-prompt');
    await seeInPanel(/budget of 20 tokens/);
    await run('explain');
    await workbench.notification(/budget of 20 tokens/).waitFor();
    assert.deepEqual(model.requests(), []);
  });

  it('remembers the chosen model, and asks rather than replace one that is gone', async () => {
    await configure('model', 'gone/model');
    await showGraphOf(ROUND);
    await click('#explain');
    await eventually(async () =>
      assert.match((await workbench.input.getAttribute('placeholder'))!, /gone\/model is not/),
    );
    await workbench.input.press('Escape');
    assert.deepEqual(model.requests(), []);

    await runFromPalette('chooseModel');
    await workbench.pick('Fake model');
    await eventually(() =>
      assert.equal(vscode.workspace.getConfiguration('blastRadius').get('model'), 'fake/scripted'),
    );
  });
});
