// Scores the graph against the calls that were really made while each corpus's tests ran. ./score.mjs has the rules.
//   npm run bench -- runs [corpus...] [--misses N]
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { printTable, readGzip, withEngine } from '../support.mjs';
import { formatReport, score } from './score.mjs';

const LEAST_BOUND = { wagtail: 0.88, beautifulsoup: 0.85 };
const MOST_UNSEEN = 0.35;

const { values, positionals } = parseArgs({ allowPositionals: true, options: { misses: { type: 'string' } } });
const unknown = positionals.find((corpus) => !Object.hasOwn(LEAST_BOUND, corpus));
if (unknown) {
  console.error(`There is no corpus "${unknown}". Choose from: ${Object.keys(LEAST_BOUND).join(', ')}.`);
  process.exit(2);
}

async function measure(corpus) {
  const truth = JSON.parse(readGzip(new URL(`data/${corpus}.runs.json.gz`, import.meta.url)));
  return withEngine(corpus, async (engine, root) => {
    const exported = await engine.ask('export', { format: 'jsonl', possible: true });
    const lines = Buffer.from(exported).toString().trim().split('\n');
    const sources = {};
    const sourceLine = (file, line) =>
      (sources[file] ??= fs.readFileSync(path.join(root, file), 'utf8').split('\n'))[line - 1] ?? '';
    const records = lines.map((line) => JSON.parse(line));
    return score(truth, records, sourceLine, { misses: Number(values.misses ?? 0) });
  });
}

const table = [['Corpus', 'Calls that ran', 'Bound', 'Of methods', 'Of values', 'Unseen for each seen']];
for (const corpus of positionals.length ? positionals : Object.keys(LEAST_BOUND)) {
  const result = await measure(corpus);
  if (values.misses) console.log(`${corpus}\n${formatReport(result)}\n`);
  const { pairs, bound, kinds, flood } = result;
  const shares = [bound, kinds.method.bound, kinds.value.bound, flood.bound.perSeen];
  table.push([corpus, pairs, ...shares.map((share) => share.toFixed(3))]);
  if (bound >= LEAST_BOUND[corpus] && flood.bound.perSeen <= MOST_UNSEEN) continue;
  console.error(`${corpus} misses its goal: ${LEAST_BOUND[corpus]} bound with at most ${MOST_UNSEEN} unseen.`);
  process.exitCode = 1;
}
printTable(table);
