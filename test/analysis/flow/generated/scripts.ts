// JavaScript and Python, whose programs are the same line by line.
import { execFileSync } from 'node:child_process';
import vm from 'node:vm';
import { indent, range, RUNS, SINKS, SOURCES, type Dialect, type Sort } from './generate';

type Pair = [js: string, py: string];

const EXPRESSIONS: Record<Sort, Pair[]> = {
  t: [
    ['source$n()', 'source$n()'],
    ['source$n()', 'source$n()'],
    ["'-'", "'-'"],
    ['cut($t + $t)', 'cut($t + $t)'],
    ['`<${@t}>`', 'f"<{@t}>"'],
    ['(flip() ? $t : $t)', '($t if flip() else $t)'],
    ['$l[0]', '$l[0]'],
    ['$l.at(-1)', '$l[-1]'],
    ["cut($l.join(''))", "cut(''.join($l))"],
    ['$r.$k', "$r['$k']"],
    ['$o.$k', '$o.$k'],
    ['$o.read()', '$o.read()'],
    ['$o.both', '$o.both'],
    ['@f($t)', '@f($t)'],
    ['apply($f, $t)', 'apply($f, v=$t)'],
    ['pick(...[$t, $t])', 'pick(*($t, $t))'],
    ['swap(1, $t, $t)', "swap(1, **{'y': $t, 'x': $t})"],
    ['$h($t, $l, $r, $o, $f)', '$h($t, $l, $r, $o, $f)'],
    ['shared', 'shared'],
  ],
  l: [
    ['[$t]', '[$t]'],
    ['[$t, $t]', '[$t, $t]'],
    ['[...$l, $t].slice(-3)', '($l + [$t])[-3:]'],
    ['$l.slice(-3).map($f)', 'list(map($f, $l[-3:]))'],
    ['[...twice($t)]', '[v for v in twice($t)]'],
    ['$r.items', "$r['items']"],
    ['$o.items', '$o.items'],
    ['same($l)', 'same($l)'],
  ],
  r: [
    ['({ x: $t, y: $t, items: $l })', "{'x': $t, 'y': $t, 'items': $l}"],
    ['({ ...$r, $k: $t })', "{**$r, '$k': $t}"],
    ['same($r)', 'same($r)'],
    ['[$r].pop()', '[$r].pop()'],
  ],
  o: [
    ['new Box($t, $t)', 'Box($t, y=$t)'],
    ['new Crate($t, $t)', 'Crate($t, $t)'],
    ['same($o)', 'same($o)'],
    ['common', 'common'],
  ],
  f: [
    ['((v) => v)', '(lambda v: v)'],
    ['((v) => @t)', '(lambda v: @t)'],
    ['constant($t)', 'constant($t)'],
    ['((v) => sink$n(v))', '(lambda v: sink$n(v))'],
    ['same', 'same'],
  ],
};
const STATEMENTS: Pair[] = [
  ...(['t', 't', 't', 'l', 'r', 'o', 'f'] as const).map((sort): Pair => [
    `@${sort} = $${sort};`,
    `@${sort} = $${sort}`,
  ]),
  ['sink$n($t);', 'sink$n($t)'],
  ['sink$n(@t);', 'sink$n(@t)'],
  ['sink$n($l);', 'sink$n($l)'],
  ['@l.push($t);', '@l.append($t)'],
  ['@l.reverse();', '@l.reverse()'],
  ['@r.$k = $t;', "@r['$k'] = $t"],
  ['@r.items = $l;', "@r['items'] = $l"],
  ['@o.$k = $t;', '@o.$k = $t'],
  ['@o.items.push($t);', '@o.items.append($t)'],
  ['@r.items.push($t);', "@r['items'].append($t)"],
  ['@o.items = @l;', '@o.items = @l'],
  ['@o.write($t);', '@o.write($t)'],
  ['[@t, @t] = [$t, $t];', '@t, @t = $t, $t'],
  ['share($t);', 'share($t)'],
  ['if (flip()) {$b} else {$b}', 'if flip():$b\nelse:$b'],
  ['for (@t of $l.slice(-2)) {$b\nif (flip()) break;$b}', 'for @t in $l[-2:]:$b\n  if flip(): break$b'],
  [
    'try {$b\nfail($t);$b} catch (e) { @t = e.message; }',
    'try:$b\n  fail($t)$b\nexcept ValueError as e:\n  @t = str(e)',
  ],
  ['try {$b\nif (flip()) return $t;} finally {$b}', 'try:$b\n  if flip(): return $t\nfinally:$b'],
];

const LAST_STATEMENTS: Pair[] = [['sink$n($t); sink$n($t); sink$n(@l);', 'sink$n($t); sink$n($t); sink$n(@l)']];
const FIRST_STATEMENTS: Pair[] = [['@t = source$n(); @t = source$n();', '@t = source$n(); @t = source$n()']];

