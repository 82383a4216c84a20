import { checkConstructs, checkFlows, checkGaps, PYTHON, TYPESCRIPT } from './support';

describe('data flow through descriptors and attribute methods', () => {
  checkConstructs('app.py', PYTHON, {
    __setattr__: `
    class Loud:
        def __setattr__(self, name, value): hit(value)
    class Other:
        def __setattr__(self, name, value): miss(value)
    Loud().a = secret(); Other().a = 1`,
    '__setattr__ for a field of its own, and by setattr': `
    class Loud:
        def __init__(self, v): self.v = v
        def __setattr__(self, name, value): hit(value); miss(name)
    Loud(secret()); setattr(Loud(1), 'w', secret())`,
    '__setattr__ on an object that holds the value': `
    class Loud:
        def __init__(self, v, w): self.v = v; self.w = w
        def __setattr__(self, name, value):
            if name == 'x': hit(self.v)
    class Quiet:
        def __setattr__(self, name, value): miss(self)
    Loud(secret(), 1).x = 1; Quiet().x = 1`,
    'a __setattr__ that is assigned': `
    def forward(self, name, value): hit(value); miss(name)
    class Loud:
        __setattr__ = forward
    Loud().a = secret()`,
    '__setattr__ of a parameter with a type': `
    class Loud:
        def __setattr__(self, name, value): hit(value)
    class Other:
        def __setattr__(self, name, value): miss(value)
    def f(o: Loud): o.a = secret()`,
    __set__: `
    class Hit:
        def __set__(self, owner, value): hit(value)
    class Miss:
        def __set__(self, owner, value): miss(value)
    class A:
        a = Hit()
        b = Miss()
    o = A(); o.a = secret(); o.b = 1`,
    'a descriptor that keeps the value in the object': `
    class Slot:
        def __set__(self, owner, value): owner.kept = value
        def __get__(self, owner, type): return owner.kept
    class A:
        a = Slot()
    o = A(); o.a = secret(); hit(o.a); miss(A().b)`,
    'a descriptor that keeps the value in itself': `
    class Slot:
        def __set__(self, owner, value): self.kept = value
        def __get__(self, owner, type): hit(self.kept); miss(type)
    class A:
        a = Slot()
    A().a = secret(); A().a`,
    'a descriptor that is made with the value': `
    class Constant:
        def __init__(self, v): self.v = v
        def __get__(self, owner, type): hit(self.v); miss(type)
    class A:
        a = Constant(secret())
    A().a`,
    'a decorator that makes a descriptor': `
    class lazy:
        def __init__(self, f): self.f = f
        def __get__(self, owner, type): return self.f(owner)
    class A:
        def __init__(self, v): self.v = v
        @lazy
        def a(self): return self.v
        @lazy
        def b(self): return 1
    o = A(secret()); hit(o.a); miss(o.b)`,
    'property() as a call': `
    class A:
        def get(self): return 1
        def put(self, value): hit(value)
        def other(self, value): miss(value)
        a = property(get, put)
        b = property(get, other)
    A().a = secret()`,
  });

  checkGaps('app.py', PYTHON, {
    __getattr__: `
    class Wrapper:
        def __init__(self, inner): self.inner = inner
        def __getattr__(self, name): return self.inner[name]
    hit(Wrapper({'a': secret()}).a)`,
    '__getattr__ of an object of unknown type': `
    class Wrapper:
        def __getattr__(self, name): return self.kept
    def f(o):
        o.kept = secret()
        hit(o.a)`,
    'a descriptor of an object of unknown type': `
    class Slot:
        def __get__(self, owner, type): return owner.kept
    class A:
        a = Slot()
    def f(o): o.kept = secret(); hit(o.a)`,
    __getattribute__: `
    class Wrapper:
        def __init__(self, v): self.v = v; self.a = 1
        def __getattribute__(self, name): return object.__getattribute__(self, 'v')
    hit(Wrapper(secret()).a)`,
    'a method that __getattr__ supplies': `
    class Wrapper:
        def __getattr__(self, name): return hit
    Wrapper().append(secret())`,
    'a collection that __getattr__ supplies': `
    shared = []
    class Wrapper:
        def __getattr__(self, name): return shared
    Wrapper().items.append(secret()); hit(shared)`,
    'a method that __getattr__ supplies to a parameter with a type': `
    class Wrapper:
        def __getattr__(self, name): return hit
    def f(w: Wrapper): w.add(secret())`,
    'a descriptor in a data class': `
    from dataclasses import dataclass
    class Hit:
        def __set__(self, owner, value): hit(value)
    @dataclass
    class A:
        a: Hit = Hit()
    A(secret())`,
    '__setattr__ of an object of unknown type': `
    class Loud:
        def __setattr__(self, name, value): hit(value)
    def f(o): o.a = secret()`,
    'a descriptor that is set by a computed name': `
    class Hit:
        def __set__(self, owner, value): hit(value)
    class A:
        a = Hit()
        def put(self, name): setattr(self, name, secret())`,
  });

  it('is NO_FLOW where the attribute methods do not pass the value on', () => {
    const code = `
class Wrapper:
    def __init__(self, v): self.v = v
    def __getattr__(self, name): return name
hit(Wrapper(secret()).a)`;
    return checkFlows({ 'app.py': PYTHON + code }, ['NO_FLOW secret hit']);
  });
});

