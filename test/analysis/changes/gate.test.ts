import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { judge } from '../../../src/analysis/changes/gate';
import { riskOf } from '../../../src/analysis/changes/risk';
import { adviceFor } from '../../../src/analysis/changes/wording';
import { ASSETS, temporaryFolder, TestProject } from '../../support/project';
import { brokenIn, diffOf, nodesIn, review } from './support';

type Review = Awaited<ReturnType<typeof review>>;
const outcomeOf = (result: Review) => judge(result, ['broken']).outcome;

const LIB = 'export function keep() {\n  return 1;\n}\nexport function f(a: number) {}\n';
const FILES = { 'lib.ts': LIB, 'use.ts': "import { f } from './lib';\nexport function use() {\n  f(1);\n}\n" };
const WITHOUT_F = LIB.replace(/export function f.*/, '');
/** A template literal that was left open, up to a backtick further down. */
const SWALLOWED = `${LIB.replace('return 1;', 'return `1;')}const text = \`a b\`;\n`;
const withError = (text: string) => text.replace('return 1;', 'return 1 +* 2;');

describe('the gate, on a file with a syntax error', () => {
  it('has no answer where the error hides a symbol that has users', async () => {
    const result = await review(FILES, { 'lib.ts': SWALLOWED });
    assert.deepEqual([result.broken, outcomeOf(result)], [[], 'unchecked']);
    assert.deepEqual(
      result.unchecked.map(({ file }) => file),
      ['lib.ts'],
    );
    assert.match(result.unchecked[0].reason, /syntax error, so the uses of `f` cannot be checked/);
    assert.equal(judge(result, ['3']).outcome, 'unchecked');
    assert.equal(judge(result, []).outcome, 'passed');
  });

  it('has none where it garbles a signature, swallows an export or swallows a use', async () => {
    const garbled = await review(FILES, { 'lib.ts': LIB.replace('a: number', 'a: number, @ % b') });
    assert.deepEqual([garbled.broken, outcomeOf(garbled)], [[], 'unchecked']);

    const barrel = {
      ...FILES,
      'index.ts': "export * from './lib';",
      'use.ts': FILES['use.ts'].replace('lib', 'index'),
    };
    const lost = await review(barrel, { 'index.ts': "export * form './lib';" });
    assert.deepEqual([lost.broken, lost.unchecked.map(({ file }) => file)], [[], ['index.ts']]);

    const hiddenUse = await review(FILES, {
      'lib.ts': LIB.replace('a: number', 'a: number, b: number'),
      'use.ts': FILES['use.ts'].replace('f(1);', 'f(1 %% );'),
    });
    assert.deepEqual([hiddenUse.broken, hiddenUse.unchecked.map(({ file }) => file)], [[], ['use.ts']]);
  });

  it('still finds a removed symbol and a call that does not fit', async () => {
    assert.deepEqual(brokenIn(await review(FILES, { 'lib.ts': withError(WITHOUT_F) })), ['use.ts:1', 'use.ts:3']);
    const reshaped = await review(FILES, { 'lib.ts': withError(LIB.replace('a: number', '')) });
    assert.deepEqual([brokenIn(reshaped), outcomeOf(reshaped)], [['use.ts:3'], 'failed']);
    const unexported = await review(FILES, { 'lib.ts': withError(LIB.replace('export function f', 'function f')) });
    assert.deepEqual(brokenIn(unexported), ['use.ts:1', 'use.ts:3']);
  });

  it('still finds the broken uses in the file that has the error', async () => {
    const use = `${FILES['use.ts']}function other() {\n  return 1 +* 2;\n}\n`;
    assert.deepEqual(brokenIn(await review(FILES, { 'lib.ts': WITHOUT_F, 'use.ts': use })), ['use.ts:1', 'use.ts:3']);
  });

  it('has no answer if the file is imported, run or compiled, whatever the error hides', async () => {
    const result = await review(FILES, { 'lib.ts': withError(LIB) });
    assert.deepEqual([result.unchecked.map(({ file, line }) => `${file}:${line}`)], [['lib.ts:2']]);
    assert.match(result.gaps[0].reason, /^changed, but only partly analysed/);
    const others = {
      'main.py': 'def main():\n    return 1;\nmain()\n',
      'test_a.py': 'def test_a():\n    return 1;\n',
      'a.go': 'package a\nfunc A() int {\n  return 1;\n}\n',
      'A.java': 'class A { int a() { return 1; } }',
      'A.cs': 'class A { int B() { return 1; } }',
    };
    for (const [file, text] of Object.entries(others)) {
      const damaged = text.replace('return 1;', 'return 1 +/ 2;');
      assert.equal(outcomeOf(await review({ [file]: text }, { [file]: damaged })), 'unchecked', file);
    }
  });

  it('passes a file that nothing loads, one that had errors before, and a sample', async () => {
    assert.equal(outcomeOf(await review({ 'lib.ts': LIB }, { 'lib.ts': SWALLOWED })), 'passed');
    const before = { ...FILES, 'lib.ts': withError(LIB) };
    assert.equal(outcomeOf(await review(before, { 'lib.ts': withError(LIB).replace('2', '3') })), 'passed');
    const samples = {
      'testdata/bad.go': 'package a\nfunc (',
      'tests/ui/bad.rs': 'fn (',
      'fixtures/bad.js': 'run(); (',
    };
    assert.equal(outcomeOf(await review(FILES, samples)), 'passed');
  });

  it('takes wrong indentation in Python for one', async () => {
    const files = { 'm.py': 'def f(a):\n    x = a\n    return x\n', 'use.py': 'import m\n' };
    const wrong = [
      'def f(a):\n    x = a\n      return x\n',
      'def f(a):\n    x = a\n  return x\n',
      'def f(a):\n        x = a\n\treturn x\n',
      'def f(a):\nx = a\n',
      ' def f(a):\n    return a\n',
      'def f(a):\n    if a:\n        return 1\n      else:\n        return 2\n',
    ];
    for (const text of wrong) {
      const result = await review(files, { 'm.py': text });
      assert.deepEqual([outcomeOf(result), result.changes.length > 0], ['unchecked', true], text);
    }
    const right = 'def f(a):\n\tx = (\n  a); \\\n   y = 1\n  # Odd.\n\tif x: return x\n\telse: return y\n';
    const mixed = 'def f(a):\n    \tif a:\n            return 1\n';
    for (const text of [right, mixed]) assert.deepEqual((await review(files, { 'm.py': text })).unanalysed, []);
  });

  it('tells a new error from an old one that was mended', async () => {
    const result = await review({ ...FILES, 'lib.ts': withError(LIB) }, { 'lib.ts': SWALLOWED });
    assert.deepEqual([result.broken, outcomeOf(result)], [[], 'unchecked']);
  });

  it('never calls a use broken, wherever a bracket or a quote is lost or added', async () => {
    const SOURCES = {
      'lib.ts': [FILES, LIB],
      'lib.py': [{ 'use.py': 'from lib import f\nf(1)\n' }, 'def keep(x):\n    return [x, "a"]\ndef f(a):\n    pass\n'],
      'lib.go': [
        { 'use.go': 'package p\nfunc U() { F(1) }\n' },
        'package p\nfunc Keep() string {\n  return "a"\n}\nfunc F(a int) {}\n',
      ],
      'L.java': [
        { 'U.java': 'class U { void u() { L.f(1); } }' },
        'class L {\n  String keep() {\n    return "a";\n  }\n  static void f(int a) {}\n}\n',
      ],
    } as const;
    for (const [file, [others, text]] of Object.entries(SOURCES)) {
      const project = new TestProject({ ...others, [file]: text }, { git: true });
      for (const { 0: token, index } of text.matchAll(/[(){}[\]"]/g)) {
        for (const replacement of [' ', token + token]) {
          const damaged = text.slice(0, index) + replacement + text.slice(index + 1);
          project.write({ [file]: damaged });
          assert.deepEqual((await diffOf(project)).broken, [], damaged);
        }
      }
    }
  });
});

describe('the gate, on a file that is not indexed', () => {
  const minified = (text: string) => `${text}\n${'g(1);'.repeat(3000)}`;

  it('has no answer if the file was indexed and has users, and reaches them', async () => {
    const result = await review(FILES, { 'lib.ts': minified(WITHOUT_F) });
    assert.deepEqual([result.broken, outcomeOf(result)], [[], 'unchecked']);
    assert.match(result.unchecked[0].reason, /not indexed \(it is minified\).*`f`.*add it to `exclude`/);
    assert.ok(nodesIn(result).includes('use.ts#use'));
    assert.equal(outcomeOf(await review({ 'lib.ts': LIB }, { 'lib.ts': minified(LIB) })), 'passed');
  });

  it('has none if it never was, and the change edits a name that its importers use', async () => {
    const files = { ...FILES, 'lib.ts': minified(LIB) };
    assert.equal(outcomeOf(await review(files, { 'lib.ts': minified(WITHOUT_F) })), 'unchecked');
    assert.equal(outcomeOf(await review(files, { 'lib.ts': minified(LIB.replace('return 1', 'return 2')) })), 'passed');
  });
});

describe('the gate, on a change to the settings', () => {
  const settings = (value: object) => ({ '.blast-radius.json': JSON.stringify(value) });

  it('looks into the files that the same change excludes, or puts past the limit', async () => {
    for (const value of [{ exclude: ['lib.ts'] }, { exclude: ['use.ts'] }, { maxFiles: 1 }]) {
      const project = new TestProject(FILES, { git: true });
      project.write({ 'lib.ts': WITHOUT_F, ...settings(value) });
      assert.deepEqual(brokenIn(await diffOf(project)), ['use.ts:1', 'use.ts:3']);
      project.commit();
      assert.deepEqual(brokenIn(await diffOf(project, { kind: 'commit', rev: 'HEAD' })), ['use.ts:1', 'use.ts:3']);
    }
  });

  it('keeps to an exclusion that both sides have', async () => {
    const result = await review(
      { ...FILES, ...settings({ exclude: ['lib.ts'] }) },
      { 'lib.ts': WITHOUT_F, ...settings({ exclude: ['lib.ts'], depth: 3 }) },
    );
    assert.deepEqual([result.changes, outcomeOf(result)], [[], 'passed']);
  });

  it('takes the lower thresholds, and counts the files that the change declares to be tests', async () => {
    const strict = { tiers: { moduleLevel: 1, systemic: 1 } };
    const edited = { 'lib.ts': LIB.replace('{}', '{ return a; }') };
    for (const value of [{}, { ...strict, testFiles: ['use.ts'] }])
      assert.equal((await review({ ...FILES, ...settings(strict) }, { ...edited, ...settings(value) })).radius.tier, 3);
    assert.equal((await review(FILES, { ...edited, ...settings(strict) })).radius.tier, 3);
  });
});

describe('the gate, on an open radius', () => {
  it('judges the known radius, and says that it is a lower bound', async () => {
    const result = await review(FILES, { 'lib.ts': LIB.replace('{}', '{ return a; }'), 'app.yaml': 'a: 1' });
    assert.equal(result.radius.open, true);
    assert.deepEqual(judge(result, ['broken']), { outcome: 'passed', notes: [] });
    assert.equal(judge(result, ['3']).outcome, 'passed');
    assert.match(judge(result, ['3']).notes.join(), /lower bound: the change is tier 1 or higher/);
  });

  it('advises a quick review only where nothing is unknown', () => {
    const isQuick = (doubts: object) => {
      const parts = { radius: { tier: 1, open: false }, gaps: [], broken: [], unchecked: [], ...doubts };
      return /quick/.test(adviceFor({ ...parts, risk: riskOf(parts) }));
    };
    const doubts = [{ radius: { tier: 1, open: true } }, { gaps: [{}] }, { unchecked: [{}] }, { broken: [{}] }];
    assert.deepEqual([isQuick({}), doubts.filter(isQuick)], [true, []]);
  });
});

describe('the exit status of `diff --fail-on`', () => {
  it('is 2 with the cause and the report where it could not check, and 1 if it also found a broken use', () => {
    const other = { 'g.py': 'def g(): pass\n', 'h.py': 'from g import g\n' };
    const project = new TestProject({ ...FILES, ...other }, { git: true });
    const args = [path.join(ASSETS, 'cli.js'), 'diff', '--json', '--fail-on', 'broken', '--cache', temporaryFolder()];
    const run = () => spawnSync(process.execPath, args, { cwd: project.root, encoding: 'utf8' });
    project.write({ 'lib.ts': SWALLOWED });
    const { status, stdout, stderr } = run();
    assert.deepEqual([status, JSON.parse(stdout).unchecked.length], [2, 1]);
    assert.match(stderr, /Could not check lib\.ts:\d+: there is a syntax error/);
    project.write({ 'g.py': '' });
    assert.equal(run().status, 1);
  });
});
