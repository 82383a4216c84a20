import assert from 'node:assert/strict';
import path from 'node:path';
import { labelOf } from '../../../src/analysis/symbols/symbols';
import { resolveSeeds } from '../../../src/analysis/targets/targets';
import { snapshotOf, TestProject } from '../../support/project';

const FILES = `
  -- src/cart.ts --
  import { total as sum } from './util/math';
  export class Cart {
    total() {
      function inner() {
        return sum();
      }
      return inner();
    }
  }
  export const first = () => new Cart(), second = () => 2;
  -- src/util/math.ts --
  export function total() {}
  export function average() {}
  -- src/stats.ts --
  export class Stats { average = 0; }
  -- src/c#/odd name.ts --
  export function odd() {}
  -- src/math.test.ts --
  import { average } from './util/math';
  describe('average', () => it('works', () => average()));
  -- notes.txt --
  Nothing.
`;

describe('targets', () => {
  let project: TestProject;
  let resolve: (target: string, cwd?: string) => string[];
  before(async () => {
    project = new TestProject(FILES);
    const snapshot = await project.snapshot();
    resolve = (target, cwd = '') =>
      resolveSeeds(snapshot, [target], path.join(project.root, cwd)).map(({ symbol }) => symbol.id);
  });

  const meanings: [target: string, ...ids: string[]][] = [
    ['src/cart.ts#Cart.total', 'src/cart.ts#Cart.total'],
    ['src/cart.ts#total', 'src/cart.ts#Cart.total'],
    ['Cart.total', 'src/cart.ts#Cart.total'],
    ['util.math.total', 'src/util/math.ts#total'],
    ['Stats.average', 'src/stats.ts#Stats.average'],
    ['average', 'src/util/math.ts#average'],
    ['Cart', 'src/cart.ts#Cart', 'src/cart.ts#Cart.total', 'src/cart.ts#Cart.total.inner'],
    ['src/cart.ts:5', 'src/cart.ts#Cart.total.inner'],
    ['src/cart.ts:7:3', 'src/cart.ts#Cart.total'],
    ['src/cart.ts:1', 'src/cart.ts'],
    ['src\\util\\math.ts:2', 'src/util/math.ts#average'],
    ['src/util/', 'src/util/math.ts', 'src/util/math.ts#total', 'src/util/math.ts#average'],
    ['crate::Cart::total', 'src/cart.ts#Cart.total'],
    ['Cart#total', 'src/cart.ts#Cart.total'],
    ['(*Cart).total', 'src/cart.ts#Cart.total'],
    ['Cart.prototype.total()', 'src/cart.ts#Cart.total'],
    ['src/cart.ts#Cart::total', 'src/cart.ts#Cart.total'],
    ['util.total', 'src/util/math.ts#total'],
    ['src/c#/odd name.ts#odd', 'src/c#/odd name.ts#odd'],
  ];
  for (const [target, ...ids] of meanings) it(`takes ${target}`, () => assert.deepEqual(resolve(target), ids));

  it('takes a type with the methods that other files give it, under any name', async () => {
    const snapshot = await snapshotOf({
      'Cargo.toml': '[package]\nname = "shop"\n',
      'src/other.rs': 'use crate::Cart as Basket;\nimpl Basket {\n    pub fn clear(&self) {}\n}\n',
      'src/lib.rs': 'mod more;\nmod other;\npub struct Cart;\n',
      'src/more.rs': 'use crate::Cart;\nimpl Cart {\n    pub fn total(&self) {}\n}\n',
    });
    assert.deepEqual(
      resolveSeeds(snapshot, ['Cart']).map(({ symbol }) => symbol.id),
      [
        'src/lib.rs#Cart',
        'src/more.rs#Cart',
        'src/more.rs#Cart.total',
        'src/other.rs#Basket',
        'src/other.rs#Basket.clear',
      ],
    );
  });

  it('takes the code in a range of lines, and not what merely surrounds it', async () => {
    const lines = ['class A {', '  a() {', '  }', '', '  b() {}', '  c() {}', '}', '// d', 'function d() {}', 'd();'];
    const snapshot = await snapshotOf({ 'a.ts': lines.join('\n') });
    const labels = (range: string) => resolveSeeds(snapshot, [`a.ts:${range}`]).map(labelOf);
    assert.deepEqual(labels('3-5'), ['A.a', 'A.b']);
    assert.deepEqual(labels('6-9'), ['A.c', 'd']);
    assert.deepEqual(labels('1-2'), ['A', 'A.a', 'A.b', 'A.c']);
    assert.deepEqual(labels('9-10'), ['a.ts', 'd']);
    assert.deepEqual(labels('8-8'), ['a.ts']);
  });

  it('tries a path against the current folder, then the root', () => {
    for (const target of ['math.ts#total', 'src/util/math.ts:1', path.join(project.root, 'src/util/math.ts:1')]) {
      assert.deepEqual(resolve(target, 'src/util'), ['src/util/math.ts#total']);
    }
  });

  const refusals: [target: string, message: RegExp][] = [
    ['total', /ambiguous[^]*src\/cart\.ts#Cart\.total[^]*src\/util\/math\.ts#total/],
    ['src/cart.ts:10', /ambiguous[^]*first[^]*second/],
    ['avrage', /Did you mean:\n {2}src\/util\/math\.ts#average/],
    ['Basket.total', /No symbol[^]*Cart\.total/],
    ['src/cart.ts#average', /declares nothing named "average"/],
    ['src/carts.ts', /no file or folder[^]*src\/cart\.ts/],
    ['src/cart.ts:99', /has no line 99/],
    ['src/cart.ts:2-99', /has no line 99/],
    ['src/cart.ts:4-2', /end before they start/],
    ['src/carts.ts:2-4', /no file or folder src\/carts\.ts\./],
    ['notes.txt', /Nothing in notes\.txt is indexed/],
    ['../elsewhere.ts', /outside the root/],
    ['', /empty/],
  ];
  for (const [target, message] of refusals) {
    it(`refuses "${target}"`, () => assert.throws(() => resolve(target), { name: 'UserError', message }));
  }

  it('finds the symbol at a position, through an alias too', async () => {
    const at = async (line: number, column: number, file = 'src/cart.ts') =>
      (await project.engine.ask('symbolAt', { file, line, column }))?.id;
    assert.deepEqual(
      [
        await at(5, 15),
        await at(5, 8),
        await at(10, 33),
        await at(10, 42),
        await at(1, 1),
        await at(1, 1, 'notes.txt'),
      ],
      [
        'src/util/math.ts#total',
        'src/cart.ts#Cart.total.inner',
        'src/cart.ts#Cart',
        'src/cart.ts#second',
        undefined,
        undefined,
      ],
    );
  });

  it('searches by part of a name, product code first', async () => {
    const found = async (text: string) => (await project.engine.ask('search', { text, limit: 1 })).map(({ id }) => id);
    assert.deepEqual(
      [await found('aver'), await found('cart.tot'), await found('avg'), await found('zzz')],
      [['src/util/math.ts#average'], ['src/cart.ts#Cart.total'], ['src/util/math.ts#average'], []],
    );
  });

  it('lists direct neighbours', async () => {
    const related = async (target: string, relation: 'callers' | 'callees' | 'importers') =>
      (await project.engine.ask('related', { targets: [target], relation })).nodes.map(({ id }) => id);
    assert.deepEqual(
      [
        await related('math.total', 'callers'),
        await related('inner', 'callees'),
        await related('average', 'importers'),
      ],
      [['src/cart.ts#Cart.total.inner'], ['src/util/math.ts#total'], ['src/math.test.ts']],
    );
  });
});
