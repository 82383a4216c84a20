import assert from 'node:assert/strict';
import { changesIn, review } from './support';

/** The changes when each `ONE` in the text becomes `TWO`. */
async function edit(file: string, text: string): Promise<string[]> {
  return changesIn(await review({ [file]: text }, { [file]: text.replaceAll('ONE', 'TWO') }));
}

describe('a comment or docstring', () => {
  const LIVE = [
    ['m.py#f', 'def f():\n    """\n    >>> f()\n    ONE\n    """\n'],
    ['m.py#f', 'import click\n@click.command()\ndef f():\n    """ONE"""\n'],
    ['m.py', '"""Usage: ONE"""\nprint(__doc__)\n'],
    ['m.py', '# -*- coding: ONE -*-\n'],
    ['m.py', '#!/usr/bin/ONE\n'],
    ['m.js', '#!/usr/bin/ONE\n'],
    ['m.ts', '// @vitest-environment ONE\n'],
    ['m.js', '/**\n * @jest-environment ONE\n */\nfunction f() {}'],
    ['m.tsx', '/** @jsxImportSource ONE */\n'],
    ['m.go', '//go:build ONE\n\npackage m\n'],
    ['m.go', 'package m\n\n// #define ONE\nimport "C"\n'],
    ['m.go', 'package m\n\n//go:embed ONE.txt\nvar page string\n'],
    ['m_test.go#Example', 'package m\n\nfunc Example() {\n\tprintln(1)\n\t// Output:\n\t// ONE\n}\n'],
    ['m.rs#f', '/// ```\n/// assert!(ONE);\n/// ```\npub fn f() {}\n'],
  ];
  const INERT = [
    ['m.py', '"""ONE"""\n# ONE\nclass C:\n    """ONE"""\n    @property\n    def f(self):\n        """ONE"""\n'],
    ['m.ts', '// ONE\n/** @param a ONE */\nfunction f(a) {}'],
    ['m.go', '// ONE\npackage m\n\n//go:generate ONE\nfunc f() {\n\t// ONE\n}\n'],
    ['m.rs', '/// ONE\n/// ```text\n/// ONE\n/// ```\n/// ```\n/// f();\n/// ```\n/// ONE\npub fn f() {}\n'],
  ];

  it('is code if a tool obeys, runs or shows it', async () => {
    for (const [id, text] of LIVE) assert.deepEqual(await edit(id.split('#')[0], text), [`body ${id}`], text);
  });

  it('is no change otherwise', async () => {
    for (const [file, text] of INERT) assert.deepEqual(await edit(file, text), [], text);
  });
});

describe('the order of functions', () => {
  it('is top-level code if decorators may register them', async () => {
    const [head, a, b] = ['from web import app\n', '@app.before\ndef a(): pass\n', '@app.before\ndef b(): pass\n'];
    const { changes } = await review({ 'm.py': head + a + b }, { 'm.py': head + b + a });
    assert.deepEqual(
      changes.map(({ id, importsOnly }) => [id, importsOnly]),
      [['m.py', false]],
    );
    const plain = 'def c(): pass\n';
    assert.deepEqual(changesIn(await review({ 'm.py': head + a + plain }, { 'm.py': head + plain + a })), []);
  });
});
