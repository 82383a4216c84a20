import assert from 'node:assert/strict';
import { brokenIn, changesIn, review } from '../../analysis/changes/support';

const CART = String.raw`<?php
namespace Shop;
class Cart {
  const LIMIT = 3;
  public $count;
  function __construct(int $size) {}
  function total($tax) { return [$tax, 1]; }
  function clear() {}
}
`;
const SHOP = {
  'composer.json': String.raw`{ "autoload": { "psr-4": { "Shop\\": "src/" } } }`,
  'src/Cart.php': CART,
  'src/Till.php': String.raw`<?php
namespace Shop;
function pay(Cart $cart) {
  $cart->total(tax: 2);
  $cart->clear();
  new Cart(Cart::LIMIT);
}
`,
};
const edited = (from: string | RegExp, to: string) => review(SHOP, { 'src/Cart.php': CART.replace(from, () => to) });

describe('PHP changes', () => {
  it('sees nothing in comments, layout and trailing commas', async () => {
    const text = CART.replace('function clear', '/** Empties it. */\nfunction\nclear').replace('tax, 1', 'tax, 1,');
    assert.deepEqual(changesIn(await review(SHOP, { 'src/Cart.php': text })), []);
  });

  it('sees the markup between tags, and an annotation in a comment', async () => {
    const page = (text: string) => ({ 'page.php': `<?php function row() { ?><b>${text}</b><?php } ?><?= 1, 2 ?>` });
    assert.deepEqual(changesIn(await review(page('a'), page('b'))), ['body page.php#row']);
    const route = (path: string) => ({ 'a.php': `<?php use A\\Route;\n/** @Route("${path}") */\nfunction show() {}` });
    assert.match(changesIn(await review(route('/a'), route('/b'))).join(), /^\w+ a\.php#show$/);
  });

  it('finds the calls that other parameters break, which fewer do not', async () => {
    assert.deepEqual(brokenIn(await edited('int $size', 'int $size, $max')), ['src/Till.php:6']);
    assert.deepEqual(brokenIn(await edited('total($tax)', 'total($rate = 0)')), ['src/Till.php:4']);
    assert.deepEqual(brokenIn(await edited('int $size', '')), []);
  });

  it('finds the uses of what was removed, unless a magic method may answer them', async () => {
    assert.deepEqual(brokenIn(await edited(/.*clear.*/, '')), ['src/Till.php:5']);
    assert.deepEqual(
      brokenIn(
        await review(
          { ...SHOP, 'src/Cart.php': CART.replace('$count', '$clear') },
          { 'src/Cart.php': CART.replace('$count', '$clear').replace('function clear() {}', '') },
        ),
      ),
      ['src/Till.php:5'],
    );
    assert.deepEqual(brokenIn(await edited(/.*LIMIT.*/, '')), ['src/Till.php:6']);
    assert.deepEqual(brokenIn(await edited(/.*clear.*/, 'function __call($name, $args) {}')), []);
    assert.ok(brokenIn(await edited('class Cart', 'class Basket')).includes('src/Till.php:6'));
  });

  it('finds the uses of a removed function or constant, unless PHP may have it too', async () => {
    const helpers = `<?php
      function money() {}
      if (!function_exists('tenant')) { function tenant() {} }
      if (!function_exists('mb_trim')) { function mb_trim() {} }
      define('ROOT', '/');`;
    const files = {
      'helpers.php': helpers,
      'shop.php': '<?php namespace Shop; function tax() {}',
      'page.php': '<?php namespace Shop;\nmoney();\ntenant();\nmb_trim();\necho ROOT;\ntax();',
    };
    const emptied = { 'helpers.php': '<?php', 'shop.php': '<?php namespace Shop;' };
    assert.deepEqual(
      brokenIn(await review(files, emptied)),
      [2, 3, 5, 6].map((line) => `page.php:${line}`),
    );
  });

  it('does not take a use for broken if the code tests for the name', async () => {
    const files = {
      'lib.php': '<?php function money() {} class Old {} class Cart { public $note; function clear() {} }',
      'page.php': `<?php function show(Cart $cart) {
        if (function_exists('money')) money();
        if (class_exists(Old::class)) new Old();
        if (method_exists($cart, 'clear')) $cart->clear();
        return $cart->note ?? '';
      }`,
    };
    assert.deepEqual(brokenIn(await review(files, { 'lib.php': '<?php class Cart {}' })), []);
  });

  it("does not take a route's name for broken if a new package may serve it", async () => {
    const requiring = (more: string) => `{ "require": { "laravel/framework": "^11"${more} } }`;
    const home = `<?php use Illuminate\\Support\\Facades\\Route; Route::get('/home', fn () => 1)->name('home');`;
    const files = {
      'composer.json': requiring(''),
      'routes/web.php': `${home}\nRoute::get('/login', fn () => 2)->name('login');`,
      'app/guest.php': `<?php function away() { return route('login'); }`,
    };
    assert.deepEqual(brokenIn(await review(files, { 'routes/web.php': home })), ['app/guest.php:1']);
    const replaced = { 'routes/web.php': home, 'composer.json': requiring(', "laravel/fortify": "^1"') };
    assert.deepEqual(brokenIn(await review(files, replaced)), []);
  });

  it('does not take an unused import of a removed class for a broken use', async () => {
    const files = { ...SHOP, 'src/Old.php': '<?php namespace Shop; class Old {}', 'a.php': '<?php use Shop\\Old;' };
    assert.deepEqual(brokenIn(await review(files, { 'src/Old.php': '<?php namespace Shop;' })), []);
  });
});
