// The standard libraries and common packages of Go, Java, C# and Rust, as programs use them.
import { checkFlows } from './support';

/** Each case has a name, the expected answer, and code whose last line is the body of the main function. */
function check(filesOf: (declarations: string, main: string) => Record<string, string>, cases: string[][]): void {
  for (const [name, expected, code] of cases) {
    const lines = code.split('\n');
    it(name, () => checkFlows(filesOf(lines.slice(0, -1).join('\n'), lines.at(-1)!), [expected]));
  }
}

describe('data flow through the idioms of Go', () => {
  const packages = `bufio bytes container/list context database/sql encoding/base64 encoding/json io log os path/filepath
    reflect github.com/spf13/viper google.golang.org/grpc`;
  const filesOf = (declarations: string, main: string) => ({
    'go.mod': 'module example.com/app\ngo 1.23\n',
    'main.go': `package main
      import (${packages.replace(/\S+/g, '"$&";')} pkgerrors "github.com/pkg/errors")
      func secret() string { return "s" }
      func hit(value any) {}
      ${declarations}
      func main() { ${main} }\n`,
  });
  check(filesOf, [
    [
      "a logger's writer",
      'UNKNOWN secret hit',
      `type W struct{}
      func (W) Write(p []byte) (int, error) { hit(p); return 0, nil }
      log.New(W{}, "", 0).Print(secret())`,
    ],
    [
      'a variable as the key of a named map',
      'FOUND secret hit',
      `type M map[string]string
      k := secret(); m := M{k: "a"}; for x := range m { hit(x) }`,
    ],
    [
      'a hook of a decoder',
      'UNKNOWN secret hit',
      `type U struct{ B string }
      func (u *U) UnmarshalJSON(d []byte) error { hit(d); return nil }
      var u U; json.Unmarshal([]byte(secret()), &u)`,
    ],
    [
      'a writer of the workspace behind a buffer',
      'UNKNOWN secret hit',
      `type W struct{}
      func (W) Write(p []byte) (int, error) { hit(p); return 0, nil }
      w := bufio.NewWriter(W{}); w.WriteString(secret()); w.Flush()`,
    ],
    [
      'an encoder that fills a slice',
      'FOUND secret hit',
      `d := make([]byte, 99); base64.StdEncoding.Encode(d, []byte(secret())); hit(d)`,
    ],
    [
      'the next element of a list',
      'FOUND secret hit',
      `l := list.New(); l.PushBack("a"); l.PushBack(secret()); hit(l.Front().Next().Value)`,
    ],
    [
      'a field that reflection sets',
      'UNKNOWN secret hit',
      `type T struct{ A string }
      var t T; reflect.ValueOf(&t).Elem().Field(0).SetString(secret()); hit(t.A)`,
    ],
    [
      'a reader that is reset',
      'FOUND secret hit',
      `r := bytes.NewReader(nil); r.Reset([]byte(secret())); d, _ := io.ReadAll(r); hit(d)`,
    ],
    [
      'a writer in a field',
      'UNKNOWN secret io:log',
      `type S struct{ w io.Writer }
      func (s *S) p() { s.w.Write([]byte(secret())) }
      (&S{w: os.Stdout}).p()`,
    ],
    [
      'the other fields of a struct whose slice grows',
      'NO_FLOW secret hit',
      `type Find struct { id *int; filters []string }
      id := 1; find := &Find{id: &id}; find.filters = append(find.filters, secret()); hit(id)`,
    ],
    [
      'a map that a struct was made with',
      'FOUND secret hit',
      `type Find struct { id int; all map[string]string }
      all := map[string]string{}; find := Find{1, all}; find.all["a"] = secret(); hit(all)`,
    ],
    ['a folder that is walked', 'FOUND secret io:file', `filepath.Walk(secret(), nil)`],
    [
      'an embedded logger',
      'FOUND secret io:log',
      `type A struct{ *log.Logger }
      a := A{log.Default()}; a.Println(secret())`,
    ],
    [
      'the error of a context',
      'NO_FLOW secret hit',
      `c := context.WithValue(context.Background(), "a", secret()); hit(c.Err())`,
    ],
    [
      'a decoder that no table describes',
      'UNKNOWN secret hit',
      `type U struct{ B string }
      var u U; viper.Decode(secret(), &u); hit(u.B)`,
    ],
    [
      'a value in the context of a query',
      'UNKNOWN secret io:database',
      `c := context.WithValue(context.Background(), "a", secret()); sql.Query(c, "a")`,
    ],
    [
      'the error of an outside call',
      'UNKNOWN secret io:log',
      `func send(s string) error { return grpc.SetHeader(nil, s) }
      log.Print(send(secret()))`,
    ],
    [
      'two calls of a package whose path has a host',
      'NO_FLOW secret hit',
      `pkgerrors.Wrap(nil, secret()); hit(pkgerrors.Wrap(nil, "a"))`,
    ],
    [
      'the targets of one scan',
      'NO_FLOW secret hit',
      `a, b := secret(), ""; db, _ := sql.Open("", ""); db.QueryRow("").Scan(&a, &b); hit(b)`,
    ],
  ]);
});

