import assert from 'node:assert/strict';
import { setImmediate as nextTurn } from 'node:timers/promises';
import fc from 'fast-check';
import { Indexer } from '../../src/indexing/indexer';
import { inProcessJobs, TestProject } from '../support/project';

const CHAIN = 30;

/** Imports that point both ways, and names that only a later file provides. */
function workspace(): Record<string, string> {
  const files = {
    'z/globals.d.ts': 'declare function fromScript(): void;',
    'z/more.ts': `export {};\ndeclare module '../m0' { interface Shape { added(): void } }`,
    'z/lib/pkg/__init__.py': 'def shared(): pass',
    'z/generated.min.js': `export function packed() {}${' '.repeat(600)}`,
  };
  for (let i = 0; i < CHAIN; i++) {
    const other = (i * 7 + 11) % CHAIN;
    files[`m${i}.ts`] = `import { make${other} } from './m${other}';
      import { packed } from './z/generated.min';
      import type { Shape as First } from './m0';
      export interface Shape { run(): void }
      export function make${i}() { return { next: make${other}, run() { packed(); } }; }
      export function use(first: First) { make${other}().next().run(); ${['fromScript()', 'first.added()', ''][i % 3]}; }`;
    files[`p${i}.py`] = `import p${other}\n${i % 4 ? '' : 'from pkg import shared'}
class C${i}(p${other}.Base):\n    def go(self): return p${other}.C${other}().go() or shared()\nclass Base: pass`;
  }
  return files;
}

describe('a first index', () => {
  const project = new TestProject(workspace());
  const answers = new Map<string, unknown>();

  /** A file arrives after that many turns of the event loop. */
  async function indexWith(delayOf: (path: string) => number, signal?: AbortSignal) {
    const indexer = new Indexer({
      ...project.options,
      async extract(path, text) {
        for (let left = delayOf(path); left > 0; left--) await nextTurn();
        if (!answers.has(text + path)) answers.set(text + path, await inProcessJobs.run('extract', path, text));
        return answers.get(text + path);
      },
      onProgress() {},
      onLog: assert.fail,
    });
    await indexer.refresh(signal).catch((error) => assert.equal(error.name, 'AbortError'));
    const files = JSON.stringify((await indexer.refresh()).files());
    const lookups = indexer.takeUnstored()!.files.map((file) => Buffer.from(file.lookups).toString('hex'));
    return { files, lookups };
  }

  it('gives the same links and lookups in whatever order the files arrive', async () => {
    const expected = await indexWith(() => 0);
    assert.match(expected.files, /z\/more.ts#[^"]*added/);
    const anyOrder = fc.asyncProperty(fc.func(fc.nat(12)), async (delay) => {
      const result = await indexWith((path) => 1 + delay(path) + (path.startsWith('z/') ? 4 * delay(path) : 0));
      assert.deepEqual(result, expected);
    });
    await fc.assert(anyOrder, { seed: 1, numRuns: 4 });
  });

  it('gives them too after a cancellation', async () => {
    const expected = await indexWith(() => 0);
    const cancellation = new AbortController();
    let count = 0;
    const delayOf = () => {
      if (++count === 50) cancellation.abort();
      return 1 + (count % 5);
    };
    assert.deepEqual(await indexWith(delayOf, cancellation.signal), expected);
  });
});
