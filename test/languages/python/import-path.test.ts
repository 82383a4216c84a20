import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { callsIn } from '../../support/describe-index';
import { snapshotOf, TestProject } from '../../support/project';
import { checkEdges, checkUpdates } from '../support';

const onPosix = process.platform === 'win32' ? it.skip : it;
const MONEY = 'def round_up(): ...\n';
const userOf = (module: string): string => `from ${module} import round_up\nround_up()\n`;

describe("Python's import path", () => {
  const CONFIGURATIONS: [file: string, text: string, module: string][] = [
    ['pytest.ini', '[pytest]\npythonpath = . code/shop', 'money'],
    ['pyproject.toml', '[tool.setuptools]\npackage-dir = { "" = "code" }', 'shop.money'],
    ['pyproject.toml', '[tool.setuptools.package-dir]\n"acme.store" = "code/shop"', 'acme.store.money'],
    ['pyproject.toml', '[tool.setuptools.packages.find]\nwhere = ["code"]', 'shop.money'],
    ['pyproject.toml', '[tool.poetry]\npackages = [{ include = "shop", from = "code" }]', 'shop.money'],
    ['pyproject.toml', '[tool.hatch.build.targets.wheel]\npackages = ["code/shop"]', 'shop.money'],
    ['pyproject.toml', '[tool.hatch.build.sources]\n"code/shop" = "store"', 'store.money'],
    ['pyproject.toml', '[tool.pdm.build]\npackage-dir = "code"', 'shop.money'],
    ['setup.cfg', '[options]\npackage_dir =\n    = code', 'shop.money'],
    ['setup.py', 'setup(package_dir={"store": "code/shop"})', 'store.money'],
    ['setup.py', 'setup(packages=find_packages(where="code"))', 'shop.money'],
    ['conftest.py', 'import sys\nsys.path.insert(0, str(ROOT / "code" / "shop"))', 'money'],
  ];
  for (const [file, text, module] of CONFIGURATIONS) {
    it(`follows ${file} with ${JSON.stringify(text)}`, async () => {
      const files = { 'api/code/shop/money.py': MONEY, 'api/tests/test_a.py': userOf(module) };
      const call = 'api/tests/test_a.py -> api/code/shop/money.py#round_up @2:1';
      assert.deepEqual(callsIn(await snapshotOf({ ...files, [`api/${file}`]: text })), [call]);
      assert.deepEqual(callsIn(await snapshotOf(files)), []);
    });
  }

  onPosix('leads through symbolic links, also after one is redirected', async () => {
    const project = new TestProject({
      'libs/one/__init__.py': '',
      'libs/one/money.py': MONEY,
      'libs/two/money.py': MONEY,
      'app/a.py': userOf('common.money'),
      'app/b.py': userOf('cash'),
    });
    const link = (name: string, target: string): void => {
      fs.rmSync(path.join(project.root, name), { force: true });
      fs.symlinkSync(target, path.join(project.root, name));
    };
    link('app/common', '../libs/one');
    link('app/cash.py', '../libs/two/money.py');
    const indexer = project.newIndexer();
    const second = 'app/b.py -> libs/two/money.py#round_up @2:1';
    assert.deepEqual(callsIn(await indexer.refresh()), ['app/a.py -> libs/one/money.py#round_up @2:1', second]);
    link('app/common', '../libs/two');
    indexer.invalidate(['app/common']);
    assert.deepEqual(callsIn(await indexer.refresh()), ['app/a.py -> libs/two/money.py#round_up @2:1', second]);
  });

  it('is read again when configuration changes', () =>
    checkUpdates({ 'lib/money.py': MONEY, 'a.py': userOf('money') + userOf('ledger') }, [
      { 'requirements.txt': 'money\n' },
      { 'requirements.txt': 'ledger\n' },
      { 'setup.cfg': '[tool:pytest]\npythonpath = lib' },
      { 'setup.cfg': '' },
      { 'boot.py': 'import sys\nsys.path.append("lib")\n' },
      { 'boot.py': 'import sys\nsys.path.append("other")\n' },
    ]));
});

describe('a Python import that leads to no file', () => {
  async function spotLines(files: Record<string, string>): Promise<number[]> {
    return (await snapshotOf(files)).graph.file('a.py')!.blindSpots.map(({ line }) => line);
  }

  const MANIFESTS: [file: string, text: string, module: string][] = [
    ['requirements.txt', '# tools\npython-slugify[extra]>=8 ; os_name == "posix"', 'slugify'],
    ['requirements/dev.in', '-e git+https://example.com/x.git#egg=factory_boy', 'factory'],
    ['pyproject.toml', '[project]\ndependencies = ["django-filter~=25.1"]', 'django_filters.views'],
    ['pyproject.toml', '[dependency-groups]\ndev = ["GitPython", { include-group = "x" }]', 'git'],
    ['pyproject.toml', '[tool.poetry.group.test.dependencies]\nFaker = "*"', 'faker'],
    ['setup.cfg', '[options]\ninstall_requires =\n    pyserial', 'serial'],
    ['setup.py', 'setup(install_requires=["azure-identity"])', 'azure.identity'],
    ['Pipfile', '[dev-packages]\nfreezegun = "*"', 'freezegun'],
    ['uv.lock', '[[package]]\nname = "sniffio"', 'sniffio'],
    ['environment.yml', 'dependencies:\n  - conda-forge::xarray=2025', 'xarray'],
  ];
  for (const [file, text, module] of MANIFESTS) {
    it(`is a blind spot unless ${file} declares ${module}`, async () => {
      const files = { 'a.py': `import json, django.db\nimport ${module}\n` };
      assert.deepEqual(await spotLines(files), [2]);
      assert.deepEqual(await spotLines({ ...files, [file]: text }), []);
    });
  }

  it('gives unknown values only if the workspace has a module that it could mean', () =>
    checkEdges(`
      -- lib/money.py --
      def round_up(): ...
      -- shop/models.py --
      def save(): ...
      -- a.py --
      import money, ledger
      from django.db import models
      money.round_up() # => ?round_up
      ledger.open_book()
      models.Model()
    `));

  it('is a gap for a symbol that it names, and for no other', async () => {
    const { engine } = new TestProject({
      'lib/money.py': `${MONEY}def other(): ...\n`,
      'a.py': 'from ledger import (\n    first,\n    round_up,\n)\n',
    });
    const gapsIn = async (target: string) =>
      (await engine.ask('impact', { targets: [target] })).gaps.filter(({ file }) => file === 'a.py');
    assert.match((await gapsIn('round_up'))[0].reason, /`ledger`.*declared dependency/);
    assert.deepEqual(await gapsIn('other'), []);
  });
});
