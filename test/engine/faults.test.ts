import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { mock } from 'node:test';
import { promisify } from 'node:util';
import type { EngineOptions } from '../../src/engine/api';
import { CACHE_FILE } from '../../src/store/cache-file';
import { defaultCacheFolder } from '../../src/store/cache-folder';
import { describeIndex } from '../support/describe-index';
import { ASSETS, openDatabase, temporaryFolder, TestProject, writeFiles, type Files } from '../support/project';

const FILES = {
  'a.ts': 'export function a() {}',
  'b.ts': "import { a } from './a';\nexport function b() { a(); }",
  'c.py': 'def c(): c()',
};

/** One run of an engine, from start to saved cache. Returns the number of files that it parsed. */
async function run(project: TestProject, options: Partial<EngineOptions> = {}) {
  const engine = project.newEngine(options);
  const { parsed } = await engine.ask('index', {});
  await engine.dispose();
  return parsed;
}

async function assertNextAnswerIsRight(project: TestProject) {
  assert.deepEqual(describeIndex(await project.newIndexer().refresh()), describeIndex(await project.snapshot()));
}

const cacheOf = (project: TestProject) => path.join(project.options.cacheFolder, CACHE_FILE);
const cli = ({ options }: TestProject, ...args: string[]) => {
  return [path.join(ASSETS, 'cli.js'), ...args, '--root', options.root, '--cache', options.cacheFolder];
};

