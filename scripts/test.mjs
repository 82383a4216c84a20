// npm test [-- STEP...]: every check, or the named ones. Ends with the line `N passed, N failed`.
import { spawn } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { stripVTControlCharacters } from 'node:util';
import { CHROMIUM_HINT, findChromium } from './lib/chromium.mjs';
import { installAndBuild, root, SKIPPED } from './lib/project.mjs';

const STEPS = {
  lint: { command: 'npm run --silent lint' },
  types: { command: 'npm run --silent typecheck' },
  unit: { command: `npx mocha --parallel --jobs ${availableParallelism()}`, isMocha: true },
  // Packing builds dist/ again, so no other test may run beside it.
  pack: { command: 'npx mocha --no-config --require tsx test/package/npm.test.ts', isMocha: true },
  page: {
    command: 'npx mocha --config test/webview/.mocharc.json',
    isMocha: true,
    missing: () => (findChromium() ? undefined : CHROMIUM_HINT),
  },
  editor: { command: 'node test/editor/run.mjs', isMocha: true },
};

function runAndEcho(command) {
  return new Promise((resolve) => {
    const child = spawn(command, { cwd: root, shell: true, stdio: ['ignore', 'pipe', 'inherit'] });
    let output = '';
    child.stdout.setEncoding('utf8').on('data', (text) => {
      output += text;
      process.stdout.write(text);
    });
    child.on('close', (status) => resolve({ status, output: stripVTControlCharacters(output) }));
  });
}

/** Adds up the closing lines of mocha's reports. */
function count(output, word) {
  const lines = output.matchAll(new RegExp(`^ +(\\d+) ${word}\\b`, 'gm'));
  return [...lines].reduce((sum, [, number]) => sum + Number(number), 0);
}

function skip(reason) {
  if (reason) console.log(`Skipped. ${reason}`);
  if (process.env.CI !== 'true') return { passed: 0, failed: 0, skipped: 1 };
  console.log('Under CI=true a skipped suite is a failure.');
  return { passed: 0, failed: 1, skipped: 0 };
}

async function runStep({ command, isMocha, missing }) {
  const reason = missing?.();
  if (reason) return skip(reason);
  const { status, output } = await runAndEcho(command);
  if (status === SKIPPED && count(output, 'failing') === 0) return skip();
  if (!isMocha) return { passed: 0, failed: status === 0 ? 0 : 1, skipped: 0 };
  const passed = count(output, 'passing');
  // A suite that crashed, or ran nothing, reports no failure of its own.
  const failed = count(output, 'failing') || (status !== 0 || passed === 0 ? 1 : 0);
  return { passed, failed, skipped: count(output, 'pending') };
}

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(STEPS);
const unknown = names.find((name) => !Object.hasOwn(STEPS, name));
if (unknown) {
  console.error(`No step is called "${unknown}". The steps are: ${Object.keys(STEPS).join(', ')}.`);
  process.exit(2);
}

installAndBuild();
const total = { passed: 0, failed: 0, skipped: 0 };
const failedSteps = [];
for (const name of names) {
  console.log(`\n== ${name}`);
  const result = await runStep(STEPS[name]);
  for (const key of Object.keys(total)) total[key] += result[key];
  if (result.failed > 0) failedSteps.push(name);
}
if (failedSteps.length > 0) console.log(`\nFailed steps: ${failedSteps.join(', ')}`);
console.log(`\n${total.passed} passed, ${total.failed} failed${total.skipped ? `, ${total.skipped} skipped` : ''}`);
process.exitCode = total.failed > 0 ? 1 : 0;
