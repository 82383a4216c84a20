import { execFileSync } from 'node:child_process';
import { indent, range, RUNS, SINKS, SOURCES, type Dialect } from './generate';

const LIBRARY = `$shared = '-'
$turn = 0
def flip
  $turn = ($turn * 5 + 3) % 17
  $turn.even?
end
def cut(v) = v.size > 200 ? v[-200..] : v
def same(v) = v
def share(v)
  $shared = v
end
def pick(x, y) = y
def named(x:, y: '-') = y
def option(options) = options[:x]
def apply(v) = yield(v)
def relay(v, &block) = apply(v, &block)
def constant(v) = ->(w) { v }
def check(v)
  raise ArgumentError, v if flip
end
def first_of(list)
  list.each { |v| return v if flip }
  '-'
end
module Both
  def both = cut(x + y)
end
class Box
  include Both
  attr_accessor :x, :y, :items
  def initialize(x, y)
    @x = x
    @y = y
    @items = ['-']
  end
  def read = @x
  def write(v)
    @x = v
  end
end
class Crate < Box
  def initialize(x, y) = super
  def read = @y
  def write(v) = @items << v
end
Pair = Struct.new(:x, :y)
COMMON = Box.new('-', '-')`;

const RUNNER = `
require 'json'
results = JSON.parse($stdin.read).map do |text|
  reader, writer = IO.pipe
  Process.wait(fork do
    seen = {}
    eval(text, TOPLEVEL_BINDING)
    $VERBOSE = nil
    ${SINKS}.times { |k| Object.define_method("sink#{k}") { |v| v.to_s.scan(/MARK(\\d)/) { |(n)| seen["#{n} #{k}"] = true }; '-' } }
    ${RUNS}.times { main }
    writer.puts seen.keys.to_json
  end)
  writer.close
  JSON.parse(reader.read)
end
puts results.to_json`;

const define = (header: string, body: string) => `def ${header}${body}\nend`;
const LOCALS = "b = c = '-'; m = ['-']; s = { x: '-', y: '-', items: ['-'] }; p = Box.new('-', '-')";

export const ruby: Dialect = {
  file: 'app.rb',
  toolchain: ['ruby', '-e', 'def endless = 1'],
  expressions: {
    t: [
      'source$n',
      'source$n',
      "'-'",
      'cut($t + $t)',
      'cut("<#{@t}>")',
      '(flip ? $t : $t)',
      '(if flip then $t else $t end)',
      '$l[0]',
      '$l.last',
      'cut($l.join)',
      'first_of($l)',
      '$r[:$k]',
      '$r.fetch(:$k)',
      '$o.$k',
      '$o.read',
      '$o.send(:read)',
      '$o.both',
      'Pair.new($t, $t).$k',
      '@f.call($t)',
      '@f.($t)',
      'apply($t, &$f)',
      'relay($t) { |v| flip ? v : @t }',
      'pick(*[$t, $t])',
      'named(x: $t, y: $t)',
      'option(x: $t, y: $t)',
      '(check($t) || $t rescue $t)',
      '$h($t, $l, $r, $o, $f)',
      '$shared',
    ],
    l: [
      '[$t]',
      '[$t, $t]',
      '($l + [$t]).last(3)',
      '[*$l.last(2), $t]',
      '$l.last(3).map(&$f)',
      '$l.last(3).map { |v| cut(v + @t) }',
      '$l.last(3).map(&:upcase)',
      '$l.last(3).each_with_object([]) { |v, all| all << v }',
      '$r[:items]',
      '$o.items',
      'same($l)',
    ],
    r: ['({ x: $t, y: $t, items: $l })', '({ **$r, $k: $t })', '$r.merge($k: $t)', 'same($r)', '[$r].pop'],
    o: ['Box.new($t, $t)', 'Crate.new($t, $t)', 'same($o)', 'COMMON'],
    f: ['->(v) { v }', 'lambda { |v| @t }', 'constant($t)', 'proc { |v| sink$n(v) }', 'method(:same)'],
  },
  statements: [
    ...['t', 't', 't', 'l', 'r', 'o', 'f'].map((sort) => `@${sort} = $${sort}`),
    'sink$n($t)',
    'sink$n(@t)',
    'sink$n($l)',
    '@l << $t',
    '@l.push($t)',
    '@l.reverse!',
    '@r[:$k] = $t',
    '@r[:items] = $l',
    '@o.$k = $t',
    '@o.items << $t',
    '@o.items = @l',
    '@o.write($t)',
    '@t, @t = $t, $t',
    '@t = $t unless flip',
    'share($t)',
    'if flip$b\nelse$b\nend',
    'case $r\nin { $k: v } if flip\n  @t = v\nelse$b\nend',
    '$l.last(2).each do |v|\n  @t = v$b\n  break if flip$b\nend',
    '[[$t, $t]].each { |v, w| @t = w }',
    'for @t in $l.last(2)$b\n  next if flip$b\nend',
    'begin$b\n  check($t)$b\nrescue ArgumentError => e\n  @t = e.message\nend',
    'begin$b\n  return $t if flip\nensure$b\nend',
  ],
  first: ['@t = source$n; @t = source$n'],
  last: ['sink$n($t); sink$n($t); sink$n(@l)'],
  program: (helpers) =>
    [
      LIBRARY,
      ...range(SOURCES).map((index) => `def source${index} = 'MARK${index}'`),
      ...range(SINKS).map((index) => `def sink${index}(v) = '-'`),
      ...helpers.map(({ name, body, result }) =>
        define(`${name}(a, l, r, o, f)`, indent(LOCALS) + body + indent(result)),
      ),
      define(
        'main',
        helpers
          .map(({ name }) =>
            indent(`${name}('-', ['-'], { x: '-', y: '-', items: ['-'] }, Box.new('-', '-'), ->(v) { v })`),
          )
          .join(''),
      ),
      '',
    ].join('\n'),
  run: (programs) =>
    JSON.parse(execFileSync('ruby', ['-W0', '-e', RUNNER], { input: JSON.stringify(programs), encoding: 'utf8' })),
};
