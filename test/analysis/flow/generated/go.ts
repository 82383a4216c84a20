import { runCompiled } from './compiled';
import { indent, range, RUNS, SINKS, SOURCES, type Dialect } from './generate';

const LIBRARY = `package main

import (
  "errors"
  "fmt"
  "strings"
)

var shared, turn = "-", 0
var common = newBox("-", "-")

type Record = map[string]string
type Reader interface{ read() string }
type Box struct {
  x, y  string
  items []string
}
type Crate struct{ *Box }

func newBox(x, y string) *Box { return &Box{x: x, y: y, items: []string{"-"}} }
func (b Box) read() string { return b.x }
func (b *Box) write(v string) { b.x = v }
func (c Crate) read() string { return c.y }
func flip() bool { turn = (turn*5 + 3) % 17; return turn%2 == 0 }
func cut(v string) string { if len(v) > 200 { return v[len(v)-200:] }; return v }
func last(l []string) []string { if len(l) > 3 { return l[len(l)-3:] }; return l }
func same[T any](v T) T { return v }
func share(v string) { shared = v }
func pick(all ...string) string { return all[len(all)-1] }
func pair(x, y string) (string, string) { return y, x }
func second(x, y string) string { return y }
func swap(n int, x, y string) (v string) { if n > 0 { return swap(n-1, y, x) }; v = x; return }
func apply(g func(string) string, v string) string { return g(v) }
func constant(v string) func(string) string { return func(string) string { return v } }
func set(to *string, v string) { *to = v }
func check(v string) (string, error) { if flip() { return "-", errors.New(v) }; return "-", nil }
func fail(v string) { if flip() { panic(v) } }
func relay(v string) string { c := make(chan string); go func() { c <- v }(); return <-c }
func build(x, y string) string { var b strings.Builder; b.WriteString(x); fmt.Fprint(&b, y); return cut(b.String()) }`;

const LOCALS = `b, c, m, s, p := "-", "-", []string{"-"}, Record{}, newBox("-", "-")
_, _, _, _, _ = b, c, m, s, p`;

const REPORTER = `
func report(sink int, v any) string {
  for source := 0; source < ${SOURCES}; source++ {
    if strings.Contains(fmt.Sprint(v), fmt.Sprint("MARK", source)) { fmt.Println(Index, source, sink) }
  }
  return "-"
}`;

export const go: Dialect = {
  file: 'main.go',
  toolchain: ['go', 'version'],
  expressions: {
    t: [
      'source$n()',
      'source$n()',
      '"-"',
      'cut($t + $t)',
      'cut(fmt.Sprintf("<%s>", $t))',
      '$l[0]',
      'cut(strings.Join($l, ""))',
      '$r["$k"]',
      '$o.$k',
      '$o.read()',
      'Reader(Crate{$o}).read()',
      '(Crate{Box: $o}).$k',
      '@f($t)',
      'apply($f, $t)',
      'pick($t, $t)',
      'pick($l...)',
      'second(pair($t, $t))',
      'swap(1, $t, $t)',
      'relay($t)',
      'build($t, $t)',
      'string([]byte($t))',
      '$h($t, $l, $r, $o, $f)',
      'shared',
    ],
    l: [
      '[]string{$t}',
      '[]string{$t, $t}',
      'last(append($l, $t))',
      'last(append($l[:1], $l...))',
      '$o.items',
      'same($l)',
    ],
    r: ['(Record{"x": $t, "y": $t})', 'same($r)', '[]map[string]string{$r}[0]'],
    o: ['newBox($t, $t)', '(&Box{$t, $t, $l})', '[]*Box{{y: $t, items: $l}}[0]', 'same($o)', 'common'],
    f: [
      'func(v string) string { return v }',
      'func(v string) string { return @t }',
      'func(v string) string { return sink$n(v) }',
      'constant($t)',
      'same[string]',
    ],
  },
  statements: [
    ...['t', 't', 't', 'l', 'r', 'o', 'f'].map((sort) => `@${sort} = $${sort}`),
    'sink$n($t)',
    'sink$n(@t)',
    'sink$n($l)',
    '@l = last(append(@l, $t))',
    '@l[0] = $t',
    'copy(@l, $l)',
    '@r["$k"] = $t',
    '@o.$k = $t',
    '@o.items = @l',
    '@o.items[0] = $t',
    '@o.write($t)',
    '*@o = *$o',
    '@t, @t = pair($t, $t)',
    'set(&@t, $t)',
    'set(&@o.$k, $t)',
    'set(&@l[0], $t)',
    'share($t)',
    'if flip() {$b\n} else {$b\n}',
    'if _, err := check($t); err != nil { @t = err.Error() }',
    '{ a := $t; sink$n(a)$b\n}',
    'for _, @t = range (last($l)) {$b\nif flip() { break }$b\n}',
    'switch {\ncase flip():$b\nfallthrough\ncase flip():$b\ndefault:$b\n}',
    'func() {\ndefer func() { if e := recover(); e != nil { @t = e.(string) } }()$b\nfail($t)$b\n}()',
    'func() {\ndefer func() {$b\n}()$b\n}()',
  ],
  first: ['@t = source$n(); @t = source$n()'],
  last: ['sink$n($t); sink$n($t); sink$n(@l)'],
  program: (helpers) =>
    [
      LIBRARY,
      ...range(SOURCES).map((index) => `func source${index}() string { return "MARK${index}" }`),
      ...range(SINKS).map((index) => `func sink${index}(v any) string { return "-" }`),
      ...helpers.map(
        ({ name, body, result }) =>
          `func ${name}(a string, l []string, r Record, o *Box, f func(string) string) string {${indent(LOCALS)}${body}\n  return ${result}\n}`,
      ),
      `func main() {${helpers.map(({ name }) => indent(`${name}("-", []string{"-"}, Record{}, newBox("-", "-"), same[string])`)).join('')}\n}`,
      '',
    ].join('\n'),
  run: (programs) => {
    const reporting = (text: string, index: number) =>
      text
        .replace('package main', `package p${index}`)
        .replace('func main()', `const Index = ${index}${REPORTER}\nfunc Run()`)
        .replace(/(?<head>func sink(?<sink>\d).*)return "-"/g, '$<head>return report($<sink>, v)');
    const imports = programs.map((_, index) => `import "app/p${index}"\n`).join('');
    const calls = programs.map((_, index) => `p${index}.Run()\n`).join('');
    const files = {
      'go.mod': 'module app\ngo 1.18\n',
      'main.go': `package main\n${imports}func main() {\nfor i := 0; i < ${RUNS}; i++ {\n${calls}}\n}\n`,
      ...Object.fromEntries(programs.map((text, index) => [`p${index}/p.go`, reporting(text, index)])),
    };
    return runCompiled(programs.length, files, [['go', 'run', '-gcflags=-N -l', '.']]);
  },
};
