import { checkConstructs, checkFlows, checkGaps } from './support';

const RUST = `use std::{collections::HashMap, fmt::Write, sync::{Arc, Mutex}};
fn secret() -> String { "s".to_string() }
fn hit<T>(value: T) {}
fn miss<T>(value: T) {}
`;
/** The last line of each fixture is the body of `main`. */
const programs = (fixtures: Record<string, string>) =>
  Object.fromEntries(Object.entries(fixtures).map(([name, code]) => [name, code.replace(/.*$/, 'fn main() { $& }')]));

describe('data flow in Rust', () => {
  checkConstructs(
    'src/main.rs',
    RUST,
    programs({
      shadowing: `let a = secret(); hit(&a); let a = a.is_empty(); miss(a);`,
      'a name that only one branch shadows': `let a = secret(); if let Some(a) = Some(1) { miss(a) } else { hit(a) }`,
      'a mutable borrow': `fn set(to: &mut String) { *to = secret(); }
      let mut a = String::new(); let mut b = String::new(); set(&mut a); b.push_str("-"); hit(a); miss(b);`,
      'the elements of a vector': `let mut all = vec![String::new()]; let none = vec![1]; for each in all.iter_mut() { *each = secret(); } hit(&all[0]); miss(none);`,
      'a struct and its methods': `struct T { a: String, b: String }
      impl T { fn new(a: String) -> Self { Self { a, b: String::new() } } fn a(&self) -> &str { &self.a } }
      let t = T::new(secret()); hit(T::a(&t)); let T { b, .. } = t; miss(b);`,
      'a trait': `trait Take { fn take(&self, v: String); }
      struct T;
      impl Take for T { fn take(&self, v: String) { hit(v) } }
      fn give(to: &dyn Take) { to.take(secret()) }
      give(&T); miss(1);`,
      variants: `enum E { Pair(String, String), Named { a: String, b: String } }
      let E::Pair(a, b) = E::Pair(secret(), String::new()) else { return }; match (E::Named { a, b }) { E::Named { a, b } => { hit(a); miss(b) } _ => {} }`,
      'a tuple': `let (a, b) = (secret(), 1); let t = (b, a); hit(t.1); miss(t.0);`,
      'an error that is passed on': `fn check() -> Result<i32, String> { Err(secret()) }
      fn run() -> Result<i32, String> { let n = check()?; miss(n); Ok(n) }
      match run() { Ok(n) => miss(n), Err(e) => hit(e) }`,
      'an option': `struct T { a: String, b: String }
      let t = Some(T { a: secret(), b: String::new() }); hit(t.as_ref().map(|t| &t.a).unwrap()); miss(t.unwrap().b);`,
      'a shared cell': `let a = Arc::new(Mutex::new(vec![])); let b = Arc::clone(&a); b.lock().unwrap().push(secret()); hit(a); miss(1);`,
      'the entries of a map': `struct T { a: String }
      let mut all = HashMap::new(); all.insert(1, T { a: secret() }); for (_, t) in &all { hit(&t.a) } miss(1);`,
      'a closure': `let mut a = String::new(); let mut set = |_, v| a = v; set(1, secret()); hit(a); miss(1);`,
      'the value of a loop': `let a = 'outer: loop { let b = loop { break 'outer secret(); }; miss(1); }; hit(a);`,
      'a break before a parenthesis': `let a = loop { break (secret()).trim(); }; hit(a); miss(1);`,
      'either of two patterns': `match (secret(), 1) { (a, 1) | (_, a) => hit(a) } miss(1);`,
      'format strings': `let a = secret(); let mut b = String::new(); write!(b, "{a:>3}").unwrap(); hit(format!("{}", b)); miss(format!("{{a}} {a}", a = 1));`,
      'a macro of the workspace': `macro_rules! show { ($v:expr) => { hit($v) }; }
      show!(secret()); miss(1);`,
      'a static': `static NAME: Mutex<String> = Mutex::new(String::new());
      fn set() { *NAME.lock().unwrap() = secret(); }
      set(); hit(&NAME); miss(1);`,
    }),
  );

  checkGaps(
    'src/main.rs',
    RUST,
    programs({
      'a conversion': `struct T;
      impl From<String> for T { fn from(v: String) -> T { hit(v); T } }
      let t: T = secret().into();`,
    }),
  );

  it('names outside code by its imports', () =>
    checkFlows(
      {
        'Cargo.toml': '[package]\nname = "app"\n',
        'src/main.rs': `use std::{env, fs::File, io::{stderr, Write}};
          fn main() -> Result<(), String> {
            File::create("a").unwrap().write_all(env::var("SAVED").unwrap().as_bytes());
            writeln!(stderr(), "{}", env::var("SAID").unwrap_or_default());
            Err(env::var("FAILED").unwrap_or_default())
          }`,
      },
      [
        'FOUND io:env:SAVED io:file',
        'FOUND io:env:SAID io:log',
        'NO_FLOW io:env:SAID io:file',
        'FOUND io:env:FAILED io:log',
      ],
    ));
});
