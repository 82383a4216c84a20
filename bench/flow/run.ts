// Asks real questions of the corpora, and times them beside a cold index: npx tsx bench/flow/run.ts [corpus...]
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { createEngine } from '../../src/engine/engine';
import questions from './questions.json';

/** CPU time counts every thread. */
async function timed<T>(work: () => Promise<T>): Promise<{ result: T; time: string }> {
  const [start, usage] = [performance.now(), process.cpuUsage()];
  const result = await work();
  const { user, system } = process.cpuUsage(usage);
  return { result, time: `${Math.round(performance.now() - start)} ms (CPU ${Math.round((user + system) / 1000)})` };
}

async function main(chosen: string[]): Promise<void> {
  for (const [corpus, pairs] of Object.entries(questions)) {
    if (chosen.length && !chosen.includes(corpus)) continue;
    const fetch = path.join(__dirname, '../corpora/fetch.mjs');
    const root = execFileSync(process.execPath, [fetch, corpus], { encoding: 'utf8' }).trim();
    const cacheFolder = fs.mkdtempSync(path.join(os.tmpdir(), 'blast-radius-flow-'));
    const engine = createEngine({ root, cacheFolder, assetsFolder: path.join(__dirname, '../../dist'), useGit: true });
    console.log(`${corpus}: cold index ${(await timed(() => engine.ask('index', {}))).time}`);
    for (const [source, sink] of pairs) {
      const first = await timed(() => engine.ask('flow', { source: source!, sink }));
      const again = await timed(() => engine.ask('flow', { source: source!, sink }));
      console.log(`  ${first.result.verdict} ${source} -> ${sink}\n    first ${first.time}, again ${again.time}`);
    }
    await engine.dispose();
    fs.rmSync(cacheFolder, { recursive: true });
  }
}

void main(process.argv.slice(2));
