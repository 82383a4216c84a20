import assert from 'node:assert/strict';
import { SymbolFlag } from '../../../src/graph/model';
import { impactOf } from '../../../src/analysis/impact/impact';
import type { WalkOptions } from '../../../src/analysis/impact/model';
import { findPath } from '../../../src/analysis/impact/path';
import { radiiOf } from '../../../src/analysis/impact/rank';
import { seedsOf } from '../../../src/analysis/targets/seeds';
import { filesOf, nodesOf, sketched, type Sketch } from './graphs';

function walk(sketch: Sketch, seed: string, options: WalkOptions = {}) {
  const snapshot = sketched(sketch);
  return impactOf(snapshot, seedsOf(snapshot.graph.node(seed)!), {
    direction: 'dependents',
    depth: 5,
    floor: 0,
    ...options,
  });
}
const reached = (...args: Parameters<typeof walk>) => walk(...args).nodes.map(({ id }) => id);
const ofKind = (kind: 'function' | 'method', ...ids: string[]) => Object.fromEntries(ids.map((id) => [id, kind]));

describe('the rules of impact', () => {
  it('scores by weight, decay and confidence', () => {
    const symbols = ofKind('function', 'a#f', 'b#g', 'c#h');
    const { nodes } = walk({ symbols, edges: ['b#g calls a#f likely', 'c#h references b#g'] }, 'a#f');
    assert.deepEqual(
      nodes.map(({ id, depth, score, confidence, via }) => [id, depth, score, confidence, via]),
      [
        ['b#g', 1, 0.48, 'likely', 'a#f'],
        ['c#h', 2, 0.1728, 'likely', 'b#g'],
      ],
    );
  });

  it('never turns round', () => {
    const symbols = ofKind('function', 'a#me', 'b#callee', 'c#other');
    const edges = ['a#me calls b#callee', 'c#other calls b#callee'];
    assert.deepEqual(reached({ symbols, edges }, 'a#me', { direction: 'both' }), ['b#callee']);
  });

  describe('dispatch', () => {
    const sketch = {
      symbols: {
        ...ofKind('method', 'base#B.run', 'x#X.run', 'y#Y.run', 'test#Fake.run'),
        ...ofKind('function', 'u#use'),
      },
      edges: [
        ...['x#X', 'y#Y', 'test#Fake'].map((type) => `${type}.run overrides base#B.run`),
        'y#Y.run calls base#B.run static',
        'u#use calls base#B.run',
      ],
    };

    it('takes an override to the callers of its base, and not to a sibling that calls super', () => {
      assert.deepEqual(
        walk(sketch, 'x#X.run').nodes.map(({ id, depth, through }) => [id, depth, through]),
        [['u#use', 1, 'base#B.run']],
      );
    });

    it('takes a base to its overrides, and a call forward to them', () => {
      assert.deepEqual(reached(sketch, 'base#B.run').sort(), ['test#Fake.run', 'u#use', 'x#X.run', 'y#Y.run']);
      assert.deepEqual(reached(sketch, 'u#use', { direction: 'dependencies' }), ['base#B.run', 'x#X.run', 'y#Y.run']);
    });

    it('does not take a test double to the product', () => assert.deepEqual(reached(sketch, 'test#Fake.run'), []));
  });

  describe('ownership', () => {
    const sketch: Sketch = {
      symbols: {
        'a#C.size': { kind: 'field', flags: SymbolFlag.HasValue },
        'a#C.plain': 'field',
        'a#C.m': 'method',
        'a#options': 'variable',
        'a#options.onDone': 'method',
        ...ofKind('function', 'a#outer', 'a#outer.inner', 'b#builds', 'c#names'),
      },
      edges: ['b#builds calls a#C', 'c#names references a#C'],
    };

    it('passes from a nested function to its owner', () =>
      assert.deepEqual(reached(sketch, 'a#outer.inner'), ['a#outer']));
    it('passes from an unnamed callback to its object', () =>
      assert.deepEqual(reached(sketch, 'a#options.onDone'), ['a#options']));
    it('passes from an initializer to who constructs', () =>
      assert.deepEqual(reached(sketch, 'a#C.size'), ['b#builds']));
    it('does not pass from another member to who names the class', () => {
      assert.deepEqual([reached(sketch, 'a#C.m'), reached(sketch, 'a#C.plain')], [[], []]);
    });
  });

  describe('imports', () => {
    const sketch = {
      symbols: ofKind('function', 'a#used', 'a#atLoad', 'b#user'),
      edges: [
        ...['barrel imports a', 'barrel imports a#used', 'b imports barrel', 'b imports a#used', 'c imports barrel'],
        ...['b#user calls a#used', 'a calls a#atLoad'],
      ],
    };

    it('lists them for a symbol without walking them', () => {
      const { nodes, importSites, radius } = walk(sketch, 'a#used');
      assert.deepEqual([nodes.map(({ id }) => id), importSites.map(({ file }) => file)], [['b#user'], ['b', 'barrel']]);
      assert.deepEqual(radius, { files: 1, direct: 1, users: 1, importers: 3, entries: 0, tier: 1, open: false });
    });

    it("reaches a file's importers from its top-level code, and stops there", () => {
      assert.deepEqual(reached(sketch, 'a#atLoad'), ['a', 'b', 'barrel']);
    });
  });

  it('gives the tier from the radius', () => {
    const tierAt = (files: number) => {
      const edges = Array.from({ length: files }, (_, index) => `f${index} calls a#f`);
      return walk({ symbols: ofKind('function', 'a#f'), edges: [...edges, 'test calls a#f'] }, 'a#f').radius.tier;
    };
    assert.deepEqual([4, 5, 20, 21].map(tierAt), [1, 2, 2, 3]);
  });

  it('lists depth first along each path', () => {
    const edges = ['b#b calls a#a', 'c#c calls a#a', 'd#d calls b#b'];
    assert.deepEqual(reached({ symbols: {}, edges }, 'a#a', { order: 'dfs' }), ['b#b', 'd#d', 'c#c']);
  });

  it('answers afresh after an update', () => {
    const snapshot = sketched({ symbols: {}, edges: ['b#g calls a#f'] });
    const radius = () => impactOf(snapshot, nodesOf(snapshot, 'a#f')).radius.files;
    assert.equal(radius(), 1);
    snapshot.graph.update(filesOf({ symbols: {}, edges: ['c#h calls a#f'] }).slice(0, 1), []);
    assert.equal(radius(), 2);
  });

  it('ranks a chain through more files than one pass holds', () => {
    const snapshot = sketched({
      symbols: {},
      edges: Array.from({ length: 2500 }, (_, n) => `f${n + 1}#f calls f${n}#f`),
    });
    assert.deepEqual(radiiOf(snapshot.graph, nodesOf(snapshot, 'f0#f', 'f1300#f', 'f2500#f')), [2500, 1200, 0]);
  });

  it('rejects options that no walk can honour', () => {
    for (const options of [{ depth: 0 }, { depth: 11 }, { depth: 1.5 }, { maxNodes: 0 }, { floor: NaN }]) {
      assert.throws(() => walk({ symbols: { 'a#f': 'function' } }, 'a#f', options), { name: 'UserError' });
    }
  });
});

