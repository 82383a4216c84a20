import assert from 'node:assert/strict';
import type { Whereabouts } from '../../../src/analysis/changes/following';
import { TestProject } from '../../support/project';

const TAX = 'export function withTax(net: number) {\n  return net * 1.2;\n}\n';
const DOUBLE = 'export const double = () => withTax(2);\n';
const CART = "import { withTax } from './tax';\nexport function total() {\n  return withTax(1);\n}\n";
const SHOP = { 'tax.ts': TAX + DOUBLE, 'cart.ts': CART };

/** Sights a target. `after` writes files, or removes those without a text, and follows the target as the editor does. */
async function follow(files: Record<string, string>, target: string) {
  const project = new TestProject(files);
  const { engine } = project;
  let last: Whereabouts = await engine.ask('whereabouts', { targets: [target] });
  const gone = () => ({ sightings: [...last.formerNames, ...last.deleted], successors: [target] });
  return {
    async after(edits: Record<string, string | undefined>) {
      for (const [file, text] of Object.entries(edits)) {
        if (text === undefined) project.remove(file);
        else project.write({ [file]: text });
      }
      last = await engine.ask('whereabouts', { targets: [target], last });
      target = last.renamed[0]?.to ?? target;
      if (last.waitingAt) return `waiting for ${last.waitingAt.file}`;
      return (last.deleted.length ? 'deleted' : target) + (last.isStillUsed ? ', still used' : '');
    },
    async users() {
      const { nodes } = await engine.ask('remainingUses', { gone: gone(), depth: 1 });
      return nodes.map(({ id }) => id).sort();
    },
    prompt: async () => (await engine.ask('context', { gone: gone() })).text,
  };
}

describe('following an origin through edits', () => {
  it('waits while half-typed code hides it, with or without a syntax error', async () => {
    const exported = await follow(SHOP, 'tax.ts#withTax');
    assert.equal(await exported.after({ 'tax.ts': `export const half = \n${TAX}` }), 'waiting for tax.ts');
    assert.equal(await exported.after({ 'tax.ts': `export const half = 1;\n${TAX}` }), 'tax.ts#withTax');
    const plain = TAX.replace('export ', '');
    const local = await follow({ 'tax.ts': plain }, 'tax.ts#withTax');
    assert.equal(await local.after({ 'tax.ts': `const half = \n${plain}` }), 'waiting for tax.ts');
  });

  it('follows a name that is typed anew, and keeps the users of the first name until they are mended', async () => {
    const origin = await follow(SHOP, 'withTax');
    const named = (name: string) => ({ 'tax.ts': TAX.replace('withTax', name) + DOUBLE });
    assert.equal(await origin.after(named('with_')), 'tax.ts#with_, still used');
    assert.equal(await origin.after(named('')), 'waiting for tax.ts');
    assert.equal(await origin.after(named('gross')), 'tax.ts#gross, still used');
    assert.deepEqual(await origin.users(), ['cart.ts#total', 'tax.ts#double']);
    assert.equal(await origin.after({ 'cart.ts': CART.replaceAll('withTax', 'gross') }), 'tax.ts#gross, still used');
    assert.equal(await origin.after({ 'tax.ts': (TAX + DOUBLE).replaceAll('withTax', 'gross') }), 'tax.ts#gross');
  });

  it('follows a recursive function, and a method whose class or own name changes', async () => {
    const text = 'class Tree:\n    def size(self):\n        return 1 + self.size()\n';
    const origin = await follow({ 'tree.py': text }, 'tree.py#Tree.size');
    const counting = text.replaceAll('size', 'count');
    assert.equal(await origin.after({ 'tree.py': counting }), 'tree.py#Tree.count');
    assert.equal(await origin.after({ 'tree.py': counting.replace('Tree', 'Wood') }), 'tree.py#Wood.count');
  });

  it('follows a symbol or a file that moves, but not to a copy that was there before', async () => {
    const moved = { 'tax.ts': undefined, 'vat.ts': SHOP['tax.ts'] };
    assert.equal(await (await follow(SHOP, 'tax.ts#withTax')).after(moved), 'vat.ts#withTax, still used');
    const mended = { ...moved, 'cart.ts': CART.replace('./tax', './vat') };
    assert.equal(await (await follow(SHOP, 'tax.ts')).after(mended), 'vat.ts');
    const copied = await follow({ ...SHOP, 'vat.ts': TAX }, 'tax.ts#withTax');
    assert.equal(await copied.after({ 'tax.ts': undefined }), 'deleted, still used');
  });

  it('shows who still uses a deleted one, and not who did', async () => {
    const origin = await follow(SHOP, 'tax.ts#withTax');
    assert.equal(await origin.after({ 'tax.ts': DOUBLE }), 'deleted, still used');
    assert.deepEqual(await origin.users(), ['cart.ts#total', 'tax.ts#double']);
    assert.match(await origin.prompt(), /return withTax\(1\)/);
    await origin.after({ 'tax.ts': 'export const double = () => 2;\n' });
    assert.deepEqual(await origin.users(), ['cart.ts#total']);
    assert.equal(await origin.after({ 'cart.ts': 'export const total = () => 1;\n' }), 'deleted');
    assert.equal(await origin.after(SHOP), 'tax.ts#withTax');
  });

  it('takes one that is commented out, or replaced by other code, as deleted', async () => {
    for (const text of [`/* ${TAX} */\n`, 'export function rate(net: number) {\n  return 0.2;\n}\n']) {
      assert.equal(await (await follow(SHOP, 'tax.ts#withTax')).after({ 'tax.ts': text }), 'deleted, still used');
    }
  });
});
