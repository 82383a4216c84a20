import { checkConstructs, checkFlows, checkGaps, checkGuesses, PYTHON, TYPESCRIPT } from './support';

describe('data flow through objects and bases from outside', () => {
  checkConstructs('app.js', TYPESCRIPT.replaceAll(': any', ''), {
    "an outside base's constructor": `
    class Failure extends Error { constructor(text) { super(text); } }
    hit(new Failure(secret()).message);
    miss(new Failure('other').message);`,
    'a handler that is set on an object': `
    import { Feed } from 'feeds';
    import { Channel } from 'channels';
    const first = new Feed(secret()), second = new Channel('other');
    first.onmessage = (event) => hit(event.data);
    second.onmessage = (event) => miss(event.data);`,
    'push, called and applied': `
    export function run() {
      const [a, b, other] = [[], [], []];
      Array.prototype.push.call(a, secret());
      b.push.apply(b, a);
      other.push.apply(other, ['x']);
      hit(b[0]); miss(other[0]);
    }`,
    'a route that ends in a handler': `
    import express from 'express';
    import polka from 'polka';
    const [app, other] = [express(), polka()];
    app.use((request) => { request.key = secret(); });
    app.get('/', (request) => hit(request.key));
    other.get('/', (request) => miss(request.key));`,
    "a library's function that fills its first argument": `
    import lodash from 'lodash';
    const [a, b] = [{}, {}];
    lodash.defaults(a, { key: secret() });
    hit(a.key); miss(b.name);`,
  });

  checkGuesses('app.jsx', TYPESCRIPT.replaceAll(': any', ''), {
    'a setter of state': `
    import { useState } from 'react';
    export function FileIr() {
      const [key, setKey] = useState();
      const [name] = useState();
      setKey(secret());
      hit(key); miss(name);
    }`,
    'the parts of one object': `
    export function run() {
      const [url, other] = [new URL('http://a'), new URL('http://b')];
      url.searchParams.set('key', secret());
      hit(url.href); miss(other.href);
    }`,
    'a member that is set': `
    export function run() {
      const [a, b] = [document.createElement('p'), new Image()];
      a.textContent = secret();
      hit(a.innerHTML); miss(b.innerHTML);
    }`,
    'a buffer that is written to': `
    export function run() {
      const [a, b] = [Buffer.alloc(9), Buffer.alloc(9)];
      Buffer.from(secret()).copy(a);
      hit(a); miss(b);
    }`,
    'a hook that takes the value': `
    import { Writable } from 'node:stream';
    class Out extends Writable { _write(chunk) { hit(chunk); } }
    class Other extends Writable { _write(chunk) { miss(chunk); } }
    new Out().write(secret());
    new Other().write('x');`,
    'a hook that gives the value': `
    import { Readable } from 'node:stream';
    class In extends Readable { _read() { this.push(secret()); } }
    class Other extends Readable { _read() { this.push('x'); } }
    hit(new In().read()); miss(new Other().read());`,
    "a class component's properties": `
    import React from 'react';
    class Shown extends React.Component { render() { hit(this.props.text); } }
    class Other extends React.Component { render() { miss(this.props.text); } }
    export const page = [<Shown text={secret()} />, <Other text="x" />];`,
    'a failure that becomes a result': `
    export async function run() {
      hit((await Promise.allSettled([Promise.reject(secret())]))[0].reason);
      miss((await Promise.allSettled([Promise.reject('x')]))[0].reason);
    }`,
  });
  checkGaps('app.ts', TYPESCRIPT, {
    'a bound method of a collection': `
    export function run() { const all = []; const push = all.push.bind(all); push(secret()); hit(all[0]); }`,
    'an event of the window': `
    window.addEventListener('key', (event) => hit(event.detail));
    window.dispatchEvent(new CustomEvent('key', { detail: secret() }));`,
  });

  checkConstructs('app.py', PYTHON, {
    "an outside base's constructor, called by name": `
    class Failure(Exception):
        def __init__(self, text): Exception.__init__(self, text)
    hit(Failure(secret()).args)
    miss(Failure('other').args)`,
    'a named tuple that is taken apart': `
    from typing import NamedTuple
    class Pair(NamedTuple):
        first: str
        second: str
    a, b = Pair(secret(), 'x')
    hit(a)
    miss(b)`,
    'the exception being handled': `
    import traceback
    def run():
        try: raise ValueError(secret())
        except ValueError: hit(traceback.format_exc())
    def other():
        try: raise ValueError('x')
        except ValueError: miss(traceback.format_exc())`,
    'the exception that a manager is shown': `
    class Guard:
        def __exit__(self, kind, error, trace): hit(error)
    class Other:
        def __exit__(self, kind, error, trace): miss(error)
    def run():
        with Other(): pass
        with Guard(): raise ValueError(secret())`,
  });
  for (const [method, use] of Object.entries({
    __radd__: 'secret() + loud',
    __iadd__: 'loud += secret()',
    __eq__: 'secret() == loud',
    __gt__: '0 < secret() < loud',
    __contains__: 'secret() not in loud',
    __missing__: 'loud[secret()]',
    __delitem__: 'del loud[secret()]',
  })) {
    checkConstructs('app.py', PYTHON, {
      [method]: `
    class Loud:
        def ${method}(self, other): hit(other)
        def __sub__(self, other): miss(other)
    def run():
        loud = Loud()
        ${use}`,
    });
  }
  checkGuesses('app.py', PYTHON, {
    'a buffer that is printed to': `
    import io
    def run():
        a, b = io.StringIO(), io.StringIO()
        print(secret(), file=a)
        hit(a.getvalue())
        miss(b.getvalue())`,
  });
  checkGaps('app.py', PYTHON, {
    "a method's own class": `
    class Copy:
        def __init__(self, value=None): hit(value)
        def again(self, value): return type(self)(value)
    Copy().again(secret())`,
  });

  it('logs the exception being handled only where that is asked for', async () => {
    const code = (call: string) =>
      `${PYTHON}import logging\ntry: raise ValueError(secret())\nexcept ValueError: logging.${call}\nmiss(type(secret()))\n`;
    await checkFlows({ 'app.py': code("exception('failed')") }, ['FOUND secret io:log', 'NO_FLOW secret miss']);
    await checkFlows({ 'app.py': code("error('failed', exc_info=True)") }, ['FOUND secret io:log']);
    await checkFlows({ 'app.py': code("error('failed')") }, ['NO_FLOW secret io:log']);
  });
});

