import assert from 'node:assert/strict';
import { maskSource } from '../../../src/secrets/mask';
import { brokenIn, changesIn, nodesIn, review } from '../../analysis/changes/support';
import { TestProject, type Files } from '../../support/project';
import { checkUpdates } from '../support';

const HEADER = `#ifndef CART_H
#define CART_H
#define TAX 19
struct cart { int items; int rebate; };
int total(struct cart *cart);
int sum(int a, int b);
#endif
`;
const CART = `#include "cart.h"
int sum(int a, int b) { return a + b; }
#ifdef FAST
int total(struct cart *cart) { return sum(cart->items, TAX); }
#endif
`;
const SHOP = {
  'cart.h': HEADER,
  'cart.c': CART,
  'pay.c': `#include "cart.h"
int pay(struct cart *cart) {
  total(cart);
  sum(cart->rebate,
      TAX);
#ifdef TAX
  return 1;
#endif
}
`,
};
const withHeader = (from: string, to: string) => review(SHOP, { 'cart.h': HEADER.replace(from, to) });
const withCart = (from: string | RegExp, to: string) => review(SHOP, { 'cart.c': CART.replace(from, to) });
const impact = (files: Files, target: string) =>
  new TestProject(files).engine.ask('impact', { targets: [target], depth: 4 });
const gapsOf = async (files: Files, target: string) => JSON.stringify((await impact(files, target)).gaps);

