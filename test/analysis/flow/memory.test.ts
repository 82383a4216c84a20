import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { mock } from 'node:test';
import { FlowAnalysis } from '../../../src/analysis/flow/analysis';
import type { FlowEnds } from '../../../src/analysis/flow/model';
import { PREPARED } from '../../../src/analysis/flow/prepare';
import { MEMORY } from '../../../src/analysis/flow/program/units';
import { LIMITS } from '../../../src/analysis/flow/search/agenda';
import { GENERATION } from '../../../src/indexing/decoded-facts';
import { Project } from '../../../src/indexing/project';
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

async function withValue<T>(object: T, key: keyof T, value: T[keyof T], run: () => Promise<void>) {
  const before = object[key];
  object[key] = value;
  await run().finally(() => (object[key] = before));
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

  it('lowers the whole workspace in the first question of a long-lived engine, unless it is large', async () => {
    const lowered = async () => (await analysisOf(new TestProject(FILES), { isLongLived: true })(TO_LOG)).lowered;
    assert.ok((await lowered()).includes('other.ts'));
    await withValue(PREPARED, 'mostLines', 10, async () => assert.ok(!(await lowered()).includes('other.ts')));
  });

  it('answers alike whatever was asked before, at any limit of the search', async () => {
    const project = new TestProject(FILES);
    const prepared = analysisOf(project, { isLongLived: true });
    for (const tasks of [2, 5, 8, 11, 14, 17, 20, 25, 30, 40, LIMITS.tasks]) {
      await withValue(LIMITS, 'tasks', tasks, async () => {
        for (const ends of QUESTIONS) {
          const fresh = analysisOf(project, { cacheFolder: temporaryFolder() });
          assert.deepEqual((await prepared(ends)).answer, (await fresh(ends)).answer);
        }
      });
    }
  });

  it('answers after edits as a new engine does, with any room in memory', async () => {
    const edits: Record<string, string>[] = [
      { 'audit.ts': '\n\nexport function record(line: string) { return line; }' },
      { 'audit.ts': "export { record } from './log';", 'log.ts': 'export function record(v) { console.warn(v); }' },
      { 'log.ts': 'export function renamed(v) { console.warn(v); }' },
      { 'log.ts': 'export function record(v) { console.warn(v); }' },
      { '.blast-radius.json': '{"flow":{"sanitizers":["console.warn"]}}' },
    ];
    for (const most of [MEMORY.most, 1000]) {
      const project = new TestProject(FILES);
      const running = analysisOf(project, { isLongLived: true });
      await withValue(MEMORY, 'most', most, async () => {
        for (const edit of [{}, ...edits]) {
          project.write(edit);
          const fresh = analysisOf(project, { cacheFolder: temporaryFolder() });
          for (const ends of QUESTIONS) assert.deepEqual((await running(ends)).answer, (await fresh(ends)).answer);
        }
      });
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
    const answers = async () => {
      const engine = project.newEngine();
      const facts = mock.method(Project.prototype, 'facts');
      const all = [];
      try {
        await engine.ask('index', {});
        facts.mock.resetCalls();
        for (const source of ['a', 'b', 'c', 'a2']) all.push(await engine.ask('flow', { source, sink: 'io:log' }));
        const reads = facts.mock.calls.filter((call) => call.arguments[0] === 'a.py');
        return { all, decodings: new Set(reads.map(({ result }) => result)).size };
      } finally {
        facts.mock.restore();
        await engine.dispose();
      }
    };
    const roomy = await answers();
    assert.deepEqual([roomy.decodings, roomy.all.at(-1)!.verdict], [1, 'FOUND']);
    await withValue(GENERATION, 'bytes', 1, async () => assert.deepEqual(await answers(), { ...roomy, decodings: 2 }));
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
