// Scores the call edges against the compilers' own bindings, and fails if a score is below the one in scores.json.
//   run.mjs [corpus...] [--misses N] [--false N] [--save]
// --save makes this run's scores the new minimums and rewrites the table in docs/accuracy.md.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { installAndBuild, root } from '../../scripts/lib/project.mjs';
import { fetchCorpus } from '../corpora/fetch.mjs';
import { formatReport, loadTruth, readJsonLines, score } from './score.mjs';

const scoresFile = fileURLToPath(new URL('scores.json', import.meta.url));
const docsFile = path.join(root, 'docs/accuracy.md');
const MEASURES = ['precision', 'recall'];

function measure(corpus, examples) {
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'blast-radius-accuracy-'));
  try {
    const out = path.join(scratch, 'graph.jsonl');
    const args = ['export', '--format', 'jsonl', '--out', out, '--root', fetchCorpus(corpus), '--cache', scratch];
    execFileSync(process.execPath, [path.join(root, 'dist/cli.js'), ...args], {
      stdio: ['ignore', 'ignore', 'inherit'],
    });
    return score(loadTruth(corpus), readJsonLines(out), examples);
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}

function tableOf(scores) {
  const rows = Object.entries(scores).map(([corpus, { language, judge, sites, precision, recall }]) => [
    corpus,
    language,
    judge,
    sites.toLocaleString('en'),
    precision.toFixed(4),
    recall.toFixed(4),
  ]);
  const all = [['Corpus', 'Language', 'Bound by', 'Call sites', 'Precision', 'Recall'], ...rows];
  const widths = all[0].map((_, column) => Math.max(...all.map((row) => row[column].length)));
  const lines = [all[0], widths.map((width) => '-'.repeat(width)), ...rows];
  return lines.map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`).join('\n');
}

const text = { type: 'string' };
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { misses: text, false: text, save: { type: 'boolean' } },
});
const saved = JSON.parse(fs.readFileSync(scoresFile, 'utf8'));
const unknown = positionals.find((corpus) => !(corpus in saved));
if (unknown) {
  console.error(`There is no corpus "${unknown}". Choose from: ${Object.keys(saved).join(', ')}.`);
  process.exit(2);
}
installAndBuild();

const measured = {};
const drops = [];
for (const corpus of positionals.length ? positionals : Object.keys(saved)) {
  const result = measure(corpus, { misses: Number(values.misses ?? 0), falseClaims: Number(values.false ?? 0) });
  if (values.misses || values.false) console.log(`${corpus}\n${formatReport(result)}\n`);
  measured[corpus] = { ...saved[corpus], sites: result.site.expected };
  for (const name of MEASURES) {
    measured[corpus][name] = Math.floor((result.site[name] ?? 0) * 1e4) / 1e4;
    if (measured[corpus][name] < saved[corpus][name])
      drops.push(`${corpus}: ${name} fell from ${saved[corpus][name]} to ${measured[corpus][name]}`);
  }
}
console.log(tableOf(measured));

if (values.save) {
  const all = { ...saved, ...measured };
  fs.writeFileSync(scoresFile, `${JSON.stringify(all, null, 2)}\n`);
  fs.writeFileSync(
    docsFile,
    fs.readFileSync(docsFile, 'utf8').replace(/^\| Corpus +\| Language .*(\n\|.*)+/m, tableOf(all)),
  );
} else if (drops.length) {
  console.error(drops.join('\n'));
  process.exitCode = 1;
}
