import assert from 'node:assert/strict';
import fc from 'fast-check';
import { describeIndex } from '../support/describe-index';
import { parseFiles, TestProject, writeFiles } from '../support/project';

/** For a longer search: TEMPLATE_EDITS=1000. */
const EDITS = Number(process.env.TEMPLATE_EDITS ?? 24);

/** Replaces words and drops lines at random, and compares each update with a cold index. */
export async function checkRandomEdits(files: string, edits = EDITS): Promise<void> {
  const original = parseFiles(files.replace(/ (\/\/|<!--) => .*/g, '')) as Record<string, string>;
  const paths = Object.keys(original);
  const project = new TestProject(original);
  const indexer = project.newIndexer();
  await indexer.refresh();
  const number = fc.noBias(fc.nat());
  const indexes = new Set<string>();
  for (const [file, place, other] of fc.sample(fc.tuple(number, number, number), { numRuns: edits, seed: 1 })) {
    const path = paths[file % paths.length];
    const text = original[path];
    const parts = [...text.matchAll(other % 3 ? /\w+/g : /^.+$/gm)];
    const { 0: part, index } = parts[place % parts.length];
    const edited =
      text.slice(0, index) + (other % 3 ? parts[other % parts.length][0] : '') + text.slice(index + part.length);
    indexer.invalidate(writeFiles(project.root, { [path]: edited }));
    const [warm, cold] = [await indexer.refresh(), await project.snapshot()];
    assert.deepEqual(describeIndex(warm), describeIndex(cold));
    assert.deepEqual(warm.skipped, []);
    indexes.add(JSON.stringify(describeIndex(warm)));
    indexer.invalidate(writeFiles(project.root, { [path]: text }));
  }
  assert.ok(indexes.size > edits / 4, 'the edits change the index');
}