describe('data flow through the idioms of Java', () => {
  const filesOf = (declarations: string, main: string) => ({
    'App.java': `import java.io.*; import java.util.*; import java.util.concurrent.*; import java.util.function.*;
      import java.util.stream.*;
      ${declarations}
      class Ends { static String secret() { return "s"; } static void hit(Object value) {} }
      class App extends Ends { public static void main(String[] args) throws Exception { ${main} } }`,
  });
  check(filesOf, [
    [
      'the collection that a collector is given',
      'FOUND secret hit',
      `List<String> all = new ArrayList<>(); Stream.of(secret()).collect(Collectors.toCollection(() -> all)); hit(all);`,
    ],
    ['the message of a null check', 'UNKNOWN secret io:log', `Objects.requireNonNull(args, secret());`],
    [
      'a collector',
      'FOUND secret hit',
      `hit(Stream.of("a").collect(Collectors.toMap(k -> k, k -> secret())).get("a"));`,
    ],
    [
      'an error that a supplier makes',
      'FOUND secret io:log',
      `Optional.empty().orElseThrow(() -> new IllegalStateException(secret()));`,
    ],
    [
      'the failure of a future',
      'UNKNOWN secret hit',
      `CompletableFuture.runAsync(() -> { throw new RuntimeException(secret()); }).exceptionally(e -> { hit(e); return null; });`,
    ],
    [
      'a value that is replaced in a map',
      'FOUND secret hit',
      `var m = new HashMap<String, String>(); m.put("a", "b"); m.replace("a", secret()); hit(m.get("a"));`,
    ],
    [
      'text that is replaced in a builder',
      'FOUND secret hit',
      `var b = new StringBuilder("ab"); b.replace(0, 1, secret()); hit(b.toString());`,
    ],
    [
      'an array that a list fills',
      'FOUND secret hit',
      `var a = new String[1]; List.of(secret()).toArray(a); hit(a[0]);`,
    ],
    [
      'an array that a stream fills',
      'FOUND secret hit',
      `var a = new byte[9]; new ByteArrayInputStream(secret().getBytes()).read(a); hit(a);`,
    ],
    [
      'a class that implements a functional interface',
      'FOUND secret hit',
      `class C implements Consumer<String> { public void accept(String s) { Ends.hit(s); } }
      List.of(secret()).forEach(new C());`,
    ],
    [
      'the initializer of an anonymous class',
      'FOUND secret hit',
      `var m = new HashMap<String, String>() {{ put("a", secret()); }}; hit(m.get("a"));`,
    ],
    [
      'a reference to a method of a standard stream',
      'FOUND secret io:log',
      `List.of(secret()).forEach(System.out::println);`,
    ],
    [
      'a stream in a field',
      'FOUND secret io:log',
      `class T { PrintStream o; T(PrintStream o) { this.o = o; } void m() { o.println(Ends.secret()); } }
      new T(System.out).m();`,
    ],
    ['the path of a file', 'FOUND secret io:file', `new File(secret()).delete();`],
    [
      'a URL that is opened',
      'FOUND secret io:network',
      `import java.net.*;
      new URL("http://a/" + secret()).openStream();`,
    ],
    [
      'an unknown class beside packages that are imported whole',
      'UNKNOWN secret io:network',
      `import com.acme.*;
      Mailer.send(secret());`,
    ],
    ['flatMap', 'FOUND secret hit', `hit(Stream.of("a").flatMap(s -> Stream.of(secret())).toList());`],
    [
      'another field of an element',
      'NO_FLOW secret hit',
      `record P(String a, String b) {}
      hit(List.of(new P("a", secret())).get(0).a());`,
    ],
    [
      'another key of a map',
      'NO_FLOW secret hit',
      `var m = new HashMap<String, String>(); m.put("a", secret()); m.put("b", "x"); hit(m.get("b"));`,
    ],
    ['a test of the elements', 'NO_FLOW secret hit', `hit(Stream.of(secret()).anyMatch(s -> true));`],
  ]);

  it('follows the fields of an entity to a repository, and what a repository finds', () =>
    checkFlows(
      {
        'Owners.java': `import org.springframework.data.jpa.repository.JpaRepository;
          class Owner { String phone; String name; }
          interface Owners extends JpaRepository<Owner, Integer> { Owner findByName(String name); }
          class Service {
            Owners owners;
            void keep(Owner owner) { owners.save(owner); }
            void find(String name) { show(owners.findByName(name)); }
            void show(Object found) {}
          }`,
      },
      ['FOUND Owner.phone io:database', 'FOUND Service.find io:database', 'FOUND io:database Service.show'],
    ));
});

