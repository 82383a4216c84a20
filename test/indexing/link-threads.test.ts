import assert from 'node:assert/strict';
import { LINKED_LANGUAGES } from '../../src/documents/linking';
import { withLibraries } from '../../src/frameworks/libraries/knowledge';
import { Linker } from '../../src/linker/linker';
import type { FileLinks } from '../../src/indexing/file-links';
import type { Indexer } from '../../src/indexing/indexer';
import { startLinkThreads } from '../../src/indexing/link-threads';
import { Project } from '../../src/indexing/project';
import { unpackIndex } from '../../src/indexing/saved-index';
import { ASSETS, temporaryFolder, TestProject, writeFiles } from '../support/project';

const COUNT = 70;
const EAGER = { maxThreads: 2, bytesPerThread: 1 };
const aliasTo = (folder: string) => JSON.stringify({ compilerOptions: { paths: { '@/*': [`./${folder}/*`] } } });

/** Only the files under `z/`, which the threads take first, read `z/tsconfig.json`. */
function workspace() {
  const files: Record<string, string> = {
    '.blast-radius.json': '{ "testFiles": ["z/m1.ts"] }',
    'A.java': 'class A { void a() { new B().b(); } }',
    'B.java': 'class B { void b() {} }',
    'z/tsconfig.json': aliasTo('one'),
    'z/one/lib.ts': 'export function lib() {}',
    'z/two/lib.ts': 'export function lib() {}',
  };
  for (let i = 0; i < COUNT; i++) {
    files[`p${i}.py`] = `import p${(i + 1) % COUNT} as other\ndef f(): other.f()`;
    files[`z/m${i}.ts`] = "import { lib } from '@/lib';\nexport const m = () => lib();";
  }
  return files;
}

const revisionsIn = (indexer: Indexer) => indexer.takeUnstored()!.files.map(({ path, revision }) => [path, revision]);

async function revisionsWithoutThreads(project: TestProject) {
  const indexer = project.newIndexer();
  await indexer.refresh();
  return revisionsIn(indexer);
}

/** An indexer whose own thread links slowly until `isDone`, so that the other threads get their turn. */
function slowIndexer(project: TestProject, isDone: (own: string[], all: number) => boolean, assetsFolder = ASSETS) {
  const own: string[] = [];
  let all = 0;
  class SlowLinker extends Linker {
    override link(...args: Parameters<Linker['link']>) {
      if (!isDone(own, all)) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 400);
      own.push(args[0]);
      return super.link(...args);
    }
  }
  const newLinker = (source: Project) => new SlowLinker(source, withLibraries(LINKED_LANGUAGES));
  return { own, indexer: project.newIndexer({ assetsFolder, linkThreads: EAGER, newLinker, onLinked: () => all++ }) };
}

describe('linker threads', () => {
  it('share all files between them, and give the bytes that the engine gives, unsaved texts included', async () => {
    const project = new TestProject(workspace());
    const indexer = project.newIndexer();
    indexer.setUnsaved('z/tsconfig.json', aliasTo('two'));
    await indexer.refresh();
    const { folders } = indexer;
    const { linked, testFiles } = unpackIndex(indexer.takeUnstored()!, folders, () => undefined);
    const unread = new Project(folders, () => undefined, { ...linked.project.state, textHashes: new Map() });
    const unsaved = new Map([['z/tsconfig.json', { text: aliasTo('two') }]]);
    const options = { assetsFolder: ASSETS, workspace: { folders, unsaved, testFiles }, limits: EAGER };
    const received = new Map<string, FileLinks>();
    await new Promise((resolve, reject) =>
      startLinkThreads(unread, [...linked.links.keys()], { ...options, onLog: reject }, (path, links) => {
        if (received.set(path, links).size === linked.links.size) resolve(undefined);
      }),
    );
    for (const [path, { revision, file }] of linked.links) {
      assert.equal(received.get(path)!.revision, revision, path);
      assert.equal(Buffer.compare(received.get(path)!.file.bytes, file.bytes), 0);
    }
    assert.deepEqual(unread.state.textHashes, linked.project.state.textHashes);
  });

  it('leave an index whose updates equal a cold one, also for configuration that only they read', async () => {
    const project = new TestProject(workspace());
    const { indexer, own } = slowIndexer(project, (_, all) => all >= 2 * COUNT);
    await indexer.refresh();
    assert.deepEqual([own.filter((path) => path.startsWith('z/')), project.log], [[], []]);
    assert.deepEqual(revisionsIn(indexer), await revisionsWithoutThreads(project));
    indexer.invalidate(writeFiles(project.root, { 'z/tsconfig.json': aliasTo('two') }));
    await indexer.refresh();
    assert.deepEqual(revisionsIn(indexer), await revisionsWithoutThreads(project));
  });

  it('cost only time when they fail', async () => {
    const project = new TestProject(workspace());
    const assetsFolder = temporaryFolder();
    writeFiles(assetsFolder, { 'link-worker.js': 'throw new Error("broken")' });
    const { indexer } = slowIndexer(project, () => project.log.length > 0, assetsFolder);
    await indexer.refresh();
    assert.match(project.log[0], /^A linker thread failed \(broken\)/);
    assert.deepEqual(revisionsIn(indexer), await revisionsWithoutThreads(project));
  });

  it('end with a cancelled update, which the next one resumes', async () => {
    const project = new TestProject(workspace());
    const cancellation = new AbortController();
    let isResumed = false;
    const { indexer } = slowIndexer(project, (own) => {
      if (!own.length) cancellation.abort();
      return isResumed;
    });
    await assert.rejects(indexer.refresh(cancellation.signal), { name: 'AbortError' });
    isResumed = true;
    await indexer.refresh();
    assert.deepEqual(revisionsIn(indexer), await revisionsWithoutThreads(project));
  });
});
