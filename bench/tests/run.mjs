// Scores the test files that `tests` selects for a function against those that really executed it.
//   npm run bench -- tests [corpus...] [--sample 300] [--misses N]
// hedgedoc and fastapi-template are read from clones: see ../corpora/fetch.mjs.
//
// data/<corpus>.tests.json.gz was traced from real test runs by the programs in oracles/:
//   {"testFiles":["path",...],"functions":[{"file","name","line","tests":[indexes into testFiles]}]}
import { parseArgs } from 'node:util';
import { mean, printTable, readGzip, seededSample, withEngine } from '../support.mjs';

const LEAST_RECALL = 0.99;
const MOST_SELECTED = { networkx: 0.3, 'redux-toolkit': 0.55, hedgedoc: 0.55, 'fastapi-template': 1, wagtail: 1 };

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { sample: { type: 'string', default: '300' }, misses: { type: 'string', default: '0' } },
});

/** A target that is refused selects nothing. Files that the trace did not run are not counted. */
async function scoreEach(engine, { testFiles }, functions, safe) {
  const rows = [];
  for (const { file, line, name, tests } of functions) {
    const target = `${file}:${line}`;
    const answer = await engine.ask('tests', { targets: [target], safe }).catch(() => ({ testFiles: [] }));
    const chosen = new Set(answer.testFiles);
    const missed = tests.map((index) => testFiles[index]).filter((path) => !chosen.has(path));
    const selected = testFiles.filter((path) => chosen.has(path)).length / testFiles.length;
    rows.push({ target, name, missed, selected, recall: 1 - missed.length / tests.length });
  }
  return rows;
}

const table = [['Corpus', 'Selection', 'Recall', 'Nothing missed', 'Share of the suite', 'Ideal share']];
for (const corpus of positionals.length ? positionals : Object.keys(MOST_SELECTED)) {
  const truth = JSON.parse(readGzip(new URL(`data/${corpus}.tests.json.gz`, import.meta.url)));
  const functions = seededSample(truth.functions, Number(values.sample), ({ file, line }) => `${file}:${line}`);
  const ideal = mean(functions, ({ tests }) => tests.length / truth.testFiles.length);
  await withEngine(corpus, async (engine) => {
    for (const safe of [false, true]) {
      const rows = await scoreEach(engine, truth, functions, safe);
      const [recall, selected] = [mean(rows, (row) => row.recall), mean(rows, (row) => row.selected)];
      const figures = [recall, mean(rows, (row) => Number(!row.missed.length)), selected, ideal];
      table.push([corpus, safe ? '`--safe`' : 'default', ...figures.map((figure) => figure.toFixed(3))]);
      if (safe) continue;
      const worst = rows.filter((row) => row.missed.length).sort((a, b) => a.recall - b.recall);
      for (const { target, name, missed } of worst.slice(0, Number(values.misses))) {
        console.log(`${target} ${name}: missed ${missed.length}, such as ${missed[0]}`);
      }
      if (recall >= LEAST_RECALL && !(selected > MOST_SELECTED[corpus])) continue;
      console.error(
        `${corpus} misses its goal: recall ${LEAST_RECALL} with at most ${MOST_SELECTED[corpus]} selected.`,
      );
      process.exitCode = 1;
    }
  });
}
printTable(table);
