import { runCompiled } from './compiled';
import { indent, range, RUNS, SINKS, SOURCES, type Dialect } from './generate';

const LIBRARY = `import java.util.*;
import java.util.function.*;
import java.util.stream.*;

interface Reader { String read(); }
record Pair(String x, String y) {}
class Box implements Reader {
  String x, y;
  List<String> items = Lib.list("-");
  Box(String x, String y) { this.x = x; this.y = y; }
  Box(String both) { this(both, both); }
  public String read() { return x; }
  void write(String v) { x = v; }
  void rewrite(String v) { write(v); }
  class Lid { String read() { return y; } void write(String v) { y = v; } }
}
class Crate extends Box {
  Crate(String x, String y) { super(x, y); }
  public String read() { return y; }
  void write(String v) { items.add(v); }
}
class Lib {
  static String shared = "-";
  static int turn = 0;
  static Box common = new Box("-", "-");
  static boolean flip() { turn = (turn * 5 + 3) % 17; return turn % 2 == 0; }
  static String cut(String v) { return v.substring(Math.max(0, v.length() - 200)); }
  static List<String> list(String... all) { return new ArrayList<>(Arrays.asList(all)); }
  static List<String> last(List<String> l) { return new ArrayList<>(l.subList(Math.max(0, l.size() - 3), l.size())); }
  static Map<String, String> record(String x, String y) { var r = new HashMap<String, String>(); r.put("x", x); r.put("y", y); return r; }
  static <T> T same(T v) { return v; }
  static void share(String v) { shared = v; }
  static String swap(int n, String x, String y) { return n > 0 ? swap(n - 1, y, x) : x; }
  static String apply(Function<String, String> g, String v) { return g.apply(v); }
  static Function<String, String> constant(String v) { return w -> v; }
  static Reader reader(String v) { return new Reader() { public String read() { return v; } }; }
  static void fail(String v) { if (flip()) throw new IllegalStateException(v); }
}`;

const LOCALS = `String b = "-", c = "-"; List<String> m = list("-"); var s = record("-", "-"); Box p = new Box("-");`;

const REPORTER = `static String report(int sink, Object v) {
  for (int n = 0; n < ${SOURCES}; n++) if (("" + v).contains("MARK" + n)) System.out.println(INDEX + " " + n + " " + sink);
  return "-";
}`;

export const java: Dialect = {
  file: 'App.java',
  toolchain: ['javac', '--release', '17', '--version'],
  expressions: {
    t: [
      'source$n()',
      'source$n()',
      '"-"',
      'cut($t + $t)',
      'cut(String.format("<%s>", $t))',
      'cut(new StringBuilder($t).append("-").append($t).toString())',
      '(flip() ? $t : $t)',
      '$l.get(0)',
      'cut(String.join("", $l))',
      '$r.get("$k")',
      '$o.$k',
      '$o.read()',
      '$o.new Lid().read()',
      'reader($t).read()',
      'new Pair($t, $t).$k()',
      '(new String[] {$t, $t})[1]',
      'Optional.of($t).map($f).orElse($t)',
      '(switch (turn % 3) { case 0 -> $t; case 1 -> { yield same($t); } default -> "-"; })',
      '@f.apply($t)',
      'apply($f, $t)',
      'swap(1, $t, $t)',
      '$h($t, $l, $r, $o, $f)',
      'shared',
    ],
    l: [
      'list($t)',
      'list($t, $t)',
      'last($l)',
      'last(last($l).stream().map($f).collect(Collectors.toList()))',
      '$o.items',
      'same($l)',
    ],
    r: ['record($t, $t)', 'same($r)', 'new HashMap<>($r)', 'List.of($r).get(0)'],
    o: ['new Box($t, $t)', 'new Box($t)', 'new Crate($t, $t)', 'same($o)', 'common'],
    f: ['v -> v', 'v -> sink$n(v)', 'App::sink$n', 'Lib::same', 'String::trim', 'constant($t)'].map(
      (each) => `((Function<String, String>) ${each})`,
    ),
  },
  statements: [
    ...['t', 't', 't', 'l', 'r', 'o', 'f'].map((sort) => `@${sort} = $${sort};`),
    'sink$n($t);',
    'sink$n(@t);',
    'sink$n($l);',
    '@l.add($t);',
    '@l.set(0, $t);',
    'Collections.reverse(@l);',
    '@r.put("$k", $t);',
    '@o.$k = $t;',
    '@o.items.add($t);',
    '@o.items = @l;',
    '@o.rewrite($t);',
    '@o.new Lid().write($t);',
    'share($t);',
    'if (flip()) {$b} else {$b}',
    'for (String each : last($l)) { @t = each; if (flip()) break; }',
    'do {$b\nif (flip()) break;$b} while (false);',
    'switch (turn % 3) { case 0:$b\ncase 1:$b\nbreak; default:$b }',
    'try {$b\nfail($t);$b} catch (IllegalStateException e) { @t = e.getMessage(); }',
    'try {$b\nif (flip()) return $t;} finally {$b}',
  ],
  first: ['@t = source$n(); @t = source$n();'],
  last: ['sink$n($t); sink$n($t); sink$n(@l);'],
  program: (helpers) =>
    [
      LIBRARY,
      'public class App extends Lib {',
      ...range(SOURCES).map((index) => `static String source${index}() { return "MARK${index}"; }`),
      ...range(SINKS).map((index) => `static String sink${index}(Object v) { return "-"; }`),
      ...helpers.map(
        ({ name, body, result }) =>
          `static String ${name}(String a, List<String> l, Map<String, String> r, Box o, Function<String, String> f) {${indent(LOCALS)}${body}\n  return ${result};\n}`,
      ),
      'public static void main(String[] args) {',
      ...helpers.map(({ name }) => `  ${name}("-", list("-"), record("-", "-"), new Box("-"), Lib::same);`),
      '}}\n',
    ].join('\n'),
  run: (programs) => {
    const reporting = (text: string, index: number) =>
      `package p${index};\n${text}`
        .replace('public static void main', `static int INDEX = ${index};\n${REPORTER}\n$&`)
        .replace(/(?<head>String sink(?<sink>\d).*)return "-"/g, '$<head>return report($<sink>, v)');
    const calls = programs.map((_, index) => `p${index}.App.main(args);`).join('');
    const files = {
      'Main.java': `class Main { public static void main(String[] args) { for (int i = 0; i < ${RUNS}; i++) { ${calls} } } }`,
      ...Object.fromEntries(programs.map((text, index) => [`p${index}/App.java`, reporting(text, index)])),
    };
    return runCompiled(programs.length, files, [
      ['javac', '-J-XX:TieredStopAtLevel=1', ...Object.keys(files)],
      ['java', '-XX:TieredStopAtLevel=1', 'Main'],
    ]);
  },
};
