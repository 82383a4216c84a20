import assert from 'node:assert/strict';
import type { Files } from '../../support/project';
import { brokenIn, nodesIn, review } from './support';

describe('an import that comes or goes', () => {
  /** Whether adding the line to `file` is a change of its top-level code. Taking it out again must give the same. */
  async function runsCode(files: Files, file: string, line: string): Promise<boolean> {
    const [without, withLine] = [String(files[file]).replace('@@', ''), String(files[file]).replace('@@', line)];
    const results = [
      await review({ ...files, [file]: without }, { [file]: withLine }),
      await review({ ...files, [file]: withLine }, { [file]: without }),
    ];
    const [added, removed] = results.map(({ changes }) => !changes.find(({ id }) => id === file)!.importsOnly);
    assert.equal(added, removed, line);
    return added;
  }
  const python = (other: string, line = 'from other import g') =>
    runsCode(
      { 'm.py': '@@\ndef f(): pass\n', 'other.py': `${other}\ndef g(): pass\n`, 'boot.py': 'print(1)\n' },
      'm.py',
      line,
    );
  const script = (other: string, line = "import { g } from './other';") =>
    runsCode(
      { 'm.ts': '@@\nexport function f() {}\n', 'other.ts': `${other}\nexport function g() {}\n` },
      'm.ts',
      line,
    );

  it('is top-level code if its module has effects, has them through another, or leads back', async () => {
    for (const other of [
      'print(1)',
      'import click\n@click.command()\ndef h(): pass',
      'import boot',
      'from m import f',
      'import os\nos.sep = 1',
    ])
      assert.equal(await python(other), true, other);
    for (const other of ['console.log(1);', "import { f } from './m';", 'globalThis.ready = true;'])
      assert.equal(await script(other), true, other);
    const go = { 'go.mod': 'module app\n', 'm.go': 'package m\n@@\n', 'db/a.go': 'package db\nfunc G() {}\n' };
    const line = 'import "app/db"\nfunc F() { db.G() }';
    assert.equal(await runsCode({ ...go, 'db/b.go': 'package db\nfunc init() {}\n' }, 'm.go', line), true);
    assert.equal(await runsCode(go, 'm.go', line), false);
  });

  it('stays narrow if the module is plain, is not loaded, or was loaded anyway', async () => {
    for (const other of [
      '',
      'import logging\nlog = logging.getLogger()',
      'if __name__ == "__main__":\n    print(1)',
      'def h():\n    import boot',
    ])
      assert.equal(await python(other), false, other);
    assert.equal(await python('if TYPE_CHECKING:\n    from m import f'), false);
    assert.equal(await script('const cache = new Map();'), false);
    for (const line of ["import type { C } from './other';", "import { T } from './other';"])
      assert.equal(await script('console.log(1); export class C {} export type T = 1;', line), false, line);
    const files = { 'm.py': 'import a\n@@\n', 'a.py': 'import boot\n', 'boot.py': 'print(1)\n' };
    assert.equal(await runsCode(files, 'm.py', 'import boot'), false);
  });

  it('selects the tests of the importers', async () => {
    const files = {
      'app/__init__.py': 'from flask import Flask\napp = Flask(__name__)\nfrom app import routes\n',
      'app/routes.py': 'from app import app\n@app.get("/")\ndef index(): pass\n',
      'test_app.py': 'from app import app\ndef test_app(): app.test_client()\n',
    };
    const result = await review(files, {
      'app/__init__.py': files['app/__init__.py'].replace('from app import routes', ''),
    });
    assert.deepEqual(result.testFiles, ['test_app.py']);
  });
});

