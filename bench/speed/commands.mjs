// Cold indexes, turn and turn about: the editor's, which is the headline, then the command line's, another build's and
// the peers'. Each ends with its cache saved. Then queries on the cache that the command line leaves, and the first
// index of other work trees. A ratio is taken within each turn, so that a slow minute of the machine weighs on both sides.
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import { addWorkTree, BASE, commitEdits } from './history.mjs';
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

/** The most that the editor's cold index may take, over the fastest peer's. */
const PEER_GOALS = { theia: 1, django: 0.8, large: 0.8 };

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
    const { hostMegabytes, ...times } = JSON.parse(measured.output);
    // The engine is the largest process. The sum of the two peaks is at least the peak of their sum.
    return { ...measured, ...times, megabytes: measured.megabytes + hostMegabytes };
  });
}

function timeCommandLine(cli, corpus) {
  return withCopy(corpus, (root, cache) => {
    commitEdits(corpus, root);
    const env = { ...OUR_ENV, XDG_CACHE_HOME: cache };
    const runIn = (folder, ...args) => timeCommand([process.execPath, cli, ...args], folder, env);
    const seconds = (...args) => runIn(root, ...args).wall;
    return {
      ...runIn(root, 'index'),
      warm: median(Array.from({ length: WARM_RUNS }, () => seconds('impact', TARGETS[corpus]))),
      commit: seconds('diff', '--commit', 'HEAD'),
      base: seconds('diff', '--base', BASE),
      sameTree: runIn(addWorkTree(root, 'HEAD'), 'index').wall,
      otherTree: runIn(addWorkTree(root, BASE), 'index').wall,
    };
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
  const ratios = (tool, field, other) =>
    samples[tool].map((sample, run) => sample[field] / (samples[other][run] ?? samples[other][0]).wall);
  const reportOverCold = (name, field, most) => {
    report(name, of(COMMAND, field), ' s');
    report('  over the cold index', ratios(COMMAND, field, COMMAND), '', most);
    if (baseline) report(`  the same ${BASELINE}`, of(BASELINE, field), ' s');
  };
  const reportCold = (tool) => {
    const cost = `${of(tool, 'cpu').toFixed(1)} s of CPU, ${of(tool, 'megabytes').toFixed(0)} MB`;
    report(`cold index ${peers.includes(tool) ? `by ${tool}` : tool} (${cost})`, of(tool, 'wall'), ' s');
  };
  const wall = of(EDITOR, 'wall');

  console.log(`\n${corpus}`);
  reportCold(EDITOR);
  report('  until the first answer, before the cache is saved', of(EDITOR, 'firstAnswer'), ' s');
  if (baseline) report("  over the baseline's command line", ratios(EDITOR, 'wall', BASELINE), '', 1);
  const [fastest] = peers.toSorted((a, b) => of(a, 'wall') - of(b, 'wall'));
  if (fastest) report(`  over the fastest peer's, ${fastest}`, ratios(EDITOR, 'wall', fastest), '', PEER_GOALS[corpus]);
  const peaks = samples[EDITOR].map(({ megabytes }) => megabytes);
  if (corpus === 'large') report('  peak memory of all processes', peaks, ' MB', 1200);
  for (const tool of Object.keys(samples).filter((each) => each !== EDITOR)) reportCold(tool);
  reportOverCold('`impact` on a warm cache', 'warm', corpus === 'large' ? 0.1 : 0.25);
  reportOverCold('`diff --commit` on a warm cache, for one small commit', 'commit', 0.25);
  reportOverCold('`diff --base` on a warm cache, for three', 'base', 0.25);
  reportOverCold('the first index of a second work tree', 'sameTree', 0.3);
  reportOverCold('the same, three commits apart', 'otherTree', 0.3);
  return wall;
}
