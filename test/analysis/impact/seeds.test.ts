import assert from 'node:assert/strict';
import { impactOf } from '../../../src/analysis/impact/impact';
import { resolveSeeds } from '../../../src/analysis/targets/targets';
import { selectTests } from '../../../src/analysis/tests';
import { snapshotOf } from '../../support/project';

describe('declarations that are spread out or run unnamed', () => {
  it('takes the parts of a partial class as one, and not a namesake', async () => {
    const snapshot = await snapshotOf({
      'Cart.cs': 'namespace Shop;\npartial class Cart<T> { void Add() {} }',
      'More.cs': 'namespace Shop;\npartial class Cart<T> { void Log() {} }',
      'Other.cs': 'namespace Other;\npartial class Cart<T> { void Far() {} }',
      'Bag.cs': 'partial class Bag { void Add() {} }',
      'BagView.cs': 'partial class Bag { void Draw() {} }',
    });
    const names = (target: string) => resolveSeeds(snapshot, [target]).map(({ symbol }) => symbol.name);
    assert.deepEqual(names('More.cs#Cart'), ['Cart', 'Log', 'Cart', 'Add']);
    assert.deepEqual(names('Bag'), ['Bag', 'Add', 'Bag', 'Draw']);
    assert.throws(() => names('Cart'), /ambiguous.*\n.*Cart\.cs.*\n.*Other\.cs.*$/);
  });

  it('does not take a class for its constructor', async () => {
    const snapshot = await snapshotOf({ 'shop/Cart.java': 'package shop; class Cart { Cart() {} void add() {} }' });
    const first = (target: string) => resolveSeeds(snapshot, [target])[0].symbol.kind;
    assert.deepEqual(['Cart', 'shop.Cart', 'shop.Cart.add'].map(first), ['class', 'class', 'method']);
    assert.throws(() => first('Cart.Cart'), /ambiguous/);
  });

  it('names a gap for a method that a library can call', async () => {
    const snapshot = await snapshotOf({
      'view.ts': `import { Component } from 'react';
        export class View extends Component { render() { this.draw(); } draw() {} }
        class Plain { paint() {} }`,
    });
    const gaps = (target: string) => impactOf(snapshot, resolveSeeds(snapshot, [target])).gaps[0]?.summary;
    const gap = '1 symbol that a base class from a library may use';
    assert.deepEqual(['render', 'draw', 'paint'].map(gaps), [gap, gap, undefined]);
  });

  it('names a syntax error once, although it concerns both directions', async () => {
    const snapshot = await snapshotOf({ 'half.ts': 'export function half(a: {\n  other();\n' });
    assert.equal(impactOf(snapshot, resolveSeeds(snapshot, ['half.ts'])).gaps.length, 1);
  });

  it('takes a Go type with its methods in other files', async () => {
    const snapshot = await snapshotOf({
      'go.mod': 'module shop\n',
      'a.go': 'package shop\ntype Bag[T any] struct{}\n',
      'b.go': 'package shop\nfunc (b *Bag[T]) Sum() {}\nfunc Use(b Bag[int]) {}\n',
    });
    assert.deepEqual(
      resolveSeeds(snapshot, ['Bag']).map(({ symbol }) => symbol.id),
      ['a.go#Bag', 'b.go#Bag.Sum'],
    );
  });

  it('selects the tests that load a module for its `__getattr__`, and names it as a gap', async () => {
    const snapshot = await snapshotOf({
      'lazy.py': 'def __getattr__(name):\n    return load(name)\ndef load(name): pass\n',
      'test_lazy.py': 'import lazy\ndef test_thing():\n    lazy.thing\n',
      'test_other.py': 'def test_other(): pass\n',
    });
    for (const target of ['__getattr__', 'load']) {
      const seeds = resolveSeeds(snapshot, [target]);
      assert.deepEqual(selectTests(snapshot, seeds).testFiles, ['test_lazy.py']);
      assert.match(impactOf(snapshot, seeds).gaps[0].reason, /`__getattr__` is called implicitly/);
    }
  });
});
