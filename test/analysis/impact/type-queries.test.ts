import assert from 'node:assert/strict';
import type { Engine } from '../../../src/engine/api';
import { TestProject } from '../../support/project';
import { nodesIn, review } from '../changes/support';

const queryOf = (name: string) =>
  `import { ${name} } from './${name}';\nexport type T = ReturnType<typeof ${name}>;\nexport function take(_: T): void {}`;
const PRICE = "import { price } from './price';\n";
const FILES = {
  'package.json': '{ "devDependencies": { "vitest": "1" } }',
  'price.ts': 'export function price(): number { return 1; }',
  'total.ts': `${PRICE}export const total = () => ({ sum: price() });`,
  'label.ts': `${PRICE}export function label(): string { return String(price()); }`,
  'log.ts': `${PRICE}export async function log() { console.log(price()); }`,
  'held.ts': `${PRICE}export const held: () => number = price;`,
  'given.ts': `${PRICE}export function given(amount = price()): void {}`,
  // Its type is inferred, but only from a type that is written.
  'shout.ts': "import { label } from './label';\nexport const shout = () => label();",
  ...Object.fromEntries(
    ['price', 'total', 'label', 'log', 'held', 'given', 'shout'].map((name) => [`${name}-type.ts`, queryOf(name)]),
  ),
  'label.test.ts': "import { label } from './label';\ntest('a', () => { let kept: typeof label; });",
  'total.test.ts': "import { total } from './total';\ntest('a', () => { let kept: typeof total; });",
};

describe('a type query', () => {
  let engine: Engine;
  before(() => ({ engine } = new TestProject(FILES)));
  after(() => engine.dispose());
  const typesIn = (ids: string[]) => ids.flatMap((id) => /^(\w+)-type\.ts#take$/.exec(id)?.[1] ?? []).sort();

  for (const possible of [false, true]) {
    it(`is reached only where a type may change${possible ? ', with possible steps too' : ''}`, async () => {
      const options = { direction: 'dependents', depth: 10, floor: 0, possible } as const;
      const impact = await engine.ask('impact', { targets: ['price.ts#price'], ...options });
      assert.deepEqual(typesIn(impact.nodes.map(({ id }) => id)), ['given', 'price', 'total']);
      assert.deepEqual([impact.total, impact.radius.files], [impact.nodes.length, 9]);
    });
  }

  it('counts the same in a ranking, a path and a selection of tests', async () => {
    const { ranked } = await engine.ask('rank', { limit: 200 });
    assert.ok(ranked.length > 6);
    for (const { id, radius } of ranked)
      assert.equal(radius, (await engine.ask('impact', { targets: [id] })).radius.files, id);
    const verdictFrom = async (from: string) => (await engine.ask('path', { from, to: 'price.ts#price' })).verdict;
    assert.equal(await verdictFrom('total-type.ts#take'), 'FOUND');
    assert.notEqual(await verdictFrom('label-type.ts#take'), 'FOUND');
    assert.deepEqual((await engine.ask('tests', { targets: ['price.ts#price'] })).testFiles, ['total.test.ts']);
  });

  it('may be an import of types, which the code that runs on loading does not reach', async () => {
    const { engine } = new TestProject({
      'price.ts': FILES['price.ts'],
      'app.ts': `${PRICE}price();\nexport interface Env {}\nexport const port = 1;`,
      'types.ts': "import type { Env } from './app';\nexport let env: Env;",
      'both.ts': "import { port, type Env } from './app';",
    });
    const radiusOf = async (target: string) => (await engine.ask('impact', { targets: [target] })).radius.files;
    assert.deepEqual([await radiusOf('price.ts#price'), await radiusOf('app.ts')], [2, 2]);
    assert.equal((await engine.ask('rank', {})).ranked[0].radius, 2);
  });

  it('is reached by an edit to a signature or an inferred type, and not by one behind a written type', async () => {
    const reachedBy = async (edit: Record<string, string>) => typesIn(nodesIn(await review(FILES, edit)));
    assert.deepEqual(await reachedBy({ 'price.ts': FILES['price.ts'].replace('1', '2') }), []);
    assert.deepEqual(await reachedBy({ 'price.ts': 'export function price(): 1 { return 1; }' }), [
      'given',
      'price',
      'total',
    ]);
    assert.deepEqual(await reachedBy({ 'total.ts': FILES['total.ts'].replace('sum', 'all') }), ['total']);
  });

  it("is not reached by an edit to a schema's descriptions, whereas the code that runs the schema is", async () => {
    const schemaWith = (fields: string, library = 'zod') => ({
      'order.ts': `import { z } from '${library}';\nexport const Order = z.object({ ${fields} });`,
    });
    const reachedBy = async (fields: string, library?: string) => {
      const before = {
        ...schemaWith(`id: z.string(), kind: z.literal('a b')`, library),
        'order-type.ts': `import type { Order } from './order';\nexport function take(_: typeof Order): void {}`,
        'parse.ts': `import { Order } from './order';\nexport function parse(): void { Order.parse(1); }`,
      };
      const ids = nodesIn(await review(before, schemaWith(fields, library)));
      assert.ok(ids.includes('parse.ts#parse'));
      return typesIn(ids);
    };
    const described = `id: z\n.string().describe('Its id :)',), kind: z.literal('a b').meta({ title: String(1) })`;
    assert.deepEqual(await reachedBy(described), []);
    assert.deepEqual(await reachedBy(described, 'other'), ['order']);
    assert.deepEqual(await reachedBy(`id: z.string().describe('Its id').optional(), kind: z.literal('a b')`), [
      'order',
    ]);
    assert.deepEqual(await reachedBy(`id: z.string().describe('Its id'), kind: z.literal('ab')`), ['order']);
  });
});
