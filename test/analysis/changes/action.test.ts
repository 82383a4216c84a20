import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parse } from 'yaml';
import { temporaryFolder, TestProject } from '../../support/project';

const REPOSITORY = path.resolve(__dirname, '../../..');
const action = parse(fs.readFileSync(path.join(REPOSITORY, 'action.yml'), 'utf8'));

/** Runs the action's last step as the runner would: its own script, with its own mapping of inputs. */
function runAction(workspace: string, given: Record<string, string>) {
  const step = action.runs.steps.at(-1);
  const inputs = Object.entries<string>(step.env).map(([variable, expression]) => {
    const name = /inputs\.([\w-]+)/.exec(expression)![1];
    return [variable, given[name] ?? action.inputs[name].default.replace(/\$\{\{.*/, '')];
  });
  const folder = temporaryFolder();
  const files = { GITHUB_STEP_SUMMARY: path.join(folder, 'summary'), GITHUB_OUTPUT: path.join(folder, 'output') };
  const env = {
    ...process.env,
    ...Object.fromEntries(inputs),
    ...files,
    GITHUB_ACTION_PATH: REPOSITORY,
    XDG_CACHE_HOME: folder,
  };
  const { status, stdout } = spawnSync('bash', ['-eo', 'pipefail', '-c', step.run], {
    cwd: workspace,
    env,
    encoding: 'utf8',
  });
  const read = (file: string) => (fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : '');
  return { status, stdout, summary: read(files.GITHUB_STEP_SUMMARY), output: read(files.GITHUB_OUTPUT) };
}

describe('the GitHub Action', () => {
  let project: TestProject;
  before(() => {
    project = new TestProject(
      { 'app/lib.py': 'def f(): pass\n', 'app/a,b.py': 'import lib\ndef use():\n    lib.f()\n' },
      { git: true },
    );
    project.git('checkout', '-q', '-b', 'work');
    project.write({ 'app/lib.py': 'def f(x): pass\n' });
    project.commit();
  });

  it('writes the summary, annotations, outputs and SARIF, and fails on a broken use', () => {
    const sarif = path.join(temporaryFolder(), 'out', 'log.sarif');
    const { status, stdout, summary, output } = runAction(project.root, {
      base: 'main',
      root: 'app',
      'sarif-file': sarif,
    });
    assert.equal(status, 1);
    assert.match(summary, /### Blast radius: Tier 1[^]*1 broken use/);
    assert.match(stdout, /^::error file=app\/a%2Cb\.py,line=3,title=Broken use::/m);
    assert.equal(output, 'tier=1\nradius=1\nbroken=1\nopen=false\n');
    assert.match(fs.readFileSync(sarif, 'utf8'), /"uri": "app\/a%2Cb\.py"/);
  });

  it('passes when its gates hold, and takes the last commit when there is no base', () => {
    const { status, output } = runAction(project.root, { root: 'app', 'fail-on': '2, 3' });
    assert.deepEqual([status, output], [0, 'tier=1\nradius=1\nbroken=1\nopen=false\n']);
  });

  it('checks the card', () => {
    const { status, stdout } = runAction(project.root, { root: 'app', 'fail-on': '', card: 'BLAST_RADIUS.md' });
    assert.equal(status, 1);
    assert.match(stdout, /^::error file=app\/lib\.py,line=1,title=missing-card::/m);
  });

  it('fails with the report and the cause when a syntax error hides a symbol', () => {
    const files = { 'lib.ts': 'export function f() {}', 'use.ts': "import { f } from './lib';\nf();" };
    const damaged = new TestProject(files, { git: true });
    damaged.write({ 'lib.ts': `const text = \`;\n${files['lib.ts']}\nconst other = \`a b\`;` });
    damaged.commit();
    const { status, summary, output } = runAction(damaged.root, {});
    assert.equal(status, 2);
    assert.match(summary, /### Blast radius[^]*could not check the change[^]*lib\.ts:\d: there is a syntax error/);
    assert.match(output, /broken=0/);
  });

  it('fails with the cause when it cannot answer, and takes a ref as text', () => {
    const { status, summary } = runAction(project.root, { base: '$(echo main)', 'fail-on': '' });
    assert.equal(status, 2);
    assert.match(summary, /could not review[^]*no branch, tag or commit "\$\(echo main\)"/);
  });
});

describe('the workflows', () => {
  const prefix = path.join(
    process.env.XDG_CACHE_HOME ?? path.join(os.homedir(), '.cache'),
    'blast-radius-dev',
    'actionlint',
  );
  const env = { ...process.env, PATH: [path.join(prefix, 'bin'), process.env.PATH].join(path.delimiter) };
  const install = [
    'create',
    '--yes',
    '--quiet',
    '--prefix',
    prefix,
    '--channel',
    'conda-forge',
    'actionlint',
    'shellcheck',
  ];
  const isInstalled = () => spawnSync('actionlint', ['--version'], { env }).status === 0;

  it('pass actionlint, and so do the examples in the manual', function () {
    this.timeout(300_000);
    if (!isInstalled()) spawnSync('micromamba', install);
    if (!isInstalled()) {
      const hint = `To install actionlint: micromamba ${install.join(' ')}`;
      assert.notEqual(process.env.CI, 'true', hint);
      console.log(hint);
      this.skip();
    }
    const lint = (args: string[], input = '') => {
      const { status, stdout, stderr } = spawnSync('actionlint', args, {
        cwd: REPOSITORY,
        env,
        input,
        encoding: 'utf8',
      });
      assert.equal(status, 0, stdout + stderr);
    };
    const folder = path.join(REPOSITORY, '.github/workflows');
    lint(fs.readdirSync(folder).map((file) => path.join(folder, file)));
    const examples = [...fs.readFileSync(path.join(REPOSITORY, 'docs/ci.md'), 'utf8').matchAll(/```yaml\n([^`]+)```/g)];
    assert.ok(examples.length > 0);
    for (const [, example] of examples) lint(['-'], example);
  });
});
