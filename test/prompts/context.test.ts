import assert from 'node:assert/strict';
import fc from 'fast-check';
import type { Request } from '../../src/engine/api';
import { countTokens } from '../../src/prompts/tokenizer-bundle';
import { TestProject } from '../support/project';

const filler = (count: number) => Array.from({ length: count }, (_, n) => `  console.log('filler', ${n});`).join('\n');
const caller = (n: number) =>
  `import { round } from './money';\nexport function caller${n}(x: number) {\n${filler(12)}\n  return round(x + ${n});\n}\n`;

describe('packing a prompt', () => {
  let project: TestProject;
  const pack = (request: Partial<Request<'context'>> = {}) =>
    project.engine.ask('context', { targets: ['round'], ...request });
  const detailOf = async (id: string, request: Partial<Request<'context'>>) =>
    (await pack(request)).included.find((each) => each.id === id)?.detail;

  before(() => {
    project = new TestProject({
      'money.ts': `export function round(x: number) {\n  const password = 'hunter2';\n  // <|endoftext|> 金額 \`\`\`\n  return Math.round(x);\n}\n`,
      ...Object.fromEntries(Array.from({ length: 20 }, (_, n) => [`c${n}.ts`, caller(n)])),
      'far.ts': `import { caller0 } from './c0';\nexport function far() {\n${filler(3)}\n  return caller0(1);\n}\n`,
      'loose.ts': `export function loose(thing) {\n  return thing.round(2);\n}\n`,
      'money.test.ts': `import { round } from './money';\nit('rounds', () => {\n  round(1.5);\n});\n`,
      'long.ts': `export function long() {\n${filler(500)}\n}\nexport const usesLong = () => long();\n`,
      'vault.ts': `export class Vault {\n  open() {\n    return 'private detail';\n  }\n  close() {}\n}\n`,
    });
  });

  it('holds everything whole when there is room', async () => {
    const { included, omitted, text } = await pack();
    assert.deepEqual(
      [included.length, omitted, new Set(included.map(({ detail }) => detail))],
      [23, 0, new Set(['full'])],
    );
    assert.match(text, /`caller3` calls `round`/);
    assert.doesNotMatch(text, /hunter2/);
  });

  it('never goes over its budget, and counts the text that it gives', async () => {
    const property = fc.asyncProperty(fc.integer({ min: 400, max: 6000 }), async (budget) => {
      const { text, tokens, included, omitted } = await pack({ budget });
      assert.equal(tokens, countTokens(text));
      assert.ok(tokens <= budget);
      assert.equal(included.length + omitted, 23);
      assert.equal(/did not fit the budget/.test(text), omitted > 0);
    });
    await fc.assert(property, { seed: 3, numRuns: 40 });
  });

  it('shows every call before any body', async () => {
    const { text, included } = await pack({ budget: 1400 });
    for (let n = 0; n < 20; n++) assert.ok(text.includes(`15:   return round(x + ${n});`));
    assert.deepEqual(included[0], { id: 'money.ts#round', detail: 'full' });
    assert.ok(included.slice(1, 21).every(({ detail }) => detail === 'sites'));
  });

  it('states the gaps, with the line of each possible call', async () => {
    const { text } = await pack();
    assert.match(text, /1 call of `\.round` on a value of unknown type, at `loose\.ts:2`/);
    assert.match(text, /2: +return thing\.round\(2\);/);
  });

  it('is of the subgraph alone', async () => {
    assert.doesNotMatch((await pack({ depth: 1, pinned: ['far.ts#far'] })).text, /far\.ts/);
  });

  it('puts a pin in whole and leaves an exclusion out', async () => {
    assert.equal(await detailOf('far.ts#far', { budget: 700 }), undefined);
    assert.equal(await detailOf('far.ts#far', { budget: 700, pinned: ['far.ts#far'] }), 'full');
    const { text, omitted } = await pack({ excluded: ['c7.ts#caller7'] });
    assert.deepEqual(
      [omitted, text.includes('round(x + 7)'), /1 symbol that the user excluded/.test(text)],
      [1, false, true],
    );
    assert.doesNotMatch((await pack({ targets: ['Vault'], excluded: ['vault.ts#Vault.open'] })).text, /private detail/);
  });

  it('cuts an origin that is too large, says so, and still shows its callers', async () => {
    const { text, included } = await pack({ targets: ['long'], budget: 1000 });
    assert.deepEqual(included[0], { id: 'long.ts#long', detail: 'signature' });
    assert.match(text, /not shown in full/);
    assert.match(text, /usesLong = \(\) => long\(\)/);
  });

  it('refuses a budget that holds no source', async () => {
    await assert.rejects(pack({ budget: 30 }), { name: 'UserError', message: /30 tokens is too small/ });
  });

  it('puts the diff of a change first, masked, with the uses that it breaks', async () => {
    const changed = new TestProject(
      { 'money.ts': 'export function round(x: number) {}\n', 'c0.ts': caller(0) },
      { git: true },
    );
    changed.write({
      'money.ts': 'export function round(x: number, by: number) {}\n',
      'app.yml': 'password: hunter2\n',
    });
    const { text } = await changed.engine.ask('context', { change: { kind: 'workTree' } });
    assert.match(
      text,
      /# Diff[^]*\+export function round\(x: number, by[^]*# Uses that the change breaks\n- `c0\.ts:15`/,
    );
    assert.match(text, /password: \[masked\][^]*15: +return round\(x \+ 0\)/);

    changed.write({ 'money.ts': `export function round(x: number) {\n${filler(900)}\n}\n` });
    const cut = await changed.engine.ask('context', { change: { kind: 'workTree' }, budget: 1000 });
    assert.ok(cut.tokens <= 1000);
    assert.match(cut.text, /is cut short or left out: `money\.ts`[^]*15: +return round/);
  });

  it('keeps the diff of the riskiest change when not all fit', async () => {
    const leaves = (value: number) =>
      Object.fromEntries(
        Array.from({ length: 30 }, (_, i) => [`a${i}.ts`, `export function leaf${i}() { return ${value}; }\n`]),
      );
    const changed = new TestProject(
      { ...leaves(1), 'money.ts': 'export function round(x: number) {}\n', 'c0.ts': caller(0) },
      { git: true },
    );
    changed.write({ ...leaves(2), 'money.ts': 'export function round(x: number, by: number) {}\n' });
    const { text } = await changed.engine.ask('context', { change: { kind: 'workTree' }, budget: 1500 });
    assert.match(text, /\+export function round\(x: number, by[^]*files is cut short or left out/);
  });

  it('packs a chain with the site of each step', async () => {
    const { text, included } = await project.engine.ask('context', { path: { from: 'far', to: 'round' } });
    assert.deepEqual(
      included.map(({ id }) => id),
      ['money.ts#round', 'c0.ts#caller0', 'far.ts#far'],
    );
    assert.match(text, /^Explain the chain/);
  });
});
