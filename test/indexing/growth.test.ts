// The shortcuts that keep cost in step with the input (bench/growth) must not change an answer, in an update either.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { HOLE } from '../../src/frameworks/keys';
import { RouteTree } from '../../src/indexing/joins/http/route-tree';
import { ANY_SEGMENTS, mayFit, scoreOf } from '../../src/indexing/joins/http/url-match';
import type { Snapshot } from '../../src/indexing/snapshot';
import { MAX_ALIKE } from '../../src/languages/go/resolve/candidates';
import { LANGUAGES } from '../../src/languages/registry';
import { Linker } from '../../src/linker/linker';
import { describeIndex } from '../support/describe-index';
import { snapshotOf, TestProject, writeFiles } from '../support/project';

const range = (count: number) => Array.from({ length: count }, (_, i) => i);
const each = (count: number, make: (i: number) => [string, string]) => Object.fromEntries(range(count).map(make));

const targetsOf = ({ graph }: Snapshot, id: string, kind: string) =>
  graph
    .node(id)!
    .outgoing.flatMap((link) => (link.kind === kind ? link.to.symbol.id : []))
    .sort();

/** Returns a function that edits files, checks the update against a cold index, and tells which files were linked. */
async function editorOf(files: Record<string, string>) {
  const project = new TestProject(files);
  let linked: string[] = [];
  class NotingLinker extends Linker {
    override link(...parameters: Parameters<Linker['link']>) {
      linked.push(parameters[0]);
      return super.link(...parameters);
    }
  }
  const indexer = project.newIndexer({ newLinker: (source) => new NotingLinker(source, LANGUAGES) });
  await indexer.refresh();
  return async (edits: Record<string, string | undefined>) => {
    linked = [];
    for (const [file, text] of Object.entries(edits)) {
      if (text === undefined) fs.rmSync(path.join(project.root, file));
      else writeFiles(project.root, { [file]: text });
    }
    indexer.invalidate(Object.keys(edits));
    const snapshot = await indexer.refresh();
    assert.deepEqual(describeIndex(snapshot), describeIndex(await project.snapshot()));
    return { snapshot, linked: linked.sort() };
  };
}

/** The most lookups that one of these files has recorded. */
async function mostLookups(files: Record<string, string>, paths: RegExp) {
  const indexer = new TestProject(files).newIndexer();
  await indexer.refresh();
  const stored = indexer.takeUnstored()!.files.filter((file) => paths.test(file.path));
  return Math.max(...stored.map(({ lookups }) => lookups.length / 4));
}

describe('a large barrel', () => {
  const user = (name: string) => `import { ${name} } from './index';\nexport const use = () => ${name}();`;
  const barrel = (count: number, more = '') => ({
    'index.ts': `${range(count)
      .map((i) => `export * from './m${i}';\n`)
      .join('')}${more}`,
    ...each(count, (i) => [`m${i}.ts`, `export function f${i}() {}`]),
  });

  it('gives what a small one gives, for a module, an inner barrel, a whole export and a library', async () => {
    const NAMES = ['f1', 'deep', 'whole', 'outside'];
    const usersOf = async (count: number) => {
      const snapshot = await snapshotOf({
        ...barrel(count, `export * from './inner';\nexport * from './whole.js';\nexport * from 'node:fs';`),
        'inner.ts': `export * from './deep';`,
        'deep.ts': `export * from './inner';\nexport function deep() {}`,
        'whole.js': 'function whole() {}\nmodule.exports = { whole };',
        ...Object.fromEntries(NAMES.map((name) => [`use-${name}.ts`, user(name)])),
      });
      return NAMES.map((name) => ({
        callees: targetsOf(snapshot, `use-${name}.ts#use`, 'calls'),
        unresolved: snapshot.graph.file(`use-${name}.ts`)!.unresolved,
      }));
    };
    const large = await usersOf(20);
    assert.deepEqual(
      large.map(({ callees }) => callees.at(-1)),
      ['m1.ts#f1', 'deep.ts#deep', 'whole.js#whole', undefined],
    );
    assert.deepEqual(large, await usersOf(2));
  });

  it('follows edits to what its modules export', async () => {
    const edit = await editorOf({ ...barrel(20), 'a.ts': user('late'), 'b.ts': user('f1') });
    const calleesAfter = async (edits: Record<string, string | undefined>) =>
      targetsOf((await edit(edits)).snapshot, 'a.ts#use', 'calls');

    const { snapshot, linked } = await edit({ 'm3.ts': 'export function f3() {}\nexport function late() {}' });
    assert.deepEqual(targetsOf(snapshot, 'a.ts#use', 'calls'), ['m3.ts#late']);
    assert.deepEqual(linked, ['a.ts', 'm3.ts']);
    assert.deepEqual(await calleesAfter({ 'm3.ts': `export * from './later';` }), []);
    assert.deepEqual(await calleesAfter({ 'later.ts': 'export function late() {}' }), ['later.ts#late']);
    assert.deepEqual(await calleesAfter({ 'later.ts': `export * from './last';`, 'last.ts': '' }), []);
    assert.deepEqual(await calleesAfter({ 'last.ts': 'export function late() {}' }), ['last.ts#late']);
    assert.deepEqual(await calleesAfter({ 'm3.ts': undefined }), []);
    assert.deepEqual(await calleesAfter({ 'index.ts': `export * from './last';` }), ['last.ts#late']);
  });

  it('costs its users as much whatever its size', async () => {
    const lookupsAt = (count: number) => mostLookups({ ...barrel(count), 'a.ts': user('f0') }, /^a\.ts/);
    assert.equal(await lookupsAt(100), await lookupsAt(20));
  });
});

