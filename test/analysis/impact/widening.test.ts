import assert from 'node:assert/strict';
import { testCount } from '../../../src/analysis/wording';
import { TestProject, type Files } from '../../support/project';

/** What `tests` selects for an edit, which must be what `diff` says too. */
async function selectionAfter(files: Files, edit: Record<string, string>) {
  const project = new TestProject(files, { git: true });
  project.write(edit);
  const change = { kind: 'workTree' } as const;
  const [tests, diff] = [await project.engine.ask('tests', { change }), await project.engine.ask('diff', { change })];
  assert.deepEqual([tests.testFiles, tests.widened, tests.gaps], [diff.testFiles, diff.widened, diff.gaps]);
  return tests;
}

async function selectionFor(files: Files, target: string) {
  const { engine } = new TestProject(files);
  const tests = await engine.ask('tests', { targets: [target] });
  const impact = await engine.ask('impact', { targets: [target], direction: 'dependents' });
  assert.deepEqual([tests.testFiles, tests.widened, tests.gaps], [impact.testFiles, impact.widened, impact.gaps]);
  return tests;
}

describe('widening a selection of tests', () => {
  it('takes every test of a project whose framework runs during them all', async () => {
    const files = `
      -- site/manage.py --
      -- site/desk/checks.py --
      from django.core import checks
      def hours(app_configs): pass
      checks.register(hours)
      -- site/desk/test_hours.py --
      def test_hours(): pass
      -- tool/pyproject.toml --
      -- tool/test_tool.py --
      def test_tool(): pass
    `;
    const { testFiles, widened } = await selectionFor(files, 'hours');
    assert.deepEqual(testFiles, ['site/desk/test_hours.py']);
    assert.match(widened[0].reason, /so all tests of its project are selected/);
  });

  it('takes the tests that load a decorated route, and says why', async () => {
    const files = `
      -- api.py --
      from web import App
      app = App()
      @app.get("/")
      def home(): pass
      -- test_home.py --
      from api import app
      def test_home(): app.call("/")
      -- test_sum.py --
      def test_sum(): pass
    `;
    const { testFiles, widened } = await selectionFor(files, 'home');
    assert.deepEqual(testFiles, ['test_home.py']);
    assert.match(widened[0].reason, /`home` may be run without being named, so the tests that load its file/);
  });

  it('takes the tests that run what a registry holds', async () => {
    const files = `
      -- hooks.py --
      HOOKS = []
      def hook(function):
          HOOKS.append(function)
          return function
      def fire():
          for each in HOOKS: each()
      @hook
      def greet(): pass
      -- test_fire.py --
      from hooks import fire
      def test_fire(): fire()
      -- test_greet.py --
      from hooks import greet
      def test_greet(): greet()
    `;
    assert.deepEqual((await selectionFor(files, 'greet')).testFiles, ['test_fire.py', 'test_greet.py']);
  });

  it('takes a module whose examples pytest runs, for what it declares and calls', async () => {
    const files = {
      'pytest.ini': '[pytest]\naddopts = --doctest-modules\n',
      'tax.py': 'def rate(): return 1\n',
      'cart.py': 'from tax import rate\ndef total():\n    """\n    >>> total()\n    1"""\n    return rate()\n',
    };
    assert.ok((await selectionFor(files, 'rate')).testFiles.includes('cart.py'));
  });

  it('takes the tests beside a fixture that only a plug-in asks for', async () => {
    const files = {
      'shop.py': 'def port(): return 1\n',
      'tests/conftest.py': 'import pytest, shop\n@pytest.fixture\ndef server_settings(): return shop.port()\n',
      'tests/test_a.py': 'def test_a(server): pass\n',
    };
    assert.deepEqual((await selectionFor(files, 'port')).testFiles, ['tests/test_a.py']);
  });

  it('says of a symbol that reaches very much that `impact` lists only some of its tests', async () => {
    const users = Array.from({ length: 5100 }, (_, index) => `export function user${index}() { hub(); }`);
    const { engine } = new TestProject({
      'hub.js': ['export function hub() {}', ...users].join('\n'),
      'known.test.js': "import { user1 } from './hub.js';\nit('uses', () => user1());",
      'maybe.test.js': "import './hub.js';\nit('may use', (context) => context.user2());",
    });
    const impact = await engine.ask('impact', { targets: ['hub.js#hub'] });
    assert.deepEqual([impact.testFiles, testCount(impact)], [['known.test.js'], 'at least 1 test file']);
    const { testFiles } = await engine.ask('tests', { targets: ['hub.js#hub'] });
    assert.deepEqual(testFiles, ['known.test.js', 'maybe.test.js']);
  });

  const PROGRAM = `
    -- go.mod --
    module shop
    -- cmd/main.go --
    package main
    func greet() {}
    func main() { greet() }
    -- e2e/run_test.go --
    package e2e
    import ("os/exec"; "testing")
    func TestRun(t *testing.T) { exec.Command("shop").Run() }
    func TestOther(t *testing.T) {}
    -- unit/sum_test.go --
    package unit
    import "testing"
    func TestSum(t *testing.T) {}
  `;

  it('does not take a method for the function by which another language starts a process', async () => {
    const files = PROGRAM.replace(
      'func TestSum(t *testing.T) {}',
      'func TestSum(t *testing.T) { db.exec("SELECT 1") }',
    );
    assert.deepEqual((await selectionFor(files, 'greet')).testFiles, ['e2e/run_test.go']);
  });

  it('takes the tests that start a process, with all their cases, for what a program runs', async () => {
    const { testFiles, tests, widened } = await selectionFor(PROGRAM, 'greet');
    assert.deepEqual([testFiles, tests.length], [['e2e/run_test.go'], 2]);
    assert.deepEqual(
      widened.map(({ file, line }) => [file, line]),
      [['cmd/main.go', 3]],
    );
  });

  const BEANS = {
    'src/main/java/Gate.java': 'import org.web.*; @Controller public class Gate { @Get public void price() {} }',
    'src/test/java/SumTest.java': 'import org.junit.Test; class SumTest { @Test void sums() {} }',
  };

  it('takes the tests that start a container for what it scans, or all if none is known to', async () => {
    const booted =
      'import org.springframework.boot.test.context.SpringBootTest; @SpringBootTest class BootTest { @Test void boots() {} }';
    const withContainer = { ...BEANS, 'src/test/java/BootTest.java': booted };
    assert.deepEqual((await selectionFor(withContainer, 'price')).testFiles, ['src/test/java/BootTest.java']);
    assert.deepEqual((await selectionFor(BEANS, 'price')).testFiles, ['src/test/java/SumTest.java']);
  });

  it('takes the whole project for a plug-in that nothing imports', async () => {
    const files = {
      'package.json': '{}',
      'migrations/001.js': 'function up() {}\nmodule.exports = { up };',
      'db.test.js': "it('migrates', () => {});",
    };
    assert.deepEqual((await selectionFor(files, 'up')).testFiles, ['db.test.js']);
  });
});

