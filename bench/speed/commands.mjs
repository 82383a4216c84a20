// Cold indexes, turn and turn about: the editor's, which is the headline, then the command line's, another build's and
// the peers'. Each ends with its cache saved. Then a query on the cache that the command line leaves.
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import { DIST, median, report, timeCommand, withCopy } from './measure.mjs';
import { PEER_ENV, PEERS } from './peers.mjs';

const WARM_RUNS = 5;
/** A peer that first takes this many times as long as the fastest is not run again. */
const FAR_BEHIND = 1.75;
/** As bare as the peers': a variable such as NODE_EXTRA_CA_CERTS can double the time that Node takes to start. */
const OUR_ENV = { PATH: process.env.PATH, HOME: process.env.HOME };
const EDITOR = 'in the editor';
const COMMAND = 'by the command line';
const BASELINE = "by the baseline's command line";

/** Symbols with dependents in tens of files. */
export const TARGETS = {
  theia: 'src/common/types.ts#isObject',
  django: 'django/utils/encoding.py#force_bytes',
  large: 'packages/theia/src/common/types.ts#isObject',
};

function timeEditor(corpus) {
  return withCopy(corpus, (root, cache) => {
    // Bundled, so that no loader of TypeScript counts in its CPU time.
    const host = path.join(path.dirname(cache), 'editor-host.cjs');
    const source = fileURLToPath(new URL('editor-host.mjs', import.meta.url));
    buildSync({ entryPoints: [source], outfile: host, bundle: true, platform: 'node' });
    const measured = timeCommand([process.execPath, host, DIST, cache], root, OUR_ENV);
    return { ...measured, ...JSON.parse(measured.output) };
  });
}

function timeCommandLine(cli, corpus) {
  return withCopy(corpus, (root, cache) => {
    const run = (...args) => timeCommand([process.execPath, cli, ...args, '--cache', cache], root, OUR_ENV);
    const cold = run('index');
    return { ...cold, warm: median(Array.from({ length: WARM_RUNS }, () => run('impact', TARGETS[corpus]).wall)) };
  });
}

async function takeSamples(corpus, { peers, baseline, runs }) {
  const ours = {
    [EDITOR]: () => timeEditor(corpus),
    [COMMAND]: () => timeCommandLine(path.join(DIST, 'cli.js'), corpus),
    ...(baseline && { [BASELINE]: () => timeCommandLine(baseline, corpus) }),
  };
  const samples = Object.fromEntries([...Object.keys(ours), ...peers].map((tool) => [tool, []]));
  for (let run = 0; run < runs; run++) {
    for (const [tool, time] of Object.entries(ours)) samples[tool].push(await time());
    const fastest = Math.min(...peers.map((peer) => samples[peer][0]?.wall));
    for (const peer of peers.filter((each) => !run || samples[each][0].wall < FAR_BEHIND * fastest))
      samples[peer].push(await withCopy(corpus, (root) => timeCommand(PEERS[peer], root, PEER_ENV)));
  }
  return samples;
}

/** `baseline` is the path of another build's cli.js, if there is one. Returns the editor's wall time. */
export async function compareOn(corpus, { peers, baseline, runs }) {
  const samples = await takeSamples(corpus, { peers, baseline, runs });
  const of = (tool, field) => median(samples[tool].map((sample) => sample[field]));
  const reportCold = (tool) => {
    const cost = `${of(tool, 'cpu').toFixed(1)} s of CPU, ${of(tool, 'megabytes').toFixed(0)} MB`;
    report(`cold index ${peers.includes(tool) ? `by ${tool}` : tool} (${cost})`, of(tool, 'wall'), ' s');
  };
  const wall = of(EDITOR, 'wall');

  console.log(`\n${corpus}`);
  reportCold(EDITOR);
  report('  until the first answer, before the cache is saved', of(EDITOR, 'firstAnswer'), ' s');
  if (baseline) report("  over the baseline's command line", wall / of(BASELINE, 'wall'), '', 1);
  if (peers.length)
    report("  over the fastest peer's", wall / Math.min(...peers.map((peer) => of(peer, 'wall'))), '', 0.8);
  if (corpus === 'large') report('  peak memory', of(EDITOR, 'megabytes'), ' MB', 1500);
  for (const tool of Object.keys(samples).filter((each) => each !== EDITOR)) reportCold(tool);
  report('`impact` on a warm cache', of(COMMAND, 'warm'), ' s');
  report('  over the cold index', of(COMMAND, 'warm') / of(COMMAND, 'wall'), '', corpus === 'large' ? 0.1 : 0.25);
  if (baseline) report(`  the same ${BASELINE}`, of(BASELINE, 'warm'), ' s');
  return wall;
}
