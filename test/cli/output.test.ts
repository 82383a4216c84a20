import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ASSETS, temporaryFolder, TestProject } from '../support/project';

const onPosix = process.platform === 'win32' ? it.skip : it;

describe('what the command line writes', () => {
  let project: TestProject;
  const command = (...args: string[]) => [
    path.join(ASSETS, 'cli.js'),
    ...['--root', project.root, '--cache', project.options.cacheFolder],
    ...args,
  ];
  before(() => {
    const test = "import { f } from './lib';\nit('works', () => f());\n";
    const tests = Array.from({ length: 20 }, (_, i) => [`${'long'.repeat(45)}${i}.test.ts`, test]);
    project = new TestProject({ 'lib.ts': 'export function f() {}\n', ...Object.fromEntries(tests) });
    assert.equal(spawnSync(process.execPath, command('index')).status, 0);
  });

  onPosix('leaves the old file whole when the new one does not fit', () => {
    const folder = temporaryFolder();
    const out = path.join(folder, 'graph.jsonl');
    fs.writeFileSync(out, 'old');
    // As on a full disk, the first write is short and the second fails.
    const script = ['-c', 'ulimit -f 2 && exec "$@"', 'sh', process.execPath, ...command('export', '--out', out)];
    const { status, stderr } = spawnSync('sh', script, { encoding: 'utf8' });
    assert.match(stderr, /Could not write .*graph\.jsonl: EFBIG/);
    assert.deepEqual([status, fs.readdirSync(folder), fs.readFileSync(out, 'utf8')], [2, ['graph.jsonl'], 'old']);
  });

  onPosix('keeps the mode of the old file and a link to it, and writes into a pipe', () => {
    const folder = temporaryFolder();
    const [file, link, pipe] = ['file', 'link', 'pipe'].map((name) => path.join(folder, name));
    fs.writeFileSync(file, 'old', { mode: 0o600 });
    fs.symlinkSync(file, link);
    assert.equal(spawnSync(process.execPath, command('export', '--out', link)).status, 0);
    assert.deepEqual([fs.lstatSync(link).isSymbolicLink(), fs.statSync(file).mode & 0o777], [true, 0o600]);
    assert.match(fs.readFileSync(file, 'utf8'), /lib\.ts#f/);

    spawnSync('mkfifo', [pipe]);
    const script = ['-c', '"$@" & cat "$0"', pipe, process.execPath, ...command('export', '--out', pipe)];
    assert.equal(spawnSync('sh', script, { encoding: 'utf8' }).stdout, fs.readFileSync(file, 'utf8'));
    assert.ok(fs.statSync(pipe).isFIFO());
  });

  it('answers for thousands of targets no faster than they are read', async () => {
    // The warning about the last target shows how far the command has run ahead.
    const child = spawn(process.execPath, command('tests', '--each', ...Array(2400).fill('f'), 'unknown'));
    const closed = once(child, 'close');
    let [read, lines, readAtWarning] = [0, 0, 0];
    child.stderr.on('data', () => (readAtWarning = read));
    for await (const chunk of child.stdout) {
      read += chunk.length;
      lines += chunk.toString().split('\n').length - 1;
      await sleep(25);
    }
    assert.deepEqual([(await closed)[0], lines], [0, 2400]);
    assert.ok(read > 8e6 && read - readAtWarning < 1e6, `${readAtWarning} of ${read} bytes`);
  });

  it('stops answering once the reader has gone', async () => {
    const child = spawn(process.execPath, command('tests', '--each', ...Array(2400).fill('f'), 'unknown'));
    let stderr = '';
    child.stderr.on('data', (chunk) => (stderr += chunk));
    child.stdout.once('data', () => child.stdout.destroy());
    assert.deepEqual([(await once(child, 'close'))[0], stderr], [0, '']);
  });
});
