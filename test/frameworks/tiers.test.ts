import assert from 'node:assert/strict';
import { TestProject } from '../support/project';

/** One file, in which each of `count` routes calls `price`. */
const shop = (count: number) =>
  new TestProject({
    'app.ts': `import express from 'express';
      const app = express();
      export function price() { return 1; }
      ${Array.from({ length: count }, (_, n) => `function show${n}() { price(); } app.get('/p${n}', show${n});`).join('\n')}`,
  });

describe('the tier of a symbol that reaches entry points', () => {
  for (const [routes, tier] of [
    [4, 1],
    [5, 2],
    [21, 3],
  ]) {
    it(`is ${tier} for ${routes} routes in its own file, in impact and rank alike`, async () => {
      const { engine } = shop(routes);
      const { radius } = await engine.ask('impact', { targets: ['price'] });
      assert.deepEqual([radius.files, radius.entries, radius.tier], [0, routes, tier]);
      const [ranked] = (await engine.ask('rank', { targets: ['price'] })).ranked;
      assert.deepEqual([ranked.radius, ranked.entries, ranked.tier], [0, routes, tier]);
    });
  }
});
