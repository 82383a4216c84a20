import { runCompiled } from './compiled';
import { indent, range, RUNS, SINKS, SOURCES, type Dialect } from './generate';

const LIBRARY = `using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using System.Threading.Tasks;

record Pair(string x, string y);
class Holder(string v) { public string Held => v; }
class Box {
  public string x;
  public string y { get; set; }
  public List<string> items { get; set; } = new() { "-" };
  public Box(string x, string y) { this.x = x; this.y = y; }
  public Box(string both) : this(both, both) {}
  public string Both { get => Lib.Cut(x + y); set { x = value; } }
  public string this[int i] { get => y; set => y = value; }
  public virtual string Read() => x;
  public virtual void Write(string v) => x = v;
}
class Crate : Box {
  public Crate(string x, string y) : base(x, y) {}
  public override string Read() => y;
  public override void Write(string v) { items.Add(v); }
}
static class Extensions { public static string Or(this string a, string b) => Lib.Flip() ? a : b; }
class Lib {
  public static string shared = "-";
  public static int turn = 0;
  public static Box common = new("-", "-");
  public static bool Flip() { turn = (turn * 5 + 3) % 17; return turn % 2 == 0; }
  public static string Cut(string v) => v.Length > 200 ? v[^200..] : v;
  public static List<string> Last(IEnumerable<string> l) => l.TakeLast(3).ToList();
  public static T Same<T>(T v) => v;
  public static void Share(string v) { shared = v; }
  public static string Pick(params string[] all) => all[^1];
  public static void Swap(ref string x, ref string y) { var z = x; x = y; y = z; }
  public static void Set(out string to, string v) => to = v;
  public static (string, string) Both(string x, string y) => (y, x);
  public static string Apply(Func<string, string> g, string v) => g(v);
  public static Func<string, string> Constant(string v) => w => v;
  public static async Task<string> Later(string v) => await Task.FromResult(v);
  public static IEnumerable<string> Twice(string v) { yield return v; yield return v; }
  public static void Fail(string v) { if (Flip()) throw new InvalidOperationException(v); }
}`;

const RECORD = 'new Dictionary<string, string> { ["x"] = "-", ["y"] = "-" }';
const LOCALS = `string b = "-", c = "-"; var m = new List<string> { "-" }; var s = ${RECORD}; Box p = new Box("-");`;

const REPORTER = `static string Report(int sink, object v) {
  var text = v is List<string> all ? string.Concat(all) : (string)v;
  for (int n = 0; n < ${SOURCES}; n++) if (text.Contains("MARK" + n)) Console.WriteLine(Index + " " + n + " " + sink);
  return "-";
}`;

const PROJECT = `<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup>
  <OutputType>Exe</OutputType><TargetFramework>net$(BundledNETCoreAppTargetFrameworkVersion)</TargetFramework>
  <UseAppHost>false</UseAppHost><NuGetAudit>false</NuGetAudit><RunAnalyzers>false</RunAnalyzers><UseSharedCompilation>false</UseSharedCompilation>
</PropertyGroup></Project>`;

