// Asks real questions of the corpora, and times them beside a cold index: node bench/flow/run.mjs [corpus...]

import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { require as load } from 'tsx/cjs/api';
import { fetchCorpus } from '../corpora/fetch.mjs';

const here = path.dirname(fileURLToPath(import.meta.url));
const { createEngine } = load('../../src/engine/engine.ts', import.meta.url);
const questions = JSON.parse(fs.readFileSync(path.join(here, 'questions.json'), 'utf8'));

/** CPU time counts every thread. */
async function timed(work) {
  const [start, usage] = [performance.now(), process.cpuUsage()];
  const result = await work();
  const { user, system } = process.cpuUsage(usage);
  return { result, time: `${Math.round(performance.now() - start)} ms (CPU ${Math.round((user + system) / 1000)})` };
}

for (const corpus of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(questions)) {
  const root = fetchCorpus(corpus);
  const cacheFolder = fs.mkdtempSync(path.join(os.tmpdir(), 'blast-radius-flow-'));
  const engine = createEngine({ root, cacheFolder, assetsFolder: path.join(here, '../../dist'), useGit: true });
  console.log(`${corpus}: cold index ${(await timed(() => engine.ask('index', {}))).time}`);
  for (const [source, sink] of questions[corpus]) {
    const ask = () => timed(() => engine.ask('flow', { source, sink }));
    const [first, again] = [await ask(), await ask()];
    console.log(`  ${first.result.verdict} ${source} -> ${sink}\n    first ${first.time}, again ${again.time}`);
  }
  await engine.dispose();
  fs.rmSync(cacheFolder, { recursive: true });
}
