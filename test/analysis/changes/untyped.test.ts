import assert from 'node:assert/strict';
import { compareSides } from '../../../src/analysis/changes/compare/comparison';
import type { Snapshot } from '../../../src/indexing/snapshot';
import { inProcessJobs, TestProject } from '../../support/project';
import { nodesIn, review } from './support';

const SHELF = 'class Shelf:\n    def save(self): pass\n';
const FILES = {
  'shelf.py': SHELF,
  'store.py': 'def store(place): place.save()\n',
  'work.py': 'from shelf import Shelf\nfrom store import store\ndef work(): store(Shelf())\n',
};

describe('the old side of a change to untyped code', () => {
  it('has the users of a removed method', async () => {
    const result = await review(FILES, { 'shelf.py': 'class Shelf: pass\n' });
    assert.ok(nodesIn(result).includes('store.py#store'));
  });

  const EDITS = [
    ['an edited body', SHELF.replace('pass', 'return 1'), 0],
    ['a new import and a new function', `import os\n${SHELF}def tidy(): pass\n`, 0],
    ['a changed signature', SHELF.replace('self', 'self, fast=True'), 1],
    ['a renamed method', SHELF.replace('save', 'keep'), 1],
    ['a syntax error', `${SHELF})(\n`, 1],
  ] as const;
  for (const [title, text, edgeCount] of EDITS) {
    it(`is ${edgeCount ? 'solved' : 'not solved'} for ${title}`, async () => {
      const before = await new TestProject(FILES).snapshot();
      const after = await before.withFiles(new Map([['shelf.py', { text }]]));
      const file = { path: 'shelf.py', status: 'modified', before: SHELF, after: text, special: undefined } as const;
      const comparison = await compareSides({ before, after, files: [file] }, (path, code) =>
        inProcessJobs.run('fingerprint', path, code),
      );
      const countIn = ({ graph }: Snapshot) => graph.joined.value!.edges.length;
      assert.deepEqual([countIn(comparison.before), countIn(comparison.wholeBefore)], [edgeCount, 1]);
    });
  }
});