describe('data flow through the idioms of C#', () => {
  const filesOf = (declarations: string, main: string) => ({
    'App.cs': `using System; using System.Collections.Generic; using System.IO; using System.Linq; using System.Text;
      using System.Text.Json; using System.Threading; using System.Threading.Tasks; using static Ends;
      ${declarations}
      class Ends { public static string secret() => "s"; public static void hit(object value) {} }
      class App { static async Task Main() { ${main} } }`,
  });
  check(filesOf, [
    [
      'an extension block',
      'FOUND secret hit',
      `static class X { extension(string s) { public void Show() => hit(s); } }
      secret().Show();`,
    ],
    [
      'an element that an out argument gives',
      'FOUND secret hit',
      `var d = new Dictionary<string, List<string>>(); if (d.TryGetValue("a", out var l)) l.Add(secret()); hit(d["a"][0]);`,
    ],
    [
      'text that is replaced in a builder',
      'FOUND secret hit',
      `var b = new StringBuilder("a"); b.Replace("a", secret()); hit(b.ToString());`,
    ],
    [
      'an array that a list fills',
      'FOUND secret hit',
      `var a = new string[1]; new List<string> { secret() }.CopyTo(a); hit(a[0]);`,
    ],
    [
      'an array that an encoder fills',
      'UNKNOWN secret hit',
      `var a = new byte[9]; Encoding.UTF8.GetBytes(secret(), a); hit(a);`,
    ],
    [
      'a stream that a serializer fills',
      'UNKNOWN secret hit',
      `var m = new MemoryStream(); JsonSerializer.Serialize(m, secret()); hit(m.ToArray());`,
    ],
    [
      'a primary constructor in another part',
      'FOUND secret hit',
      `partial class P(string s) {} partial class P { public void A() => hit(s); }
      new P(secret()).A();`,
    ],
    [
      'a setter that a deserializer runs',
      'UNKNOWN secret hit',
      `class T { public string S { set => hit(value); } }
      JsonSerializer.Deserialize<T>(secret());`,
    ],
    ['an exchange', 'FOUND secret hit', `string s = null; Interlocked.Exchange(ref s, secret()); hit(s);`],
    [
      'a method that is inherited from a list',
      'FOUND secret hit',
      `class L : List<string> { public void Go() => Add(secret()); }
      var l = new L(); l.Go(); hit(l[0]);`,
    ],
    ['the argument of a thread', 'UNKNOWN secret hit', `new Thread(o => hit(o)).Start(secret());`],
    [
      'the standard output as a stream',
      'FOUND secret io:log',
      `using var w = new StreamWriter(Console.OpenStandardOutput()); w.Write(secret());`,
    ],
    [
      'a file that a serializer fills',
      'FOUND secret io:file',
      `using var f = File.Create("a"); JsonSerializer.Serialize(f, secret());`,
    ],
    [
      'another field of the result of a task',
      'NO_FLOW secret hit',
      `record S(string A, string B);
      hit((await Task.Run(() => new S("a", secret()))).A);`,
    ],
    ['a test of the elements', 'NO_FLOW secret hit', `hit(new[] { secret() }.Any());`],
  ]);

  it('knows Entity Framework by a global using', () =>
    checkFlows(
      {
        'Usings.cs': 'global using Microsoft.EntityFrameworkCore;',
        'Shop.cs': `class Hook { public string Token { get; set; } }
          class Shop : DbContext {}
          class Hooks { void Keep(Shop shop, Hook hook) => shop.Add(hook); }`,
      },
      ['FOUND Hook.Token io:database'],
    ));
});

