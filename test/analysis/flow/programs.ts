// Small random programs, written in both languages, that can be run to see where marked values arrive.
import { execFileSync } from 'node:child_process';
import vm from 'node:vm';
import { TestProject } from '../../support/project';

export type Dialect = 'js' | 'py';
const [SOURCES, SINKS, HELPERS] = [3, 3, 3];
const range = (count: number) => Array.from({ length: count }, (_, index) => index);

/** Every variable keeps one sort of value, so that no program fails: text, list, record, box or function. */
const VARIABLES = { t: ['a', 'b', 'c'], l: ['l', 'm'], r: ['r', 's'], o: ['o', 'p'], f: ['f'] };
type Sort = keyof typeof VARIABLES;
type FileIr = [js: string, py: string];

/** `$t` is an expression of a sort and `@t` a variable of it; `$k` is a field, `$h` a helper and `$b` a block. */
const EXPRESSIONS: Record<Sort, FileIr[]> = {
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
const STATEMENTS: FileIr[] = [
  ...(['t', 't', 't', 'l', 'r', 'o', 'f'] as const).map((sort): FileIr => [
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

const LAST_STATEMENTS: FileIr[] = [['sink$n($t); sink$n($t); sink$n(@l);', 'sink$n($t); sink$n($t); sink$n(@l)']];
const FIRST_STATEMENTS: FileIr[] = [['@t = source$n(); @t = source$n();', '@t = source$n(); @t = source$n()']];

const LIBRARY: FileIr = [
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

export function generate(seed: number, dialect: Dialect): string {
  let state = seed * 7919 + 1;
  const below = (count: number) => Math.floor(((state = (state * 48271) % 2147483647) / 2147483647) * count);
  const oneOf = <T>(options: readonly T[]) => options[below(options.length)];
  const spell = ([js, py]: FileIr) => (dialect === 'js' ? js : py);
  const indent = (text: string) => `\n${text}`.replaceAll('\n', '\n  ');
  /** A function calls only the helpers before it. */
  let helpers = 0;

  const fill = (irs: FileIr[], depth: number): string => {
    const usable = irs.filter(([js]) => (helpers || !js.includes('$h')) && (depth < 2 || !js.includes('$b')));
    return spell(oneOf(usable)).replace(/([$@])([tlrofnkhb])/g, (_, sign: string, letter: string) => {
      if (letter === 'n') return `${below(SOURCES)}`;
      if (letter === 'k') return oneOf(['x', 'y']);
      if (letter === 'h') return `helper${below(helpers)}`;
      if (letter === 'b') return block(1 + below(2), depth + 1);
      const isVariable = sign === '@' || depth > 2 || below(3) < 1;
      return isVariable ? oneOf(VARIABLES[letter as Sort]) : fill(EXPRESSIONS[letter as Sort], depth + 1);
    });
  };
  const block = (count: number, depth: number) =>
    indent(
      range(count)
        .map(() => fill(STATEMENTS, depth))
        .join('\n'),
    );
  const define = (header: string, body: string) => spell([`function ${header} {${body}\n}`, `def ${header}:${body}`]);

  const locals = spell([
    "let b = '-', c = '-', m = ['-'], s = { x: '-', y: '-', items: ['-'] }, p = new Box('-', '-');",
    "b = c = '-'; m = ['-']; s = {'x': '-', 'y': '-', 'items': ['-']}; p = Box('-', '-')",
  ]);
  const functions = range(HELPERS).map((index) => {
    helpers = index;
    const body =
      indent(locals) +
      indent(fill(FIRST_STATEMENTS, 2)) +
      block(3 + below(4), 0) +
      indent(fill(LAST_STATEMENTS, 2)) +
      indent(`return ${fill(EXPRESSIONS.t, 1)}`);
    return define(`helper${index}(a, l, r, o, f)`, body);
  });
  const record = spell([
    "{ x: '-', y: '-', items: ['-'] }, new Box('-', '-')",
    "{'x': '-', 'y': '-', 'items': ['-']}, Box('-', '-')",
  ]);
  return [
    spell(LIBRARY),
    ...range(SOURCES).map((index) => define(`source${index}()`, indent(`return 'MARK${index}'`))),
    ...range(SINKS).map((index) => define(`sink${index}(v)`, indent("return '-'"))),
    ...functions,
    define(
      'main()',
      range(HELPERS)
        .map((index) => indent(`helper${index}('-', ['-'], ${record}, same)`))
        .join(''),
    ),
    '',
  ].join('\n');
}

const RUNS = 12;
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

/** For each program, the pairs "source sink" that its runs show. */
function run(programs: string[], dialect: Dialect): string[][] {
  if (dialect === 'py')
    return JSON.parse(
      execFileSync('python3', ['-c', PYTHON_RUNNER], { input: JSON.stringify(programs), encoding: 'utf8' }),
    );
  return programs.map((text) => {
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
  });
}

export interface Outcome {
  seed: number;
  source: string;
  sink: string;
  verdict: string;
  arrives: boolean;
}

/** Every source against every sink of each program: what we say, and what running it shows. */
export async function compareWithRuns(seeds: number[], dialect: Dialect): Promise<Outcome[]> {
  const programs = seeds.map((seed) => generate(seed, dialect));
  const runs = run(programs, dialect);
  const project = new TestProject({});
  const outcomes: Outcome[] = [];
  for (const [index, seed] of seeds.entries()) {
    project.write({ [`app.${dialect}`]: programs[index] });
    for (const from of range(SOURCES)) {
      for (const to of range(SINKS)) {
        const [source, sink] = [`source${from}`, `sink${to}`];
        const { verdict } = await project.engine.ask('flow', { source, sink });
        outcomes.push({ seed, source, sink, verdict, arrives: runs[index].includes(`${from} ${to}`) });
      }
    }
  }
  await project.engine.dispose();
  return outcomes;
}
