import assert from 'node:assert/strict';
import { TOOLS } from '../../src/tools/table';
import { countTokens } from '../../src/prompts/tokenizer-bundle';
import type { TestProject } from '../support/project';
import { assertLowerBound, editView, pageTests, TEMPLATE, VIEW, webApp } from '../support/web-app';

function run({ engine }: TestProject, name: string, input?: unknown): Promise<string> {
  return TOOLS.find((tool) => tool.name === `blast_radius_${name}`)!.run(engine.ask.bind(engine), input);
}

describe('an open radius in the tools and the prompt', () => {
  const targets = [VIEW];
  let app: TestProject;
  before(() => {
    app = webApp(pageTests(200));
    editView(app);
  });

  it('reads "at least" in the verdict', async () => {
    for (const [name, input] of [['impact', { targets }], ['diff'], ['context', { targets }], ['context']] as const) {
      const text = await run(app, name, input);
      assert.match(text, /^Tier 1 or higher: reaches at least its own file[^]*cannot (see|be seen)/m, name);
      assertLowerBound(text);
    }
    assert.match(await run(app, 'context', { targets }), /^Check first: `shop\/app\.py:\d+`: /m);
    assert.match(await run(app, 'rank'), /^"At least": [^]*^at least 1 file, tier 1 or higher: shop\/money\.py#price/m);
  });

  it('has one count of tests, with the reason for it, within the least budget', async () => {
    for (const [name, input] of [['impact', { targets }], ['diff'], ['tests', { targets }], ['tests']] as const) {
      const text = await run(app, name, { ...input, budget: 500 });
      assert.match(text, /^## Tests: widened beyond [^]*^## Test files to run \(201\)$/m, name);
      assert.doesNotMatch(text, /can execute/);
      assert.ok(countTokens(text) <= 500, name);
    }
    assert.match(await run(app, 'context', { targets }), /^201 test files \(widened\) to run: .*\nWidened beyond /m);
  });

  it('gives a changed template the radius of the code that reads it', async () => {
    const project = webApp(TEMPLATE);
    project.write({ 'shop/cart.html': '<h1>Basket</h1>\n' });
    for (const name of ['diff', 'context']) {
      assert.match(await run(project, name), /^Tier 1 or higher: reaches at least 1 other file[^]*shop\/page\.py/m);
    }
  });

  it('never says that no use is broken where a syntax error kept it from checking', async () => {
    const project = webApp();
    project.write({ 'shop/money.py': 'de f price(count, (:\n    return [count * 2\n' });
    const { unchecked } = await project.engine.ask('diff', { change: { kind: 'workTree' } });
    assert.ok(unchecked.length > 0);
    const text = await run(project, 'diff');
    assert.match(text, /could not be checked[^]*## Not checked for broken uses \(\d+\)\n```\nshop\/money\.py/);
    assert.doesNotMatch(text, /No broken use/);
    assert.match(await run(project, 'context'), /^# Not checked for broken uses\n- `shop\/money\.py/m);
  });
});