describe('data flow through the idioms of Rust', () => {
  const manifest = { 'Cargo.toml': '[package]\nname = "app"\n' };
  const filesOf = (declarations: string, main: string) => ({
    ...manifest,
    'src/main.rs': `use std::io::Read;
      fn secret() -> String { "s".to_string() }
      fn hit<T>(value: T) {}
      ${declarations}
      fn main() { ${main} }`,
  });
  check(filesOf, [
    ['replacing the value of an option', 'FOUND secret hit', `let mut o = None; o.replace(secret()); hit(o);`],
    ['filling an empty option', 'FOUND secret hit', `let mut o = None; o.get_or_insert_with(|| secret()); hit(o);`],
    [
      'an arm of select!',
      'FOUND secret hit',
      `async fn f() -> String { secret() }
      tokio::select! { s = f() => hit(s), }`,
    ],
    [
      'the conversion of an error by ?',
      'UNKNOWN secret hit',
      `struct E; impl From<String> for E { fn from(s: String) -> Self { hit(s); E } } fn f() -> Result<(), E> { Err(secret())?; Ok(()) }
      f();`,
    ],
    [
      'a macro that assigns',
      'UNKNOWN secret hit',
      `macro_rules! set { ($a:ident, $b:expr) => { $a = $b; } }
      let mut a = String::new(); set!(a, secret()); hit(a);`,
    ],
    [
      'a macro that returns',
      'UNKNOWN secret hit',
      `macro_rules! fail { ($e:expr) => { return Err($e) } } fn f() -> Result<(), String> { fail!(secret()); }
      hit(f());`,
    ],
    [
      'a buffer that is read into',
      'FOUND secret hit',
      `let mut a = [0u8; 1]; secret().as_bytes().read(&mut a); hit(a);`,
    ],
    [
      'an instrumented function',
      'FOUND secret io:log',
      `#[tracing::instrument] fn f(s: String) {}
      f(secret());`,
    ],
    [
      'a value that a variable held before it was borrowed',
      'NO_FLOW secret hit',
      `fn set(to: &mut usize) { *to = secret().len(); }
      let first = 1; let mut second = first; set(&mut second); hit(first);`,
    ],
    ['a folder that is listed', 'FOUND secret io:file', `std::path::Path::new(&secret()).read_dir();`],
    [
      'an error that passes map',
      'FOUND secret hit',
      `let r: Result<i32, String> = Err(secret()); if let Err(e) = r.map(|_| 1) { hit(e) }`,
    ],
    [
      'the error of a result that is made an option',
      'NO_FLOW secret hit',
      `let r: Result<i32, String> = Err(secret()); hit(r.ok());`,
    ],
    [
      'an error and the callback of map',
      'NO_FLOW secret hit',
      `let r: Result<i32, String> = Err(secret()); r.map(|n| hit(n));`,
    ],
    [
      'a value and the callback of map_err',
      'NO_FLOW secret hit',
      `let r: Result<String, i32> = Ok(secret()); r.map_err(|e| hit(e));`,
    ],
    ['the index of enumerate', 'NO_FLOW secret hit', `for (i, s) in vec![secret()].iter().enumerate() { hit(i) }`],
  ]);

  it('knows the standard library in a crate that includes generated code', () =>
    checkFlows(
      {
        ...manifest,
        'src/main.rs': 'mod pager; include!(concat!(env!("OUT_DIR"), "/made.rs"));',
        'src/pager.rs': 'use std::env; fn show() { println!("{:?}", env::var("PAGER")); }',
      },
      ['FOUND io:env:PAGER io:log'],
    ));
});
