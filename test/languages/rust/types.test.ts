import { checkEdges } from '../support';

const ITEM = `
      -- lib.rs --
      #[derive(Clone, Default)] pub struct Item;
      impl Item { fn new() -> Self { Item } fn go(&self) {} fn len(&self) {} }
`;

describe('Rust methods', () => {
  it('prefers an inherent method, and links impls to their traits', () =>
    checkEdges(`
      -- lib.rs --
      mod far;
      pub trait Base { fn id(&self); const SIZE: u8; }
      pub trait Shape: Base { // => extends Base
        fn area(&self);
        fn twice(&self) { self.area(); self.id(); } // => Shape.area, Base.id
      }
      pub struct Square;
      impl Square { fn area(&self) {} }
      fn run<T>(square: &Square, any: &dyn Shape, some: impl Shape, bound: T) where T: Shape {
        square.area(); // => lib.rs#Square.area
        Shape::area(square); // => far.rs#Square.area
        <Square as Shape>::area(square); // => far.rs#Square.area
        square.twice(); square.id(); // => Shape.twice, Square.id
        any.area(); some.twice(); bound.id(); // => Shape.area, Shape.twice, Base.id
      }
      -- far.rs --
      use crate::{Base, Shape, Square as Quad};
      use crate::Square;
      impl Shape for Square { fn area(&self) {} } // => implements Shape, overrides Shape.area
      impl Base for Square { fn id(&self) {} const SIZE: u8 = 1; } // => overrides Base.id, overrides Base.SIZE
      impl Quad { fn side(&self) { Self::side(self) } } // => Quad.side
    `));

  it('looks through references, smart pointers and Deref', () =>
    checkEdges(`${ITEM}
      use std::{cell::RefCell, ops::Deref, rc::Rc, sync::{Arc, Mutex}};
      struct Wrapper(Item);
      impl Deref for Wrapper { type Target = Item; fn deref(&self) -> &Item { &self.0 } }
      fn run(a: &mut Box<Item>, b: Rc<RefCell<Item>>, c: Arc<Mutex<Item>>, d: Wrapper, e: Vec<Item>) {
        (**a).go(); // => Item.go
        b.clone().borrow_mut().go(); // => Item.go
        Arc::clone(&c).lock().unwrap().go(); // => Item.go
        d.go(); // => Item.go
        d.0.clone().go(); // => Item.go
        (d.0, Item::new).1().go(); // => Item.go
 
        e.len();
        e[1..][0].go(); // => Item.go
        Item::default().go(); // => Item.go
      }
    `));

  it('carries types through ?, Option, Result, await and iterators', () =>
    checkEdges(`${ITEM}
      use std::{collections::HashMap, io};
      type Outcome<T> = Result<T, io::Error>;
      async fn run(a: Outcome<Option<Item>>, b: anyhow::Result<Item>, c: &[Item], d: HashMap<u8, Item>, e: ext::Thing) {
        a?.unwrap().go(); // => Item.go
        b.map(|item| item.go()); // => Item.go
        for (_, item) in c.iter().rev().enumerate() { item.go() } // => Item.go
        d.values().filter_map(|item| Some(item)).for_each(|item| item.go()); // => Item.go
        c.iter().map(|item| Ok(item)).collect::<Result<Vec<_>, _>>()?[0].go(); // => Item.go
        let all: Vec<_> = d.into_iter().map(|(_, item)| item).collect();
        all[0].go(); // => Item.go
        later().await.go(); // => later, Item.go
        e.find().map(|x| { x.go(); Item }).unwrap().len(); // => Item.len
      }
      async fn later() -> Item { Item }
    `));

  it('binds patterns, and lets each variable hide the one before', () =>
    checkEdges(`${ITEM}
      enum Event<T> { One(u8, T), Named { item: Item }, Empty }
      struct Pair { left: Item, right: Option<Item> }
      fn make() -> Item { Item }
      fn run(event: Event<Item>, Pair { left, right }: Pair, all: &[Item]) {
        match &event {
          Event::One(.., item) if item.len() => {} // => Item.len
          Event::Named { item: ref found } => found.go(), // => Item.go
          Event::Empty => {} // => references Event, references Event.Empty
        }
        let Some(other @ _) = right else { return left.go() }; // => Item.go
        if let [first, rest @ ..] = all { rest.len(); first.go() } // => Item.go
        let make = make(); // => make
        let other = { other.go(); String::new() }; // => Item.go
        other.len();
        let either = if true { None } else { Some(make) };
        either.unwrap().go(); // => Item.go
        let mut later = Vec::new();
        later.push(left);
        later[0].go(); // => Item.go
      }
    `));

  it('infers type arguments, associated types and closures', () =>
    checkEdges(`${ITEM}
      struct Holder<T> { inner: T }
      impl<T> Holder<T> {
        fn of(inner: T) -> Self { Self { inner } } // => Holder
        fn with<F, R>(&self, f: F) -> R where F: FnOnce(&T) -> R { f(&self.inner) }
      }
      impl Holder<u8> { fn kind(&self) {} }
      impl Holder<Item> { fn kind(&self) {} }
      trait Named { fn name(&self); }
      trait Source { type Out: Named; fn next(&self) -> Self::Out; }
      struct Counter;
      impl Iterator for Counter { type Item = Item; fn next(&mut self) -> Option<Self::Item> { None } }
      fn run<S: Source>(source: S, boxed: Box<dyn Fn() -> Item>, items: impl Iterator<Item = Item>) {
        Holder::of(Item).with(|item| item.clone()).go(); // => Holder.of, Holder.with, Item.go
        Holder { inner: Item }.kind(); // => Holder, Holder.kind~2
        source.next().name(); // => Source.next, Named.name
        boxed().go(); // => Item.go
        items.last().unwrap().go(); // => Item.go
        for item in Counter.skip(1) { item.go() } // => Item.go
      }
    `));

  it('chooses among impls by argument, by expected type and by the trait around', () =>
    checkEdges(`
      -- lib.rs --
      use std::{fmt, io};
      struct Problem;
      impl From<u8> for Problem { fn from(_: u8) -> Self { Problem } }
      impl From<&str> for Problem { fn from(_: &str) -> Self { Problem } }
      impl From<Problem> for io::Error { fn from(_: Problem) -> Self { todo!() } }
      impl Default for Problem { fn default() -> Self { Problem } }
      impl fmt::Debug for Problem { fn fmt(&self, f: &mut fmt::Formatter) {} }
      impl fmt::Display for Problem { fn fmt(&self, f: &mut fmt::Formatter) {} }
      struct Outer { problem: Problem }
      impl fmt::Display for Outer { fn fmt(&self, f: &mut fmt::Formatter) { self.problem.fmt(f) } } // => Problem.fmt(Display)
      fn run() {
        Problem::from("text"); // => Problem.from(From<&str>)
        Problem::from(unknown()); // => ?unknown, ?from
        io::Error::from(Problem); // => Error.from
        fmt::Error::from(Problem);
        fmt::Display::fmt(&Problem, f); // => Problem.fmt(Display)
        Outer { problem: Default::default() }; // => Outer, Problem.default
      }
    `));

  it('chooses among the impls of Index by the key', () =>
    checkEdges(`${ITEM}
      struct Arena;
      impl Index<u8> for Arena { type Output = String; fn index(&self, key: u8) -> &String { todo!() } }
      impl Index<char> for Arena { type Output = Item; fn index(&self, key: char) -> &Self::Output { todo!() } }
      fn run(arena: Arena) {
        arena[1u8].len();
        arena['a'].len(); // => Item.len
      }
    `));

  it('finds extension traits only where they are in scope', () =>
    checkEdges(`
      -- lib.rs --
      mod ext; mod without;
      use ext::{Loud as _, Marked, Quiet};
      struct Mine;
      impl Marked for Mine {}
      fn run(name: String, other: outside::Thing) {
        name.shout(); // => str.shout
        name[1..].shout(); // => str.shout
        Mine.whisper(); // => T.whisper
        other.shout(); // => ?shout
      }
      -- ext.rs --
      pub trait Loud { fn shout(&self); }
      impl Loud for str { fn shout(&self) {} }
      pub trait Marked {}
      pub trait Quiet { fn whisper(&self); }
      impl<T: Marked> Quiet for T { fn whisper(&self) {} }
      -- without.rs --
      fn run(name: &str, other: outside::Thing) { name.shout(); other.shout(); }
    `));

  it('leaves a gap where an outside type may hand back one of ours, and none where it cannot', () =>
    checkEdges(`${ITEM}
      fn run(ours: outside::Bag<Item>, theirs: outside::Bag<u8>, all: Vec<Item>) {
        ours.take().go(); // => ?take, ?go
        theirs.take().go();
        all.undescribed().go(); // => ?go
      }
    `));

  it('leaves a gap where a library is given one of ours later', () =>
    checkEdges(`${ITEM}
      fn run() {
        let (_, receiver) = std::sync::mpsc::channel();
        receiver.recv().go(); // => ?recv, ?go
        let mut bag = outside::Bag::new();
        bag.push(Item); // => ?push
        bag.take().go(); // => ?take, ?go
      }
    `));

  it('takes the result of a unary operator from its impl', () =>
    checkEdges(`${ITEM}
      struct Debt;
      impl std::ops::Neg for Debt { type Output = Item; fn neg(self) -> Item { Item } }
      fn run() { (-Debt).go() } // => Item.go
    `));

  it('ends on blanket impls that ask for each other', () =>
    checkEdges(`
      -- lib.rs --
      struct Plain;
      trait A { fn go(&self); } trait B {}
      impl<T: B> A for &T {} impl<T: B> A for &mut T {} impl<T: B> A for T {}
      impl<T: A> B for &T {} impl<T: A> B for &mut T {} impl<T: A> B for T {}
      fn run() { Plain.go() } // => ?go
    `));

  it('ends on types that lead back to themselves', () =>
    checkEdges(`
      -- lib.rs --
      use a::*; use b::*;
      mod a { pub use crate::b::*; } mod b { pub use crate::a::*; }
      struct Ring;
      impl std::ops::Deref for Ring { type Target = Ring; }
      type Endless = Endless;
      trait A: B { type Next: A; } trait B: A {}
      fn run<T: A<Next = T>>(ring: Ring, endless: Endless, next: T::Next) {
        ring.go(); endless.stop(); next.on(); missing(); // => ?go, ?stop, ?on, ?missing
      }
    `));
});

