import assert from 'node:assert/strict';
import type { Snapshot } from '../../src/indexing/snapshot';
import { snapshotOf, TestProject } from '../support/project';
import { each, json } from './support';

const testCodeIn = (snapshot: Snapshot): string[] =>
  snapshot.files().flatMap(({ path, isTest }) => (isTest ? path : []));

describe('files that configuration makes test code', () => {
  it('are tests and set-up, but not the product that holds tests or is a plugin', async () => {
    const snapshot = await snapshotOf({
      'web/vitest.config.ts': `export default { test: { include: ['*.check.ts'], includeSource: ['*.ts'], setupFiles: 'boot.ts' } };`,
      'web/package.json': '{}',
      ...each('export {};', 'web/a.check.ts', 'web/boot.ts'),
      'web/money.ts': 'if (import.meta.vitest) {}',
      'py/pyproject.toml':
        '[project.entry-points.pytest11]\nshop = "plugin"\n[tool.pytest.ini_options]\npython_files = "*.py"\n',
      'py/conftest.py': 'pytest_plugins = ["fixtures"]\n',
      ...each('import pytest\n', 'py/fixtures.py', 'py/plugin.py'),
      'py/checks.py': 'def test_works():\n    pass\n',
      'py/money.py': 'def round_up():\n    pass\n',
    });
    assert.deepEqual(testCodeIn(snapshot), [
      'py/checks.py',
      'py/conftest.py',
      'py/fixtures.py',
      'web/a.check.ts',
      'web/boot.ts',
    ]);
  });

  it('follow each edit of the configuration, as a cold index would', async () => {
    const project = new TestProject({
      ...each('export const x = 1;', 'a.ts', 'b.ts'),
      'check_c.py': 'def x():\n    pass\n',
    });
    const isTest = async (): Promise<string[]> => {
      const symbols = await project.engine.ask('symbols', { ids: ['a.ts#x', 'b.ts#x', 'check_c.py#x'] });
      const files = symbols.flatMap(({ file, isTest }) => (isTest ? file : []));
      assert.deepEqual(files, testCodeIn(await project.snapshot()));
      return files;
    };
    assert.deepEqual(await isTest(), []);
    project.write({ 'package.json': json({ jest: { setupFiles: ['./a.ts'] } }) });
    assert.deepEqual(await isTest(), ['a.ts']);
    project.write({
      'jest.config.js': `module.exports = require('./base');`,
      'base.js': `exports.setupFiles = ['./b'];`,
    });
    assert.deepEqual(await isTest(), ['b.ts']);
    project.write({
      'base.js': `exports.setupFiles = ['./a'];`,
      'pytest.ini': '[pytest]\npython_files = check_*.py\n',
    });
    assert.deepEqual(await isTest(), ['a.ts', 'check_c.py']);
    project.remove('jest.config.js', 'package.json', 'pytest.ini');
    assert.deepEqual(await isTest(), []);
  });
});
