import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { temporaryFolder, TestProject } from '../support/project';
import { HOSTILE, HOSTILE_PROJECT, hubProject, SHOP } from '../view/projects';
import { newPage } from './browser';
import { FULL, Panel } from './panel';

describe('sharing', () => {
  let shop: TestProject;
  let hostile: TestProject;
  before(() => {
    shop = new TestProject(SHOP);
    hostile = new TestProject(HOSTILE_PROJECT);
  });

  async function share(panel: Panel, item: string) {
    await panel.click('#share');
    await panel.click(item);
  }

  async function exported({ engine }: TestProject, targets: string[]) {
    const file = path.join(temporaryFolder(), 'page.html');
    fs.writeFileSync(file, await engine.ask('export', { targets, format: 'html' }));
    const page = await newPage({ viewport: FULL, offline: true });
    await page.goto(pathToFileURL(file).href);
    await page.locator('#graph').waitFor();
    return page;
  }

  const parse = ({ page }: Panel, xml: string, selector: string) =>
    page.evaluate(
      ([text, wanted]) =>
        Array.from(
          new DOMParser().parseFromString(text, 'text/xml').querySelectorAll(wanted),
          (element) => element.textContent!,
        ),
      [xml, selector],
    );

  it('saves an SVG that stands alone and keeps names as text', async () => {
    const panel = await Panel.open(hostile.engine, 'target');
    await share(panel, '#save-svg');
    const { data } = panel.last('saveImage')!;
    assert.deepEqual(await parse(panel, data, 'parsererror, script, img, [class], [style]'), []);
    assert.ok((await parse(panel, data, 'title')).some((title) => title.startsWith(HOSTILE)));
    assert.match((await parse(panel, data, 'text')).join(), /Tier 1/);
    assert.doesNotMatch(data, /var\(|color\(/);
  });

  it('heads the picture of a path with its verdict, not with a radius', async () => {
    const verdict = { verdict: 'UNKNOWN' as const, summary: 'A gap may hide a path.', steps: [] };
    const panel = await Panel.open(shop.engine, 'Cart.total', { verdict });
    await share(panel, '#save-svg');
    const words = (await parse(panel, panel.last('saveImage')!.data, 'text')).join();
    assert.match(words, /Unknown: A gap may hide a path/);
    assert.doesNotMatch(words, /Tier/);
  });

  it('saves a PNG of twice the size', async () => {
    const panel = await Panel.open(shop.engine, 'Cart.total');
    await share(panel, '#save-svg');
    const width = Number(/<svg[^>]* width="(\d+)"/.exec(panel.last('saveImage')!.data)![1]);
    await share(panel, '#save-png');
    while (panel.last('saveImage')!.format !== 'png') await panel.settled();
    const png = Buffer.from(panel.last('saveImage')!.data, 'base64');
    assert.equal(png.toString('latin1', 1, 4), 'PNG');
    assert.equal(png.readUInt32BE(16), 2 * width);
  });

  it('saves whole names and a legend, without the dimming of a selection', async () => {
    const panel = await Panel.open(new TestProject(hubProject(8)).engine, 'src/hub.ts#hub', {
      size: { width: 320, height: 900 },
    });
    await panel.node('leaf').click();
    await panel.page.locator('.card.dim').first().waitFor();
    await share(panel, '#save-svg');
    const { data } = panel.last('saveImage')!;
    const texts = await parse(panel, data, 'text');
    assert.deepEqual(await parse(panel, data, '[opacity]'), []);
    assert.ok(texts.some((text) => text.startsWith('handleTheRatherLongNamedRequest0x7')) && texts.includes('uses'));
  });

  it('widens a saved picture for a name that the panel cuts', async () => {
    const name = `a${'VeryLong'.repeat(12)}Name`;
    const project = new TestProject({ 'a.ts': `export function f() {}\nexport function ${name}() { f(); }` });
    const panel = await Panel.open(project.engine, 'f');
    assert.match((await panel.text('.dependent .node .label'))!, /…/);
    await share(panel, '#save-svg');
    assert.ok((await parse(panel, panel.last('saveImage')!.data, 'text')).some((text) => text.startsWith(name)));
  });

  it('copies Mermaid that is folded as the picture is', async () => {
    const panel = await Panel.open(new TestProject(hubProject(400)).engine, 'src/hub.ts#hub');
    const copied = async () => {
      await share(panel, '#copy-mermaid');
      const { text } = panel.last('copy')!;
      assert.equal(text.match(/^ +n\d+[[(]/gm)!.length, await panel.page.locator('.node, .bundle').count());
      return text;
    };
    const folded = await copied();
    assert.match(folded, /"Tests - 40 symbols in 5 files"/);
    await panel.click('.bundle');
    assert.ok((await copied()).length > folded.length);
  });

  it('writes GraphML that a parser reads back', async () => {
    const panel = await Panel.open(hostile.engine, 'target');
    const graphml = (await hostile.engine.ask('export', { targets: ['target'], format: 'graphml' })) as string;
    assert.deepEqual(await parse(panel, graphml, '[key=label]'), ['target', HOSTILE]);
  });

  it('exports a page whose slider, direction and call sites work offline', async () => {
    const page = await exported(shop, ['Cart.total']);
    for (const [depth, direction] of [
      [1, 'both'],
      [3, 'both'],
      [10, 'dependents'],
    ] as const) {
      await page.locator('#depth').fill(String(depth));
      await page.locator(`input[value=${direction}]`).check();
      const { total } = await shop.engine.ask('impact', { targets: ['Cart.total'], depth, direction });
      await page.locator('#node-count', { hasText: `${total} symbols` }).waitFor();
      assert.equal(await page.locator('.node').count(), total + 1);
    }
    await page.locator('.node[data-id$="#pay"]').click();
    await page.getByText('return cart.total();').waitFor();
    assert.equal(await page.locator('#explain').count(), 0);
  });

  it('keeps names and source as text in an exported page', async () => {
    const page = await exported(hostile, ['target']);
    await page.locator('.dependent .node').click();
    assert.equal(await page.locator('.pane h2').textContent(), ` ${HOSTILE}`);
    await page.getByText('/* </script><!-- */').waitFor();
    assert.equal(await page.locator('img, b:text("&.ts")').count(), 0);
  });

  it('offers the hot spots in a page exported without a target', async () => {
    const page = await exported(shop, []);
    await page.locator('#origin').selectOption('pay');
    await page.locator('.origin .node[data-id$="#pay"]').waitFor();
  });
});
