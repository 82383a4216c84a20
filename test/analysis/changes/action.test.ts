import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { parse } from 'yaml';
import { changeOf } from '../../../action/change.mjs';
import { judge } from '../../../src/analysis/changes/gate';
import { Git } from '../../../src/common/git';
import { TestFolders } from '../../support/folders';
import { temporaryFolder, TestProject } from '../../support/project';

const REPOSITORY = path.resolve(__dirname, '../../..');
const action = parse(fs.readFileSync(path.join(REPOSITORY, 'action.yml'), 'utf8'));

/** Runs the action's last step as the runner would: its own script, with its own mapping of inputs. */
function runAction(workspace: string, given: Record<string, string>, event?: object, variables = {}) {
  const step = action.runs.steps.at(-1);
  const inputs = Object.entries<string>(step.env).map(([variable, expression]) => {
    const name = /inputs\.([\w-]+)/.exec(expression)![1];
    return [variable, given[name] ?? action.inputs[name].default];
  });
  const folder = temporaryFolder();
  const files = { GITHUB_STEP_SUMMARY: path.join(folder, 'summary'), GITHUB_OUTPUT: path.join(folder, 'output') };
  const eventFile = path.join(folder, 'event.json');
  fs.writeFileSync(eventFile, JSON.stringify(event ?? {}));
  const env = {
    ...process.env,
    GITHUB_EVENT_PATH: eventFile,
    GITHUB_EVENT_NAME: '',
    ...variables,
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
    assert.match(summary, /### Blast radius: 1 broken use · Tier 1/);
    assert.match(stdout, /^::error file=app\/a%2Cb\.py,line=3,title=Broken use::/m);
    assert.equal(output, 'tier=1\nradius=1\nbroken=1\nopen=false\n');
    assert.match(fs.readFileSync(sarif, 'utf8'), /"uri": "app\/a%2Cb\.py"/);
  });

  it('passes when its gates hold, and takes the last commit when there is no base', () => {
    const { status, output } = runAction(project.root, { root: 'app', 'fail-on': '2, 3' });
    assert.deepEqual([status, output], [0, 'tier=1\nradius=1\nbroken=1\nopen=false\n']);
  });

  it('fails on a use in another repository, and annotates the edit that broke it', () => {
    const files = {
      'lib/pyproject.toml': '[project]\nname = "lib"\n',
      'lib/lib.py': 'def f(): pass\n',
      'app/requirements.txt': 'lib\n',
      'app/use.py': 'import lib\nlib.f()\n',
      'plain/a.py': '',
    };
    const workspace = new TestFolders(files, ['lib', 'app']);
    workspace.write({ 'lib/lib.py': 'def f(x): pass\n' });
    workspace.commit('lib');
    const { status, stdout, summary } = runAction(workspace.parent.root, { root: 'lib', with: 'app\nplain\n' });
    assert.equal(status, 1);
    assert.match(stdout, /^::error file=lib\.py,line=1,title=Broken use::\.\.\/app\/use\.py:2: /m);
    assert.match(summary, /plain has no git repository/);
  });

  it('fails on a forbidden flow, and annotates its path', () => {
    const forbidden = [{ source: 'io:env:KEY', sink: 'io:log' }];
    const start = "import os\nkey = os.environ['KEY']\n";
    const leaky = new TestProject(
      { '.blast-radius.json': JSON.stringify({ flow: { forbidden } }), 'a.py': start },
      { git: true },
    );
    leaky.write({ 'a.py': `${start}print(key)\n` });
    leaky.commit();
    const { status, stdout, summary } = runAction(leaky.root, { 'fail-on': 'flow' });
    assert.equal(status, 1);
    assert.match(stdout, /^::error file=a\.py,line=3,title=Forbidden flow::.*a\.py:3 is passed to `print`/m);
    assert.match(summary, /Forbidden flow[^]*`a\.py:3` is passed to `print`/);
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

  it('gives paths from the top of a repository that is checked out below the workspace', () => {
    const workspace = temporaryFolder();
    project.git('clone', '-q', project.root, path.join(workspace, 'checkout'));
    const { stdout } = runAction(workspace, { root: 'checkout/app', 'sarif-file': 'log.sarif' });
    assert.match(stdout, /^::error file=app\/a%2Cb\.py,line=3,/m);
    assert.match(fs.readFileSync(path.join(workspace, 'log.sarif'), 'utf8'), /"uri": "app\/lib\.py"/);
  });

  it('annotates broken uses before any other error, since a step keeps ten', () => {
    const { stdout } = runAction(project.root, { root: 'app', card: 'BLAST_RADIUS.md' });
    const titles = Array.from(stdout.matchAll(/^::error .*?title=(.+?)::/gm), ([, title]) => title);
    assert.deepEqual(titles.slice(0, 2), ['Broken use', 'Blast Radius']);
    assert.ok(titles.includes('missing-card'));
  });

  it('says in its first step which Node.js it needs', () => {
    const preload = path.join(temporaryFolder(), 'old.cjs');
    fs.writeFileSync(preload, "Object.defineProperty(process.versions, 'node', { value: '18.20.4' });");
    const run = (NODE_OPTIONS: string) =>
      spawnSync('bash', ['-c', action.runs.steps[0].run], {
        env: { ...process.env, GITHUB_ACTION_PATH: REPOSITORY, NODE_OPTIONS },
        encoding: 'utf8',
      });
    const { status, stdout } = run(`--require ${JSON.stringify(preload)}`);
    assert.deepEqual([status, run('').status], [2, 0]);
    assert.match(stdout, /^::error .*needs Node\.js 20 or later, and this job has 18\.20\.4/);
  });
});

describe('the change that the Action reviews', () => {
  const NONE = '0'.repeat(40);
  let origin: TestProject;
  /** `start`, then `others` on main, which breaks a use. `docs` branches off `start`, and `merge` joins the two. */
  const at: Record<string, string> = {};
  before(() => {
    origin = new TestProject({ 'lib.py': 'def f(): pass\n', 'use.py': 'import lib\nlib.f()\n' }, { git: true });
    const mark = (name: string) => (at[name] = origin.git('rev-parse', 'HEAD').trim());
    const commit = (name: string, files: Record<string, string>) => {
      origin.write(files);
      origin.commit(name);
      mark(name);
    };
    const merge = (name: string, onto: string, other: string) => {
      origin.git('checkout', '-q', '-b', name, onto);
      origin.git('merge', '-q', '--no-ff', '--no-edit', other);
      mark(name);
    };
    mark('start');
    commit('others', { 'lib.py': 'def f(x): pass\n' });
    origin.git('checkout', '-q', '-b', 'docs', at.start);
    commit('docs', { 'README.md': 'Text\n' });
    merge('merge', 'main', 'docs');
    merge('updated', 'docs', 'main');
    origin.git('checkout', '-q', '-b', 'two', at.start);
    commit('first', { 'lib.py': 'def g(): pass\n' });
    commit('second', { 'README.md': 'Text\n' });
  });
  function checkOut(branch: string, ...options: string[]) {
    const folder = temporaryFolder();
    origin.git('clone', '-q', '--branch', branch, ...options, pathToFileURL(origin.root).href, folder);
    return folder;
  }
  const pullRequest = (head: string) => ({
    pull_request: { base: { ref: 'main', sha: at.start }, head: { sha: head } },
  });
  const push = (before: string, forced = false) => ({
    before,
    forced,
    commits: [{ id: at.first }, { id: at.second }],
    repository: { default_branch: 'main' },
  });

  /** The verdict on the change that the Action chooses. Each kind of event also goes through the whole Action once. */
  async function outcomeOf(root: string, event: object) {
    const [option, value] = (await changeOf(new Git(root), event)).split('=');
    const change = { '--base': { kind: 'base', ref: value }, '--commit': { kind: 'commit', rev: value } }[option];
    const engine = origin.newEngine({ root, cacheFolder: temporaryFolder() });
    return judge(await engine.ask('diff', { change }), ['broken']).outcome;
  }

  it("leaves out other people's commits when the event's base is old", async () => {
    assert.equal(runAction(checkOut('merge'), { base: at.start }).status, 1);
    assert.equal(runAction(checkOut('merge', '--depth=2'), {}, pullRequest(at.docs)).status, 0);
    assert.equal(await outcomeOf(checkOut('updated'), pullRequest(at.updated)), 'passed');
  });

  it('is all of a pull request whose head is checked out, and of a merge group', async () => {
    const folder = checkOut('two');
    assert.equal(await outcomeOf(folder, pullRequest(at.second)), 'failed');
    assert.equal(runAction(folder, {}, { merge_group: { base_sha: at.start } }).status, 1);
  });

  it('is every commit of a push, also to a new branch or by force', async () => {
    const folder = checkOut('two');
    assert.equal(await outcomeOf(folder, push(at.first)), 'passed');
    for (const event of [push(at.start), push(NONE), push('1'.repeat(40), true)])
      assert.equal(await outcomeOf(folder, event), 'failed');
    assert.equal(runAction(checkOut('two', '--single-branch'), {}, push(NONE)).status, 1);
  });

  it('is refused when the checkout does not hold it', () => {
    const shallow = runAction(checkOut('two', '--depth=2'), {}, push(at.start));
    const target = runAction(checkOut('main'), {}, pullRequest(at.docs), { GITHUB_EVENT_NAME: 'pull_request_target' });
    assert.deepEqual([shallow.status, target.status], [2, 2]);
    assert.match(shallow.summary, /fetch-depth: 0/);
    assert.match(target.summary, /does not hold the pull request/);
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
