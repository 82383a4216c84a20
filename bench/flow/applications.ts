// Asks a maintainer's questions of real applications, and compares each verdict with its label. Exits 1 on a wrong one.
//   npx tsx bench/flow/applications.ts CLONE...
// A clone's folder has the application's name in applications.json or held-out.json, which also give the commit that was read.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { startEngine } from '../../src/engine/client';

interface Question {
  source: string;
  sink: string;
  expected: string;
}

type Applications = Partial<Record<string, { questions: Question[] }>>;

const read = (file: string): Applications =>
  (JSON.parse(fs.readFileSync(path.join(__dirname, file), 'utf8')) as { applications: Applications }).applications;

const applications = { ...read('applications.json'), ...read('held-out.json') };

async function score(root: string): Promise<void> {
  const name = path.basename(root);
  const questions = applications[name]?.questions;
  if (!questions)
    throw new Error(`There are no questions for ${name}, only for ${Object.keys(applications).join(', ')}.`);
  const cacheFolder = fs.mkdtempSync(path.join(os.tmpdir(), 'blast-radius-bench-'));
  const engine = startEngine({ root, cacheFolder, assetsFolder: path.join(__dirname, '../../dist'), useGit: true });
  try {
    const counts = { right: 0, wrong: 0, unknown: 0 };
    for (const { source, sink, expected } of questions) {
      const { verdict } = await engine.ask('flow', { source, sink });
      counts[verdict === expected ? 'right' : verdict === 'UNKNOWN' ? 'unknown' : 'wrong']++;
      if (verdict !== expected) console.log(`  ${verdict}, labelled ${expected}: ${source} to ${sink}`);
    }
    console.log(`${name}: ${counts.right} right, ${counts.wrong} wrong, ${counts.unknown} UNKNOWN`);
    if (counts.wrong) process.exitCode = 1;
  } finally {
    await engine.dispose();
    fs.rmSync(cacheFolder, { recursive: true, force: true });
  }
}

async function main(clones: string[]): Promise<void> {
  for (const clone of clones) await score(path.resolve(clone));
}

void main(process.argv.slice(2));
