import { checkEdges } from '../support';

describe('Rust 2024', () => {
  it('reads the items of an `unsafe extern` block', () =>
    checkEdges(`
      -- src/lib.rs --
      unsafe extern "C" {
          pub safe fn abs(n: i32) -> i32;
          pub unsafe static COUNT: i32;
      }
      #[unsafe(no_mangle)]
      fn run() -> i32 { abs(unsafe { COUNT }) } // => abs, references COUNT`));

  it('reads let chains, async closures, raw borrows and precise captures', () =>
    checkEdges(`
      -- src/lib.rs --
      struct Cart { next: Option<Box<Cart>> }
      impl Cart { fn total(&self) -> i32 { 1 } }
      async fn run<'a>(cart: &'a Cart) -> impl Sized + use<'a> {
          if let Some(a) = &cart.next && let Some(b) = &a.next { b.total(); } // => Cart.total
          let sum = async |each: &Cart| each.total(); // => Cart.total
          let raw = &raw const cart.next; // => references Cart.next
      }`));

  it('reads the rarer forms of patterns, bounds and arguments', () =>
    checkEdges(`
      -- src/lib.rs --
      struct Pair<T> { a: T, b: T }
      struct Marker<T> where T: Sized;
      trait Plain: {}
      fn shift<const N: i32>() {}
      fn run(pair: Pair<i32>, any: Box<dyn 'static + Plain>) {
          let Pair::<i32> { #[cfg(unix)] a, .. } = pair;
          shift::<-1>(); // => shift
      }`));
});
