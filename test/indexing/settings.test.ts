import assert from 'node:assert/strict';
import { DEFAULT_SETTINGS } from '../../src/common/settings';
import { matcherOf } from '../../src/indexing/scan/globs';
import { parseSettings } from '../../src/indexing/scan/settings-file';
import { snapshotOf, TestProject } from '../support/project';

describe('the settings file', () => {
  it('may have comments, and overlays the defaults key by key', async () => {
    const text = '{ "$schema": "x", /* ours */ "depth": 3, "weights": { "imports": 0 }, }';
    assert.deepEqual(await parseSettings({ text }), {
      settings: { ...DEFAULT_SETTINGS, depth: 3, weights: { ...DEFAULT_SETTINGS.weights, imports: 0 } },
      problems: [],
    });
  });

  for (const [text, reason] of [
    ['{\n"depth": 3\n"floor": 0 }', /not valid JSON \(comma expected on line 3\)/],
    ['['.repeat(100_000), /not valid JSON/],
    ['[]', /must hold an object/],
    ['{ "depth": 11 }', /"depth" must be a whole number from 1 to 10/],
    ['{ "exclude": "dist" }', /"exclude" must be a list of globs/],
    ['{ "weights": { "call": 1 } }', /"weights.call" is not a setting; there are calls, /],
    ['{ "constructor": 1 }', /"constructor" is not a setting/],
    ['{ "flow": { "sinks": { "queue": [] } } }', /"flow.sinks" must be an object with keys such as/],
    ['{ "tiers": 4 }', /"tiers" must be an object/],
    ['{ "tiers": { "moduleLevel": 30 } }', /must not be above/],
  ] as const) {
    it(`names the fault in ${JSON.stringify(text.slice(0, 40))} and keeps the defaults`, async () => {
      const { settings, problems } = await parseSettings({ text });
      assert.deepEqual(settings, DEFAULT_SETTINGS);
      assert.deepEqual(
        problems.map(({ file }) => file),
        ['.blast-radius.json'],
      );
      assert.match(problems[0].reason, reason);
    });
  }

  it('excludes files and marks tests, with the editor adding its own globs', async () => {
    const settings = '{ "exclude": ["gen"], "testFiles": ["checks/**"] }';
    const files = { '.blast-radius.json': settings, 'a.ts': '', 'b.ts': '', 'gen/c.ts': '', 'checks/d.ts': '' };
    const snapshot = await new TestProject(files).newIndexer({ exclude: ['b.ts'] }).refresh();
    assert.deepEqual(
      snapshot.files().map(({ path, isTest }) => `${path} ${isTest}`),
      ['a.ts false', 'checks/d.ts true'],
    );
  });
});

describe('project configuration', () => {
  for (const [name, files, file] of [
    ['broken', { 'tsconfig.json': '{ "compilerOptions": ' }, 'tsconfig.json'],
    ['circular', { 'tsconfig.json': '{ "extends": "./tsconfig.json" }' }, 'tsconfig.json'],
    ['a broken package', { 'package.json': '{ name' }, 'package.json'],
  ] as const) {
    it(`is named when it is ${name}, and indexing goes on`, async () => {
      const snapshot = await snapshotOf({ ...files, 'a.ts': "import 'b';", 'a.py': 'import b' });
      assert.equal(snapshot.files().length, 2);
      assert.deepEqual(
        snapshot.problems.map((problem) => problem.file),
        [file],
      );
    });
  }
});

describe('globs', () => {
  const FILES = ['a.gen.ts', 'gen/a.ts', 'src/.x/b.gen.js', 'src/gen/keep.ts'];
  for (const [globs, matched] of [
    [['*.gen.{js,ts}'], ['a.gen.ts', 'src/.x/b.gen.js']],
    [['gen/'], ['gen/a.ts', 'src/gen/keep.ts']],
    [['/gen'], ['gen/a.ts']],
    [['./src/**', '!keep.ts'], ['src/.x/b.gen.js']],
    [['', '!', '/', './', '[', '!gen'], []],
  ]) {
    it(`matches ${JSON.stringify(globs)}`, async () => assert.deepEqual(FILES.filter(await matcherOf(globs)), matched));
  }
});
