import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import MarkdownIt from 'markdown-it';
import type { ChangeReview } from '../../src/analysis/changes/model';
import { reviewMarkdown } from '../../src/cli/formats/markdown';
import { reviewSarif } from '../../src/cli/formats/sarif';
import { reviewText } from '../../src/cli/formats/text';
import { ASSETS, type TestProject } from '../support/project';
import { assertLowerBound, editView, TEMPLATE, VIEW, webApp } from '../support/web-app';

const [GREEN, YELLOW] = ['\x1b[32m', '\x1b[33m'];

describe('an open radius on the command line', () => {
  let app: TestProject;
  let review: ChangeReview;
  const run = (args: string[], FORCE_COLOR = ''): string =>
    spawnSync(process.execPath, [path.join(ASSETS, 'cli.js'), ...args, '--cache', app.options.cacheFolder], {
      cwd: app.root,
      encoding: 'utf8',
      env: { ...process.env, FORCE_COLOR, NO_COLOR: '' },
    }).stdout;
  before(async () => {
    app = webApp();
    editView(app);
    review = await app.engine.ask('diff', { change: { kind: 'workTree' } });
  });

  it('reads "at least" in the headline of `impact`, which leads to the first gap', async () => {
    const text = run(['impact', VIEW]);
    const [, headline, why, first] = text.split('\n');
    const { gaps } = await app.engine.ask('impact', { targets: [VIEW] });
    assert.match(headline, /^Tier 1 or higher · reaches at least its own file · /);
    assert.match(why, /cannot see, such as a framework/);
    assert.equal(first, `Check first: ${gaps[0].file}:${gaps[0].line}  ${gaps[0].reason}`);
    assertLowerBound(text);
    assert.match(run(['impact', 'price']), /reaches at least 1 other file, 1 directly/);
  });

  it('is not green', () => {
    for (const args of [['impact', VIEW], ['rank']]) {
      const text = run(args, '1');
      assert.ok(text.includes(`${YELLOW}Tier 1 or higher`));
      assert.ok(!text.includes(GREEN));
    }
  });

  it('reads "at least" in a ranking, which says what that means', () => {
    const text = run(['rank']);
    assert.match(text, /^at least 1 +Tier 1 or higher +1 +price /m);
    assert.match(text, /^"At least": code that Blast Radius cannot see/m);
    assertLowerBound(text);
  });

  it('reads "at least" in a review as text and as Markdown', () => {
    const [text, markdown] = [reviewText(review), reviewMarkdown(review)];
    assert.match(text, /^Tier 1 or higher · reaches at least its own file[^]*^Check first: shop\/app\.py:\d/m);
    assert.match(text, /show_cart +shop\/app\.py:9 +tier 1 or higher\n +may be used by code that cannot be seen/);
    assert.match(
      markdown,
      /^### Blast radius: Tier 1 or higher · reaches at least [^]*\*\*Check first:\*\* `shop\/app/,
    );
    assert.match(markdown, /\| body \| 1 or higher \| may be used by code that cannot be seen \|/);
    assertLowerBound(text + markdown);
  });

  it('is a result in SARIF even at tier 1', () => {
    const [result] = reviewSarif(review, '1.0.0').runs[0].results!;
    assert.equal(result.ruleId, 'open-change');
    assertLowerBound(result.message.text!);
  });

  it('is noted in an exported diagram', () => {
    assert.match(run(['export', VIEW, '--format', 'mermaid']), /Reaches at least its own file/);
  });

  it('counts widened tests once, says why, and keeps both lists short', () => {
    const testFiles = Array.from({ length: 900 }, (_, n) => `tests/test_${n}.py`);
    const widened = testFiles.map((_, n) => ({ reason: `<b>reason ${n}`, ...(n % 2 && { file: 'a.py', line: n }) }));
    const [text, markdown] = [reviewText, reviewMarkdown].map((render) => render({ ...review, testFiles, widened }));
    assert.match(text, / · 900 test files \(widened\) · [^]*^Test files to run \(900\)$/m);
    assert.match(text, /Widened beyond .*:\n +<b>reason 0\n +a\.py:1 +<b>reason 1\n.*\n +… and 897 more/);
    assert.match(markdown, /900 test files to run \(widened\)[^]*and 880 more[^]*reason 0[^]*and 895 more/);
    assert.doesNotMatch(new MarkdownIt({ html: true }).render(markdown), /<b>/);
    assert.match(reviewText({ ...review, testFiles, widened }, { all: true }), /reason 899/);
  });

  it('shows what was not checked for broken uses, also when no change was seen', () => {
    const unchecked = [{ file: 'shop/money.py', line: 2, reason: 'a syntax error hides `price`' }];
    for (const partial of [review, { ...review, changes: [] }].map((each) => ({ ...each, unchecked }))) {
      assert.match(
        reviewText(partial),
        /may break uses[^]*Not checked for broken uses \(1\)\n +shop\/money\.py:2 +a syn/,
      );
      assert.match(
        reviewMarkdown(partial),
        /\*\*1 place not checked for broken uses\*\*\n\n- `shop\/money\.py:2` a syn/,
      );
      const result = reviewSarif(partial, '1.0.0').runs[0].results!.find(({ ruleId }) => ruleId === 'unchecked-use');
      assert.match(result!.message.text!, /a syntax error hides `price`/);
    }
  });

  it('gives a changed template a headline, although no symbol changed', async () => {
    const project = webApp(TEMPLATE);
    project.write({ 'shop/cart.html': '<h1>Basket</h1>\n' });
    const result = await project.engine.ask('diff', { change: { kind: 'workTree' } });
    assert.match(reviewText(result), /^Tier 1 or higher · reaches at least 1 other file[^]*load +shop\/page\.py:2/m);
    assert.match(reviewMarkdown(result), /^### Blast radius: Tier 1 or higher · reaches at least 1 other file/);
    const [{ message }] = reviewSarif(result, '1.0.0').runs[0].results!;
    assert.match(message.text!, /^shop\/cart\.html reaches at least 1 other file/);
  });

  it('loses no gap to changed documentation, which is listed but is no gap', () => {
    const gaps = [{ file: 'a.py', line: 1, reason: 'the only gap', summary: 'the only gap' }];
    const documented = { ...review, gaps, unanalysed: [{ file: 'README.md', reason: 'documentation' }] };
    assert.match(reviewText(documented), /Gaps: .*\n +\? the only gap/);
    assert.match(reviewMarkdown(documented), /1 gap: where[^]*the only gap/);
  });
});
