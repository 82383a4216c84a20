import assert from 'node:assert/strict';
import axe from 'axe-core';
import { TestProject } from '../support/project';
import { hubProject, SHOP } from '../view/projects';
import { Panel, THEMES } from './panel';

describe('accessibility', () => {
  let project: TestProject;
  before(() => {
    project = new TestProject(SHOP);
    project.write(hubProject(120));
  });

  async function assertNoViolations({ page }: Panel) {
    if (!(await page.evaluate('"axe" in window'))) await page.evaluate(axe.source);
    const { violations } = await page.evaluate<axe.AxeResults>(
      'axe.run({ preload: false, resultTypes: ["violations"] })',
    );
    assert.deepEqual(
      violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`)),
      [],
    );
  }

  for (const theme of Object.keys(THEMES) as (keyof typeof THEMES)[]) {
    it(`has no axe-core violation in ${theme}`, async () => {
      const panel = await Panel.open(project.engine, 'Cart.total');
      await panel.setTheme(theme);
      await panel.node('postOrder').focus();
      await panel.press(' ', '/');
      await assertNoViolations(panel);
      await panel.post({
        kind: 'conversation',
        turns: [{ text: '### Risk\n\n- See src/cart.ts:3 first.', status: 'done' }],
      });
      for (const control of ['#tab-gaps', '#tab-tests', '#tab-prompt', '#tab-answer', '#filters']) {
        await panel.click(control);
        await assertNoViolations(panel);
      }
    });
  }

  it('has none with bundles, or with no answer', async () => {
    await assertNoViolations(await Panel.open(project.engine, 'src/hub.ts#hub', { walk: { maxNodes: 100 } }));
    await assertNoViolations(await Panel.open(project.engine, 'noSuchName'));
  });
});
