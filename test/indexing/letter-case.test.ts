// Where the file system tells letter cases apart, links stand in for one that does not.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { resolveTarget } from '../../src/analysis/targets/targets';
import { TestProject } from '../support/project';

describe('a file system that ignores letter case', () => {
  it('lets a target be spelled in another case, unless a symbol has that name', async () => {
    const project = new TestProject({ 'cart/total.ts': 'export class Cart {}\nexport function total() {}\n' });
    const snapshot = await project.snapshot();
    const first = (target: string) => resolveTarget(snapshot, target)[0].symbol.id;
    if (!fs.existsSync(path.join(project.root, 'CART'))) {
      assert.throws(() => first('CART/Total.ts'), /There is no file or folder/);
      for (const name of ['CART', 'Cart']) fs.symlinkSync('cart', path.join(project.root, name));
      fs.symlinkSync('total.ts', path.join(project.root, 'cart/Total.ts'));
    }
    assert.deepEqual(['CART', 'CART\\Total.ts', 'CART/Total.ts:2', 'cart/Total.ts#total', 'Cart'].map(first), [
      'cart/total.ts',
      'cart/total.ts',
      'cart/total.ts#total',
      'cart/total.ts#total',
      'cart/total.ts#Cart',
    ]);
  });

  it('matches the patterns of .gitignore in any case, as git does there', async () => {
    const project = new TestProject({
      '.gitignore': 'Generated/\n*.G.TS\n',
      'generated/a.ts': '',
      'b.g.ts': '',
      'c.ts': '',
    });
    const indexed = async () => (await project.snapshot()).files().map((file) => file.path);
    const capitals = path.join(project.root, '.GITIGNORE');
    if (!fs.existsSync(capitals)) {
      assert.deepEqual(await indexed(), ['b.g.ts', 'c.ts', 'generated/a.ts']);
      fs.linkSync(path.join(project.root, '.gitignore'), capitals);
    }
    assert.deepEqual(await indexed(), ['c.ts']);
  });
});
