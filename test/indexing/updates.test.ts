import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import type { Indexer } from '../../src/indexing/indexer';
import { contentOfBytes } from '../../src/indexing/scan/source-text';
import { Linker } from '../../src/linker/linker';
import { languageOf, LANGUAGES } from '../../src/languages/registry';
import { CacheSaver } from '../../src/store/saver';
import { callsIn, describeIndex } from '../support/describe-index';
import { TestProject, writeFiles } from '../support/project';
import { DIALECTS, sourceOf, statementOf, type Dialect } from '../support/random-code';

/** For a longer search: FUZZ_RUNS=2000 FUZZ_SEED=7. */
const RUNS = { numRuns: Number(process.env.FUZZ_RUNS ?? 20), seed: Number(process.env.FUZZ_SEED ?? 1) };

/** A file's times are not trusted while they are this recent. */
const STAMP_SETTLES_MS = 60;

/** Each file as a list of statements. */
type Workspace = Record<string, string[]>;
type Edit =
  | { kind: 'write'; file: string; statements: string[] }
  | { kind: 'splice'; file: string; at: number; remove: number; insert: string[] }
  /** Changes what declarations say, and keeps their names. */
  | { kind: 'retype'; file: string }
  | { kind: 'rename'; file: string; to: string }
  | { kind: 'delete'; file: string }
  | { kind: 'revert'; to: number };
/** How the index comes to know of an edit. */
const DELIVERIES = ['paths', 'paths', 'folders', 'rescan', 'restart', 'unsaved first', 'cancelled', 'later'] as const;

function scenariosOf(dialect: Dialect) {
  const source = fc.constantFrom(...dialect.sources);
  const configs = Object.entries(dialect.configs).map(
    ([file, texts]) => [file, fc.tuple(fc.constantFrom(...texts))] as const,
  );
  const splice = fc.record({
    kind: fc.constant('splice'),
    file: source,
    at: fc.nat(9),
    remove: fc.nat(1),
    insert: fc.array(statementOf(dialect), { maxLength: 1 }),
  });
  const edit: fc.Arbitrary<Edit> = fc.oneof(
    { arbitrary: splice, weight: 4 },
    { arbitrary: fc.record({ kind: fc.constant('retype'), file: source }), weight: 4 },
    fc.record({ kind: fc.constant('write'), file: source, statements: sourceOf(dialect) }),
    fc.oneof(
      ...configs.map(([file, statements]) =>
        fc.record({ kind: fc.constant('write'), file: fc.constant(file), statements }),
      ),
    ),
    fc.record({ kind: fc.constant('rename'), file: source, to: source }),
    fc.record({
      kind: fc.constant('delete'),
      file: fc.constantFrom(...dialect.sources, ...Object.keys(dialect.configs), 'lib'),
    }),
    fc.record({ kind: fc.constant('revert'), to: fc.nat(9) }),
  );
  const files = [
    ...dialect.sources.map((file) => [file, sourceOf(dialect)] as const),
    ...configs.filter(([file]) => file[0] !== '.'),
  ];
  const start = fc.record(Object.fromEntries(files), { requiredKeys: [], noNullPrototype: true });
  const steps = fc.array(fc.tuple(edit, fc.constantFrom(...DELIVERIES)), { maxLength: 12, size: 'max' });
  return fc.tuple(start as fc.Arbitrary<Workspace>, steps);
}

const USED_CLASS = /(?<!class |struct |type )\b[AB]\b/g;

function afterEdit(edit: Edit, history: Workspace[]): Workspace {
  if (edit.kind === 'revert') return history[edit.to % history.length];
  const { [edit.file]: old = [], ...others } = history.at(-1)!;
  switch (edit.kind) {
    case 'write':
      return { ...others, [edit.file]: edit.statements };
    case 'splice':
      return { ...others, [edit.file]: old.toSpliced(edit.at, edit.remove, ...edit.insert) };
    case 'retype':
      return {
        ...others,
        [edit.file]: old.map((statement) => statement.replace(USED_CLASS, (name) => (name === 'A' ? 'B' : 'A'))),
      };
    case 'rename':
      return { ...others, [edit.to]: old };
    case 'delete':
      return Object.fromEntries(Object.entries(others).filter(([file]) => !file.startsWith(`${edit.file}/`)));
  }
}

