import assert from 'node:assert/strict';
import { changesIn, inSourceOrder, nodesIn, review } from './support';

const edit = async (file: string, before: string, after: string) =>
  changesIn(await review({ [file]: before }, { [file]: after }));

describe('changed symbols', () => {
  const SAME = [
    [
      'comments',
      'a.ts',
      'function f() { return 1; }',
      '/** One. */\nfunction f() {\n  // Why.\n  return /* x */ 1;\n}',
    ],
    [
      'line ends and a byte order mark',
      'a.py',
      'def f():\n    return """a\nb"""\n',
      '\ufeffdef f():\r\n    return """a\r\nb"""\r\n',
    ],
    [
      'semicolons, quotes and trailing commas',
      'a.ts',
      "import {a} from 'a'\nconst f = x => g('a', [1, 2])",
      'import { a, } from "a";\nconst f = (x) => g("a", [1, 2,],);',
    ],
    ['parentheses around a result', 'a.ts', 'function f() { return a + b; }', 'function f() { return (\n a + b\n); }'],
    [
      'the order of functions and methods',
      'a.ts',
      'export class A { a() {} b() {} }\nexport const f = () => 1;',
      'export const f = () => 1;\nexport class A { b() {} a() {} }',
    ],
    ['separators in an interface', 'a.ts', 'interface A { a: 1, b: 2 }', 'interface A {\n  a: 1;\n  b: 2;\n}'],
    [
      'reflowed JSX text',
      'a.tsx',
      'const A = () => <p>one two</p>;',
      'const A = () => (\n  <p>\n    one\n    two\n  </p>\n);',
    ],
    [
      'docstrings',
      'a.py',
      'class A:\n    def f(self):\n        pass\n',
      '"""M."""\nclass A:\n    """A."""\n    def f(self):\n        """F."""\n        pass\n',
    ],
    [
      'the width of indentation and continued lines',
      'a.py',
      "def f(a):\n  if a: return f'{a}' + 'b'\n",
      'def f(\n    a,\n):\n    if a:\n        return f"{a}" + \\\n            "b"\n',
    ],
  ];
  for (const [what, file, before, after] of SAME) {
    it(`ignores ${what}`, async () => assert.deepEqual(await edit(file, before, after), []));
  }

  const DIFFERENT = [
    ['a.py', 'if a:\n        b()\n    c()', 'if a:\n        b()\n        c()'],
    ['a.py', 'return "a b"', 'return "a  b"'],
    ['a.py', 'return "\\n \\n"', 'return "\\n\\n"'],
    ['a.py', 'return "{a}"', 'return f"{a}"'],
    ['a.py', 'return f"{a: d}"', 'return f"{a:d}"'],
    ['a.py', 'return (a,)', 'return (a)'],
    ['a.py', 'return a,', 'return a'],
    ['a.py', 'return a[1,]', 'return a[1]'],
    ['a.py', 'return g("")', 'return g()'],
    ['a.py', 'return "a # b"', 'return "a # c"'],
    ['a.ts', 'return `a ${b} c`', 'return `a ${b}  c`'],
    ['a.ts', 'return `${a} ${b}`', 'return `${a}${b}`'],
    ['a.ts', "return 'a'", 'return a'],
    ['a.ts', "return g('')", 'return g()'],
    ['a.ts', 'return (a + b) * c', 'return a + b * c'],
    ['a.ts', 'return\n a', 'return a'],
    ['a.ts', 'return [a,,]', 'return [a,]'],
    ['a.ts', 'return (a?.b).c', 'return a?.b.c'],
    ['a.ts', 'return /a b/', 'return /a  b/'],
    ['a.ts', 'for (a;;) b()', 'for (;a;) b()'],
    ['a.ts', 'if (a); b()', 'if (a) b()'],
  ];
  for (const [file, before, after] of DIFFERENT) {
    it(`tells ${JSON.stringify(before)} from ${JSON.stringify(after)}`, async () => {
      const wrap = (body: string) => (file === 'a.py' ? `def f():\n    ${body}\n` : `function f() { ${body} }`);
      assert.deepEqual(await edit(file, wrap(before), wrap(after)), [`body ${file}#f`]);
    });
  }

  it('names the innermost symbol only', async () => {
    const source = (n: number) => `export class A { m() { function inner() { return ${n}; } return inner(); } }`;
    assert.deepEqual(await edit('a.ts', source(1), source(2)), ['body a.ts#A.m.inner']);
  });

  it('does not count a new member or constant against what holds it', async () => {
    const before = 'export class A {}\nexport const o = { a() {} };\n';
    const after = 'export class A { m() {} }\nexport const o = { a() {}, b() {} };\nexport const n = 1;\n';
    assert.deepEqual(await edit('a.ts', before, after), ['added a.ts#A.m', 'added a.ts#o.b', 'added a.ts#n']);
  });

  it('gives a signature before and after', async () => {
    const { changes } = await review({ 'a.py': 'def f(a):\n    pass\n' }, { 'a.py': 'def f(a, b=1):\n    pass\n' });
    assert.deepEqual(
      changes.map(({ change, before, after }) => [change, before, after]),
      [['signature', 'def f(a)', 'def f(a, b=1)']],
    );
  });

  it('shows a new decorator and a lost export in the signature', async () => {
    const { changes } = await review(
      { 'a.py': 'def f():\n    pass\n', 'b.ts': 'export const g = () => 1;' },
      { 'a.py': '@cache\ndef f():\n    pass\n', 'b.ts': 'const g = () => 1;' },
    );
    assert.deepEqual(
      changes.map(({ change }) => change),
      ['signature', 'signature'],
    );
    assert.match(changes[0].after!, /@cache/);
    assert.notEqual(changes[1].before, changes[1].after);
  });

  it('counts the order of fields', async () => {
    assert.deepEqual(await edit('a.py', 'class A:\n    x: int\n    y: int\n', 'class A:\n    y: int\n    x: int\n'), [
      'body a.py#A',
    ]);
    assert.deepEqual(await edit('a.ts', 'enum E { A, B }', 'enum E { B, A }'), [
      'body a.ts#E',
      'body a.ts#E.A',
      'body a.ts#E.B',
    ]);
  });

  it('finds a symbol that moved, and one that moved and changed', async () => {
    const result = await review(
      {
        'a.py': 'def f():\n    return 1\ndef g():\n    return 2\ndef h():\n    pass\n',
        'use.py': 'from a import g\ndef use():\n    g()\n',
      },
      {
        'a.py': 'def h():\n    pass\n',
        'b.py': 'def f():\n    return 1\ndef g():\n    return 3\n',
        'use.py': 'from b import g\ndef use():\n    g()\n',
      },
    );
    assert.deepEqual(changesIn(result), ['added b.py', 'moved b.py#f', 'moved b.py#g', 'body b.py#g', 'body use.py']);
    assert.equal(inSourceOrder(result)[1].before, 'a.py#f');
    assert.deepEqual(nodesIn(result), ['use.py#use']);
  });

  it('does not take an unrelated namesake for a move', async () => {
    const result = await review(
      { 'a.py': 'def main():\n    return 1\n', 'b.py': '' },
      { 'a.py': '', 'b.py': 'def main():\n    return 2\n' },
    );
    assert.deepEqual(changesIn(result), ['removed a.py#main', 'added b.py#main']);
  });

  it('sees a renamed file as moved', async () => {
    const source = 'export class A { m() {} }\n';
    const result = await review({ 'a.ts': source }, { 'b.ts': source }, 'a.ts');
    assert.deepEqual(changesIn(result), ['moved b.ts', 'moved b.ts#A', 'moved b.ts#A.m']);
    assert.deepEqual(
      inSourceOrder(result).map(({ partOf }) => partOf),
      [undefined, 'b.ts', 'b.ts#A'],
    );
  });

  const PROJECT = {
    'a.ts': 'export const f = () => 1;\nexport const registry = new Map();\n',
    'b.ts': 'export const f = () => 2;\n',
    'mid.ts': "import { f } from './a';\nexport const uses = () => f();\nexport const other = () => 0;\n",
    'top.ts':
      "import { uses, other } from './mid';\nexport const one = () => uses();\nexport const two = () => other();\n",
  };

  it('lets a changed import reach the users of that name only', async () => {
    const result = await review(PROJECT, { 'mid.ts': PROJECT['mid.ts'].replace('./a', './b') });
    assert.deepEqual(changesIn(result), ['body mid.ts']);
    assert.equal(result.changes[0].importsOnly, true);
    assert.deepEqual(nodesIn(result), ['mid.ts#uses', 'top.ts#one']);
  });

  it('follows an import that changes from one package to another', async () => {
    const from = (name: string) => ({ ...PROJECT, 'mid.ts': PROJECT['mid.ts'].replace('./a', name) });
    assert.deepEqual(nodesIn(await review(from('left'), from('right'))), ['mid.ts#uses', 'top.ts#one']);
  });

  it('follows a changed re-export to its users', async () => {
    const files = (name: string) => ({
      ...PROJECT,
      'index.ts': `export { f } from '${name}';`,
      'mid.ts': PROJECT['mid.ts'].replace('./a', './index'),
    });
    assert.deepEqual(nodesIn(await review(files('./a'), files('./b'))), ['mid.ts#uses', 'top.ts#one']);
  });

  it('lets top-level code, and an import for its effects, reach the importers', async () => {
    for (const line of ['console.log(1);', "import './b';"]) {
      const result = await review(PROJECT, { 'mid.ts': PROJECT['mid.ts'] + line });
      assert.equal(result.changes[0].importsOnly, false);
      assert.deepEqual(nodesIn(result), ['top.ts']);
    }
  });

  it('lets top-level code reach the readers of a variable that it fills', async () => {
    const reader = "import { registry } from './a';\nexport const read = () => registry.get(1);\n";
    const result = await review(
      { ...PROJECT, 'reader.ts': reader },
      { 'a.ts': `${PROJECT['a.ts']}registry.set(1, 2);\n` },
    );
    assert.ok(nodesIn(result).includes('reader.ts#read'));
  });
});
