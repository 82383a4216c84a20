import assert from 'node:assert/strict';
import fs from 'node:fs';
import Ajv from 'ajv';
import addFormats from 'ajv-formats';
import MarkdownIt from 'markdown-it';
import { reviewMarkdown } from '../../../src/cli/formats/markdown';
import { reviewSarif } from '../../../src/cli/formats/sarif';
import { reviewText } from '../../../src/cli/formats/text';
import { review } from './support';

const ODD = 'src/<img src=x> [a](b) `|` @someone #1 %.ts';
const caller = "import { f } from '../lib';\nexport const use = () => f();\n";

describe('the renderings of a change', () => {
  let result: Awaited<ReturnType<typeof review>>;
  before(async () => {
    const callers = Object.fromEntries(
      [ODD, ...Array.from({ length: 30 }, (_, n) => `src/use${n}.ts`)].map((file) => [file, caller]),
    );
    result = await review(
      { 'lib.ts': 'export function f() {}', ...callers },
      { 'lib.ts': "export function f(a: '</details>' | `<b>`) {}", '<script>.yml': 'a: 1' },
    );
  });

  it('says in text what is broken, what changed and what was not analysed', () => {
    const text = reviewText(result);
    assert.match(text, /Tier 3 \(systemic\) · reaches at least 31 other files/);
    assert.match(text, /src\/use0\.ts:2 +the call of `f` lacks the argument `a`/);
    assert.match(text, /signature +f +lib\.ts:1 +tier 3, 31 files\n +- .*f\(\)\n +\+ .*f\(a/);
    assert.match(text, /Changed, but not analysed \(1\)\n +<script>\.yml +configuration/);
  });

  it('keeps names as text in Markdown, and long lists short', () => {
    const markdown = reviewMarkdown(result);
    const html = new MarkdownIt({ html: true, linkify: true }).render(markdown);
    assert.doesNotMatch(html, /<(img|a|b|script)\b/);
    assert.equal(html.match(/<details>/g)!.length, html.match(/<\/details>/g)!.length);
    assert.ok(html.includes('<code>src/&lt;img src=x&gt; [a](b) `|` @someone #1 %.ts:2</code>'));
    assert.equal(html.match(/<td>/g)!.length, 4);
    assert.match(markdown, /```mermaid\nflowchart/);
    assert.match(markdown, /\*\*31 broken uses\*\*[^]*- and 11 more/);
  });

  it('writes SARIF that fits the 2.1.0 schema', () => {
    const schema = JSON.parse(
      fs.readFileSync(require.resolve('@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json'), 'utf8'),
    );
    // Ajv knows no draft 4, of which the schema uses nothing else that later drafts changed.
    delete schema.$schema;
    delete schema.id;
    const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema);
    const log = JSON.parse(JSON.stringify(reviewSarif(result, '1.0.0')));
    assert.ok(validate(log), JSON.stringify(validate.errors));
    assert.equal(validate({ ...log, runs: [{ ...log.runs[0], columnKind: 'bytes' }] }), false);

    const [{ results, tool }] = log.runs;
    for (const { ruleId, ruleIndex } of results) assert.equal(tool.driver.rules[ruleIndex].id, ruleId);
    assert.deepEqual(
      [...new Set(results.map(({ ruleId }) => ruleId))],
      ['broken-use', 'systemic-change', 'untested-caller'],
    );
    const { artifactLocation, region } = results[0].locations[0].physicalLocation;
    assert.deepEqual([decodeURIComponent(artifactLocation.uri), region], [ODD, { startLine: 2, startColumn: 26 }]);
  });
});
