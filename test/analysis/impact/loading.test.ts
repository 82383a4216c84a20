import assert from 'node:assert/strict';
import { TestProject } from '../../support/project';

/** The file `unrelated` is there so that selecting everything does not pass. */
function selects(title: string, files: Record<string, string>, target: string, expected: string) {
  it(title, async () => {
    const { engine } = new TestProject({ ...files, 'test_unrelated.py': 'def test_nothing(): pass\n' });
    assert.deepEqual((await engine.ask('tests', { targets: [target] })).testFiles, [expected]);
  });
}

const SHOP = {
  'shop/till.py': 'def ring(): pass\n',
  'test_till.py': 'from shop.till import ring\ndef test_ring(): ring()\n',
};
const GO_MOD = { 'go.mod': 'module shop\n' };

describe('the tests that run code by loading it', () => {
  selects(
    'import a module of a package whose own file loads that code',
    { ...SHOP, 'shop/__init__.py': 'from . import boot\n', 'shop/boot.py': 'def warm(): pass\nwarm()\n' },
    'warm',
    'test_till.py',
  );
  selects(
    "run a variable's initializer although nothing reads the variable",
    { ...SHOP, 'shop/till.py': 'def warm(): pass\n_ready = warm()\ndef ring(): pass\n' },
    'warm',
    'test_till.py',
  );
  selects(
    "run the initializer of a Go package's variable",
    {
      ...GO_MOD,
      'a.go': 'package shop\nvar Rate = load()\nfunc load() int { return 1 }\nfunc Ring() {}\n',
      'a_test.go': 'package shop\nimport "testing"\nfunc TestRing(t *testing.T) { Ring() }\n',
    },
    'load',
    'a_test.go',
  );

  const card = 'class Card(Method):\n    def __init__(self): pass\n';
  for (const [how, base] of Object.entries({
    'a hook': 'class Method:\n    def __init_subclass__(cls): pass\n',
    'a metaclass': 'class Meta(type): pass\nclass Method(metaclass=Meta): pass\n',
    'a listing': 'class Method: pass\ndef every(): return Method.__subclasses__()\n',
  })) {
    selects(
      `construct a subclass that its base finds by ${how}`,
      { ...SHOP, 'shop/till.py': `${base}${card}def ring(): pass\n` },
      'Card.__init__',
      'test_till.py',
    );
  }

  selects(
    'print a value whose type they never name',
    {
      ...GO_MOD,
      'a.go':
        'package shop\ntype Size int\nconst (\n Small Size = iota\n Large\n)\nfunc (s Size) String() string { return "" }\n',
      'a_test.go': 'package shop\nimport ("fmt"; "testing")\nfunc TestSize(t *testing.T) { fmt.Sprint(Large) }\n',
    },
    'Size.String',
    'a_test.go',
  );
  selects(
    "reach a function that starts the product's own interpreter",
    {
      ...SHOP,
      'shop/till.py': 'import subprocess, sys\ndef ring(job):\n    subprocess.run([sys.executable, "-m", job])\n',
      'shop/nightly.py': 'def sweep(): pass\nif __name__ == "__main__": sweep()\n',
    },
    'sweep',
    'test_till.py',
  );
  selects(
    'reach an import by a computed name',
    {
      'load.js': 'export const load = (url) => import(url);',
      'plugins/coupon.js': 'export function redeem() {}',
      'load.test.js': "import { load } from './load.js';\nit('loads', () => load(process.env.PLUGIN));",
    },
    'redeem',
    'load.test.js',
  );
  selects(
    "compile their JSX for the workspace's own runtime",
    {
      'ui/jsx-runtime.ts': 'export function jsx() {}',
      'page.test.tsx': "/** @jsxImportSource ./ui */\nit('renders', () => <p />);",
    },
    'jsx',
    'page.test.tsx',
  );
  selects(
    'read a source file as a sample',
    {
      ...GO_MOD,
      'testdata/sample.go': 'package sample\nfunc Shown() {}\n',
      'a_test.go': 'package shop\nimport "testing"\nfunc TestLint(t *testing.T) {}\n',
    },
    'Shown',
    'a_test.go',
  );
});
