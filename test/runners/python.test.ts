import assert from 'node:assert/strict';
import { checkFiles, each, PY_TEST, suite } from './support';

const CASE = 'import unittest\nclass Money(unittest.TestCase):\n    def test_rounds(self):\n        pass\n';

describe('the test runners of Python', () => {
  it('finds the default names of pytest and unittest, and no helper', () =>
    checkFiles(
      {
        ...each(PY_TEST, 'shop/test_a.py', 'shop/b_test.py'),
        ...each(CASE, 'shop/tests_money.py', 'shop/testmoney.py', 'tests/base.py'),
        'tests/test_child.py': 'from tests.base import Money\nclass TestChild(Money):\n    pass\n',
        ...each('def make():\n    pass\n', 'shop/testing.py', 'tests/conftest.py', 'tests/utils.py'),
      },
      ['shop/test_a.py', 'shop/b_test.py', 'shop/tests_money.py', 'shop/testmoney.py', 'tests/test_child.py'],
    ));

  it('follows python_files, norecursedirs, --ignore and testpaths', () =>
    checkFiles(
      {
        'pytest.ini':
          '[pytest]\npython_files = check_*.py\nnorecursedirs = old*\ntestpaths = checks\naddopts = --ignore checks/broken\n',
        ...each(
          PY_TEST,
          'checks/check_a.py',
          'checks/test_b.py',
          'checks/older/check_c.py',
          'checks/broken/check_d.py',
        ),
        ...each(PY_TEST, 'examples/check_e.py', 'tests/check_f.py'),
      },
      ['checks/check_a.py', 'tests/check_f.py'],
    ));

  it('counts a module with examples under --doctest-modules', () =>
    checkFiles(
      {
        'pyproject.toml': '[tool.pytest.ini_options]\naddopts = "--doctest-modules"\n',
        'a.py': '"""\n>>> 1\n1\n"""\n',
        'b.py': 'x = 1\n',
      },
      ['a.py'],
    ));

  it('knows what runs before a test: conftest.py, packages, plugins and settings', async () => {
    const found = await suite({
      'pytest.ini': '[pytest]\naddopts = -p shop.early\nDJANGO_SETTINGS_MODULE = shop.settings\n',
      'conftest.py': 'pytest_plugins = [\n    "shop.fixtures",  # "shop.unused"\n]\n',
      'shop/fixtures.py': 'pytest_plugins = "shop.more"\n',
      ...each(
        '',
        'shop/early.py',
        'shop/more.py',
        'shop/unused.py',
        'shop/settings.py',
        'tests/a/conftest.py',
        'tests/b/__init__.py',
      ),
      ...each(PY_TEST, 'tests/a/test_a.py', 'tests/b/test_b.py'),
    });
    for (const path of ['conftest.py', 'shop/fixtures.py', 'shop/more.py', 'shop/early.py', 'shop/settings.py'])
      assert.deepEqual(found.runAfter(path), found.files, path);
    assert.deepEqual(found.runAfter('shop/unused.py'), []);
    assert.deepEqual(found.runAfter('tests/a/conftest.py'), ['tests/a/test_a.py']);
    assert.deepEqual(found.runAfter('tests/b/__init__.py'), ['tests/b/test_b.py']);
    assert.deepEqual(found.readersOf('pytest.ini'), found.files);
    assert.deepEqual(found.readersOf('tests/a/__snapshots__/test_a.ambr'), ['tests/a/test_a.py']);
  });
});
