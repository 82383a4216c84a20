// Code that a build tool, a test framework or the language runs although no call names it.
import assert from 'node:assert/strict';
import { openAmong, stringsIn } from '../languages/outside';
import { checkUpdates } from '../languages/support';
import { TestProject, type Files } from '../support/project';
import { suite } from './support';

/** Checks, for each target, the names of the test files that are selected. */
async function checkTests(files: Files, expected: Record<string, string[]>): Promise<void> {
  const { engine } = new TestProject(files);
  const actual: Record<string, string[]> = {};
  for (const target of Object.keys(expected)) {
    const { testFiles } = await engine.ask('tests', { targets: [target] });
    actual[target] = testFiles.map((path) => path.replace(/^.*\/|\.\w+$/g, '')).sort();
  }
  assert.deepEqual(actual, expected);
}

async function verdictOf(files: Files, from: string, to: string): Promise<string> {
  return (await new TestProject(files).engine.ask('path', { from, to })).verdict;
}

describe('what Rust runs without a call', () => {
  const workspace = (settings = ''): string => `
      -- shop/Cargo.toml --
      [package]
      name = "shop"
      ${settings}
      [dependencies]
      registry = "1"
      -- shop/tests/own.rs --
      #[test] fn works() { shop::total(); }
      -- till/Cargo.toml --
      [package]
      name = "till"
      [dependencies]
      shop = { path = "../shop" }
      -- till/tests/user.rs --
      #[test] fn works() { shop::total(); }
      -- apart/Cargo.toml --
      [package]
      name = "apart"
      -- apart/tests/apart.rs --
      #[test] fn works() {}`;

  it('runs a build script before the tests of its package and of its dependents', async () => {
    const script = (path: string): string => `
      -- shop/src/lib.rs --
      pub fn total() {}
      -- shop/${path} --
      fn table() {}
      fn main() { table() }`;
    await checkTests(workspace() + script('build.rs'), { table: ['own', 'user'] });
    await checkTests(workspace('build = "tools/make.rs"') + script('tools/make.rs'), { table: ['own', 'user'] });
    await checkTests(workspace('build = false') + script('build.rs'), { table: [] });
  });

  it('lets generated code call the functions and methods of its crate', async () => {
    const files = `${workspace()}
      -- shop/src/lib.rs --
      mod tax;
      mod more;
      pub mod made { include!(concat!(env!("OUT_DIR"), "/made.rs")); }
      pub use made::*;
      -- shop/src/tax.rs --
      pub struct Tax;
      pub fn rate() {}
      pub mod inner { pub fn deep() {} }
      fn direct() { rate(); inner::deep(); Tax.round(); Tax.floor(); }
      impl Tax { pub fn round(&self) {} }
      -- shop/src/more.rs --
      impl crate::tax::Tax { pub fn floor(&self) {} }
      -- apart/src/lib.rs --
      fn alone() {}`;
    const both = ['own', 'user'];
    await checkTests(files, { rate: both, deep: both, 'Tax.round': both, 'Tax.floor': both, alone: [] });
    assert.equal(await verdictOf(files, 'shop/tests/own.rs#works', 'rate'), 'UNKNOWN');
  });

  it("hands over what a library's top-level macro names, and runs it for whoever links the crate", async () => {
    const files = `${workspace()}
      -- shop/src/lib.rs --
      mod plug;
      mod start;
      pub struct Plugin(pub fn());
      pub fn total() {}
      macro_rules! own { ($f:ident) => {}; }
      own!(kept);
      fn kept() {}
      -- shop/src/plug.rs --
      registry::submit! { crate::Plugin(wrapped) }
      registry::submit! { crate::Plugin(|| in_closure()) }
      registry::add!(bare);
      fn wrapped() {}
      fn in_closure() {}
      fn bare() {}
      mod inner { registry::add!(nested); fn nested() {} }
      -- shop/src/start.rs --
      #[registry::ctor] fn early() {}
      #[registry::distributed_slice(ALL)] static ENTRY: fn() = listed;
      fn listed() {}`;
    const handed = ['wrapped', 'in_closure', 'bare', 'nested', 'early', 'listed'];
    await checkTests(files, Object.fromEntries(handed.map((name) => [name, ['own', 'user']])));
    assert.deepEqual(await openAmong(files, [...handed, 'kept']), handed);
  });

  it('names the whole path of an included file', async () => {
    const source = `
      #![doc = include_str!("../../README.md")]
      #[cfg_attr(docs, doc = include_str!(concat!("cart", ".md")))]
      struct Cart;
      const TERMS: &str = std::include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", "LICENSE"));`;
    const strings = await stringsIn({ 'src/shop/mod.rs': source }, 'src/shop/mod.rs');
    const expected = ['mod.rs: ../../README.md', 'Cart: cart.md', 'TERMS: ../../LICENSE'];
    assert.deepEqual(
      expected.filter((each) => !strings.includes(each)),
      [],
    );
  });
});