describe('data flow into code that is planted in outside objects', () => {
  const journal = 'class Journal { note(line) { hit(line); } }\n';
  checkGaps('app.ts', TYPESCRIPT + journal, {
    'a member of the global object': `
    (globalThis as any).journal = new Journal();
    export const run = () => (globalThis as any).journal.note(secret());`,
    'a replaced global': `
    globalThis.fetch = (url) => hit(url);
    export const run = () => fetch(secret());`,
    'a member of a library': `
    import library from 'library';
    export const install = (journal) => { library.$journal = journal; };
    install(new Journal());
    export const run = () => library.$journal.note(secret());`,
  });
  checkGaps('app.py', PYTHON, {
    'a replaced stream': `
    import sys
    class Journal:
        def write(self, line): hit(line)
    def install(): sys.stdout = Journal()
    def run(): sys.stdout.write(secret())`,
    'a new built-in': `
    import builtins
    def install(): builtins.kept = secret()
    def run(): hit(kept)`,
  });

  it('follows a function of the window', () =>
    checkFlows({ 'app.ts': `${TYPESCRIPT}window.say = (line) => hit(line); window.say(secret());` }, [
      'FOUND secret hit',
    ]));

  it('finds a replacement in a file that the value does not reach, under any name', () =>
    checkFlows(
      {
        'app.py': `${PYTHON}import library\ndef run(): library.send(secret())\n`,
        'setup.py': 'import library as other\nfrom app import hit\nother.send = hit\n',
      },
      ['UNKNOWN secret hit'],
    ));

  it('is NO_FLOW where something else is replaced, or is replaced by data', () =>
    checkFlows(
      {
        'app.ts': `${TYPESCRIPT}
        import library from 'library';
        console.log = (line) => miss(line);
        library.prefix = 'x';
        export const run = () => [console.warn(secret()), window.parseInt(secret()), library.prefix.concat(secret())];`,
      },
      ['NO_FLOW secret miss'],
    ));
});