describe("many Go interfaces that share a method's name", () => {
  const service = (i: number) => `package s${i}
    type Request${i} struct{}
    type Service interface { Handle(request Request${i}) error }
    type Server struct{}
    func (Server) Handle(request Request${i}) error { return nil }`;
  const services = (count: number) => ({
    'go.mod': 'module app\nrequire example.com/lib v1.0.0',
    ...each(count, (i) => [`s${i}/s.go`, service(i)]),
  });
  const implementing = (header: string, parameter: string) =>
    `package x\n${header}\ntype X struct{}\nfunc (X) Handle(request ${parameter}) error { return nil }`;

  it('are satisfied by the same types as a few are', async () => {
    const TYPES = ['s0.Request0', '*s1.Request1', 'Alias', '[]s0.Request0', '[]Missing', 'Missing', 'lib.A', 'lib.B'];
    const header = (name: string) =>
      `package ${name}\nimport ("app/s0"; "app/s1"; "example.com/lib")\ntype Alias = s0.Request0\ntype Lib = lib.A\n`;
    const signatures = [...TYPES, 'Lib', 'int', 'a, b int'].flatMap((type) => [`(${type}) error`, `() (${type})`]);
    const mixed = {
      'wants/w.go': header('wants') + signatures.map((each, i) => `type I${i} interface { Handle${each} }\n`).join(''),
      'has/h.go':
        header('has') + signatures.map((each, i) => `type T${i} int\nfunc (T${i}) Handle${each} {}\n`).join(''),
    };
    const pairsAmong = async (count: number) => {
      const snapshot = await snapshotOf({ ...services(count), ...mixed });
      return signatures.map((_, i) =>
        targetsOf(snapshot, `has/h.go#T${i}`, 'implements').filter((id) => /^(wants|s0|s1)\//.test(id)),
      );
    };
    const few = await pairsAmong(2);
    assert.deepEqual(few[0], ['s0/s.go#Service', 'wants/w.go#I0', 'wants/w.go#I10', 'wants/w.go#I4']);
    assert.deepEqual(await pairsAmong(40), few);
  });

  it('follow edits to the types in their signatures', async () => {
    const edit = await editorOf({ ...services(40), 'x/x.go': implementing('import "app/s5"', 's5.Request5') });
    const satisfiedAfter = async (edits: Record<string, string | undefined>) =>
      targetsOf((await edit(edits)).snapshot, 'x/x.go#X', 'implements');
    const aliased = (target: string) => `package y\nimport ("app/s5"; "app/s6")\ntype Request = ${target}`;

    const added = {
      'y/y.go': 'package y\ntype Y interface { Handle(Request) error }',
      'y/z.go': aliased('s6.Request6'),
    };
    assert.deepEqual(await satisfiedAfter(added), ['s5/s.go#Service']);
    assert.deepEqual(await satisfiedAfter({ 'y/z.go': aliased('s5.Request5') }), ['s5/s.go#Service', 'y/y.go#Y']);
    assert.deepEqual(await satisfiedAfter({ 's0/s.go': undefined }), ['s5/s.go#Service', 'y/y.go#Y']);
    assert.deepEqual(await satisfiedAfter({ 'y/z.go': aliased('s6.Request6') }), ['s5/s.go#Service']);
    const { linked } = await edit({ 's1/s.go': service(1).replace('return nil', 'panic(1)') });
    assert.deepEqual(linked, ['s1/s.go']);
  });

  it('cost each type as much whatever their number', async () => {
    assert.equal(await mostLookups(services(120), /^s7\//), await mostLookups(services(40), /^s7\//));
  });

  it('skip and name the file of a type that fits too many', async () => {
    const alike = (count: number) => ({
      'i/i.go': `package i\n${range(count)
        .map((i) => `type I${i} interface { Handle(int) error }\n`)
        .join('')}`,
      'x/x.go': implementing('', 'int'),
    });
    assert.equal(targetsOf(await snapshotOf(alike(MAX_ALIKE)), 'x/x.go#X', 'implements').length, MAX_ALIKE);
    assert.deepEqual((await snapshotOf(alike(MAX_ALIKE + 1))).skipped, [
      { file: 'x/x.go', reason: '`X` fits more than 1000 interfaces that start with `Handle`' },
    ]);
  });
});

describe('the tree of routes', () => {
  it('keeps every route that a URL may fit', () => {
    const pathOf = (...segments: string[]) => fc.array(fc.constantFrom('a', 'b', 'ab', ...segments), { maxLength: 4 });
    const routes = fc.array(pathOf('{id}', 'a{id}', ANY_SEGMENTS), { minLength: 20, maxLength: 60 });
    const property = fc.property(routes, pathOf('{id}', '1', HOLE, `a${HOLE}`, ANY_SEGMENTS), (paths, url) => {
      const kept = new RouteTree(paths).candidatesFor(url);
      const fitting = paths.flatMap((path, i) =>
        mayFit(url, path, false) || scoreOf(url, path) !== undefined ? i : [],
      );
      assert.deepEqual(
        fitting.filter((i) => !kept.includes(i)),
        [],
      );
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  it('leaves few, also where the start of the URL or of the routes is not known', () => {
    const paths = range(100).map((i) => ['api', `area${i}`, '{id}']);
    assert.deepEqual(new RouteTree(paths).candidatesFor(['api', 'area7', HOLE]), [7]);
    assert.deepEqual(new RouteTree(paths).candidatesFor([ANY_SEGMENTS, 'area7', HOLE]), [7]);
    const unrooted = paths.map((path) => [ANY_SEGMENTS, ...path]);
    assert.deepEqual(new RouteTree(unrooted).candidatesFor(['v1', 'api', 'area7', '1']), [7]);
  });
});

describe('namesakes in one file', () => {
  it('have only their own users linked again', async () => {
    const library = (free: string, ofPool: string) =>
      `export function ${free}() {}\nexport class Store { dispose() {} }\nexport class Pool { ${ofPool}() {} }`;
    const userOf = (name: string, use: string) => `import { ${name} } from './library';\n${use}.dispose();`;
    const edit = await editorOf({
      'library.ts': library('dispose', 'dispose'),
      'free.ts': `import { dispose } from './library';\ndispose();`,
      'store.ts': userOf('Store', 'new Store()'),
      'pool.ts': userOf('Pool', 'new Pool()'),
    });
    assert.deepEqual((await edit({ 'library.ts': library('close', 'dispose') })).linked, ['free.ts', 'library.ts']);
    const { linked } = await edit({ 'library.ts': library('close', 'drain') });
    assert.ok(linked.includes('pool.ts') && !linked.includes('store.ts'), String(linked));
  });
});
