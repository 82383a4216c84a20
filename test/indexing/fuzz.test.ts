import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { LANGUAGES, languageOf } from '../../src/languages/registry';
import { parseFiles, snapshotOf } from '../support/project';
import { DIALECTS, sourceOf } from '../support/random-code';

/** For a longer search: FUZZ_RUNS=20000 FUZZ_SEED=7, and FUZZ_FOLDER for more code to start from. */
const RUNS = { numRuns: Number(process.env.FUZZ_RUNS ?? 150), seed: Number(process.env.FUZZ_SEED ?? 1) };
const TOKENS = [...'(){}[]<>,;:.=*@#&|?!"\'`\\/\n\t', '=>', '${', '/*', '...', '😀', '\n    '];
const PIECE = 3000;

/** The languages' fixtures and preludes, and random code, as paths and texts. */
function seeds(): [string, string][] {
  const folder = process.env.FUZZ_FOLDER ?? path.resolve(__dirname, '../languages');
  const names = (fs.readdirSync(folder, { recursive: true }) as string[]).sort();
  const fixtures = names.flatMap((name): [string, string][] => {
    if (!fs.statSync(path.join(folder, name)).isFile()) return [];
    const text = fs.readFileSync(path.join(folder, name), 'utf8');
    // A test's fixtures are its template literals.
    const projects = name.endsWith('.test.ts') ? text.split(/(?<!\\)`/) : [];
    return [
      [name, text],
      ...(projects.flatMap((project) => Object.entries(parseFiles(project))) as [string, string][]),
    ];
  });
  const generated = Object.values(DIALECTS).flatMap((dialect) =>
    fc
      .sample(sourceOf(dialect), { seed: 1, numRuns: 10 })
      .map((lines): [string, string] => [dialect.sources[0], lines.join('\n')]),
  );
  const preludes = LANGUAGES.map(({ prelude }): [string, string] => [prelude.path, prelude.text]);
  return [...fixtures, ...generated, ...preludes];
}

function mutantsOf(files: [string, string][]) {
  const place = fc.noBias(fc.nat());
  const mutation = fc.tuple(place, fc.nat(3), fc.oneof(fc.constant(''), fc.constantFrom(...TOKENS), place));
  return fc
    .tuple(fc.constantFrom(...files), place, fc.array(mutation, { maxLength: 8 }))
    .map(([[file, text], from, mutations]) => {
      const start = text.length > PIECE ? text.lastIndexOf('\n\n', from % text.length) + 1 : 0;
      const words = text.slice(start, start + PIECE).split(/\b|(?=\W)/);
      for (const [at, remove, insert] of mutations) {
        words.splice(
          at % (words.length + 1),
          remove,
          typeof insert === 'number' ? words[insert % words.length] : insert,
        );
      }
      return { file: path.basename(file), text: words.join('') };
    });
}

describe('mutated source', () => {
  for (const language of LANGUAGES) {
    it(`is always indexed, into a sound graph: ${language.id}`, async () => {
      const mutants = mutantsOf(seeds().filter(([file]) => languageOf(file) === language));
      const isIndexed = fc.asyncProperty(mutants, async ({ file, text }) => {
        const snapshot = await snapshotOf({ [file]: text });
        assert.deepEqual(
          snapshot.skipped.filter(({ reason }) => !/minified|binary/.test(reason)),
          [],
        );
        const lines = text.split(/\r\n?|\n/).length;
        for (const { symbols, parents, edges } of snapshot.files()) {
          assert.equal(new Set(symbols.map(({ id }) => id)).size, symbols.length, 'ids are distinct');
          symbols.forEach(({ id, line, startLine, endLine }, i) => {
            assert.ok(1 <= startLine && startLine <= line && line <= endLine && endLine <= lines, `lines of ${id}`);
            assert.ok(parents[i] !== i && parents[i] < symbols.length, `parent of ${id}`);
          });
          for (const { to } of edges) assert.ok(snapshot.graph.node(to), `an edge leads to ${to}`);
        }
      });
      await fc.assert(isIndexed, RUNS);
    }).timeout(RUNS.numRuns * 2000);
  }
});
