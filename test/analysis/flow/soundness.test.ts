import assert from 'node:assert/strict';
import { canRun, compareWithRuns, DIALECTS } from './generated/compare';

const SEEDS = Array.from({ length: 15 }, (_, index) => index + 1);

describe('data flow against runs of random programs', () => {
  for (const [name, dialect] of Object.entries(DIALECTS)) {
    it(`never says NO_FLOW where the value arrives (${name})`, async function () {
      if (!canRun(dialect)) this.skip();
      const outcomes = await compareWithRuns(SEEDS, dialect);
      assert.deepEqual(
        outcomes.filter(({ verdict, arrives }) => arrives && verdict === 'NO_FLOW'),
        [],
      );
      // Neither always FOUND nor always UNKNOWN would do.
      assert.ok(outcomes.filter(({ verdict }) => verdict === 'NO_FLOW').length > outcomes.length / 10);
      assert.ok(
        outcomes.filter(({ verdict, arrives }) => arrives && verdict === 'FOUND').length > outcomes.length / 10,
      );
    });
  }
});
