import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { temporaryFolder, writeFiles } from '../support/project';

describe('The npm package, installed elsewhere', function () {
  this.timeout(300_000);
  let user: string;
  const shell = (command: string, cwd: string) => execSync(command, { cwd, encoding: 'utf8', stdio: 'pipe' });
  const installed = (file: string) => path.join(user, 'node_modules/blast-radius', file);

  before(() => {
    user = temporaryFolder();
    shell(`npm pack --pack-destination "${user}"`, path.resolve(__dirname, '../..'));
    const [archive] = fs.readdirSync(user);
    writeFiles(user, {
      'package.json': '{ "private": true }',
      'price.py': 'def price():\n    return 1\n',
      'cart.py': 'from price import price\n\ndef total():\n    return price()\n',
    });
    shell(`npm install --offline --no-audit --no-fund ./${archive}`, user);
  });

  const cli = (args: string) =>
    shell(`npm exec --offline --no -- blast-radius ${args} --cache "${temporaryFolder()}"`, user);

  it('parses, walks and counts tokens', () => {
    const { included, tokens } = JSON.parse(cli('context price.py#price --json'));
    assert.deepEqual(
      included.map(({ id }) => id),
      ['price.py#price', 'cart.py#total'],
    );
    assert.ok(tokens > 0);
  });

  it('exports the interactive page', () => {
    assert.match(cli('export price.py#price --format html'), /<script[^]*cart\.py[^]*[#"]total"/);
  });

  it('carries its changelog and the licences of what it bundles, and no sources', () => {
    const notices = fs.readFileSync(installed('dist/THIRD-PARTY-NOTICES.txt'), 'utf8');
    for (const name of ['web-tree-sitter', 'sql.js', 'd3-force', 'commander'])
      assert.ok(notices.includes(`\n${name} `), name);
    assert.ok(fs.existsSync(installed('CHANGELOG.md')));
    assert.ok(!fs.existsSync(installed('src')));
  });
});
