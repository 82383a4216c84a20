import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { ASSETS, TestProject } from '../support/project';
import { json } from './support';

const ODD_NAMES = ['-dash.test.js', `it's "a" b.test.js`, '[id] (x)+$HOME.test.js'].filter(
  (name) => process.platform !== 'win32' || !name.includes('"'),
);

/** A test that says when it runs, and fails if the variable FAIL has its name. */
function testOf(name: string, uses: string, header = ''): string {
  return `${header}const { ${uses} } = require('./money');
    it('works', () => {
      ${uses}();
      console.log('ran ' + ${json(name)});
      if (process.env.FAIL === ${json(name)}) throw new Error('failed');
    });`;
}

describe('tests --run, --format and -z', () => {
  let project: TestProject;
  const run = (args: string[], { cwd = '', env = {} } = {}) =>
    spawnSync(
      process.execPath,
      [path.join(ASSETS, 'cli.js'), '--cache', project.options.cacheFolder, 'tests', ...args],
      {
        cwd: path.join(project.root, cwd),
        encoding: 'utf8',
        env: { ...process.env, NO_COLOR: '1', ...env },
      },
    );
  const ran = (stdout: string): string[] => Array.from(stdout.matchAll(/ran (\w+)/g), ([, name]) => name).sort();
  const ECHO = [process.execPath, '-p', 'JSON.stringify(process.argv.slice(1))', '--'];

  before(() => {
    const money = 'exports.round = () => 1;\nexports.other = () => 2;\n';
    const nodeTest = `const { it } = require('node:test');\n`;
    project = new TestProject(
      {
        '.gitignore': 'node_modules\n',
        'a/package.json': json({ scripts: { test: 'mocha' } }),
        'a/.mocharc.json': json({ spec: '*.test.js', require: './boot.js' }),
        'a/boot.js': `console.log('ran boot');`,
        'b/package.json': json({ scripts: { test: 'node --test' } }),
        'c/package.json': json({ scripts: { test: 'an-unknown-runner' } }),
        ...Object.fromEntries(['a', 'b', 'c'].map((folder) => [`${folder}/money.js`, money])),
        ...Object.fromEntries(ODD_NAMES.map((name, index) => [`a/${name}`, testOf(`a${index}`, 'round')])),
        ...Object.fromEntries(ODD_NAMES.map((name, index) => [`b/${name}`, testOf(`b${index}`, 'round', nodeTest)])),
        'a/other.test.js': testOf('other', 'other'),
        'b/other.test.js': testOf('other', 'other', nodeTest),
        'c/c.test.js': testOf('c', 'round'),
      },
      { git: true },
    );
    fs.mkdirSync(path.join(project.root, 'a/node_modules'));
    fs.symlinkSync(
      path.resolve(ASSETS, '../node_modules/mocha'),
      path.join(project.root, 'a/node_modules/mocha'),
      'junction',
    );
  });

  const both = ['a/money.js:1', 'b/money.js:1'];
  const selected = (folder: string): string[] => ODD_NAMES.map((_, index) => `${folder}${index}`);

  it("runs exactly the selection, with each project's runner and set-up", () => {
    const { stdout, stderr, status } = run([...both, '--run']);
    assert.deepEqual([status, ran(stdout)], [0, [...selected('a'), ...selected('b'), 'boot']], stderr);
    assert.match(stderr, /test files with mocha in a\.\n.*test files with node:test in b\./s);
  });

  it('exits 1 if a test fails, and still runs the other projects', () => {
    const { stdout, status } = run([...both, '--run'], { env: { FAIL: 'a0' } });
    assert.deepEqual([status, ran(stdout).includes('b0')], [1, true]);
  });

  it('runs nothing for an empty selection', () => {
    for (const command of [[], ['--', ...ECHO]]) {
      const { stdout, status } = run(['--run', ...command]);
      assert.deepEqual([status, stdout], [0, '']);
    }
  });

  it('exits 2 if a selected file has no runner, or the command cannot start', () => {
    const { stderr, status } = run(['c/money.js:1', '--run']);
    assert.equal(status, 2);
    assert.match(stderr, /Did not run c\/c\.test\.js: no known test runner/);
    assert.equal(run(['c/money.js:1', '--run', '--', './no-such-program']).status, 2);
    assert.equal(run(['noSuchSymbol', '--run']).status, 2);
  });

  it('appends the selection to a command, as paths from the current folder', () => {
    const { stdout, status } = run(['money.js:1', '--run', '--', ...ECHO], { cwd: 'a' });
    assert.deepEqual([status, JSON.parse(stdout)], [0, ODD_NAMES.toSorted().map((name) => name.replace(/^-/, './-'))]);
    assert.equal(run(['c/money.js:1', '--run', '--', process.execPath, '-e', 'process.exit(7)']).status, 1);
  });

  it('ends items with NUL, and prints nothing for a runner that has no selected test', () => {
    assert.equal(
      run(['a/money.js:1', '-z']).stdout,
      ODD_NAMES.toSorted()
        .map((name) => `a/${name}\0`)
        .join(''),
    );
    const { stdout, stderr, status } = run(['c/money.js:1', '--format', 'go']);
    assert.deepEqual([status, stdout], [0, '']);
    assert.match(stderr, /Left out 1 test file that go does not run/);
  });

  it('refuses flags that contradict each other', () => {
    for (const flags of [
      ['--run', '--json'],
      ['--run', '--each'],
      ['--format', 'jest', '--cases'],
      ['--run', '--format', 'go'],
      ['--format', 'ant'],
    ])
      assert.equal(run(['c/money.js:1', ...flags]).status, 2, flags.join(' '));
  });
});
