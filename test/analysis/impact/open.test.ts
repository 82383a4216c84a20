import assert from 'node:assert/strict';
import { impactOf } from '../../../src/analysis/impact/impact';
import { findPath } from '../../../src/analysis/impact/path';
import { resolveSeeds } from '../../../src/analysis/targets/targets';
import type { Snapshot } from '../../../src/indexing/snapshot';
import { snapshotOf, TestProject, type Files } from '../../support/project';

/** Each target is open with a first gap that matches, or closed with no gap. */
function check(title: string, files: Files, expected: Record<string, RegExp | 'closed'>) {
  describe(title, () => {
    let snapshot: Snapshot;
    before(async () => void (snapshot = await snapshotOf(files)));
    for (const [target, outcome] of Object.entries(expected)) {
      it(`${target} is ${outcome === 'closed' ? 'closed' : 'open'}`, () => {
        const { radius, gaps } = impactOf(snapshot, resolveSeeds(snapshot, [target]), { direction: 'dependents' });
        if (outcome === 'closed') return assert.deepEqual([radius.open, gaps], [false, []]);
        assert.equal(radius.open, true);
        assert.match(`${gaps[0].summary} (${gaps[0].file})`, outcome);
      });
    }
  });
}

const HANDED = /left to outside code to run/;

