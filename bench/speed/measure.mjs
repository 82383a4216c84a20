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

/**
 * A value that the true median is very unlikely to lie below, by the sign test: about once in a hundred times with seven
 * samples or more. With fewer it is the least of them.
 */
function lowerBoundOf(samples) {
  const rank = Math.floor(samples.length / 2 - 1.25 * Math.sqrt(samples.length));
  return samples.toSorted((a, b) => a - b)[Math.max(0, rank)];
}

/**
 * Prints a figure, or the median of a list of samples, beside its goal if it has one. A missed goal fails the run. A median
 * that is over its goal by less than the samples scatter is `unsure`, and does not.
 */
export function report(name, measured, unit, most) {
  const samples = [measured].flat();
  const value = median(samples);
  const figure = `${Number(value.toPrecision(3))}${unit}`;
  const isMissed = lowerBoundOf(samples) > most;
  const word = isMissed ? 'MISSED' : value <= most ? 'ok    ' : 'unsure';
  const verdict = most === undefined ? '' : `${word} (at most ${most}${unit})`;
  if (isMissed) process.exitCode = 1;
  console.log(`  ${name.padEnd(72)}${figure.padStart(10)}  ${verdict}`.trimEnd());
}
