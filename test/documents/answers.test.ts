import assert from 'node:assert/strict';
import { TestProject, type Files } from '../support/project';

const TAGS = `
from django import template
register = template.Library()
@register.filter
def money(value): return value
`;

const SHOP = {
  'requirements.txt': 'django\n',
  'shop/__init__.py': '',
  'shop/settings.py': 'INSTALLED_APPS = ["shop", "allauth.account"]\n',
  'shop/models.py': 'class Order:\n    def total_due(self): return 1\n',
  'shop/templatetags/prices.py': TAGS,
  'shop/views.py': `
from django.shortcuts import render
from shop.models import Order
def receipt(request): return render(request, "receipt.html", {"order": Order()})
def notice(request): return render(request, "notice.html")
`,
  'shop/templates/receipt.html': '{% extends "account/base.html" %}\n{% include "sum.html" %}\n',
  'shop/templates/sum.html': '{% load prices %}\n{{ order.total_due|money }}\n',
  'shop/templates/notice.html': 'Closed\n',
  'shop/templates/unnamed.html': 'Who renders this?\n',
  'shop/templates/account/base.html': 'Account\n',
  'shop/test_receipt.py': 'from shop.views import receipt\ndef test_receipt(): receipt(None)\n',
  'shop/test_notice.py': 'from shop.views import notice\ndef test_notice(): notice(None)\n',
};
const ALL_TESTS = ['shop/test_notice.py', 'shop/test_receipt.py'];

