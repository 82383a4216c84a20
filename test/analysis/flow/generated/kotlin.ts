import { runCompiled } from './compiled';
import { indent, range, RUNS, SINKS, SOURCES, type Dialect } from './generate';

const LIBRARY = `interface Reader { fun read(): String }
data class Two(val x: String, val y: String)
open class Box(var x: String, var y: String) : Reader {
  var items = mutableListOf("-")
  var trimmed = "-"
    set(value) { field = value.trim() }
  val both get() = cut(x + y)
  constructor(both: String) : this(both, both)
  override fun read() = x
  open fun write(v: String) { x = v }
  fun rewrite(v: String) = write(v)
  operator fun get(key: Int) = y
  inner class Lid { fun read() = y; fun write(v: String) { y = v } }
}
class Crate(x: String, y: String) : Box(x, y) {
  override fun read() = y
  override fun write(v: String) { items += v }
}
object Store { var kept = "-" }
var shared = "-"
var turn = 0
val common = Box("-", "-")
fun flip(): Boolean { turn = (turn * 5 + 3) % 17; return turn % 2 == 0 }
fun cut(v: String) = v.takeLast(200)
fun last(l: List<String>) = l.takeLast(3).toMutableList()
fun <T> same(v: T) = v
fun Box.either(first: Boolean = true) = if (first) x else this.y
fun Box.edit(times: Int = 1, block: Box.() -> Unit): Box { block(); return this }
fun <T> give(v: T, block: T.() -> String) = block(v)
fun swap(n: Int, x: String, y: String): String = if (n > 0) swap(n - 1, y = x, x = y) else x
fun pass(g: (String) -> String, v: String) = g(v)
fun constant(v: String): (String) -> String = { v }
fun reader(v: String) = object : Reader { override fun read() = v }
fun fail(v: String) = check(flip()) { v }`;

const LOCALS = `var a = a0; var l = l0; var r = r0; var o = o0; var f = f0
var b = "-"; var c = "-"; var m = mutableListOf("-"); var s = mutableMapOf("x" to "-", "y" to "-"); var p = Box("-")`;

const REPORTER = `fun report(sink: Int, v: Any?): String {
  for (n in 0 until ${SOURCES}) if (v.toString().contains("MARK" + n)) println("" + INDEX + " " + n + " " + sink)
  return "-"
}`;

export const kotlin: Dialect = {
  file: 'App.kt',
  toolchain: ['kotlinc', '-version'],
  expressions: {
    t: [
      'source$n()',
      'source$n()',
      '"-"',
      'cut($t + $t)',
      'cut("<${@t}>")',
      'cut(buildString { append($t) })',
      '(if (flip()) $t else $t)',
      '$l[0]',
      '$l.first()',
      'cut($l.joinToString(""))',
      '($r["$k"] ?: $t)',
      '$o.$k',
      '$o.both',
      '$o.trimmed',
      '$o[1]',
      '$o.read()',
      '$o.either(first = flip())',
      '$o.Lid().read()',
      'with($o) { $k }',
      'give($o) { $k }',
      'reader($t).read()',
      'Two($t, $t).copy($k = $t).$k',
      '($t to $t).second',
      '$t.let { cut(it) }',
      '(when (turn % 3) { 0 -> $t; 1 -> { same($t) } else -> "-" })',
      '(try { fail($t); $t } catch (e: IllegalStateException) { e.message!! })',
      '@f($t)',
      'pass($f, $t)',
      'swap(1, $t, $t)',
      '$h($t, $l, $r, $o, $f)',
      'shared',
      'Store.kept',
    ],
    l: [
      'mutableListOf($t)',
      'mutableListOf($t, $t)',
      'last($l + $l)',
      'last($l.toList().map($f))',
      '$o.items',
      'same($l)',
    ],
    r: ['mutableMapOf("x" to $t, "y" to $t)', 'same($r)', '$r.toMutableMap()', 'listOf($r)[0]'],
    o: [
      'Box($t, $t)',
      'Box($t)',
      'same<Box>(Crate($t, $t))',
      '$o.also { it.$k = @t }',
      '$o.edit { $k = @t }',
      'common',
    ],
    f: ['{ it }', '{ v -> sink$n(v) }', '::sink$n', '::cut', 'String::trimIndent', 'constant($t)'].map(
      (each) => `same<(String) -> String>(${each})`,
    ),
  },
  statements: [
    ...['t', 't', 't', 'l', 'r', 'o', 'f'].map((sort) => `@${sort} = $${sort}`),
    'sink$n($t)',
    'sink$n(@t)',
    'sink$n($l)',
    '@l.add($t)',
    '@l[0] = $t',
    '@r["$k"] = $t',
    '@o.$k = $t',
    '@o.trimmed = $t',
    '@o.items.add($t)',
    '@o.items = @l',
    '@o.rewrite($t)',
    '@o.apply { write(@t) }',
    '@o.Lid().write($t)',
    'shared = $t',
    'Store.kept = $t',
    'if (flip()) {$b} else {$b}',
    'for (each in last($l)) { @t = each; if (flip()) break }',
    'for ((_, each) in $r.toMap()) @t = each',
    'last($l).forEach { if (flip()) return it }',
    'run { val (first, _) = Two($t, $t); @t = first }',
    'do {$b\nif (flip()) break$b} while (false)',
    'try {$b\nfail($t)$b} catch (e: IllegalStateException) { @t = e.message!! }',
    'try {$b\nif (flip()) return $t} finally {$b}',
  ],
  first: ['@t = source$n(); @t = source$n()'],
  last: ['sink$n($t); sink$n($t); sink$n(@l)'],
  program: (helpers) =>
    [
      LIBRARY,
      ...range(SOURCES).map((index) => `fun source${index}(): String { return "MARK${index}" }`),
      ...range(SINKS).map((index) => `fun sink${index}(v: Any?): String { return "-" }`),
      ...helpers.map(
        ({ name, body, result }) =>
          `fun ${name}(a0: String, l0: MutableList<String>, r0: MutableMap<String, String>, o0: Box, f0: (String) -> String): String {${indent(LOCALS)}${body}\n  return ${result}\n}`,
      ),
      'fun main() {',
      ...helpers.map(({ name }) => `  ${name}("-", mutableListOf("-"), mutableMapOf("x" to "-"), Box("-"), { it })`),
      '}\n',
    ].join('\n'),
  run: (programs) => {
    const reporting = (text: string, index: number) =>
      `package p${index}\nconst val INDEX = ${index}\n${REPORTER}\n${text}`.replace(
        /(?<head>fun sink(?<sink>\d).*)return "-"/g,
        '$<head>return report($<sink>, v)',
      );
    // A check that fails outside a `try` only ends that run.
    const calls = programs.map((_, index) => `runCatching { p${index}.main() }`).join('\n');
    const files = {
      'Main.kt': `fun main() = repeat(${RUNS}) {\n${calls}\n}`,
      ...Object.fromEntries(programs.map((text, index) => [`p${index}/App.kt`, reporting(text, index)])),
    };
    return runCompiled(programs.length, files, [
      ['kotlinc', '-J-XX:TieredStopAtLevel=1', '-nowarn', '-d', 'out', ...Object.keys(files)],
      ['kotlin', '-cp', 'out', 'MainKt'],
    ]);
  },
};
