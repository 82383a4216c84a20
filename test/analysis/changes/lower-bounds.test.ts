// An answer that says "at least" has a gap that says why.
import assert from 'node:assert/strict';
import { headline } from '../../../src/cli/text/impact';
import { leadingGap } from '../../../src/prompts/caveats';
import { TestProject } from '../../support/project';
import { review } from './support';

const summariesOf = ({ gaps }) => [...new Set(gaps.map(({ summary }) => summary))];
const express = (routes: string) => ({
  'package.json': '{ "dependencies": { "express": "5" } }',
  'store.ts': 'export function stock() {}\nexport function list() { stock(); }\n',
  'app.ts': `import express from 'express';\nimport { list, stock } from './store';\nconst app = express();\n${routes}\n`,
});

describe('a lower bound', () => {
  for (const [routes, summary] of [
    ["app.get('/a', () => stock());", '1 route with an anonymous handler'],
    ["app.get('/' + process.argv[2], list);", '1 route whose path is known only in part'],
  ]) {
    it(`of routes has the gap "${summary}"`, async () => {
      const impact = await new TestProject(express(routes)).engine.ask('impact', { targets: ['stock'] });
      assert.deepEqual([impact.radius.open, impact.moreEntries, summariesOf(impact)], [false, true, [summary]]);
    });
  }

  it('is not shown beside "no gaps" in an answer about dependencies', async () => {
    const { engine } = new TestProject(express('app.use(list);'));
    const impact = await engine.ask('impact', { targets: ['stock'], direction: 'dependencies' });
    assert.match(headline(impact), /at least .* no gaps in what is shown/);
  });

  it('of a change names the route that it takes away, and not one whose parameter is renamed', async () => {
    const before = express("app.get('/a/:id', list);");
    const moved = await review(before, express("app.get('/b/:id', list);"));
    assert.deepEqual(
      [moved.risk, leadingGap(moved)?.reason],
      ['unknown', '`GET /a/{id}` is gone: check whether anything outside the workspace uses it'],
    );
    const renamed = await review(before, express("app.get('/a/:key', list);"));
    assert.ok(!renamed.gaps.some(({ reason }) => reason.includes('is gone')));
  });

  it('of a change names a use that lies in another changed symbol', async () => {
    const files = (result: number) => ({
      'cart.ts': `export class Cart { sumUp() { return ${result}; } }\nnew Cart().sumUp();\n`,
      'pay.ts': `export function pay(cart) { return cart.sumUp() + ${result}; }\n`,
    });
    const result = await review(files(0), files(1));
    assert.deepEqual([result.radius.open, leadingGap(result)?.file], [true, 'pay.ts']);
  });

  it('of a change names the settings of a tool that code reads', async () => {
    const files = { 'lint.ts': "export const settings = () => read('.prettierrc.json');\n", '.prettierrc.json': '{}' };
    const result = await review(files, { '.prettierrc.json': '{ "semi": false }' });
    assert.deepEqual([result.radius.open, leadingGap(result)?.file], [true, '.prettierrc.json']);
  });

  it('leads with a style sheet only if there is nothing else to check', async () => {
    const files = { ...express('app.use(list);'), 'a.scss': 'a {}\n' };
    const styled = { 'a.scss': 'b {}\n' };
    const both = await review(files, { ...styled, 'store.ts': files['store.ts'].replace('{}', '{ return 1; }') });
    assert.deepEqual([leadingGap(both)?.file, both.gaps.at(-1)?.file], ['app.ts', 'a.scss']);
    assert.equal(leadingGap(await review(files, styled))?.file, 'a.scss');
  });
});
