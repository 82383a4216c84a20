import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { suiteOf } from '../../src/languages/test-suite';
import { argumentsFor, commandsFor } from '../../src/analysis/tests/commands';
import { LANGUAGES } from '../../src/languages/registry';
import { snapshotOf, TestProject, writeFiles } from '../support/project';
import { each, JS_TEST, json, PY_TEST } from './support';

const MIXED = {
  'web/package.json': json({ devDependencies: { jest: '30' } }),
  'web/[id]/a (1).test.js': JS_TEST,
  'ui/package.json': json({ devDependencies: { vitest: '3' } }),
  'ui/b.test.ts': JS_TEST,
  'site/manage.py': '',
  'site/shop/tests/test_c.py': PY_TEST,
  'till/tests/KTest.php': '<?php class KTest extends TestCase { function testWorks() {} }',
  'native/l_test.cc': 'TEST(L, Works) {}',
  'native/tests/m.cpp': 'TEST_CASE("m works") {}',
  'go.mod': 'module example.com/shop\n',
  ...each('package cart\nfunc TestD(t *T) {}\n', 'cart/d_test.go', 'cart/e_test.go'),
  'api/pom.xml':
    '<project><build><plugins><plugin><artifactId>maven-failsafe-plugin</artifactId></plugin></plugins></build></project>',
  'api/src/test/java/shop/FTest.java': 'package shop;\nclass FTest { @Nested class In { @Test void works() {} } }\n',
  'api/src/test/java/shop/GIT.java': 'package shop;\nclass GIT { @Test void works() {} }\n',
  'Net.Tests/H.cs': 'namespace Shop;\npublic class H { [Fact] public void Works() {} }',
  'core/Cargo.toml':
    '[package]\nname = "core"\n[[test]]\nname = "all"\npath = "tests/it/main.rs"\nrequired-features = ["db"]\n',
  'gem/spec/i_spec.rb': "RSpec.describe('I') { it('works') {} }",
  'gem/test/j_test.rb': 'class JTest < Minitest::Test\n  def test_works; end\nend',
  'core/src/lib.rs': 'mod inner;\n',
  'core/src/main.rs': 'fn main() {}\n',
  'core/tests/it/main.rs': 'mod cart;\n',
  ...each('#[test] fn works() {}\n', 'core/src/inner.rs', 'core/tests/it/cart.rs'),
};

