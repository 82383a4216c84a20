import assert from 'node:assert/strict';
import type { Tokens } from '../../src/documents/format';
import { syntax } from '../../src/documents/go-template/extract';
import { isDocument } from '../../src/documents/registry';
import { fixture } from '../frameworks/support';
import { snapshotOf, TestProject } from '../support/project';
import { checkRandomEdits } from './random-edits';

const { 'expected.txt': expected, ...SHOP } = fixture('../../documents/fixtures/go');

describe('the templates of Go', () => {
  it('have exactly the edges of their fixture', async () => {
    const { graph, skipped } = await snapshotOf(SHOP);
    const edges = [...graph.nodes()]
      .flatMap(({ outgoing }) => outgoing)
      .filter(({ from, to }) => isDocument(from.file) || isDocument(to.file))
      .map(({ from, to, kind, confidence }) => `${from.symbol.id} -> ${to.symbol.id}  ${kind} ${confidence}`);
    assert.deepEqual(skipped, []);
    assert.deepEqual(edges.sort(), expected.split(/\r?\n/).filter(Boolean));
  });

  it('give the same index after random edits as a cold one', () =>
    checkRandomEdits(
      Object.entries(SHOP)
        .map(([path, text]) => `-- ${path} --\n${text}`)
        .join(''),
    ));

  it('are changed by neither a comment nor the layout of an action', () => {
    const tokens = (text: string) =>
      JSON.stringify((syntax.tokenize('a.gohtml', text) as Tokens).tokens.map((each) => each.text));
    assert.equal(tokens('<p>{{.A|f}}</p>'), tokens('<p>{{ .A | f }}{{/* x */}}</p>'));
    assert.notEqual(tokens('{{f .A.B}}'), tokens('{{f .A .B}}'));
    assert.notEqual(tokens('a {{.A}}'), tokens('a {{- .A}}'));
  });

  describe('have a broken use', () => {
    let project: TestProject;
    before(() => (project = new TestProject(SHOP, { git: true })));
    afterEach(() => project.git('reset', '-q', '--hard'));
    const brokenBy = async (edit: (text: string) => string) => {
      project.write({ 'main.go': edit(SHOP['main.go']) });
      const { broken } = await project.engine.ask('diff', { change: { kind: 'workTree' } });
      return broken.map(({ file, line }) => `${file}:${line}`);
    };

    it('where a method, a field or a function is renamed', async () => {
      assert.deepEqual(await brokenBy((text) => text.replace('Order) Total', 'Order) Sum')), [
        'templates/receipt.html:6',
      ]);
      assert.deepEqual(await brokenBy((text) => text.replace('Price int', 'Cents int')), ['templates/line.gohtml:1']);
      assert.deepEqual(await brokenBy((text) => text.replace('"money"', '"cash"')), [
        'templates/line.gohtml:1',
        'templates/receipt.html:6',
      ]);
    });

    it('nowhere if the data may be of another type', async () => {
      const computed = 'func other(w io.Writer, name string, data any) { pages.ExecuteTemplate(w, name, data) }';
      assert.deepEqual(await brokenBy((text) => `${text.replace('Order) Total', 'Order) Sum')}\n${computed}`), []);
      assert.deepEqual(await brokenBy((text) => text.replace('Quote) Total', 'Quote) Sum')), []);
    });
  });
});
