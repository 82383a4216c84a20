import assert from 'node:assert/strict';
import { TestProject } from '../support/project';
import { serviceProject } from '../view/projects';
import { assertApart, assertInside, rects } from './geometry';
import { FULL, LAPTOP, Panel } from './panel';

describe('entry points in the panel', () => {
  const labels = ({ page }: Panel, rows: string) => page.locator(`.column.entries ${rows} .label`).allTextContents();

  it('end the dependents at every depth, and the headline counts them', async () => {
    const { engine } = new TestProject(serviceProject(1));
    for (const size of [LAPTOP, FULL]) {
      const panel = await Panel.open(engine, 'rate', { size });
      assert.match((await panel.text('#summary'))!, /reaches 3 routes and 1 job · 2 files/);
      for (const depth of [2, 1, 3]) {
        await panel.setDepth(depth);
        // At depth 3 the handlers are drawn, and the routes take their order.
        assert.deepEqual(await labels(panel, '.node'), [
          ...(depth < 3 ? ['carts', 'orders', 'users'] : ['orders', 'carts', 'users']).map(
            (name) => `GET /api/${name}/r0`,
          ),
          'task jobs.bill',
        ]);
        assert.equal(await panel.page.locator('.column.dependent').count(), depth);
        assertApart(await rects(panel.page, '.card-back, .caption'));
      }
      await panel.click('input[value=dependencies]');
      assert.equal(await panel.page.locator('.column.entries').count(), 0);
    }
  });

  it('stay in view on a laptop when the dependents fill its width', async () => {
    const calls = Array.from(
      { length: 5 },
      (_, i) => `def step_of_the_work_${i + 1}():\n    return step_of_the_work_${i}()\n`,
    );
    const project = new TestProject({
      'web.py': `from fastapi import FastAPI\napp = FastAPI()\ndef step_of_the_work_0():\n    return 1\n${calls.join('')}@app.get("/api/work")\ndef work():\n    return step_of_the_work_5()\n`,
    });
    const panel = await Panel.open(project.engine, 'step_of_the_work_0', { size: LAPTOP });
    for (const depth of [2, 3, 5]) {
      await panel.setDepth(depth);
      assertInside((await rects(panel.page, '.entries .card-back'))[0], (await rects(panel.page, '.viewport'))[0]);
      assertApart(await rects(panel.page, '.card-back, .caption'));
    }
  });

  it('show their whole path, also where it lies past the depth', async () => {
    const panel = await Panel.open(new TestProject(serviceProject(1)).engine, 'rate', { walk: { depth: 1 } });
    await panel.click('#show-entries');
    await panel.click('.pane .name:text("GET /api/orders/r0")');
    await panel.click('#tab-details');
    assert.deepEqual(await panel.page.locator('.step > p').allTextContents(), [
      'It runs orders_0',
      'orders_0 calls total',
      'total calls tax',
      'tax calls rate',
    ]);
    await panel.page.getByText('return tax()').waitFor();
    assert.equal(await panel.page.locator('.node.lit').count(), 3);
  });

  it('fold by kind and URL when they are many, and the search finds them inside', async () => {
    const panel = await Panel.open(new TestProject(serviceProject(30)).engine, 'rate', { size: LAPTOP });
    const [viewport] = await rects(panel.page, '.viewport');
    for (const card of await rects(panel.page, '.card-back')) assertInside(card, viewport);
    assert.deepEqual(await labels(panel, '.row'), ['/api/carts/…', '/api/orders/…', '/api/users/…', 'task jobs.bill']);
    await panel.click('#show-search');
    await panel.page.keyboard.type('get /api/users/r17');
    assert.equal(await panel.text('#match-count'), '1 match');
    await panel.press('Enter');
    assert.deepEqual(await labels(panel, '.node.selected'), ['GET /api/users/r17']);
  });

  it('stay when requests and events are not followed', async () => {
    const project = new TestProject({
      'jobs.py': 'from celery import shared_task\n@shared_task(name="monthly-bill")\ndef bill():\n    pass\n',
      'sender.py': 'from celery import current_app\ndef send():\n    current_app.send_task("monthly-bill")\n',
    });
    const panel = await Panel.open(project.engine, 'bill', { walk: { direction: 'dependents' } });
    assert.equal(await panel.node('send').count(), 1);
    await panel.click('#filters');
    await panel.click('label:has-text("requests, events and jobs") input');
    assert.equal(await panel.node('send').count(), 0);
    assert.deepEqual(await labels(panel, '.node'), ['task monthly-bill']);
  });
});