function differences(before: Workspace, after: Workspace): Map<string, string | undefined> {
  const files = Object.keys({ ...before, ...after }).filter((file) => before[file] !== after[file]);
  return new Map(files.map((file) => [file, after[file]?.map((statement) => `${statement}\n`).join('')]));
}

function writeToDisk(root: string, contents: Map<string, string | undefined>) {
  for (const [file, text] of contents) {
    if (text === undefined) fs.rmSync(path.join(root, file));
    else writeFiles(root, { [file]: text });
  }
}

async function restart(project: TestProject, indexer: Indexer) {
  const index = indexer.takeUnstored();
  if (index) await new CacheSaver(project.options).save(index);
  return project.newIndexer();
}

async function checkScenario(start: Workspace, steps: [Edit, (typeof DELIVERIES)[number]][]) {
  const project = new TestProject({});
  const history = [start];
  writeToDisk(project.root, differences({}, start));
  let indexer = project.newIndexer();
  await indexer.refresh();
  for (const [edit, delivery] of steps) {
    history.push(afterEdit(edit, history));
    const contents = differences(history.at(-2)!, history.at(-1)!);
    const files = [...contents.keys()];
    if (delivery === 'unsaved first') {
      for (const [file, text] of contents) indexer.setUnsaved(file, text?.slice(0, -9));
      await indexer.refresh();
      for (const file of files) indexer.setUnsaved(file, undefined);
    }
    writeToDisk(project.root, contents);
    if (delivery === 'restart') indexer = await restart(project, indexer);
    else if (delivery === 'rescan') indexer.invalidate();
    else indexer.invalidate(delivery === 'folders' ? files.map((file) => file.split('/')[0]) : files);
    if (delivery === 'cancelled') await indexer.refresh(AbortSignal.abort()).catch(() => undefined);
    if (delivery === 'cancelled' || delivery === 'later') continue;
    assert.deepEqual(describeIndex(await indexer.refresh()), describeIndex(await project.snapshot()));
  }
  assert.deepEqual(describeIndex(await indexer.refresh()), describeIndex(await project.snapshot()));
  assert.deepEqual(project.log, []);
}

/** `withFiles` keeps the settings and the ignore rules, so those are left as they are. */
async function checkWithFiles(start: Workspace, steps: [Edit, unknown][]) {
  const history = [start];
  for (const [edit] of steps) if (!('file' in edit && edit.file[0] === '.')) history.push(afterEdit(edit, history));
  const project = new TestProject({});
  writeToDisk(project.root, differences({}, start));
  const base = await project.snapshot();
  const before = describeIndex(base);
  const contents = differences(start, history.at(-1)!);
  const texts = new Map(
    Array.from(contents, ([file, text]) => [file, text === undefined ? text : contentOfBytes(Buffer.from(text))]),
  );
  const derived = describeIndex(await base.withFiles(texts));
  assert.deepEqual(describeIndex(base), before);
  writeToDisk(project.root, contents);
  assert.deepEqual(derived, describeIndex(await project.snapshot()));
}