describe('a re-export that comes or goes', () => {
  it('reaches the code that uses the module as a whole, and no other', async () => {
    const [one, two] = ["export { add } from './a.js';", "export { add, sub } from './a.js';"];
    const files = {
      'a.js': 'export function add() {}\nexport function sub() {}',
      'all.js': "export * from './index.js';",
      'run.js': `import * as ops from './index.js';
        import * as all from './all.js';
        export function pick(k) { return ops[k](); }
        export function list() { return Object.values(all); }
        export function plain() { return ops.add(); }`,
    };
    for (const [before, after] of [
      [one, two],
      [two, one],
    ])
      assert.deepEqual(nodesIn(await review({ ...files, 'index.js': before }, { 'index.js': after })), [
        'run.js#list',
        'run.js#pick',
      ]);
  });

  it('does so in Python', async () => {
    const files = {
      'ops/__init__.py': 'from .a import add, sub\n',
      'ops/a.py': 'def add(): pass\ndef sub(): pass\n',
      'run.py': 'import ops\ndef pick(k): return getattr(ops, k)()\ndef plain(): return ops.add()\n',
    };
    assert.deepEqual(nodesIn(await review(files, { 'ops/__init__.py': 'from .a import add\n' })), ['run.py#pick']);
  });
});

describe('a new import that leads to nothing', () => {
  const FILES = {
    '.gitignore': 'app/local.py\nschema.ts\n',
    'app/__init__.py': '',
    'app/u.py': 'def g(): pass\n',
    'app/magic.py': 'globals().update(load())\n',
    'app/m.py': 'def f(): pass\n',
    'test_m.py': 'from app.m import f\ndef test_f(): f()\n',
    'u.js': 'export function g() {}\nfunction hidden() {}\n',
    'old.js': 'module.exports = make();\n',
    'm.js': 'export function f() {}\n',
  };
  const withLine = (file: 'app/m.py' | 'm.js', line: string) => review(FILES, { [file]: `${line}\n${FILES[file]}` });

  it('is a broken use if the name or the file certainly is not there', async () => {
    for (const line of [
      'from .u import g, nope',
      'from .nope import g',
      'from . import nope',
      'from app import nope',
    ]) {
      const result = await withLine('app/m.py', line);
      assert.deepEqual([brokenIn(result), result.testFiles], [['app/m.py:1'], ['test_m.py']], line);
    }
    const lines = [
      "import { hidden } from './u.js';",
      "import g from './u.js';",
      "import { g } from './nope.js';",
      "export { nope } from './u.js';",
    ];
    for (const line of lines) assert.deepEqual(brokenIn(await withLine('m.js', line)), ['m.js:1'], line);
  });

  it('is a gap if a build may write the file, or the code may do without', async () => {
    const lines = [
      'from .local import g',
      'from . import local',
      'from .api_pb2 import g',
      'try:\n    from .nope import g\nexcept ImportError:\n    pass',
    ];
    for (const line of lines) {
      const { broken, gaps, testFiles } = await withLine('app/m.py', line);
      assert.deepEqual([broken, gaps[0].file, testFiles], [[], 'app/m.py', ['test_m.py']], line);
    }
    const { broken, gaps } = await withLine('m.js', "import { g } from './schema';");
    assert.deepEqual(broken, []);
    assert.match(gaps[0].reason, /imports `\.\/schema`, which leads to no file/);
  });

  it('is not reported if the module makes its names as it runs, or the import failed before', async () => {
    assert.deepEqual(brokenIn(await withLine('app/m.py', 'from .magic import g')), []);
    assert.deepEqual(brokenIn(await withLine('m.js', "import g, { h } from './old.js';")), []);
    const failing = "import { g } from './nope.js';\n";
    assert.deepEqual(brokenIn(await review({ 'm.js': failing }, { 'm.js': `${failing}g();` })), []);
  });

  it('includes a default import whose export became a named one', async () => {
    for (const ending of ['js', 'ts']) {
      const files = { [`u.${ending}`]: 'export default function g() {}', [`m.${ending}`]: "import g from './u.js';" };
      assert.deepEqual(brokenIn(await review(files, { [`u.${ending}`]: 'export function g() {}' })), [`m.${ending}:1`]);
    }
  });
});
