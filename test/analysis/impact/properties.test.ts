import assert from 'node:assert/strict';
import fc from 'fast-check';
import { EDGE_KINDS, SymbolFlag, type Edge } from '../../../src/graph/model';
import { impactOf } from '../../../src/analysis/impact/impact';
import { findPath } from '../../../src/analysis/impact/path';
import { radiusOf } from '../../../src/analysis/impact/radius';
import { radiiOf } from '../../../src/analysis/impact/rank';
import { seedsOf } from '../../../src/analysis/targets/seeds';
import { edgesOf, itemsOf } from '../../../src/view/items';
import { anySketch, filesOf, IDS, joinedOf, nodesOf, sketched, snapshotFrom } from './graphs';
import { referenceRadius, referenceSteps, referenceWalk } from './reference';

const RUNS = { seed: 20, numRuns: 120 };
const anySeeds = fc.uniqueArray(fc.constantFrom(...IDS), { minLength: 1, maxLength: 3 });
const anyDepth = fc.integer({ min: 1, max: 6 });
const rounded = (scores: Iterable<[string, number]>) =>
  Array.from(scores, ([id, score]) => `${id} ${score.toFixed(9)}`).sort();

describe('walks on random graphs with cycles', () => {
  it('find the nodes and scores of the reference walk, in both directions', () => {
    const property = fc.property(anySketch, anySeeds, anyDepth, fc.boolean(), (sketch, seeds, depth, possible) => {
      const snapshot = sketched(sketch);
      const { nodes } = impactOf(snapshot, nodesOf(snapshot, ...seeds), { depth, possible, floor: 0 });
      const steps = referenceSteps(sketch, possible);
      for (const side of ['dependent', 'dependency'] as const) {
        const found = nodes
          .filter((node) => node.direction === side)
          .map(({ id, score }): [string, number] => [id, score]);
        assert.deepEqual(rounded(found), rounded(referenceWalk(steps, seeds, side, depth)));
      }
    });
    fc.assert(property, RUNS);
  });

  it('give the reference radius, whatever the depth, floor and node limit', () => {
    const property = fc.property(anySketch, anySeeds, anyDepth, (sketch, seeds, depth) => {
      const snapshot = sketched(sketch);
      const { radius } = impactOf(snapshot, nodesOf(snapshot, ...seeds), {
        depth,
        floor: 0.5,
        maxNodes: 1,
        possible: true,
      });
      const steps = referenceSteps(sketch, false);
      assert.deepEqual(
        [radius.files, radius.direct],
        [referenceRadius(steps, seeds), referenceRadius(steps, seeds, 1)],
      );
    });
    fc.assert(property, RUNS);
  });

  it('have every symbol in the path tree, at the depth that adds it, whatever the node limit', () => {
    const property = fc.property(anySketch, anySeeds, anyDepth, fc.boolean(), (sketch, ids, depth, possible) => {
      const snapshot = sketched(sketch);
      const seeds = nodesOf(snapshot, ...ids);
      const expected = new Map<string, number>();
      for (let hop = depth; hop > 0; hop--) {
        for (const { direction, id } of impactOf(snapshot, seeds, { depth: hop, possible }).nodes) {
          expected.set(`${direction}:${id}`, hop);
        }
      }
      // A deeper question comes first, since the levels of the tree are kept.
      impactOf(snapshot, seeds, { depth: depth + 1, possible, withPathTree: true });
      const cut = impactOf(snapshot, seeds, { depth, possible, maxNodes: 1, withPathTree: true });
      const items = [...itemsOf(cut).values()].filter(({ side }) => side !== 'origin');
      assert.deepEqual(new Map(items.map(({ key, hop }) => [key, hop])), expected);
      assert.equal(items.length, cut.total);
      const steps = new Set(referenceSteps(sketch, possible).map((step) => `${step.dependent} ${step.dependency}`));
      for (const { hop, step } of items) {
        assert.ok(step!.parent.hop < hop && steps.has(`${step!.edge.from} ${step!.edge.to}`));
      }
    });
    fc.assert(property, RUNS);
  });

  it('give with a path tree the edges that they give without one, apart from those between seeds', () => {
    const property = fc.property(anySketch, anySeeds, anyDepth, fc.boolean(), (sketch, ids, depth, possible) => {
      const snapshot = sketched(sketch);
      const seeds = nodesOf(snapshot, ...ids);
      for (const direction of ['dependents', 'dependencies'] as const) {
        const plain = impactOf(snapshot, seeds, { depth, possible, direction });
        const items = [
          ...itemsOf(impactOf(snapshot, seeds, { depth, possible, direction, withPathTree: true })).values(),
        ];
        const keyOf = ({ from, to, kind }: Edge) => `${from} ${kind} ${to}`;
        const drawn = edgesOf(items).map(({ edge }) => keyOf(edge));
        assert.equal(new Set(drawn).size, drawn.length);
        // The tree's steps are those of shortest paths, which the plain answer may lack.
        const steps = new Set(items.flatMap(({ step }) => (step ? keyOf(step.edge) : [])));
        const others = plain.edges.filter(
          (edge) => !steps.has(keyOf(edge)) && !ids.includes(direction === 'dependents' ? edge.from : edge.to),
        );
        const crossEdges = items.flatMap(({ crossEdges = [] }) => crossEdges.map(({ edge }) => edge));
        const byKey = (edges: Edge[]) => new Map(edges.map((edge) => [keyOf(edge), edge]));
        assert.deepEqual(byKey(crossEdges), byKey(others));
      }
    });
    fc.assert(property, RUNS);
  });

  it('rank before they cut, count what they hide, and leave no node without its step', () => {
    const property = fc.property(
      anySketch,
      anySeeds,
      anyDepth,
      fc.integer({ min: 1, max: 12 }),
      (sketch, ids, depth, maxNodes) => {
        const snapshot = sketched(sketch);
        const seeds = nodesOf(snapshot, ...ids);
        const all = impactOf(snapshot, seeds, { depth, floor: 0 }).nodes;
        const aboveFloor = all.filter((node) => node.score >= 0.05);
        const cut = impactOf(snapshot, seeds, { depth, maxNodes });
        assert.deepEqual(cut.nodes, aboveFloor.slice(0, maxNodes));
        assert.deepEqual(
          [cut.total, cut.truncated, cut.belowFloor],
          [aboveFloor.length, aboveFloor.length > maxNodes, all.length - aboveFloor.length],
        );
        assert.equal(cut.nextDepth, impactOf(snapshot, seeds, { depth: depth + 1 }).total - cut.total);
        const shown = new Set([...cut.seeds, ...cut.nodes.map(({ id }) => id)]);
        assert.ok(cut.edges.every(({ from, to }) => shown.has(from) && shown.has(to)));
        for (const { id, via, direction } of cut.nodes) {
          const ends = direction === 'dependent' ? [id, via] : [via, id];
          assert.ok(cut.edges.some(({ from, to }) => from === ends[0] && to === ends[1]));
        }
        const depthFirst = impactOf(snapshot, seeds, { depth, maxNodes, order: 'dfs' }).nodes;
        assert.deepEqual(new Set(depthFirst), new Set(cut.nodes));
      },
    );
    fc.assert(property, RUNS);
  });

  it('give the same bytes whatever the order of adjacency and of earlier questions', () => {
    const property = fc.property(anySketch, anySeeds, anyDepth, fc.boolean(), (sketch, seeds, depth, possible) => {
      const plain = sketched(sketch);
      const reversed = snapshotFrom(
        filesOf(sketch)
          .map((file) => ({ ...file, edges: file.edges.toReversed() }))
          .reverse(),
      );
      impactOf(reversed, nodesOf(reversed, ...seeds), { depth: 8, possible });
      const [expected, actual] = [plain, reversed].map((each) =>
        impactOf(each, nodesOf(each, ...seeds), { depth, possible }),
      );
      assert.equal(JSON.stringify(actual), JSON.stringify(expected));
    });
    fc.assert(property, RUNS);
  });

  it('give the same bytes after edits, to bodies or to inheritance too, as on a new graph', () => {
    const isUse = (edge: string) => !/extends|implements|overrides/.test(edge);
    const property = fc.property(anySketch, anySketch, anySeeds, anyDepth, (first, other, seeds, depth) => {
      const bases = depth % 3 ? first : other;
      const edges = [...bases.edges!.filter((edge) => !isUse(edge)), ...other.edges!.filter(isUse)];
      const [before, after] = [filesOf(first), filesOf({ ...first, edges })];
      const edited = snapshotFrom(before);
      radiiOf(edited.graph, nodesOf(edited, ...IDS));
      after.forEach((file, index) => {
        const files = [...after.slice(0, index + 1), ...before.slice(index + 1)];
        edited.graph.update([file], [], joinedOf(files));
        const fresh = snapshotFrom(files);
        const [actual, expected] = [{ ...edited }, fresh].map((each) =>
          JSON.stringify([
            impactOf(each, nodesOf(each, ...seeds), { depth }),
            radiiOf(each.graph, nodesOf(each, ...IDS)),
          ]),
        );
        assert.equal(actual, expected);
      });
    });
    fc.assert(property, RUNS);
  });

  it('count by numbers what the walk finds by paths, whatever it leaves out', () => {
    const anyKinds = fc.subarray([...EDGE_KINDS]);
    const property = fc.property(
      anySketch,
      anySeeds,
      anyDepth,
      anyKinds,
      fc.boolean(),
      (sketch, seeds, depth, edgeKinds, tests) => {
        // With no unbound use and no implicit member, `possible` changes only the way of counting.
        const snapshot = snapshotFrom(
          filesOf({ ...sketch, unbound: [] }).map((file) => ({
            ...file,
            symbols: file.symbols.map((each) => ({ ...each, flags: each.flags & ~SymbolFlag.Implicit })),
          })),
        );
        const [byNumbers, byPaths] = [false, true].map((possible) =>
          impactOf(snapshot, nodesOf(snapshot, ...seeds), { depth, edgeKinds, tests, possible, maxNodes: 4 }),
        );
        assert.deepEqual(byNumbers, byPaths);
      },
    );
    fc.assert(property, RUNS);
  });

  it('rank every symbol with the radius that its own walk gives', () => {
    const property = fc.property(anySketch, fc.subarray(IDS), (sketch, ids) => {
      const snapshot = sketched(sketch);
      const nodes = nodesOf(snapshot, ...ids);
      assert.deepEqual(
        radiiOf(snapshot.graph, nodes),
        nodes.map((node) => radiusOf(snapshot, seedsOf(node)).files),
      );
    });
    fc.assert(property, RUNS);
  });

  it('find a shortest path where there is one, and never say NO_PATH where a possible edge leads there', () => {
    const anyId = fc.constantFrom(...IDS);
    const property = fc.property(anySketch, anyId, anyId, (sketch, from, to) => {
      fc.pre(from !== to);
      const snapshot = sketched(sketch);
      const { verdict, path } = findPath(snapshot, nodesOf(snapshot, from), nodesOf(snapshot, to));
      const steps = [referenceSteps(sketch, false), referenceSteps(sketch, true)];
      const reaches = (depth: number, possible = false) =>
        referenceWalk(steps[Number(possible)], [to], 'dependent', depth).has(from);
      if (!reaches(IDS.length)) return assert.match(verdict, reaches(IDS.length, true) ? /UNKNOWN/ : /UNKNOWN|NO_PATH/);
      assert.deepEqual([verdict, path[0], path.at(-1)], ['FOUND', from, to]);
      assert.deepEqual([reaches(path.length - 2), reaches(path.length - 1)], [false, true]);
    });
    fc.assert(property, { ...RUNS, numRuns: 200 });
  });
});
