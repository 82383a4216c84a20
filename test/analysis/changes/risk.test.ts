import assert from 'node:assert/strict';
import { gateFailures } from '../../../src/analysis/changes/gate';
import { nodesIn, review } from './support';

const library = (wide: number, narrow: number) =>
  `export const wide = () => ${wide};\nexport const narrow = () => ${narrow};\n`;
const PROJECT = {
  'lib.ts': library(0, 0),
  ...Object.fromEntries(
    [0, 1, 2, 3, 4].map((n) => [`use${n}.ts`, `import { wide } from './lib';\nexport const use${n} = () => wide();\n`]),
  ),
  'use0.test.ts': "import { use0 } from './use0';\nit('works', () => use0());\n",
};

describe('the risk of a change', () => {
  it('has a radius for the change, each file and each symbol, and names the callers that no test reaches', async () => {
    const result = await review(PROJECT, { 'lib.ts': library(1, 1) });
    assert.deepEqual(
      [result.radius.files, result.radius.tier, result.advice],
      [5, 2, 'Check that tests cover the callers.'],
    );
    assert.deepEqual(
      result.changes.map(({ id, radius }) => [id, radius.files]),
      [
        ['lib.ts#wide', 5],
        ['lib.ts#narrow', 0],
      ],
    );
    assert.deepEqual(
      result.files.map(({ file, radius }) => [file, radius.tier]),
      [['lib.ts', 2]],
    );
    assert.deepEqual(
      result.untested.map(({ name }) => name),
      ['use1', 'use2', 'use3', 'use4'],
    );
    assert.deepEqual(result.testFiles, ['use0.test.ts']);
    assert.deepEqual(gateFailures(result, ['3', 'broken']), []);
    assert.equal(gateFailures(result, ['2', '3']).length, 1);
  });

  it('is never below that of its widest symbol, although it edits every caller too', async () => {
    const callers = Object.entries(PROJECT).filter(([file]) => /^use\d\.ts$/.test(file));
    const edited = Object.fromEntries(callers.map(([file, text]) => [file, text.replace('wide();', 'wide() + 1;')]));
    const { radius } = await review(PROJECT, { ...edited, 'lib.ts': library(1, 0) });
    assert.deepEqual([radius.tier, radius.files], [2, 5]);
  });

  it('rates a deleted file by what depended on it, and selects the tests that it breaks', async () => {
    const result = await review(PROJECT, {}, 'lib.ts');
    assert.deepEqual([result.radius.files, result.testFiles], [5, ['use0.test.ts']]);
    assert.equal(gateFailures(result, ['broken']).length, 1);
  });

  it('selects the tests of a file whose import fails, although nothing uses the name', async () => {
    const files = {
      'lib.py': 'def f(): pass\n',
      'app.py': 'from lib import f\ndef g(): pass\n',
      'test_app.py': 'from app import g\ndef test_g(): g()\n',
    };
    assert.deepEqual((await review(files, { 'lib.py': '' })).testFiles, ['test_app.py']);
  });

  it("lets a new member reach an interface's implementations, and a record's constructions", async () => {
    const py = (fields: string) => `@dataclass\nclass P:\n${fields}def make(): P(1)\ndef show(p: P): pass\n`;
    const ts = (members: string) =>
      `interface I { ${members} }\nclass C implements I { a() {} }\nfunction use(i: I) {}`;
    const result = await review(
      { 'a.py': py('    x: int\n'), 'b.ts': ts('a(): void') },
      { 'a.py': py('    x: int\n    y: int\n'), 'b.ts': ts('a(): void; b(): void') },
    );
    assert.deepEqual(nodesIn(result), ['a.py#make', 'b.ts#C']);
  });

  it('never selects a test file that is gone', async () => {
    assert.deepEqual((await review(PROJECT, { 'lib.ts': library(1, 0) }, 'use0.test.ts')).testFiles, []);
  });

  it('lets a removed override reach the callers of what it overrode', async () => {
    const base =
      'class Base:\n    def run(self): pass\ndef drive(x: Base):\n    x.run()\nclass Sub(Base):\n    size = 1\n';
    const result = await review({ 'a.py': `${base}    def run(self): return 1\n` }, { 'a.py': base });
    assert.deepEqual(nodesIn(result), ['a.py#drive']);
  });
});
