import assert from 'node:assert/strict';
import { argumentsFor } from '../../src/analysis/tests/commands';
import { snapshotOf } from '../support/project';

describe('the length of a command line', () => {
  it("counts the user's own command too", async () => {
    const limit = process.platform === 'win32' ? 6000 : 100_000;
    const command = ['runner', 'x'.repeat(limit * 0.9)];
    const files = Array.from({ length: 2000 }, (_, index) => `some/long/folder/name/${index}.test.js`);
    const request = { files, format: 'paths', folder: '', inBatches: true, command } as const;
    const { batches } = argumentsFor(await snapshotOf({}), request);
    assert.deepEqual(batches.flat(), files);
    assert.ok(batches.every((args) => [...command, ...args].join(' ').length <= limit));
  });
});
