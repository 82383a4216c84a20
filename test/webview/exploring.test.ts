import assert from 'node:assert/strict';
import { TestProject } from '../support/project';
import { hubProject, SHOP } from '../view/projects';
import { assertInside, rects, scaleOf } from './geometry';
import { FULL, Panel } from './panel';

describe('exploring', () => {
  let shop: TestProject;
  before(() => (shop = new TestProject(SHOP)));

  const focused = ({ page }: Panel) =>
    page.evaluate(() => document.activeElement!.getAttribute('data-id') ?? document.activeElement!.id);

  it('lights the path of a selected node and shows its call sites', async () => {
    const panel = await Panel.open(shop.engine, 'Cart.total');
    await panel.node('postOrder').click();
    await panel.page.getByText('return cart.total();').waitFor();
    assert.deepEqual(await panel.page.locator('.step > p').allTextContents(), [
      'postOrder calls pay',
      'pay calls Cart.total',
    ]);
    const lit = await panel.page
      .locator('.node.lit')
      .evaluateAll((nodes) => nodes.map((node) => node.getAttribute('data-id')));
    assert.deepEqual(lit.sort(), ['src/cart.ts#Cart.total', 'src/checkout.ts#pay', 'src/routes.ts#postOrder']);
    assert.equal(await panel.page.locator('.edges.lit .edge').count(), 2);
  });

  it('opens a symbol on a double click, and a site on a click on its edge', async () => {
    const panel = await Panel.open(shop.engine, 'Cart.total', { size: FULL });
    await panel.node('pay').dblclick();
    await panel.settled();
    assert.deepEqual(panel.last('open'), {
      kind: 'open',
      place: { file: 'src/checkout.ts', line: 2, column: 17 },
      keepFocus: false,
    });
    await panel.page.locator('.edge[data-link^="dependent:src/routes.ts#postOrder"] .edge-head').last().click();
    await panel.settled();
    assert.deepEqual(panel.last('open'), {
      kind: 'open',
      place: { file: 'src/routes.ts', line: 2, column: 38 },
      keepFocus: true,
    });
  });

  it('works by keyboard alone', async () => {
    const panel = await Panel.open(shop.engine, 'Cart.total', { size: FULL });
    const stops = [];
    while (stops.at(-1) !== 'src/cart.ts#Cart.total' && stops.length < 20) {
      await panel.press('Tab');
      stops.push(await focused(panel));
      if (stops.at(-1) === 'depth') await panel.press('ArrowRight');
    }
    assert.equal(panel.question.walk.depth, 3);
    await panel.press('ArrowRight');
    assert.equal(await focused(panel), 'src/money.ts#round');
    await panel.press('Enter');
    assert.equal(panel.last('open')!.place.file, 'src/money.ts');
    await panel.press('Shift+Enter');
    assert.deepEqual(panel.last('open')!.place, { file: 'src/cart.ts', line: 3, column: 20 });
    await panel.press('p');
    assert.deepEqual(panel.question.pack.pinned, ['src/money.ts#round']);
    await panel.press(' ');
    assert.equal(await panel.text('.pane h2'), ' round');
    await panel.press('Escape', '+');
    assert.equal(await panel.page.locator('.drawer').count(), 0);
    const zoomed = await scaleOf(panel.page);
    await panel.press('0');
    assert.ok((await scaleOf(panel.page)) < zoomed);

    await panel.press('f');
    assert.equal(await panel.text('#title'), 'round');
    assert.equal(await focused(panel), 'src/money.ts#round');
    await panel.press('Alt+ArrowLeft');
    assert.equal(await panel.text('#title'), 'Cart.total');
    await panel.press('Alt+ArrowRight');
    assert.equal(await panel.text('#title'), 'round');
  });

  it('finds a symbol inside a bundle and brings it into view', async () => {
    const panel = await Panel.open(new TestProject(hubProject(400)).engine, 'src/hub.ts#hub');
    await panel.page.locator('.origin .node').focus();
    await panel.press('/');
    await panel.page.keyboard.type('request33x5');
    assert.equal(await panel.text('#match-count'), '1 match');
    assert.equal(await panel.page.locator('.bundle.match').count(), 1);
    await panel.press('Enter');
    assertInside(
      (await rects(panel.page, '.node.match.selected .row-back'))[0],
      (await rects(panel.page, '.viewport'))[0],
    );
    await panel.press('Escape');
    assert.match(await focused(panel), /Request33x5$/);
  });

  it('filters by direction, edge kind and tests', async () => {
    const panel = await Panel.open(shop.engine, 'Cart.total');
    await panel.click('input[value=dependents]');
    assert.equal(await panel.page.locator('.column.dependency').count(), 0);
    await panel.click('#filters');
    await panel.click('input[name=tests]');
    assert.equal(await panel.page.locator('.card.tests').count(), 0);
    await panel.click('input[name=calls]');
    assert.equal(await panel.page.locator('.column.dependent').count(), 0);
    assert.match((await panel.text('.counts'))!, /filtered/);
  });

  it('comes back as it was after being hidden', async () => {
    const panel = await Panel.open(new TestProject(hubProject(200)).engine, 'src/hub.ts#hub');
    await panel.setDepth(3);
    await panel.click('.bundle');
    await panel.page.locator('.origin .node').focus();
    await panel.press(' ', '-');
    const look = async () => [
      await rects(panel.page, '.row-back'),
      await panel.text('.pane'),
      await panel.page.inputValue('#depth'),
    ];
    const before = await look();
    await panel.page.reload();
    await panel.settled();
    assert.deepEqual(await look(), before);
  });

  it('follows an unsaved edit and keeps the selection', async () => {
    const project = new TestProject(SHOP);
    const panel = await Panel.open(project.engine, 'Cart.total');
    await panel.node('pay').click();
    project.engine.setUnsaved(
      'src/checkout.ts',
      "import { Cart } from './cart';\nexport function pay(c: Cart) { c.total(); }\n",
    );
    await panel.answer();
    await panel.page.getByText('{ c.total(); }').waitFor();
    assert.equal(await panel.node('preview').count(), 0);
    assert.equal(await panel.node('pay').getAttribute('aria-selected'), 'true');
  });

  it('lists the gaps as links, and those that the language server confirmed', async () => {
    const panel = await Panel.open(shop.engine, 'Cart.total');
    await panel.click('#show-gaps');
    await panel.click('.pane .place');
    const { place } = panel.last('open')!;
    assert.equal(place.file, 'src/legacy.ts');
    await panel.click('#confirm');
    assert.ok(panel.last('confirmPossible'));
    const impact = await shop.engine.ask('impact', { targets: ['Cart.total'] });
    const state = {
      question: panel.question,
      result: { impact, confirmed: [place] },
      canGoBack: false,
      canGoForward: false,
    };
    await panel.post({ kind: 'state', state });
    await panel.page.locator('.sites .confirmed').waitFor();
  });

  it('shows a verdict with its steps in place of the slider', async () => {
    const steps = [{ file: 'src/checkout.ts', line: 2, label: 'cart', how: 'passed as argument 1' }];
    const panel = await Panel.open(shop.engine, 'Cart.total', {
      verdict: { verdict: 'FOUND', summary: 'It arrives.', steps },
    });
    assert.equal(await panel.page.locator('#depth').count(), 0);
    assert.match((await panel.text('#summary'))!, /^Found It arrives\./);
    await panel.page
      .locator('#steps', { hasText: /cart passed as argument 1.*checkout\.ts:2.*cart\.total\(\)/ })
      .waitFor();
  });

  it('says why a question has no answer', async () => {
    const panel = await Panel.open(shop.engine, 'noSuchName');
    assert.match((await panel.text('#problem'))!, /noSuchName/);
  });
});
