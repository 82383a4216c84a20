import assert from 'node:assert/strict';
import fc from 'fast-check';
import { describeIndex } from '../support/describe-index';
import { TestProject, writeFiles } from '../support/project';
import { fixture, NAMES, usesIn } from './support';

/** For a longer search: LIBRARY_RUNS=100 LIBRARY_SEED=7. */
const RUNS = { numRuns: Number(process.env.LIBRARY_RUNS ?? 2), seed: Number(process.env.LIBRARY_SEED ?? 1) };
/** An edit replaces one match of a pattern by another of the same file: a string, a class's name, any name or a line. */
const PATTERNS = [/(['"])[^'"\n]*\1/g, /\b[A-Z]\w+/g, /\b\w{3,}/g, /^.+\n/gm];

function edited(text: string, original: string, kind: number, place: number, other: number): string {
  if (kind === PATTERNS.length) return text === original ? '' : original;
  const all = [...text.matchAll(PATTERNS[kind])];
  const [match, replacement] = [all[place % all.length], all[other % all.length]];
  return match ? text.slice(0, match.index) + replacement[0] + text.slice(match.index + match[0].length) : text;
}

describe('random edits to models, schemas and settings', () => {
  const number = fc.noBias(fc.nat());
  const edit = fc.tuple(number, fc.noBias(fc.nat(PATTERNS.length)), number, number);

  for (const name of NAMES) {
    it(`give the same index as a cold one: ${name}`, async () => {
      const original = fixture(name);
      const paths = Object.keys(original).filter((path) => original[path]);
      const results = new Set<string>();
      const equalsCold = fc.asyncProperty(fc.array(edit, { minLength: 12, maxLength: 12 }), async (steps) => {
        const files = { ...original };
        const project = new TestProject(files);
        const indexer = project.newIndexer();
        await indexer.refresh();
        for (const [file, ...step] of steps) {
          const path = paths[file % paths.length];
          files[path] = edited(files[path], original[path], ...step);
          indexer.invalidate(writeFiles(project.root, { [path]: files[path] }));
          const [warm, cold] = [await indexer.refresh(), await project.snapshot()];
          assert.deepEqual(describeIndex(warm), describeIndex(cold));
          assert.deepEqual(warm.skipped, []);
          results.add(String(usesIn(warm)));
        }
      });
      await fc.assert(equalsCold, RUNS);
      assert.ok(results.size > RUNS.numRuns, 'the edits change the edges');
    }).timeout(RUNS.numRuns * 150_000);
  }
});
