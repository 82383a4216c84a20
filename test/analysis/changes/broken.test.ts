import assert from 'node:assert/strict';
import type { Files } from '../../support/project';
import { brokenIn, nodesIn, review } from './support';

const broken = async (before: Files, after: Files, ...deleted: string[]) =>
  brokenIn(await review(before, after, ...deleted));

describe('broken uses', () => {
  const TS = {
    'lib.ts': 'export function f(a: number) {}\nexport function keep() {}\n',
    'use.ts': "import { f } from './lib';\nexport function use() {\n  f(1);\n}\n",
  };
  const KEEP = 'export function keep() {}\n';

  it('lists the import and the call of a removed function, and takes its dependents from the old graph', async () => {
    const result = await review(TS, { 'lib.ts': KEEP });
    assert.deepEqual(
      result.broken.map(({ file, line, id, reason }) => [file, line, id, reason]),
      [
        ['use.ts', 1, 'lib.ts#f', 'imports `f`, which was removed from lib.ts'],
        ['use.ts', 3, 'lib.ts#f', 'calls `f`, which was removed from lib.ts'],
      ],
    );
    assert.deepEqual(nodesIn(result), ['use.ts#use']);
    assert.equal(result.radius.files, 1);
    assert.deepEqual(result.gaps, []);
  });

  it('finds a use on a line that was shifted and edited', async () => {
    const use = `\n\n${TS['use.ts'].replace('f(1)', 'return f(2)')}`;
    assert.deepEqual(await broken(TS, { 'lib.ts': KEEP, 'use.ts': use }), ['use.ts:3', 'use.ts:5']);
  });

  it('finds a call in the same file', async () => {
    assert.deepEqual(
      await broken(
        { 'a.ts': 'function helper() {}\nexport const a = () => helper();' },
        { 'a.ts': 'export const a = () => helper();' },
      ),
      ['a.ts:1'],
    );
    assert.deepEqual(
      await broken({ 'a.py': 'def helper(): pass\ndef a(): helper()\n' }, { 'a.py': 'def a(): helper()\n' }),
      ['a.py:1'],
    );
  });

  it('finds what a deleted file, a lost export and a dropped re-export leave behind', async () => {
    assert.deepEqual(new Set(await broken(TS, {}, 'lib.ts')), new Set(['use.ts:1', 'use.ts:3']));
    assert.deepEqual(await broken(TS, { 'lib.ts': TS['lib.ts'].replace('export ', '') }), ['use.ts:1', 'use.ts:3']);
    const barrel = {
      ...TS,
      'index.ts': "export { f, keep } from './lib';",
      'use.ts': TS['use.ts'].replace('lib', 'index'),
    };
    const result = await review(barrel, { 'index.ts': "export { keep } from './lib';" });
    assert.deepEqual(brokenIn(result), ['use.ts:1', 'use.ts:3']);
    assert.deepEqual(nodesIn(result), ['use.ts#use']);
  });

  it('says where a symbol moved to', async () => {
    const { broken } = await review(TS, { 'lib.ts': KEEP, 'new.ts': 'export function f(a: number) {}\n' });
    assert.equal(broken[0].reason, 'imports `f`, which moved to new.ts#f');
  });

  it('finds the relative imports of a file that moved', async () => {
    assert.deepEqual(
      new Set(await broken(TS, { 'deep/use.ts': TS['use.ts'] }, 'use.ts')),
      new Set(['deep/use.ts:1', 'deep/use.ts:3']),
    );
  });

  it('finds uses of a deleted Python module, unless a dependency takes its place', async () => {
    const files = {
      'slugify.py': 'def slug(): pass\n',
      'use.py': 'import slugify\ndef use():\n    slugify.slug()\n',
      'requirements.txt': '',
    };
    assert.deepEqual(await broken(files, {}, 'slugify.py'), ['use.py:1', 'use.py:3']);
    assert.deepEqual(await broken(files, { 'requirements.txt': 'slugify==1\n' }, 'slugify.py'), []);
  });

  const PY = {
    'lib.py': 'class A:\n    def m(self, a): pass\n',
    'use.py': 'from lib import A\ndef use():\n    A().m(a=1)\n',
  };

  it('finds a call of a removed method', async () => {
    assert.deepEqual(await broken(PY, { 'lib.py': 'class A:\n    pass\n' }), ['use.py:3']);
  });

  it('finds the readers of an attribute that is no longer assigned', async () => {
    const source = (name: string) => ({
      'a.py': `class A:\n    def __init__(self):\n        self.${name} = 1\n    def read(self): return self.x\n`,
    });
    const result = await review(source('x'), source('y'));
    assert.deepEqual([brokenIn(result), nodesIn(result)], [['a.py:4'], ['a.py#A.read']]);
  });

  it('finds what a dropped CommonJS export leaves behind', async () => {
    const lib = (names: string) => ({ 'lib.js': `function f() {}\nfunction g() {}\nmodule.exports = { ${names} };` });
    const use = "const lib = require('./lib');\nfunction one() { lib.f(); }\nfunction two() { lib.g(); }";
    const result = await review({ ...lib('f, g'), 'use.js': use }, lib('g'));
    assert.deepEqual([brokenIn(result), nodesIn(result)], [['use.js:2'], ['use.js#one']]);
  });

  it('reports an import from a deleted module once', async () => {
    assert.deepEqual(await broken(TS, {}, 'lib.ts'), ['use.ts:1', 'use.ts:3']);
  });

  const PROBES = 'function one() { new A().m?.(); }\nfunction two() { const a = new A(); if (a.m) a.m(); }';
  const STILL_WORKS: [string, Files, Files, ...string[]][] = [
    [
      'it is re-exported from where it was',
      TS,
      { 'lib.ts': `${KEEP}export { f } from './new';`, 'new.ts': 'export function f(a: number) {}' },
    ],
    ['a package now provides it', TS, { 'lib.ts': `${KEEP}export { f } from 'package';` }],
    ['a package may provide it', TS, { 'lib.ts': `${KEEP}export * from 'package';` }],
    [
      'the caller imports it from a package',
      TS,
      { 'lib.ts': KEEP, 'use.ts': TS['use.ts'].replace('./lib', 'package') },
    ],
    [
      'a global has the name',
      { 'a.ts': 'function structuredClone(a) {}\nexport const a = () => structuredClone(1);' },
      { 'a.ts': 'export const a = () => structuredClone(1);' },
    ],
    [
      'a builtin has the name',
      { 'a.py': 'def aiter(a): pass\ndef a(): aiter(1)\n' },
      { 'a.py': 'def a(): aiter(1)\n' },
    ],
    ['the module became a folder', TS, { 'lib/index.ts': TS['lib.ts'] }, 'lib.ts'],
    [
      'the module is now in a form that is not indexed',
      { 'fast.py': 'def f(): pass\n', 'a.py': 'from fast import f\n' },
      { 'fast.pyx': 'def f(): pass\n' },
      'fast.py',
    ],
    [
      'the file is half typed',
      TS,
      { 'lib.ts': 'export function keep( {\n const x = `\nexport function f(a: number) {}\n' },
    ],
    ['a base class has the method', PY, { 'lib.py': 'class B:\n    def m(self, a): pass\nclass A(B):\n    pass\n' }],
    ['an unseen base class may have it', PY, { 'lib.py': 'import other\nclass A(other.B):\n    pass\n' }],
    ['the class answers to any name', PY, { 'lib.py': 'class A:\n    def __getattr__(self, name): pass\n' }],
    ['the module answers to any name', PY, { 'lib.py': 'def __getattr__(name): pass\n' }],
    [
      'subclasses have the method',
      { 'a.py': 'class A:\n    def m(self): pass\n    def n(self): self.m()\n' },
      { 'a.py': 'class A:\n    def n(self): self.m()\nclass B(A):\n    def m(self): return 1\n' },
    ],
    [
      'the import has a fallback',
      { ...PY, 'use.py': 'try:\n    from lib import A\nexcept ImportError:\n    A = None\n' },
      { 'lib.py': 'x = 1\n' },
    ],
    [
      'the import may fail',
      { ...PY, 'use.py': 'try:\n    from lib import A\nexcept ImportError:\n    pass\ndef use(): A()\n' },
      { 'lib.py': 'x = 1\n' },
    ],
    [
      'the caller asks for the method first',
      { ...PY, 'use.py': 'from lib import A\ndef use(a: A):\n    if hasattr(a, "m"): a.m(1)\n' },
      { 'lib.py': 'class A: pass\n' },
    ],
    [
      'JavaScript tests for the method',
      { 'a.js': `class A { m() {} }\n${PROBES}` },
      { 'a.js': `class A {}\n${PROBES}` },
    ],
    ['the method is now assigned', PY, { 'lib.py': 'class A: pass\ndef install():\n    A.m = print\n' }],
    ['the method is now set by its name', PY, { 'lib.py': 'class A: pass\nsetattr(A, "m", print)\n' }],
    [
      'the method is now mixed in',
      { 'a.js': 'class A { m() {} }\nnew A().m();' },
      { 'a.js': 'class A {}\nObject.assign(A.prototype, { m() { return 1; } });\nnew A().m();' },
    ],
    [
      'the constructor of a base class from outside takes over',
      { 'a.py': 'class E(Exception):\n    def __init__(self, text): pass\nE("no")\n' },
      { 'a.py': 'class E(Exception):\n    pass\nE("no")\n' },
    ],
    ['the new parameter is optional', TS, { 'lib.ts': `export function f(a: number, b?: number) {}\n${KEEP}` }],
    [
      'an overload fits',
      TS,
      {
        'lib.ts': `export function f(a: number): void;\nexport function f(a: number, b: number): void;\nexport function f(...a: number[]) {}\n${KEEP}`,
      },
    ],
    [
      'JavaScript does not count arguments',
      { 'a.js': 'export function f(a) {}\nf(1);' },
      { 'a.js': 'export function f(a, b) {}\nf(1);' },
    ],
    [
      'a decorator may supply the argument',
      PY,
      { 'lib.py': 'from di import inject\nclass A:\n    @inject\n    def m(self, a, b): pass\n' },
    ],
    [
      'the call did not fit before either',
      { ...PY, 'use.py': PY['use.py'].replace('a=1', '') },
      { 'lib.py': 'class A:\n    def m(self, a, b): pass\n' },
    ],
    [
      'the receiver is unknown',
      { ...PY, 'use.py': 'def use(x):\n    x.m(1)\n' },
      { 'lib.py': 'class A:\n    def m(self, a, b): pass\n' },
    ],
  ];
  for (const [why, before, after, ...deleted] of STILL_WORKS) {
    it(`is silent when ${why}`, async () => assert.deepEqual(await broken(before, after, ...deleted), []));
  }

  it('finds too few and too many arguments, and a renamed keyword', async () => {
    const reasons = async (before: Files, after: Files) =>
      (await review(before, after)).broken.map(({ reason }) => reason);
    assert.deepEqual(await reasons(TS, { 'lib.ts': `export function f(a: number, b: string) {}\n${KEEP}` }), [
      'the call of `f` lacks the argument `b`',
    ]);
    assert.match((await reasons(TS, { 'lib.ts': `export function f() {}\n${KEEP}` })).join(), /passes 1 argument/);
    assert.deepEqual(await reasons(PY, { 'lib.py': 'class A:\n    def m(self, b): pass\n' }), [
      'the call of `A.m` passes the unknown keyword `a`',
    ]);
  });

  it('finds constructions that a new constructor or a lost override breaks', async () => {
    assert.deepEqual(await broken(PY, { 'lib.py': `${PY['lib.py']}    def __init__(self, size): pass\n` }), [
      'use.py:3',
    ]);
    const base = 'class B:\n    def m(self, a, b): pass\nclass A(B):\n';
    assert.deepEqual(
      await broken({ ...PY, 'lib.py': `${base}    def m(self, a): pass\n` }, { 'lib.py': `${base}    pass\n` }),
      ['use.py:3'],
    );
  });
});
