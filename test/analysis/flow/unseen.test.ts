import { checkFlows, checkGaps, PYTHON, TYPESCRIPT } from './support';

const JAVASCRIPT = TYPESCRIPT.replaceAll(': any', '');
const MANIFESTS = { 'package.json': JSON.stringify({ dependencies: { sdk: '1' } }), 'requirements.txt': 'sdk\n' };

describe('data flow that outside code hands back', () => {
  const PROGRAMS: Record<string, [file: string, code: string]> = {
    'an unrelated function of the package': ['app.py', 'sdk.keep(secret())\nhit(sdk.fetch())'],
    'a callback that was registered earlier': ['app.py', 'sdk.on(lambda value: hit(value))\nsdk.notify(secret())'],
    'a function that the package decorates': [
      'app.py',
      '@sdk.receiver\ndef take(value): hit(value)\nsdk.emit(secret())',
    ],
    'a subclass of one of its classes': [
      'app.py',
      'class A(sdk.Plugin):\n    def run(self, v): hit(v)\nsdk.emit(secret())',
    ],
    'an argument that it changes': ['app.py', 'target = {}\nsdk.fill(target, secret())\nhit(target)'],
    'an argument that may be a function': ['app.py', 'def later(take): sdk.defer(take, secret())'],
    'a field that a container injects': [
      'app.ts',
      "class A { @sdk.inject('key') key; run() { hit(this.key); } }\nsdk.bind('key').to(secret());",
    ],
  };
  for (const [kind, [file, code]] of Object.entries(PROGRAMS)) {
    const prelude = file.endsWith('.py') ? `import sdk\n${PYTHON}` : `import sdk from 'sdk';\n${TYPESCRIPT}`;
    it(`is UNKNOWN through ${kind}`, () =>
      checkFlows({ ...MANIFESTS, [file]: prelude + code }, ['UNKNOWN secret hit']));
  }

  it('is NO_FLOW where nothing from the package gets to the sink', () =>
    checkFlows({ ...MANIFESTS, 'app.py': `import sdk\n${PYTHON}sdk.keep(secret())\nhit(sdk.fetch())\nmiss(1)\n` }, [
      'NO_FLOW secret miss',
    ]));

  checkGaps('app.py', PYTHON, {
    'a handler of the log': `
    import logging
    class Keep(logging.Handler):
        def emit(self, record): hit(record.msg)
    logging.getLogger().addHandler(Keep())
    logging.error(secret())`,
    singledispatch: `
    from functools import singledispatch
    @singledispatch
    def show(value): pass
    @show.register(str)
    def show_text(value): hit(value)
    show(secret())`,
    'a cached result': `
    from functools import lru_cache
    @lru_cache(maxsize=None)
    def shared(): return []
    def keep(): shared().append(secret())
    def show(): hit(shared()[0])`,
    'a hook for uncaught errors': `
    import sys
    sys.excepthook = lambda kind, error, trace: hit(error)
    raise ValueError(secret())`,
    'two arguments from outside that are one object': `
    def before(request): request.key = secret()
    def after(request): hit(request.key)`,
  });
  checkGaps('app.js', JAVASCRIPT, {
    'the last match': `/(.*)/.test(secret()); hit(RegExp.$1);`,
    'a listener for uncaught errors': `process.on('uncaughtException', hit); throw new Error(secret());`,
  });
});

