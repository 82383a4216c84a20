import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ParserPool, type PoolOptions } from '../../src/engine/parser-pool';
import { ASSETS, temporaryFolder, writeFiles } from '../support/project';

/** Assets whose `script` runs `hook(message)` before the real one sees each message. */
function assetsWith(script: string, hook: string): string {
  const folder = temporaryFolder();
  for (const name of fs.readdirSync(ASSETS)) {
    if (name !== script) fs.symlinkSync(path.join(ASSETS, name), path.join(folder, name));
  }
  writeFiles(folder, {
    [script]: `
      const fs = require('node:fs');
      const { parentPort } = require('node:worker_threads');
      const firstTime = () => !fs.existsSync(__filename + '.ran') && !fs.writeFileSync(__filename + '.ran', '');
      const on = parentPort.on.bind(parentPort);
      parentPort.on = (event, listener) => on(event, (message) => { ${hook}; listener(message); });
      require(${JSON.stringify(path.join(ASSETS, script))});`,
  });
  return folder;
}

describe('the parser pool', () => {
  let pool: ParserPool;
  afterEach(() => pool.dispose());

  async function outcomes(options: PoolOptions, files: string[]) {
    pool = new ParserPool(options);
    const results = await Promise.allSettled(files.map((file) => pool.run('extract', file, 'f()')));
    return results.map((result) => (result.status === 'fulfilled' ? 'done' : String(result.reason)));
  }
  const failingOn = (fault: string) => assetsWith('parser-worker.js', `if (message.path === 'bad.ts') { ${fault} }`);

  it('tries a file again after a crash that was not its fault', async () => {
    const assetsFolder = failingOn('if (firstTime()) process.exit(3)');
    assert.deepEqual(await outcomes({ assetsFolder }, ['bad.ts', 'b.ts']), ['done', 'done']);
  });

  it('gives up on the one file that crashes every thread', async () => {
    assert.deepEqual(await outcomes({ assetsFolder: failingOn("throw new Error('boom')") }, ['bad.ts', 'b.ts']), [
      'UnparsableError: it crashes the parser (boom)',
      'done',
    ]);
  });

  it('ends a thread that does not answer', async () => {
    assert.deepEqual(await outcomes({ assetsFolder: failingOn('for (;;);'), deadlineMs: 500 }, ['bad.ts']), [
      'UnparsableError: reading it takes more than 0.5 s',
    ]);
  });

  it('gives each large text a thread of its own, one at a time, and ends it', async () => {
    const assetsFolder = assetsWith('parser-worker.js', 'if (globalThis.used) for (;;); globalThis.used = true');
    const files = ['a.ts', 'b.ts', 'c.ts'];
    const all = outcomes({ assetsFolder, largeUnits: 2, threads: 4 }, files);
    assert.equal(pool.size, 1);
    assert.deepEqual(await all, ['done', 'done', 'done']);
    assert.equal(pool.size, 0);
  });

  it('blames no file for a broken installation', async () => {
    const [outcome] = await outcomes({ assetsFolder: temporaryFolder() }, ['a.ts']);
    assert.match(outcome, /^Error: A parser thread could not start/);
  });

  it('has no threads when idle, and starts one for the next file', async () => {
    await outcomes({ assetsFolder: ASSETS, idleMs: 10 }, ['a.ts']);
    while (pool.size) await sleep(10);
    assert.ok((await pool.run('extract', 'a.ts', 'f()')).facts.length);
  });

  it('does not keep a thread that has read much text for the next edit', async () => {
    // A thread that is kept would outlast the test's time limit. The others wait a hundredth of that.
    const [outcome] = await outcomes({ assetsFolder: ASSETS, idleMs: 200_000, wornUnits: 1 }, ['a.ts']);
    assert.doesNotMatch(outcome, /Error/);
    while (pool.size) await sleep(10);
  });
});
