import assert from 'node:assert/strict';
import { impactOf } from '../../../src/analysis/impact/impact';
import type { WalkOptions } from '../../../src/analysis/impact/model';
import type { Snapshot } from '../../../src/indexing/snapshot';
import { nodesOf, sketched } from './graphs';

function gapsOf(snapshot: Snapshot, seed: string, options: WalkOptions = { direction: 'dependents' }) {
  return impactOf(snapshot, nodesOf(snapshot, seed), options).gaps;
}
const summaries = (...args: Parameters<typeof gapsOf>) => [...new Set(gapsOf(...args).map(({ summary }) => summary))];
const files = (...args: Parameters<typeof gapsOf>) => gapsOf(...args).map(({ file }) => file);

describe('gaps', () => {
  it('name the unbound uses that may mean a seed, and no others', () => {
    const snapshot = sketched({
      symbols: { 'a#List.push': 'method' },
      unbound: ['b#f .push()', 'c#g .push()', 'c#g .push', 'c#g push()', 'c#g .pop()'],
    });
    assert.deepEqual(summaries(snapshot, 'a#List.push'), [
      '2 calls of `.push` on values of unknown type',
      '1 use of `.push` on a value of unknown type',
    ]);
    assert.deepEqual(gapsOf(snapshot, 'a#List.push')[0].possible, { from: 'b#f', to: 'a#List.push' });
  });

  it('take a constructor by the name of its class', () => {
    const snapshot = sketched({ symbols: { 'a#Cart.init': 'constructor' }, unbound: ['b#f .init()', 'c#g .Cart()'] });
    assert.deepEqual(files(snapshot, 'a#Cart.init'), ['c']);
  });

  it('include those of a far dependent while the tier could still rise', () => {
    const snapshot = sketched({
      symbols: { 'c#Till.ring': 'method' },
      edges: ['b#g calls a#f', 'c#Till.ring calls b#g'],
      unbound: ['d#k .ring()'],
    });
    assert.deepEqual(files(snapshot, 'a#f', { direction: 'dependents', depth: 1 }), ['d']);
  });

  it('look forward only at names that the workspace declares', () => {
    const snapshot = sketched({ symbols: { 'b#Db.save': 'method' }, unbound: ['a#f .save()', 'a#f .toFixed()'] });
    assert.deepEqual(summaries(snapshot, 'a#f', { direction: 'dependencies' }), [
      '1 call of `.save` on a value of unknown type',
    ]);
  });

  it('count every place that they do not list', () => {
    const names = Array.from({ length: 30 }, (_, index) => `make_${index}`);
    const snapshot = sketched({
      symbols: {},
      edges: names.map((name) => `b#${name} calls a#fold`),
      unbound: [
        ...Array<string>(300).fill('c#g .fold()'),
        ...names.flatMap((name) => Array<string>(5).fill(`c#g .${name}()`)),
      ],
    });
    const gaps = gapsOf(snapshot, 'a#fold');
    assert.ok(gaps.length < 220);
    assert.equal(
      gaps.reduce((sum, gap) => sum + (gap.count ?? 1), 0),
      450,
    );
  });

  it('honour the bounds of a computed name, through subclasses too', () => {
    const snapshot = sketched({
      symbols: { 'sub#Sub.visit_x': 'method', 'sub#Sub.close': 'method', 'other#Other.visit_x': 'method' },
      edges: ['sub#Sub extends base#Base'],
      spots: [{ from: 'base#Base.visit', kind: 'reflection', within: ['base#Base'], prefix: 'visit_' }],
    });
    const seeds = ['sub#Sub.visit_x', 'sub#Sub.close', 'other#Other.visit_x'];
    assert.deepEqual(
      seeds.map((seed) => files(snapshot, seed)),
      [['base'], [], []],
    );
  });

  it('honour the prefix of a computed import', () => {
    const snapshot = sketched({
      symbols: { 'app/plugins/a.ts#run': 'function', 'app/core.ts#run': 'function' },
      spots: [{ from: 'app/load.ts#load', kind: 'dynamicImport', prefix: './plugins/' }],
    });
    assert.deepEqual(
      [files(snapshot, 'app/plugins/a.ts#run'), files(snapshot, 'app/core.ts#run')],
      [['app/load.ts'], []],
    );
  });

  it('name the files that were not read and that mention the name, or cannot be searched', () => {
    const texts: Record<string, string> = {
      'broken.ts': 'total(',
      'unrelated.ts': 'subtotal(',
      'bundle.min.js': 'x.total()',
      'vendor.min.js': 'x.other()',
      'page.html': '\n{{ total }}',
      'README.md': 'total',
    };
    const spots = ['broken.ts', 'unrelated.ts'].map((from) => ({ from, kind: 'syntaxError' as const }));
    const snapshot = {
      ...sketched({ symbols: { 'a.ts#total': 'function' }, spots }),
      skipped: ['bundle.min.js', 'huge.js', 'vendor.min.js'].map((file) => ({ file, reason: 'it is too large' })),
      paths: () => Object.keys(texts),
      text: (path: string) => texts[path],
    };
    assert.deepEqual(
      gapsOf(snapshot, 'a.ts#total').map(({ file, line }) => [file, line]),
      [
        ['page.html', 2],
        ['broken.ts', 1],
        ['bundle.min.js', 1],
        ['huge.js', undefined],
      ],
    );
  });
});