describe('the cache', () => {
  afterEach(() => mock.restoreAll());

  it('spares a warm start all parsing, and is not written again', async () => {
    const project = new TestProject(FILES);
    assert.equal(await run(project), 3);
    const { ino } = fs.statSync(cacheOf(project));
    assert.equal(await run(project), 0);
    assert.deepEqual([fs.statSync(cacheOf(project)).ino, project.log], [ino, []]);
    assert.deepEqual(fs.readdirSync(project.root), Object.keys(FILES));
  });

  it('is a database whose tables follow the edits', async () => {
    const project = new TestProject(FILES);
    await run(project);
    project.remove('c.py');
    project.write({ 'a.ts': 'export function first() {}\nexport function a() { first(); }' });
    assert.equal(await run(project), 1);
    const database = await openDatabase(fs.readFileSync(cacheOf(project)));
    const rows = (sql: string) => database.exec(sql)[0].values.map(String);
    assert.deepEqual(rows('PRAGMA integrity_check'), ['ok']);
    assert.deepEqual(rows('SELECT path FROM files ORDER BY 1'), ['a.ts', 'b.ts']);
    assert.deepEqual(rows("SELECT from_id, to_id FROM named_edges WHERE kind = 'calls' ORDER BY 1"), [
      'a.ts#a,a.ts#first',
      'b.ts#b,a.ts#a',
    ]);
    database.close();
  });

  const flip = (at: number) => (bytes: Buffer) =>
    bytes.map((byte, i) => (i === Math.floor(at * (bytes.length - 1)) ? byte ^ 4 : byte));
  const DAMAGE: Record<string, (bytes: Buffer) => Uint8Array> = {
    empty: () => Buffer.alloc(0),
    truncated: (bytes) => bytes.subarray(0, bytes.length >> 1),
    'flipped at its start': flip(0),
    'flipped in the middle': flip(0.5),
    'flipped at its end': flip(1),
  };
  for (const [name, damage] of Object.entries(DAMAGE)) {
    it(`is rebuilt, with one line in the log, when it is ${name}`, async () => {
      const project = new TestProject(FILES);
      await run(project);
      fs.writeFileSync(cacheOf(project), damage(fs.readFileSync(cacheOf(project))));
      assert.deepEqual([await run(project), await run(project)], [3, 0]);
      assert.match(project.log.join('\n'), /^The cache in .* is damaged, and is being rebuilt\.$/);
      await assertNextAnswerIsRight(project);
    });
  }

  it('waits for the end of a running engine to save a change to one file in many', async () => {
    const project = new TestProject(Object.fromEntries(Array.from({ length: 150 }, (_, i) => [`f${i}.py`, ''])));
    const indexer = project.newIndexer();
    const isWorthSavingAfter = async (files: Files) => {
      indexer.invalidate(writeFiles(project.root, files));
      await indexer.refresh();
      return indexer.isWorthSaving;
    };
    assert.equal(await isWorthSavingAfter({}), true);
    indexer.takeUnstored();
    assert.equal(await isWorthSavingAfter({ 'f1.py': 'a = 1' }), false);
    assert.equal(await isWorthSavingAfter({ 'f2.py': 'b = 1' }), true);
  });

  it('is rebuilt when another build wrote it', async () => {
    const project = new TestProject(FILES);
    await run(project);
    const assetsFolder = temporaryFolder();
    writeFiles(assetsFolder, { 'build-id.txt': 'another' });
    assert.equal(await run(project, { assetsFolder }), 3);
    assert.match(project.log.join('\n'), /^The cache in .* is of another version, and is being rebuilt\.$/);
  });

  for (const code of ['ENOSPC', 'EROFS']) {
    it(`stays as it was when a save fails with ${code}`, async () => {
      const project = new TestProject(FILES);
      await run(project);
      project.write({ 'a.ts': 'export const a = () => {};' });
      mock.method(fs, 'writeFileSync', (file: string, bytes: Uint8Array) => {
        const descriptor = fs.openSync(file, 'w');
        fs.writeSync(descriptor, bytes, 0, 100);
        fs.closeSync(descriptor);
        throw Object.assign(new Error(code), { code });
      });
      await run(project);
      mock.restoreAll();
      assert.match(project.log.join('\n'), new RegExp(`^The cache in .* could not be saved: ${code}$`));
      assert.deepEqual(fs.readdirSync(project.options.cacheFolder), [CACHE_FILE]);
      assert.equal(await run(project), 1);
    });
  }

  it('harms no file that stands where its folder should be', async () => {
    const project = new TestProject(FILES);
    assert.equal(await run(project, { cacheFolder: path.join(project.root, 'a.ts') }), 3);
    assert.match(project.log.join('\n'), /could not be saved/);
    assert.equal(fs.readFileSync(path.join(project.root, 'a.ts'), 'utf8'), FILES['a.ts']);
  });

  it('is no part of a workspace that it lies in', async () => {
    const project = new TestProject(FILES);
    const cacheFolder = path.join(project.root, '.cache');
    await run(project, { cacheFolder });
    assert.deepEqual((await project.newIndexer({ cacheFolder }).refresh()).paths(), Object.keys(FILES));
  });

  it('serves an editor and two commands at once', async () => {
    const project = new TestProject(FILES);
    await project.engine.ask('index', {});
    project.engine.setUnsaved('a.ts', 'export function unsaved() {}');
    await project.engine.ask('index', {});
    writeFiles(project.root, { 'd.ts': "import { b } from './b';\nb();" });
    const command = () => promisify(execFile)(process.execPath, cli(project, 'export', '--format', 'jsonl'));
    const [first, second] = await Promise.all([command(), command()]);
    assert.equal(first.stdout, second.stdout);
    await assertNextAnswerIsRight(project);
    // The editor's older view, with its unsaved text, is written last.
    await project.engine.dispose();
    await assertNextAnswerIsRight(project);
    assert.deepEqual(project.log, []);
  });

  it('survives a kill in the middle of a save, whose leftovers are cleared later', async () => {
    const project = new TestProject(FILES);
    const { cacheFolder } = project.options;
    await run(project);
    project.write({ 'a.ts': 'export const a = () => {};' });
    const preload = path.join(temporaryFolder(), 'kill.cjs');
    fs.writeFileSync(preload, "require('fs').renameSync = () => process.kill(process.pid, 'SIGKILL');");
    const env = { ...process.env, NODE_OPTIONS: `--require ${JSON.stringify(preload)}` };
    await once(spawn(process.execPath, cli(project, 'index'), { env, stdio: 'ignore' }), 'exit');
    const [leftover] = fs.readdirSync(cacheFolder).filter((name) => name !== CACHE_FILE);
    await assertNextAnswerIsRight(project);
    fs.utimesSync(path.join(cacheFolder, leftover), 0, 0);
    assert.equal(await run(project), 1);
    assert.deepEqual(fs.readdirSync(cacheFolder), [CACHE_FILE]);
  });

  it('is saved, without a word, when the reader of the output goes away', async () => {
    const project = new TestProject({
      'a.ts': Array.from({ length: 3000 }, (_, i) => `function f${i}() {}\n`).join(''),
    });
    const command = spawn(process.execPath, cli(project, 'export', '--format', 'jsonl'));
    command.stdout.once('data', () => command.stdout.destroy());
    const [warnings, [status]] = await Promise.all([command.stderr.toArray(), once(command, 'exit')]);
    assert.deepEqual([warnings.join(''), status, await run(project)], ['', 0, 0]);
  });

  it('is cleared away once its root is gone', async () => {
    const { XDG_CACHE_HOME } = process.env;
    const home = (process.env.XDG_CACHE_HOME = temporaryFolder());
    try {
      const projects = [new TestProject(FILES), new TestProject(FILES), new TestProject(FILES)];
      const [gone, kept, last] = projects.map(({ root }) => defaultCacheFolder(root));
      writeFiles(home, { 'blast-radius/notes/mine.txt': '' });
      await run(projects[0], { cacheFolder: gone });
      await run(projects[1], { cacheFolder: kept });
      fs.rmSync(projects[0].root, { recursive: true });
      await run(projects[2], { cacheFolder: last });
      const folders = [gone, kept, last, path.join(home, 'blast-radius/notes')];
      assert.deepEqual(folders.map(fs.existsSync), [false, true, true, true]);
    } finally {
      if (XDG_CACHE_HOME === undefined) delete process.env.XDG_CACHE_HOME;
      else process.env.XDG_CACHE_HOME = XDG_CACHE_HOME;
    }
  });
});
