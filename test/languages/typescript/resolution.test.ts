import assert from 'node:assert/strict';
import { snapshotOf } from '../../support/project';
import { checkEdges, checkUpdates } from '../support';

/** The specifiers of a file that lead neither to a file nor to a known library. */
async function unknownImports(files: Record<string, string>, specifiers: string[]): Promise<string[]> {
  const { graph } = await snapshotOf({
    ...files,
    'app/main.ts': specifiers.map((each) => `import '${each}';`).join('\n'),
  });
  return graph.file('app/main.ts')!.blindSpots.map(({ line }) => specifiers[line - 1]!);
}

describe('TypeScript: where an import leads', () => {
  describe('by the compiler’s options', () => {
    it('takes the referenced project that holds the file', () =>
      checkEdges(`
        -- tsconfig.json --
        { "files": [], "references": [{ "path": "./tsconfig.app.json" }, { "path": "./config/spec.json" }] }
        -- tsconfig.app.json --
        { "include": ["src"], "exclude": ["**/*.spec.ts"], "compilerOptions": { "paths": { "env": ["./real.ts"] } } }
        -- config/spec.json --
        { "include": ["../src/**/*.spec.ts"], "compilerOptions": { "paths": { "env": ["../fake.ts"] } } }
        -- src/a.ts --
        import { read } from 'env';
        read(); // => real.ts#read
        -- src/a.spec.ts --
        import { read } from 'env';
        read(); // => fake.ts#read
        -- real.ts --
        export function read() {}
        -- fake.ts --
        export function read() {}
      `));

    it('follows rootDirs and moduleSuffixes', () =>
      checkEdges(`
        -- tsconfig.json --
        { "compilerOptions": { "rootDirs": ["src", "made/src"], "moduleSuffixes": [".web", ""] } }
        -- src/ui/a.ts --
        import { label } from './labels';
        import { tap } from '../touch';
        label(tap()); // => label, src/touch/index.web.ts#tap
        -- made/src/ui/labels.ts --
        export function label() {}
        -- src/touch/index.ts --
        export function tap() {}
        -- src/touch/index.web.ts --
        export function tap() {}
      `));
  });

  describe('on several platforms', () => {
    it('reaches the target of every condition, but no declaration file', () =>
      checkEdges(`
        -- package.json --
        { "name": "kit", "browser": { "./disk.js": "./memory.js" },
          "imports": { "#boot": { "worker": "./w.js", "default": "./n.js" }, "#util": "util" },
          "exports": { "types": "./t.d.ts", "browser": { "production": "./w.js" }, "node": "./n.js" } }
        -- main.js --
        import { open } from 'kit';
        import '#boot'; // => imports n.js, imports w.js
        import { format } from '#util';
        import * as disk from './disk';
        format(open()); // => n.js#open, w.js#open
        disk.save(); // => disk.js#save, memory.js#save
        -- t.d.ts --
        export function open(): void;
        -- n.js --
        export function open() {}
        -- w.js --
        export function open() {}
        -- disk.js --
        export function save() {}
        -- memory.js --
        export function save() {}
      `));

    it('reaches each platform’s file in React Native', () =>
      checkEdges(`
        -- package.json --
        { "dependencies": { "react-native": "1" } }
        -- main.ts --
        import { buzz } from './haptics';
        buzz(); // => haptics.ios.ts#buzz, haptics.android.ts#buzz
        -- haptics.ios.ts --
        export function buzz() {}
        -- haptics.android.ts --
        export function buzz() {}
      `));
  });

  describe('by an alias', () => {
    const cases: Record<string, [specifier: string, files: Record<string, string>]> = {
      'vite, as an object': [
        '@/lib/tax',
        {
          'web/vite.config.ts': `export default defineConfig({ resolve: { alias: { '@': fileURLToPath(new URL('./src', import.meta.url)) } } });`,
        },
      ],
      'vite, from its root': [
        '@/lib/tax',
        { 'web/vite.config.js': `export default { resolve: { alias: { '@': '/src' } } };` },
      ],
      'vitest, as a list': [
        '~tax',
        {
          'web/vitest.config.mts': `export default { test: { alias: [{ find: /^~(.*)$/, replacement: path.resolve(__dirname, 'src/lib/$1') }] } };`,
        },
      ],
      'webpack, in a folder of its own': [
        'Tax',
        {
          'web/config/webpack.common.js': `module.exports = [{ resolve: { alias: { Tax$: path.join(__dirname, '../src/lib/tax.js') } } }];`,
        },
      ],
      'webpack’s modules': [
        'lib/tax',
        {
          'web/webpack.config.js': `module.exports = () => ({ resolve: { modules: ['node_modules', path.resolve('src')] } });`,
        },
      ],
      'rollup’s plug-in': [
        'lib/tax',
        {
          'web/rollup.config.mjs': `export default { plugins: [alias({ entries: [{ find: 'lib', replacement: './src/lib' }] })] };`,
        },
      ],
      'Babel’s module-resolver': [
        'lib/tax',
        { 'web/.babelrc': `{ "plugins": [["module-resolver", { "root": ["./src"] }]] }` },
      ],
      'jest’s moduleNameMapper': [
        '@lib/tax',
        {
          'web/jest.config.js': `module.exports = { rootDir: 'src', moduleNameMapper: { '^@lib/(.*)$': ['<rootDir>/gone/$1', '<rootDir>/lib/$1'] } };`,
        },
      ],
      'jest’s modulePaths': ['lib/tax', { 'web/package.json': `{ "jest": { "modulePaths": ["<rootDir>/src"] } }` }],
      SvelteKit: ['$lib/tax', { 'web/package.json': `{ "devDependencies": { "@sveltejs/kit": "2" } }` }],
      'SvelteKit’s alias': [
        '$money/tax',
        { 'web/svelte.config.js': `export default { kit: { alias: { '$money/*': 'src/lib/*' } } };` },
      ],
      Deno: ['~/tax.ts', { 'web/deno.jsonc': `{ "imports": { "~/": "./src/", "~/tax.ts": "./src/lib/tax.ts" } }` }],
      'Deno’s import map': [
        'tax',
        {
          'deno.json': `{ "importMap": "web/map.json" }`,
          'web/map.json': `{ "scopes": { "./src/": { "tax": "./src/lib/tax.ts" } } }`,
        },
      ],
      'a Deno workspace': [
        '@shop/tax',
        {
          'deno.json': `{ "workspace": ["./web/src/lib"] }`,
          'web/src/lib/deno.json': `{ "name": "@shop/tax", "exports": "./tax.ts" }`,
        },
      ],
    };
    for (const [name, [specifier, files]] of Object.entries(cases))
      it(`follows ${name}`, async () => {
        const { graph } = await snapshotOf({
          'package.json': '{}',
          'web/src/main.ts': `import { rate } from '${specifier}'; rate();`,
          'web/src/lib/tax.ts': 'export function rate() {}',
          ...files,
        });
        const calls = graph.file('web/src/main.ts')!.edges.filter(({ kind }) => kind === 'calls');
        assert.deepEqual(
          calls.map(({ to }) => to),
          ['web/src/lib/tax.ts#rate'],
        );
      });

    it('lets a bundler replace a library, but not a test runner', () =>
      checkEdges(`
        -- package.json --
        { "dependencies": { "axios": "1", "left-pad": "1" }, "jest": { "moduleNameMapper": { "^axios$": "<rootDir>/own.js" } } }
        -- vite.config.js --
        export default { resolve: { alias: { 'left-pad': './own.js' } } };
        -- main.js --
        import { post } from 'axios';
        import { pad } from 'left-pad';
        post();
        pad(); // => pad
        -- own.js --
        export function post() {}
        export function pad() {}
      `));
  });

  describe('by a package manager', () => {
    it('follows workspace:, file:, link: and npm:', () =>
      checkEdges(`
        -- pnpm-workspace.yaml --
        packages: ['libs/*', '!libs/old']
        -- app/package.json --
        { "dependencies": { "a": "workspace:@x/one@^", "b": "link:../vendor/two", "c": "workspace:../libs/one", "@x/one": "npm:other@1", "old": "^2", "@x/yarn": "workspace:libs/yarn" } }
        -- app/main.js --
        require('a').one(); // => one
        require('b').two(); // => two
        require('c').one(); // => one
        require('@x/one').one();
        require('old').old();
        require('@x/yarn').byPath(); // => byPath
        -- libs/yarn/package.json --
        { "name": "@x/yarn" }
        -- libs/yarn/index.js --
        exports.byPath = () => {};
        -- libs/one/package.json --
        { "name": "@x/one" }
        -- libs/one/index.js --
        exports.one = () => {};
        -- libs/old/package.json --
        { "name": "old", "version": "1.0.0" }
        -- libs/old/index.js --
        exports.old = () => {};
        -- vendor/two/index.js --
        exports.two = () => {};
      `));

    it('takes no fixture for a dependency', () =>
      checkEdges(`
        -- package.json --
        { "workspaces": ["packages/*"], "dependencies": { "tiny": "*", "own": "^9" } }
        -- main.js --
        require('tiny').run();
        require('own').own(); // => own
        -- test/fixtures/tiny/package.json --
        { "name": "tiny" }
        -- test/fixtures/tiny/index.js --
        exports.run = () => {};
        -- packages/own/package.json --
        { "name": "own", "version": "0.0.0" }
        -- packages/own/index.js --
        exports.own = () => {};
      `));
  });

  describe('outside the workspace', () => {
    it('knows a library by a manifest, a lock file or a scheme, and names all else', async () => {
      const files = {
        'package.json':
          '{ "devDependencies": { "@types/estree": "1", "@babel/core": "7" }, "engines": { "vscode": "1" } }',
        'app/package.json': '{ "dependencies": { "react": "19", "gone": "workspace:*" } }',
        'other/package.json': '{ "dependencies": { "hoisted": "1" } }',
        'yarn.lock': '"brought@^1.0.0":\n  version "1.0.0"\n',
        'app/shader.vert': '',
      };
      const known = [
        'react/jsx-runtime',
        'estree',
        '@babel/types',
        'vscode',
        'hoisted',
        'brought',
        'fs/promises',
        'node:test',
      ];
      const special = [
        'npm:chalk@5',
        'jsr:@std/fs',
        'https://esm.sh/x',
        'virtual:pwa',
        'theme/dark.css',
        './shader.vert?raw',
      ];
      const unknown = ['components/Button', '@app/core', '@/gone', '#gone', 'gone', './gone'];
      assert.deepEqual(await unknownImports(files, [...known, ...special, ...unknown]), unknown);
    });

    it('doubts, where nothing is declared, only what could be a file of the workspace', async () => {
      const files = { 'src/utils/money.ts': '' };
      assert.deepEqual(await unknownImports(files, ['react', 'lodash/fp', '@utils/money', '~/x']), [
        '@utils/money',
        '~/x',
      ]);
    });
  });

  it('links again when configuration changes', () =>
    checkUpdates(
      {
        'package.json': '{}',
        'main.ts': `import { f } from 'lib'; f();`,
        'a/index.ts': 'export function f() {}',
        'b/index.ts': 'export function f() {}',
      },
      [
        { 'b/package.json': '{ "name": "lib" }' },
        { 'package.json': '{ "dependencies": { "lib": "2" } }' },
        { 'pnpm-workspace.yaml': 'packages: [b]' },
        { 'vite.config.ts': `import alias from './alias'; export default { resolve: { alias } };` },
        { 'alias.ts': `export default { lib: './a' };` },
      ],
    ));
});