const LIBRARY: Pair = [
  `let shared = '-', turn = 0;
function flip() { turn = (turn * 5 + 3) % 17; return turn % 2 === 0; }
function cut(v) { return v.slice(-200); }
function same(v) { return v; }
function share(v) { shared = v; }
function pick(x, y) { return y; }
function swap(n, x, y) { return n ? swap(n - 1, y, x) : x; }
function apply(g, v) { return g(v); }
function constant(v) { return (w) => v; }
function fail(v) { if (flip()) throw new Error(v); }
function* twice(v) { yield v; yield v; }
class Box {
  constructor(x, y) { this.x = x; this.y = y; this.items = ['-']; }
  read() { return this.x; }
  write(v) { this.x = v; }
  get both() { return cut(this.x + this.y); }
}
class Crate extends Box { read() { return this.y; } write(v) { this.items.push(v); } }
const common = new Box('-', '-');`,
  `shared = '-'
turn = 0
def flip():
  global turn
  turn = (turn * 5 + 3) % 17
  return turn % 2 == 0
def cut(v): return v[-200:]
def same(v): return v
def share(v):
  global shared
  shared = v
def pick(x, y): return y
def swap(n, x, y): return swap(n - 1, y, x) if n else x
def apply(g, v): return g(v)
def constant(v): return lambda w: v
def fail(v):
  if flip(): raise ValueError(v)
def twice(v):
  yield v
  yield v
class Box:
  def __init__(self, x, y):
    self.x = x; self.y = y; self.items = ['-']
  def read(self): return self.x
  def write(self, v): self.x = v
  @property
  def both(self): return cut(self.x + self.y)
class Crate(Box):
  def read(self): return self.y
  def write(self, v): self.items.append(v)
common = Box('-', '-')`,
];

const LOCALS: Pair = [
  "let b = '-', c = '-', m = ['-'], s = { x: '-', y: '-', items: ['-'] }, p = new Box('-', '-');",
  "b = c = '-'; m = ['-']; s = {'x': '-', 'y': '-', 'items': ['-']}; p = Box('-', '-')",
];
const RECORD_AND_BOX: Pair = [
  "{ x: '-', y: '-', items: ['-'] }, new Box('-', '-')",
  "{'x': '-', 'y': '-', 'items': ['-']}, Box('-', '-')",
];

function spelled(side: 0 | 1): Omit<Dialect, 'file' | 'toolchain' | 'run'> {
  const all = (pairs: Pair[]) => pairs.map((pair) => pair[side]);
  const define = (header: string, body: string) => [`function ${header} {${body}\n}`, `def ${header}:${body}`][side];
  const { t, l, r, o, f } = EXPRESSIONS;
  return {
    expressions: { t: all(t), l: all(l), r: all(r), o: all(o), f: all(f) },
    statements: all(STATEMENTS),
    first: all(FIRST_STATEMENTS),
    last: all(LAST_STATEMENTS),
    program: (helpers) =>
      [
        LIBRARY[side],
        ...range(SOURCES).map((index) => define(`source${index}()`, indent(`return 'MARK${index}'`))),
        ...range(SINKS).map((index) => define(`sink${index}(v)`, indent("return '-'"))),
        ...helpers.map(({ name, body, result }) =>
          define(`${name}(a, l, r, o, f)`, indent(LOCALS[side]) + body + indent(`return ${result}`)),
        ),
        define(
          'main()',
          helpers.map(({ name }) => indent(`${name}('-', ['-'], ${RECORD_AND_BOX[side]}, same)`)).join(''),
        ),
        '',
      ].join('\n'),
  };
}

const PYTHON_RUNNER = `
import json, re, sys
results = []
for text in json.load(sys.stdin):
    seen, program = set(), {}
    exec(text, program)
    for k in range(${SINKS}):
        program[f'sink{k}'] = lambda v, k=k: seen.update(f'{n} {k}' for n in re.findall(r'MARK(\\d)', str(v))) or '-'
    for _ in range(${RUNS}): program['main']()
    results.append(sorted(seen))
print(json.dumps(results))`;

export const py: Dialect = {
  ...spelled(1),
  file: 'app.py',
  toolchain: ['python3', '--version'],
  run: (programs) =>
    JSON.parse(execFileSync('python3', ['-c', PYTHON_RUNNER], { input: JSON.stringify(programs), encoding: 'utf8' })),
};

export const js: Dialect = {
  ...spelled(0),
  file: 'app.js',
  toolchain: [process.execPath, '--version'],
  run: (programs) =>
    programs.map((text) => {
      const seen = new Set<string>();
      const program = vm.createContext({});
      vm.runInContext(text, program);
      for (const sink of range(SINKS)) {
        program[`sink${sink}`] = (value: unknown) => {
          for (const [, source] of String(value).matchAll(/MARK(\d)/g)) seen.add(`${source} ${sink}`);
          return '-';
        };
      }
      range(RUNS).forEach(() => program.main());
      return [...seen];
    }),
};
