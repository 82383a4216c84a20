import assert from 'node:assert/strict';
import { snapshotOf } from '../../support/project';
import { checkEdges, checkUpdates } from '../support';

const fixture = (name: string, options = ''): string =>
  `import pytest\n@pytest.fixture(${options})\ndef ${name}(): ...\n`;

/** What a file's top-level code is taken to use. */
async function usedBy(path: string, files: Record<string, string>): Promise<string[]> {
  const { edges } = (await snapshotOf(files)).graph.file(path)!;
  return edges.filter(({ from, kind }) => from === 0 && kind !== 'imports').map(({ to }) => to);
}

describe('Python tests', () => {
  it('call the fixtures that they name in any way', () =>
    checkEdges(`
      -- conftest.py --
      import pytest
      class Cart:
          def total(self): ...
      @pytest.fixture
      def cart():
          return Cart() # => Cart
      @pytest.fixture
      def price(): ...
      -- test_a.py --
      import pytest
      pytestmark = [pytest.mark.usefixtures("cart")] # => cart
      @pytest.mark.parametrize("cart, price", [], indirect=["cart"])
      def test_some(cart, price): ... # => cart
      @pytest.mark.parametrize("price", [], indirect=True)
      def test_all(price): ... # => price
      @pytest.mark.parametrize(argnames=("cart", "price"), argvalues=[])
      def test_none(cart, price): ...
      def test_body(request: pytest.FixtureRequest):
          request.getfixturevalue("cart").total() # => cart, Cart.total
      @pytest.mark.usefixtures("own") # => TestMarked.own
      class TestMarked:
          @pytest.fixture
          def own(self): ...
      -- test_b.py --
      import pytest
      @pytest.mark.parametrize("name", ["price"])
      def test_computed(name, request: pytest.FixtureRequest):
          request.getfixturevalue(name) # => price
    `));

  it('find fixtures in plugins, and those that a conftest imports', () =>
    checkEdges(`
      -- pyproject.toml --
      [project.entry-points.pytest11]
      shop = "plugins.installed"
      [tool.pytest.ini_options]
      addopts = "-p plugins.option"
      -- conftest.py --
      from plugins.imported import by_import
      from plugins.starred import *
      pytest_plugins = ["plugins.listed"]
      -- plugins/listed.py --
      import pytest
      pytest_plugins = "plugins.nested"
      @pytest.fixture
      def by_list(): ...
      ${['nested', 'option', 'installed', 'imported', 'starred']
        .map(
          (name) =>
            `-- plugins/${name}.py --\n__all__ = ["by_starred"]\n${fixture(name === 'imported' ? 'by_import' : `by_${name}`)}`,
        )
        .join('')
        .replaceAll('\n', '\n      ')}-- tests/test_a.py --
      def test_a(by_list, by_nested, by_option): ... # => by_list, by_nested, by_option
      def test_b(by_installed, by_import, by_starred): ... # => by_installed, by_import, by_starred
    `));

  it('run the automatic fixtures of plugins and of what they import, and no others', async () => {
    const automatic = (name: string): string => fixture(name, 'autouse=True') + fixture(`unused_${name}`);
    const files = {
      'pytest.ini': '[pytest]\nusefixtures = configured',
      'conftest.py': `pytest_plugins = ["plugin"]\n${fixture('configured')}`,
      'plugin.py': `${automatic('a')}def pytest_configure(): ...\n`,
      'starred.py': automatic('b'),
      'named.py': `${automatic('c')}class TestShared: ...\n`,
      'test_a.py': 'from starred import *\nfrom named import c, unused_c, TestShared\n',
    };
    assert.deepEqual(await usedBy('test_a.py', files), [
      'conftest.py#configured',
      'named.py#TestShared',
      'named.py#c',
      'plugin.py#a',
      'plugin.py#pytest_configure',
      'starred.py#b',
    ]);
  });

  it("run a fixture that takes the place of one further up, or of a common plugin's", async () => {
    const files = {
      'conftest.py': fixture('db'),
      'api/conftest.py': fixture('db') + fixture('other') + fixture('django_db_setup'),
    };
    assert.deepEqual(await usedBy('api/conftest.py', files), ['api/conftest.py#db', 'api/conftest.py#django_db_setup']);
  });

  it('get their fixtures under the names that the configuration gives to tests', async () => {
    const files = {
      'pytest.ini': '[pytest]\npython_files = check_*.py\npython_functions = check',
      'conftest.py': fixture('price') + fixture('other'),
      'check_a.py': 'def check_price(price): ...\ndef helper(other): ...\n',
    };
    assert.deepEqual(await usedBy('check_a.py', files), ['conftest.py#price']);
  });

  it('are in any test*.py that holds one', async () => {
    const { graph } = await snapshotOf({
      'tests_money.py': '',
      'testmoney.py': 'import unittest\nclass Money(unittest.TestCase):\n    def test_round(self): ...\n',
      'testmore.py': 'from testmoney import Money\nclass MoreTests(Money): ...\n',
      'testcases.py': 'import unittest\nclass ShopTestCase(unittest.TestCase):\n    def setUp(self): ...\n',
      'testing.py': 'def test_client(): ...\nclass Runner(dict):\n    def test_request(self): ...\n',
    });
    const tests = graph.files().filter(({ isTest }) => isTest);
    assert.deepEqual(tests.map(({ path }) => path).sort(), ['testmoney.py', 'testmore.py', 'tests_money.py']);
  });

  it('are linked again when a plugin changes', () =>
    checkUpdates({ 'test_a.py': 'def test_a(price): ...\n', 'conftest.py': '', 'plugin.py': fixture('price') }, [
      { 'conftest.py': 'pytest_plugins = ["plugin"]\n' },
      { 'plugin.py': fixture('price', 'autouse=True') },
      { 'conftest.py': '' },
      { 'pytest.ini': '[pytest]\naddopts = -pplugin' },
    ]));
});