describe('an open radius', () => {
  check(
    'in the top tier, whose cause lies beyond the depth',
    Object.fromEntries([
      ['f0.ts', 'export function f0() {}'],
      ...Array.from({ length: 22 }, (_, n) => [
        `f${n + 1}.ts`,
        `import { f${n} } from './f${n}'; export function f${n + 1}() { f${n}(); }`,
      ]),
      ['main.ts', `import { serve } from 'library'; import { f22 } from './f22'; serve(f22);`],
    ]),
    { 'f0.ts#f0': HANDED },
  );

  check(
    'in Ruby',
    `
    -- lib/parts.rb --
    class AdminOnly; def matches?(request); end; end
    class Guard; def admit(user); end; end
    class Quiet; def hush_up; end; end
    module SafeParsing; def parse_feed(text); end; end
    module Extras; def extra_part; end; end
    module Priced; def price_tag; end; end
    class Cart; def empty_out; end; end
    class SAXMachine::Handler; def start_tag; end; end
    module Tills; class Drawer; def slide_out; end; end; end
    -- Gemfile --
    gem 'sax-machine'
    gem 'tills', path: 'tills'
    -- tills/tills.gemspec --
    Gem::Specification.new { |spec| spec.name = 'tills' }
    -- config/setup.rb --
    Web.routes.draw { scope(:admin, constraints: AdminOnly.new) {} }
    Auth.setup { |config| config.guard = Guard.new }
    [[]].each { |list| list.store(Quiet.new) }
    Feeds::Parser.prepend(SafeParsing)
    Feeds::Entry.send(:include, Extras)
    Cart.include(Priced)`,
    {
      'AdminOnly.matches?': HANDED,
      'Guard.admit': HANDED,
      'SafeParsing.parse_feed': HANDED,
      'Extras.extra_part': HANDED,
      start_tag: /base class from a library/,
      slide_out: 'closed',
      'Quiet.hush_up': 'closed',
      'Priced.price_tag': 'closed',
    },
  );

  check(
    'in TypeScript',
    `
    -- package.json --
    { "dependencies": { "web": "1", "ui": "1" } }
    -- work.ts --
    export function named() {}
    export function inCallback() {}
    export function stored() {}
    export function inLocal() {}
    export function inLiteral() {}
    export function deep() {}
    export function mapped() {}
    export function inEffect() {}
    export function passed() {}
    export const LIMIT = 3;
    export class Guard { admit() {} }
    export class Quiet { hush() {} }
    export class Basket { sumUp() {} settle() {} size() {} }
    export function twice(run: () => void) { run(); run(); }
    -- routes.ts --
    import { deep } from './work';
    export function route() { deep(); }
    -- main.ts --
    import web from 'web';
    import { useEffect } from 'ui';
    import { route } from './routes';
    import * as work from './work';
    const app = web();
    function start() {
      app.get('/a', work.named);
      app.get('/b', () => work.inCallback());
      const local = () => work.inLocal();
      app.get('/c', local);
      app.plugin({ hooks: [work.inLiteral], route });
      app.use(new work.Guard());
      app.onerror = work.stored;
      app.limit(work.LIMIT);
      [1].map(work.mapped);
      useEffect(() => work.inEffect());
      work.twice(work.passed);
      new work.Quiet();
      app.pick('sumUp');
      app.locals.basket.settle();
      app.locals.list.size;
    }
    start();
    -- pages/home.ts --
    export default function Home() {}
    -- worker.ts --
    export function crunch() {}
    -- jobs.ts --
    console.log('./worker.ts');
    `,
    {
      named: HANDED,
      inCallback: HANDED,
      stored: HANDED,
      inLocal: HANDED,
      inLiteral: HANDED,
      deep: /1 dependent left to outside code/,
      'Guard.admit': HANDED,
      crunch: /left to outside code to run \(jobs.ts\)/,
      Home: /in a file that no product code imports/,
      passed: /passed on as a callback/,
      'Basket.sumUp': /1 string with its name/,
      'Basket.settle': /`.settle` on a value from a library/,
      'Basket.size': 'closed',
      mapped: 'closed',
      inEffect: 'closed',
      LIMIT: 'closed',
      'Quiet.hush': 'closed',
    },
  );

  check(
    'in Python',
    `
    -- shop/__init__.py --
    -- shop/parts.py --
    import functools
    from web import Model, task
    HOOKS = []
    def hook(function):
        HOOKS.append(function)
        return function
    def fire():
        for each in HOOKS: each()
    def logged(function):
        return function
    @hook
    def registered(): pass
    @logged
    def wrapped(): pass
    @functools.cache
    def cached(): pass
    @task
    def nightly(): pass
    class Stamped:
        def stamp(self): pass
    class Loan(Stamped, Model):
        days = 3
        def overdue(self): pass
    class Plain:
        def shown(self): pass
        def title(self): pass
        def tidy_up(self): pass
    def money(): pass
    task.filters['money'] = money
    def serve(): pass
    def default(): pass
    -- shop/main.py --
    from shop.parts import *
    registered(), wrapped(), cached(), Loan().stamp(), Plain()
    -- shop/page.html --
    <h1>The title</h1> {{ plain.shown }}
    -- pyproject.toml --
    [project.scripts]
    shop = "shop.parts:serve"
    -- deploy.yml --
    mode: default
    -- .github/workflows/ci.yml --
    name: tidy_up
    `,
    {
      registered: /a framework may run/,
      money: HANDED,
      nightly: /a framework may run/,
      'Loan.overdue': /base class from a library/,
      'Loan.days': /base class from a library/,
      'Stamped.stamp': /base class from a library/,
      'Plain.shown': /1 template that may use it/,
      serve: /configuration file or script that may use it \(pyproject.toml\)/,
      wrapped: 'closed',
      cached: 'closed',
      'Plain.title': 'closed',
      'Plain.tidy_up': 'closed',
      default: 'closed',
    },
  );

  check(
    'in Go',
    `
    -- go.mod --
    module shop
    require example.com/web v1.0.0
    -- main.go --
    package main
    import ("example.com/web"; "net/http"; "sort")
    func list(w http.ResponseWriter, r *http.Request) {}
    func less(a, b int) bool { return a < b }
    func dial() {}
    func hook() {}
    func main() {
      server := &http.Server{ConnState: func() { dial() }}
      server.BaseContext = hook
      web.Handle("/", list)
      sort.Slice([]int{}, func(a, b int) bool { return less(a, b) })
    }
    `,
    { list: HANDED, dial: HANDED, hook: HANDED, less: 'closed' },
  );

  check(
    'in a Go template with delimiters of its own',
    `
    -- go.mod --
    module shop
    -- book.go --
    package shop
    type Book struct { HasEbook bool; PageCount int; Shelf string }
    -- view/content.html --
    $$if .Book.HasEbook$$ [[ $book.PageCount ]] $$end$$ <a href="books.Shelf">Shelf</a>`,
    { HasEbook: /1 template/, PageCount: /1 template/, Shelf: 'closed' },
  );

  check(
    'in Java',
    `
    -- Pets.java --
    import org.web.*;
    @Controller class Pets {
      @GetMapping("/") String list() { return Names.first(); }
      public String getNickname() { return ""; }
      static void mount(Router router) { router.get("/x", request -> Names.second()); }
    }
    -- Names.java --
    class Names {
      static String first() { return ""; }
      static String second() { return ""; }
      static String fourth() { return ""; }
      String getMotto() { return ""; }
    }
    -- page.html --
    <p th:text="\${names.motto}"></p>
    `,
    {
      first: /1 dependent that a framework may run/,
      second: HANDED,
      getNickname: /a framework may run/,
      getMotto: /1 template/,
      fourth: 'closed',
    },
  );

  for (const [language, file, make] of [
    [
      'Java',
      'Maker.java',
      'class Maker { static Object make(Class<?> c) { return c.getConstructor().newInstance(); } }',
    ],
    ['Kotlin', 'Maker.kt', 'object Maker { fun make(c: Class<*>) = c.getDeclaredConstructor().newInstance() }'],
  ]) {
    check(
      `of a constructor that ${language} finds by reflection`,
      {
        [file]: make,
        'Cart.java': 'class Cart { public Cart() {} }',
        'Shop.java': 'class Shop { void open() { Maker.make(Cart.class); } }',
      },
      { 'Cart.java#Cart.Cart': /access by a computed name/ },
    );
  }

  check(
    'in Rust',
    `
    -- Cargo.toml --
    [package]
    name = "shop"
    [dependencies]
    web = "1"
    -- src/main.rs --
    use web::{get, Router};
    fn list() {}
    fn double(n: u32) -> u32 { n * 2 }
    fn main() {
        Router::new().route("/", get(list));
        Some(1).map(double);
    }
    `,
    { list: HANDED, double: 'closed' },
  );

  check(
    'in C#',
    `
    -- Program.cs --
    var app = WebApplication.Create(args);
    app.MapGet("/", Lifts.State);
    app.MapGet("/prices", () => Lifts.Prices());
    app.Stopping += Lifts.Stop;
    System.Text.Json.JsonSerializer.Serialize(new Pass());
    Lifts.Warm();
    -- Lifts.cs --
    class Pass { public Fare Fare { get; set; } }
    class Fare { public int Cents => 1; }
    static class Lifts {
      public static string State() => "";
      public static string Prices() => "";
      public static void Stop() {}
      public static void Warm() {}
    }
    `,
    { State: HANDED, Prices: HANDED, Stop: HANDED, Cents: HANDED, Warm: 'closed' },
  );

  check(
    'beside generated code',
    {
      'Cargo.toml': '[package]\nname = "shop"\n',
      'build.rs': 'fn main() { emit("pub fn total() -> u32 { tax::rate() }"); }',
      'src/lib.rs': 'pub mod tax;\ninclude!(concat!(env!("OUT_DIR"), "/made.rs"));',
      'src/tax.rs': 'pub fn rate() -> u32 { 1 }\npub fn rebate() {}',
      'examples/show.rs': 'use shop::*;\nfn main() { tax::rebate(); }',
    },
    { rate: /generated code/, rebate: 'closed' },
  );

  check(
    'beside a generator that uses a common name for its own work',
    {
      'Cargo.toml': '[package]\nname = "shop"\n',
      'build.rs':
        'fn main() { std::fs::File::open("rates"); emit("fn till() { Till::open(); current().recount() }"); }',
      'src/lib.rs': 'mod shop;\ninclude!(concat!(env!("OUT_DIR"), "/made.rs"));',
      'src/shop.rs': `pub struct Till; impl Till { pub fn open() {} }
        pub struct Door; impl Door { pub fn open() {} pub fn recount(&self) {} }
        fn enter() { Door::open(); }`,
    },
    { 'Till.open': /generated code/, 'Door.recount': /generated code/, 'Door.open': 'closed' },
  );

  check(
    'under a name that both registers and runs a callback',
    {
      'a.ts': `import { app, bus, files, _ } from 'web';
        function everyMethod() {}
        function chained() {}
        function ready() {}
        function saved() {}
        function start() {}
        function positive() {}
        function main(path: string) {
          app.all(path, everyMethod);
          app.route('/').all(chained);
          bus.once('ready', ready);
          files.watch('a.txt', saved);
          _.once(start)();
          _.chain([1]).all(positive);
        }
        main('/');`,
      'package.json': '{ "dependencies": { "web": "1" } }',
    },
    { everyMethod: HANDED, chained: HANDED, ready: HANDED, saved: HANDED, start: 'closed', positive: 'closed' },
  );

  check(
    'beside code that runs a string',
    { 'a.js': 'export function near() {}', 'b.js': 'export const run = (text, it, name) => it[name]() + eval(text);' },
    { near: 'closed' },
  );

  it('is told by rank as it is by impact', async () => {
    const { engine } = new TestProject({
      'a.py': 'from web import task\ndef inner(): pass\ndef _alone(): pass\n@task\ndef outer(): inner()\n',
    });
    const { ranked } = await engine.ask('rank', { targets: ['inner', '_alone'] });
    assert.deepEqual(Object.fromEntries(ranked.map(({ name, open }) => [name, open])), { inner: true, _alone: false });
  });

  it('makes a member of an outside value a possible dependency', async () => {
    const snapshot = await snapshotOf({
      'a.py': 'import pickle\nclass Job:\n  def run(self): pass\ndef load(data):\n  pickle.loads(b"").run()\n',
    });
    const { nodes } = impactOf(snapshot, resolveSeeds(snapshot, ['Job.run']), { possible: true });
    assert.deepEqual(
      nodes.map(({ id, confidence }) => [id, confidence]),
      [['a.py#load', 'possible']],
    );
  });
});

