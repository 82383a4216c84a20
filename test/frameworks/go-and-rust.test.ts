// What the rules of Go and Rust mean for answers. Their routes and commands are checked by the fixtures.
import assert from 'node:assert/strict';
import { HOLE, keysOf } from '../../src/frameworks/keys';
import { snapshotOf, TestProject } from '../support/project';
import { routesIn } from './support';

const impact = (project: TestProject, target: string) => project.engine.ask('impact', { targets: [target] });
const pathsIn = async (files: string) => routesIn(await snapshotOf(files)).map((route) => route.split(' ')[1]);

describe('the tests of a route in Go', () => {
  let count = 0;
  const asks = (body: string) => `package main
import ("net/http"; "net/http/httptest"; "testing")
func Test${++count}(t *testing.T) { ${body} }`;
  const sends = (url: string) => asks(`routes().ServeHTTP(nil, httptest.NewRequest(http.MethodGet, ${url}, nil))`);

  it('are those that may request it', async () => {
    const project = new TestProject({
      'go.mod': 'module shop\n',
      'main.go': `package main
import "net/http"
func price() int { return 1 }
func orders(w http.ResponseWriter, r *http.Request) { price() }
func health(w http.ResponseWriter, r *http.Request) {}
func routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /orders", orders)
	mux.Handle("GET /health", http.HandlerFunc(health))
	return mux
}`,
      'orders_test.go': sends('"/orders"'),
      'health_test.go': sends('"/health"'),
      'any_test.go': sends('t.Name()'),
    });
    const { testFiles, entries, moreEntries } = await impact(project, 'price');
    assert.deepEqual(testFiles.toSorted(), ['any_test.go', 'orders_test.go']);
    assert.deepEqual([entries.map(({ label }) => label), moreEntries], [['GET /orders'], undefined]);

    for (const [change, isRewrite] of [
      ['r.URL.Path = "/orders"', true],
      ['r.URL.Path = r.URL.Path[3:]', true],
      ['r.URL, _ = r.URL.Parse("/orders")', true],
      ['f.URL = "/orders"', false],
    ] as const) {
      const old = `package main\nimport "net/http"\ntype feed struct { URL string }\nfunc old(r *http.Request, f *feed) { ${change} }`;
      project.write({ 'old.go': old });
      assert.equal((await impact(project, 'price')).testFiles.includes('health_test.go'), isRewrite, change);
    }
    project.remove('old.go');

    for (const change of [
      'r.URL.Path = "/orders"',
      'r.URL, _ = r.URL.Parse("/orders")',
      'r.URL.Path += "/../orders"',
    ]) {
      const body = `r := httptest.NewRequest("GET", "/health", nil); ${change}; routes().ServeHTTP(nil, r)`;
      project.write({ 'changed_test.go': asks(body) });
      const selected = (await impact(project, 'price')).testFiles.toSorted();
      assert.deepEqual(selected, ['any_test.go', 'changed_test.go', 'orders_test.go'], change);
    }
    project.remove('changed_test.go');

    for (const [handler, isMock] of [
      ['func(w http.ResponseWriter, r *http.Request) {}', true],
      ['t.Handler', false],
    ] as const) {
      const body = `mux := http.NewServeMux(); mux.HandleFunc("/token", ${handler}); httptest.NewServer(mux)`;
      project.write({ 'login/mock_test.go': asks(body) });
      assert.equal((await impact(project, 'price')).testFiles.includes('login/mock_test.go'), !isMock, handler);
    }

    // A live server may be asked by any client.
    project.write({ 'health_test.go': asks('http.Get(httptest.NewServer(routes()).URL + "/health")') });
    assert.ok((await impact(project, 'price')).testFiles.includes('health_test.go'));
  });
});

describe('a handler in Go', () => {
  it('is told from the middleware and the other functions beside it', async () => {
    const project = new TestProject({
      'go.mod': 'module shop\n',
      'main.go': `package main
import "net/http"
func show(w http.ResponseWriter, r *http.Request) {}
func save(w http.ResponseWriter, r *http.Request) {}
func signedIn(next http.Handler) http.Handler { return next }
func chain(last http.Handler, all ...func(http.Handler) http.Handler) http.Handler { return all[0](last) }
func shout(text string) string { return text }
func page(convert func(string) string) http.HandlerFunc { return func(w http.ResponseWriter, r *http.Request) { convert("") } }
func main() {
	mux, inner := http.NewServeMux(), http.NewServeMux()
	mux.Handle("GET /a", chain(http.HandlerFunc(show), signedIn))
	mux.Handle("GET /b", page(shout))
	inner.HandleFunc("PUT /c/d", save)
	mux.HandleFunc("/c/", inner.ServeHTTP)
}`,
    });
    const routesOf = async (target: string) =>
      (await impact(project, target)).entries.map(({ label, id }) => `${label} ${id}`);
    assert.deepEqual(await routesOf('signedIn'), ['GET /a main.go#show']);
    assert.deepEqual(await routesOf('shout'), ['GET /b main.go#page']);
    assert.deepEqual(await routesOf('main.go#main'), [
      'GET /a main.go#show',
      'GET /b main.go#page',
      'PUT /c/d main.go#save',
    ]);
  });
});