describe('paths', () => {
  const snapshot = sketched({
    symbols: ofKind('function', 'a#a', 'b#b', 'c#c', 'd#d', 'e#mirror', 'f#other'),
    edges: ['a#a calls b#b', 'b#b calls c#c', 'c#c calls b#b'],
    unbound: ['c#c .d()'],
    spots: [{ from: 'e#mirror', kind: 'reflection', within: ['d'] }],
  });
  const ask = (from: string, to: string) => findPath(snapshot, nodesOf(snapshot, from), nodesOf(snapshot, to));

  it('give the chain from the dependent to the dependency', () =>
    assert.deepEqual(ask('a#a', 'c#c').path, ['a#a', 'b#b', 'c#c']));

  it('lead from a symbol to itself only by a cycle', () => {
    assert.deepEqual([ask('b#b', 'b#b').path, ask('a#a', 'a#a').verdict], [['b#b', 'c#c', 'b#b'], 'NO_PATH']);
  });

  it('are unknown only where a gap lies between the two ends', () => {
    assert.deepEqual(
      ask('a#a', 'd#d').gaps.map(({ file }) => file),
      ['c'],
    );
    const verdicts = [ask('e#mirror', 'd#d'), ask('e#mirror', 'f#other'), ask('a#a', 'f#other')];
    assert.deepEqual(
      verdicts.map(({ verdict }) => verdict),
      ['UNKNOWN', 'NO_PATH', 'NO_PATH'],
    );
  });
});
