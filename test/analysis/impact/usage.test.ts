import assert from 'node:assert/strict';
import { usagePhrase } from '../../../src/analysis/wording';
import { headline } from '../../../src/cli/text/impact';
import { TestProject } from '../../support/project';

const callers = (name: string, count: number) =>
  Array.from({ length: count }, (_, n) => `export function ${name}${n}() { ${name}(); ${name}(); }\n`).join('');
const FILES = {
  'lib.ts': 'export const LIMIT = 1;\nexport function hub() { return LIMIT; }\nexport function helper() {}\n',
  'app.ts': `import { hub, helper } from './lib';\n${callers('hub', 20)}${callers('helper', 3)}`,
  'lib.test.ts': "import { hub } from './lib';\nit('works', () => hub());\n",
};

describe('direct users, and the rank by them', () => {
  it('tell a hub from a helper of the same radius, in every answer, and follow an edit', async () => {
    const project = new TestProject(FILES);
    const impact = (target: string) => project.engine.ask('impact', { targets: [target] });
    assert.match(headline(await impact('hub')), /reaches 1 other file, 1 directly · 20 direct users \(top 4%\)/);
    assert.match(headline(await impact('helper')), /reaches 1 other file, 1 directly · 3 direct users \(top 8%\)/);
    const [ranked] = (await project.engine.ask('rank', { targets: ['hub'] })).ranked;
    assert.deepEqual([ranked.users, ranked.percentile], [20, 96]);
    const sentence = /Used directly by 20 symbols outside tests: more users than 96% of the functions/;
    assert.match((await project.engine.ask('context', { targets: ['hub'] })).text, sentence);
    const answer = await project.engine.ask('tool', { name: 'blast_radius_impact', input: { targets: ['hub'] } });
    assert.match(JSON.stringify(answer), sentence);

    project.write({ 'more.ts': `import { helper } from './lib';\n${callers('helper', 25)}` });
    assert.equal(usagePhrase((await impact('helper')).radius), '28 direct users (top 2%)');
  });

  it('give no rank to a file, to several symbols, or in a workspace of few functions', async () => {
    const { engine } = new TestProject(FILES);
    for (const targets of [['lib.ts'], ['hub', 'helper']])
      assert.equal((await engine.ask('impact', { targets })).radius.percentile, undefined);
    const small = new TestProject({ 'a.ts': `function f() {}\n${callers('f', 2)}` });
    assert.equal(usagePhrase((await small.engine.ask('impact', { targets: ['f'] })).radius), '2 direct users');
  });

  it('count the callers of an overridden member', async () => {
    const { engine } = new TestProject({
      'a.ts': 'class A { m() {} }\nclass B extends A { m() {} }\nfunction f(a: A) { a.m(); }\n',
    });
    assert.equal((await engine.ask('impact', { targets: ['B.m'] })).radius.users, 1);
  });

  it('never call an open radius low', () => {
    assert.equal(usagePhrase({ users: 1, percentile: 10, open: false }), '1 direct user (lower half)');
    assert.equal(usagePhrase({ users: 1, percentile: 10, open: true }), '1 direct user');
  });
});

describe('the kinds that are ranked', () => {
  it('are functions, and classes and variables on request', async () => {
    const { engine } = new TestProject({
      'lib.ts': 'export const LIMIT = 1;\nexport class Cart { size = 1; }\nexport function f() { const local = 1; }\n',
    });
    const names = async (allKinds?: boolean) => (await engine.ask('rank', { allKinds })).ranked.map(({ name }) => name);
    assert.deepEqual(await names(), ['f']);
    assert.deepEqual((await names(true)).sort(), ['Cart', 'LIMIT', 'f']);
  });
});
