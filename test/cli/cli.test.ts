import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { ASSETS, temporaryFolder, TestProject } from '../support/project';

const CLI = path.join(ASSETS, 'cli.js');
const FILES = `
  -- src/money.ts --
  export function round(x: number) {
    return Math.round(x);
  }
  export function unused() {}
  -- src/cart.ts --
  import { round } from './money';
  export const total = () => round(1);
  -- src/pay.ts --
  import { total } from './cart';
  export const pay = () => total();
  -- test/pay.test.ts --
  import { pay } from '../src/pay';
  it('pays', () => pay());
`;

describe('the command line', () => {
  let project: TestProject;
  const argumentsOf = (args: string[]) => [CLI, ...args, '--cache', project.options.cacheFolder];
  const run = (args: string[], { cwd = project.root, env = {} } = {}) =>
    spawnSync(process.execPath, argumentsOf(args), {
      cwd,
      encoding: 'utf8',
      env: { ...process.env, FORCE_COLOR: '', NO_COLOR: '', ...env },
    });
  const json = (...args: string[]) => JSON.parse(run([...args, '--json']).stdout);
  before(() => void (project = new TestProject(FILES, { git: true })));

  it('indexes once, and writes nothing into the root', () => {
    const { files, parsed, skipped } = json('index');
    assert.deepEqual([files, parsed, skipped, json('index').parsed], [4, 4, [], 0]);
    assert.equal(project.git('status', '--porcelain', '--ignored'), '');
  });

  it('prints an impact that reads, from any folder of the work tree', () => {
    const { stdout, stderr, status } = run(['impact', 'money.ts:2'], { cwd: path.join(project.root, 'src') });
    assert.deepEqual([status, stderr], [0, '']);
    assert.match(
      stdout,
      /^round +function +src\/money\.ts:1\nTier 1 \(isolated\) · reaches 2 other files, 1 directly · 1 direct user · 1 test file · no gaps\n/,
    );
    assert.match(stdout, /Direct dependents \(1\)\n {2}total +src\/cart\.ts:2 +calls it\n/);
  });

  it('counts many tests by file, so that they do not bury the product', () => {
    const cases = Array.from({ length: 60 }, (_, i) => `it('rounds ${i}', () => round(${i}));`);
    project.write({ 'test/money.test.ts': `import { round } from '../src/money';\n${cases.join('\n')}` });
    const [short, whole] = [run(['impact', 'round']).stdout, run(['impact', 'round', '--all']).stdout];
    project.remove('test/money.test.ts');
    assert.match(short, /Direct dependents \(61\)\n {2}total .*\n {2}60 in tests .*\n +60 +test\/money\.test\.ts\n\n/);
    assert.equal(whole.match(/rounds \d+/g)?.length, 60);
  });

  it('says "No dependents" only when there are no gaps', () => {
    assert.match(run(['impact', 'unused']).stdout, /^No dependents\.$/m);
    project.write({ 'src/loose.js': 'export const loose = (thing) => thing.unused();\n' });
    const { stdout } = run(['impact', 'unused']);
    project.remove('src/loose.js');
    assert.doesNotMatch(stdout, /^No dependents\.$/m);
    assert.match(stdout, /1 call of `\.unused` on a value of unknown type\n +src\/loose\.js:1/);
  });

  it('takes the depth from the flag before the settings', () => {
    project.write({ '.blast-radius.json': '{ "depth": 1 }' });
    const counts = [json('impact', 'round').total, json('impact', 'round', '--depth', '3').total];
    project.remove('.blast-radius.json');
    assert.deepEqual(counts, [1, 3]);
  });

  it('prints the prompt alone without --json', () => {
    assert.equal(run(['context', 'round']).stdout, json('context', 'round').text);
  });

  it('lists tests one to a line, and a line for each target with --each', () => {
    assert.equal(run(['tests', 'round']).stdout, 'test/pay.test.ts\n');
    assert.equal(run(['tests', 'unused']).stdout, '');
    assert.equal(run(['tests', 'unused', '--safe']).stdout, 'test/pay.test.ts\n');
    const { stdout, status } = run(['tests', 'nothing', 'round', '--each', '--json']);
    const [failed, answered] = stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    assert.deepEqual(
      [status, Object.keys(failed), answered.target, answered.tests.length],
      [0, ['target', 'error'], 'round', 1],
    );
  });

  it('selects the tests of a change, and warns of a file that it cannot analyse', () => {
    project.write({ 'src/cart.ts': 'export const total = () => 2;\n', 'yarn.lock': 'x' });
    const { stdout, stderr } = run(['tests']);
    project.git('stash', '-qu');
    assert.equal(stdout, 'test/pay.test.ts\n');
    assert.match(stderr, /yarn\.lock/);
  });

  it('ranks, and finds a path', () => {
    const radii = (...args: string[]) => json('rank', ...args).ranked.map(({ radius }: { radius: number }) => radius);
    assert.deepEqual(
      [radii('--limit', '2'), radii('round', 'pay', 'total', '--ascending')],
      [
        [2, 1],
        [0, 1, 2],
      ],
    );
    assert.deepEqual(json('path', 'src/pay.ts#pay', 'round').path, [
      'src/pay.ts#pay',
      'src/cart.ts#total',
      'src/money.ts#round',
    ]);
    assert.match(run(['path', 'round', 'total']).stdout, /^NO_PATH/);
  });

  it('uses colour only when it may', () => {
    const isColoured = (env: object) => run(['impact', 'round'], { env }).stdout.includes('\x1b[');
    assert.deepEqual(
      [isColoured({ FORCE_COLOR: '1' }), isColoured({ FORCE_COLOR: '1', NO_COLOR: '1' })],
      [true, false],
    );
  });

  it('shows examples in its help', () => {
    const { stdout, status } = run(['impact', '--help']);
    assert.equal(status, 0);
    assert.match(stdout, /--root[^]*Examples:\n {2}blast-radius impact/);
  });

  const failures: [args: string[], message: RegExp][] = [
    [['impact', 'rund'], /Did you mean:\n {2}src\/money\.ts#round/],
    [['impact', 'round', '--depth', '11'], /from 1 to 10/],
    [['impact'], /missing required argument/],
    [['impakt'], /unknown command/],
    [['impact', 'round', '--root', 'nowhere'], /nowhere does not exist/],
    [['context', 'round', '--budget', '10'], /too small/],
    [['tests', 'round', '--staged'], /not both/],
  ];
  for (const [args, message] of failures) {
    it(`exits 2 with a message for ${args.join(' ')}`, () => {
      const { status, stdout, stderr } = run(args);
      assert.deepEqual([status, stdout], [2, '']);
      assert.match(stderr, message);
      assert.doesNotMatch(stderr, /^\s+at /m);
    });
  }

  it('says that an empty folder has nothing to index', () => {
    assert.match(run(['impact', 'round', '--root', temporaryFolder()]).stderr, /no source files/);
  });

  it('ends quietly when its reader goes away, and keeps its cache', async () => {
    fs.rmSync(project.options.cacheFolder, { recursive: true });
    const child = spawn(process.execPath, argumentsOf(['impact', 'round']), { cwd: project.root });
    child.stdout.destroy();
    let errors = '';
    child.stderr.on('data', (chunk) => (errors += chunk));
    assert.deepEqual([(await once(child, 'close'))[0], errors, json('index').parsed], [0, '', 0]);
  });
});
