import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { describeIndex } from '../support/describe-index';
import { crossingEdges, TestFolders } from '../support/folders';

const SERVER = `
  import express from 'express';
  export function listOrders() {}
  express().get('/api/orders', listOrders);
`;
const SHOP = {
  'api/package.json': '{ "name": "api", "main": "cart.ts", "dependencies": { "express": "4" } }',
  'api/cart.ts': 'export function total() {}',
  'api/server.ts': SERVER,
  'site/package.json': '{ "dependencies": { "api": "1" } }',
  'site/pay.ts': "import { total } from 'api';\nexport const pay = () => total();",
  'site/load.ts': "export const load = () => fetch('/api/orders');",
};
const BOTH = ['api', 'site'];

describe('several folders', () => {
  it('join a request to its route without any dependency, and keep the ids of the root', async () => {
    const workspace = new TestFolders({ ...SHOP, 'site/package.json': '{}' });
    const [both, alone] = [await workspace.snapshot(BOTH), await workspace.snapshot(['api'])];
    assert.deepEqual(crossingEdges(both), ['../site/load.ts#load -> server.ts#listOrders']);
    const ownSymbols = describeIndex(both).symbols.filter((line) => !line.includes('../site'));
    assert.deepEqual(ownSymbols, describeIndex(alone).symbols);
  });

  it('look a template up only in the folders of its own program, also after an edit to a manifest', async () => {
    const workspace = new TestFolders({
      'api/requirements.txt': 'flask\n',
      'api/app.py': 'from flask import render_template\ndef home(): return render_template("home.html")\n',
      'site/pyproject.toml': '[project]\nname = "theme"\ndependencies = ["flask"]\n',
      'site/theme/__init__.py': '',
      'site/theme/templates/home.html': '{{ title }}',
    });
    const indexer = workspace.indexer(BOTH);
    const edges = async () => {
      const snapshot = await indexer.refresh();
      assert.ok(snapshot.graph.file('../site/theme/templates/home.html'));
      return crossingEdges(snapshot);
    };
    assert.deepEqual(await edges(), []);
    indexer.invalidate(workspace.write({ 'api/requirements.txt': 'flask\ntheme\n' }));
    assert.deepEqual(await edges(), ['app.py#home -> ../site/theme/templates/home.html']);
  });

  it("follow each folder's own ignore rules and settings, whichever is the root", async () => {
    const code = 'export const a = 1;';
    const files = ['ignored.ts', 'private/keys.ts', 'checks/a.ts'];
    const workspace = new TestFolders({
      ...Object.fromEntries(files.flatMap((file) => BOTH.map((folder) => [`${folder}/${file}`, code]))),
      'site/.gitignore': '/ignored.ts',
      'site/.blast-radius.json': '{ "exclude": ["/private"], "testFiles": ["checks/**"], "depth": 5, "odd": 1 }',
    });
    const kept = async (order: string[]) => {
      const { graph, settings, problems } = await workspace.snapshot(order);
      const indexed = graph.files().map(({ path, isTest }) => path + (isTest ? ' (test)' : ''));
      return [indexed.sort().join(' '), settings.depth, problems.map(({ file }) => file).join()];
    };
    assert.deepEqual(await kept(BOTH), [
      '../site/checks/a.ts (test) checks/a.ts ignored.ts private/keys.ts',
      2,
      '../site/.blast-radius.json',
    ]);
    assert.deepEqual(await kept(['site', 'api']), [
      '../api/checks/a.ts ../api/ignored.ts ../api/private/keys.ts checks/a.ts (test)',
      5,
      '.blast-radius.json',
    ]);
  });

  it("apply a front end's globs to every folder, unless they start with a path from the root", async () => {
    const workspace = new TestFolders(
      Object.fromEntries(BOTH.flatMap((folder) => [...'abc'].map((name) => [`${folder}/${name}.ts`, '']))),
    );
    const snapshot = await workspace.snapshot(BOTH, { exclude: ['a.ts', './b.ts', '../site/c.ts'] });
    assert.deepEqual(snapshot.paths(), ['../site/b.ts', 'c.ts']);
  });

  it("apply a folder's own rules for frameworks, and its own limit on files, to it alone", async () => {
    const rule = { call: 'a.ts#on', handles: { key: 'arg0', handler: 'arg1' } };
    const listener = "function on(name, handler) {}\nexport function heard() {}\non('paid', heard);";
    const workspace = new TestFolders({
      'site/.blast-radius.json': JSON.stringify({
        maxFiles: 1,
        frameworks: [{ name: 'bus', channel: 'event', rules: [rule] }],
      }),
      ...Object.fromEntries(BOTH.flatMap((folder) => [...'ab'].map((name) => [`${folder}/${name}.ts`, listener]))),
    });
    const { graph, skipped, problems } = await workspace.snapshot(BOTH);
    assert.deepEqual(problems, []);
    assert.deepEqual(skipped, [
      { file: '../site/b.ts', reason: '../site has more than 1 source files (the setting maxFiles)' },
    ]);
    const withRows = graph.files().filter((file) => file.rowsIn('event').toRows().length);
    assert.deepEqual(
      withRows.map(({ path }) => path),
      ['../site/a.ts'],
    );
  });

  it('read nothing beside the mounted folders, and no excluded file through a link', async () => {
    const workspace = new TestFolders({
      ...SHOP,
      'site/.blast-radius.json': '{ "exclude": ["notes.txt"] }',
      'site/notes.txt': 'private',
      'site-old/a.ts': 'export const hidden = 1;',
      'api/near.ts': "import { hidden } from '../site-old/a';",
    });
    const at = (file: string) => path.join(workspace.parent.root, file);
    fs.symlinkSync(at('site/notes.txt'), at('api/notes.txt'));
    fs.symlinkSync(at('site-old/a.ts'), at('site/old.ts'));
    const engine = workspace.engine(BOTH, { useGit: false });
    engine.setUnsaved(at('site-old/a.ts'), 'export const typed = 1;');
    const files = ['../site-old/a.ts', '../site/../site-old/a.ts', '../site/old.ts', 'notes.txt', '../site/load.ts'];
    const lines = await engine.ask('lines', { places: files.map((file) => ({ file, line: 1 })) });
    assert.deepEqual(lines, ['', '', '', '', SHOP['site/load.ts']]);
    await assert.rejects(engine.ask('impact', { targets: ['../site-old/a.ts'] }), /is outside the root/);
    const { seeds } = await engine.ask('impact', { targets: ['load.ts#load'], cwd: at('site') });
    assert.equal(seeds[0], '../site/load.ts#load');
  });

  it('name a folder that is missing, nested or around the root, and index the rest', async () => {
    const workspace = new TestFolders({
      ...SHOP,
      'site/ui/.blast-radius.json': '{ "exclude": ["a.ts"] }',
      'site/ui/a.ts': '',
    });
    const indexer = workspace.indexer(['api', 'site/ui', 'gone', 'site', 'site', 'api', '.']);
    const snapshot = await indexer.refresh();
    assert.deepEqual(workspace.parent.log, [
      'The folder ../site/ui lies inside ../site, so it is read as a part of that folder.',
      'The folder .. holds the root. To read all of it, make it the root.',
      '../gone is left out: there is no such folder.',
    ]);
    assert.deepEqual(
      snapshot.skipped.map(({ file }) => file),
      ['..', '../gone'],
    );
    assert.equal(crossingEdges(snapshot).length, 2);
    assert.equal(snapshot.graph.file('../site/ui/a.ts'), undefined);

    workspace.write({ 'gone/back.ts': '' });
    indexer.invalidate();
    assert.ok((await indexer.refresh()).graph.file('../gone/back.ts'));
  });

  it("read a tool's paths from the folder that it names", async () => {
    const engine = new TestFolders({ ...SHOP, 'site/cart.ts': 'export function total() {}' }).engine(BOTH);
    const ask = (folder?: string) =>
      engine.ask('tool', { name: 'blast_radius_impact', input: { targets: ['cart.ts#total'] }, folder });
    assert.match(await ask(), /\.\.\/site\/pay\.ts/);
    assert.match(await ask('../site'), /\.\.\/site\/cart\.ts#total/);
  });

  it('keep a cache apart from that of the root alone', async () => {
    const workspace = new TestFolders(SHOP);
    const ask = async (folders: string[]) => {
      const engine = workspace.engine(folders, { useGit: false });
      const { parsed } = await engine.ask('index', {});
      const { nodes } = await engine.ask('impact', { targets: ['total'], direction: 'dependents' });
      await engine.dispose();
      return [parsed, nodes.some(({ id }) => id === '../site/pay.ts#pay')];
    };
    assert.deepEqual(await ask(['api']), [2, false]);
    assert.deepEqual(await ask(BOTH), [4, true]);
    assert.deepEqual(await ask(['api']), [0, false]);
    assert.deepEqual(await ask(BOTH), [0, true]);
  });
});

describe('updates across folders', () => {
  const pom = (artifact: string, needed: string) =>
    `<project><groupId>g</groupId><artifactId>${artifact}</artifactId><dependencies><dependency><groupId>g</groupId><artifactId>${needed}</artifactId></dependency></dependencies></project>`;
  /** The texts that each file of each folder may have, beside not being there. */
  const versionsIn = (folder: string, other: string): Record<string, string[]> => ({
    'package.json': [
      `{ "name": "${folder}", "dependencies": { "${other}": "1", "express": "4" } }`,
      `{ "name": "${folder}" }`,
      `{ "name": "renamed", "dependencies": { "${other}": "file:../${other}" } }`,
    ],
    'index.ts': ['export class Cart { total() {} }', `export { Cart } from '${other}';`, 'export class Cart {}'],
    'use.ts': [
      `import { Cart } from '${other}';\nexport const pay = (cart: Cart) => cart.total();`,
      `import { Cart } from '../${other}';\nexport const pay = () => new Cart().total();`,
    ],
    'web.ts': [SERVER, SHOP['site/load.ts']],
    'pom.xml': [pom(folder, other), pom(folder, 'junit')],
    [`${folder}.java`]: [`package p; class ${folder} { static void run() { ${other}.run(); } }`, `class ${folder} {}`],
    'go.mod': [`module x.org/${folder}\nrequire x.org/${other} v1.0.0\n`, `module x.org/${folder}\n`],
    'a.go': ['package p\ntype I interface { Run() }\n', 'package p\ntype T struct{}\nfunc (T) Run() {}\n'],
    'pyproject.toml': [
      `[project]\nname = "${folder}"\ndependencies = ["${other}"]\n`,
      `[project]\nname = "${folder}"\n`,
    ],
    [`${folder}_mod.py`]: [`from ${other}_mod import run as go\ndef run(): go()\n`, 'run = None\n'],
    '.blast-radius.json': ['{}', '{ "exclude": ["index.ts"] }', '{ "testFiles": ["use.ts"] }'],
  });
  const FOLDERS = ['one', 'two', 'three'];
  const FILES = FOLDERS.flatMap((folder, index) =>
    Object.entries(versionsIn(folder, FOLDERS[(index + 1) % 3])).map(([file, texts]) => ({
      file: `${folder}/${file}`,
      texts,
    })),
  );

  for (const seed of [1, 2]) {
    it(`equal a cold index, with seed ${seed}`, async () => {
      let state = seed;
      const below = (count: number) => (state = (state * 48271) % 2147483647) % count;
      const workspace = new TestFolders(Object.fromEntries(FILES.map(({ file, texts }) => [file, texts[0]])));
      const indexer = workspace.indexer(FOLDERS);
      await indexer.refresh();
      const seen = new Set<string>();
      for (let step = 0; step < 30; step++) {
        for (let edits = 1 + below(2); edits > 0; edits--) {
          const { file, texts } = FILES[below(FILES.length)];
          const text = texts[below(texts.length + 1)];
          const [place] = workspace.write({ [file]: text ?? '' });
          if (text === undefined) fs.rmSync(place);
          indexer.invalidate([place]);
        }
        const updated = await indexer.refresh();
        assert.deepEqual(describeIndex(updated), describeIndex(await workspace.snapshot(FOLDERS)), `step ${step}`);
        seen.add(String(crossingEdges(updated)));
      }
      assert.ok(seen.size > 8, `the edits gave only ${seen.size} sets of edges between folders`);
    });
  }
});
