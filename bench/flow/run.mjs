// Asks real questions of the corpora in an engine as the editor runs it, one straight after the other, and reports
// their times beside the goals. Run it on a quiet machine; exits 1 if a goal is missed.
//   npm run bench -- flow [django] [theia] [large] [--sample N]
import fs from 'node:fs';
import { parseArgs } from 'node:util';
import { median, report } from '../speed/measure.mjs';
import { residentMegabytes } from '../speed/process-usage.mjs';
import { seededSample, withEngine } from '../support.mjs';

const QUESTIONS = JSON.parse(fs.readFileSync(new URL('questions.json', import.meta.url), 'utf8'));
const LATER_MS = 200;
const FIRST_IN_COLD_INDEXES = 2;
const SAMPLE_SINKS = ['io:log', 'io:file', 'io:network', 'io:database', 'io:process'];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { sample: { type: 'string', default: '100' } },
});
const corpora = positionals.length ? positionals : Object.keys(QUESTIONS);
if (!corpora.every((corpus) => corpus in QUESTIONS) || !/^\d+$/.test(values.sample)) {
  console.error(`The corpora are ${Object.keys(QUESTIONS).join(', ')}, and --sample takes a number.`);
  process.exit(2);
}

async function timed(engine, name, request) {
  const start = performance.now();
  const answer = await engine.ask(name, request);
  return { answer, ms: performance.now() - start };
}

const short = (end) => end.replace(/^.*#/, '').slice(0, 29);

async function askChosen(engine, [first, ...later], coldMs) {
  const ask = async ([source, sink]) => {
    const { answer, ms } = await timed(engine, 'flow', { source, sink });
    return { ms, name: `${answer.verdict.padEnd(8)}${short(source)} to ${short(sink).slice(0, 20)}` };
  };
  const { ms, name } = await ask(first);
  report(name, ms / 1000, ' s');
  report('that first question, over the cold index', ms / coldMs, '', FIRST_IN_COLD_INDEXES);
  for (const question of later) {
    const { ms, name } = await ask(question);
    report(name, ms, ' ms', LATER_MS);
  }
}

/** Questions that nobody chose: from functions picked at random, to each part of the outside world in turn. */
async function askSample(engine, size) {
  const { ranked } = await engine.ask('rank', { limit: Number.MAX_SAFE_INTEGER });
  const sources = seededSample(
    ranked.filter(({ kind }) => kind === 'function' || kind === 'method'),
    size,
    ({ id }) => id,
  );
  const results = [];
  for (const [index, { id }] of sources.entries())
    results.push(await timed(engine, 'flow', { source: id, sink: SAMPLE_SINKS[index % SAMPLE_SINKS.length] }));
  const count = (verdict) => `${results.filter(({ answer }) => answer.verdict === verdict).length} ${verdict}`;
  const times = results.map(({ ms }) => ms).sort((a, b) => a - b);
  console.log(`  ${size} questions at random: ${['FOUND', 'NO_FLOW', 'UNKNOWN'].map(count).join(', ')}`);
  report('their median', median(times), ' ms', LATER_MS);
  report('their 90th percentile', times[Math.ceil(times.length * 0.9) - 1], ' ms', LATER_MS);
  report('the slowest', times.at(-1), ' ms', LATER_MS);
}

for (const corpus of corpora) {
  console.log(corpus);
  await withEngine(corpus, async (engine, _, enginePid) => {
    const { ms } = await timed(engine, 'index', {});
    report('cold index', ms / 1000, ' s');
    await askChosen(engine, QUESTIONS[corpus], ms);
    if (Number(values.sample)) await askSample(engine, Number(values.sample));
    report("the engine's resident memory after the questions", residentMegabytes(enginePid()), ' MB');
  });
}
