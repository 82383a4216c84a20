import { runCompiled } from './compiled';
import { indent, range, RUNS, SINKS, SOURCES, type Dialect } from './generate';

// Each use of a variable is a clone, so that no program fails to compile. A box is shared, as it is in other languages.
const LIBRARY = `#![allow(warnings)]
use std::{cell::RefCell, collections::HashMap, fmt::Write, rc::Rc, sync::Mutex};

static SHARED: Mutex<String> = Mutex::new(String::new());
static TURN: Mutex<u32> = Mutex::new(0);
type Record = HashMap<&'static str, String>;
type Boxed = Rc<RefCell<Parcel>>;
type Function = Rc<dyn Fn(String) -> String>;
struct Parcel { x: String, y: String, items: Vec<String> }
struct Wrapped(String, String);
enum Either { Left(String), Right { v: String } }
trait Reader { fn read(&self) -> String; }
impl Reader for Parcel { fn read(&self) -> String { self.x.clone() } }
impl Reader for Wrapped { fn read(&self) -> String { self.1.clone() } }
impl Parcel {
  fn new(x: String, y: String) -> Boxed { Rc::new(RefCell::new(Self { x, y, items: vec![dash()] })) }
  fn write(&mut self, v: String) { self.x = v; }
}
macro_rules! second { ($a:expr, $b:expr) => { { $a; $b } }; }
fn dash() -> String { "-".to_string() }
fn flip() -> bool { let mut turn = TURN.lock().unwrap(); *turn = (*turn * 5 + 3) % 17; *turn % 2 == 0 }
fn cut(v: String) -> String { v[v.len().saturating_sub(200)..].to_string() }
fn last(l: Vec<String>) -> Vec<String> { l.into_iter().rev().take(3).collect() }
fn record(x: String, y: String) -> Record { let mut r = HashMap::new(); r.insert("x", x); r.insert("y", y); r }
fn same<T>(v: T) -> T { v }
fn share(v: String) { *SHARED.lock().unwrap() = v; }
fn shared() -> String { SHARED.lock().unwrap().clone() }
fn set(to: &mut String, v: String) { *to = v; }
fn read(from: &dyn Reader) -> String { from.read() }
fn look(o: Boxed, get: fn(&Parcel) -> String) -> String { get(&o.borrow()) }
fn items(o: Boxed) -> Vec<String> { o.borrow().items.clone() }
fn either(x: String, y: String) -> Either { if flip() { Either::Left(x) } else { Either::Right { v: y } } }
fn check(x: String, y: String) -> Result<String, String> { if flip() { Ok(x) } else { Err(y) } }
fn again(x: String, y: String) -> Result<String, String> { let v = check(x, y)?; Ok(v) }
fn constant(v: String) -> Function { Rc::new(move |_| v.clone()) }
fn build(x: String, y: String) -> String { let mut b = String::new(); b.push_str(&x); write!(b, "{y}").unwrap(); cut(b) }`;

const LOCALS =
  'let (mut b, mut c) = (dash(), dash()); let mut m = vec![dash()]; let mut s = record(dash(), dash()); let mut p = Parcel::new(dash(), dash());';

const REPORTER = `fn report(sink: u32, v: String) -> String {
  for n in 0..${SOURCES} { if v.contains(&format!("MARK{n}")) { println!("{INDEX} {n} {sink}"); } }
  dash()
}`;

/** In a template, `$t` and the like are values to be owned. */
const owning = (templates: string[]) => templates.map((each) => each.replace(/\$[tlrof]/g, '($&).clone()'));

