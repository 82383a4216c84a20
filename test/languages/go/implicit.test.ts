import assert from 'node:assert/strict';
import { SymbolFlag } from '../../../src/graph/model';
import { snapshotOf } from '../../support/project';

describe('Go methods that the standard library calls', () => {
  it('are told by their parameters too', async () => {
    const { graph } = await snapshotOf(`
      -- a.go --
      package a
      type Cart struct{}
      type Reply struct{}
      func (Cart) String() string { return "" }
      func (Reply) String(code int) {}
    `);
    const implicit = [...graph.nodes()].filter(({ symbol }) => symbol.flags & SymbolFlag.Implicit);
    assert.deepEqual(
      implicit.map(({ symbol }) => symbol.id),
      ['a.go#Cart.String'],
    );
  });
});
