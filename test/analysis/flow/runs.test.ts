import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { TestProject } from '../../support/project';

interface Dialect {
  file: string;
  command: [program: string, flag: string];
  /** The ends as they are analysed, and the sink as it is run. */
  ends: string;
  reporter: string;
}

const JAVASCRIPT: Dialect = {
  file: 'app.js',
  command: [process.execPath, '-e'],
  ends: "function secret() { return 'MARK'; }\nfunction hit(value) {}\n",
  reporter: "hit = (value) => require('fs').writeSync(1, require('util').inspect(value, { depth: 9 }));\n",
};
const PYTHON: Dialect = {
  file: 'app.py',
  command: ['python3', '-c'],
  ends: "def secret(): return 'MARK'\ndef hit(value): pass\n",
  reporter: 'import sys\ndef hit(value): sys.__stdout__.write(repr(value))\n',
};

/** A run shows that each program takes the value to `hit`, or to the log if it has no `hit`. */
function checkRuns(
  { file, command: [program, flag], ends, reporter }: Dialect,
  programs: Record<string, string>,
): void {
  for (const [kind, written] of Object.entries(programs)) {
    it(`is not NO_FLOW through ${kind}`, async function () {
      const code = written.replace(/^ {4}/gm, '');
      const run = spawnSync(program, [flag, ends + reporter + code], { encoding: 'utf8' });
      if (run.error) this.skip();
      const sink = /\bhit\b/.test(code) ? 'hit' : 'io:log';
      assert.match(sink === 'hit' ? run.stdout : run.stdout + run.stderr, /MARK(?!'; \})/);
      const { engine } = new TestProject({ [file]: `${ends}${code}\n` });
      const { verdict } = await engine.ask('flow', { source: 'secret', sink });
      await engine.dispose();
      assert.notEqual(verdict, 'NO_FLOW');
    });
  }
}

describe('data flow against runs of corner programs in JavaScript', () => {
  checkRuns(JAVASCRIPT, {
    'an element that a callback changes': `const o = {}; [o].forEach((x) => { x.k = secret(); }); hit(o);`,
    'a conversion': `hit('' + { valueOf: () => secret() });`,
    'the this of a callback': `hit(JSON.parse('{"a":1}', function (k, v) { this.b = secret(); return v; }));`,
    'a weak reference': `const o = {}; new WeakRef(o).deref().k = secret(); hit(o.k);`,
    'a shared buffer': `const a = new Uint8Array(4); Buffer.from(a.buffer).write(secret()); hit(Buffer.from(a).toString());`,
    'a slice of a buffer': `const a = Buffer.alloc(4); a.slice(0).write(secret()); hit(a.toString());`,
    'Reflect.defineProperty': `const o = {}; Reflect.defineProperty(o, 'k', { value: secret() }); hit(o.k);`,
    'Reflect.get': `const o = { k: {} }; Reflect.get(o, 'k').v = secret(); hit(o.k.v);`,
    'the computed name of a field': `hit(Object.keys(new (class { [secret()] = 1; })()));`,
    'a generator that delegates': `function* a() { hit(yield); } function* b() { yield* a(); }
    const i = b(); i.next(); i.next(secret());`,
    'the this of a plain call': `function f() { this.k = secret(); } f(); hit(globalThis.k);`,
    'a variable that nothing declares': `function f() { k = secret(); } f(); hit(globalThis.k);`,
    'a pipe': `const { PassThrough, Writable } = require('stream'); const a = new PassThrough();
    a.pipe(new Writable({ write(chunk) { hit(String(chunk)); } })); a.write(secret());`,
    'the command line': `process.argv.push(secret()); hit(process.argv);`,
    'the arguments of a function': `function g() { hit(f.arguments[0]); } function f(v) { g(); } f(secret());`,
    'a failed assertion': `require('assert').strictEqual('x', secret());`,
    'a failed promise in a collection': `const all = [Promise.reject(new Error(secret()))];`,
    'an error event': `new (require('events'))().emit('error', new Error(secret()));`,
    'a file descriptor': `require('fs').writeSync(1, secret());`,
    "an error in a field's initializer": `class A { x = (() => { throw new Error(secret()); })(); } new A();`,
  });
});

describe('data flow against runs of corner programs in Python', () => {
  checkRuns(PYTHON, {
    'a list that a class shares': `
    class K:
        items = []
    K().items.append(secret())
    hit(K().items)`,
    'the result of a hook': `
    import json
    class Encoder(json.JSONEncoder):
        def default(self, o): return secret()
    hit(json.dumps(object(), cls=Encoder))`,
    'the result of __new__': `
    class K:
        def __new__(cls): return secret()
    hit(K())`,
    'an object that is written to': `
    class K:
        def write(self, text): hit(text)
    print(secret(), file=K())`,
    'a format specifier': `
    class K:
        def __format__(self, spec): hit(spec); return ''
    f'{K():{secret()}}'`,
    'a subscript on a class': `
    class K:
        def __class_getitem__(cls, key): hit(key)
    K[secret()]`,
    'an instance check': `
    class Meta(type):
        def __instancecheck__(cls, value): hit(value)
    class K(metaclass=Meta): pass
    isinstance(secret(), K)`,
    'the name that __getattr__ gets': `
    class K:
        def __getattr__(self, name): hit(name)
    getattr(K(), secret())`,
    'an attribute of a thread': `
    import threading
    class T(threading.Thread):
        def run(self): hit(self.k)
    t = T(); t.k = secret(); t.start()`,
    'an argument of __post_init__': `
    from dataclasses import dataclass, InitVar
    @dataclass
    class K:
        k: InitVar[str]
        def __post_init__(self, k): hit(k)
    K(secret())`,
    'the state of a pickled object': `
    import pickle
    class K:
        def __init__(self): self.k = secret()
        def __setstate__(self, state): hit(state)
    pickle.loads(pickle.dumps(K()))`,
    methodcaller: `
    import operator
    class K:
        def take(self, value): hit(value)
    operator.methodcaller('take', secret())(K())`,
    'a redirected stream': `
    import contextlib, io
    b = io.StringIO()
    with contextlib.redirect_stdout(b): print(secret())
    hit(b.getvalue())`,
    'a buffer behind the log': `
    import io, logging
    b = io.StringIO()
    logging.getLogger().addHandler(logging.StreamHandler(b))
    logging.error(secret())
    hit(b.getvalue())`,
    'a buffer behind a writer': `
    import csv, io
    b = io.StringIO()
    csv.writer(b).writerow([secret()])
    hit(b.getvalue())`,
    'a view of a dictionary': `
    import collections
    a = {}
    collections.ChainMap(a)['k'] = secret()
    hit(a)`,
    "a caller's frame": `
    import sys
    def look(): hit(sys._getframe(1).f_locals)
    def run():
        value = secret()
        look()
    run()`,
    'a mangled name': `
    class K:
        def __init__(self): self.__k = secret()
    hit(K()._K__k)`,
    'the exception that a caller handles': `
    import logging
    def report(): logging.exception('failed')
    try: raise ValueError(secret())
    except ValueError: report()`,
    'the context of an error': `
    try: raise ValueError(secret())
    except ValueError: raise KeyError('x')`,
    'a failed lookup': `{}.pop(secret())`,
    'an enumeration without the value': `
    import enum
    class K(enum.Enum):
        A = 1
    K(secret())`,
    'a path that does not exist': `
    from pathlib import Path
    Path(secret()).read_text()`,
    'a prompt': `input(secret())`,
  });
});