describe('a service in Rust', () => {
  const service = (more: string) =>
    new TestProject({
      'Cargo.toml': '[package]\nname = "shop"\n[dependencies]\naxum = "0.8"\n',
      'src/lib.rs': `mod more;
use axum::{routing::get, Router};
async fn orders(user: more::User) {}
async fn health() {}
pub fn app() -> Router { Router::new().route("/orders", get(orders)).route("/health", get(health)) }`,
      'src/more.rs': `pub struct User;\n${more}`,
    });
  const labels = async (project: TestProject, target: string) =>
    (await impact(project, target)).entries.map(({ label }) => label);

  it('has its routes beside code that a build script generates', async () => {
    const project = service('include!(concat!(env!("OUT_DIR"), "/made.rs"));');
    assert.deepEqual(await labels(project, 'orders'), ['GET /orders']);
  });

  it('reaches the routes of an extractor', async () => {
    const project = service(`fn verify() {}
impl<S> axum::extract::FromRequestParts<S> for User { async fn from_request_parts(parts: &mut Parts, state: &S) { verify() } }`);
    assert.deepEqual(await labels(project, 'verify'), ['GET /orders']);
  });
});

describe('the tests of a route in Rust', () => {
  it('include those beside it that use the application in a way that is not read', async () => {
    const project = new TestProject(`
      -- Cargo.toml --
      [package]
      name = "shop"
      [dependencies]
      axum = "0.8"
      -- src/lib.rs --
      mod orders;
      pub fn app() -> axum::Router { axum::Router::new().route("/orders", axum::routing::get(orders::list)) }
      #[cfg(test)]
      mod tests {
          #[test]
          fn lists() { other_client::ask(super::app()); }
      }
      -- src/orders.rs --
      pub async fn list() {}
    `);
    assert.deepEqual((await impact(project, 'list')).testFiles, ['src/lib.rs']);
  });
});

describe('a test that runs a binary', () => {
  const runs = (program: string) => `use std::process::Command;\n#[test]\nfn runs() { ${program}.output(); }`;

  it('depends on the main function of that binary alone', async () => {
    const project = new TestProject({
      'Cargo.toml': '[package]\nname = "wave"\n[[bin]]\nname = "good-bye"\npath = "tools/bye.rs"\n',
      'src/main.rs': 'fn hello() {}\nfn main() { hello(); }',
      'tools/bye.rs': 'fn bye() {}\nfn main() { bye(); }',
      'tests/hello.rs': runs('Command::new(env!("CARGO_BIN_EXE_wave"))'),
      'tests/bye.rs': runs('assert_cmd::Command::cargo_bin("good-bye").unwrap()'),
      'tests/any.rs': runs('Command::new(std::env::args().next().unwrap())'),
    });
    assert.deepEqual((await impact(project, 'src/main.rs#hello')).testFiles.toSorted(), [
      'tests/any.rs',
      'tests/hello.rs',
    ]);
    assert.deepEqual((await impact(project, 'tools/bye.rs#bye')).testFiles.toSorted(), [
      'tests/any.rs',
      'tests/bye.rs',
    ]);
  });
});

describe('a router with a written type', () => {
  const go = (body: string) => `
    -- go.mod --
    module shop
    require github.com/go-chi/chi/v5 v5.0.0
    -- main.go --
    package main
    import ("net/http"; "os"; "github.com/go-chi/chi/v5"; "other.example/wrap")
    func show(w http.ResponseWriter, r *http.Request) {}
    func main() {
      root, inner := chi.NewRouter(), chi.NewRouter()
      inner.Get("/a", show)
      ${body}
    }`;

  it('has a prefix that is not known where the way to it is not', async () => {
    for (const body of [
      'root.Mount(os.Getenv("BASE"), inner)',
      'all := map[string]http.Handler{"x": inner}; root.Mount("/x", all["x"])',
      'http.ListenAndServe(":80", wrap.Under("/x", inner))',
      'http.Handle("/x/", wrap.Cut(inner))',
      'prefix := "/x"; prefix += os.Args[0]; root.Mount(os.Args[1] + prefix, inner)',
    ])
      assert.ok(
        (await pathsIn(go(body))).some((path) => /^….*\/a$/.test(path)),
        body,
      );
  });

  it('serves a route only through the mounts that pass its path on', async () => {
    const paths = await pathsIn(
      go('http.Handle("/a", inner); http.Handle("/b/", inner); http.Handle("/c/", http.StripPrefix("/c", inner))'),
    );
    assert.deepEqual(paths.toSorted(), ['/a', '/c/a']);
  });

  it('is followed through a long chain of calls', async () => {
    const routes = Array.from({ length: 120 }, (_, index) => `.route("/r${index}", get(show))`).join('');
    const paths = await pathsIn(`
      -- Cargo.toml --
      [package]
      name = "shop"
      [dependencies]
      axum = "0.8"
      -- src/main.rs --
      use axum::{routing::get, Router};
      async fn show() {}
      fn main() { Router::new().nest("/api", Router::new()${routes}); }
    `);
    assert.equal(paths.filter((path) => /^\/api\/r\d+$/.test(path)).length, 120);
  });
});

describe('the keys of Go and Rust', () => {
  const cases = [
    ['subtrees', 'GET example.com/a/{b}/', '/a/{b}/{*rest}'],
    ['subtrees', '/a/{$}', '/a'],
    ['subtrees', `${HOLE} /a/{b...}`, '/a/{*b}'],
    ['wildcards', 'a/:b/*c', '/a/{b}/{*c}'],
    ['wildcards', '/a/{b:[0-9]{2}}/c:run', '/a/{b}/c:run'],
    ['wildcards', '/{tail}*', '/{*tail}'],
    ['usage', 'serve [flags]', '/serve'],
  ] as const;
  for (const [syntax, written, key] of cases)
    it(`reads ${JSON.stringify(written)}`, () => assert.deepEqual(keysOf([[written]], syntax), { keys: [key] }));
});
