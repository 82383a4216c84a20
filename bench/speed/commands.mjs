// Whole processes: a cold index beside the peers, turn and turn about, and a query on the cache that it leaves.
import path from 'node:path';
import { DIST, median, report, timeCommand, withCopy } from './measure.mjs';
import { PEER_ENV, PEERS } from './peers.mjs';

const WARM_RUNS = 5;
/** A peer that first takes this many times as long as the fastest is not run again. */
const FAR_BEHIND = 1.75;
/** As bare as the peers': a variable such as NODE_EXTRA_CA_CERTS can double the time that Node takes to start. */
const OUR_ENV = { PATH: process.env.PATH, HOME: process.env.HOME };

/** Symbols with dependents in tens of files. */
export const TARGETS = {
  theia: 'src/common/types.ts#isObject',
  django: 'django/utils/encoding.py#force_bytes',
  large: 'packages/theia/src/common/types.ts#isObject',
};

function timeOurs(corpus) {
  return withCopy(corpus, (root, cache) => {
    const run = (...args) =>
      timeCommand([process.execPath, path.join(DIST, 'cli.js'), ...args, '--cache', cache], root, OUR_ENV);
    const cold = run('index');
    return { ...cold, warm: median(Array.from({ length: WARM_RUNS }, () => run('impact', TARGETS[corpus]).wall)) };
  });
}

/** Returns our wall time. */
export async function compareOn(corpus, peers, runs) {
  const samples = Object.fromEntries(['blast-radius', ...peers].map((tool) => [tool, []]));
  for (let run = 0; run < runs; run++) {
    samples['blast-radius'].push(await timeOurs(corpus));
    const fastest = Math.min(...peers.map((peer) => samples[peer][0]?.wall));
    for (const peer of peers.filter((each) => !run || samples[each][0].wall < FAR_BEHIND * fastest))
      samples[peer].push(await withCopy(corpus, (root) => timeCommand(PEERS[peer], root, PEER_ENV)));
  }
  const of = (tool, field) => median(samples[tool].map((sample) => sample[field]));

  console.log(`\n${corpus}`);
  for (const tool of Object.keys(samples)) {
    const cost = `${of(tool, 'cpu').toFixed(1)} s of CPU, ${of(tool, 'megabytes').toFixed(0)} MB`;
    report(`cold index, ${tool} (${cost})`, of(tool, 'wall'), ' s');
  }
  const wall = of('blast-radius', 'wall');
  if (peers.length)
    report("  over the fastest peer's", wall / Math.min(...peers.map((peer) => of(peer, 'wall'))), '', 0.8);
  if (corpus === 'large') report('  peak memory', of('blast-radius', 'megabytes'), ' MB', 1500);
  report('`impact` on a warm cache', of('blast-radius', 'warm'), ' s');
  report('  over the cold index', of('blast-radius', 'warm') / wall, '', 0.1);
  return wall;
}
