import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { FlowAnalysis } from '../../../src/analysis/flow/analysis';
import type { FlowAnswer, FlowEnds } from '../../../src/analysis/flow/model';
import { UnparsableError } from '../../../src/syntax/limits';
import { inProcessJobs, temporaryFolder, TestProject } from '../../support/project';

const FILES = `
  -- config.ts --
  export function key() { return process.env.KEY; }
  export const names = [key()];
  -- audit.ts --
  export function record(line: string) { console.log(line); }
  -- shapes.ts --
  import { record } from './audit';
  export class Box { constructor(public v) {} open(to) { to.take(this.v); } }
  export class Taker { take(v) { record(v); } }
  -- main.ts --
  import { record } from './audit';
  import * as config from './config';
  import { Box } from './shapes';
  export function start(to) {
    const key = config.key();
    new Box(key).open(to);
    [key].forEach((each) => record(each));
    JSON.stringify(config);
  }
  -- other.ts --
  export function unrelated(v) { return v; }
`;
const TO_LOG = { source: 'key', sink: 'io:log' };
const QUESTIONS = [
  TO_LOG,
  { source: 'key' },
  { source: 'names' },
  { source: 'io:env:KEY', sink: 'Taker.take' },
  { source: 'unrelated', sink: 'io:log' },
];

/** One engine's analysis, which says what it lowers. */
function analysisOf(project: TestProject, options = {}, unparsable = '') {
  const analysis = new FlowAnalysis({ ...project.options, ...options });
  const indexer = project.newIndexer();
  return async (ends: FlowEnds) => {
    const lowered: string[] = [];
    indexer.invalidate();
    const answer = await analysis.answer(await indexer.refresh(), ends, (file, text) => {
      lowered.push(file);
      return file === unparsable
        ? Promise.reject(new UnparsableError('too deep'))
        : inProcessJobs.run('lower', file, text);
    });
    return { answer, lowered: lowered.sort() };
  };
}

