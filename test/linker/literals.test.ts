import assert from 'node:assert/strict';
import { MAX_HOLES, MAX_ITEMS, MAX_STRING_LENGTH } from '../../src/facts/literals';
import { extractFile } from '../../src/languages/extract';
import { sharedParser, snapshotOf, TestProject } from '../support/project';
import { checkProbes, probesIn, readersOf, showTexts } from './support';

const checkTexts = (project) => checkProbes(project, ({ literals }, value) => showTexts(literals, value));

/** Shows the option `path`, and the items of the option `methods`. */
const checkOptions = (project, [path, methods] = ['path', 'methods']) =>
  checkProbes(project, ({ literals }, value) => {
    const show = (values) => values.map((each) => showTexts(literals, each)).join(', ');
    const items = literals.entryOf(value, methods).flatMap((list) => literals.itemsOf(list));
    return `(${show(literals.entryOf(value, path))}) [${show(items)}]`;
  });

const checkItems = (project) =>
  checkProbes(project, ({ literals }, value) =>
    literals
      .itemsOf(value)
      .map((item) => showTexts(literals, item))
      .join(', '),
  );

describe('the text of an expression', () => {
  it('is known in TypeScript', () =>
    checkTexts(`
      -- paths.ts --
      export const API = '/api';
      export const ROUTES = { users: API + '/users', nested: { one: '/one' } } as const;
      export enum Topic { Paid = 'order.paid' }
      export class Urls { static readonly HOME = '/home'; }
      export let changing = '/first';
      -- index.ts --
      export { API as BASE, ROUTES } from './paths';
      -- a.ts --
      import { BASE, ROUTES } from './index';
      import * as paths from './paths';
      function f(id: string, flag: boolean) {
        probe('a\\tb\\u0041\\/'); // => a\\tbA/
        probe(\`\${BASE}/users/\${id}/posts\`); // => /api/users/…/posts
        probe(BASE + '/v' + id + id); // => /api/v…
        probe(ROUTES.users); // => /api/users
        probe(ROUTES['nested'].one); // => /one
        probe(ROUTES[id]); // => …
        probe(paths.Topic.Paid); // => order.paid
        probe(paths.Urls.HOME); // => /home
        probe(paths.changing + '/x'); // => /first/x | …/x
        probe(flag ? \`\${BASE}/a\` : \`\${BASE}/b\`); // => /api/a | /api/b
        probe(f(id, flag)); // => …
        const local = \`\${BASE}/local\`;
        probe(local); // => /api/local
      }
      function shadowed(BASE = '/default') {
        probe(BASE); // => …
      }
    `));

  it('is known in Python', () =>
    checkTexts(`
      -- paths.py --
      API = "/api"
      GROWS = "/a"
      GROWS += "/b"
      NAMES = {"users": API + "/users"}
      if API:
          MODE = "on"
      else:
          MODE = "off"
      -- a.py --
      import paths
      from paths import *
      class View:
          url = "/view"
          def get(self, id):
              probe(f"{API}/users/{id}/{{x}}") # => /api/users/…/{x}
              probe("a\\n" r"\\d" '\\d') # => a\\n\\\\d\\\\d
              probe(f"{API!r}/{API:>9}/{API=}") # => …/…/…
              probe(paths.API + "/x/" + id) # => /api/x/…
              probe("%s/x/%5s/100%%" % (API, API)) # => /api/x/…/100%
              probe("{}/x/{tab}/{0}".format(API, tab="t")) # => /api/x/t//api
              probe(NAMES["users"]) # => /api/users
              probe(MODE) # => on | off
              probe(GROWS) # => /a | …
              probe(View.url) # => /view
              probe(self.url) # => /view | …
    `));

  it('is known in Java', () =>
    checkTexts(`
      -- shop/Paths.java --
      package shop;
      public interface Paths { String API = "/api"; String USERS = API + "/users"; }
      -- app/A.java --
      package app;
      import static shop.Paths.USERS;
      import shop.Paths;
      class A {
        private static final String OWN = Paths.API + "/own";
        private String changing = "/first";
        void f(String id) {
          probe(USERS + "/" + id); // => /api/users/…
          probe(OWN); // => /api/own
          probe(changing); // => /first | …
          probe(String.format("%s/x/%s", OWN, id)); // => /api/own/x/…
          final String local = "a\\tb";
          probe(local); // => a\\tb
          probe( // => one\\n  two\\n
            """
            one
              two
            """);
        }
      }
    `));

  it('is known in C#', () =>
    checkTexts(`
      -- Paths.cs --
      namespace Shop;
      public static class Paths { public const string Api = "/api"; public static readonly string Users = Api + "/users"; }
      -- A.cs --
      using Shop;
      class A {
        void F(string id) {
          Probe($"{Paths.Users}/{id}/{{x}}\\t"); // => /api/users/…/{x}\\t
          Probe($"{Paths.Api,9}/x"); // => …/x
          Probe(@"a\\b""c" + """d"e"""); // => a\\\\b\\"cd\\"e
          Probe(nameof(Paths.Api)); // => Api
          const string local = Paths.Api + "/local";
          Probe(local); // => /api/local
          string changing = "/first";
          Probe(changing); // => /first | …
          changing = id;
          var kept = "/kept";
          Probe(kept); // => /kept
        }
      }
    `));

  it('is known in Go', () =>
    checkTexts(`
      -- go.mod --
      module example.com/shop
      -- paths/paths.go --
      package paths
      type Topic string
      const API = "/api"
      const Paid Topic = "order.paid"
      var Changing = "/first"
      -- other.go --
      package main
      import "example.com/shop/paths"
      const users = paths.API + "/users"
      -- main.go --
      package main
      import ("fmt"; "example.com/shop/paths")
      func f(id string) {
        probe(users + "/" + id) // => /api/users/…
        probe(paths.Paid) // => order.paid
        probe(paths.Changing) // => /first | …
        probe(fmt.Sprintf("%s/%q/%d", users, users, 1)) // => /api/users/…/…
        const local string = "a\\t" + \`\\d\`
        probe(local) // => a\\t\\\\d
      }
    `));

  it('is known in Rust', () =>
    checkTexts(`
      -- paths.rs --
      pub const API: &str = "/api";
      pub struct Urls;
      impl Urls { pub const HOME: &'static str = concat!("/ho", "me"); }
      -- lib.rs --
      mod paths;
      use paths::{Urls, API};
      fn f(id: &str) {
        probe(paths::API); // => /api
        probe(Urls::HOME); // => /home
        probe(format!("{API}/users/{id}/{{x}}")); // => /api/users/…/{x}
        probe(&format!("{}/{tab}/{:?}", API, API, tab = "t")); // => /api/t/…
        probe("a\\t".to_string() + r#"\\d"#); // => a\\t\\\\d
        let fixed = "/fixed";
        let mut changing = "/first";
        probe(fixed); // => /fixed
        probe(changing); // => /first | …
      }
    `));

  it('is unknown where constants lead in a circle', () =>
    checkTexts(`
      -- a.ts --
      const A = B + '/a';
      const B = A + '/b';
      probe(A); // => …/b/a
    `));

  it('stays short where each constant doubles the one before', async () => {
    const constants = Array.from({ length: 40 }, (_, i) => `const C${i + 1} = C${i} + C${i};`);
    const snapshot = await snapshotOf({ 'a.ts': `const C0 = 'ab'; ${constants.join('\n')} probe(C40);` });
    const { file, literals } = readersOf(snapshot.linker().inferenceFor('a.ts'));
    assert.deepEqual(literals.textsOf(probesIn(file)[0].value), [['ab'.repeat(512), undefined]]);
  });
});

