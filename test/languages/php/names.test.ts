import assert from 'node:assert/strict';
import { checkEdges, checkUpdates, symbolsOf } from '../support';

describe('PHP: names', () => {
  it('follows namespaces and every form of use, whatever their case', () =>
    checkEdges(String.raw`
      -- mail.php --
      <?php
      namespace Shop\Mail;
      const LIMIT = 3;
      class Notice { static function send() {} }
      function heading() {}
      function footer() {}
      -- global.php --
      <?php
      define('VERSION', 2);
      class Legacy {}
      class_alias(Legacy::class, 'Old\Thing');
      if (!function_exists('money')) { function money() {} }
      -- desk.php --
      <?php
      namespace Shop;
      use Shop\Mail\{Notice as Letter, const LIMIT};
      use function Shop\Mail\heading, Shop\Mail\footer;
      function run() {
        Letter::send(); // => Notice.send
        letter::SEND(); // => Notice.send
        Mail\Notice::send(); // => Notice.send
        namespace\Mail\heading(); // => heading
        footer(); // => footer
        money(); // => money
        strlen('a');
        new \Legacy(); // => Legacy
        new \Old\Thing(); // => Legacy
        new Legacy(); // => ?Legacy
        echo LIMIT, VERSION; // => references LIMIT, references VERSION
      }
    `));

  it('keeps apart the namesakes of two namespaces in one file', () =>
    checkEdges(String.raw`
      -- both.php --
      <?php
      namespace A { class Job { function first() {} } }
      namespace B { class Job extends \A\Job { function second() {} } }
      namespace {
        function run(A\Job $a, B\Job $b) {
          $b->first(); // => Job.first
          $a->second(); // => ?second
        }
      }
    `));

  it('takes the class that Composer loads, where two files declare it', () =>
    checkEdges(String.raw`
      -- composer.json --
      { "autoload": { "psr-4": { "App\\": "src/" } } }
      -- src/Cart.php --
      <?php namespace App; class Cart {}
      -- old/Cart.php --
      <?php namespace App; class Cart {}
      -- old/run.php --
      <?php
      new App\Cart(); // => src/Cart.php#Cart
      new App\Line(); // => ?Line
      new App\Library\Line();
    `));

  it('imports the files that it includes', async () => {
    const { graph } = await checkEdges(`
      -- lib/a.php --
      <?php
      -- lib/b.php --
      <?php
      -- web/index.php --
      <?php
      require_once dirname(__DIR__) . '/lib/a.php'; // => imports lib/a.php
      include ROOT . '/lib/b.php'; // => imports lib/b.php
      require __DIR__ . '/../vendor/autoload.php'; // => no imports
      require __DIR__ . '/gone.php';
      require "pages/$page.php";
    `);
    assert.deepEqual(
      graph.file('web/index.php').blindSpots.map(({ kind, line, prefix }) => [kind, line, prefix]),
      [
        ['unresolvedImport', 5, undefined],
        ['dynamicImport', 6, 'pages/'],
      ],
    );
  });

  it('binds callables in each of their forms', () =>
    checkEdges(String.raw`
      -- a.php --
      <?php
      namespace App;
      class Cart {
        static function make(): static {}
        function total() {}
        function run($other) {
          usort($a, [$this, 'total']); // => references Cart.total
          $make = Cart::make(...); // => references Cart, references Cart.make
          $make()->total(); // => Cart.make, Cart.total
          $a = [Cart::class, 'total']; // => references Cart, references Cart.total
          $b = 'App\Cart@total'; // => references ~Cart.total
          $c = 'App\\Cart::make'; // => references ~Cart.make
          $d = [$other, 'total', 'app.cart']; // => no references
          array_map('price', $a); // => references price
        }
      }
      -- b.php --
      <?php function price() {}
    `));

  it('gives symbols to what can be named', async () => {
    const project = `
      -- a.php --
      <?php
      const TOP = 1;
      $local = 2;
      enum Level: int { case Low = 1; const DEFAULT = self::Low; }
      class Cart {
        private $lines, $total;
        public string $label { get => $this->total(); }
        function __construct(public private(set) int $id) { $this->made = 1; }
        function total() { function inner() {} }
      }
      return new class { function up() {} };
    `;
    assert.deepEqual(await symbolsOf(project, 'a.php'), [
      'variable TOP',
      'enum Level',
      'field Level.Low',
      'field Level.DEFAULT',
      'class Cart',
      'field Cart.lines',
      'field Cart.total~field',
      'property Cart.label',
      'constructor Cart.__construct',
      'field Cart.id',
      'field Cart.made',
      'method Cart.total',
      'function inner',
      'method up',
    ]);
  });

  it('updates as a cold index would', () =>
    checkUpdates(
      {
        'src/Cart.php': '<?php namespace App; class Cart { use Logs; /** @return Line */ function line() {} }',
        'src/Logs.php': '<?php namespace App; trait Logs { function log() { $this->name(); parent::boot(); } }',
        'src/Line.php': '<?php namespace App; class Line { function price() {} }',
        'run.php':
          '<?php namespace App; function run(Cart $c) { $c->line()->price(); $c->NAME(); money(); new Sub\\Gone; }',
      },
      [
        { 'global.php': '<?php function money() {}' },
        { 'src/money.php': '<?php namespace App; function money() {}' },
        {
          'src/Cart.php':
            '<?php namespace App; class Cart { use Logs; /** @return Cart */ function line() {} function name() {} }',
        },
        { 'src/Order.php': '<?php namespace App; class Order extends Line { use Logs; function name() {} }' },
        { 'src/Line.php': '<?php namespace App; class Line { function boot() {} function price() {} }' },
        {
          'src/Cart.php':
            '<?php namespace App; /** @mixin Line */ class Cart { /** @return Cart */ function line() {} }',
        },
        { 'composer.json': '{ "autoload": { "psr-4": { "App\\\\": "src/" } } }' },
        { 'src/Line.php': '<?php namespace Other; class Line { function price() {} }' },
      ],
    ));
});
