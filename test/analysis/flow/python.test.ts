import { checkConstructs } from './support';

const PRELUDE = `def secret(): return 's'
def hit(value): pass
def miss(value): pass
`;

describe('data flow in Python', () => {
  checkConstructs('app.py', PRELUDE, {
    'the constructor that the order of a diamond gives': `class Top:
        def __init__(self, value): miss(value)
    class Left(Top): pass
    class Right(Top):
        def __init__(self, value): hit(value)
    class Both(Left, Right): pass
    Both(secret())`,
  });
  checkConstructs('app.py', PRELUDE, {
    overwrites: `a = secret(); hit(a); a = 'x'; miss(a)`,
    branches: `
    def f(c):
        a = b = secret()
        if c: a = b = 1
        elif c > 1: b = 2
        else: b = 3
        hit(a); miss(b)`,
    loops: `
    def f(c):
        for i in c:
            if i: hit(a)
            a = b = secret()
            b = 1
        miss(b)`,
    destructuring: `
    def pair(): return secret(), 1
    a, b = pair(); hit(a); miss(b)`,
    'operators and templates': `a = secret(); hit(f"{'%s' % a}".strip()); miss(a == 'x'); miss(1 if a else 2)`,
    containers: `a = []; b = []; c = a; c.append(secret()); hit([x for x in a]); miss(b)`,
    'in-place addition': `a = []; b = []; c = a; c += [secret()]; hit(a[0]); miss(b)`,
    dictionaries: `d = {'a': secret(), 'b': 1}; hit(d.get('a')); miss(d['b']); miss(d.get('b'))`,
    'members that a mixin takes from its subclasses': `
    class Mixin:
        def run(self): hit(self.first()); miss(self.second())
    class A(Mixin):
        def first(self): return secret()
        def second(self): return 1`,
    'functools.wraps': `
    import functools
    def quiet(f):
        @functools.wraps(f)
        def wrapper(): return 1
        return wrapper
    hit(secret()); miss(quiet(secret)())`,
    closures: `
    def make(v):
        r = None
        def put():
            nonlocal r
            r = v
        put()
        return lambda: r
    hit(make(secret())()); miss(make(1)())`,
    await: `
    async def same(v): return v
    async def f(): hit(await same(secret())); miss(await same(1))`,
    generators: `
    def g(v): yield from [v]
    for x in g(secret()): hit(x)
    for y in g(1): miss(y)`,
    exceptions: `
    class A(Exception): pass
    class B(Exception): pass
    def t(): raise A(secret())
    def f():
        try: t()
        except B as e: miss(e)
        except A as e: hit(str(e))`,
    with: `
    from contextlib import contextmanager
    @contextmanager
    def given(v): yield v
    with given(secret()) as a, given(1) as b: hit(a); miss(b)`,
    match: `
    def f():
        match {'k': secret()}:
            case {'k': v}: hit(v)
            case _: miss(1)`,
    'keyword and spread arguments': `
    def g(a, b=0, *, c=0): miss(a); hit(c)
    def w(*args, **kwargs): g(*args, **kwargs)
    w(1, secret(), c=secret())`,
    recursion: `
    def r(n, a, b): return r(n - 1, b, a) if n else a
    hit(r(1, 0, secret())); miss(r(secret(), 0, 1))`,
    callbacks: `
    def ap(v, g): g(v)
    ap(secret(), hit); ap(1, miss)`,
    decorators: `
    def logged(g):
        def wrapper(*args):
            hit(args[0])
            return g(*args)
        return wrapper
    @logged
    def a(v): pass
    @logged
    def b(v): miss(v)
    a(secret()); b(1)`,
    dispatch: `
    class A:
        def m(self, v): pass
        def run(self): self.m(secret())
    class B(A):
        def m(self, v): hit(v)
    class C:
        def m(self, v): miss(v)`,
    'unbound calls and properties': `
    class A:
        def __init__(self, v, w): self.v = v; self.w = w
        @property
        def p(self): return self.v
    class B(A):
        def __init__(self, v): A.__init__(self, v, 1)
    b = B(secret()); hit(b.p); miss(b.w)`,
    'data classes': `
    from dataclasses import dataclass
    @dataclass
    class P:
        a: str
        b: str
    p = P(secret(), b='x'); hit(p.a); miss(p.b)`,
    'objects without a written type': `
    class A:
        def __init__(self, v): self.v = v; self.w = 1
        def run(self): hit(self.v); miss(self.w)
    def go(a): a.run()
    go(A(secret()))`,
    'special methods': `
    class A:
        def __setitem__(self, k, v): miss(k); hit(v)
    a = A(); a['k'] = secret()`,
    'module variables': `
    a = b = None
    def w():
        global a
        a = b = secret()
    def r(): hit(a); miss(b)`,
    'external calls': `
    import lib, other
    s = lib.Store(); t = other.Store(); s.keep(lib.wrap(secret())); s.each(lambda v: hit(v)); miss(t.read())`,
  });
});