describe('what JUnit runs without a call', () => {
  const files = `
      -- pom.xml --
      <project/>
      -- src/main/java/shop/Rates.java --
      package shop;
      public class Rates {
        static void a() {} static void b() {} static void c() {} static void d() {} static void e() {}
        static void f() {} static void g() {}
      }
      -- src/test/java/shop/Contract.java --
      package shop;
      interface Contract { @Test default void holds() { Rates.a(); } @BeforeEach default void open() { Rates.b(); } }
      -- src/test/java/shop/Keeper.java --
      package shop;
      class Keeper implements Contract {}
      -- src/test/java/shop/Fast.java --
      package shop;
      @Test @interface Fast {}
      -- src/test/java/shop/Faster.java --
      package shop;
      @Fast @interface Faster {}
      -- src/test/java/shop/Quick.java --
      package shop;
      class Quick { @Faster void works() { Rates.c(); } }
      -- src/test/java/shop/Database.java --
      package shop;
      class Database implements org.junit.Callback { public void beforeEach() { Rates.d(); } }
      -- src/test/java/shop/WithDatabase.java --
      package shop;
      @ExtendWith(Database.class) @interface WithDatabase {}
      -- src/test/java/shop/Stored.java --
      package shop;
      @WithDatabase class Stored { @Test void works() {} }
      -- src/test/java/shop/Clock.java --
      package shop;
      public class Clock implements org.junit.Callback { public void beforeEach() { Rates.e(); } }
      -- src/test/java/shop/Support.java --
      package shop;
      public class Support {
        public static class Log implements org.junit.Callback { public void beforeEach() { Rates.f(); } }
        public static class Idle implements org.junit.Callback { public void beforeEach() { Rates.g(); } }
      }
      -- src/test/resources/META-INF/services/org.junit.jupiter.api.extension.Extension --
      shop.Clock # and not shop.Support$Idle
      shop.Support$Log`;

  it("runs an interface's tests and hooks for the classes that implement it", () =>
    checkTests(files, { 'Rates.a': ['Keeper'], 'Rates.b': ['Keeper'] }));

  it('follows composed annotations', () => checkTests(files, { 'Rates.c': ['Quick'], 'Rates.d': ['Stored'] }));

  it('runs a registered extension for every test of its module', () => {
    const all = ['Keeper', 'Quick', 'Stored'];
    return checkTests(files, { 'Rates.e': all, 'Rates.f': all, 'Rates.g': [] });
  });
});

