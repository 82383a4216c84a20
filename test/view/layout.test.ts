import assert from 'node:assert/strict';
import fc from 'fast-check';
import type { Edge } from '../../src/graph/model';
import type { Impact, ImpactNode } from '../../src/analysis/impact/model';
import { composePicture } from '../../src/view/compose';
import { AS_FOLDED, type Unfolding } from '../../src/view/fold';
import { findItems, itemsOf } from '../../src/view/items';
import { layOut } from '../../src/view/layout';
import { rowToward } from '../../src/view/navigation';
import { stackedHeight } from '../../src/view/picture';
import { planFor, type Plan } from '../../src/view/plan';

interface Spec {
  file: string;
  /** Picks the node before it among the earlier ones of its side, or the origin. */
  after: number;
  isDependent: boolean;
}

const summary = (id: string) => {
  const [file, name] = id.split('#');
  return {
    id,
    kind: 'function',
    name,
    label: name,
    file,
    line: 1,
    column: 1,
    signature: '',
    isTest: file.startsWith('test'),
  } as const;
};
const call = (from: string, to: string): Edge => ({ kind: 'calls', from, to, confidence: 'exact', sites: [] });

function impactFrom(specs: Spec[], depth = 10): Impact {
  const origin = summary('origin.ts#origin');
  const all: ImpactNode[] = [];
  specs.forEach(({ file, after, isDependent }, index) => {
    const direction = isDependent ? 'dependent' : 'dependency';
    const via = all.filter((node) => node.direction === direction && node.depth < 4)[after];
    const hops = (via?.depth ?? 0) + 1;
    const step = { confidence: 'exact', relation: 'calls', via: via?.id ?? origin.id } as const;
    all.push({ ...summary(`${file}#f${index}`), ...step, direction, depth: hops, score: 0.6 ** hops, sites: [] });
  });
  const nodes = all.filter((node) => node.depth <= depth);
  const edges = nodes.map(({ id, via, direction }) => (direction === 'dependent' ? call(id, via) : call(via, id)));
  return { origins: [origin], nodes, edges } as Impact;
}

function draw(impact: Impact, plan: Plan, unfolding: Unfolding = AS_FOLDED, dragged = {}) {
  const items = itemsOf(impact);
  const picture = composePicture(items, plan, unfolding);
  return { items, picture, layout: layOut(picture, plan, dragged) };
}

const planOf = (impact: Impact, size = { width: 466, height: 520 }) =>
  planFor([...itemsOf(impact).values()], size, false, ({ label }) => 7 * label.length + 48);

const path = fc.tuple(fc.array(fc.constantFrom('src', 'test', 'ui', 'core'), { maxLength: 3 }), fc.nat(6));
const specs = fc.array(
  fc.record({
    file: path.map(([folders, n]) => [...folders, `m${n}.ts`].join('/')),
    after: fc.nat(150),
    isDependent: fc.boolean(),
  }),
  { maxLength: 250, size: 'max' },
);
const sizes = fc.record({ width: fc.integer({ min: 200, max: 1900 }), height: fc.integer({ min: 100, max: 1100 }) });
const RUNS = { seed: 5, numRuns: 60 };

