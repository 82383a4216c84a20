import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { argumentsFor, commandsFor } from '../../../src/analysis/tests/commands';
import { packageLists } from '../../../src/languages/c/manifests/package-lists';
import { onPath } from '../../../src/runners/programs';
import { checkFiles } from '../../runners/support';
import { snapshotOf, TestProject } from '../../support/project';

const SUITE = {
  'cart_test.cc': '#include <gtest/gtest.h>\nTEST(Cart, Sums) {}\nTEST_P(Taxes, Round) {}\n',
  'made_test.cc': '#define CHECK_RATE(n) TEST(Rate##n, Holds) {}\nCHECK_RATE(7)\nTEST(Made, Works) {}\n',
  'tests/pay.cpp': '#include <catch2/catch.hpp>\nTEST_CASE("pays, at last", "[pay]") {}\n',
  'tests/plain.c': 'int main(void) { return 0; }\n',
};

describe('the test runners of C and C++', () => {
  it('takes files with cases or a `main` for tests, and no helper', () =>
    checkFiles({ ...SUITE, 'tests/util.c': 'int helper(void) { return 0; }\n' }, Object.keys(SUITE)));

  it("writes GoogleTest's and Catch2's filters, and selects all where names are not known", async () => {
    const snapshot = await snapshotOf(SUITE);
    const written = (format: string, ...files: string[]) => argumentsFor(snapshot, { files, format, folder: '' });
    assert.deepEqual(written('gtest', 'cart_test.cc', 'tests/pay.cpp'), {
      batches: [['--gtest_filter=Cart.*:Cart/*:*/Cart.*:*/Cart/*:Taxes.*:Taxes/*:*/Taxes.*:*/Taxes/*']],
      leftOut: ['tests/pay.cpp'],
    });
    assert.deepEqual(written('gtest', 'made_test.cc').batches, [['--gtest_filter=*']]);
    assert.deepEqual(written('catch2', 'tests/pay.cpp').batches, [['*pays\\, at last*']]);
    assert.deepEqual(written('ctest', 'tests/plain.c').batches, [['--no-tests=error', '-R', '.']]);
  });

  it('says so where no build tells the program', async () => {
    const { commands, unrunnable } = commandsFor(await snapshotOf(SUITE), ['cart_test.cc']);
    assert.deepEqual(commands, []);
    assert.match(unrunnable[0]!.reason, /no configured CMake build folder/);
  });

  it('builds and runs only the selected program with CTest', async function () {
    if (!onPath('cmake') || !onPath('cc') || !onPath('make')) this.skip();
    const project = new TestProject(
      {
        '.gitignore': 'build\n',
        'CMakeLists.txt':
          'cmake_minimum_required(VERSION 3.20)\nproject(shop C)\nenable_testing()\nadd_subdirectory(tests)\n',
        'tests/CMakeLists.txt': `foreach(name good bad)
          add_executable(\${name}_program \${name}.c)
          add_test(NAME shop.\${name} COMMAND \${name}_program)
        endforeach()\n`,
        'tests/good.c': 'int main(void) { return 0; }\n',
        'tests/bad.c': 'int main(void) { return 1; }\n',
      },
      { git: true },
    );
    assert.equal(spawnSync('cmake', ['-B', 'build'], { cwd: project.root }).status, 0);
    const snapshot = await project.snapshot();
    const statusOf = (file: string) => {
      const { path, args } = commandsFor(snapshot, [file]).commands[0]!.program;
      return spawnSync(path, args, { cwd: project.root }).status;
    };
    assert.equal(statusOf('tests/good.c'), 0);
    assert.notEqual(statusOf('tests/bad.c'), 0);
  });
});

describe('the package lists of C and C++', () => {
  it('reads vcpkg and Conan', () => {
    const [vcpkg, conan] = packageLists;
    const ports = '{"dependencies": ["fmt", {"name": "zlib"}], "features": {"ssl": {"dependencies": ["openssl"]}}}';
    assert.deepEqual(vcpkg!.read(ports), ['fmt', 'zlib', 'openssl']);
    assert.equal(vcpkg!.read('{'), undefined);
    assert.deepEqual(conan!.read('[requires]\nzlib/1.3\n[options]\nfmt/*:shared=True\n'), ['zlib']);
  });
});