describe('a path that is not found', () => {
  let snapshot: Snapshot;
  before(async () => {
    snapshot = await snapshotOf({
      'a.ts': `import { app } from 'web';
        function each(visit: () => void) { visit(); }
        function stamp() {}
        function inArrow() {}
        function apart() {}
        function handler() {}
        function client() { fetch('/x'); }
        function plain() {}
        let strategy = () => {};
        function choose() { strategy = stamp; }
        function total() { strategy(); }
        function pick(table: any) { table.get('k')(); }
        each(stamp), each(() => inArrow()), apart();
        app.get('/x', handler);`,
    });
  });
  const verdicts = [
    ['each', 'stamp', 'FOUND'],
    ['each', 'inArrow', 'UNKNOWN'],
    ['total', 'stamp', 'UNKNOWN'],
    ['pick', 'stamp', 'UNKNOWN'],
    ['client', 'handler', 'UNKNOWN'],
    ['each', 'apart', 'NO_PATH'],
    ['plain', 'stamp', 'NO_PATH'],
  ];
  for (const [from, to, verdict] of verdicts) {
    it(`from ${from} to ${to} is ${verdict}`, () =>
      assert.equal(findPath(snapshot, resolveSeeds(snapshot, [from]), resolveSeeds(snapshot, [to])).verdict, verdict));
  }
});
