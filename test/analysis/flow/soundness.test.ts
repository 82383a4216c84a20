import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { compareWithRuns } from './programs';

const SEEDS = Array.from({ length: 30 }, (_, index) => index + 1);

describe('data flow against runs of random programs', () => {
  for (const dialect of ['js', 'py'] as const) {
    it(`never says NO_FLOW where the value arrives (${dialect})`, async function () {
      if (dialect === 'py' && spawnSync('python3', ['--version']).status !== 0) this.skip();
      const outcomes = await compareWithRuns(SEEDS, dialect);
      assert.deepEqual(
        outcomes.filter(({ verdict, arrives }) => arrives && verdict === 'NO_FLOW'),
        [],
      );
      // Neither always FOUND nor always UNKNOWN would do.
      assert.ok(outcomes.filter(({ verdict }) => verdict === 'NO_FLOW').length > outcomes.length / 5);
      assert.ok(
        outcomes.filter(({ verdict, arrives }) => arrives && verdict === 'FOUND').length > outcomes.length / 10,
      );
    });
  }
});