describe('Rust macros', () => {
  it('reads calls in the arguments of macros', () =>
    checkEdges(`${ITEM}
      const LIMIT: u8 = 1;
      fn run(item: Item, maybe: Option<Item>) {
        assert_eq!(vec![Item::new(); 2][0].len(), 1, "{}", name = item.go()); // => Item.new, Item.len, Item.go
        assert!(matches!(maybe, Some(ref found) if found.len() > 0)); // => Item.len
        log::info!(target: "x", size = ?item.len(), "done"); // => Item.len
        json!({ "size": item.len(), "other": Item::new().go() }); // => Item.len, Item.new, Item.go
        println!("{LIMIT:>3}"); // => references LIMIT
        quote! { item.go() };
      }
    `));

  it('links a macro’s users to it, and it to what it calls', () =>
    checkEdges(`
      -- lib.rs --
      #[macro_use] mod macros;
      fn helper() {}
      fn run() { twice!(helper()); } // => twice, helper
      -- macros.rs --
      macro_rules! twice {
        ($value:expr) => { $crate::helper(); $value.unknown() }; // => helper, ?unknown
      }
    `));

  it('types the variables of a macro’s body, and declares nothing from it', () =>
    checkEdges(`${ITEM}
      macro_rules! cases {
        ($($name:ident: $size:expr),*) => { $(
          #[test] fn $name() { let item = Item::new(); assert!(item.len() > $size); } // => Item.new, Item.len
          impl Sized for $name { fn made(item: Item) { item.go(); $name::other() } } // => Item.go, ?other
        )* };
      }
      fn run() { made() } // => ?made
    `));

  it('reads what attributes name', () =>
    checkEdges(`${ITEM}
      const LIMIT: u8 = 1;
      fn rename() {}
      mod stamp { pub fn serialize() {} }
      struct Options {
        #[serde(with = "stamp", rename(serialize = "rename"))] a: u8, // => references stamp.serialize
        #[serde(default = "Item::new")] b: u8, // => references Item.new
        #[arg(value_parser = Item::new, default_value_t = LIMIT, action = Count)] c: u8, // => references Item.new, references LIMIT
      }
      #[rstest] #[case(Item::new())] fn works(#[case] size: u8) {} // => Item.new
    `));

  it('reads what the grammar alone rejects', () =>
    checkEdges(`${ITEM}
      macro_rules! token { [~] => {}; [$] => {}; }
      fn run(raw: Result<Item, ()>) { keep(&raw, 1); try!(raw).go() } // => ?keep, Item.go
    `));

  it('takes declarations out of the macros that wrap them', () =>
    checkEdges(`${ITEM}
      cfg_if::cfg_if! { if #[cfg(unix)] { mod unix; } else { fn fallback() {} } }
      lazy_static! { static ref SHARED: Item = Item::new(); } // => Item.new
      thread_local!(static LOCAL: Item = Item);
      fn run() {
        unix::open(); fallback(); SHARED.go(); // => open, fallback, Item.go
        LOCAL.with(|item| item.len()); // => Item.len
      }
      -- unix.rs --
      pub fn open() {}
    `));
});
