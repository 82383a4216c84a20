import assert from 'node:assert/strict';
import { entryPointModulesIn, pytestOptionsIn } from '../../../src/languages/python/manifests/pytest-config';

function optionsOf(files: Record<string, string>, folder = ''): Record<string, string[]> | undefined {
  const options = pytestOptionsIn(folder, (path) => files[path]);
  return options && Object.fromEntries(options);
}

describe("pytest's configuration", () => {
  it("comes from the first file in pytest's order", () => {
    const files = Object.entries({
      'pytest.toml': '[pytest]\ntestpaths = ["pytest.toml"]',
      '.pytest.toml': '[pytest]\ntestpaths = [".pytest.toml"]',
      'pytest.ini': '[pytest]\ntestpaths = pytest.ini',
      '.pytest.ini': '[pytest]\ntestpaths = .pytest.ini',
      'pyproject.toml': '[tool.pytest.ini_options]\ntestpaths = "pyproject.toml"',
      'tox.ini': '[pytest]\ntestpaths: tox.ini',
      'setup.cfg': '[tool:pytest]\ntestpaths = setup.cfg',
    });
    files.forEach(([name], index) =>
      assert.deepEqual(optionsOf(Object.fromEntries(files.slice(index))), { testpaths: [name] }),
    );
  });

  it('counts an empty file that is named for pytest, but no shared file without its section', () => {
    const setup = { 'api/setup.cfg': '[tool:pytest]\ntestpaths = checks' };
    assert.deepEqual(optionsOf({ ...setup, 'api/pytest.ini': '' }, 'api'), {});
    const shared = { 'api/pyproject.toml': '[tool.ruff]', 'api/tox.ini': '[tox]' };
    assert.deepEqual(optionsOf({ ...setup, ...shared }, 'api'), { testpaths: ['checks'] });
    assert.equal(optionsOf({ ...setup, 'pyproject.toml': '[tool.pytest' }), undefined);
  });

  it('splits values as pytest does', () => {
    const ini = `[pytest] # options\r\naddopts = -p shop.plugin -k "a b"\r\n  ; a comment\r\n  --ignore='old tests'\r\nmarkers =\r\n  slow: takes long\r\n`;
    assert.deepEqual(optionsOf({ 'pytest.ini': ini }), {
      addopts: ['-p', 'shop.plugin', '-k', 'a b', '--ignore=old tests'],
      markers: ['slow: takes long'],
    });
    assert.deepEqual(optionsOf({ 'pyproject.toml': '[tool.pytest]\npythonpath = ["my lib"]\nstrict = true' }), {
      pythonpath: ['my lib'],
      strict: ['true'],
    });
  });

  it('names the modules of entry points, without an object in them', () => {
    const files = {
      'pyproject.toml': '[project.entry-points.pytest11]\nshop = "shop.testing:plugin"',
      'setup.cfg': '[options.entry_points]\npytest11 =\n    cart = cart.plugin',
    };
    assert.deepEqual(
      entryPointModulesIn('', (path) => files[path]),
      ['shop.testing', 'cart.plugin'],
    );
  });
});
