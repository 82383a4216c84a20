import assert from 'node:assert/strict';
import { checkFiles, each, suite } from './support';

const GO_TEST = 'package shop\nimport "testing"\nfunc TestRound(t *testing.T) {}\n';
const junit = (name: string): string => `package shop;\nclass ${name} { @Test void works() {} }\n`;

describe('the test runners of compiled languages', () => {
  it('runs what `go test ./...` runs, a package at a time', async () => {
    const found = await suite({
      'go.mod': 'module example.com/shop\n',
      ...each(GO_TEST, 'a_test.go', 'cart/b_test.go', 'testdata/c_test.go', '_old/d_test.go', '.hidden/e_test.go'),
      'ginkgo_test.go': 'package shop\nvar _ = Describe("x", func() {})\n',
      'export_test.go': 'package shop\nvar Hidden = 1\n',
    });
    assert.deepEqual(found.files, ['a_test.go', 'cart/b_test.go', 'ginkgo_test.go']);
    assert.deepEqual(found.runAfter('export_test.go'), ['a_test.go', 'ginkgo_test.go']);
    assert.deepEqual(found.readersOf('cart/testdata/deep/in.json'), ['cart/b_test.go']);
  });

  it('finds Java classes that inherit their tests, and no abstract class or helper', async () => {
    const found = await suite({
      'src/test/java/shop/Contract.java': 'package shop;\nabstract class Contract { @Test void works() {} }\n',
      'src/test/java/shop/Money.java': 'package shop;\nclass Money extends Contract {}\n',
      'src/test/java/shop/CartIT.java': 'package shop;\nclass CartIT extends library.Base {}\n',
      'src/test/java/shop/TestData.java': 'package shop;\nclass TestData { static int one() { return 1; } }\n',
      'other/src/test/java/shop/OtherTest.java': junit('OtherTest'),
    });
    const own = ['src/test/java/shop/CartIT.java', 'src/test/java/shop/Money.java'];
    assert.deepEqual(found.files, ['other/src/test/java/shop/OtherTest.java', ...own]);
    assert.deepEqual(found.readersOf('src/test/resources/data/in.sql'), own);
  });

  it("follows Surefire's includes and excludes", () =>
    checkFiles(
      {
        'pom.xml': `<project><build><plugins><plugin><artifactId>maven-surefire-plugin</artifactId><configuration>
          <includes><include>**/*Check.java</include></includes><excludes><exclude>**/Old*</exclude></excludes>
          </configuration></plugin></plugins></build></project>`,
        'src/test/java/shop/CartCheck.java': 'package shop;\nclass CartCheck extends library.Base {}\n',
        'src/test/java/shop/OldTest.java': junit('OldTest'),
      },
      ['src/test/java/shop/CartCheck.java'],
    ));

  it("finds Cargo's integration tests and inline tests, and no shared module", () =>
    checkFiles(
      {
        'Cargo.toml': '[package]\nname = "shop"\n',
        'src/lib.rs': 'mod plain;\n#[cfg(test)]\nmod tests { #[test] fn works() {} }\n',
        'tests/generated.rs': 'mod common;\nharness::main!();\n',
        ...each('pub fn make() {}\n', 'src/plain.rs', 'tests/common/mod.rs', 'benches/speed.rs'),
      },
      ['src/lib.rs', 'tests/generated.rs'],
    ));

  it('finds C# classes that declare or inherit tests, and the set-up of their assembly', async () => {
    const found = await suite({
      'Shop.Tests/Shop.Tests.csproj': '<Project />',
      'Shop.Tests/Contract.cs': 'public abstract class Contract { [Fact] public void Works() {} }',
      'Shop.Tests/Money.cs': 'public class Money : Contract {}',
      'Shop.Tests/Boot/Start.cs': '[SetUpFixture] public class Start { [OneTimeSetUp] public void Run() {} }',
    });
    assert.deepEqual(found.files, ['Shop.Tests/Money.cs']);
    assert.deepEqual(found.runAfter('Shop.Tests/Boot/Start.cs'), found.files);
  });
});