describe('what .NET runs without a call', () => {
  const projects = (items = ''): string => `
      -- Shop/Shop.csproj --
      <Project><ItemGroup>${items}</ItemGroup></Project>
      -- Shop/Rates.cs --
      public static class Rates { public static void A() {} public static void B() {} public static void C() {} }
      -- Shop.Tests/Shop.Tests.csproj --
      <Project><ItemGroup><ProjectReference Include="../Shop/Shop.csproj" /></ItemGroup></Project>
      -- Shop.Tests/Plain.cs --
      public class Plain { [Fact] public void Works() {} }
      -- Apart.Tests/Apart.Tests.csproj --
      <Project />
      -- Apart.Tests/Apart.cs --
      public class Apart { [Fact] public void Works() {} }`;

  it("runs a fixture's life cycle for the classes and collections that use it", () =>
    checkTests(
      `${projects()}
      -- Shop.Tests/Db.cs --
      public class Db : IAsyncLifetime { public Task InitializeAsync() { Rates.A(); } }
      -- Shop.Tests/Web.cs --
      public class Web : IDisposable { public Web() { Rates.B(); } public void Dispose() { Rates.C(); } }
      -- Shop.Tests/DbGroup.cs --
      [CollectionDefinition("db")] public class DbGroup : ICollectionFixture<Db> {}
      -- Shop.Tests/ByText.cs --
      [Collection("db")] public class ByText { [Fact] public void Works() {} }
      -- Shop.Tests/ByConstant.cs --
      [Collection(Names.Db)] public class ByConstant { [Fact] public void Works() {} }
      -- Shop.Tests/Other.cs --
      [Collection("other")] public class Other : IClassFixture<Web> { [Fact] public void Works() {} }`,
      { 'Rates.A': ['ByConstant', 'ByText'], 'Rates.B': ['Other'], 'Rates.C': ['Other'] },
    ));

  it('runs initializers for every test that loads their assembly', () =>
    checkTests(
      `${projects()}
      -- Shop/Start.cs --
      static class Start { [System.Runtime.CompilerServices.ModuleInitializer] internal static void Go() { Rates.A(); } }
      -- Shop.Tests/Once.cs --
      [SetUpFixture] public class Once { [OneTimeSetUp] public void Open() { Rates.B(); } }
      -- Shop.Tests/First.cs --
      public class First { [AssemblyInitialize] public static void Open() { Rates.C(); } }
      -- Shop.Tests/Starter.cs --
      public class Starter { [Fact] public void Works() { System.Diagnostics.Process.Start("shop"); new HttpClient(); } }`,
      { 'Rates.A': ['Plain', 'Starter'], 'Rates.B': ['Plain', 'Starter'], 'Rates.C': ['Plain', 'Starter'] },
    ));

  it("takes a subclass of a test's attribute for one", () =>
    checkTests(
      `${projects()}
      -- Shop.Tests/SlowAttribute.cs --
      public class SlowAttribute : Xunit.FactAttribute {}
      -- Shop.Tests/Marked.cs --
      public class Marked { [Slow] public void Works() { Rates.A(); } }`,
      { 'Rates.A': ['Marked'] },
    ));

  it('finds the extension methods that the language calls', () => {
    const uses = {
      GetEnumerator: 'foreach (var each in 1..3) {}',
      GetAwaiter: 'await new Box();',
      Deconstruct: 'var (a, b) = new Box();',
      Add: 'Box box = [1, 2];',
      Select: 'var all = from each in new Box() select each;',
    };
    const tests = Object.entries(uses).map(
      ([name, code]) => `
      -- Shop.Tests/Uses${name}.cs --
      public class Uses${name} { [Fact] public async Task Works() { ${code} } }`,
    );
    const files = `${projects()}${tests.join('')}
      -- Shop.Tests/UsesOwn.cs --
      public class UsesOwn { [Fact] public void Works() { foreach (var each in new int[1]) {} } }
      -- Shop/Box.cs --
      public class Box {}
      -- Shop/GetEnumerator.cs --
      static class ForGetEnumerator { public static IEnumerator<int> GetEnumerator(this System.Range range) {} }
      -- Shop/GetAwaiter.cs --
      static class ForGetAwaiter { public static TaskAwaiter GetAwaiter(this Box box) {} }
      -- Shop/Deconstruct.cs --
      static class ForDeconstruct { public static void Deconstruct(this Box box, out int a, out int b) {} }
      -- Shop/Add.cs --
      static class ForAdd { public static void Add(this Box box, int item) {} }
      -- Shop/Select.cs --
      static class ForSelect { public static Box Select(this Box box, Func<int, int> map) {} }`;
    return checkTests(
      files,
      Object.fromEntries(Object.keys(uses).map((name) => [`For${name}.${name}`, [`Uses${name}`]])),
    );
  });

  it('gives embedded and copied files to the tests that use their project', async () => {
    const found = await suite(`${projects(String.raw`
      <EmbeddedResource Include="Help\*.md" /><Content Include="terms.md" CopyToOutputDirectory="Always" />
      <None Update="notes.md"><CopyToOutputDirectory>PreserveNewest</CopyToOutputDirectory></None>
      <None Include="README.md" Pack="true" />`)}
      -- Shop/Help/intro.md --
      -- Shop/terms.md --
      -- Shop/notes.md --
      -- Shop/README.md --`);
    for (const name of ['Help/intro.md', 'Help/deleted.md', 'terms.md', 'notes.md'])
      assert.deepEqual(found.readersOf(`Shop/${name}`), ['Shop.Tests/Plain.cs'], name);
    assert.deepEqual(found.readersOf('Shop/README.md'), []);
  });
});

