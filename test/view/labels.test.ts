import assert from 'node:assert/strict';
import { labelOfId, shortPath } from '../../src/view/labels';

describe('labels', () => {
  it('take the file off an id, whatever else holds a #', () => {
    const ids = ['src/cart.ts#Cart.total', 'c#/a.cs#A.B', 'a.ts#Cart.#count', 'src/cart.ts', 'io:env'];
    assert.deepEqual(ids.map(labelOfId), ['Cart.total', 'A.B', 'Cart.#count', 'cart.ts', 'io:env']);
  });

  it('give the folder of a file that every route has', () => {
    const files = ['app/api/reset/route.ts', 'app/[id]/page.tsx', 'routes/cart/+page.server.ts', 'src/api/routes.ts'];
    assert.deepEqual(files.map(shortPath), ['reset/route.ts', '[id]/page.tsx', 'cart/+page.server.ts', 'routes.ts']);
  });

  it('keep as much of a path as tells files apart', () => {
    const files = ['a/src/cart.ts', 'packages/git/src/index.ts', 'shop/cart/__init__.py', 'src/lib.rs', 'index.js'];
    assert.deepEqual(files.map(shortPath), [
      'cart.ts',
      'git/src/index.ts',
      'cart/__init__.py',
      'src/lib.rs',
      'index.js',
    ]);
  });
});
