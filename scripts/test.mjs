// npm test [-- STEP...]: every check, or the named ones. Ends with the line `N passed, N failed`.
//
// Steps run side by side, since those in a browser spend much of their time waiting. Their output does not mix: it is
// shown one step after another, and a step's is held back until its turn.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import os from 'node:os';
import { PassThrough } from 'node:stream';
import { finished } from 'node:stream/promises';
import { stripVTControlCharacters } from 'node:util';
import { CHROMIUM_HINT, findChromium } from './lib/chromium.mjs';
import { install, installAndBuild, root, SKIPPED } from './lib/project.mjs';
import { useMemoryForTemporaryFiles } from './lib/temporary-files.mjs';

/**
 * In the order of the output. `after` names earlier steps that must have ended, if they run at all. Packing builds dist/,
 * so every test comes after it. The editor's step is the longest, so it waits for nothing else. The steps that only compute
 * have a low priority, so that they take the time that the others leave.
 */
const STEPS = {
  pack: { command: 'npx mocha --no-config --require tsx test/package/npm.test.ts', isMocha: true },
  lint: { command: 'npm run --silent lint', onlyComputes: true },
  types: { command: 'npm run --silent typecheck', onlyComputes: true, after: ['lint'] },
  page: {
    command: 'npx mocha --config test/webview/.mocharc.json',
    isMocha: true,
    missing: () => (findChromium() ? undefined : CHROMIUM_HINT),
    after: ['pack'],
  },
  editor: { command: 'node test/editor/run.mjs', isMocha: true, mayDownload: true, after: ['pack'] },
  unit: { command: 'node scripts/test-unit.mjs', isMocha: true, onlyComputes: true, after: ['pack', 'lint', 'types'] },
};
/** As `nice` counts. At this value, a process that competes with a browser still gets a quarter of a core. */
const LOW_PRIORITY = 5;

/** Writes what the command prints to `log`, and also returns it. */
async function runCommand({ command, onlyComputes, mayDownload }, log) {
  // Node 20 reads these certificates before it runs any script, which takes longer than the rest of its start.
  const env = mayDownload ? process.env : { ...process.env, NODE_EXTRA_CA_CERTS: undefined };
  const child = spawn(command, { cwd: root, env, shell: true, stdio: ['ignore', 'pipe', 'pipe'] });
  if (onlyComputes) os.setPriority(child.pid, Math.max(LOW_PRIORITY, os.getPriority()));
  let output = '';
  child.stdout.setEncoding('utf8').on('data', (text) => {
    output += text;
    log.write(text);
  });
  child.stderr.setEncoding('utf8').on('data', (text) => log.write(text));
  const [status] = await once(child, 'close');
  return { status, output: stripVTControlCharacters(output) };
}

/** Adds up the closing lines of mocha's reports. */
function count(output, word) {
  const lines = output.matchAll(new RegExp(`^ +(\\d+) ${word}\\b`, 'gm'));
  return [...lines].reduce((sum, [, number]) => sum + Number(number), 0);
}

function skip(log, reason) {
  if (reason) log.write(`Skipped. ${reason}\n`);
  if (process.env.CI !== 'true') return { passed: 0, failed: 0, skipped: 1 };
  log.write('Under CI=true a skipped suite is a failure.\n');
  return { passed: 0, failed: 1, skipped: 0 };
}

async function runStep(step, log) {
  const reason = step.missing?.();
  if (reason) return skip(log, reason);
  const { status, output } = await runCommand(step, log);
  if (status === SKIPPED && count(output, 'failing') === 0) return skip(log);
  if (!step.isMocha) return { passed: 0, failed: status === 0 ? 0 : 1, skipped: 0 };
  const passed = count(output, 'passing');
  // A suite that crashed, or ran nothing, reports no failure of its own.
  const failed = count(output, 'failing') || (status !== 0 || passed === 0 ? 1 : 0);
  return { passed, failed, skipped: count(output, 'pending') };
}

/** Starts each step as soon as it may. Returns by name its log, which ends when the step does, and its result. */
function startSteps(names) {
  const runs = new Map();
  for (const [name, step] of Object.entries(STEPS)) {
    if (!names.includes(name)) continue;
    const log = new PassThrough();
    const earlier = (step.after ?? []).map((other) => runs.get(other)?.result);
    const result = Promise.all(earlier).then(() => runStep(step, log));
    runs.set(name, { log, result: result.finally(() => log.end()) });
  }
  return runs;
}

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(STEPS);
const unknown = names.find((name) => !Object.hasOwn(STEPS, name));
if (unknown) {
  console.error(`No step is called "${unknown}". The steps are: ${Object.keys(STEPS).join(', ')}.`);
  process.exit(2);
}

if (names.includes('pack')) install();
else installAndBuild();
useMemoryForTemporaryFiles();
const total = { passed: 0, failed: 0, skipped: 0 };
const failedSteps = [];
for (const [name, run] of startSteps(names)) {
  console.log(`\n== ${name}`);
  run.log.pipe(process.stdout, { end: false });
  const [result] = await Promise.all([run.result, finished(run.log)]);
  for (const key of Object.keys(total)) total[key] += result[key];
  if (result.failed > 0) failedSteps.push(name);
}
if (failedSteps.length > 0) console.log(`\nFailed steps: ${failedSteps.join(', ')}`);
console.log(`\n${total.passed} passed, ${total.failed} failed${total.skipped ? `, ${total.skipped} skipped` : ''}`);
process.exitCode = total.failed > 0 ? 1 : 0;