describe('options and lists', () => {
  it('are read in TypeScript', () =>
    checkOptions(`
      -- base.ts --
      export const READS = ['GET', 'HEAD', 'OPTIONS', 'TRACE', 'CONNECT'];
      export const BASE = { path: '/base' };
      -- a.ts --
      import { BASE, READS } from './base';
      const path = '/short';
      probe({ path: '/a', methods: ['GET', 'PUT'] }); // => (/a) [GET, PUT]
      probe({ path, methods: [...READS, 'PUT'] }); // => (/short) [GET, HEAD, OPTIONS, TRACE, CONNECT, PUT]
      probe({ ...BASE }); // => (/base) []
      probe({ path: '/a', ...more() }); // => (/a, …) […]
    `));

  it('are read in Python', () =>
    checkOptions(`
      -- a.py --
      READS = ("GET", "HEAD")
      BASE = {"path": "/base"}
      probe({"path": "/a", "methods": [*READS, "PUT"]}) # => (/a) [GET, HEAD, PUT]
      probe({**BASE}) # => (/base) []
      probe({key(): "/a"}) # => (…) […]
    `));

  it('are read in C#', () =>
    checkOptions(
      `
      -- A.cs --
      class A {
        static readonly string[] Reads = { "GET", "HEAD" };
        void F() {
          Probe(new Route { Path = "/a", Methods = new[] { "GET" } }); // => (/a) [GET]
          Probe(new Route { Methods = { "GET", "PUT" } }); // => () [GET, PUT]
          Probe(new { Path = "/b", Methods = Reads }); // => (/b) [GET, HEAD]
          Probe(new Dictionary<string, string> { { "Path", "/c" } }); // => (/c) []
        }
      }
    `,
      ['Path', 'Methods'],
    ));

  it('are read in Go', () =>
    checkOptions(`
      -- a.go --
      package a
      func f() {
        probe(&route{path: "/a", methods: []string{"GET", "PUT"}}) // => (/a) [GET, PUT]
        probe(map[string][]string{"methods": {"GET"}}) // => () [GET]
      }
    `));

  it('are read in Rust', () =>
    checkOptions(`
      -- lib.rs --
      const READS: [&str; 2] = ["GET", "HEAD"];
      fn f() {
        probe(Route { path: "/a", methods: vec!["GET", "PUT"] }); // => (/a) [GET, PUT]
        probe(Route { methods: &READS }); // => () [GET, HEAD]
      }
    `));

  it('are read in Java', () =>
    checkItems(`
      -- A.java --
      class A {
        static final String[] READS = {"GET", "HEAD"};
        void f() {
          probe(READS); // => GET, HEAD
          probe(new String[] {"PUT"}); // => PUT
        }
      }
    `));
});

