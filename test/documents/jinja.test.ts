// Each folder in fixtures/ is a small application. Its expected.txt lists every edge from or to a template, so a false one
// fails as a missing one does.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { tokenize } from '../../src/documents/templating/extract/tokens';
import { isDocument } from '../../src/documents/registry';
import { describeIndex } from '../support/describe-index';
import { snapshotOf, TestProject, writeFiles } from '../support/project';
import { fixture } from './fixture';

function templateEdges({ graph }): string[] {
  return [...graph.nodes()]
    .flatMap((node) => [...node.outgoing, ...node.indirectOutgoing])
    .filter(({ from, to }) => isDocument(from.file) || isDocument(to.file))
    .map(({ from, to, kind, confidence }) => `${from.symbol.id} -> ${to.symbol.id}  ${kind} ${confidence}`)
    .sort();
}

describe('the templates of Django, Jinja, Blade and Twig', () => {
  it("use what a query gives, a tag that starts with `end`, and an assigned block's filter", async () => {
    const snapshot = await snapshotOf(`
      -- requirements.txt --
      django
      -- shop/views.py --
      from django import template
      from django.db import models
      from django.shortcuts import render
      register = template.Library()
      @register.simple_tag
      def endpoint(): ...
      @register.filter
      def money(value): ...
      class Order(models.Model):
          def total(self): ...
      def show(request):
          return render(request, "order.html", {"order": Order.objects.get(pk=1)})
      -- shop/templates/order.html --
      {% if order.total %}{% endpoint %}{% endif %}{% set sum | money %}1{% endset %}
    `);
    const targets = templateEdges(snapshot).flatMap((edge) => /html -> .*#(\S+)/.exec(edge)?.[1] ?? []);
    assert.deepEqual(targets, ['Order.total', 'endpoint', 'money']);
  });

  for (const name of ['django', 'jinja', 'blade', 'twig']) {
    it(`have exactly the edges of the fixture ${name}`, async () => {
      const { 'expected.txt': expected, ...files } = fixture(name);
      const snapshot = await snapshotOf(files);
      assert.deepEqual(snapshot.skipped, []);
      assert.deepEqual(templateEdges(snapshot), expected.split(/\r?\n/).filter(Boolean));
    });

    it(`give the same index after random edits as a cold one: ${name}`, async () => {
      const original = fixture(name);
      const paths = Object.keys(original).filter((each) => original[each] && each !== 'expected.txt');
      const parts = [/"[^"\n]*"|'[^'\n]*'/g, /\b[A-Za-z_]{4,}\b/g, /\{%.*?%\}|\{\{.*?\}\}|^.+$/gm];
      const number = fc.noBias(fc.nat());
      const edits = fc.array(fc.tuple(number, number, number, number), { minLength: 16, maxLength: 16 });
      const results = new Set<string>();
      const equalsCold = fc.asyncProperty(edits, async (steps) => {
        const files = { ...original };
        const project = new TestProject(files);
        const indexer = project.newIndexer();
        templateEdges(await indexer.refresh());
        for (const [kind, file, place, other] of steps) {
          const edited = paths[file % paths.length];
          const text = files[edited];
          if (text !== undefined && kind % 4 === 3) {
            delete files[edited];
            fs.rmSync(path.join(project.root, edited));
          } else {
            const all = [...(text ?? '').matchAll(parts[kind % 3])];
            const [old, now] = [all[place % all.length], all[other % all.length]];
            files[edited] = old
              ? text.slice(0, old.index) + now[0] + text.slice(old.index + old[0].length)
              : original[edited];
            writeFiles(project.root, { [edited]: files[edited] });
          }
          indexer.invalidate([edited]);
          const warm = await indexer.refresh();
          assert.deepEqual(describeIndex(warm), describeIndex(await project.snapshot()));
          assert.deepEqual(warm.skipped, []);
          results.add(String(templateEdges(warm)));
        }
      });
      // For a longer search: TEMPLATE_RUNS=100 TEMPLATE_SEED=7.
      const [numRuns, seed] = [Number(process.env.TEMPLATE_RUNS ?? 2), Number(process.env.TEMPLATE_SEED ?? 1)];
      await fc.assert(equalsCold, { numRuns, seed });
      assert.ok(results.size > 4, 'the edits change the edges');
    }).timeout(600_000);
  }

  it('follow a change to the type of a variable, and to the code that renders them', async () => {
    const view = (type: string) =>
      `from django.shortcuts import render\nfrom models import *\ndef show(request):\n    return render(request, "a.html", {"x": ${type}()})\n`;
    const project = new TestProject({
      'models.py': 'class A:\n    def size(self): ...\nclass B:\n    def size(self): ...\n',
      'views.py': view('A'),
      'templates/a.html': '{% include "b.html" with y=x only %}',
      'templates/b.html': '{{ y.size }}',
    });
    const indexer = project.newIndexer();
    const member = async () => templateEdges(await indexer.refresh()).filter((edge) => edge.includes('models.py'));
    assert.deepEqual(await member(), ['templates/b.html -> models.py#A.size  references likely']);
    indexer.invalidate(writeFiles(project.root, { 'views.py': view('B') }));
    assert.deepEqual(await member(), ['templates/b.html -> models.py#B.size  references likely']);
  });

  it('are indexed only in a folder of templates, beside Python', async () => {
    const paths = [
      ...['app/views.py', 'app/templates/a.html', 'app/templates/mail/a.txt', 'app/jinja2/a.html', 'app/a.conf.j2'],
      ...['app/static/a.html', 'app/templates/logo.png', 'htmlcov/a.html', 'docs/conf.py', 'docs/templates/api.txt'],
      ...['app/templates/package.json', 'app/templates/package-lock.json'],
      ...['chart/templates/NOTES.txt', 'roles/web/a.conf.j2', 'server/main.rs', 'server/templates/a.html'],
    ];
    const snapshot = await snapshotOf(Object.fromEntries(paths.map((each) => [each, ''])));
    assert.deepEqual(
      snapshot.files().flatMap((file) => (isDocument(file) ? file.path : [])),
      ['app/a.conf.j2', 'app/jinja2/a.html', 'app/templates/a.html', 'app/templates/mail/a.txt'],
    );
  });

  it('are read whatever they hold', async () => {
    const texts = [
      '{{'.repeat(50_000),
      '{% '.repeat(50_000) + '%}',
      `{{ ${'(['.repeat(20_000)} }}`,
      `{{ a${'.b|c'.repeat(5000)} }}`,
      '{% for %}{% endfor %}{% endfor %}{% include %}{% load %}{% set %}{% macro %}{% with as %}{% url %}{{ . }}{{ a= }}',
      '{% comment %}{% include "a.html" %}',
    ];
    const files = Object.fromEntries(texts.map((text, index) => [`templates/${index}.html`, text]));
    const snapshot = await snapshotOf({ ...files, 'a.py': '' });
    assert.deepEqual(snapshot.skipped, []);
    assert.equal(snapshot.files().length, texts.length + 1);
  });
});

describe('an edit to a template', () => {
  const isChange = (before: string, after: string, name = 'a.html') => {
    const [was, is] = [before, after].map((text) => tokenize(name, text).tokens.map((token) => token.text));
    return JSON.stringify(was) !== JSON.stringify(is);
  };

  it('is no change if it is to a comment, or to the layout of HTML or of a tag', () => {
    const plain = '<p>\n{{ a|f:"x" }} {% if b %}c{% endif %}\n</p>';
    for (const edited of [
      '<p> {{a|f:"x"}}\n\t{%  if b  %}c{% endif %} </p>\n',
      `{# note #}\n<p>\n<!-- note -->\n{{ a|f:'x' }} {% if b %}c{% endif %}\n{% comment %}\n{{ d }}{% endcomment %}\n</p>`,
    ])
      assert.equal(isChange(plain, edited), false, edited);
  });

  it('is a change if it can alter what is shown or run', () => {
    for (const [before, after, name] of [
      ['{{ a }} {{ b }}', '{{ a }}{{ b }}'],
      ['{{ a|f:"x y" }}', '{{ a|f:"x  y" }}'],
      ['<pre>a b</pre>', '<pre>a  b</pre>'],
      ['<input value="a b">', '<input value="a  b">'],
      ['<script>a\nb</script>', '<script>a b</script>'],
      ['<!-- {{ a }} -->', '<!-- {{ b }} -->'],
      ['{{ a }}', '<!-- {{ a }} -->'],
      ['<!--[if IE]>a<![endif]-->', '<!--[if IE]>b<![endif]-->'],
      ['{% blocktrans %}a b{% endblocktrans %}', '{% blocktrans %}a\nb{% endblocktrans %}'],
      ['{# a\nb #}', '{# a\nc #}'],
      ['a {% if b %}', 'a {%- if b %}'],
      ['Dear\nSir', 'Dear Sir', 'a.txt'],
    ])
      assert.equal(isChange(before, after, name), true, after);
  });
});
