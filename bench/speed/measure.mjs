import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { fetchCorpus } from '../corpora/fetch.mjs';

export const DIST = fileURLToPath(new URL('../../dist', import.meta.url));

export function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** Hands `use` a copy of a corpus and an empty cache folder. */
export async function withCopy(corpus, use) {
  const temp = fs.mkdtempSync(path.join(os.tmpdir(), 'blast-radius-speed-'));
  try {
    fs.cpSync(fetchCorpus(corpus), path.join(temp, 'root'), { recursive: true });
    return await use(path.join(temp, 'root'), path.join(temp, 'cache'));
  } finally {
    fs.rmSync(temp, { recursive: true, force: true });
  }
}

/** Seconds of wall and CPU time, with those of its children, and the peak resident megabytes of its largest process. Needs GNU time. */
export function timeCommand(argv, cwd, env = process.env) {
  const start = performance.now();
  const run = spawnSync('/usr/bin/time', ['-f', '\n%U %S %M', ...argv], {
    cwd,
    env,
    encoding: 'utf8',
    maxBuffer: 1 << 28,
  });
  const wall = (performance.now() - start) / 1000;
  if (run.status !== 0) throw new Error(`${argv.join(' ')} failed: ${run.error?.message ?? run.stderr}`);
  const [user, system, kilobytes] = run.stderr.trim().split('\n').at(-1).split(' ').map(Number);
  return { wall, cpu: user + system, megabytes: kilobytes / 1024, output: run.stdout };
}

/** Prints a figure, beside its goal if it has one. A missed goal fails the run. */
export function report(name, value, unit, most) {
  const figure = `${Number(value.toPrecision(3))}${unit}`;
  const verdict = most === undefined ? '' : `${value <= most ? 'ok    ' : 'MISSED'} (at most ${most}${unit})`;
  if (value > most) process.exitCode = 1;
  console.log(`  ${name.padEnd(72)}${figure.padStart(10)}  ${verdict}`.trimEnd());
}
