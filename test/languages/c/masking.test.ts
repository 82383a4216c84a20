// Each sample holds a kind of macro that the grammar cannot read. It must parse, and lose no declaration and no call.
import assert from 'node:assert/strict';
import { extractFile } from '../../../src/languages/extract';
import { sharedParser } from '../../support/project';

type Sample = [source: string, symbols: string, calls?: string];

const C: Record<string, Sample> = {
  'before a declaration': ['static INLINE cart_t *API make(void) { return go(); }', 'make', 'go'],
  'in lower case': ['static __always_inline int printflike(1, 2) say(const char *text, ...);', 'say'],
  'after a declarator': ['void stop(int code) NORETURN NONNULL(1); int size GUARDED_BY(lock) = 1;', 'stop size'],
  'around a result': ['API(int) count(void);\nAPI(char *)\nname(int id) { return 0; }', 'count name'],
  'in parameters': ['int f(IN cart_t *a, int UNUSED(b), __unused struct s *c, int (CALL *d)(int)) {}', 'f'],
  'around parameters': ['int sum PROTO((int a, int b));', 'sum'],
  'as a type': ['struct queue { LIST_HEAD(, item) items; int size; };', 'queue queue.items queue.size'],
  'without a semicolon': ['BEGIN_DECLS\nGENERATE(tree, node)\nint f(void);\nEND_DECLS', 'f', 'GENERATE'],
  'in the head of a struct': ['struct PACKED point { int x; } ALIGNED(8);', 'point point.x'],
  'among enumerators': ['enum kind { A DEPRECATED = 1, KINDS(AS_ENUM) B, };', 'kind kind.A kind.B', 'KINDS'],
  'as a loop': ['void f(void) { FOREACH(a, b) { go(); } list_for_each(a, b) if (a) stop(); }', 'f', 'FOREACH go stop'],
  'as a statement': ['void f(void) {\n  BEGIN_UNLOCKED\n  go();\n  TRACE(1)\n  stop();\n}', 'f', 'go TRACE stop'],
  'with a type as an argument': ['void f(void) { go(va_arg(list, struct cart *), CHECK(a, <, b)); }', 'f', 'go CHECK'],
  'in a string': ['char *text = PREFIX "%" PRIu64 " of " STR(MAX);', 'text', 'STR'],
  'after a number': ['int size = 64 KB;', 'size'],
  'in a list': ['struct def all[] = {\n  OPEN_DEF\n  CLOSE_DEF(1)\n  { 0 }\n};', 'all', 'CLOSE_DEF'],
  'a linkage block under a condition': [
    '#ifdef __cplusplus\nextern "C" {\n#endif\nint f(void);\n#ifdef __cplusplus\n}\n#endif',
    'f',
  ],
  'a head in each branch': [
    '#if A\nint g(void) {}\nint f(long a) {\n#else\nint f(int a) {\n#endif\n  go();\n}',
    'g f',
    'go',
  ],
  'a condition in each branch': [
    'void f(void) {\n#if A\n  if (one()) {\n#else\n  if (two()) {\n#endif\n  }\n}',
    'f',
    'one two',
  ],
  'a value in each branch': ['int a =\n#if A\n  one()\n#else\n  two()\n#endif\n;', 'a', 'one two'],
  'an old-style definition': ['int sum(a, b) int a; char *b; { return go(a); }', 'sum', 'go'],
  'keywords of C++ as names': ['int new(struct class *this) { int template = delete(this); }', 'new', 'delete'],
  'extensions of GCC': [
    'void f(int a) { typeof(a) b; asm volatile("" ::: "memory"); switch (a) { case 1 ... 3: go(); } end: }',
    'f',
    'go',
  ],
};

const CPP: Record<string, Sample> = {
  'in the head of a class': ['class API Cart final : public Base { API Cart(); };', 'Cart Cart.Cart'],
  'in the body of a class': [
    'class Cart {\n  Q_OBJECT\n  NO_COPY(Cart)\npublic slots:\n  void add() LOCKS(mutex_);\nsignals:\n  void full();\n};',
    'Cart Cart.add Cart.full',
  ],
  'around a namespace': ['BEGIN_NAMESPACE\nnamespace shop VISIBLE(default) { int f(); }\nEND_NAMESPACE', 'f'],
  'before a template': ['DISABLE_WARNING(1)\ntemplate <class T> CONSTEXPR T same(T a) NOEXCEPT { return a; }', 'same'],
  'that starts a test': [
    'TEST(Cart, Sums) { go(); }\nTEST_CASE("adds up", "[cart]") { SECTION("once") { stop(); } }',
    'Cart.Sums adds up',
    'go stop',
  ],
  'that declares in an argument': ['void f() { ASSIGN_OR_RETURN(Cart cart, load()); }', 'f', 'load'],
  'pointers to members': ['void f(int Cart::*field, Cart *cart) { (cart->*pick())(); }', 'f', 'pick'],
  'an array of pointers, and a sequence': ['void f() { a = new Cart*[size()]; go((a = b, c)); }', 'f', 'size go'],
  'an object that looks like a prototype': ['void f() { Lock lock(mutex()); Lock other(name(a), b); }', 'f', 'name'],
  'an explicit instantiation': ['extern template class Cart<int>;\nint f();', 'f'],
};

async function read(path: string, source: string) {
  const facts = await extractFile(await sharedParser(), path, `${source}\n`);
  const callees = facts.references.flatMap(({ expression }) => (expression.kind === 'call' ? expression.callee : []));
  return {
    errors: facts.blindSpots.filter(({ kind }) => kind === 'syntaxError').length,
    symbols: facts.symbols.slice(1).map(({ id }) => id.slice(path.length + 1)),
    calls: callees.flatMap((callee) => (callee.kind === 'name' ? callee.name : [])),
  };
}

describe('macros and conditions that a grammar cannot read', () => {
  for (const [path, samples] of Object.entries({ 'a.c': C, 'a.cpp': CPP })) {
    for (const [kind, [source, symbols, calls]] of Object.entries(samples)) {
      it(`${path}: ${kind}`, async () => {
        const found = await read(path, source);
        assert.equal(found.errors, 0);
        assert.equal(found.symbols.join(' '), symbols);
        assert.deepEqual(calls?.split(' ').filter((name) => !found.calls.includes(name)) ?? [], []);
      });
    }
  }

  it('do not hide a real error', async () => {
    for (const source of ['void f(void) { go()\n stop(); }', 'void f(void) { if (a) { go(); }', 'int a = ;'])
      assert.notEqual((await read('a.c', source)).errors, 0, source);
  });
});