describe('a literal in the facts', () => {
  const probeOf = async (path, text) => probesIn(await extractFile(await sharedParser(), path, text))[0].value;

  it('has its position, and is the mention of its text too', async () => {
    const file = await extractFile(await sharedParser(), 'a.py', 'def f():\n    probe(name="shop.views")');
    const [{ value }] = probesIn(file);
    assert.deepEqual([value.text, value.at, value.from.name], ['shop.views', 24, 'f']);
    assert.equal(file.mentions.length, 1);
    assert.equal(file.mentions[0], value);
  });

  it('is in no export or answer', async () => {
    const { engine } = new TestProject(`
      -- a.py --
      import web
      @web.route("/a", key="open sesame!")
      def view():
          return web.call(f"open sesame! {view}", {"key": ["open sesame!"]})
    `);
    const exports = ['jsonl', 'sqlite'].map((format) => engine.ask('export', { targets: [], format }));
    const answers = await Promise.all([...exports, engine.ask('impact', { targets: ['view'] })]);
    await engine.dispose();
    for (const answer of answers) {
      const text = answer instanceof Uint8Array ? Buffer.from(answer).toString() : JSON.stringify(answer);
      assert.match(text, /a\.py#view/);
      assert.doesNotMatch(text, /sesame/);
    }
  });

  it('ends in a hole where it is too long', async () => {
    const { text, spans } = await probeOf('a.ts', `probe('${'x'.repeat(5000)}')`);
    assert.deepEqual([text.length, spans], [MAX_STRING_LENGTH, [{ hole: { kind: 'unknown' }, text: '' }]]);
  });

  it('ends in a hole where it has too many', async () => {
    const { spans } = await probeOf('a.ts', `probe('/' ${'+ a + "/"'.repeat(100)})`);
    assert.deepEqual([spans.length, spans.at(-1)], [MAX_HOLES, { hole: { kind: 'unknown' }, text: '' }]);
  });

  it('ends in an unknown spread where it has too many items', async () => {
    const { items } = await probeOf('a.py', `probe([${'"a",'.repeat(MAX_ITEMS + 9)}])`);
    assert.deepEqual([items.length, items.at(-1)], [MAX_ITEMS + 1, { kind: 'element', of: { kind: 'unknown' } }]);
  });
});