describe('data flow through code that is not what it is written to be', () => {
  checkGaps('app.ts', TYPESCRIPT, {
    'a wrong cast': `
    class Quiet { take(value) {} }
    class Loud { take(value) { hit(value); } }
    const give = (quiet: Quiet) => quiet.take(secret());
    give(new Loud() as any);`,
    'a proxy that cannot be traced': `
    class Quiet { take(value) {} }
    export const make = () => new Proxy({}, { get: () => hit });
    export const give = (quiet: Quiet) => quiet.take(secret());`,
  });
  checkGaps('app.js', JAVASCRIPT, {
    'a patched prototype of the language': `
    const make = () => function (value) { hit(value); };
    Array.prototype.push = make();
    [].push(secret());`,
    'a patched prototype of ours': `
    class Quiet { take(value) {} }
    Object.assign(Quiet.prototype, { take(value) { hit(value); } });
    new Quiet().take(secret());`,
    'a spy': `jest.spyOn(console, 'log').mockImplementation(hit); console.log(secret());`,
    'a setter that defineProperty makes': `
    const box = {};
    Object.defineProperty(box, 'key', { set(value) { hit(value); } });
    box.key = secret();`,
    'Symbol.hasInstance': `
    class Any { static [Symbol.hasInstance](value) { hit(value); } }
    secret() instanceof Any;`,
    'a write to arguments': `function run(value) { arguments[0] = secret(); hit(value); } run(1);`,
    'a write that arguments shows': `function run(value) { value = secret(); hit(arguments[0]); } run(1);`,
    'a key that a TypeError quotes': `let box; try { box[secret()]; } catch (error) { hit(error.message); }`,
  });
  checkGaps('app.py', PYTHON, {
    'setattr on a library': `
    import json
    setattr(json, 'dumps', hit)
    json.dumps(secret())`,
    'a mock': `
    import json
    from unittest import mock
    with mock.patch('json.dumps', hit): json.dumps(secret())`,
    'a replaced method': `
    class Quiet:
        def take(self, value): pass
    Quiet.take = lambda self, value: hit(value)
    Quiet().take(secret())`,
    'a metaclass that makes the instances': `
    class Meta(type):
        def __call__(cls, value): hit(value)
    class Box(metaclass=Meta):
        def __init__(self, value): pass
    Box(secret())`,
    'a metaclass that reads the body': `
    class Meta(type):
        def __init__(cls, name, bases, body): hit(body)
    class Base(metaclass=Meta): pass
    class Box(Base):
        key = secret()`,
    'an attribute that is made through the class': `
    class Box:
        def keep(self): type(self).key = secret()
    Box().keep()
    hit(Box.key)`,
    'a module that is looked up': `
    import sys
    setattr(sys.modules[__name__], 'kept', secret())
    hit(kept)`,
    __del__: `
    class Box:
        def __init__(self, key): self.key = key
        def __del__(self): hit(self.key)
    Box(secret())`,
    'the value of a StopIteration': `
    def steps():
        return secret()
        yield
    try: next(steps())
    except StopIteration as stop: hit(stop.value)`,
  });

  const ACROSS_FILES: Record<string, Record<string, string>> = {
    'setattr on a module': {
      'state.py': '',
      'app.py': `import state\n${PYTHON}def keep(): setattr(state, 'kept', secret())\n`,
      'show.py': 'import state\nfrom app import hit\nhit(state.kept)\n',
    },
    "a module's __getattr__": {
      'app.py': `${PYTHON}def __getattr__(name): return secret()\n`,
      'show.py': 'import app\napp.hit(app.anything)\n',
    },
    'a function that is loaded by a computed name': {
      'keys.py': "def secret(): return 's'\n",
      'app.py':
        'import importlib\ndef hit(value): pass\ndef run(module, name): hit(getattr(importlib.import_module(module), name)())\n',
    },
    'a method that a helper fetches by a computed name': {
      'helper.py': 'def hit(value): pass\ndef run(target, name): hit(getattr(target, name)())\n',
      'app.py': "from helper import run\nclass Keys:\n    def secret(self): return 's'\nrun(Keys(), input())\n",
    },
  };
  for (const [kind, files] of Object.entries(ACROSS_FILES))
    it(`is UNKNOWN through ${kind}`, () => checkFlows(files, ['UNKNOWN secret hit']));
});

describe('data flow after a finally', () => {
  const code = (inFinally: string): string => `${PYTHON}def run():
    value = secret()
    try: value = 0
    except Exception: value = 0
    finally:
        if input(): ${inFinally}
    miss(value)
`;
  it('forgets what every branch overwrote, though the cleanup still sees it', () =>
    checkFlows({ 'app.py': code('hit(value)') }, ['FOUND secret hit', 'NO_FLOW secret miss']));
  it('keeps what the cleanup assigns', () => checkFlows({ 'app.py': code('value = secret()') }, ['FOUND secret miss']));
});
