import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { argumentsFor } from '../../../src/analysis/tests/commands';
import { suiteOf } from '../../../src/languages/test-suite';
import { onPath } from '../../../src/runners/programs';
import { snapshotOf, TestProject } from '../../support/project';
import { checkEdges, checkUpdates, symbolsOf } from '../support';

const testClass = (name: string, body = '') =>
  `<?php namespace Tests; class ${name} extends \\PHPUnit\\Framework\\TestCase { function testIt() { ${body} $this->assertTrue(true); } }`;

const SHOP = {
  'composer.json': '{}',
  'phpunit.xml': `<phpunit bootstrap="tests/boot.php"><testsuites><testsuite name="all">
    <directory>tests</directory><directory suffix="Check.php">tests/checks</directory><exclude>tests/slow</exclude>
  </testsuite></testsuites></phpunit>`,
  'src/price.php': '<?php function price() {} function tax() {}',
  'tests/boot.php': "<?php require __DIR__ . '/../src/price.php';",
  'tests/CartTest.php': testClass('CartTest', 'price();'),
  'tests/BigCartTest.php': testClass('BigCartTest', 'tax();'),
  'tests/checks/PriceCheck.php': testClass('PriceCheck', 'price();'),
  'tests/slow/SlowTest.php': testClass('SlowTest', 'price();'),
  'tests/Helper.php': '<?php class Helper {}',
  'src/SpeedTest.php': '<?php class SpeedTest { function testLine() {} }',
};
const SELECTED = ['tests/CartTest.php', 'tests/checks/PriceCheck.php'];

describe('PHP tests', () => {
  it("finds PHPUnit's tests and their providers", async () => {
    const project = String.raw`
      -- tests/CartTest.php --
      <?php
      use PHPUnit\Framework\Attributes\{DataProvider, Test};
      class CartTest extends \PHPUnit\Framework\TestCase {
        static function rows() {}
        /**
         * @dataProvider rows // => references CartTest.rows
         */
        function testTotal() {}
        #[Test, DataProvider('rows')] // => references CartTest.rows
        function clears() {}
        /** @test */
        function opens() {}
        private function testData() {}
      }
    `;
    await checkEdges(project);
    assert.deepEqual((await symbolsOf(project, 'tests/CartTest.php')).slice(1), [
      'method CartTest.rows',
      'test CartTest.testTotal',
      'test CartTest.clears',
      'test CartTest.opens',
      'method CartTest.testData',
    ]);
  });

  it("finds Pest's tests, and what $this is in them", async () => {
    const project = `
      -- tests/Pest.php --
      <?php pest()->extend(TestCase::class)->in('Feature'); // => ?in
      -- tests/TestCase.php --
      <?php class TestCase { function signIn() {} } class Cart { function total() {} }
      -- tests/Feature/CartTest.php --
      <?php
      beforeEach(function () { $this->cart = new Cart(); }); // => Cart
      describe('cart', function () {
        it('adds up', function () {
          $this->signIn(); // => TestCase.signIn
          $this->cart->total(); // => Cart.total
        })->with([1, 2]); // => ?with
      });
    `;
    await checkEdges(project);
    assert.deepEqual(await symbolsOf(project, 'tests/Feature/CartTest.php'), ['suite cart', 'test cart.adds up']);
    await checkUpdates(project, [{ 'tests/Pest.php': '<?php uses(Cart::class);' }, { 'tests/Pest.php': '<?php' }]);
  });

  it('selects the files that the configuration runs', async () => {
    const { engine } = new TestProject(SHOP);
    assert.deepEqual((await engine.ask('tests', { targets: ['price'] })).testFiles, SELECTED);
    assert.equal(suiteOf(await snapshotOf(SHOP)).runAfter('tests/boot.php').length, 3);
  });

  it('gives paths to a version that takes several', async () => {
    const snapshot = await snapshotOf({
      ...SHOP,
      'composer.json': '{ "require-dev": { "phpunit/phpunit": "^10.5 || ^11" } }',
    });
    assert.deepEqual(
      argumentsFor(snapshot, { files: SELECTED, format: 'phpunit', folder: '' }).batches.flat(),
      SELECTED,
    );
  });

  it('makes any version run the selection and no more', async function () {
    const phpunit = onPath('phpunit');
    if (!phpunit) this.skip();
    const snapshot = await snapshotOf(SHOP);
    const [args] = argumentsFor(snapshot, { files: SELECTED, format: 'phpunit', folder: '' }).batches;
    assert.match(spawnSync(phpunit, args, { cwd: snapshot.root, encoding: 'utf8' }).stdout, /\b2 tests\b|Tests: 2\b/);
  });
});
