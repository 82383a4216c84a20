import { checkConstructs, checkFlows, checkGaps } from './support';

const CSHARP = `using System; using System.Collections.Generic; using System.Linq; using System.Threading.Tasks;
class Ends {
  public static string secret() => "s";
  public static void hit(object value) {}
  public static void miss(object value) {}
}
`;
/** The last line of each fixture is the body of `Main`. */
const programs = (fixtures: Record<string, string>) =>
  Object.fromEntries(
    Object.entries(fixtures).map(([name, code]) => [
      name,
      code.replace(/.*$/, 'class App : Ends { static async Task Main() { $& } }'),
    ]),
  );

describe('data flow in C#', () => {
  checkConstructs(
    'App.cs',
    CSHARP,
    programs({
      'properties that keep a value': `class T { public string A { get; set; } public string B { get; set; } public void Set(string v) => A = v; }
      T t = new(), u = new T { B = secret() }; t.Set(u.B); hit(t.A); miss(t.B); miss(u.A);`,
      'a property that one method sets and another reads': `class T : Ends { string A { get; set; } string B { get; set; }
        public void Load() { A = secret(); } public void Show() { hit(A); miss(B); } }
      return;`,
      accessors: `class T { string a, b; public string A { get => a; set { a = value; } } public string B => b; }
      var t = new T(); t.A = secret(); hit(t.A); miss(t.B);`,
      'an indexer': `class T { public string this[int i] { get => "-"; set => Ends.hit(value); } }
      var t = new T(); t[0] = secret(); miss(1);`,
      'ref and out': `class T { public static void Swap(ref string a, ref string b) { (a, b) = (b, a); } public static void Get(out string a) => a = Ends.secret(); }
      string first = "-", b = first; T.Get(out var a); T.Swap(ref a, ref b); hit(b); miss(first);`,
      'an out argument of outside code': `var all = new Dictionary<string, string> { ["k"] = secret() }; var none = new Dictionary<string, string>(); all.TryGetValue("k", out var a); none.TryGetValue("k", out var b); hit(a); miss(b);`,
      'named and gathered arguments': `class T { public static void Take(string a = "-", string b = "-", params string[] rest) { Ends.miss(a); Ends.hit(b); } }
      T.Take(b: secret()); T.Take("-", "-", secret());`,
      'a record': `record R(string A, string B);
      var r = new R(secret(), "-"); var s = new R("-", "-") with { B = r.A }; hit(s.B); miss(r.B);`,
      'a primary constructor': `class B(string a) { public string A => a; }
      class T(string a, string b) : B(a) { public string Get() => b; }
      var t = new T(secret(), "-"); hit(t.A); miss(t.Get());`,
      'a chain of constructors': `class B { public string a, b; public B(string a) { this.a = a; } }
      class T : B { T(string v, int n) : base(v) {} public T(string v) : this(v, 1) {} }
      var t = new T(secret()); hit(t?.a); miss(t?.b);`,
      'an extension method': `static class X { public static string First(this string a, string b) => a; }
      hit(secret().First("-")); miss(X.First("-", secret()));`,
      'the parts of a class': `partial class T { public string a, b; }
      partial class T { public string A => a; }
      var t = new T { a = secret() }; hit(t.A); miss(t.b);`,
      'delegates and a local function': `Func<string, string> f = v => v, g = v => "-"; hit(f?.Invoke(Local())); miss(g(Local())); string Local() => secret();`,
      'a task and an iterator': `class T { public static async Task<string> Get() => Ends.secret(); public static IEnumerable<string> All(string v) { yield return v; } }
      foreach (var each in T.All(await T.Get())) hit(each); miss(1);`,
      'a query': `var all = new List<string> { secret() }; hit(from a in all let b = a select new { b }); miss(from a in all where a == "" select 1);`,
      'the entries of a dictionary': `record R(string A, string B);
      var all = new Dictionary<int, R>(); all.Add(1, new R(secret(), "-")); foreach (var each in all) hit(each.Value.A); miss(1);`,
      patterns: `record R(string A, string B);
      object o = new R(secret(), "-"); if (o is R { A: var a, B: string b }) { hit(a switch { string s => s, _ => "-" }); miss(b); }`,
      'an exception': `try { throw new InvalidOperationException($"no {secret()}"); } catch (InvalidOperationException e) { hit(e.Message); } miss(nameof(secret));`,
    }),
  );

  checkGaps(
    'App.cs',
    CSHARP,
    programs({
      'a conversion': `class T { public static implicit operator T(string v) { Ends.hit(v); return null; } }
      T t = secret();`,
    }),
  );

  it('follows top-level statements to the outside world', () =>
    checkFlows(
      {
        'Program.cs': `using System; using System.IO;
          File.WriteAllText("a", Environment.GetEnvironmentVariable("SAVED"));
          Console.Error.WriteLine(Environment.GetEnvironmentVariable("SAID"));`,
      },
      ['FOUND io:env:SAVED io:file', 'FOUND io:env:SAID io:log', 'NO_FLOW io:env:SAID io:file'],
    ));
});
