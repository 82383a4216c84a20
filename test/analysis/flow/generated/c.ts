import { runCompiled } from './compiled';
import { indent, range, RUNS, SINKS, SOURCES, type Dialect, type Helper } from './generate';

/** Each program is a file of its own in which everything is static, and one `main` runs them all. */
function runWith(compiler: string, extension: string, text: string): Dialect['run'] {
  const reporting = (program: string, index: number) =>
    program.replace('int main(void)', `void run${index}(void)`).replace(
      /(?<head>sink(?<sink>\d)\(.*)return "-";/g,
      `$<head>${range(SOURCES)
        .map((source) => `if (strstr(${text}, "MARK${source}")) puts("${index} ${source} $<sink>");`)
        .join(' ')} return "-";`,
    );
  return (programs) => {
    const each = (write: (index: number) => string) => range(programs.length).map(write).join('\n');
    const main = `${each((index) => `void run${index}(void);`)}
      int main(void) { for (int i = 0; i < ${RUNS}; i++) { ${each((index) => `run${index}();`)} } }`;
    // Templates make C++ slow to compile, so its programs share a file, each in a namespace.
    const files =
      extension === 'c'
        ? {
            'main.c': main,
            ...Object.fromEntries(programs.map((one, index) => [`p${index}.c`, reporting(one, index)])),
          }
        : {
            'main.cpp': `${CPP_HEADERS}${each((index) => `namespace p${index} {\n${reporting(programs[index], index)}\n}\nvoid run${index}(void) { p${index}::run${index}(); }`)}\n${main}`,
          };
    return runCompiled(programs.length, files, [[compiler, '-w', '-o', 'run', ...Object.keys(files)], ['./run']]);
  };
}

function programOf(library: string, text: string, parameters: string, locals: string, args: string) {
  return (helpers: Helper[]) =>
    [
      library,
      ...range(SOURCES).map((index) => `static ${text} source${index}(void) { return "MARK${index}"; }`),
      ...range(SINKS).map((index) => `static ${text} sink${index}(${text} v) { return "-"; }`),
      text === 'Text' ? 'static Text relay(Text v) { return sink0(v); }' : '',
      ...helpers.map(
        ({ name, body, result }) =>
          `static ${text} ${name}(${parameters}) {${indent(locals)}${body}\n  return ${result};\n}`,
      ),
      `int main(void) {${helpers.map(({ name }) => indent(`${name}(${args});`)).join('')}\n}`,
      '',
    ].join('\n');
}

const FLIP = 'static int turn;\nstatic int flip(void) { turn = (turn * 5 + 3) % 17; return turn % 2; }';

const C_LIBRARY = `#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
typedef const char *Text;
typedef Text (*Function)(Text);
typedef struct { Text x, y; } Record;
struct box { Text x, y; Text *items; Text (*read)(struct box *); };
#define SET(to, v) do { to = (v); } while (0)
#define FIRST(box) ((box)->x)
#define KEEP_A() (shared = a)
#define FOR_EACH(v, all) for (int at = 0; at < 2 && (v = (all)[at]); at++)
static Text shared = "-";
static Record common = {"-", "-"};
${FLIP}
static Text same(Text v) { return v; }
static Text swap(Text v) { static Text kept = "-"; Text old = kept; kept = v; return old; }
static Text join(Text x, Text y) { char *to = malloc(200); snprintf(to, 200, "%s%s", x, y); return to; }
static Text copy(Text v) { char *to = calloc(200, 1), *at = to; while (*v) *at++ = *v++; return to; }
static Text pick(int n, ...) { va_list all; Text v = "-"; va_start(all, n); while (n--) v = va_arg(all, Text); va_end(all); return v; }
static void set(Text *to, Text v) { *to = v; }
static Text *list(Text x, Text y) { Text *all = malloc(2 * sizeof *all); all[0] = x; *(all + 1) = y; return all; }
static Text read_y(struct box *box) { return box->y; }
static struct box *new_box(Text x, Text y) {
  struct box made = {x, y, list("-", "-"), read_y};
  return memcpy(malloc(sizeof made), &made, sizeof made);
}
static void *through(void *data) { return data; }
static Text read_box(struct box *box) { return box->read(box); }`;

export const c: Dialect = {
  file: 'main.c',
  toolchain: ['cc', '--version'],
  expressions: {
    t: [
      ...[
        'source$n()',
        'source$n()',
        '"-"',
        'join($t, $t)',
        'copy($t)',
        'swap($t)',
        'pick(2, $t, $t)',
        '$l[0]',
        '(*$l)',
      ],
      ...['$r.$k', '$o->$k', 'FIRST($o)', 'read_box($o)', '@f($t)', '(*@f)($t)', '(flip() ? $t : $t)', 'strdup($t)'],
      ...['$h($t, $l, $r, $o, $f)', 'shared'],
    ],
    l: ['list($t, $t)', '$o->items', '(flip() ? $l : $l)'],
    r: ['((Record){$t, $t})', '((Record){.y = $t, .x = $t})', 'common'],
    o: ['new_box($t, $t)', '(flip() ? $o : $o)'],
    f: ['same', 'swap', 'relay', '(&copy)'],
  },
  statements: [
    ...['t', 't', 't', 'l', 'r', 'o', 'f'].map((sort) => `@${sort} = $${sort};`),
    ...[
      'sink$n($t);',
      'sink$n(@t);',
      '@l[1] = $t;',
      '@r.$k = $t;',
      '@o->$k = $t;',
      '@o->items = @l;',
      '@o->items[0] = $t;',
    ],
    ...[
      '*@o = *$o;',
      'set(&@t, $t);',
      'set(&@o->$k, $t);',
      'set(&@r.$k, $t);',
      'set(@l + 1, $t);',
      'SET(@t, $t);',
      'KEEP_A();',
    ],
    ...['shared = $t;', 'common = $r;', '@o = through($o);', 'memmove(@l, $l, 2 * sizeof(Text));'],
    'if (flip()) {$b\n} else {$b\n}',
    '{ Text *kept = &@t;$b\nsink$n(*kept); }',
    'FOR_EACH(@t, @l) {$b\nif (flip()) break;$b\n}',
    'switch (flip() + flip()) {\ncase 0:;$b\ncase 1:;$b\nbreak;\ndefault:;$b\n}',
    '#ifdef NEVER\n;$b\n#else\n;$b\n#endif\n;',
  ],
  first: ['@t = source$n(); @t = source$n();'],
  last: ['sink$n($t); sink$n($t); sink$n(@l[0]);'],
  program: programOf(
    C_LIBRARY,
    'Text',
    'Text a, Text *l, Record r, struct box *o, Function f',
    'Text b = "-", c = "-", *m = list("-", "-"); Record s = {"-", "-"}; struct box *p = new_box("-", "-");',
    '"-", list("-", "-"), common, new_box("-", "-"), same',
  ),
  run: runWith('cc', 'c', 'v'),
};

const CPP_HEADERS = 'cstdio cstring functional map memory sstream stdexcept string vector'.replace(
  /(\w+) ?/g,
  '#include <$1>\n',
);

const CPP_LIBRARY = `using std::string;
using List = std::vector<string>;
using Record = std::map<string, string>;
using Function = std::function<string(string)>;
struct Box {
  Box(string x, string y);
  virtual string read() const { return x; }
  Box& operator<<(const string& v) { y = v; return *this; }
  string& operator[](int) { return x; }
  string x, y;
  List items{"-"};
};
Box::Box(string x, string y) : x(std::move(x)), y(y) {}
struct Crate : Box { Crate(string v) : Box("-", v) {} string read() const override { return this->y; } };
struct View { explicit View(const string& of) : of_(of) {} string operator()() const { return of_; } const string& of_; };
struct Pair { string x, y; };
using Pointer = std::shared_ptr<Box>;
namespace store { static string shared = "-"; }
${FLIP}
static string cut(string v) { return v.size() > 200 ? v.substr(v.size() - 200) : v; }
template <class T> T same(T v) { return v; }
static void set(string& to, const string& v) { to = v; }
static void fail(string v) { if (flip()) throw std::runtime_error(v); }
static Function constant(string v) { return [v](string) { return v; }; }
static string build(string x, string y) { std::ostringstream out; out << x << y; return cut(out.str()); }`;

export const cpp: Dialect = {
  file: 'main.cpp',
  toolchain: ['c++', '--version'],
  expressions: {
    t: [
      ...[
        'source$n()',
        'source$n()',
        'string("-")',
        'cut($t + $t)',
        'build($t, $t)',
        'string($l[0])',
        'string($l.back())',
      ],
      ...[
        'string($r["$k"])',
        'string($o->$k)',
        '$o->read()',
        'string((*$o)[0])',
        'Crate($t).read()',
        '(Pair{$t, $t}).$k',
      ],
      ...['@f($t)', 'same($t)', '$h($t, $l, $r, $o, $f)', 'store::shared'],
    ],
    l: ['(List{$t})', '(List{$t, $t})', 'List($o->items)', 'same($l)'],
    r: ['(Record{{"x", $t}, {"y", $t}})', 'same($r)'],
    o: ['std::make_shared<Box>($t, $t)', 'Pointer(new Crate($t))', 'same($o)'],
    f: [
      'Function([](string v) { return v; })',
      'Function([=](string) { return @t; })',
      'Function(sink$n)',
      'constant($t)',
    ],
  },
  statements: [
    ...['t', 't', 't', 'l', 'r', 'o', 'f'].map((sort) => `@${sort} = $${sort};`),
    ...['sink$n($t);', 'sink$n(@t);', '@l.push_back($t);', '@l[0] = $t;', '@r["$k"] = $t;', '@r.emplace("$k", $t);'],
    ...[
      '@o->$k = $t;',
      '@o->items = @l;',
      '*@o << $t;',
      '(*@o)[0] = $t;',
      '*@o = *$o;',
      'set(@t, $t);',
      'set(@o->$k, $t);',
    ],
    ...['std::swap(@t, @t);', '@t.assign($t);', '@t += cut($t); ', 'store::shared = $t;'],
    'if (flip()) {$b\n} else {$b\n}',
    '{ string& kept = @t;$b\nsink$n(kept); kept = $t; }',
    '{ View view(@t);$b\nsink$n(view()); }',
    'for (auto& each : @l) each = cut(each + source$n());',
    'for (const auto& [key, value] : @r) sink$n(value);',
    '[&] {$b\n}();',
    'try {$b\nfail($t);$b\n} catch (const std::exception& e) { @t = e.what(); }',
  ],
  first: ['@t = source$n(); @t = source$n();'],
  last: ['sink$n($t); sink$n($t); sink$n(@l[0]);'],
  program: programOf(
    CPP_LIBRARY,
    'string',
    'string a, List l, Record r, Pointer o, Function f',
    'string b = "-", c = "-"; List m{"-"}; Record s; Pointer p = std::make_shared<Box>("-", "-");',
    '"-", List{"-"}, Record{}, std::make_shared<Box>("-", "-"), cut',
  ),
  run: runWith('c++', 'cpp', 'v.c_str()'),
};
