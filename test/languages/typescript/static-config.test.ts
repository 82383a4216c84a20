import assert from 'node:assert/strict';
import {
  configuredPath,
  isIncomplete,
  NOT_KNOWN,
  WORKSPACE_ROOT,
} from '../../../src/languages/typescript/manifests/config-values';
import { staticConfigOf } from '../../../src/languages/typescript/manifests/static-config';

describe('TypeScript: configuration that is written as code', () => {
  const configOf = (text: string, others: Record<string, string> = {}) =>
    staticConfigOf('web/tool.config.ts', text, (path) => others[path]);

  it('reads each way to export an object', () => {
    for (const text of [
      `export default { a: 1 } satisfies Config;`,
      `module.exports = { a: 1 };`,
      `exports.a = 1;`,
      `export = { a: 1 };`,
      `const config: Config = { a: 0 }; config.a = 1; export { config as default };`,
      `import { defineConfig } from 'vite'; export default defineConfig(async ({ mode }) => ({ a: 1 }));`,
      `module.exports = function (env) { const base = { a: 1 }; return { ...base }; };`,
    ])
      assert.deepEqual(configOf(text), { a: 1 }, text);
  });

  it('works out paths', () => {
    const paths = configOf(`
      import path, { join } from 'node:path';
      import { fileURLToPath, URL } from 'node:url';
      const here = path.dirname(fileURLToPath(import.meta.url));
      const local = (...parts) => join(here, ...parts);
      export default [
        path.resolve(__dirname, './src'), require('path').resolve('src'), local('src'), \`\${process.cwd()}/src\`,
        fileURLToPath(new URL('./src', import.meta.url)), new URL('../web/src', import.meta.url).pathname,
        import.meta.dirname + '/src', require.resolve('./src'),
      ];`) as string[];
    assert.deepEqual(paths, Array(8).fill(`${WORKSPACE_ROOT}/web/src`));
    assert.deepEqual([configuredPath('web', paths[0]!), configuredPath('web', './src')], ['web/src', 'web/src']);
  });

  it('marks what only a run would tell', () => {
    const config = configOf(`
      import { defaults } from 'tool';
      const list = ['a'];
      if (process.env.CI) list.push('b');
      export default { ...defaults, list, find: /^x$/i, level: process.env.LEVEL ?? 1, more: [...defaults.more, 'c'], run() {} };
    `) as object;
    assert.deepEqual(config, {
      list: ['a', NOT_KNOWN],
      find: /^x$/i,
      level: NOT_KNOWN,
      more: [NOT_KNOWN, 'c'],
      run: NOT_KNOWN,
    });
    assert.ok(isIncomplete(config));
  });

  it('keeps what all branches agree on', () => {
    const text = `export default ({ mode }) => { if (mode) return { a: 1, b: 2 }; return { a: 1, b: 3 }; };`;
    assert.deepEqual(configOf(text), { a: 1, b: NOT_KNOWN });
  });

  it('looks through a wrapper, which may add settings', () => {
    const config = configOf(`const wrap = require('next/jest')({ dir: './' }); module.exports = wrap({ a: 1 });`);
    assert.deepEqual(config, { a: 1 });
    assert.ok(isIncomplete(config as object));
  });

  it('follows relative imports and merges', () => {
    const config = configOf(
      `import { mergeConfig } from 'vite'; import base from '../base'; import { name } from './package.json';
       export default mergeConfig(base, { test: { files: [name] } });`,
      { 'base.ts': `export default { test: { files: [__dirname] } };`, 'web/package.json': '{ "name": "web" }' },
    );
    assert.deepEqual(config, { test: { files: [WORKSPACE_ROOT, 'web'] } });
  });

  it('survives broken syntax, endless recursion and cycles', () => {
    assert.equal(configOf('export default {{'), NOT_KNOWN);
    assert.equal(configOf('const f = () => f() + f() + f() + f(); export default f();'), NOT_KNOWN);
    assert.deepEqual(configOf('const a = {}; a.self = a; export default a;'), { self: NOT_KNOWN });
    assert.deepEqual(configOf('const a = {}; a.__proto__.polluted = 1; export default a;'), {});
    assert.ok(!('polluted' in {}));
  });
});
