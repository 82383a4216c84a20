// A reader of texts and API paths is linked again only if an edit names one of its recorded lookups.
import assert from 'node:assert/strict';
import { ApiPaths } from '../../src/linker/api-paths';
import { outlineLookups } from '../../src/linker/tracking/lookups';
import { changedEntries, Entry, outlineOf } from '../../src/linker/tracking/outline';
import { extractFile } from '../../src/languages/extract';
import { parseFiles, sharedParser, TestProject } from '../support/project';
import { probesIn, readersOf, showTexts } from './support';

const outlineOfText = async (path, text) => outlineOf(await extractFile(await sharedParser(), path, text));

function read(snapshot, path) {
  const inference = snapshot.linker().inferenceFor(path);
  const { file, literals } = readersOf(inference);
  return inference.project.recording(() =>
    probesIn(file).map(({ value }) => `${showTexts(literals, value)} ${new ApiPaths(inference).of(value)}`),
  );
}

/** The first file reads from the second, to which each replacement is made in turn. Each must change what is read. */
async function checkEdits(files: string, ...edits: [string, string][]) {
  const [[reader], [source, original]] = Object.entries(parseFiles(files));
  const project = new TestProject(files);
  const indexer = project.newIndexer();
  indexer.reset();
  let [text, before] = [String(original), read(await indexer.refresh(), reader)];
  for (const [from, to] of edits) {
    const edited = text.replace(from, to);
    project.write({ [source]: edited });
    indexer.invalidate([source]);
    const after = read(await indexer.refresh(), reader);
    assert.notDeepEqual(after.value, before.value, `${to} changes nothing`);
    assert.deepEqual(after.value, read(await project.snapshot(), reader).value);
    const woken = outlineLookups(source, await outlineOfText(source, text), await outlineOfText(source, edited));
    assert.ok(
      woken.some((key) => before.lookups.includes(key)),
      `${to} does not wake the reader`,
    );
    [text, before] = [edited, after];
  }
}

describe('an edit to a constant', () => {
  it('wakes its readers in TypeScript', () =>
    checkEdits(
      `
      -- a.ts --
      import { ROUTES, app } from './b';
      probe(ROUTES.one); probe(app.get);
      -- b.ts --
      import express from 'express';
      const V = \`v1\`, W = \`w1\`;
      export const ROUTES = { one: \`/api/\${V}/one\` };
      export const app = express();
    `,
      ['v1', 'v2'],
      ['/one', '/two'],
      ['{V}', '{W}'],
      ['V = `v2`, W = `w1`', 'W = `v2`, V = `w1`'],
      ['const W', 'let W'],
      ["'express'", "'koa'"],
    ));

  it('wakes its readers in Python', () =>
    checkEdits(
      `
      -- a.py --
      from b import NAMES
      probe(NAMES["one"])
      -- b.py --
      API = "/api"
      NAMES = {"one": API + "/one", "two": "/two"}
    `,
      ['/api', '/v2'],
      ['"one":', '"three":'],
      ['"two":', '"one":'],
    ));

  it('wakes its readers in Java', () =>
    checkEdits(
      `
      -- A.java --
      class A { void f() { probe(B.PATH); probe(B.CLIENT); } }
      -- B.java --
      import org.web.Client;
      class B { static final String PATH = "/a"; static final Client CLIENT = Client.one(); }
    `,
      ['/a', '/b'],
      ['final String', 'String'],
      ['one()', 'two()'],
    ));

  it('wakes its readers in C#', () =>
    checkEdits(
      `
      -- A.cs --
      class A { void F() { Probe(B.Path); } }
      -- B.cs --
      class B { const string Api = "/api"; public const string Path = $"{Api}/a"; }
    `,
      ['/api', '/v2'],
      ['/a"', '/b"'],
    ));

  it('wakes its readers in Go', () =>
    checkEdits(
      `
      -- a.go --
      package a
      func f() { probe(path) }
      -- b.go --
      package a
      const path string = "/a"
    `,
      ['/a', '/b'],
      ['const', 'var'],
    ));

  it('wakes its readers in Rust', () =>
    checkEdits(
      `
      -- lib.rs --
      mod b;
      fn f() { probe(b::PATH); }
      -- b.rs --
      pub const PATH: &str = "/a";
    `,
      ['/a', '/b'],
    ));

  it('leaves alone the files that only use the names beside it', async () => {
    const text = '@route("/a")\ndef f():\n    return g("one")\nNAMES = ["x", "y"]';
    const changed = async (edited) =>
      changedEntries(await outlineOfText('a.py', text), await outlineOfText('a.py', edited));
    assert.deepEqual(await changed(`\n\n${text}`), []);
    for (const word of ['/a', 'one', 'x'])
      assert.deepEqual(await changed(text.replace(`"${word}"`, '"other"')), [Entry.contents]);
  });
});