describe('answers about templates', () => {
  let project: TestProject;
  before(() => (project = new TestProject(SHOP, { git: true })));
  afterEach(() => {
    project.git('reset', '-q', '--hard');
    project.git('clean', '-qfd');
  });

  const review = (files: Files, ...removed: string[]) => {
    project.write(files);
    project.remove(...removed);
    return project.engine.ask('diff', { change: { kind: 'workTree' } });
  };
  const brokenBy = async (files: Files, ...removed: string[]) =>
    (await review(files, ...removed)).broken.map(({ file, line, reason }) => `${file}:${line} ${reason}`);
  const impact = (target: string) => project.engine.ask('impact', { targets: [target], depth: 5 });

  it('take an edit to a template as a change, with its dependents and tests', async () => {
    const { changes, radius, testFiles, unanalysed } = await review({ 'shop/templates/sum.html': 'Paid\n' });
    assert.deepEqual(
      changes.map(({ id, change }) => [id, change]),
      [['shop/templates/sum.html', 'body']],
    );
    assert.equal(radius.files, 2);
    assert.deepEqual(testFiles, ['shop/test_receipt.py']);
    assert.deepEqual(unanalysed, []);
  });

  it('take an edit to a comment as none', async () => {
    const { changes, testFiles } = await review({ 'shop/templates/notice.html': '{# On Sundays #}\n  Closed\n' });
    assert.deepEqual([changes, testFiles], [[], []]);
  });

  it('lead from a member through the template to the view, and list no gap for that use', async () => {
    const { gaps, testFiles, radius } = await impact('Order.total_due');
    assert.deepEqual(
      gaps.filter(({ file }) => file.endsWith('.html') && !file.includes('account')),
      [],
    );
    assert.ok(testFiles.includes('shop/test_receipt.py'));
    assert.equal(radius.files, 3);
  });

  it('keep a gap for a member of a value whose type is not known', async () => {
    project.write({ 'shop/templates/notice.html': '\n{{ thing.total_due }}' });
    const { gaps } = await impact('Order.total_due');
    assert.deepEqual(
      gaps.filter(({ file }) => file.endsWith('notice.html')).map(({ line }) => line),
      [2],
    );
  });

  it('are open, and select all tests, for a template that nothing renders or that a library may', async () => {
    for (const path of ['shop/templates/unnamed.html', 'shop/templates/account/base.html']) {
      const { radius, testFiles } = await impact(path);
      assert.deepEqual([radius.open, testFiles], [true, ALL_TESTS], path);
    }
  });

  it('have a gap, and select more tests, where a name is computed or a template is a text', async () => {
    project.write({
      'shop/pages/views.py':
        'from django.shortcuts import render\ndef page(request, name): return render(request, name)\n',
      'shop/test_pages.py': 'from shop.pages.views import page\ndef test_page(): page(None, input())\n',
      'shop/test_text.py': 'from django.template import Template\ndef test_text(): Template("{{ 1|money }}")\n',
    });
    const { gaps, testFiles } = await impact('shop/templates/notice.html');
    assert.deepEqual(
      gaps.filter(({ summary }) => summary.includes('unknown template')).map(({ file, line }) => `${file}:${line}`),
      ['shop/pages/views.py:2'],
    );
    assert.deepEqual(testFiles, ['shop/test_notice.py', 'shop/test_pages.py', 'shop/test_text.py']);
    assert.ok((await impact('money')).testFiles.includes('shop/test_text.py'));
  });

  it('report the uses of a template that was removed or renamed', async () => {
    const renamed = { 'shop/templates/total.html': SHOP['shop/templates/sum.html'] };
    assert.deepEqual(await brokenBy(renamed, 'shop/templates/sum.html', 'shop/templates/notice.html'), [
      'shop/templates/receipt.html:2 uses the template `shop/templates/sum.html`, which moved to shop/templates/total.html',
      'shop/views.py:5 uses the template `shop/templates/notice.html`, which was removed',
    ]);
  });

  it('report the uses of a filter or a library that was removed', async () => {
    assert.deepEqual(await brokenBy({ 'shop/templatetags/prices.py': TAGS.replace('filter', 'filter("cash")') }), [
      'shop/templates/sum.html:2 uses the filter `money`, which is no longer registered under that name',
    ]);
    assert.deepEqual(await brokenBy({}, 'shop/templatetags/prices.py'), [
      'shop/templates/sum.html:1 loads `shop/templatetags/prices.py`, which was removed',
      'shop/templates/sum.html:2 uses the filter `money`, which was removed from shop/templatetags/prices.py',
    ]);
  });

  it('report the name of a route that was renamed, unless the tag can do without it', async () => {
    const urls = (name: string) => ({
      'shop/urls.py': `from django.urls import path\nfrom shop import views\nurlpatterns = [path("a", views.notice, name="${name}")]\n`,
    });
    const links = new TestProject(
      {
        ...SHOP,
        ...urls('notice'),
        'shop/settings.py': 'ROOT_URLCONF = "shop.urls"\n',
        'shop/templates/sum.html': '{% url "notice" as link %}\n{% url "notice" %}\n',
      },
      { git: true },
    );
    links.write(urls('sign'));
    const { broken } = await links.engine.ask('diff', { change: { kind: 'workTree' } });
    assert.deepEqual(
      broken.map(({ file, line }) => `${file}:${line}`),
      ['shop/templates/sum.html:2'],
    );
  });

  const HARMLESS: [string, Files, ...string[]][] = [
    ['a library has its own template', {}, 'shop/templates/account/base.html'],
    [
      'a template moves to another application',
      { 'theme/apps.py': '', 'theme/templates/notice.html': 'Closed\n' },
      'shop/templates/notice.html',
    ],
    [
      'a template moves to a folder that is not indexed',
      { 'html/notice.html': 'Closed\n' },
      'shop/templates/notice.html',
    ],
    [
      'an include may be missing',
      { 'shop/templates/receipt.html': '{% include "sum.html" ignore missing %}' },
      'shop/templates/sum.html',
    ],
    [
      'a function is renamed and its filter is not',
      { 'shop/templatetags/prices.py': TAGS.replace('money', 'cash').replace('filter', 'filter("money")') },
    ],
    ['filters get computed names', { 'shop/templatetags/prices.py': TAGS.replace('filter', 'filter(input())') }],
    [
      'a library that is newly loaded may have the filter',
      {
        'shop/templatetags/prices.py': TAGS.split('@')[0],
        'shop/templates/sum.html': '{% load prices djmoney %}{{ 1|money }}',
      },
    ],
    ['a member is removed, which shows as empty', { 'shop/models.py': 'class Order: ...\n' }],
  ];
  for (const [title, files, ...removed] of HARMLESS)
    it(`report nothing broken where ${title}`, async () => assert.deepEqual(await brokenBy(files, ...removed), []));

  it('mask a secret in a template that a prompt shows', async () => {
    const secret = ['ghp', 'Zx81LmQw7RtYu3IoPa9SdFg5HjKl2CvBn6Em'].join('_');
    project.write({ 'shop/templates/notice.html': `<script>const token = "${secret}";</script>\nClosed\n` });
    for (const origin of [{ targets: ['shop/templates/notice.html'] }, { change: { kind: 'workTree' } } as const]) {
      const { text } = await project.engine.ask('context', origin);
      assert.ok(text.includes('const token') && !text.includes(secret));
    }
  });

  it('have a gap in data flow where a template may use the source', async () => {
    const { verdict, gaps } = await project.engine.ask('flow', { source: 'Order.total_due' });
    assert.deepEqual(
      [verdict, gaps.map(({ file, line, reason }) => `${file}:${line} ${reason}`)],
      ['UNKNOWN', ['shop/templates/sum.html:2 this template may use `Order.total_due`']],
    );
  });
});

describe("a template's name in the path of a file", () => {
  it('is a gap that selects tests, where any other string is an edge', async () => {
    const project = new TestProject({
      ...SHOP,
      'shop/mail.py': `import os
def save(folder): return folder / "notice.html"
def read(folder): return open(os.path.join(folder, "notice.html"))
def choose(): return "notice.html"
`,
      'shop/outbox.py': 'import shop.mail\n',
      'shop/test_mail.py': 'from shop.mail import save\ndef test_save(): save(None)\n',
    });
    const { graph } = await project.snapshot();
    const users = graph.node('shop/templates/notice.html')!.incoming.map(({ from }) => from.symbol.name);
    assert.deepEqual(users.sort(), ['choose', 'notice']);
    const answer = await project.engine.ask('impact', { targets: ['shop/templates/notice.html'] });
    assert.deepEqual(answer.testFiles, ['shop/test_mail.py', 'shop/test_notice.py']);
    assert.ok(answer.gaps.some(({ summary }) => summary.startsWith('2 places')));
    const other = await project.engine.ask('impact', { targets: ['shop/templates/sum.html'] });
    assert.deepEqual(other.testFiles, ['shop/test_receipt.py']);
  });
});