describe('the view model', () => {
  it('shows or counts every symbol exactly once, in columns that fit their height', () => {
    const property = fc.property(specs, sizes, (given, size) => {
      const impact = impactFrom(given);
      const plan = planOf(impact, size);
      const { items, picture, layout } = draw(impact, plan);
      const rows = picture.columns.flatMap(({ cards }) => cards.flatMap((card) => card.rows));
      const shown = rows.flatMap((row) => (row.open ? [] : row.items.map((item) => item.key)));
      assert.deepEqual(shown.sort(), [...items.keys()].sort());
      assert.equal(layout.rows.size, rows.length);
      for (const { cards, side } of picture.columns) assert.ok(stackedHeight(cards) <= plan.heights[side]);
    });
    fc.assert(property, RUNS);
  });

  it('lets no two cards overlap, however they are opened and dragged', () => {
    const property = fc.property(
      specs,
      sizes,
      fc.boolean(),
      fc.array(fc.integer({ min: -600, max: 600 })),
      (given, size, everything, tops) => {
        const impact = impactFrom(given);
        const plan = planOf(impact, size);
        const keys = draw(impact, plan).picture.columns.flatMap(({ cards }) => cards.map((card) => card.key));
        const dragged = Object.fromEntries(tops.map((top) => [keys[Math.abs(top) % keys.length], top]));
        const cards = draw(impact, plan, { ...AS_FOLDED, everything }, dragged).layout.columns.flatMap(
          (column) => column.cards,
        );
        for (const a of cards) {
          const meets = cards.filter(
            (b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height,
          );
          assert.equal(meets.length, 1);
        }
      },
    );
    fc.assert(property, RUNS);
  });

  it('moves nothing when the depth grows', () => {
    const property = fc.property(specs, sizes, fc.integer({ min: 1, max: 3 }), (given, size, depth) => {
      const plan = planOf(impactFrom(given, depth), size);
      const [before, after] = [depth, depth + 1].map((each) => draw(impactFrom(given, each), plan).layout.rows);
      for (const [key, { x, y }] of before) assert.deepEqual([after.get(key)?.x, after.get(key)?.y], [x, y], key);
    });
    fc.assert(property, RUNS);
  });

  it('reaches every row by arrow keys', () => {
    const property = fc.property(specs, sizes, (given, size) => {
      const impact = impactFrom(given);
      const { layout, picture } = draw(impact, planOf(impact, size));
      const reached = new Set([layout.rows.get('origin:origin.ts#origin')!]);
      for (const row of reached) {
        for (const heading of ['up', 'down', 'left', 'right'] as const)
          reached.add(rowToward(heading, row, layout, picture.links) ?? row);
      }
      assert.equal(reached.size, layout.rows.size);
    });
    fc.assert(property, { ...RUNS, numRuns: 20 });
  });

  it('keeps a node in the column of its shortest path when a longer one scores better', () => {
    const impact = impactFrom([
      { file: 'a.ts', after: 9, isDependent: true },
      { file: 'b.ts', after: 0, isDependent: true },
    ]);
    assert.equal(itemsOf(impact).get('dependent:b.ts#f1')!.hop, 2);
    impact.edges.push({ ...call('b.ts#f1', 'origin.ts#origin'), kind: 'imports' });
    assert.equal(itemsOf(impact).get('dependent:b.ts#f1')!.hop, 1);
  });

  const crowd = impactFrom(
    Array.from({ length: 300 }, (_, i) => ({
      file: `${['src/ui', 'src/core', 'test'][i % 3]}/m${i % 60}.ts`,
      after: 999,
      isDependent: true,
    })),
  );

  it('folds the tests of a crowd into one last bundle', () => {
    const { cards } = draw(crowd, planOf(crowd)).picture.columns[1];
    const { label, items, open } = cards.at(-1)!.rows[0];
    assert.deepEqual([label, items.length, open], ['Tests', 100, false]);
  });

  it('names what is left of a folder by where its code is', () => {
    const files = ['app/ui/m', 'lib/io/m', 'lib/net/m', 'docs/m', 'tools/m', 'm'].flatMap((start, index) =>
      Array.from({ length: 60 >> index }, (_, i) => `${start}${i}.ts`),
    );
    const impact = impactFrom(files.map((file) => ({ file, after: 999, isDependent: true })));
    const labelsAt = (height: number) =>
      draw(impact, { ...planOf(impact), heights: { origin: 44, dependent: height, dependency: 0 } })
        .picture.columns[1].cards.map(({ rows }) => rows[0].label)
        .sort();
    assert.deepEqual(labelsAt(52), ['app/ui/', 'lib/, docs/, …']);
    assert.deepEqual(labelsAt(82), ['f0', 'lib/, docs/, …', 'ui/…']);
  });

  it('counts, searches and opens a hub of 50,000 dependents with a few dozen rows', () => {
    const pathTree = Array.from({ length: 5000 }, (_, file) => ({
      side: 'dependent',
      hop: 1,
      file: `src/area${file % 20}/part${file % 7}/m${file}.ts`,
      rows: Array.from({ length: 10 }, (_, i) => [
        `#f${file}x${i}`,
        'function',
        i + 1,
        1,
        0,
        0.6,
        0,
        'calls',
        'exact',
        [],
      ]),
    }));
    const impact = { ...impactFrom([]), pathTree, entries: [] } as unknown as Impact;
    const [found] = findItems(itemsOf(impact).values(), 'f4999x9');
    const { picture, layout } = draw(impact, planOf(impact), { ...AS_FOLDED, revealed: new Set([found.key]) });
    assert.equal(picture.columns[1].count, 50_000);
    assert.ok(layout.rows.has(found.key));
    assert.ok(layout.rows.size < 50);
  });

  it('opens just enough to reveal a symbol, and keeps the same cards', () => {
    const plan = planOf(crowd);
    const folded = draw(crowd, plan);
    const [found] = findItems(folded.items.values(), 'TEST f299');
    const revealed = draw(crowd, plan, { ...AS_FOLDED, revealed: new Set([found.key]) });
    assert.ok(!folded.layout.rows.has(found.key) && revealed.layout.rows.has(found.key));
    assert.equal(revealed.layout.rows.size, folded.layout.rows.size + 4);
    assert.deepEqual(
      ...([folded, revealed].map(({ picture }) => picture.columns[1].cards.map(({ key }) => key)) as [
        string[],
        string[],
      ]),
    );
  });

  it('stacks the sides in a narrow panel and spreads them in a wide one', () => {
    assert.equal(planOf(crowd, { width: 466, height: 520 }).arrangement, 'stacked');
    assert.equal(planOf(crowd, { width: 1232, height: 520 }).arrangement, 'wings');
  });
});
