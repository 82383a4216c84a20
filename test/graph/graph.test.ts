import assert from 'node:assert/strict';
import fc from 'fast-check';
import { Graph, type Link } from '../../src/graph/graph';
import { hashOfName } from '../../src/graph/packed/keys';
import type { LinkedFile } from '../../src/graph/model';
import { filesOf } from '../analysis/impact/graphs';

const PATHS = ['a', 'b', 'c'];
const LABELS = ['f', 'g', 'C', 'C.f', 'C.g'];
const IDS = PATHS.flatMap((path) => [path, ...LABELS.map((label) => `${path}#${label}`)]);
const NAMES = ['f', 'g', 'C'];
const anyId = fc.constantFrom(...IDS);

const anyFiles = fc
  .record({
    edges: fc.uniqueArray(fc.tuple(anyId, fc.constantFrom('calls', 'imports', 'overrides'), anyId), {
      selector: String,
    }),
    unbound: fc.array(fc.tuple(anyId, fc.constantFrom(...NAMES)), { maxLength: 4 }),
    inherited: fc.array(fc.tuple(fc.nat(2), fc.nat(1), fc.nat(1)), { maxLength: 3 }),
  })
  .map(({ edges, unbound, inherited }) => {
    const lines = (parts: string[][]) => parts.map((each) => each.join(' '));
    const files = filesOf({ symbols: {}, edges: lines(edges), unbound: lines(unbound) });
    const ids = files.flatMap(({ symbols }) => symbols.map(({ id }) => id)).sort();
    for (const [asker, from, to] of ids.length > 1 ? inherited : []) {
      const edge = { kind: 'overrides', confidence: 'exact', from: 0 } as const;
      files[asker]?.edges.push({ ...edge, inherited: ids[from], to: ids[to], sites: [] });
    }
    return files;
  });

/** What a graph of these files must say, worked out from the lists. */
function expectedOf(files: LinkedFile[]) {
  const links = files.flatMap(({ edges, symbols }) =>
    edges.map(({ inherited, from, kind, to, sites }) => `${inherited ?? symbols[from].id} ${kind} ${to} ${sites}`),
  );
  const symbols = files.flatMap(({ symbols, parents }) =>
    symbols.map(({ id, name }, index) => ({ id, name, parent: symbols[parents[index]]?.id })),
  );
  const uses = files.flatMap((file) => file.unresolved.map((use) => `${use.name} ${file.symbols[use.from].id}`));
  return {
    ids: symbols.map(({ id }) => id).sort(),
    children: symbols.flatMap(({ id, parent }) => (parent ? `${parent} ${id}` : [])).sort(),
    named: symbols.flatMap(({ id, name }) => (NAMES.includes(name) ? `${name} ${id}` : [])).sort(),
    incoming: [...new Set(links)].sort(),
    outgoing: [...new Set(links)].sort(),
    uses: uses.sort(),
  };
}

function actualOf(graph: Graph) {
  const nodes = [...graph.nodes()];
  const lineOf = ({ from, kind, to, sites }: Link) => `${from.symbol.id} ${kind} ${to.symbol.id} ${sites}`;
  assert.deepEqual(new Set(IDS.flatMap((id) => graph.node(id)?.slot ?? [])), new Set(nodes.map(({ slot }) => slot)));
  for (const node of nodes) {
    assert.equal(node.incomingCount, node.incoming.length);
    assert.equal(graph.nodesIn(node.symbol.file)[node.index], node);
    assert.ok(node.children.every((child) => child.parent === node));
  }
  return {
    ids: nodes.map(({ symbol }) => symbol.id).sort(),
    children: nodes.flatMap((node) => node.children.map(({ symbol }) => `${node.symbol.id} ${symbol.id}`)).sort(),
    named: NAMES.flatMap((name) => graph.named(name).map(({ symbol }) => `${name} ${symbol.id}`)).sort(),
    incoming: nodes.flatMap(({ incoming }) => incoming.map(lineOf)).sort(),
    outgoing: nodes.flatMap(({ outgoing }) => outgoing.map(lineOf)).sort(),
    uses: NAMES.flatMap((name) => graph.unresolvedNamed(name).map(({ from }) => `${name} ${from.symbol.id}`)).sort(),
  };
}

describe('a graph', () => {
  it('says what its files say, after any series of updates', () => {
    const step = fc.tuple(anyFiles, fc.subarray(PATHS));
    const property = fc.property(fc.array(step, { minLength: 4, maxLength: 8 }), (steps) => {
      const graph = new Graph();
      let files: LinkedFile[] = [];
      for (const [others, paths] of steps) {
        const merged = [
          ...files.filter(({ path }) => !paths.includes(path)),
          ...others.filter(({ path }) => paths.includes(path)),
        ];
        // As the linker would: a file that pointed at a symbol that is gone comes again without that edge.
        const ids = new Set(merged.flatMap(({ symbols }) => symbols.map(({ id }) => id)));
        const next = merged.map((file) => {
          const edges = file.edges.filter(({ to, inherited = to }) => ids.has(to) && ids.has(inherited));
          return edges.length < file.edges.length ? { ...file, edges } : file;
        });
        const removed = PATHS.filter((path) => !next.some((file) => file.path === path));
        graph.update(
          next.filter((file) => !files.includes(file)),
          removed,
        );
        assert.deepEqual(actualOf(graph), expectedOf((files = next)));
      }
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });

  it('keeps the node of a symbol that stays, and leaves no links on one that goes', () => {
    const graph = new Graph(filesOf({ symbols: {}, edges: ['a#kept calls a#gone', 'b#user calls a#kept'] }));
    const [kept, gone] = [graph.node('a#kept')!, graph.node('a#gone')!];
    for (const name of ['first', 'second'])
      graph.update(filesOf({ symbols: {}, edges: [`a#${name} calls a#kept`] }), []);
    assert.equal(graph.node('a#kept'), kept);
    assert.deepEqual(kept.incoming.map(({ from }) => from.symbol.id).sort(), ['a#second', 'b#user']);
    assert.deepEqual(
      [graph.node('a#gone'), gone.symbol.id, gone.incoming, gone.outgoing],
      [undefined, 'a#gone', [], []],
    );
  });

  it('does not grow over a thousand edits', () => {
    const graph = new Graph();
    const edit = (n: number) => graph.update(filesOf({ symbols: {}, edges: [`a#f${n} calls a#g${n}`] }), []);
    const size = () => [graph.capacity, graph.edges.capacity, graph.symbols.symbolBits.length, graph.edges.to.length];
    for (let n = 0; n < 10; n++) edit(n);
    const early = size();
    for (let n = 10; n < 1000; n++) edit(n);
    assert.deepEqual(size(), early);
  });

  it('tells apart names that have the same hash', () => {
    const seen = new Map<number, string>();
    let second: string;
    for (let n = 0; !seen.has(hashOfName((second = `n${n}`))); n++) seen.set(hashOfName(second), second);
    const first = seen.get(hashOfName(second))!;
    const graph = new Graph(filesOf({ symbols: {}, unbound: [`a#${first} ${second}`, `a#${second} ${first}`] }));
    assert.deepEqual(
      graph.named(first).map(({ symbol }) => symbol.name),
      [first],
    );
    assert.deepEqual(
      [first, second].map((name) => graph.unresolvedNamed(name).map(({ from }) => from.symbol.name)),
      [[second], [first]],
    );
    graph.update([], ['a']);
    assert.deepEqual(graph.unresolvedNamed(first), []);
  });
});