describe('C and C++ changes', () => {
  it('sees nothing in comments and layout', async () => {
    const text = CART.replace('{ return a + b; }', '\n{\n  /* Why. */\n  return a\n    + b;\n}').replace(
      '#ifdef',
      '#  ifdef',
    );
    assert.deepEqual(changesIn(await review(SHOP, { 'cart.c': text })), []);
  });

  it('follows a changed macro, prototype or condition to the callers', async () => {
    assert.ok(nodesIn(await withHeader('19', '7')).includes('pay.c#pay'));
    assert.ok(nodesIn(await withHeader('int total', 'long total')).includes('pay.c#pay'));
    const result = await withCart('#ifdef', '#ifndef');
    assert.ok(changesIn(result).includes('body cart.c#total'));
    assert.ok(nodesIn(result).includes('pay.c#pay'));
  });

  it('finds the uses of a removed function, macro or field', async () => {
    const both = { 'cart.h': HEADER.replace(/int sum.*/, ''), 'cart.c': CART.replace(/int sum.*/, '') };
    assert.deepEqual(brokenIn(await review(SHOP, both)), ['cart.c:4', 'pay.c:4']);
    assert.deepEqual(brokenIn(await withHeader('#define TAX 19', '')), ['cart.c:4', 'pay.c:5']);
    assert.deepEqual(brokenIn(await withHeader('int rebate;', '')), ['pay.c:4']);
  });

  it('finds calls that are left with a prototype, or that lack an argument', async () => {
    assert.deepEqual(brokenIn(await withCart(/int sum.*/, '')), ['cart.c:4', 'pay.c:4']);
    const wider = (text: string) => text.replace('int b', 'int b, int c');
    assert.deepEqual(brokenIn(await review(SHOP, { 'cart.h': wider(HEADER), 'cart.c': wider(CART) })), [
      'cart.c:4',
      'pay.c:4',
    ]);
  });

  it('finds calls that lose a default argument, or whose function becomes static', async () => {
    const files = {
      'a.hpp': 'int sum(int a, int b = 0);',
      'a.cpp': '#include "a.hpp"\nint sum(int a, int b) { return a + b; }',
      'use.cpp': '#include "a.hpp"\nint one() { return sum(1); }\nint two() { return sum(1, 2); }',
    };
    assert.deepEqual(brokenIn(await review(files, { 'a.hpp': 'int sum(int a, int b);' })), ['use.cpp:2']);
    assert.deepEqual(brokenIn(await withCart('int sum', 'static int sum')), ['pay.c:4']);
  });

  it('finds the includes of a removed header', async () => {
    assert.ok(brokenIn(await review(SHOP, {}, 'cart.h')).includes('pay.c:1'));
  });

  it('reports no use that the build, a macro or the system may still serve', async () => {
    const without = CART.replace(/int sum.*/, '');
    assert.deepEqual(brokenIn(await review(SHOP, { 'cart.c': without, 'sum.S': '.globl sum\n' })), []);
    assert.deepEqual(brokenIn(await review(SHOP, { 'cart.c': without, 'sum.c': CART.replace(/#ifdef[^]*/, '') })), []);
    assert.deepEqual(brokenIn(await withCart(/int sum.*/, 'DEFINE_OPERATION(sum, +)')), []);
    const copy = 'void copy(char *to) { strlcpy(to, "", 1); }\n';
    const own = '#ifndef HAVE_STRLCPY\nint strlcpy(char *to, char *from, int size) { return 0; }\n#endif\n';
    assert.deepEqual(brokenIn(await review({ 'a.c': own + copy }, { 'a.c': copy })), []);
  });

  it('finds the calls of a removed method', async () => {
    const files = {
      'cart.hpp': 'namespace shop { class Cart { public:\nvoid clear();\n};\nint version();\n}\n',
      'use.cpp': '#include "cart.hpp"\nvoid use(shop::Cart* cart) {\ncart->clear();\nshop::version();\n}\n',
    };
    const after = { 'cart.hpp': files['cart.hpp'].replace(/.*\(\);/g, '') };
    assert.deepEqual(brokenIn(await review(files, after)), ['use.cpp:3', 'use.cpp:4']);
  });

  it('finds the calls of a method that is defined out of line, and that its class no longer declares', async () => {
    const source = '#include "a.h"\nvoid Cart::clear() {}\nvoid use(Cart* cart) { cart->clear(); }';
    const { broken } = await review(
      { 'a.h': 'struct Cart { void clear(); };', 'a.cc': source },
      { 'a.h': 'struct Cart {};' },
    );
    assert.match(broken[0]!.reason, /no longer a member/);
  });

  it('gives the same graph after an update as from a cold start', () =>
    checkUpdates(SHOP, [
      { 'cart.c': CART.replace(/int sum.*/, '') },
      { 'other.c': '#include "cart.h"\nint sum(int a, int b) { return 0; }\n' },
      { 'cart.h': '#include "types.h"\nint sum(int a, int b);\n' },
      { 'types.h': 'struct cart { int rebate; };\n#define total(cart) sum(1, 2)\n' },
      { 'other.c': 'static int sum(int a, int b) { return 0; }\n' },
    ]));
});

describe('C and C++ targets', () => {
  it('takes a name for its definition, and a prototype for its definitions too', async () => {
    for (const target of ['sum', 'cart.h#sum'])
      assert.ok((await impact(SHOP, target)).nodes.some(({ id }) => id === 'pay.c#pay'));
  });
});

describe('C++ code that runs without being named', () => {
  it('selects the tests that make an object for a destructor that is defined out of line', async () => {
    const { engine } = new TestProject({
      'lock.h': 'struct Lock { Lock() {} ~Lock(); };',
      'lock.cc': '#include "lock.h"\nvoid release() {}\nLock::~Lock() { release(); }',
      'lock_test.cc': '#include "lock.h"\nTEST(Locks, Work) { std::make_unique<Lock>(); }',
      'other_test.cc': 'TEST(Other, Works) {}',
    });
    const { testFiles } = await engine.ask('tests', { targets: ['release'] });
    assert.deepEqual(testFiles, ['lock_test.cc']);
  });
});

describe('C under another language', () => {
  const CORE = { 'core.c': 'static int step(void) { return 1; }\nint crunch(void) { return step(); }\n' };

  it('exposes what a method table, the JVM or a loader finds', async () => {
    const table = `static PyObject *add(PyObject *self, PyObject *args) { return 0; }
      static PyMethodDef methods[] = {{"add", (PyCFunction)add, METH_VARARGS, 0}, {0}};`;
    assert.match(await gapsOf({ 'a.c': table }, 'add'), /outside code is given `add`/);
    const jni = 'JNIEXPORT jint JNICALL Java_Shop_add(JNIEnv *env) { return 0; }';
    assert.match(await gapsOf({ 'a.c': jni }, 'Java_Shop_add'), /a loader or another language/);
    const exported = { 'a.h': 'SHOP_API int add(void);', 'a.c': '#include "a.h"\nint add(void) { return 0; }' };
    assert.match(await gapsOf(exported, 'add'), /a loader or another language/);
  });

  it('exposes what a binding names, and nothing without a binding', async () => {
    const python = {
      'lib.py': 'import ctypes\nlib = ctypes.CDLL("x")\n',
      'use.py': 'from lib import lib\nlib.crunch()\n',
    };
    assert.match(await gapsOf({ ...CORE, ...python }, 'step'), /use\.py/);
    const go = { 'main.go': 'package main\nimport "C"\nfunc main() { C.crunch() }\n' };
    assert.match(await gapsOf({ ...CORE, ...go }, 'step'), /main\.go/);
    assert.equal(await gapsOf({ ...CORE, 'tool.py': 'print("crunch")\n' }, 'step'), '[]');
  });

  it('gives a gap for a function of another language that C calls by its name', async () => {
    const files = {
      'a.py': 'def on_progress(): pass\n',
      'a.c': 'void f() { PyObject_CallMethod(m, "on_progress", 0); }',
    };
    assert.match(await gapsOf(files, 'on_progress'), /a\.c/);
  });
});

describe('credentials in C and C++', () => {
  it('are masked in raw and wide strings, macros and initializers', () => {
    const forms = [
      'auto password = R"x(walrus)x";',
      'auto quote = R"(")"; auto password = L"walrus";',
      '#define DB_PASSWORD "walrus"',
      'static const char password[32] = "walrus";',
      'std::string password{"walrus"};',
      'std::string password("walrus");',
    ];
    assert.deepEqual(
      forms.filter((text) => maskSource('a.hh', text).includes('walrus')),
      [],
    );
  });
});