describe('a Go template in a string', () => {
  it('may use each member that its actions name', async () => {
    const files = `
      -- go.mod --
      module example.com/shop
      -- page.go --
      package shop
      import "text/template"
      type User struct{}
      func (User) Title() {}
      func (User) Cart() {}
      func (User) Secret() {}
      func Direct() { User{}.Title(); User{}.Cart(); User{}.Secret() }
      const page = \`{{.Title}} .Secret {{range $u := .}}{{$u.Cart | printf ".Secret"}}{{/* .Secret */}}{{end}}\`
      func Render() { template.Must(template.New("").Parse(page)).Execute(nil, User{}) }
      -- page_test.go --
      package shop
      func TestRender(t *testing.T) { Render() }`;
    await checkTests(files, { 'User.Title': ['page_test'], 'User.Cart': ['page_test'], 'User.Secret': [] });
    assert.equal(await verdictOf(files, 'Render', 'User.Title'), 'UNKNOWN');
  });
});

describe('a call of a stored function', () => {
  const sources = {
    'a.rs': `fn target() {} fn keep() -> fn() { target }
      fn field(p: (fn(),)) { (p.0)() } fn plain(f: fn()) { f() } fn idle() { let f = || (); f() }`,
    'a.go': `package a\nfunc target() {}\nfunc keep() func() { return target }
      func field(p func() func()) { p()() }\nfunc plain(f any) { f.(func())() }\nfunc idle() { func() { _ = []byte("") }() }`,
    'A.cs': `class A { static void target() {} Action keep() => target;
      void field(Action[] all) { all[0](); } void plain(Action f) { f?.Invoke(); } void idle() {} }`,
    'A.java': `class A { static void target() {} Runnable keep() { return A::target; }
      void field(List<Runnable> all) { all.get(0).run(); } void plain(Supplier<A> f) { f.get(); }
      void idle(List<A> all) { all.get(0); } }`,
  };
  for (const [path, text] of Object.entries(sources)) {
    it(`leaves a path open in ${path}`, async () => {
      const verdicts: string[] = [];
      for (const from of ['field', 'plain', 'idle']) verdicts.push(await verdictOf({ [path]: text }, from, 'target'));
      assert.deepEqual(verdicts, ['UNKNOWN', 'UNKNOWN', 'NO_PATH']);
    });
  }
});

describe('an update of the index', () => {
  it('follows the build script, and the items that generated code can name', () =>
    checkUpdates(
      {
        'Cargo.toml': '[package]\nname = "shop"\n',
        'make.rs': 'fn main() {}',
        'src/lib.rs': 'mod tax;',
        'src/tax.rs': '',
        'tests/own.rs': '#[test] fn works() { shop::made(); }',
      },
      [
        { 'Cargo.toml': '[package]\nname = "shop"\nbuild = "make.rs"\n' },
        { 'src/lib.rs': 'mod tax;\ninclude!("made.rs");' },
        { 'src/tax.rs': 'pub struct Tax; mod inner {}' },
        { 'src/tax.rs': 'pub struct Tax; mod inner { struct Rate; }' },
        { 'src/made.rs': 'pub fn made() {}' },
        { 'src/lib.rs': 'mod tax;' },
      ],
    ));

  it('follows service lists and the names of collections', () => {
    const list = 'META-INF/services/org.testng.ITestNGListener';
    const group = (name: string): string => `[CollectionDefinition("${name}")] class Group {}`;
    return checkUpdates(
      { 'Log.java': 'class Log implements Listener {}', 'Uses.cs': '[Collection("db")] class Uses {}' },
      [
        { [list]: 'Log', 'Group.cs': group('db') },
        { [list]: '', 'Group.cs': group('web') },
      ],
    );
  });
});
