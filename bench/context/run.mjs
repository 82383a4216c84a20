// How many of the call sites that the compiler found for a function are in that function's prompt.
//   npm run bench -- context [corpus...] [--sample 300] [--misses N]
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { mean, printTable, readGzip, seededSample, withEngine } from '../support.mjs';

const BUDGETS = [2000, 8000];
const LEAST_SHARE_AT_LARGEST_BUDGET = 0.95;
const FUNCTION_KINDS = new Set(['function', 'method']);

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { sample: { type: 'string', default: '300' }, misses: { type: 'string', default: '0' } },
});
const count = (text) => countTokens(text, { disallowedSpecial: new Set() });
const percentile = (numbers, share) => numbers.toSorted((a, b) => a - b)[Math.floor(numbers.length * share)];

/** The called declarations, each with its sites. Of overloads, a site belongs to the last, which has the body. */
function calledDeclarations(corpus) {
  const declarations = new Map();
  const lines = readGzip(new URL(`../accuracy/data/${corpus}.calls.jsonl.gz`, import.meta.url)).split('\n');
  for (const { file, line, targets } of lines.filter(Boolean).map((text) => JSON.parse(text))) {
    const target = targets.at(-1);
    if (!target) continue;
    const key = `${target.file}:${target.line}`;
    if (!declarations.has(key)) declarations.set(key, { ...target, key, sites: [] });
    declarations.get(key).sites.push({ file, line });
  }
  return [...declarations.values()];
}

/** A seeded sample of those that are functions or methods. The rest are classes, and variables that are called. */
async function sampleFunctions(engine, corpus) {
  const sample = [];
  for (const declaration of seededSample(calledDeclarations(corpus), Infinity, ({ key }) => key)) {
    const answer = await engine.ask('impact', { targets: [declaration.key], depth: 1 }).catch(() => undefined);
    const [origin] = answer?.origins ?? [];
    if (origin?.name === declaration.name && FUNCTION_KINDS.has(origin.kind)) sample.push(declaration);
    if (sample.length === Number(values.sample)) break;
  }
  return sample;
}

/** Read from the prompt's text, as a model would read it. */
function shownLines(text) {
  const shown = new Set();
  let file;
  for (const line of text.split('\n')) {
    file = /^## `(.+)`$/.exec(line)?.[1] ?? file;
    if (/^\d+: /.test(line)) shown.add(`${file}:${parseInt(line)}`);
  }
  return shown;
}

async function measure(engine, { key, name, sites }, budget) {
  const { text } = await engine.ask('context', { targets: [key], budget });
  const shown = shownLines(text);
  const missed = sites.map(({ file, line }) => `${file}:${line}`).filter((site) => !shown.has(site));
  return { key, name, missed, share: 1 - missed.length / sites.length, tokens: count(text) };
}

const table = [
  [
    'Corpus',
    'Budget',
    'Call sites shown',
    'Mean tokens',
    'Over budget',
    'Calling files in full: mean, 95th percentile',
  ],
];
for (const corpus of positionals.length ? positionals : ['theia', 'django']) {
  await withEngine(corpus, async (engine, root) => {
    const functions = await sampleFunctions(engine, corpus);
    const filesOf = ({ sites }) => [...new Set(sites.map(({ file }) => file))];
    const sizes = new Map(
      [...new Set(functions.flatMap(filesOf))].map((file) => [
        file,
        count(fs.readFileSync(path.join(root, file), 'utf8')),
      ]),
    );
    const inFull = functions.map((each) => filesOf(each).reduce((sum, file) => sum + sizes.get(file), 0));
    for (const budget of BUDGETS) {
      const rows = [];
      for (const each of functions) rows.push(await measure(engine, each, budget));
      const share = mean(rows, (row) => row.share);
      const over = rows.filter(({ tokens }) => tokens > budget).length;
      const comparison = `${mean(inFull, Number).toFixed(0)}, ${percentile(inFull, 0.95)}`;
      table.push([corpus, budget, share.toFixed(3), mean(rows, ({ tokens }) => tokens).toFixed(0), over, comparison]);
      const isLargest = budget === BUDGETS.at(-1);
      if (over || (isLargest && share < LEAST_SHARE_AT_LARGEST_BUDGET)) process.exitCode = 1;
      const misses = isLargest ? rows.filter(({ missed }) => missed.length).slice(0, Number(values.misses)) : [];
      for (const { key, name, missed } of misses)
        console.log(`${key} ${name}: missed ${missed.length}, such as ${missed[0]}`);
    }
  });
}
printTable(table);
if (process.exitCode)
  console.error(`A prompt is over its budget, or shows less than ${LEAST_SHARE_AT_LARGEST_BUDGET} of the sites.`);
