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
    assert.match(text, /signature +f +lib\.ts:1 +tier 3\n +- .*f\(\)\n +\+ .*f\(a/);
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
    const { artifactLocation, region } = results[0].relatedLocations[0].physicalLocation;
    assert.deepEqual([decodeURIComponent(artifactLocation.uri), region], [ODD, { startLine: 2, startColumn: 26 }]);
  });

  it('keeps SARIF within the limits of code scanning, and says what it left out', () => {
    const [{ results, invocations, properties }] = reviewSarif(result, '1.0.0', {
      results: 2,
      relatedLocations: 12,
    }).runs;
    assert.deepEqual(
      results!.map(({ ruleId }) => ruleId),
      ['broken-use', 'systemic-change'],
    );
    assert.deepEqual([results![0].relatedLocations!.length, properties!.brokenUses], [12, 31]);
    assert.match(results![0].message.text!, /breaks 31 uses\.[^]*\n\[src\/use0\.ts:2\]\(2\): the call[^]*And 21 more/);
    assert.match(invocations![0].toolExecutionNotifications![0].message.text!, /Left out 31 results/);
  });
});

describe('a result in SARIF', () => {
  const LIB = 'export const x = 1;\nexport function f(\n  a?: number,\n) {\n  return 1;\n}\nexport const y = 2;\n';
  const USE = "import * as lib from './lib';\nexport const use = () => lib.f();\n";
  /** Each result of a rule as its place, followed by those of its related locations. */
  async function placesOf(rule: string, after: Record<string, string>, ...deleted: string[]) {
    const users = Object.fromEntries(
      Array.from({ length: rule === 'broken-use' ? 1 : 30 }, (_, n) => [`use${n}.ts`, USE]),
    );
    const { results } = reviewSarif(await review({ 'lib.ts': LIB, ...users }, after, ...deleted), '1.0.0').runs[0];
    return results!
      .filter(({ ruleId }) => ruleId === rule)
      .map(({ locations, relatedLocations = [] }) =>
        [...locations!, ...relatedLocations]
          .map(
            ({ physicalLocation }) =>
              `${physicalLocation!.artifactLocation!.uri}:${physicalLocation!.region!.startLine}`,
          )
          .join(' '),
      );
  }

  it('is on the edited line of the declaration that broke a use', async () => {
    assert.deepEqual(await placesOf('broken-use', { 'lib.ts': LIB.replace('a?', 'a') }), ['lib.ts:3 use0.ts:2']);
    assert.deepEqual(await placesOf('broken-use', { 'lib.ts': `\n${LIB.replace(' f(', ' g(')}` }), [
      'lib.ts:3 use0.ts:2',
    ]);
    assert.deepEqual(await placesOf('broken-use', { 'lib.ts': LIB.replace(/export function[^]*}\n/, '') }), [
      'lib.ts:1 use0.ts:2',
    ]);
  });

  it('is on the use if that was edited, or if the declaration went with its file', async () => {
    const edited = { 'lib.ts': LIB.replace('a?', 'a'), 'use0.ts': USE.replace('use', 'other') };
    assert.deepEqual(await placesOf('broken-use', edited), ['use0.ts:2']);
    const places = await placesOf('broken-use', {}, 'lib.ts');
    assert.ok(places.length > 0 && places.every((place) => /^use0\.ts:\d$/.test(place)), places.join());
  });

  it('is on the edited line of a body', async () => {
    assert.deepEqual(await placesOf('systemic-change', { 'lib.ts': LIB.replace('return 1', 'return 2') }), [
      'lib.ts:5',
    ]);
  });
});
