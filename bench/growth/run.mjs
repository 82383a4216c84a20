// How cost grows with the input, on the shapes of ./shapes.mjs. Exits 1 if a goal is missed.
//   npm run bench -- growth [SHAPE...] [--runs 3] [--cli path/to/another/dist/cli.js]
// It measures CPU time and memory, which other work on the machine hardly changes. Needs git and GNU time.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { DIST, report, timeCommand } from '../speed/measure.mjs';
import { SHAPES } from './shapes.mjs';
import { writeWorkspace } from './workspace.mjs';

const GROWTH = 10;
const MOST_CPU_GROWTH = 15;
const MOST_MEGABYTES = 700;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { runs: { type: 'string', default: '3' }, cli: { type: 'string' } },
});
if (!positionals.every((name) => Object.hasOwn(SHAPES, name))) {
  console.error(`The shapes are: ${Object.keys(SHAPES).join(', ')}.`);
  process.exit(2);
}
const runs = Math.max(1, Number.parseInt(values.runs) || 1);
// npm runs its scripts in the project's root, and names the folder where it was called.
const cli = values.cli ? path.resolve(process.env.INIT_CWD ?? '', values.cli) : path.join(DIST, 'cli.js');

/** A cold index and a review of the shape's edits. Noise only ever adds, so the least of the runs counts. */
function measure(shape, size) {
  const temp = fs.mkdtempSync(path.join(os.tmpdir(), 'blast-radius-growth-'));
  try {
    const root = path.join(temp, 'root');
    writeWorkspace(root, shape, size);
    const samples = Array.from({ length: runs }, (_, run) => {
      const command = [process.execPath, cli, 'diff', '--json', '--cache', path.join(temp, `cache-${run}`)];
      return timeCommand(command, root, { PATH: process.env.PATH, HOME: process.env.HOME });
    });
    if (!samples.every(({ output }) => output.includes(JSON.stringify(shape.reached))))
      throw new Error(`${shape.title}, ${size}: the review does not reach ${shape.reached}.`);
    const least = (field) => Math.min(...samples.map((sample) => sample[field]));
    return { cpu: least('cpu'), megabytes: least('megabytes') };
  } finally {
    fs.rmSync(temp, { recursive: true, force: true });
  }
}

for (const name of positionals.length ? positionals : Object.keys(SHAPES)) {
  const shape = SHAPES[name];
  const [small, large] = [measure(shape, shape.size / GROWTH), measure(shape, shape.size)];
  console.log(`\n${name}: ${shape.title}`);
  report(`CPU time for ${shape.size / GROWTH}`, small.cpu, ' s');
  report(`CPU time for ${shape.size}`, large.cpu, ' s');
  report('  over the smaller', large.cpu / small.cpu, '', MOST_CPU_GROWTH);
  report('  peak memory', large.megabytes, ' MB', MOST_MEGABYTES);
}
