import assert from 'node:assert/strict';
import { SymbolFlag } from '../../../src/graph/model';
import { snapshotOf } from '../../support/project';
import { checkEdges, checkUpdates, symbolsOf } from '../support';

describe('TypeScript: code that is found while the program runs', () => {
  it('uses all exports of a lazy module, unless the importer names its members', () =>
    checkEdges(`
      -- main.ts --
      import { lazy } from 'react';
      export const Page = lazy(() => import('./page')); // => references ~page.ts, references ~view, references ~load
      export async function whole() { const m = await import('./page'); return m; } // => references ~page.ts, references ~view, references ~load
      export const one = () => import('./page').then((m) => m.load); // => references load
      export async function two() { const { load } = await import('./page'); } // => no references
      export async function effects() { await import('./page'); } // => no references
      export type Module = typeof import('./page'); // => no references
      -- page.ts --
      export default function view() {}
      export function load() {}
    `));

  it('uses what a CommonJS module exports when it is passed on', () =>
    checkEdges(`
      -- main.js --
      exports.rules = [() => require('./rule')]; // => references ~rule.js, references ~create, references ~check
      -- rule.js --
      function check() {}
      module.exports = { check, create() {} };
    `));

  it('loads the files of a glob', () =>
    checkEdges(`
      -- tsconfig.json --
      { "compilerOptions": { "paths": { "@/*": ["./[app]/*"] } } }
      -- [app]/main.ts --
      import.meta.glob(['./steps/**/*.ts', '!**/b.ts']); // => references ~[app]/steps/a.ts, references ~a
      import.meta.glob<object>('@/steps/*/*.{js,ts}'); // => references ~[app]/steps/deep/b.ts, references ~b
      require.context('./steps', false); // => references ~[app]/steps/a.ts, references ~a
      require.context('./steps', true, /^\\.\\/deep/); // => references ~[app]/steps/deep/b.ts, references ~b
      -- [app]/steps/a.ts --
      export function a() {}
      -- [app]/steps/deep/b.ts --
      export function b() {}
    `));

  it('finds the source of a worker by the name of its output', () =>
    checkEdges(`
      -- main.ts --
      import path from 'node:path';
      import Inline from './job?worker'; // => references ~job.ts
      new Worker(new URL('job.js', import.meta.url)); // => references ~job.ts
      new Worker(path.join(__dirname, '.', 'job.js')); // => references ~job.ts
      new Worker(require.resolve('./job')); // => references ~job.ts
      -- job.ts --
      onmessage = () => {};
    `));

  it('uses no export of a file that is only the target of an alias', () =>
    checkEdges(`
      -- vite.config.ts --
      import path from 'node:path';
      import { fileURLToPath } from 'node:url';
      import alias from '@rollup/plugin-alias';
      import { defineConfig } from 'vite';
      export default defineConfig({
        resolve: { alias: [{ find: /^a$/, replacement: path.resolve(__dirname, './lib.ts') }] }, // => references ~lib.ts
        test: { 'alias': { b: fileURLToPath(new URL('./lib.ts', import.meta.url)) } }, // => references ~lib.ts
        plugins: [alias({ entries: { c: path.join(__dirname, './lib.ts') } })], // => references ~lib.ts
        build: { lib: { entry: path.resolve(__dirname, './lib.ts') } }, // => references ~lib.ts, references ~half
      });
      -- lib.ts --
      export function half() {}
    `));

  it('follows the modules and mocks of jest and vitest', () =>
    checkEdges(`
      -- a.test.ts --
      jest.mock('./clock'); // => references ~__mocks__/clock.ts, references ~__mocks__/clock.ts#now
      vi.mock('axios'); // => references ~__mocks__/axios.ts
      jest.mock('./clock.ts', () => ({})); // => no references
      jest.requireActual('./clock').now(); // => clock.ts#now
      const { now } = await vi.importActual<typeof import('./clock')>('./clock');
      now(); // => clock.ts#now
      -- clock.ts --
      export function now() {}
      -- __mocks__/clock.ts --
      export function now() {}
      -- __mocks__/axios.ts --
      export {};
    `));

  it('reports strings and assets, but no module’s specifier and no title', async () => {
    const { graph } = await snapshotOf({
      'a.test.tsx': `
        import logo from '@/art/logo.svg';
        import 'library';
        jest.mock('mocked', () => ({}));
        @Tag('decorated') class A {}
        it('title', () => [\`template\`, <a href="attribute" />, import(\`./text/\${logo}.json\`)]);`,
    });
    const { mentions, blindSpots } = graph.file('a.test.tsx')!;
    assert.deepEqual(
      mentions.flatMap(({ source, name }) => (source === 'string' ? name : [])),
      ['art/logo.svg', 'decorated', 'template', 'attribute', './text/*.json'],
    );
    assert.deepEqual(blindSpots, []);
  });

  it('binds a computed member whose names are written out', () =>
    checkEdges(`
      -- door.ts --
      const SHUT = 'shut';
      class Door { open() {} shut() {} lock() {} }
      export function use(door: Door, on: boolean, action: 'open' | 'lock') {
        door[on ? 'open' : 'shut'](); // => Door.open, Door.shut
        door[action](); // => Door.open, Door.lock
        door[SHUT](); // => Door.shut
        Reflect.get(door, 'lock'); // => references Door.lock
      }
    `));

  it('bounds what a computed name can reach', async () => {
    const { graph } = await snapshotOf({
      'src/a.ts': [
        `import * as icons from './icons';`,
        `export const icon = (name: string) => icons[name];`,
        `export class Walker { walk(kind: string) { const visit = this['on' + kind]; visit.call(this); } }`,
        `export const read = (walker: Walker, key: string) => Reflect.get(walker, key);`,
        `export const make = (code: string) => new Function(code);`,
        `export const run = (code: string) => eval(code);`,
        `export const page = (name: string) => import(\`@/pages/\${name}\`);`,
        `export const rule = (name: string) => require(path.join(__dirname, '../rules', name));`,
        `export const each = (hooks: any, index: number) => hooks[index]();`,
      ].join('\n'),
      'src/icons.ts': 'export function star() {}',
      'script.js': 'function track() {}',
      'module.js': 'export function hidden() {}',
    });
    assert.deepEqual(
      graph.file('src/a.ts')!.blindSpots.map(({ line, within, prefix }) => [line, within, prefix]),
      [
        [2, ['src/icons.ts'], undefined],
        [3, ['src/a.ts#Walker'], 'on'],
        [4, ['src/a.ts#Walker'], undefined],
        [5, ['script.js'], undefined],
        [6, ['src/a.ts', 'src/icons.ts', 'script.js'], undefined],
        [7, undefined, 'pages/'],
        [8, undefined, 'rules/'],
      ],
    );
  });

  it('finds what is added to a built-in’s prototype or to the global object', () =>
    checkEdges(`
      -- extend.js --
      Array.prototype.last = function () {};
      Object.defineProperty(String.prototype, 'last', { value() {} });
      window.track = () => {};
      window.onload = () => {};
      export {};
      -- main.js --
      [].last(); // => ~Array.last, ?last
      'text'.last(); // => ~String.last, ?last
      track(); // => ~track, ?track
      onload();
    `));

  it('marks all that bears a decorator', async () => {
    const { graph } = await snapshotOf({
      'a.ts': `@Entity() export class User {
        @Column() name = ''; plain = 1;
        get age() { return 1; } @Input() set age(value) {}
        find(@Param() id) {} other() {}
      }`,
    });
    const marked = graph.file('a.ts')!.symbols.filter(({ flags }) => flags & SymbolFlag.Annotated);
    assert.deepEqual(
      marked.map(({ name }) => name),
      ['User', 'name', 'age', 'find'],
    );
  });

  it('narrows a long union by its tag', () => {
    const names = Array.from({ length: 120 }, (_, index) => `T${index}`);
    return checkEdges(`
      -- a.ts --
      ${names.map((name) => `interface ${name} { kind: '${name}'; run(): void }`).join(' ')}
      export function f(each: ${names.join(' | ')}) {
        if (each.kind === 'T119') each.run(); // => T119.run
      }
    `);
  });

  it('links again when a file that is found this way comes', () =>
    checkUpdates({ 'main.ts': `import.meta.glob('./parts/*.ts'); [].last(); new Function(''); export {};` }, [
      { 'parts/a.ts': 'export function a() {}' },
      { 'parts/a.ts': 'export function b() {}' },
      { 'extend.js': 'Array.prototype.first = () => {};' },
      { 'extend.js': 'Array.prototype.last = () => {}; function shared() {}' },
    ]));
});

describe('TypeScript: what a test is', () => {
  it('knows test files by their names, or by what they declare', async () => {
    const tests = {
      'a_test.ts': '',
      'test-a.js': `import assert from 'node:assert';`,
      'a.check.ts': `describe('a', () => {});`,
    };
    const others = { 'test-runner.ts': 'export class Runner {}', 'latest.ts': `test('a', 1);` };
    const { graph } = await snapshotOf({ ...tests, ...others });
    const found = graph.files().flatMap(({ path, isTest }) => (isTest ? path : []));
    assert.deepEqual(found.sort(), Object.keys(tests).sort());
  });

  it('finds Deno’s tests and vitest’s beside the code', async () => {
    const project = `
      -- a.ts --
      export function price() { test('no test', () => {}); }
      if (import.meta.vitest) { it('inline', () => {}); }
      Deno.test('titled', () => {});
      Deno.test.only({ name: 'described', fn: run });
    `;
    assert.deepEqual(await symbolsOf(project, 'a.ts'), [
      'function price',
      'test inline',
      'test titled',
      'test described',
    ]);
  });
});
