import assert from 'node:assert/strict';
import type { Engine } from '../../../src/engine/api';
import { TestProject } from '../../support/project';

describe('a function that fifty callers each pass their own job to', () => {
  let engine: Engine;
  before(() => {
    const files: Record<string, string> = {
      'package.json': '{ "devDependencies": { "vitest": "1" } }',
      'retry.ts': 'export function retry(job: () => void) { job(); }',
      'retry.test.ts': "import { retry } from './retry';\ntest('retries', () => retry(() => {}));",
    };
    for (let n = 0; n < 50; n++) {
      files[`job${n}.ts`] = `function step${n}() {}\nexport function job${n}() { step${n}(); }`;
      files[`caller${n}.ts`] =
        `import { retry } from './retry';\nimport { job${n} } from './job${n}';\nexport function caller${n}() { retry(job${n}); }`;
      files[`caller${n}.test.ts`] = `import { caller${n} } from './caller${n}';\ntest('runs', () => caller${n}());`;
    }
    ({ engine } = new TestProject(files));
  });
  after(() => engine.dispose());
  const labels = ({ nodes }: { nodes: { label: string }[] }) => nodes.map(({ label }) => label).sort();
  const DEEP = { depth: 10, floor: 0, tests: false };

  for (const possible of [false, true]) {
    it(`is a dependent of each job, and the walk ends there${possible ? ', with possible steps too' : ''}`, async () => {
      const impact = await engine.ask('impact', { targets: ['step7'], direction: 'dependents', possible, ...DEEP });
      assert.deepEqual(labels(impact), ['caller7', 'job7', 'retry']);
      assert.deepEqual([impact.total, impact.radius.files, impact.radius.tier], [3, 2, 1]);
      const { relation, confidence, channel, sites } = impact.nodes.find(({ label }) => label === 'retry')!;
      assert.deepEqual(
        { relation, confidence, channel, sites },
        {
          relation: 'calls',
          confidence: 'likely',
          channel: 'callback',
          sites: [{ file: 'retry.ts', line: 1, column: 42 }],
        },
      );
    });
  }

  it('adds nothing to the tests of a job, and gives it the same radius in a ranking', async () => {
    assert.deepEqual((await engine.ask('tests', { targets: ['job7'] })).testFiles, ['caller7.test.ts']);
    const { ranked } = await engine.ask('rank', { limit: 200 });
    assert.equal(ranked.find(({ label }) => label === 'job7')!.radius, 2);
  });

  it('depends on all the jobs, while a caller depends on its own alone', async () => {
    const dependencies = (target: string) =>
      engine.ask('impact', { targets: [target], direction: 'dependencies', ...DEEP });
    assert.equal((await dependencies('retry.ts#retry')).total, 100);
    assert.deepEqual(labels(await dependencies('caller7.ts#caller7')), ['job7', 'retry', 'step7']);
  });

  it('is on a path to a job only as its start', async () => {
    const path = (from: string) => engine.ask('path', { from, to: 'step7' });
    assert.deepEqual((await path('retry.ts#retry')).path, ['retry.ts#retry', 'job7.ts#job7', 'job7.ts#step7']);
    assert.equal((await path('caller8.ts#caller8')).verdict, 'UNKNOWN');
  });

  it('has its edges in the export, with their channel', async () => {
    const text = Buffer.from(await engine.ask('export', { format: 'jsonl' })).toString();
    const joined = text.split('\n').filter((line) => line.includes('"channel"'));
    assert.equal(joined.length, 50);
    assert.deepEqual(JSON.parse(joined[0]), {
      type: 'edge',
      kind: 'calls',
      from: 'retry.ts#retry',
      to: 'job0.ts#job0',
      confidence: 'likely',
      sites: [{ line: 1, column: 42 }],
      channel: 'callback',
    });
  });
});