describe('the tests for a change that breaks a use', () => {
  it('include those that hold the use', async () => {
    const files = {
      'Cargo.toml': '[package]\nname = "shop"\n',
      'src/lib.rs': 'pub mod till;\n',
      'src/till.rs': 'pub fn ring() {}\n',
      'tests/till.rs': '#[test] fn rings() { shop::till::ring(); }\n',
    };
    assert.deepEqual((await selectionAfter(files, { 'src/lib.rs': '\n' })).testFiles, ['tests/till.rs']);
  });
});

describe('the tests for a changed file that is not analysed', () => {
  const FILES = `
    -- README.md --
    # Shop
    -- shop/pyproject.toml --
    -- shop/views.py --
    def receipt(): return open("receipt.html")
    def notice(): return open("notice.html")
    -- shop/pages/receipt.html --
    {% include "sum.html" %}
    -- shop/pages/sum.html --
    -- shop/pages/notice.html --
    -- shop/pages/stray.html --
    -- shop/tests/rows.json --
    -- shop/tests/test_receipt.py --
    from views import receipt
    def test_receipt(): receipt(), open("shop/mail"), open("docs").glob("*.md")
    -- shop/tests/test_notice.py --
    from views import notice
    def test_notice(): notice(), open("rows.json")
    -- web/package.json --
    {}
    -- web/index.js --
    -- web/sum.test.js --
    it('sums', () => {});
  `;
  const [notice, receipt, sum] = ['shop/tests/test_notice.py', 'shop/tests/test_receipt.py', 'web/sum.test.js'];
  const expected: [string, string, string[]][] = [
    ['are those of the code that names it', 'shop/pages/notice.html', [notice]],
    ['follow a template that includes it', 'shop/pages/sum.html', [receipt]],
    ["are the readers of a test's own data", 'shop/tests/rows.json', [notice]],
    ['are those of its project if nothing names it', 'shop/pages/stray.html', [notice, receipt]],
    ['are those of its project for a manifest', 'web/package.json', [sum]],
    ['are those of its project if only its folder is named', 'shop/mail/welcome.html', [notice, receipt]],
    ['are those that go through a folder of documentation', 'shop/docs/guide.md', [receipt]],
    ['are all for a file of no project', 'Makefile', [notice, receipt, sum]],
    ['are none for documentation', 'README.md', []],
  ];
  for (const [title, path, testFiles] of expected) {
    it(title, async () => assert.deepEqual((await selectionAfter(FILES, { [path]: '{ }\n' })).testFiles, testFiles));
  }

  it('come with the reason when they are the whole project', async () => {
    const { widened } = await selectionAfter(FILES, { 'shop/pages/stray.html': 'x' });
    assert.deepEqual(
      widened.map(({ file }) => file),
      ['shop/pages/stray.html'],
    );
  });
});