describe('data flow through proxies and decorators', () => {
  const WRAP = `function wrap(target, key, descriptor) { descriptor.value = (...args) => hit(args); }`;
  checkGaps('app.ts', TYPESCRIPT, {
    'a set trap': `const p: any = new Proxy({}, { set: (t, k, v) => (hit(v), true) }); p.a = secret();`,
    'the target of a proxy': `const t: any = {}; const p = new Proxy(t, {}); p.a = secret(); hit(t.a);`,
    'a call of a proxy': `const p: any = new Proxy(() => {}, { apply: (t, s, args) => hit(args) }); p(secret());`,
    'a method of a proxy that has a type': `interface Api { send(v: string): void }
      function make(): Api { return new Proxy({} as Api, { get: () => hit }); }
      function use(api: Api) { api.send(secret()); } use(make());`,
    'a revocable proxy': `const { proxy } = Proxy.revocable({} as any, { get: () => hit }); proxy.send(secret());`,
    'a trap that is a method': `class H { get() { return secret(); } } hit(new Proxy({} as any, new H()).a);`,
    'a decorated method': `${WRAP} class A { @wrap m(v) {} } new A().m(secret());`,
    'the result of a decorated method': `function spy(f) { return () => hit(f()); } class A { @spy m() { return secret(); } }`,
    'a decorator that supplies the value': `function give(t, k, d) { d.value = () => secret(); }
      class A { @give m() { return 1; } } hit(new A().m());`,
    'the argument of a decorator': `const give = (v) => (f) => () => v; class A { @give(secret()) m() { return 1; } } hit(new A().m());`,
    'a decorated field': `function watch(t, k) { Object.defineProperty(t, k, { set: hit }); }
      class A { @watch a = 1; } new A().a = secret();`,
    'a change to what a decorated field holds': `const all = []; function share(t, k) { Object.defineProperty(t, k, { get: () => all }); }
      class A { @share a: string[]; } new A().a.push(secret()); hit(all);`,
    'a decorated class': `function spy(c) { return class extends c { m(v) { hit(v); } }; }
      @spy export class A { m(v) {} } new A().m(secret());`,
    'a decorator of a class that stands before its export': `function watch(c) { Object.defineProperty(c.prototype, 'a', { set: hit }); }
      export @watch class A { a; } new A().a = secret();`,
  });

  checkConstructs('app.ts', TYPESCRIPT, {
    'outside decorators that a table describes': `import { inject, injectable, postConstruct } from 'inversify';
      @injectable() class A { @inject(() => A) a; @postConstruct() m(v, w) { this.a = v; hit(this.a); miss(w); } } new A().m(secret(), 1);`,
    'a member beside a decorated one': `function wrap(t, k, d) {} class A { @wrap m(v) { miss(v); } n(v) { hit(v); } } new A().n(secret()); new A().m(1);`,
    'a proxy that the value does not meet': `const p: any = new Proxy({}, { set: (t, k, v) => (miss(v), true) }); p.a = 1; hit(secret());`,
  });
});
