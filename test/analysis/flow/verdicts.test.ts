import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { ASSETS, TestProject } from '../../support/project';
import { checkFlows, TYPESCRIPT } from './support';

const AUDIT = `
  -- config.ts --
  const NAME = 'API_KEY';
  export function key() { return process.env[NAME]; }
  export const region = process.env.REGION;
  -- audit.ts --
  export function record(line: string) {
    console.log(line);
  }
  -- main.ts --
  import { record } from './audit';
  import { key, region } from './config';
  export function start() {
    record('Bearer ' + key());
    if (region === 'eu') record('starting');
  }
  -- other.ts --
  export const unrelated = 1;
`;
const ENDS = 'export function secret() { return "s"; }\nexport function sink(v) {}\n';

describe('verdicts of data flow', () => {
  it('gives the path with the place and manner of each step, and a picture of it', async () => {
    const answer = await new TestProject(AUDIT).engine.ask('flow', { source: 'io:env:API_KEY', sink: 'io:log' });
    assert.deepEqual(answer.path, ['io:env:API_KEY', 'config.ts#key', 'main.ts#start', 'audit.ts#record', 'io:log']);
    assert.deepEqual(
      answer.steps.slice(-4).map(({ file, line, how }) => `${file}:${line} ${how}`),
      [
        'main.ts:4 comes back from `key`',
        'main.ts:4 goes into a computed value',
        'main.ts:4 is passed to `record` as `line`',
        'audit.ts:2 is passed to `console.log`',
      ],
    );
    assert.deepEqual(
      answer.impact.nodes.map(({ via, id }) => [via, id]),
      [
        ['config.ts#key', 'main.ts#start'],
        ['main.ts#start', 'audit.ts#record'],
      ],
    );
  });

  it('lists all that the value reaches if there is no sink', async () => {
    const { reached } = await new TestProject(AUDIT).engine.ask('flow', { source: 'key' });
    assert.deepEqual(
      reached.map(({ id }) => id),
      ['audit.ts#record', 'io:log'],
    );
  });

  it('says so if nothing reads the source', async () => {
    const { verdict, summary } = await new TestProject(AUDIT).engine.ask('flow', {
      source: 'io:env:API_KYE',
      sink: 'io:log',
    });
    assert.equal(verdict, 'UNKNOWN');
    assert.match(summary, /No code that reads io:env:API_KYE/);
  });

  it('packs the path for a model', async () => {
    const { text } = await new TestProject(AUDIT).engine.ask('context', { flow: { source: 'key', sink: 'io:log' } });
    assert.match(text, /audit\.ts:2 is passed to console\.log[^]*console\.log\(line\)/);
  });

  it('finds a source in itself only through a cycle', () =>
    checkFlows(
      {
        'a.js':
          'function once(v) { return v; } function again(v) { again(v + 1); } let n = 0, m = 0; function f() { n = n + m; }',
      },
      ['NO_FLOW once once', 'FOUND again again', 'FOUND n n', 'NO_FLOW m m'],
    ));

  it('follows module variables and modules across files', () =>
    checkFlows(
      {
        'state.js': `${ENDS} export const items = []; export const token = secret(); export function other(v) {}`,
        'add.js': "import { items, secret } from './state'; items.push(secret());",
        'use.js': "import * as state from './state'; state.sink(state.items[0]); state.other(1); console.log(state);",
      },
      ['FOUND secret sink', 'FOUND secret items', 'FOUND token io:log', 'NO_FLOW secret other'],
    ));

  it('gives each caller of a helper its own environment variable', () =>
    checkFlows(
      { 'a.py': 'import os\ndef env(name): return os.getenv(name)\nprint(env("A"))\nopen("f", "w").write(env("B"))\n' },
      ['FOUND io:env:A io:log', 'NO_FLOW io:env:B io:log', 'FOUND io:env:B io:file'],
    ));

  it('rules out a computed name of a variable by its fixed start', () =>
    checkFlows({ 'a.py': 'import os\ndef f(x): print(os.environ["APP_" + x])\nif os.getenv("HOME"): f(1)\n' }, [
      'UNKNOWN io:env:APP_KEY io:log',
      'NO_FLOW io:env:HOME io:log',
    ]));

  it('knows the outside world by what is imported, under any name', () =>
    checkFlows(
      {
        'a.ts': `import { readFileSync as read } from 'node:fs'; import { exec } from 'child_process'; import { Pool } from 'pg';
          const pool = new Pool(); exec(read('f', 'utf8')); export function handle(req) { pool.query(req.body.name); }`,
      },
      ['FOUND io:file io:process', 'FOUND io:network io:database', 'NO_FLOW io:file io:database'],
    ));

  const UNKNOWNS: Record<string, Record<string, string>> = {
    'an unresolved call': { 'a.js': `${ENDS} export function f(x) { x.deliver(secret()); }` },
    'a function that is not known': { 'a.js': `${ENDS} export function f(g) { g(secret()); }` },
    'a name that may mean the sink': {
      'a.js': 'function secret() {} class A { v = secret(); } function sink(v) {} export const f = (x) => sink(x.v);',
    },
    'a method of an element of a collection': {
      'a.js': `${ENDS} class A { take(v) { sink(v); } } export function f(all) { [...all].forEach((a) => a.take(secret())); }`,
    },
    'a method of what a library hands to a callback': {
      'a.js': `import { each } from 'lib'; ${ENDS} class A { take(v) { sink(v); } } each([new A()], (a) => a.take(secret()));`,
    },
    'a method of what a library gives': {
      'a.js': `import { first } from 'lib'; ${ENDS} class A { take(v) { sink(v); } } first([new A()]).take(secret());`,
    },
    'a computed name that may mean its holder': {
      'a.py':
        'def secret(): pass\ndef sink(v): pass\nclass A:\n    v = secret()\ndef f(o, name): sink(getattr(o, name))\n',
    },
    'a function that is mapped and not known': {
      'a.py': 'def secret(): pass\ndef sink(v): pass\ndef f(g): list(map(g, [secret()]))\n',
    },
    'a callback of one of very many callers': {
      'a.js': `import { defer } from 'lib'; ${ENDS} function later(v, g) { defer(g, v); }
        ${'later(secret(), () => {});'.repeat(30)} later(secret(), sink);`,
    },
    eval: { 'a.js': `${ENDS} function f(code) { const v = secret(); eval(code); }` },
    'a global': { 'a.js': `${ENDS} function w() { globalThis.t = secret(); } function r() { sink(globalThis.t); }` },
    'a partly parsed file': { 'a.js': `${ENDS} function f() { const v = secret(); if (( }` },
    'a file in another language that mentions it and its file': { 'keys.js': ENDS, 'b.lua': 'js("keys.js").secret' },
  };
  for (const [cause, files] of Object.entries(UNKNOWNS))
    it(`is UNKNOWN for ${cause}`, () => checkFlows(files, ['UNKNOWN secret sink']));

  it('takes neither a collection for a callback nor text for a stream', () =>
    checkFlows(
      {
        'a.js': `${ENDS} export function f(all) { return Array.from(all, secret); }`,
        'b.py': 'import re\ndef key(): pass\nre.split(open("f").read().strip(), key())\nre.escape(open("f"))\n',
      },
      ['NO_FLOW secret sink', 'NO_FLOW key io:file'],
    ));

  it('rules out a computed name whose result goes nowhere', () =>
    checkFlows(
      {
        'a.py':
          'def secret(): pass\ndef sink(v): pass\nclass A:\n    v = secret()\ndef f(o, name): sink(getattr(o, name) == 1)\n',
      },
      ['NO_FLOW secret sink'],
    ));

  it('shows the path that a guess would complete', async () => {
    const code = `${ENDS} class A { take(v) { sink(v); } } export function f(x) { x.take(secret()); }`;
    const { verdict, steps, possibleSteps, gaps } = await new TestProject({ 'a.js': code }).engine.ask('flow', {
      source: 'secret',
      sink: 'sink',
    });
    assert.deepEqual([verdict, steps], ['UNKNOWN', []]);
    assert.deepEqual(
      possibleSteps.slice(-2).map(({ how }) => how),
      ['is passed to `A.take` as `v`', 'is passed to `sink` as `v`'],
    );
    assert.match(gaps[0].reason, /may mean `A.take`/);
  });

  it('takes sources, sinks and sanitizers from the settings', () =>
    checkFlows(
      {
        '.blast-radius.json': JSON.stringify({
          flow: {
            sources: { 'io:vault': ['vault.read'] },
            sinks: { 'io:audit': ['a.js#sink'] },
            sanitizers: ['a.js#mask'],
          },
        }),
        'a.js': `import vault from 'vault'; ${ENDS} const mask = (v) => v.slice(0, 2); sink(vault.read()); console.log(mask(vault.read()));`,
      },
      ['FOUND io:vault io:audit', 'NO_FLOW io:vault io:log'],
    ));

  it('refuses an io: name or a configured symbol that does not exist', async () => {
    const project = new TestProject(AUDIT);
    await assert.rejects(project.engine.ask('flow', { source: 'key', sink: 'io:logs' }), /no sink io:logs.*io:log/);
    project.write({ '.blast-radius.json': '{"flow":{"sinks":{"io:log":["audit.ts#gone"]}}}' });
    await assert.rejects(project.engine.ask('flow', { source: 'key', sink: 'io:log' }), /audit\.ts#gone/);
  });

  it('exits 1 on a verdict that was not expected', () => {
    const { root, options } = new TestProject(AUDIT);
    const statusOf = (source: string) =>
      spawnSync(process.execPath, [
        ...[path.join(ASSETS, 'cli.js'), 'flow', source, 'io:log', '--expect', 'NO_FLOW'],
        ...['--root', root, '--cache', options.cacheFolder],
      ]).status;
    assert.deepEqual(['io:env:REGION', 'io:env:API_KEY', 'nothing'].map(statusOf), [0, 1, 2]);
  });

  it('names a callback from the join where a function has too many callers to trace', async () => {
    const callers = Array.from({ length: 30 }, (_, index) => `export function use${index}() { run(miss); }\n`).join('');
    const run = 'export function run(job: (value: string) => void) { job(secret()); }\n';
    const { engine } = new TestProject({
      'a.ts': TYPESCRIPT + run,
      'b.ts': `import { hit, miss, run } from './a';\n${callers}run(hit);\n`,
    });
    const { verdict, possibleSteps } = await engine.ask('flow', { source: 'secret', sink: 'hit' });
    await engine.dispose();
    assert.equal(verdict, 'UNKNOWN');
    assert.equal(possibleSteps.at(-1)?.how, 'is passed to `hit` as `value`');
  });
});
