import assert from 'node:assert/strict';
import { forPage } from '../../src/view/protocol';
import { assertLowerBound, editView, pageTests, TEMPLATE, VIEW, webApp } from '../support/web-app';
import { Panel } from './panel';

describe('an open radius in the panel', () => {
  it('reads "at least", is not coloured as safe, and leads to the first gap', async () => {
    const app = webApp({
      'alone.py': 'def alone():\n    pass\n\n\ndef user():\n    alone()\n',
      'b.py': 'import alone\n',
    });
    const colourOf = ({ page }: Panel) =>
      page.locator('.badge').evaluate((badge) => getComputedStyle(badge).borderColor);
    const closed = await Panel.open(app.engine, 'alone.py#alone');
    assert.equal(await closed.page.locator('#open-note').count(), 0);
    const safe = await colourOf(closed);

    const panel = await Panel.open(app.engine, VIEW);
    assert.match(
      (await panel.text('#summary'))!,
      /^Tier 1 or higher · no known direct user · reaches at least its own file · /,
    );
    assertLowerBound((await panel.text('body'))!);
    assert.notEqual(await colourOf(panel), safe);
    const [{ file, line }] = (await app.engine.ask('impact', { targets: [VIEW] })).gaps;
    await panel.click('#open-note a');
    assert.deepEqual(panel.last('open')!.place, { file, line });
  });

  it('counts the widened tests as their list does, and says why', async () => {
    const panel = await Panel.open(webApp(pageTests(60)).engine, VIEW);
    assert.equal(await panel.text('#show-tests'), '61 test files (widened)');
    await panel.click('#show-tests');
    assert.match((await panel.text('.pane'))!, /^Widened beyond .+61 test files to run.*11 more…$/);
  });

  it('draws a changed template with the code that reads it', async () => {
    const app = webApp(TEMPLATE);
    app.write({ 'shop/cart.html': '<h1>Basket</h1>\n' });
    const panel = await Panel.open(app.engine, { change: { kind: 'workTree' } });
    assert.match((await panel.text('#summary'))!, /reaches at least 1 file.* · 1 changed file$/);
    await panel.node('load').click();
    await panel.page.locator('.site-line', { hasText: 'open("shop/cart.html")' }).waitFor();
  });

  it('shows what was not checked for broken uses', async () => {
    const app = webApp();
    editView(app);
    const change = { kind: 'workTree' } as const;
    const panel = await Panel.open(app.engine, { change });
    const unchecked = [{ file: 'shop/money.py', line: 2, reason: 'a syntax error hides `price`' }];
    const result = { impact: forPage({ ...(await app.engine.ask('diff', { change })), unchecked }) };
    const state = { question: panel.question, result, canGoBack: false, canGoForward: false };
    await panel.post({ kind: 'state', state });
    await panel.click('#show-unchecked');
    assert.match((await panel.text('.pane'))!, /1 place not checked for broken usesshop\/money\.py:2 a syntax error/);
  });
});
