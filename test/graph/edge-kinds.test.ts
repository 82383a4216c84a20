import assert from 'node:assert/strict';
import { DISPATCH } from '../../src/analysis/walk/scores';
import { StepTable } from '../../src/analysis/walk/step-table';
import { IMPORTING, INHERITANCE, USES } from '../../src/graph/edge-table';
import { Graph } from '../../src/graph/graph';
import { EDGE_FAMILIES, EDGE_KINDS } from '../../src/graph/model';
import {
  BEHIND_TYPE,
  CONFIDENCE_MASK,
  HANDED,
  IN_CALLBACK,
  INDIRECT,
  INHERITED,
  JOINED,
  KIND_MASK,
  STATIC,
  TYPE_QUERY,
} from '../../src/graph/packed/bits';
import { EDGE_BITS_MASK } from '../../src/graph/packed/layout';
import { filesOf } from '../analysis/impact/graphs';

describe('the kinds of edge', () => {
  it('fit their bits, which overlap no others, when packed and in a walk', () => {
    assert.ok(EDGE_KINDS.length <= KIND_MASK + 1);
    const fields = [
      KIND_MASK,
      CONFIDENCE_MASK,
      INDIRECT,
      STATIC,
      INHERITED,
      HANDED,
      IN_CALLBACK,
      TYPE_QUERY,
      BEHIND_TYPE,
    ];
    const all = fields.reduce((bits, field) => bits | field);
    assert.equal(
      all,
      fields.reduce((sum, field) => sum + field),
    );
    assert.equal(all & EDGE_BITS_MASK, all);
    assert.equal(all & JOINED, 0);
    const { edgeBits } = new StepTable(new Graph());
    assert.equal(edgeBits.fill(DISPATCH * 2 - 1)[0], DISPATCH * 2 - 1);
  });

  for (const kind of EDGE_KINDS) {
    const family = EDGE_FAMILIES[kind];
    it(`file \`${kind}\` under its family, ${family}`, () => {
      const graph = new Graph(filesOf({ symbols: { 'a#A': 'class', 'b#B': 'class' } }));
      graph.update(filesOf({ symbols: {}, edges: [`a#A ${kind} b#B`] }), []);
      const { edges } = graph;
      const groups = Object.entries({ use: USES, import: IMPORTING, inheritance: INHERITANCE });
      const holding = groups.filter(
        ([, group]) => edges.groupOf(edges.incoming, graph.node('b#B')!.slot, group).length,
      );
      assert.deepEqual(
        holding.map(([name]) => name),
        [family],
      );
      assert.equal(graph.outlineVersion === graph.version, family === 'inheritance');
    });
  }
});