describe('what data flow keeps between questions', () => {
  it('lowers only the files that the value reaches, once for each content', async () => {
    const project = new TestProject(FILES);
    const lowered = async () => (await analysisOf(project)(TO_LOG)).lowered;
    assert.deepEqual(await lowered(), ['audit.ts', 'config.ts', 'main.ts', 'shapes.ts']);
    assert.deepEqual(await lowered(), []);
    const folder = path.join(project.options.cacheFolder, 'flow');
    for (const name of fs.readdirSync(folder)) fs.truncateSync(path.join(folder, name), 60);
    assert.equal((await lowered()).length, 4);
    project.write({ 'audit.ts': 'export function record(line: string) {}' });
    assert.deepEqual(await lowered(), ['audit.ts']);
  });

  it('keeps what an engine has lowered for its next question', async () => {
    const { engine, options } = new TestProject(FILES);
    const folder = path.join(options.cacheFolder, 'flow');
    await engine.ask('flow', TO_LOG);
    fs.rmSync(folder, { recursive: true });
    assert.equal((await engine.ask('flow', TO_LOG)).verdict, 'FOUND');
    assert.ok(!fs.existsSync(folder), 'A file was lowered again.');
    await engine.dispose();
  });

  it('lowers the whole workspace in the first question of a long-lived engine, unless it is large', async () => {
    const lowered = async (limits = {}) =>
      (await analysisOf(new TestProject(FILES), { isLongLived: true, limits })(TO_LOG)).lowered;
    assert.ok((await lowered()).includes('other.ts'));
    assert.ok(!(await lowered({ preparedLines: 10 })).includes('other.ts'));
  });

  it('answers alike whatever was asked before, at any limit of the search', async () => {
    const project = new TestProject(FILES);
    for (const tasks of [2, 5, 8, 11, 14, 17, 20, 25, 30, 40, undefined]) {
      const prepared = analysisOf(project, { isLongLived: true, limits: { tasks } });
      await prepared(QUESTIONS.at(-1)!);
      for (const ends of QUESTIONS) {
        const fresh = analysisOf(project, { cacheFolder: temporaryFolder(), limits: { tasks } });
        assert.deepEqual((await prepared(ends)).answer, (await fresh(ends)).answer);
      }
    }
  });

  it('is UNKNOWN at the limit of the search', async () => {
    const project = new TestProject(FILES);
    const verdict = async (tasks?: number) => (await analysisOf(project, { limits: { tasks } })(TO_LOG)).answer.verdict;
    assert.deepEqual([await verdict(), await verdict(3)], ['FOUND', 'UNKNOWN']);
  });

  const lines = (count: number, line: (index: number) => string) =>
    Array.from({ length: count }, (_, index) => line(index)).join('\n');
  const KEY_TO_LOG = { source: 'io:env:KEY', sink: 'io:log' };

  it('finds a long path beside a function that the value enters in many ways', async () => {
    const project = new TestProject({
      'main.js': `
        function churn(box) { ${lines(60, (index) => `const copy${index} = box;`)} }
        ${lines(30, (index) => `function hop${index}(value) { hop${index + 1}(value); }`)}
        function hop30(value) { console.log(value); }
        const key = process.env.KEY;
        ${lines(60, (index) => `churn({ field${index}: key });`)}
        hop0(key);`,
    });
    assert.equal((await analysisOf(project, { limits: { tasks: 1500 } })(KEY_TO_LOG)).answer.verdict, 'FOUND');
  });

  it('stops sooner once it has a gap, but not for a forbidden pair', async () => {
    const verdict = async (before: string, forbidden: object[]) => {
      const project = new TestProject({
        '.blast-radius.json': JSON.stringify({ flow: { forbidden } }),
        'main.js': `
          function key() { return process.env.KEY; }
          export function run() {
            const v0 = key();
            ${before}
            ${lines(3500, (index) => `const v${index + 1} = v${index} + 1;`)}
            console.log(v3500);
          }`,
      });
      return (await analysisOf(project)(TO_LOG)).answer.verdict;
    };
    assert.deepEqual(
      [await verdict('', []), await verdict('eval(v0);', []), await verdict('eval(v0);', [TO_LOG])],
      ['FOUND', 'UNKNOWN', 'FOUND'],
    );
  });

  it('keeps lowered files in memory up to its bound', async () => {
    const loweredAgain = async (keptBytes?: number) => {
      const project = new TestProject(FILES);
      const ask = analysisOf(project, { limits: { keptBytes } });
      await ask(TO_LOG);
      fs.rmSync(path.join(project.options.cacheFolder, 'flow'), { recursive: true });
      return (await ask(TO_LOG)).lowered.length;
    };
    assert.deepEqual([await loweredAgain(), await loweredAgain(1)], [0, 4]);
  });

  it('answers after edits as a new engine does, with any room in memory', async () => {
    const edits: Record<string, string>[] = [
      { 'audit.ts': '\n\nexport function record(line: string) { return line; }' },
      { 'audit.ts': "export { record } from './log';", 'log.ts': 'export function record(v) { console.warn(v); }' },
      { 'log.ts': 'export function renamed(v) { console.warn(v); }' },
      { 'log.ts': 'export function record(v) { console.warn(v); }' },
      { '.blast-radius.json': '{"flow":{"sanitizers":["console.warn"]}}' },
    ];
    for (const keptBytes of [undefined, 1000]) {
      const project = new TestProject(FILES);
      const running = analysisOf(project, { isLongLived: true, limits: { keptBytes } });
      for (const edit of [{}, ...edits]) {
        project.write(edit);
        const fresh = analysisOf(project, { cacheFolder: temporaryFolder() });
        for (const ends of QUESTIONS) assert.deepEqual((await running(ends)).answer, (await fresh(ends)).answer);
      }
    }
  });

  it('lets go of the facts that questions no longer read, and answers alike', async () => {
    // Only the linker knows what `box` is, so each question asks it.
    const fileOf = (name: string) => `
      -- ${name}.py --
      import pickle
      class Box:
          def __add__(self, v): print(v)
      box: Box = pickle.loads(b"")
      def ${name}(v): box + v
      def ${name}2(v): box + v`;
    const project = new TestProject(['a', 'b', 'c'].map(fileOf).join(''));
    const answers = async (generationBytes?: number) => {
      const [indexer, analysis] = [project.newIndexer({ generationBytes }), new FlowAnalysis(project.options)];
      const snapshot = await indexer.refresh();
      const [all, decodings] = [[] as FlowAnswer[], new Set()];
      for (const source of ['a', 'b', 'c', 'a2']) {
        all.push(
          await analysis.answer(snapshot, { source, sink: 'io:log' }, (file, text) =>
            inProcessJobs.run('lower', file, text),
          ),
        );
        if (source.startsWith('a')) decodings.add(snapshot.facts('a.py'));
        indexer.endQuestion();
      }
      return { all, decodings: decodings.size };
    };
    const roomy = await answers();
    assert.deepEqual([roomy.decodings, roomy.all.at(-1)!.verdict], [1, 'FOUND']);
    assert.deepEqual(await answers(1), { ...roomy, decodings: 2 });
  });

  it('names a file that cannot be lowered in just the answers that need it', async () => {
    const ask = analysisOf(new TestProject(FILES), { isLongLived: true }, 'main.ts');
    const gapsOf = async (source: string) =>
      (await ask({ source, sink: 'io:file' })).answer.gaps.map(({ file }) => file);
    for (let round = 0; round < 2; round++) {
      assert.deepEqual(await gapsOf('key'), ['main.ts']);
      // Nothing reads this one, which is a gap in its own file.
      assert.deepEqual(await gapsOf('unrelated'), ['other.ts']);
    }
  });

  it('does not take the forms in a cache inside the root for source', async () => {
    const project = new TestProject({ 'app.py': 'import os\ndef miss(value): pass\nkey = os.environ["KEY"]\n' });
    for (const run of ['first', 'second']) {
      const engine = project.newEngine({ cacheFolder: path.join(project.root, 'cache') });
      const { verdict, gaps } = await engine.ask('flow', { source: 'io:env:KEY', sink: 'miss' });
      await engine.dispose();
      assert.deepEqual([verdict, gaps], ['NO_FLOW', []], run);
    }
  });

  it('clears away the cached forms of changed and deleted files', async () => {
    const project = new TestProject(FILES);
    const folder = path.join(project.options.cacheFolder, 'flow');
    await project.engine.ask('flow', TO_LOG);
    assert.equal(fs.readdirSync(folder).length, 4);
    fs.writeFileSync(path.join(folder, 'notes.txt'), 'not ours');
    project.write({ 'audit.ts': 'export function record(line: string) {}' });
    project.remove('shapes.ts');
    await project.engine.ask('index', {});
    await project.engine.dispose();
    assert.equal(fs.readdirSync(folder).length, 3);
    assert.ok(fs.existsSync(path.join(folder, 'notes.txt')));
  });
});
