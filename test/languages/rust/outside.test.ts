import assert from 'node:assert/strict';
import { openAmong, spotLines, stringsIn } from '../outside';
import { checkEdges } from '../support';

const MANIFEST = `
      -- Cargo.toml --
      [package]
      name = "shop"
      [dependencies]
      known = "1"`;

describe('Rust and what lies outside its source', () => {
  it('takes a crate for a library only if it is standard or a dependency', async () => {
    const project = `${MANIFEST}
      -- src/lib.rs --
      extern crate known;
      extern crate stray;
      use other::gone;
      fn run() { std::process::abort(); known::get(); stray::lost(); gone(); } // => ?lost, ?gone`;
    await checkEdges(project);
    assert.deepEqual(await spotLines(project, 'src/lib.rs', 'unresolvedImport'), [2]);
  });

  it('keeps the strings of macros, attributes and patterns', async () => {
    const source = `
      const PAGE: &str = include_str!("../page.html");
      fn logo() -> &'static [u8] { include_bytes!(concat!(env!("OUT"), r"/logo.png")) }
      #[template(path = "cart.html")]
      #[folder = "assets/"]
      struct Cart;
      fn pick(name: &str) { match name { "total" => {} _ => {} } }`;
    assert.deepEqual((await stringsIn({ 'lib.rs': source }, 'lib.rs')).sort(), [
      'Cart: assets/',
      'Cart: cart.html',
      'PAGE: ../page.html',
      'logo: /logo.png',
      'logo: OUT',
      'pick: total',
    ]);
  });

  it('leaves open the methods of outside traits, and what a conditional attribute marks', async () => {
    const project = `${MANIFEST}
      -- src/lib.rs --
      struct Cart;
      trait Own { fn mine(&self) {} }
      impl known::Handler for Cart { fn handle(&self) {} }
      impl std::fmt::Write for Cart { fn write_str(&mut self) {} }
      impl Cart { fn total(&self) {} }
      #[pymethods] impl Cart { fn offered(&self) {} }
      #[cfg_attr(feature = "web", known::export)]
      fn exported() {}
      #[cfg_attr(test, inline)]
      fn plain() {}`;
    const open = ['Cart.handle', 'Cart.write_str', 'Cart.offered', 'exported'];
    assert.deepEqual(await openAmong(project, [...open, 'Cart.total', 'plain']), open);
  });
});
