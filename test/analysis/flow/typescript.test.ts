import { checkConstructs } from './support';

const PRELUDE = `export function secret(): any { return 's'; }
export function hit(value: any) {}
export function miss(value: any) {}
`;

describe('data flow in TypeScript', () => {
  checkConstructs('app.ts', PRELUDE, {
    overwrites: `function f() { let a = secret(); hit(a); a = 'x'; miss(a); }`,
    branches: `function f(c) { let a = secret(), b = secret(); if (c) { a = 1; b = 1; } else b = 2; hit(a); miss(b); }`,
    'early returns': `function f(c) { let a = 1; if (c) { a = secret(); hit(a); return; } miss(a); }`,
    loops: `function f(c) { let a, b; while (c) { hit(a); b = 1; miss(b); a = b = secret(); } }`,
    'break and continue': `function f(c) { let a, b; o: while (c) { for (;;) { a = b = secret(); if (c) continue o; b = 1; break; } miss(b); a = 1; } hit(a); }`,
    'switch fall-through': `function f(c) { let a; switch (c) { case 1: a = secret(); case 2: hit(a); break; default: miss(a); } }`,
    shadowing: `function f() { const a = secret(); { const a = 1; miss(a); } hit(a); }`,
    destructuring: `function f() { const { a: [x, y], ...r } = { a: [secret(), 1] }; hit(x); miss(y); }`,
    defaults: `function g(a = secret(), b = 1) { hit(a); miss(b); }`,
    'operators and templates': 'function f() { const a = secret(); hit(`<${a + 1}>`); miss(typeof a); }',
    conditions: `function f() { const a = secret(); miss(a === 'x' ? 1 : 2); if (a) miss(3); hit(a ?? 1); }`,
    containers: `function f() { const a = [], b = [], c = a; c.push(secret()); for (const x of a) hit(x); miss(b[0]); }`,
    maps: `function f() { const m = new Map(); m.set('a', { v: secret(), w: 1 }); hit(m.get('a').v); miss(m.get('a').w); }`,
    fields: `function f() { const o: any = {}; const p = o; p.a = secret(); o.b = 1; hit(o.a); miss(o.b); }`,
    'objects that were stored before they change': `class B { constructor(public l) {} } function f() { const a = [], b = []; const o = { k: new B(a), j: new B(b) }; o.k.l.push(secret()); hit(a); miss(o.z); }`,
    'computed keys': `const K = 'a'; function f() { const o: any = {}; o[K] = secret(); hit(o.a); miss(o.b); }`,
    closures: `function make(v) { return () => v; } function f() { hit(make(secret())()); miss(make(1)()); }`,
    'writes of closures': `function run(v) { let r; [v].forEach((x) => { r = x; }); return r; } function f() { hit(run(secret())); miss(run(1)); }`,
    await: `async function id(v) { return v; } async function f() { hit(await id(secret())); miss(await id(1)); }`,
    promises: `function f() { new Promise((ok) => ok(secret())).then((v) => v + 1).then(hit, miss); }`,
    generators: `function* g(v) { yield v; } function f() { for (const x of g(secret())) hit(x); for (const x of g(1)) miss(x); }`,
    exceptions: `function t(v) { throw new Error(v); } function f() { try { t(secret()); } catch (e) { hit(e.message); } try { t(1); } catch (e) { miss(e); } }`,
    'values sent to generators': `function* g() { hit(yield 1); } function* h() { miss(yield 1); } const i = g(); i.next(secret()); h().next(1);`,
    rejections: `async function t(v) { throw v; } async function f() { try { miss(await t(secret())); } catch (e) { hit(e); } }`,
    finally: `function f(g) { let a, b; try { a = secret(); g(); a = 1; } finally { hit(a); b = secret(); b = 1; } miss(b); }`,
    recursion: `function r(n, a, b) { return n ? r(n - 1, b, a) : a; } function f() { hit(r(1, 0, secret())); miss(r(secret(), 0, 1)); }`,
    'spread arguments': `function g(a, b) { miss(a); hit(b); } function w(...all) { g(...all); } function f() { w(1, secret()); }`,
    'changed arguments': `function put(o, v) { o.v = v; } function f() { const a: any = {}, b: any = {}; put(a, secret()); put(b, 1); hit(a.v); miss(b.v); }`,
    callbacks: `function ap(v, g) { g(v); } function f() { ap(secret(), (x) => hit(x)); ap(1, miss); }`,
    'callbacks of external calls': `function f() { [secret()].map((x) => ({ x, y: 1 })).forEach((o) => { hit(o.x); miss(o.y); }); }`,
    'callbacks among the options of external calls': `import { ajax } from 'lib'; import { load } from 'other'; ajax({ data: secret(), success: (r) => hit(r) }); load({ data: 1, success: (r) => miss(r) });`,
    'call, apply and bind': `function g(a, b) { miss(a); hit(b); } function f() { g.call(null, 1, secret()); g.apply(null, [1, secret()]); }`,
    dispatch: `interface I { m(v): void } class A implements I { m(v) { hit(v); } } class B { n(v) { miss(v); } } function f(i: I) { i.m(secret()); }`,
    super: `class A { constructor(public v, public w) {} } class B extends A { constructor(v) { super(v, 1); } m() { hit(this.v); miss(this.w); } } new B(secret()).m();`,
    'two objects of a class': `class Box { constructor(private v) {} get value() { return this.v; } } function f() { hit(new Box(secret()).value); miss(new Box(1).value); }`,
    'fields of injected objects': `class S { t; u; set(t) { this.t = t; } run() { hit(this.t); miss(this.u); } } class C { s: S; go() { this.s.set(secret()); } }`,
    'field initializers': `class S { t = secret(); u = 1; run() { hit(this.t); miss(this.u); } }`,
    setters: `class S { set a(v) { hit(v); } set b(v) { miss(v); } } function f(s: S) { s.a = secret(); s.b = 1; }`,
    'getters that keep what they computed': `class U { private t; constructor(private s) {} get text() { return (this.t ??= this.s + '/'); } }
      class H { u: U; set(u: U) { this.u = u; } } function f(h: H, other: U) { h.set(new U(secret())); hit(h.u.text); miss(new U(1).text); }`,
    'fields that a method fills from others': `class U { t; constructor(private s) {} fill() { this.t = this.s; } }
      function f() { const u = new U(secret()), v = new U(1); u.fill(); v.fill(); hit(u.t); miss(v.t); }`,
    'changes to what a built-in function made': `const a = Object.create(null); a.k = { v: 1 }; a.k.v = secret(); hit(a); miss(Object.create(null));`,
    'module variables': `let a, b; function w() { a = secret(); b = 1; } function r() { hit(a); miss(b); }`,
    'external calls': `import { wrap, Store } from 'lib'; import { Shelf } from 'other'; function f() { const s = new Store(), t = new Shelf(); s.keep(wrap(secret())); s.each((v) => hit(v)); miss(t.read()); }`,
  });
  checkConstructs('app.tsx', PRELUDE, {
    JSX: `function C({ a, b }) { hit(a); miss(b); return null; } const e = <C a={secret()} b="x" />;`,
  });
});
