import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '../../src/common/errors';
import type { Engine, EngineOptions } from '../../src/engine/api';
import { startEngine, type ClientEvents, type LaunchOptions } from '../../src/engine/client';
import { v8OptionsForIndexing } from '../../src/engine/v8-options';
import { isRunning, ps } from '../support/processes';
import { ASSETS, temporaryFolder, TestProject, writeFiles } from '../support/project';

const manyFiles = (count: number) =>
  Object.fromEntries(Array.from({ length: count }, (_, i) => [`f${i}.ts`, `export function f${i}() {}`]));

const withPs = process.platform === 'win32' ? it.skip : it;

describe("the engine's process", () => {
  let engines: Engine[] = [];
  let pids: number[] = [];
  afterEach(async () => {
    await Promise.all(engines.map((engine) => engine.dispose()));
    [engines, pids] = [[], []];
  });

  function start(options: EngineOptions, events: ClientEvents = {}, launch: Partial<LaunchOptions> = {}) {
    const onStart = (pid: number) => void pids.push(pid);
    const engine = startEngine({ isLongLived: true, ...options }, { onStart, ...events }, launch);
    engines.push(engine);
    return engine;
  }

  /** Kills the running process under a question. */
  function crash(engine: Engine, message: RegExp) {
    process.kill(pids.at(-1)!, 'SIGKILL');
    return assert.rejects(engine.ask('index', {}), { name: 'UserError', message });
  }

  const names = async (engine: Engine) => (await engine.ask('search', { text: 'item' })).map(({ id }) => id).sort();

  it('answers, passes on user errors, and saves the cache and exits when it is disposed', async () => {
    const project = new TestProject({ 'a.ts': 'export function f() {}' });
    const phases = new Set<string>();
    const engine = start(project.options, { onProgress: ({ phase }) => phases.add(phase) });
    assert.equal((await engine.ask('index', {})).parsed, 1);
    await assert.rejects(engine.ask('impact', { targets: ['nothing'] }), UserError);
    assert.match(await engine.ask('tool', { name: 'blast_radius_search', input: { query: 'f' } }), /a\.ts#f/);
    await engine.dispose();
    assert.throws(() => process.kill(pids[0], 0), { code: 'ESRCH' });
    assert.ok(phases.has('parsing'));
    assert.equal((await project.engine.ask('index', {})).parsed, 0);
    await assert.rejects(engine.ask('index', {}), { name: 'AbortError' });
  });

  it('resumes a cancelled index', async () => {
    const question = new AbortController();
    const engine = start(new TestProject(manyFiles(400)).options, { onProgress: () => question.abort() });
    await assert.rejects(engine.ask('index', {}, question.signal), { name: 'AbortError' });
    assert.equal((await engine.ask('index', {})).symbols, 800);
  });

  it('says so when the root is no folder', async () => {
    const project = new TestProject({});
    const engine = start({ ...project.options, root: path.join(project.root, 'missing') });
    await assert.rejects(engine.ask('index', {}), { name: 'UserError', message: /missing is not a folder/ });
  });

  describe('V8 options', () => {
    withPs('are on its command line, and this Node accepts them', async () => {
      await start(new TestProject({}).options).ask('index', {});
      const options = v8OptionsForIndexing(process.versions.v8).join(' ');
      assert.ok(ps('-ww', '-o', 'args=', '-p', String(pids[0])).includes(options));
    });

    it("are chosen by V8's version, which under Electron is not that of its Node", () => {
      assert.ok(v8OptionsForIndexing('11.3.244.8-node.33').includes('--interrupt-budget=300000'));
      const electrons = v8OptionsForIndexing('14.2.231.22-electron.0');
      assert.ok(electrons.includes('--no-turbo-inlining'));
      assert.ok(!electrons.includes('--interrupt-budget=300000'));
    });

    it('are dropped if V8 does not know one, and no question or unsaved text is lost', async () => {
      const project = new TestProject({ 'a.ts': '' });
      const engine = start(project.options, {}, { v8Options: ['--no-such-option-of-v8'], maxCrashes: 1 });
      engine.setUnsaved('a.ts', 'function itemTyped() {}');
      assert.deepEqual(await Promise.all([names(engine), names(engine)]), [['a.ts#itemTyped'], ['a.ts#itemTyped']]);
    });
  });

  describe('after a crash', () => {
    it('starts again, with the unsaved text and with what changed on disk meanwhile', async () => {
      const project = new TestProject({ 'a.ts': '', 'b.ts': '' });
      const engine = start(project.options);
      engine.setUnsaved('a.ts', 'function itemTyped() {}');
      engine.setUnsaved('b.ts', 'function itemReverted() {}');
      await engine.ask('index', {});
      await crash(engine, /^The engine stopped \(.+\)\. It starts again with the next question\.$/);
      engine.setUnsaved('b.ts', undefined);
      writeFiles(project.root, { 'c.ts': 'function itemWritten() {}' });
      assert.deepEqual(await names(engine), ['a.ts#itemTyped', 'c.ts#itemWritten']);
    });

    it('stays stopped past the limit, until the index is rebuilt', async () => {
      const engine = start(new TestProject({ 'a.ts': '' }).options, {}, { maxCrashes: 2 });
      for (const message of [/starts again/, /crashed 2 times, and is not started again/]) {
        await engine.ask('index', {});
        await crash(engine, message);
      }
      await assert.rejects(engine.ask('index', {}), /not started again/);
      assert.equal(pids.length, 2);
      assert.equal((await engine.ask('index', { rebuild: true })).files, 1);
    });

    it('does not count crashes that are far apart', async () => {
      const engine = start(new TestProject({}).options, {}, { maxCrashes: 2, stableAfterMs: 0 });
      for (let round = 0; round < 2; round++) {
        await engine.ask('index', {});
        await crash(engine, /starts again/);
      }
    });

    it('names a full heap as the cause', async () => {
      const project = new TestProject({ 'a.ts': '' });
      const engine = start(project.options, {}, { v8Options: ['--max-old-space-size=48'] });
      await engine.ask('index', {});
      const tooMuch = Array.from({ length: 1_000_000 }, (_, line) => ({ file: `f${line}.ts`, line }));
      await assert.rejects(engine.ask('lines', { places: tooMuch }), /The engine stopped \(it ran out of memory\)/);
    });

    it('names what a broken installation lacks', async () => {
      const engine = start({ ...new TestProject({}).options, assetsFolder: temporaryFolder() });
      await assert.rejects(engine.ask('index', {}), /The engine stopped \(.*Cannot find module .*engine\.js/);
    });
  });

  withPs('ends when its parent is killed', async () => {
    const project = new TestProject(manyFiles(400));
    const args = [path.join(ASSETS, 'cli.js'), 'mcp', '--root', project.root, '--cache', project.options.cacheFolder];
    const parent = spawn(process.execPath, args, { stdio: ['pipe', 'ignore', 'inherit'] });
    const findChild = () => new RegExp(`^ *(\\d+) +${parent.pid}$`, 'm').exec(ps('-A', '-o', 'pid=', '-o', 'ppid='));
    let child;
    while (!(child = findChild())) await sleep(20);
    parent.kill('SIGKILL');
    await once(parent, 'exit');
    const pid = Number(child[1]);
    for (let tries = 0; tries < 500 && isRunning(pid); tries++) await sleep(100);
    assert.equal(isRunning(pid), false);
  });

  it('runs under Electron, started by the command line as the extension offers it', () => {
    const project = new TestProject({ 'a.ts': 'export function f() {}' });
    const folder = temporaryFolder();
    // The editor's executable opens a window, unless it is told to be Node.
    writeFiles(folder, {
      'electron.cjs': `
        process.versions.electron = '39.0.0';
        if (require('node:worker_threads').isMainThread) {
          require('node:fs').appendFileSync(__dirname + '/starts', process.env.ELECTRON_RUN_AS_NODE + ' ');
          delete process.env.ELECTRON_RUN_AS_NODE;
        }`,
    });
    const call = { name: 'blast_radius_search', arguments: { query: 'f' } };
    const args = [path.join(ASSETS, 'cli.js'), 'mcp', '--root', project.root, '--cache', project.options.cacheFolder];
    const output = execFileSync(process.execPath, args, {
      input: `${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params: call })}\n`,
      env: {
        ...process.env,
        ELECTRON_RUN_AS_NODE: '1',
        NODE_OPTIONS: `--require ${JSON.stringify(path.join(folder, 'electron.cjs'))}`,
      },
      encoding: 'utf8',
    });
    assert.match(JSON.parse(output).result.content[0].text, /a\.ts#f/);
    assert.equal(fs.readFileSync(path.join(folder, 'starts'), 'utf8'), '1 1 ');
  });

  it("has Node keep its compiled code in the user's cache folder, and not under --cache", () => {
    const project = new TestProject({});
    const home = temporaryFolder();
    writeFiles(home, {
      'spy.cjs':
        "if (process.send) require('node:fs').writeFileSync(__dirname + '/seen', process.env.NODE_COMPILE_CACHE);",
    });
    const args = [path.join(ASSETS, 'cli.js'), 'index', '--root', project.root, '--cache', project.options.cacheFolder];
    const preload = `--require ${JSON.stringify(path.join(home, 'spy.cjs'))}`;
    const env = { ...process.env, XDG_CACHE_HOME: home, NODE_COMPILE_CACHE: undefined, NODE_OPTIONS: preload };
    execFileSync(process.execPath, args, { env, stdio: 'ignore' });
    assert.equal(fs.readFileSync(path.join(home, 'seen'), 'utf8'), path.join(home, 'blast-radius', 'compiled'));
  });

  describe('on a cache that it shares', () => {
    const FILES = {
      'a.ts': 'export function itemA() {}',
      'generated/b.ts': "import { itemA } from '../a'; export function itemB() { itemA(); }",
    };
    const graphOf = async (engine: Engine) => String(await engine.ask('export', { format: 'jsonl' }));

    it("answers by its own settings and from the disk, whatever the other's settings and unsaved text", async () => {
      const project = new TestProject(FILES);
      const cold = (exclude: string[]) => graphOf(project.newEngine({ cacheFolder: temporaryFolder(), exclude }));
      const editor = start(project.options);
      editor.setUnsaved('a.ts', 'export function itemTyped() {}');
      assert.deepEqual(await names(editor), ['a.ts#itemTyped', 'generated/b.ts#itemB']);
      await editor.dispose();

      for (const exclude of [['generated/**'], []]) {
        const other = start({ ...project.options, exclude });
        assert.equal(await graphOf(other), await cold(exclude));
        await other.dispose();
      }
    });

    it('leaves a sound cache when two save at once', async () => {
      const project = new TestProject(FILES);
      const both = [start(project.options), start(project.options)];
      await Promise.all(both.map((engine) => engine.ask('index', {})));
      await Promise.all(both.map((engine) => engine.dispose()));
      assert.equal((await project.engine.ask('index', {})).parsed, 0);
      assert.deepEqual(project.log, []);
    });
  });
});