describe('a selection as command lines', () => {
  it("writes each runner's arguments, without the tests of the others", async () => {
    const snapshot = await snapshotOf(MIXED);
    const files = [...suiteOf(snapshot).files];
    const written = LANGUAGES.flatMap(({ testFormats }) => testFormats).map((format) => [
      format,
      argumentsFor(snapshot, { files, format, folder: '' }).batches.flat(),
    ]);
    assert.deepEqual(Object.fromEntries(written), {
      pytest: ['site/shop/tests/test_c.py'],
      django: ['shop.tests.test_c'],
      jest: ['web/\\[id\\]/a \\(1\\).test.js'],
      vitest: ['ui/b.test.ts'],
      go: ['./cart'],
      maven: [
        '-Dtest=shop.FTest,shop.FTest$*',
        '-Dsurefire.failIfNoSpecifiedTests=false',
        '-DfailIfNoTests=false',
        '-Dit.test=shop.GIT',
        '-Dit.failIfNoSpecifiedTests=false',
        '-Dfailsafe.failIfNoSpecifiedTests=false',
      ],
      gradle: ['--tests=shop.FTest', '--tests=shop.FTest$*', '--tests=shop.GIT'],
      rspec: ['gem/spec/i_spec.rb'],
      minitest: ['gem/test/j_test.rb'],
      phpunit: ['till/tests/KTest.php'],
      ctest: ['--no-tests=error', '-R', '.'],
      gtest: ['--gtest_filter=L.*:L/*:*/L.*:*/L/*'],
      catch2: ['*m works*'],
      dotnet: ['--filter', 'FullyQualifiedName~H'],
      cargo: ['--package=core', '--lib', '--test=all', '--features=core/db'],
    });
    assert.deepEqual(argumentsFor(snapshot, { files, format: 'pytest', folder: 'site' }).batches, [
      ['shop/tests/test_c.py'],
    ]);
    assert.deepEqual(argumentsFor(snapshot, { files: ['ui/b.test.ts'], format: 'maven', folder: '' }), {
      batches: [],
      leftOut: ['ui/b.test.ts'],
    });
  });

  it('splits a list that is too long for one command line, and loses no file', async () => {
    const files = Array.from({ length: 20_000 }, (_, index) => `some/long/folder/name/${index}.test.js`);
    const { batches } = argumentsFor(await snapshotOf({}), { files, format: 'paths', folder: '', inBatches: true });
    assert.deepEqual(batches.flat(), files);
    assert.ok(batches.every((args) => args.join(' ').length <= 100_000));
  });

  it("starts each project's own runner in its own folder, as its scripts do", async function () {
    // The stand-ins for the runners are shell scripts.
    if (process.platform === 'win32') this.skip();
    const project = new TestProject({
      '.gitignore': '.venv\n',
      'web/package.json': json({ scripts: { test: 'TZ=UTC jest', e2e: 'jest -c e2e.json --runInBand' } }),
      'web/e2e.json': json({ testMatch: ['**/*.flow.js'] }),
      'web/playwright.config.ts': `export default { testDir: './browser' };`,
      ...each(JS_TEST, 'web/-a.test.js', 'lost/c.test.js'),
      'web/b.flow.js': `const sample = "import 'node:test'";\n${JS_TEST}`,
      'web/browser/d.spec.ts': `import { test } from '@playwright/test';\n${JS_TEST}`,
      'site/manage.py': '',
      'site/shop/tests.py': 'class Shop(TestCase):\n    def test_works(self):\n        pass\n',
      'tool/pytest.ini': '',
      'tool/test_e.py': PY_TEST,
      'jvm/pom.xml': '<project><modules><module>api</module></modules></project>',
      'jvm/api/pom.xml': '<project />',
      'jvm/api/src/test/java/FTest.java': 'class FTest { @Test void works() {} }',
      'droid/settings.gradle': '',
      'droid/lib/src/slowTest/java/GTest.java': 'class GTest { @Test void works() {} }',
    });
    const programs = [
      'node_modules/.bin/jest',
      'web/node_modules/.bin/playwright',
      '.venv/bin/python',
      'jvm/mvnw',
      'droid/gradlew',
    ];
    for (const file of writeFiles(project.root, each('#!/bin/sh\n', ...programs)))
      fs.chmodSync(path.join(project.root, file), 0o755);
    const snapshot = await project.snapshot();
    const { commands, unrunnable } = commandsFor(snapshot, [...suiteOf(snapshot).files, 'gone.test.js']);
    assert.deepEqual(
      commands.map(
        ({ folder, program }) => `${folder}: ${path.relative(project.root, program.path)} ${program.args.join(' ')}`,
      ),
      [
        'droid/lib: droid/gradlew slowTest --tests=GTest',
        'jvm: jvm/mvnw test --projects api --also-make -Dtest=FTest -Dsurefire.failIfNoSpecifiedTests=false -DfailIfNoTests=false',
        'site: .venv/bin/python manage.py test shop.tests',
        'tool: .venv/bin/python -m pytest test_e.py',
        'web: node_modules/.bin/jest --runTestsByPath ./-a.test.js',
        'web: node_modules/.bin/jest --config e2e.json --runInBand --runTestsByPath b.flow.js',
        'web: web/node_modules/.bin/playwright test browser/d.spec.ts',
      ],
    );
    assert.deepEqual(commands[4].program.env, { TZ: 'UTC' });
    assert.deepEqual(
      unrunnable.map(({ files }) => files),
      [['lost/c.test.js'], ['gone.test.js']],
    );
  });
});