export const rust: Dialect = {
  file: 'src/main.rs',
  toolchain: ['rustc', '--version'],
  expressions: {
    t: owning([
      'source$n()',
      'source$n()',
      'dash()',
      'cut($t + &$t)',
      'cut(format!("<{@t}{}>", $t))',
      'if flip() { $t } else { $t }',
      '$l[0]',
      '$l.pop().unwrap_or($t)',
      'cut($l.join(""))',
      '$r["$k"]',
      '$r.get("$k").cloned().unwrap()',
      'look($o, |v| v.$k.clone())',
      'look($o, |v| read(v))',
      'read(&Wrapped($t, $t))',
      '($t, $t).1',
      'match either($t, $t) { Either::Left(v) | Either::Right { v } => v }',
      'again($t, $t).unwrap_or_default()',
      'again($t, $t).unwrap_or_else(|e| e)',
      'Some($t).map(|v| v + "-").expect("-")',
      'second!($t, $t)',
      'build($t, $t)',
      '@f($t)',
      '$h($t, $l, $r, $o, $f)',
      'shared()',
    ]),
    l: owning([
      'vec![$t]',
      'vec![$t, $t]',
      'last([$l, $l].concat())',
      'last($l).into_iter().map(|v| @f(v)).collect::<Vec<_>>()',
      'last(items($o))',
      'same($l)',
    ]),
    r: owning(['record($t, $t)', 'same($r)', 'vec![$r].remove(0)']),
    o: owning(['Parcel::new($t, $t)', 'same($o)', 'Rc::clone(&@o)']),
    f: owning([
      'Rc::new(|v: String| v) as Function',
      'Rc::new(|v: String| sink$n(v)) as Function',
      'Rc::new(same) as Function',
      'constant($t)',
    ]),
  },
  statements: owning([
    ...['t', 't', 't', 'l', 'r', 'o', 'f'].map((sort) => `@${sort} = $${sort};`),
    'sink$n($t);',
    'sink$n($l);',
    'let mut @t = $t;',
    '{ let v = $t; @l.push(v); }',
    '{ let v = $t; @l[0] = v; }',
    '{ let v = $t; for each in @l.iter_mut() { *each = v.clone(); } }',
    '{ let v = $t; @r.insert("$k", v); }',
    '{ let v = $t; @o.borrow_mut().$k = v; }',
    '{ let v = $t; @o.borrow_mut().items.push(v); }',
    '{ let v = $t; @o.borrow_mut().write(v); }',
    '{ let v = $t; set(&mut @t, v); }',
    '{ let v = $t; set(&mut @o.borrow_mut().$k, v); }',
    '{ let mut v = $t; std::mem::swap(&mut @t, &mut v); sink$n(v); }',
    '{ let v = $t; let mut change = || @t = v.clone(); change(); }',
    '(@t, @t) = ($t, $t);',
    'share($t);',
    'if flip() {$b} else {$b}',
    'if let Err(e) = again($t, $t) { @t = e; } else {$b}',
    'for each in last($l) { @t = each; if flip() { break; }$b}',
    '@t = loop {$b\nif flip() { break $t; }\nbreak dash(); };',
  ]),
  first: ['@t = source$n(); @t = source$n();'],
  last: owning(['sink$n($t); sink$n($t); sink$n($l);']),
  program: (helpers) =>
    [
      LIBRARY,
      ...range(SOURCES).map((index) => `fn source${index}() -> String { "MARK${index}".to_string() }`),
      ...range(SINKS).map((index) => `fn sink${index}<T: std::fmt::Debug>(v: T) -> String { dash() }`),
      ...helpers.map(
        ({ name, body, result }) =>
          `fn ${name}(mut a: String, mut l: Vec<String>, mut r: Record, mut o: Boxed, mut f: Function) -> String {${indent(LOCALS)}${body}\n  (${result}).clone()\n}`,
      ),
      'fn main() {',
      ...helpers.map(
        ({ name }) =>
          `  ${name}(dash(), vec![dash()], record(dash(), dash()), Parcel::new(dash(), dash()), Rc::new(same));`,
      ),
      '}\n',
    ].join('\n'),
  run: (programs) => {
    const reporting = (text: string, index: number) =>
      text
        .replace('fn main()', `const INDEX: u32 = ${index};\n${REPORTER}\npub fn run()`)
        .replace(/(?<head>fn sink(?<sink>\d).*)dash\(\)/g, '$<head>report($<sink>, format!("{v:?}"))');
    const [modules, calls] = [
      programs.map((_, index) => `mod p${index};`),
      programs.map((_, index) => `p${index}::run();`),
    ];
    const files = {
      'main.rs': `${modules.join('')} fn main() { for _ in 0..${RUNS} { ${calls.join('')} } }`,
      ...Object.fromEntries(programs.map((text, index) => [`p${index}.rs`, reporting(text, index)])),
    };
    return runCompiled(programs.length, files, [
      ['rustc', '--edition', '2021', '-o', 'app.exe', 'main.rs'],
      ['./app.exe'],
    ]);
  },
};
