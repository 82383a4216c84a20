import assert from 'node:assert/strict';
import { READABLE_SCALE } from '../../src/view/plan';
import { TestProject } from '../support/project';
import { CALLERS, hubProject, MIDDLING, SHOP } from '../view/projects';
import { assertApart, assertInside, rects, scaleOf } from './geometry';
import { FULL, HALF, LAPTOP, Panel } from './panel';

describe('the picture', () => {
  let hub: TestProject;
  let shop: TestProject;
  before(() => {
    hub = new TestProject(hubProject(1000));
    shop = new TestProject(SHOP);
  });

  async function assertLegible({ page }: Panel) {
    assertApart(await rects(page, '.card-back, .caption'));
    const contents = await rects(page, '.row > text, .row > .glyph, .row > .mark');
    assertApart(contents);
    const rows = new Map((await rects(page, '.row-back')).map((row) => [row.name, row]));
    for (const content of contents) assertInside(content, rows.get(content.name)!);
  }

  for (const [name, size] of Object.entries({ half: LAPTOP, full: FULL })) {
    it(`fits a hub into a panel of ${name} width, with readable labels that never overlap`, async () => {
      const panel = await Panel.open(hub.engine, 'src/hub.ts#hub', { size, walk: { maxNodes: 5000 } });
      for (const depth of [2, 1, 3]) {
        await panel.setDepth(depth);
        await assertLegible(panel);
        const [viewport] = await rects(panel.page, '.viewport');
        for (const card of await rects(panel.page, '.card-back')) assertInside(card, viewport);
        assert.ok((await scaleOf(panel.page)) >= READABLE_SCALE);
      }
      await panel.click('#unfold');
      assert.equal(await panel.page.locator('.dependent[data-hop="1"] .node').count(), 1000);
      await assertLegible(panel);
    });

    it(`holds still across a slider step at ${name} width`, async () => {
      const panel = await Panel.open(hub.engine, 'src/hub.ts#hub', { size });
      const fromOrigin = async () => {
        const [[origin], scale] = [await rects(panel.page, '.origin .row-back'), await scaleOf(panel.page)];
        const offset = (distance: number) => Math.round(distance / scale);
        const rows = await rects(panel.page, '.row-back');
        return rows.map(({ name, left, top }) => `${name} ${offset(left - origin.left)} ${offset(top - origin.top)}`);
      };
      const atTwo = await fromOrigin();
      const onScreen = await rects(panel.page, '.dependent[data-hop="1"] .row-back');
      await panel.setDepth(1);
      assert.deepEqual(await rects(panel.page, '.dependent[data-hop="1"] .row-back'), onScreen);
      assert.equal(await panel.page.locator('.column[data-hop="2"]').count(), 0);
      await panel.setDepth(3);
      const atThree = await fromOrigin();
      assert.ok(atThree.length > atTwo.length);
      assert.deepEqual(
        atThree.filter((row) => !row.includes(':3:') && !row.includes('#third')),
        atTwo,
      );
    });
  }

  it('points to columns that are out of view', async () => {
    const calls = Array.from({ length: 5 }, (_, i) => `export function f${i + 1}() { f${i}(); }`);
    const project = new TestProject({ 'a.ts': ['export function f0() {}', ...calls].join('\n') });
    const panel = await Panel.open(project.engine, 'f0');
    assert.equal(await panel.page.locator('.beyond').count(), 0);
    await panel.setDepth(4);
    assert.equal(await panel.text('.beyond-right'), '1 more symbol');
    await panel.click('.beyond-right');
    assertInside((await rects(panel.page, '[data-hop="4"] .card-back'))[0], (await rects(panel.page, '.viewport'))[0]);
  });

  it('says the answer in words, and what the next step adds', async () => {
    const panel = await Panel.open(shop.engine, 'Cart.total');
    assert.equal(
      await panel.text('#summary'),
      'Tier 1 or higher · 2 direct users · reaches at least 2 files · 1 test file · 1 gap',
    );
    assert.match((await panel.text('.counts'))!, /\+1 at depth 3/);
  });

  it('gives every hop of a hub its column and its true count, past the node limit', async () => {
    const panel = await Panel.open(hub.engine, 'src/hub.ts#hub', { walk: { depth: 3, maxNodes: 50 } });
    assert.deepEqual(await panel.page.locator('.dependent .caption').allTextContents(), [
      'USED BY 904 + 96 in tests',
      'DEPTH 2: 339 + 36 in tests',
      'DEPTH 3: 226 + 24 in tests',
    ]);
    assert.equal(await panel.text('#node-count'), '1,626 symbols');

    await panel.click('#show-search');
    await panel.page.keyboard.type('third124x6');
    assert.equal(await panel.text('#match-count'), '1 match');
    await panel.press('Enter', 'Escape', ' ');
    await panel.page.getByText('return second124x6();').waitFor();
    assert.match((await panel.text('.facts'))!, /3 steps from the origin · in the prompt: left out/);
    await panel.click('#pin');
    assert.match((await panel.text('.facts'))!, /in the prompt: whole/);

    await panel.click('#unfold');
    const named = await panel.page.locator('.node').count();
    assert.ok(named >= 50 && named < 100, `${named} symbols have a row`);
  });

  it('counts all that the prompt leaves out, and packs it from every symbol on request', async () => {
    const panel = await Panel.open(hub.engine, 'src/hub.ts#hub', { walk: { depth: 1, maxNodes: 5 } });
    assert.match((await panel.text('#show-prompt'))!, /996 left out/);
    assert.match((await panel.text('.counts'))!, /the prompt has only the strongest 5/);
    await panel.click('#lift-limit');
    assert.equal(panel.question.walk.maxNodes, 1001);
    assert.doesNotMatch((await panel.text('.counts'))!, /strongest/);
  });

  it('says in plain words what the floor hides, and shows it on request', async () => {
    const panel = await Panel.open(hub.engine, 'src/hub.ts#hub', { walk: { floor: 0.5 } });
    assert.match((await panel.text('.counts'))!, /^1,001 symbols · 375 weakly linked symbols hidden show/);
    await panel.click('#lift-floor');
    assert.equal(await panel.text('#node-count'), '1,376 symbols');
  });

  for (const [name, size] of Object.entries({ 'no side bar': LAPTOP, 'a side bar': HALF })) {
    it(`names every direct caller in full on a laptop with ${name}, and folds the types first`, async () => {
      const panel = await Panel.open(new TestProject(MIDDLING).engine, 'measure', { size });
      const names = await panel.page.locator('.dependent[data-hop="1"] .node .label').allTextContents();
      assert.deepEqual(names.map((text) => /^draw[A-Za-z]+\d/.exec(text)?.[0]).sort(), CALLERS);
      assert.deepEqual(await panel.page.locator('.dependency .bundle .label').allTextContents(), ['Types']);
      assert.equal(await panel.node('helper').count(), 1);
      await assertLegible(panel);
    });
  }

  it('names a class before its members, however much more those are used', async () => {
    const names = Array.from({ length: 40 }, (_, i) => `step${i}`);
    const project = new TestProject({
      'scene.ts': `class Scene { ${names.map((name) => `${name}() {}`).join('\n')} }\nexport const scene = new Scene();`,
      'user.ts': `import { scene } from './scene';
        ${['a', 'b', 'c'].map((user) => `export function ${user}() { ${names.map((name) => `scene.${name}();`).join('')} }`).join('\n')}`,
    });
    const panel = await Panel.open(project.engine, 'scene.ts#Scene', { size: LAPTOP });
    const labels = await panel.page.locator('.origin .node .label').allTextContents();
    assert.equal(labels[0], 'Scene');
    assert.ok(labels.length < names.length);
  });

  it('names the riskiest changes of a large review, and folds the others into one bundle', async () => {
    const leaves = (value: number) =>
      Object.fromEntries(
        Array.from({ length: 30 }, (_, i) => [
          `src/a${i % 4}/leaf${i}.ts`,
          `export function leaf${i}() { return ${value}; }\n`,
        ]),
      );
    const project = new TestProject({ ...hubProject(40), ...leaves(1) }, { git: true });
    project.write({
      ...leaves(2),
      'src/hub.ts': 'export function hub() { return 2; }\nfunction leaf() { return 1; }\n',
    });
    const change = { kind: 'workTree' } as const;
    const panel = await Panel.open(project.engine, { change }, { size: LAPTOP });
    const named = await panel.page.locator('.origin .node').evaluateAll((rows) => rows.map((row) => row.dataset.id));
    const { changes } = await project.engine.ask('diff', { change });
    assert.ok(named.length >= 4);
    assert.deepEqual(
      named,
      changes.slice(0, named.length).map(({ id }) => id),
    );
    assert.equal(named[0], 'src/hub.ts#hub');
    assert.equal(await panel.text('.origin .caption'), '31 CHANGES · riskiest first');
    assert.equal(await panel.text('.origin .bundle .label'), 'Other changed symbols');
    assert.equal(await panel.text('.origin .bundle .count'), String(31 - named.length));
    await assertLegible(panel);
    await panel.click('#unfold');
    assert.equal(await panel.page.locator('.origin .node').count(), 31);
  });

  it("lists a review's changes with the header's count and their reasons, and its code owners", async () => {
    const project = new TestProject({ CODEOWNERS: '/src/ @shop/web\n', ...hubProject(3) }, { git: true });
    project.write({
      'src/hub.ts':
        'export function hub() { return 2; }\nfunction leaf() { return 1; }\nexport class Cart { add() {} }\n',
    });
    const panel = await Panel.open(project.engine, { change: { kind: 'workTree' } });
    assert.equal(await panel.text('#show-changes'), '2 changes');
    await panel.click('#show-changes');
    assert.match(
      (await panel.text('.pane'))!,
      /2 changes\s*hub body · 3 direct users · .*callers with no known test.*Cart added/,
    );
    assert.match((await panel.text('.pane'))!, /Code owners@shop\/web 1 changed file, 1 reached file/);
  });

  it('says how a symbol ranks by its direct users', async () => {
    const panel = await Panel.open(hub.engine, 'src/hub.ts#hub');
    assert.match((await panel.text('#summary'))!, /^Tier 3 · 904 direct users \(top 1%\) · /);
    await panel.page.getByTitle('more users than 99% of the functions in this repository').waitFor();
  });

  it('asks for the whole state again when it has missed one', async () => {
    const panel = await Panel.open(shop.engine, 'Cart.total');
    await panel.post({ kind: 'state', state: { canGoBack: false, canGoForward: false }, serial: 9, lists: {} });
    await panel.settled();
    assert.equal(panel.sent.filter(({ kind }) => kind === 'ready').length, 2);
    await panel.setDepth(3);
    assert.equal(await panel.node('serve').count(), 1);
  });

  it('keeps the selected symbol in view when the drawer opens, the depth grows and the panel shrinks', async () => {
    const panel = await Panel.open(hub.engine, 'src/hub.ts#hub', { size: FULL });
    await panel.click('#show-search');
    await panel.page.keyboard.type('second77x3');
    await panel.press('Enter', 'Escape');
    for (const act of [
      () => panel.press(' '),
      () => panel.setDepth(3),
      () => panel.page.setViewportSize({ width: 400, height: 500 }),
    ]) {
      await act();
      await panel.settled();
      assertInside((await rects(panel.page, '.node.selected .row-back'))[0], (await rects(panel.page, '.viewport'))[0]);
    }
  });

  it('opens a bundle under the pointer, and closes it again', async () => {
    const panel = await Panel.open(hub.engine, 'src/hub.ts#hub');
    const before = await rects(panel.page, '.row-back');
    const key = await panel.page.locator('.bundle').first().getAttribute('data-key');
    const bundle = `[data-key="${key}"]`;
    await panel.click(bundle);
    const after = await rects(panel.page, '.row-back');
    assert.ok(after.length > before.length);
    assert.deepEqual(
      after.find((row) => row.name === key),
      before.find((row) => row.name === key),
    );
    await assertLegible(panel);
    await panel.click(bundle);
    assert.deepEqual(await rects(panel.page, '.row-back'), before);
  });

  it('moves a dragged card along its column, and the others make way', async () => {
    const panel = await Panel.open(shop.engine, 'Cart.total', { size: FULL });
    const cards = () => rects(panel.page, '.dependent[data-hop="1"] .group .row-back');
    const [first, second] = await cards();
    await panel.page.mouse.move(first.left + 40, first.top + 10);
    await panel.page.mouse.down();
    await panel.page.mouse.move(first.left + 90, second.top + 30, { steps: 5 });
    await panel.page.mouse.up();
    const moved = await cards();
    assert.deepEqual(
      moved.map(({ name, left }) => [name, left]),
      [
        [second.name, first.left],
        [first.name, first.left],
      ],
    );
    await assertLegible(panel);
  });

  it('draws uncertain edges broken, and explains them', async () => {
    const panel = await Panel.open(shop.engine, 'Cart.total');
    await panel.click('#filters');
    await panel.click('input[name=possible]');
    const dashes = (kind: string) =>
      panel.page
        .locator(`#graph .edge.${kind} .edge-line`)
        .first()
        .evaluate((line) => getComputedStyle(line).strokeDasharray);
    assert.equal(await dashes('exact'), 'none');
    assert.notEqual(await dashes('possible'), 'none');
    assert.match((await panel.text('.legend'))!, /possible/);
  });

  it('marks changed symbols and broken uses with icons', async () => {
    const project = new TestProject(SHOP, { git: true });
    project.write({ 'src/checkout.ts': 'export function pay(cart: object, card: string) { return [cart, card]; }\n' });
    const panel = await Panel.open(project.engine, { change: { kind: 'workTree' } });
    assert.equal(await panel.node('pay').locator('.icon-diffModified').count(), 1);
    assert.equal(await panel.node('preview').locator('.icon-diffRemoved').count(), 1);
    assert.equal(await panel.node('postOrder').locator('.icon-error').count(), 1);
    assert.equal(await panel.text('.badge.risk-error'), '1 broken use');
    await panel.click('#show-changes');
    assert.match((await panel.text('.pane'))!, /1 broken use.*routes\.ts:2/);
  });

  it('glides to a new column, unless motion is to be reduced', async () => {
    const transformsDuringStep = async (reducedMotion: 'reduce' | 'no-preference') => {
      const panel = await Panel.open(hub.engine, 'src/hub.ts#hub', { reducedMotion });
      // A clock that ticks when it is read, so that a slow frame cannot skip the whole glide.
      await panel.page.evaluate('{ let now = performance.now(); performance.now = () => (now += 5); }');
      await panel.page.evaluate(`window.seen = new Set(); const world = document.querySelector('.world');
        new MutationObserver(() => seen.add(world.style.transform)).observe(world, { attributes: true })`);
      await panel.setDepth(3);
      return panel.page.evaluate<number>('seen.size');
    };
    assert.equal(await transformsDuringStep('reduce'), 1);
    assert.ok((await transformsDuringStep('no-preference')) > 1);
  });
});