export const csharp: Dialect = {
  file: 'App.cs',
  toolchain: ['dotnet', '--version'],
  expressions: {
    t: [
      'source$n()',
      'source$n()',
      '"-"',
      'Cut($t + $t)',
      'Cut($"<{@t}>")',
      'Cut(new StringBuilder($t).Append("-").Append($t).ToString())',
      '(Flip() ? $t : $t)',
      '($t ?? $t)',
      '$l[0]',
      '$l.Last()',
      'Cut(string.Join("", $l))',
      '$r["$k"]',
      '$o.$k',
      '($o?.Both)',
      '$o[0]',
      '$o.Read()',
      'new Holder($t).Held',
      '(new Pair($t, $t) with { y = $t }).$k',
      'new { x = $t, y = $t }.$k',
      '$t.Or($t)',
      'Pick($t, $t)',
      'Later($t).Result',
      '(turn switch { 0 => $t, _ => $t })',
      '@f($t)',
      'Apply(v: $t, g: $f)',
      '$h($t, $l, $r, $o, $f)',
      'shared',
    ],
    l: [
      'new List<string> { $t, $t }',
      'Last(Last($l).Select($f))',
      'Last(from v in $l select v + "-")',
      'Last(Twice($t))',
      '$o.items',
      'Same($l)',
    ],
    r: ['new Dictionary<string, string> { ["x"] = $t, ["y"] = $t }', 'Same($r)', 'new Dictionary<string, string>($r)'],
    o: ['new Box($t, $t)', 'new Box("-") { y = $t, items = $l }', 'new Crate($t, $t)', 'Same($o)', 'common'],
    f: ['(v => v)', '(v => @t)', '(v => sink$n(v))', 'sink$n', 'Same', 'Constant($t)'].map(
      (each) => `((Func<string, string>)${each})`,
    ),
  },
  statements: [
    ...['t', 't', 't', 'l', 'r', 'o', 'f'].map((sort) => `@${sort} = $${sort};`),
    'sink$n($t);',
    'sink$n(@t);',
    'sink$n($l);',
    '@l.Add($t);',
    '@l[0] = $t;',
    '@l.Reverse();',
    '@r["$k"] = $t;',
    '@r.TryGetValue("$k", out @t);',
    '@o.$k = $t;',
    '@o.Both = $t;',
    '@o[0] = $t;',
    '@o.items.Add($t);',
    '@o.items = @l;',
    '@o.Write($t);',
    '(@t, @t) = ($t, $t);',
    '(@t, @t) = Both($t, $t);',
    'Swap(ref @t, ref @t);',
    'Set(out @o.x, $t);',
    'Share($t);',
    'if (Flip()) {$b} else {$b}',
    '{ if ($o is Crate { $k: var found }) @t = found; }',
    'foreach (var each in Last($l)) { @t = each; if (Flip()) break; }',
    'switch (turn % 3) { case 0:$b\ngoto case 1; case 1:$b\nbreak; default:$b\nbreak; }',
    'try {$b\nFail($t);$b} catch (InvalidOperationException e) { @t = e.Message; }',
    'try {$b\nFail($t);} catch {} finally {$b}',
  ],
  first: ['@t = source$n(); @t = source$n();'],
  last: ['sink$n($t); sink$n($t); sink$n(@l);'],
  program: (helpers) =>
    [
      LIBRARY,
      'class App : Lib {',
      ...range(SOURCES).map((index) => `static string source${index}() => "MARK${index}";`),
      ...range(SINKS).map((index) => `static string sink${index}(object v) => "-";`),
      ...helpers.map(
        ({ name, body, result }) =>
          `static string ${name}(string a, List<string> l, Dictionary<string, string> r, Box o, Func<string, string> f) {${indent(LOCALS)}${body}\n  return ${result};\n}`,
      ),
      'public static void Main() {',
      ...helpers.map(({ name }) => `  ${name}("-", new List<string> { "-" }, ${RECORD}, new Box("-"), Same);`),
      '}}\n',
    ].join('\n'),
  run: (programs) => {
    const reporting = (text: string, index: number) =>
      `namespace P${index};\n${text}`
        .replace('public static void Main', `const int Index = ${index};\n${REPORTER}\npublic static void Run`)
        .replace(/(?<head>string sink(?<sink>\d).*)"-"/g, '$<head>Report($<sink>, v)');
    const files = {
      'app.csproj': PROJECT,
      'nuget.config': '<configuration><packageSources><clear /></packageSources></configuration>',
      'Main.cs': `for (int i = 0; i < ${RUNS}; i++) { ${programs.map((_, index) => `P${index}.App.Run();`).join('')} }`,
      ...Object.fromEntries(programs.map((text, index) => [`P${index}.cs`, reporting(text, index)])),
    };
    return runCompiled(programs.length, files, [
      ['dotnet', 'build', '-o', 'out', '--disable-build-servers', '-v', 'q'],
      ['dotnet', 'out/app.dll'],
    ]);
  },
};
