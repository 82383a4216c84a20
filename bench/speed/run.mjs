// Every measure in docs/performance.md, each beside its goal. Run it on a quiet machine; exits 1 if a goal is missed.
//   npm run bench -- [--corpora theia,django,large] [--peers optave,codegraph|none] [--runs 7] [--only commands|engine]
//                    [--baseline path/to/another/dist/cli.js]
// Needs Linux, git, GNU time, and for the corpora and peers micromamba, apt-get and unzip. The first run takes minutes more.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { compareOn, TARGETS } from './commands.mjs';
import { report } from './measure.mjs';
import { installPeers, PEERS } from './peers.mjs';
import { measureRunningEngine } from './running-engine.mjs';

/** Each takes minutes. */
const LARGE_RUNS = 3;

const { values } = parseArgs({
  options: {
    corpora: { type: 'string', default: Object.keys(TARGETS).join() },
    peers: { type: 'string', default: Object.keys(PEERS).join() },
    runs: { type: 'string', default: '7' },
    only: { type: 'string' },
    baseline: { type: 'string' },
  },
});

function chosen(option, known) {
  const names = values[option] === 'none' ? [] : values[option].split(',');
  if (names.every((name) => known.includes(name))) return names;
  console.error(`--${option} takes ${known.join(', ')}.`);
  process.exit(2);
}
const corpora = chosen('corpora', Object.keys(TARGETS));
const peers = chosen('peers', Object.keys(PEERS));
const parts = values.only ? chosen('only', ['commands', 'engine']) : ['commands', 'engine'];
const runs = Math.max(1, Number.parseInt(values.runs) || 1);
// npm runs its scripts in the project's root, and names the folder where it was called.
const baseline = values.baseline && path.resolve(process.env.INIT_CWD ?? '', values.baseline);
if (baseline !== undefined && !fs.statSync(baseline, { throwIfNoEntry: false })?.isFile()) {
  console.error(`--baseline takes the path of another build's dist/cli.js, and "${baseline}" is not a file.`);
  process.exit(2);
}

console.log(`${os.availableParallelism()} cores of ${os.cpus()[0].model}, Node ${process.version}, medians of ${runs}`);
if (parts.includes('commands')) {
  if (peers.length) installPeers();
  const seconds = {};
  for (const corpus of corpora) {
    seconds[corpus] = await compareOn(corpus, {
      peers,
      baseline,
      runs: corpus === 'large' ? Math.min(runs, LARGE_RUNS) : runs,
    });
  }
  if (seconds.large && seconds.django) report("cold index, over django's", seconds.large / seconds.django, '', 15);
}
if (parts.includes('engine') && corpora.includes('large')) await measureRunningEngine();
