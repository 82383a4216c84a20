import { runCompiled } from './compiled';
import { range, RUNS, SINKS, SOURCES, type Dialect } from './generate';

/** In a template, `%a` is PHP's own variable `$a`. The generator gives its variables as bare letters. */
const withDollars = (code: string): string =>
  code.replaceAll('%', '$').replace(/(?<![\w$'>\\])[abclmrsopf](?![\w'])/g, '$$$&');

const LIBRARY = `
trait Holds { public $items = ['-']; function add($v) { $this->items[] = $v; } }
class Box {
  use Holds;
  static $shared = '-';
  static $turn = 0;
  function __construct(public $x, public $y) {}
  static function of($v): static { return new static($v, '-'); }
  function read() { return $this->x; }
  function write($v) { $this->x = $v; }
  function rewrite($v) { $this->write($v); }
  function __toString(): string { return $this->y; }
}
class Crate extends Box {
  function read() { return $this->y; }
  function write($v) { parent::add($v); }
}
class Loose {
  private $all = ['x' => '-', 'y' => '-'];
  function __get($name) { return $this->all[$name]; }
  function __set($name, $v) { $this->all[$name] = $v; }
  function __call($name, $args) { return $args[0]; }
}
function flip() { Box::$turn = (Box::$turn * 5 + 3) % 17; return Box::$turn % 2 == 0; }
function cut($v) { return substr($v, -200); }
function last($l) { return array_slice($l, -3); }
function same($v) { return $v; }
function swap($n, $x, $y) { return $n > 0 ? swap($n - 1, $y, $x) : $x; }
function put(&$to, $v) { $to = $v; }
function before($v) { static $kept = '-'; $old = $kept; $kept = $v; return $old; }
function loose($v) { $o = new Loose(); $o->x = $v; return $o; }
function second() { return func_get_args()[1]; }
function each_of($l) { foreach ($l as $v) yield $v; }
function fail($v) { if (flip()) throw new \\RuntimeException($v); }`;

const LOCALS = `$b = '-'; $c = '-'; $m = ['-']; $s = ['x' => '-', 'y' => '-']; $p = new Box('-', '-');`;

export const php: Dialect = {
  file: 'app.php',
  toolchain: ['php', '-r', 'exit(PHP_VERSION_ID >= 80100 ? 0 : 1);'],
  expressions: {
    t: [
      'source$n()',
      'source$n()',
      "'-'",
      'cut($t . $t)',
      'cut("<{@t}>")',
      '(flip() ? $t : $t)',
      '($t ?: $t)',
      '($l)[0]',
      "cut(implode('', $l))",
      "($r)['$k']",
      'array_values($r)[0]',
      '($o)->$k',
      '($o)->read()',
      '((string) $o)',
      'loose($t)->$k',
      "loose('-')->any($t)",
      'match (flip()) { true => $t, default => $t }',
      '($f)($t)',
      'call_user_func($f, $t)',
      'swap(1, y: $t, x: $t)',
      'second($t, $t)',
      'before($t)',
      '$h($t, $l, $r, $o, $f)',
      'Box::%shared',
    ],
    l: [
      '[$t]',
      '[$t, $t]',
      'last([...$l, $t])',
      'array_map($f, $l)',
      'last(($o)->items)',
      'array_reverse($l)',
      'same($l)',
    ],
    r: ["['x' => $t, 'y' => $t]", 'same($r)', "(['x' => $t] + $r)", 'array_merge($r, $r)'],
    o: ['new Box($t, $t)', 'Crate::of($t)', 'new Crate($t, $t)', 'same($o)', '(clone @o)'],
    f: ['(fn(%v) => %v)', '(fn(%v) => sink$n(%v))', 'sink$n(...)', "'trim'", '(fn(%v) => @t)', "[@o, 'read']"],
  },
  statements: [
    ...['t', 't', 't', 'l', 'r', 'o', 'f'].map((sort) => `@${sort} = $${sort};`),
    'sink$n($t);',
    'sink$n(@t);',
    'sink$n($l);',
    '@l[] = $t;',
    '@l[0] = $t;',
    'rsort(@l);',
    'array_unshift(@l, $t);',
    "@r['$k'] = $t;",
    "['x' => @t, 'y' => @t] = $r;",
    '@o->$k = $t;',
    '@o->items[] = $t;',
    '@o->rewrite($t);',
    'put(@t, $t);',
    "put(@r['$k'], $t);",
    'Box::%shared = $t;',
    '(function () use (&c) { c = source$n(); })();',
    'foreach (@l as &%item) { %item = $t; } unset(%item);',
    'if (flip()) {$b} elseif (flip()) {$b} else {$b}',
    'foreach (each_of(last($l)) as %each) { @t = %each; if (flip()) break; }',
    'do {$b\nif (flip()) break;$b} while (false);',
    'switch (flip()) { case true:$b\ncase false:$b\nbreak; default:$b }',
    'try {$b\nfail($t);$b} catch (\\RuntimeException %e) { @t = %e->getMessage(); }',
    'try {$b\nif (flip()) return $t;} finally {$b}',
  ],
  first: ['@t = source$n(); @t = source$n();'],
  last: ['sink$n($t); sink$n($t); sink$n(@l);'],
  program: (helpers) =>
    [
      '<?php',
      LIBRARY,
      ...range(SOURCES).map((index) => `function source${index}() { return 'MARK${index}'; }`),
      ...range(SINKS).map((index) => `function sink${index}($v) { return '-'; }`),
      ...helpers.map(
        ({ name, body, result }) =>
          `function ${name}($a, $l, $r, $o, $f) {\n  ${LOCALS}${withDollars(`${body}\n  return ${result};`)}\n}`,
      ),
      'function main() {',
      ...helpers.map(({ name }) => `  ${name}('-', ['-'], ['x' => '-', 'y' => '-'], new Box('-', '-'), same(...));`),
      '}\n',
    ].join('\n'),
  run: (programs) => {
    const reporting = (text: string, index: number) =>
      text
        .replace('<?php', `<?php namespace P${index};`)
        .replace(/(function sink(\d).*)return '-'/g, `$1return \\report(${index}, $2, $$v)`);
    const main = `<?php
      function report($program, $sink, $v) {
        for ($n = 0; $n < ${SOURCES}; $n++) if (str_contains(json_encode($v), "MARK$n")) echo "$program $n $sink\\n";
        return '-';
      }
      for ($p = 0; $p < ${programs.length}; $p++) {
        require "p$p.php";
        for ($i = 0; $i < ${RUNS}; $i++) "P$p\\\\main"();
      }`;
    const files = Object.fromEntries(programs.map((text, index) => [`p${index}.php`, reporting(text, index)]));
    return runCompiled(programs.length, { 'main.php': main, ...files }, [['php', 'main.php']]);
  },
};
