import assert from 'node:assert/strict';
import { SymbolFlag } from '../../../src/graph/model';
import { brokenIn, changesIn, nodesIn, review } from '../../analysis/changes/support';
import { snapshotOf, TestProject } from '../../support/project';
import { checkUpdates, symbolsOf } from '../support';

const CART = `
pub struct Cart { pub items: Vec<u32> }
impl Cart {
    pub fn total(&self, tax: u32) -> u32 { sum(&[tax, 1]) }
    pub fn clear(&mut self) {}
}
pub fn sum(all: &[u32]) -> u32 { assert!(all.len() > 0, "none"); 0 }
#[cfg(test)]
mod tests {
    use super::*;
    fn cart() -> Cart { Cart { items: vec![] } }
    #[test] fn totals() { assert_eq!(cart().total(1), 0); }
    #[tokio::test] async fn clears() { cart().clear(); }
}
`;
const SHOP = {
  'Cargo.toml': '[package]\nname = "shop"\n',
  'src/lib.rs': 'pub mod cart;\npub mod pay;\nmod show;\n',
  'src/cart.rs': CART,
  'src/pay.rs': `use crate::cart::{sum, Cart};
pub fn pay(cart: &mut Cart) {
    cart.total(2);
    cart.clear();
    crate::cart::sum(&[]);
    sum(&[]);
}
pub fn refund() {}
`,
  'src/show.rs': 'use crate::cart::Cart;\nimpl std::fmt::Display for Cart { fn fmt(&self, f: &mut Formatter) {} }\n',
  'tests/pay.rs': '#[test] fn pays(cart: Cart) { shop::pay::pay(cart) }\n',
  'tests/refund.rs':
    'macro_rules! case { ($name:ident, $run:expr) => { #[test] fn $name() { $run } } }\ncase!(refunds, shop::pay::refund());\n',
};
const edited = (from: string | RegExp, to: string) => review(SHOP, { 'src/cart.rs': CART.replace(from, to) });

describe('Rust symbols', () => {
  it('puts methods under their type, and marks inline tests', async () => {
    assert.deepEqual(await symbolsOf(`-- cart.rs --\n${CART}`, 'cart.rs'), [
      'class Cart',
      'field Cart.items',
      'method Cart.total',
      'method Cart.clear',
      'function sum',
      'namespace tests',
      'function tests.cart',
      'test tests.totals',
      'test tests.clears',
    ]);
    const { graph } = await snapshotOf(SHOP);
    assert.ok(graph.node('src/cart.rs#tests.cart')!.symbol.flags & SymbolFlag.InTest);
    assert.equal(graph.node('src/cart.rs#Cart.total')!.symbol.signature, 'pub fn total(&self, tax: u32) -> u32');
    assert.ok(graph.node('src/show.rs#Cart.fmt')!.symbol.flags & SymbolFlag.Implicit);
  });

  it('gives a gap for a function that a framework may find by its attribute', async () => {
    const { engine } = new TestProject({
      'lib.rs': '#[get("/")] fn home() {}\n#[no_mangle] fn exported() {}\n#[inline] #[instrument] fn plain() {}',
    });
    const gaps = async (target: string) => (await engine.ask('impact', { targets: [target] })).gaps.length;
    assert.deepEqual([await gaps('home'), await gaps('exported'), await gaps('plain')], [1, 1, 0]);
  });
});

describe('Rust changes', () => {
  it('sees nothing in comments, layout, lints and trailing commas', async () => {
    const text = CART.replace('pub fn clear', '/// Empties it.\n#[allow(unused)]\npub fn\nclear')
      .replace('[tax, 1]', '[tax, 1,]')
      .replace('"none")', '"none", /* why */)');
    assert.deepEqual(changesIn(await review(SHOP, { 'src/cart.rs': text })), []);
  });

  it('tells a body from a signature, inside a macro too', async () => {
    const body = await edited('> 0', '> 1');
    assert.deepEqual(changesIn(body), ['body src/cart.rs#sum']);
    assert.ok(nodesIn(body).includes('src/pay.rs#pay'));
    assert.deepEqual(changesIn(await edited('pub struct', '#[derive(Clone)] pub struct')), [
      'signature src/cart.rs#Cart',
    ]);
  });

  it('finds the calls that a new parameter breaks', async () => {
    assert.deepEqual(brokenIn(await edited('tax: u32', 'tax: u32, tip: u32')), ['src/cart.rs:12', 'src/pay.rs:3']);
  });

  it('finds the uses of a removed method, function and module', async () => {
    assert.deepEqual(brokenIn(await edited(/ *pub fn clear.*/, '')), ['src/cart.rs:13', 'src/pay.rs:4']);
    assert.deepEqual(brokenIn(await edited(/pub fn sum.*/, '')), [
      'src/cart.rs:4',
      'src/pay.rs:1',
      'src/pay.rs:5',
      'src/pay.rs:6',
    ]);
    assert.ok(brokenIn(await review(SHOP, {}, 'src/pay.rs')).includes('src/lib.rs:2'));
  });
});

describe('Rust test selection', () => {
  const select = async (target: string) => {
    const { testFiles, tests } = await new TestProject(SHOP).engine.ask('tests', { targets: [target] });
    return { testFiles, tests };
  };

  it('selects inline and integration tests', async () => {
    assert.deepEqual(await select('Cart.clear'), {
      testFiles: ['src/cart.rs', 'tests/pay.rs'],
      tests: ['src/cart.rs#tests.clears', 'tests/pay.rs#pays'],
    });
  });

  it('selects a test that a macro writes', async () => {
    assert.deepEqual(await select('refund'), { testFiles: ['tests/refund.rs'], tests: ['tests/refund.rs#refunds'] });
  });
});

describe('Rust updates', () => {
  it('equal a cold index after each edit', async () => {
    const user =
      'use super::*;\nuse crate::cart::Cart;\nfn run(cart: Cart) { cart.extra(); up(); other::f(); shout!(); }';
    const edits: Record<string, string>[] = [
      { 'src/pay/user.rs': user },
      { 'src/pay.rs': 'mod user;\nfn up() {}' },
      { 'src/show.rs': 'impl crate::cart::Cart { fn extra(&self) {} }\nmacro_rules! shout { () => {} }' },
      { 'src/show.rs': 'struct Cart;\nimpl Cart { fn extra(&self) {} }' },
      { 'src/pay.rs': 'mod user;\npub use crate::show::*;' },
      { 'src/show.rs': 'pub fn up() {}\npub trait Extra { fn extra(&self) {} }' },
      { 'src/cart.rs': `${CART}impl<T> crate::show::Extra for T {}` },
      { 'src/show.rs': 'fn up() {}\ntrait Extra { fn extra(&self) {} }' },
      { 'other/Cargo.toml': 'package.name = "other"', 'other/src/lib.rs': 'pub fn f() {}' },
      { 'Cargo.toml': 'package.name = "shop"\ndependencies.other.path = "other"' },
      { 'src/pay.rs': '', 'src/lib.rs': 'mod cart;\nfn up() {}\nmod a { #[path = "../pay/user.rs"] mod user; }' },
      { 'src/lib.rs': 'mod cart;\nfn up() {}\n#[path = "pay/user.rs"] mod user;' },
    ];
    await checkUpdates(SHOP, edits);
  });
});
