import assert from 'node:assert/strict';
import fs from 'node:fs';
import fc from 'fast-check';
import type { JoinResults } from '../../src/graph/rows';
import { joinCallbacks, MAX_FUNCTIONS } from '../../src/indexing/joins/callbacks';
import { RowSet } from '../../src/indexing/joins/row-set';
import { CacheSaver } from '../../src/store/saver';
import { describeIndex } from '../support/describe-index';
import { openDatabase, snapshotOf, TestProject, writeFiles } from '../support/project';
import { anyEdit, anyProgram, CARRIERS, filesOf, JOBS, run } from './callback-programs';

const RUNS = { seed: 1, numRuns: 15 };
const FILES = {
  'retry.ts': 'export function retry(job: () => void) { job(); }',
  'app.ts': "import { retry } from './retry';\nfunction load() {}\nfunction save() {}\nretry(load);",
};

describe('the join stage', () => {
  for (const dialect of ['ts', 'py'] as const) {
    it(`gives the edges of a cold index after edits that change or move rows, and after a restart (${dialect})`, async () => {
      const steps = fc.array(fc.tuple(anyEdit, fc.constantFrom('ask', 'ask', 'later', 'restart')), { minLength: 5 });
      const property = fc.asyncProperty(anyProgram, steps, async (program, edits) => {
        const project = new TestProject(filesOf(program, dialect));
        let indexer = project.newIndexer();
        describeIndex(await indexer.refresh());
        for (const [edit, delivery] of edits) {
          if (delivery === 'restart') {
            const index = indexer.takeUnstored();
            if (index) await new CacheSaver(project.options).save(index);
            indexer = project.newIndexer();
            describeIndex(await indexer.refresh());
          }
          indexer.invalidate(writeFiles(project.root, filesOf((program = edit(program)), dialect)));
          const updated = await indexer.refresh();
          if (delivery !== 'later') assert.deepEqual(describeIndex(updated), describeIndex(await project.snapshot()));
        }
        assert.deepEqual(project.log, []);
      });
      await fc.assert(property, { ...RUNS, numRuns: 8 });
    });

    it(`makes \`path\` and \`flow\` agree on the calls of passed functions (${dialect})`, async () => {
      const seen = new Set<string>();
      const property = fc.asyncProperty(anyProgram, async (program) => {
        const { engine } = new TestProject(filesOf(program, dialect));
        const id = (name: string, file = name) => `${file}.${dialect}#${name}`;
        const path = (from: string, to: string) => engine.ask('path', { from, to });
        const runs = program.callers.map((caller) => ({ ...caller, ...run(program, caller.to, caller.position) }));
        for (const job of JOBS) {
          const sink = id(`sink${job}`, `job${job}`);
          const own = runs.filter((each) => each.job === job);
          for (const carrier of CARRIERS) {
            const { verdict } = await path(id(`carrier${carrier}`), sink);
            assert.equal(
              verdict === 'FOUND',
              own.some(({ carrying }) => carrying.has(carrier)),
            );
          }
          for (const [index, caller] of runs.entries()) {
            const flow = await engine.ask('flow', { source: id(`secret${index}`, `caller${index}`), sink });
            seen.add(flow.verdict);
            if (caller.job === job && caller.calling.size) assert.equal(flow.verdict, 'FOUND');
            // A caller depends on its own job, and never surely on one that another caller passes.
            assert.equal((await path(id(`caller${index}`), sink)).verdict === 'FOUND', caller.job === job);
            // Wherever the value steps from a carrier into a job, that carrier calls the job.
            for (const [at, step] of flow.verdict === 'FOUND' ? flow.steps.entries() : []) {
              const before = flow.steps[at - 1]?.id;
              if (step.id !== id(`job${job}`) || !before?.startsWith('carrier')) continue;
              const { steps } = await path(before, step.id);
              assert.deepEqual(
                steps.map(({ relation, channel }) => [relation, channel]),
                [['calls', 'callback']],
              );
              seen.add('indirect');
            }
          }
        }
        await engine.dispose();
      });
      await fc.assert(property, RUNS);
      assert.ok(seen.has('indirect') && seen.size > 2, [...seen].join());
    });
  }

  it('gives the same edges in any order of the files, and none for a parameter past the limit', async () => {
    const property = fc.asyncProperty(anyProgram, fc.integer({ min: 1, max: 3 }), async (program, limit) => {
      const files = (await snapshotOf(filesOf(program, 'ts'))).graph.files();
      const [forwards, backwards] = [files, files.toReversed()].map((each) =>
        joinCallbacks(new RowSet(each, 'callback'), limit),
      );
      assert.deepEqual(forwards, backwards);

      const expected = program.carriers.flatMap((body, carrier) =>
        body.flatMap(({ kind, parameter }) => {
          // With this call alone, the callers whose job is run are those that reach this parameter.
          const carriers = program.carriers.map((each, index) =>
            each.filter((other) => other.kind !== 'calls' || (index === carrier && other.parameter === parameter)),
          );
          const callers = program.callers.filter(
            ({ to, position }) => run({ ...program, carriers }, to, position).calling.size,
          );
          const jobs = [...new Set(callers.map(({ job }) => job))];
          return kind === 'calls' && jobs.length <= limit ? jobs.map((job) => `carrier${carrier} job${job}`) : [];
        }),
      );
      const calls = forwards.edges.filter(({ kind }) => kind === 'calls');
      assert.deepEqual(
        new Set(calls.map(({ from, to }) => `${from.split('#')[1]} ${to.split('#')[1]}`)),
        new Set(expected),
      );
    });
    await fc.assert(property, { ...RUNS, numRuns: 40 });
  });

  it('leaves a gap where more functions are passed than it follows', async () => {
    const jobs = Array.from({ length: MAX_FUNCTIONS + 1 }, (_, n) => `job${n}`);
    const { engine } = new TestProject({
      'a.ts': `function retry(job: () => void) { job(); }\n${jobs.map((job) => `function ${job}() {}\nretry(${job});\n`).join('')}`,
      'A.java': `interface Job { void go(); }\nclass A { void again(Job job) { job.go(); }\n${jobs.map((job) => `void ${job}() {}\nvoid pass${job}() { again(this::${job}); }\n`).join('')}}`,
    });
    assert.equal((await engine.ask('path', { from: 'retry', to: 'a.ts#job0' })).verdict, 'UNKNOWN');
    assert.equal((await engine.ask('path', { from: 'A.again', to: 'A.java#A.job0' })).verdict, 'UNKNOWN');
    assert.equal((await engine.ask('impact', { targets: ['a.ts#job0'] })).radius.open, true);
    await engine.dispose();
  });

  it('starts warm from the saved edges, without joining again', async () => {
    const project = new TestProject(FILES);
    const indexer = project.newIndexer();
    await indexer.refresh();
    const index = indexer.takeUnstored()!;
    // Only a start that trusts what was saved can come up with an edge that the rows do not give.
    const { joined } = index.manifest as { joined: JoinResults };
    joined.callback!.edges[0].to = 'app.ts#save';
    await new CacheSaver(project.options).save(index);
    const { graph } = await project.newIndexer().refresh();
    assert.equal(graph.node('retry.ts#retry')!.indirectOutgoing[0].to.symbol.name, 'save');
  });

  it('has its edges in the tables of the cache and of an export, and in the count of an index', async () => {
    const project = new TestProject(FILES);
    await project.engine.ask('index', {});
    await project.engine.dispose();
    writeFiles(project.root, { 'app.ts': FILES['app.ts'].replace('(load)', '(save)') });
    const engine = project.newEngine();
    const { edges } = await engine.ask('index', {});
    const exported = (await engine.ask('export', { format: 'sqlite' })) as Uint8Array;
    await engine.dispose();
    for (const bytes of [exported, fs.readFileSync(`${project.options.cacheFolder}/blast-radius.sqlite`)]) {
      const database = await openDatabase(bytes);
      const rows = (sql: string) => database.exec(sql)[0].values.map(String);
      assert.deepEqual(rows("SELECT * FROM named_edges WHERE file = 'retry.ts'"), [
        'calls,retry.ts#retry,app.ts#save,likely,retry.ts,[[1,42]]',
      ]);
      assert.deepEqual(rows('SELECT channel FROM joined_edges'), ['callback']);
      assert.deepEqual(rows('SELECT count(*) FROM named_edges'), [`${edges}`]);
      database.close();
    }
  });

  it('runs no join for an edit that keeps the rows which it read, and yet moves the sites', async () => {
    const indexer = new TestProject(FILES).newIndexer();
    const edit = async (path: string, text: string) => {
      indexer.setUnsaved(path, text);
      const { graph } = await indexer.refresh();
      const calls = graph.node('retry.ts#retry')!.indirectOutgoing.map(({ to, sites }) => `${to.symbol.name} ${sites}`);
      return { result: graph.joined.callback, calls };
    };
    const first = await edit('retry.ts', FILES['retry.ts']);
    const moved = await edit(
      'retry.ts',
      'function log() {}\nexport function retry(job: () => void) {\n  log();\n  job();\n}',
    );
    const unrelated = await edit('app.ts', `function show(x) {}\nfunction log(x) { show(x); }\n${FILES['app.ts']}`);
    const changed = await edit('app.ts', FILES['app.ts'].replace('(load)', '(save)'));
    assert.deepEqual([first.calls, moved.calls, changed.calls], [['load 1,42'], ['load 4,3'], ['save 4,3']]);
    assert.equal(moved.result, first.result);
    assert.equal(unrelated.result, first.result);
  });
});
