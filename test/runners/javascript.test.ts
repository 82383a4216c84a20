import assert from 'node:assert/strict';
import { checkFiles, each, JS_TEST, json, suite } from './support';

/** Declares its tests through a function that no extractor knows. */
const WRAPPED = `import cases from 'cases';\ncases('works', () => {});\n`;

describe('the test runners of JavaScript', () => {
  it('goes by the names of every runner where none is set up, and leaves helpers out', () =>
    checkFiles(
      {
        ...each(WRAPPED, 'src/__tests__/money.ts', 'src/a.spec.ts', 'test/samples/input.js'),
        'test/rules/semi.js': `import '../../src/ab-test';\n${WRAPPED}`,
        'test/samples/library.js': JS_TEST,
        'src/ab-test.ts': 'export {};',
        'src/b.test.ts': `import '../test/build';\n${JS_TEST}`,
        ...each('export {};', 'test/build.ts', 'test/setup.ts', 'test/fixtures/input.js', 'src/money.ts'),
      },
      ['src/__tests__/money.ts', 'src/a.spec.ts', 'src/b.test.ts', 'test/rules/semi.js'],
    ));

  it('finds the names of node:test and Deno without any configuration', () =>
    checkFiles(
      {
        'src/test-money.ts': `import { test } from 'node:test';\n${JS_TEST}`,
        'src/money_test.ts': `Deno.test('works', () => {});`,
        'src/test-utils.ts': 'export {};',
      },
      ['src/money_test.ts', 'src/test-money.ts'],
    ));

  it("follows jest's testMatch, roots and ignore patterns", () =>
    checkFiles(
      {
        'package.json': json({
          jest: {
            roots: ['<rootDir>/src'],
            testMatch: ['**/*.check.js'],
            testPathIgnorePatterns: ['<rootDir>/src/old/'],
          },
        }),
        ...each(WRAPPED, 'src/a.check.js', 'lib/b.check.js', 'src/old/c.check.js', 'src/__tests__/data.js'),
      },
      ['src/a.check.js'],
    ));

  it('gives each configuration that a script names its own tests and set-up', async () => {
    const found = await suite({
      'package.json': json({ scripts: { test: 'jest', e2e: 'CI=1 jest --config "conf/all.json"' } }),
      'jest.config.js': `module.exports = { rootDir: 'src', testRegex: '\\\\.unit\\\\.js$', setupFiles: ['../boot'] };`,
      'conf/all.json': json({
        rootDir: '..',
        testMatch: ['<rootDir>/flows/*.js'],
        globalSetup: '<rootDir>/database.js',
      }),
      ...each(WRAPPED, 'src/a.unit.js', 'flows/buy.js', 'boot.js', 'database.js'),
    });
    assert.deepEqual(found.files, ['flows/buy.js', 'src/a.unit.js']);
    assert.deepEqual(found.runAfter('boot.js'), ['src/a.unit.js']);
    assert.deepEqual(found.runAfter('database.js'), ['flows/buy.js']);
    assert.deepEqual(found.runAfter('jest.config.js'), ['src/a.unit.js']);
    assert.deepEqual(found.readersOf('conf/all.json'), ['flows/buy.js']);
  });

  it("follows jest's projects and a preset of the workspace", async () => {
    const found = await suite({
      'jest.config.json': json({ projects: ['<rootDir>/api', { rootDir: 'web', testMatch: ['**/*.ui.js'] }] }),
      'api/jest.config.json': json({ preset: '../base.js' }),
      'base.js': `module.exports = { testMatch: ['**/*.api.js'], setupFiles: ['<rootDir>/boot.js'] };`,
      ...each(WRAPPED, 'api/a.api.js', 'api/b.ui.js', 'web/c.ui.js', 'api/boot.js'),
    });
    assert.deepEqual(found.files, ['api/a.api.js', 'web/c.ui.js']);
    assert.deepEqual(found.runAfter('api/boot.js'), ['api/a.api.js']);
  });

  it('keeps an excluded test that another command may run', async () => {
    const files = {
      'jest.config.json': json({ testPathIgnorePatterns: ['/old/', '/integration/', '/browser/'] }),
      ...each(JS_TEST, 'old/a.test.js', 'integration/b.test.js'),
      'browser/c.spec.js': `import { test } from '@playwright/test';\n${JS_TEST}`,
    };
    await checkFiles(files, ['browser/c.spec.js', 'integration/b.test.js']);
    const scripts = json({ scripts: { 'test:all': 'node scripts/all.js' } });
    await checkFiles({ ...files, 'package.json': scripts }, [
      'browser/c.spec.js',
      'integration/b.test.js',
      'old/a.test.js',
    ]);
  });

  it('errs toward tests and set-up where the configuration is computed, broken or invalid', async () => {
    for (const config of [
      `module.exports = require('shared')(__dirname);`,
      'module.exports = {',
      `module.exports = { ...x, testRegex: '(' };`,
    ]) {
      const found = await suite({
        'jest.config.js': config,
        ...each(WRAPPED, 'src/a.test.js', 'src/__tests__/b.js', 'tools/setup-dom.js'),
      });
      assert.deepEqual(found.files, ['src/__tests__/b.js', 'src/a.test.js'], config);
      assert.deepEqual(found.runAfter('tools/setup-dom.js'), found.files, config);
    }
  });

  it("follows vitest's include, exclude, includeSource and projects", async () => {
    const found = await suite({
      'vitest.config.ts': `
        import { defineConfig } from 'vitest/config';
        export default defineConfig({ test: { setupFiles: './all.ts', projects: [
          { extends: true, test: { include: ['unit/**/*.ts'], exclude: ['unit/old'], includeSource: ['src/*.ts'] } },
          { test: { include: ['dom/*.ts'], setupFiles: ['./dom.ts'] } },
        ] } });`,
      ...each(WRAPPED, 'unit/a.ts', 'unit/old/b.test.ts', 'dom/c.ts', 'all.ts', 'dom.ts', 'src/plain.ts'),
      'src/inline.ts': 'if (import.meta.vitest) {}',
    });
    assert.deepEqual(found.files, ['dom/c.ts', 'src/inline.ts', 'unit/a.ts']);
    assert.deepEqual(found.runAfter('all.ts'), ['src/inline.ts', 'unit/a.ts']);
    assert.deepEqual(found.runAfter('dom.ts'), ['dom/c.ts']);
  });

  it("follows mocha's spec, require and root hooks", async () => {
    const found = await suite({
      '.mocharc.yml': 'spec: checks\nrecursive: true\nrequire: ./boot.js\nignore: checks/old/**\n',
      ...each(WRAPPED, 'checks/deep/a.js', 'checks/utils/c.js', 'checks/old/b.js', 'checks/fixtures/d.js'),
      ...each('globalThis.x = 1;', 'boot.js', 'checks/setup.js'),
      'checks/hooks.js': 'beforeEach(() => {});\n',
    });
    assert.deepEqual(found.files, ['checks/deep/a.js', 'checks/utils/c.js']);
    for (const path of ['boot.js', 'checks/hooks.js', 'checks/setup.js'])
      assert.deepEqual(found.runAfter(path), found.files);
  });

  it('follows the command line of node:test and the configuration of Deno', async () => {
    const found = await suite({
      'node/package.json': json({ scripts: { test: 'node --import ./boot.js --test "checks/*.js"' } }),
      'deno/deno.jsonc': '{ /* comment */ "test": { "exclude": ["old/"] } }',
      ...each(WRAPPED, 'node/checks/a.js', 'node/boot.js', 'deno/b_test.ts', 'deno/old/c_test.ts'),
    });
    assert.deepEqual(found.files, ['deno/b_test.ts', 'node/checks/a.js']);
    assert.deepEqual(found.runAfter('node/boot.js'), ['node/checks/a.js']);
  });

  it('knows whose a snapshot and a manual mock are, and which project holds a file', async () => {
    const found = await suite({
      ...each(json({ devDependencies: { jest: '30' } }), 'a/package.json', 'b/package.json', 'c/package.json'),
      ...each(JS_TEST, 'a/x.test.js', 'a/y.test.js', 'b/z.test.js'),
      'a/__mocks__/fs.js': 'module.exports = {};',
    });
    assert.deepEqual(found.readersOf('a/__snapshots__/x.test.js.snap'), ['a/x.test.js']);
    assert.deepEqual(found.readersOf('a/data.json'), []);
    assert.deepEqual(found.runAfter('a/__mocks__/fs.js'), ['a/x.test.js', 'a/y.test.js']);
    assert.deepEqual(found.inProjectOf('b/data/x.json'), ['b/z.test.js']);
    // A project without tests is tested by others.
    assert.deepEqual(found.inProjectOf('c/x.json'), found.files);
  });
});
