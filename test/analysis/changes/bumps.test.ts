// Which code and tests a new version of a dependency reaches.
import assert from 'node:assert/strict';
import { TestProject } from '../../support/project';

async function bump(files: Record<string, string>, path: string, from: string, to = from.replace('1', '2')) {
  const project = new TestProject(files, { git: true });
  assert.ok(files[path].includes(from), from);
  project.write({ [path]: files[path].replace(from, to) });
  const { testFiles, nodes } = await project.engine.ask('diff', { change: { kind: 'workTree' } });
  return {
    tests: testFiles
      .map((each) => /when|draw|sum/.exec(each)![0])
      .sort()
      .join(),
    ids: nodes.map(({ id }) => id),
  };
}

const ALL = 'draw,sum,when';

describe('a new version of an npm package', () => {
  const code = {
    'package.json': `{ "name": "a1", "dependencies": { "dayjs": "1.0", "chart.js": "1.1", "pg": "1.2", "vitest": "1.3" } }`,
    'when.ts': `import dayjs from 'dayjs/esm';\nexport const year = () => dayjs().year();\nexport const none = () => 0;`,
    'when.test.ts': `import { year } from './when';\ntest('year', () => year());`,
    'draw.test.ts': `test('draw', () => require('chart.js').draw());`,
    'sum.test.ts': `import { test } from 'vitest';\ntest('sum', () => 1);`,
  };
  const locks = {
    'package-lock.json': JSON.stringify({
      packages: {
        'node_modules/dayjs': { version: '1.0.0' },
        'node_modules/chart.js': { version: '1.1.0', peerDependencies: { paint: '*' } },
        'node_modules/paint': { version: '1.4.0' },
        'node_modules/vitest': { version: '1.3.0', dependencies: { tint: '*' } },
        'node_modules/tint': { version: '1.5.0' },
      },
    }),
    'pnpm-lock.yaml': `lockfileVersion: '9.0'
snapshots:
  dayjs@1.0.0: {}
  chart.js@1.1.0: { dependencies: { paint: x } }
  paint@1.4.0: {}
  vitest@1.3.0: { dependencies: { tint: x } }
  tint@1.5.0: {}`,
    'yarn.lock': `__metadata:\n  version: 8\n
"dayjs@npm:*":\n  version: 1.0.0\n
"chart.js@npm:*":\n  version: 1.1.0\n  peerDependencies:\n    paint: "*"\n
"paint@npm:*":\n  version: 1.4.0\n
"vitest@npm:*":\n  version: 1.3.0\n  dependencies:\n    tint: "*"\n
"tint@npm:*":\n  version: 1.5.0\n`,
  };

  for (const [path, text] of Object.entries(locks)) {
    it(`selects the tests that load it or a package that needs it, by ${path}`, async () => {
      const files = { ...code, [path]: text };
      assert.equal((await bump(files, 'package.json', '"1.0"')).tests, 'when');
      assert.equal((await bump(files, path, '1.4.0')).tests, 'draw');
      assert.equal((await bump(files, path, '1.5.0')).tests, ALL);
    });
  }

  it('reaches the symbols that use it, and without a lock file selects the tests that load any package', async () => {
    const { tests, ids } = await bump(code, 'package.json', '"1.0"');
    assert.deepEqual([tests, ids.includes('when.ts#year'), ids.includes('when.ts#none')], ['draw,when', true, false]);
  });

  it('selects all tests if it is a tool, is not imported or is configured, or if more than versions changed', async () => {
    for (const from of ['"1.3"', '"1.2"', '"a1"']) assert.equal((await bump(code, 'package.json', from)).tests, ALL);
    const configured = { ...code, 'vitest.config.ts': `import 'dayjs';` };
    assert.equal((await bump(configured, 'package.json', '"1.0"')).tests, ALL);
    assert.equal((await bump(code, 'package.json', '"1.0"', '"2.0" oops')).tests, ALL);
  });
});

describe('a new version of a Python distribution', () => {
  const code = {
    'pyproject.toml': `[project]\ndependencies = ["python-dateutil==1.0", "PyYAML==1.1", "celery-redbeat==1.2"]`,
    'test_when.py': 'from dateutil.parser import parse\ndef test_when(): parse("")',
    'test_draw.py': 'import celery, yaml\ndef test_draw(): yaml.load("")',
    'test_sum.py': 'def test_sum(): ...',
  };

  it('is found under its import name, and through a lock file', async () => {
    const lock = `[[package]]\nname = "python-dateutil"\ndependencies = [{ name = "six" }]\n[[package]]\nname = "six"\nversion = "1.6"`;
    const compiled =
      'python-dateutil==1.0\n    # via -r requirements.in\nsix==1.6\n    # via\n    #   python-dateutil\n';
    assert.equal((await bump({ ...code, 'uv.lock': lock }, 'pyproject.toml', '==1.0')).tests, 'when');
    assert.equal((await bump({ ...code, 'uv.lock': lock }, 'uv.lock', '1.6')).tests, 'when');
    assert.equal((await bump({ ...code, 'requirements.txt': compiled }, 'requirements.txt', '1.6')).tests, 'when');
    assert.equal((await bump(code, 'pyproject.toml', '==1.1')).tests, 'draw,when');
  });

  it('selects all tests if its import name is not known, or a string names it', async () => {
    assert.equal((await bump(code, 'pyproject.toml', '==1.2')).tests, ALL);
    assert.equal((await bump({ ...code, 'apps.py': 'APPS = ["yaml.plugin"]' }, 'pyproject.toml', '==1.1')).tests, ALL);
  });
});
