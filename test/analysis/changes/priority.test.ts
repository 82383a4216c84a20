import assert from 'node:assert/strict';
import { RISK_TONES, riskLabel } from '../../../src/analysis/changes/wording';
import { reviewMarkdown } from '../../../src/cli/formats/markdown';
import { reviewText } from '../../../src/cli/formats/text';
import { TestProject } from '../../support/project';
import { review } from './support';

const users = (name: string, count: number) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, n) => [
      `${name}${n}.ts`,
      `import { ${name} } from './lib';\nexport const use = () => ${name}(1);\n`,
    ]),
  );
const library = (value: number, extra = '') =>
  ['leaf', 'helper', 'hub'].map((name) => `export function ${name}(a: number) { return ${value}; }\n`).join('') +
  `export function strict(a: number${extra}) {}\n`;
const test = (value: number) => `import { use } from './helper0';\nit('works', () => use() + ${value});\n`;
const PROJECT = {
  'lib.ts': library(0),
  'a.test.ts': test(0),
  ...users('helper', 2),
  ...users('hub', 6),
  ...users('strict', 1),
};

describe('the order of a review', () => {
  it('puts broken uses first, then the widest changes, and test code last, each with its reasons', async () => {
    const { changes } = await review(PROJECT, { 'lib.ts': library(1, ', b: number'), 'a.test.ts': test(1) });
    assert.deepEqual(
      changes.map(({ id, reasons }) => `${id}: ${reasons.join('; ')}`),
      [
        'lib.ts#strict: breaks 1 use; signature changed, with 1 user left unchanged; 1 direct user; reaches 1 other file; 1 unchanged caller with no known test; no known test runs it',
        'lib.ts#hub: body changed; 6 direct users; reaches 6 other files; 6 unchanged callers with no known test; no known test runs it',
        'lib.ts#helper: body changed; 2 direct users; reaches 2 other files; 1 unchanged caller with no known test',
        'lib.ts#leaf: body changed; no known user outside tests; no known test runs it',
        'a.test.ts#works: body changed; test code',
      ],
    );
  });

  it('does not say that a file has no users because only its imports changed', async () => {
    const files = { ...PROJECT, 'other.ts': 'export const other = 1;\n' };
    const { changes } = await review(files, { 'lib.ts': `import { other } from './other';\n${library(0)}` });
    assert.deepEqual(
      changes.map(({ reasons }) => reasons),
      [['imports changed']],
    );
  });

  it('is in the prompt', async () => {
    const project = new TestProject(PROJECT, { git: true });
    project.write({ 'lib.ts': library(1) });
    const { text } = await project.engine.ask('context', { change: { kind: 'workTree' } });
    assert.match(
      text,
      /Changes, riskiest first:\n- \W?lib\.ts#hub\W?: body changed; 6 direct users.*\n- \W?lib\.ts#helper/,
    );
  });

  it('blames a wrong new call on its caller, although the body of the callee changed too', async () => {
    const { changes } = await review(PROJECT, {
      'lib.ts': library(1),
      'hub0.ts': "import { hub } from './lib';\nexport const use = () => hub();\n",
    });
    assert.deepEqual([changes[0].id, changes[0].reasons[0]], ['hub0.ts#use', 'has 1 broken use']);
    assert.equal(changes[1].reasons[0], 'body changed');
  });

  it('counts the broken uses of a removed class and of its members for the class', async () => {
    const user = 'from lib import A\ndef f(): A().m()\n';
    const result = await review({ 'lib.py': 'class A:\n    def m(self): pass\n', 'b.py': user }, { 'lib.py': '' });
    assert.deepEqual(
      [result.changes[0].id, result.changes[0].reasons[0]],
      ['lib.py#A', `breaks ${result.broken.length} uses`],
    );
  });

  it('puts a change that reaches a route before one that does not', async () => {
    const app = (value: number) =>
      `import express from 'express';\nfunction a() { return ${value}; }\nfunction b() { return ${value}; }\n` +
      "export function other() { a(); }\nfunction list() { b(); }\nexpress().get('/items', list);\n";
    const { changes } = await review({ 'app.ts': app(0) }, { 'app.ts': app(1) });
    assert.equal(changes[0].id, 'app.ts#b');
    assert.match(changes[0].reasons[1], /^reaches (at least )?1 route$/);
  });
});

describe('the verdict of a review', () => {
  it('is never that of a quick review where a use is broken', async () => {
    const result = await review(PROJECT, { 'lib.ts': library(0, ', b: number') });
    assert.deepEqual(
      [result.radius.tier, result.risk, RISK_TONES[result.risk], riskLabel(result), result.advice],
      [1, 'broken', 'error', '1 broken use', 'Mend the broken uses first.'],
    );
    assert.match(reviewText(result), /^1 broken use · Tier 1/m);
    assert.match(reviewMarkdown(result), /^### Blast radius: 1 broken use · Tier 1/);
  });

  it('is low only where all was seen and checked', async () => {
    const riskAfter = async (text: string, others = {}) => {
      const { risk, advice } = await review(PROJECT, { 'lib.ts': text, ...others });
      return [risk, advice.includes('quick')];
    };
    assert.deepEqual(await riskAfter(library(0).replace('0', '1')), ['low', true]);
    assert.deepEqual(await riskAfter(library(1)), ['medium', false]);
    assert.deepEqual(await riskAfter(library(0), { 'job.lua': 'leaf' }), ['unknown', false]);
  });
});