describe('updates', () => {
  for (const [name, dialect] of Object.entries(DIALECTS).filter(([, { sources }]) => languageOf(sources[0]))) {
    it(`leave a ${name} index equal to a cold one, after any edits`, async () => {
      await fc.assert(
        fc.asyncProperty(scenariosOf(dialect), (scenario) => checkScenario(...scenario)),
        RUNS,
      );
    }).timeout(RUNS.numRuns * 15_000);

    it(`give the ${name} index that other contents would have`, async () => {
      await fc.assert(
        fc.asyncProperty(scenariosOf(dialect), (scenario) => checkWithFiles(...scenario)),
        RUNS,
      );
    }).timeout(RUNS.numRuns * 15_000);
  }

  const FILES = {
    'a.ts': 'export function a(): void {}',
    'b.ts': "import { a } from './a';\nexport function b() { a(); }",
  };

  it('parse only what differs when branches are switched', async () => {
    const project = new TestProject(FILES, { git: true });
    project.git('checkout', '-qb', 'other');
    project.write({ 'a.ts': 'export function renamed() {}' });
    project.commit();
    await project.engine.ask('index', {});
    fs.utimesSync(path.join(project.root, 'b.ts'), 0, 0);
    project.git('checkout', '-q', 'main');
    assert.equal((await project.engine.ask('index', {})).parsed, 1);
  });

  it('leave other files alone after an edit to a body, and parse nothing when that text is then saved', async () => {
    const project = new TestProject(FILES);
    const indexer = project.newIndexer();
    const [, b] = (await indexer.refresh()).files();
    const text = '// A comment.\nexport function a(): void { a(); }';
    indexer.setUnsaved('a.ts', text);
    const snapshot = await indexer.refresh();
    assert.deepEqual(callsIn(snapshot), ['a.ts#a -> a.ts#a @2:29', 'b.ts#b -> a.ts#a @2:23']);
    assert.deepEqual([snapshot.text('a.ts'), snapshot.unsavedPaths()], [text, ['a.ts']]);
    assert.equal(snapshot.files()[1], b);
    writeFiles(project.root, { 'a.ts': text });
    indexer.setUnsaved('a.ts', undefined);
    await indexer.refresh();
    assert.equal(indexer.parsed, 0);
  });

  it('keep the snapshot for as long as nothing changes, in unindexed files either', async () => {
    const project = new TestProject({ ...FILES, 'notes.txt': '', '.gitignore': 'out' });
    const indexer = project.newIndexer();
    await sleep(STAMP_SETTLES_MS);
    const snapshot = await indexer.refresh();
    writeFiles(project.root, { 'out/a.js': '' });
    indexer.invalidate(['out/a.js']);
    assert.equal(await indexer.refresh(), snapshot);
    indexer.invalidate();
    assert.equal(await indexer.refresh(), snapshot);
    writeFiles(project.root, { 'notes.txt': 'a' });
    indexer.invalidate();
    assert.notEqual(await indexer.refresh(), snapshot);
  });

  it('skip a file that breaks the linker, and restore the edges into it once it is mended', async () => {
    const project = new TestProject(FILES);
    let isBroken = true;
    class BreakingLinker extends Linker {
      override link(...args: Parameters<Linker['link']>) {
        if (isBroken && args[0] === 'a.ts') throw new RangeError('too deep');
        return super.link(...args);
      }
    }
    const indexer = project.newIndexer({ newLinker: (source) => new BreakingLinker(source, LANGUAGES) });
    const snapshot = await indexer.refresh();
    isBroken = false;
    assert.deepEqual(snapshot.skipped, [{ file: 'a.ts', reason: 'it could not be linked (too deep)' }]);
    assert.ok(snapshot.graph.node('b.ts#b'));
    indexer.setUnsaved('a.ts', `${FILES['a.ts']}\n`);
    assert.deepEqual(callsIn(await indexer.refresh()), ['b.ts#b -> a.ts#a @2:23']);
  });

  it('notice an edit that keeps the size and the time of modification', async () => {
    const project = new TestProject(FILES);
    const file = path.join(project.root, 'a.ts');
    const indexer = project.newIndexer();
    for (const name of ['a', 'z']) {
      fs.writeFileSync(file, `export function ${name}() {}`);
      fs.utimesSync(file, 1, 1);
      await sleep(STAMP_SETTLES_MS);
      indexer.invalidate();
      assert.ok((await indexer.refresh()).graph.node(`a.ts#${name}`));
    }
  });
});
