import assert from 'node:assert/strict';
import type { PartialAnswer } from '../../src/analysis/impact/model';
import { createEngine } from '../../src/engine/engine';
import type { JobRunner } from '../../src/engine/jobs';
import { describeIndex } from '../support/describe-index';
import { inProcessJobs, parseFiles, TestProject, type Files } from '../support/project';

/** An engine whose first index cannot end until `finish` is called, because one file is not parsed before then. */
async function indexing(files: Files) {
  const project = new TestProject({ ...parseFiles(files), 'held.py': 'pass' });
  let release!: () => void;
  let onHeld!: () => void;
  const released = new Promise<void>((resolve) => (release = resolve));
  const held = new Promise<void>((resolve) => (onHeld = resolve));
  const run: JobRunner['run'] = async (name, path, text) => {
    if (path === 'held.py') await Promise.all([onHeld(), released]);
    return inProcessJobs.run(name, path, text);
  };
  const engine = createEngine(project.options, {}, { answerTool: async () => '', jobs: { ...inProcessJobs, run } });
  const indexed = engine.ask('index', {});
  await held;
  const at = (file: string, line: number, column: number) => engine.ask('partial', { file, line, column });
  return { project, engine, at, finish: () => Promise.all([release(), indexed]) };
}

function brief(answer: PartialAnswer | undefined) {
  const list = (uses: PartialAnswer['uses']) => uses.map(({ symbol, place }) => `${symbol.id}:${place.line}`);
  return answer && { origin: answer.origin.id, usedBy: list(answer.usedBy), uses: list(answer.uses) };
}

const SHOP = `
  -- lib/cart.ts --
  import { round } from './money';
  export class Cart {
    total() { return round(1); }
  }
  -- lib/money.ts --
  export function round(amount: number) { return amount; }
  -- lib/index.ts --
  export * from './cart';
  -- app/pay.ts --
  import { Cart } from '../lib';
  export function pay(cart: Cart) {
    return cart.total();
  }
  -- app/other.ts --
  class Order { total() {} }
  export const sum = () => new Order().total();
`;
const TOTAL = { origin: 'lib/cart.ts#Cart.total', usedBy: ['app/pay.ts#pay:3'], uses: ['lib/money.ts#round:1'] };

describe('a partial answer', () => {
  it('has the direct neighbours before the index ends, from a declaration, a body or a use, and no namesake', async () => {
    const { at, finish } = await indexing(SHOP);
    const answer = await at('lib/cart.ts', 3, 4);
    assert.deepEqual(brief(answer), TOTAL);
    assert.deepEqual([answer!.linkedFiles, answer!.allFiles], [4, 6]);
    assert.deepEqual(brief(await at('lib/cart.ts', 3, 14)), TOTAL);
    assert.deepEqual(brief(await at('app/pay.ts', 3, 16)), TOTAL);
    await finish();
  });

  it('finds the users in a language that imports by package', async () => {
    const { at, finish } = await indexing(`
      -- a/Cart.java --
      package a;
      public class Cart { public int total() { return 1; } }
      -- b/Pay.java --
      package b;
      import a.*;
      class Pay { int pay(Cart cart) { return cart.total(); } }
    `);
    const { usedBy } = (await at('a/Cart.java', 2, 33))!;
    assert.deepEqual(
      usedBy.map(({ symbol }) => symbol.name),
      ['pay'],
    );
    await finish();
  });

  it('reads unsaved text, and no excluded file', async () => {
    const { engine, at, finish } = await indexing({
      ...parseFiles(SHOP),
      '.blast-radius.json': '{ "exclude": ["app/pay.ts"] }',
    });
    engine.setUnsaved('app/other.ts', "import { Cart } from '../lib';\nexport const sum = () => new Cart().total();");
    assert.deepEqual(brief(await at('lib/cart.ts', 3, 4))!.usedBy, ['app/other.ts#sum:2']);
    assert.equal(await at('app/pay.ts', 2, 18), undefined);
    await finish();
  });

  it('is not given outside a symbol or once the index is whole, and leaves no trace in the cache', async () => {
    const { project, engine, at, finish } = await indexing(SHOP);
    assert.equal(await at('lib/index.ts', 1, 1), undefined);
    assert.ok(await at('lib/cart.ts', 3, 4));
    await finish();
    assert.equal(await at('lib/cart.ts', 3, 4), undefined);
    await engine.dispose();
    const warm = project.newIndexer();
    assert.deepEqual(describeIndex(await warm.refresh()), describeIndex(await project.snapshot()));
    assert.equal(warm.parsed, 0);
  });
});
