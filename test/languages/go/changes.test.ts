import assert from 'node:assert/strict';
import { brokenIn, changesIn, nodesIn, review } from '../../analysis/changes/support';
import { TestProject } from '../../support/project';
import { checkUpdates, symbolsOf } from '../support';

const CART = `package cart

type Cart struct{ Items []int }

func (c *Cart) Total(tax int) int { return Sum(tax, 1) }

func (c *Cart) Clear() {}

func Sum(a, b int) int { return a + b }
`;
const SHOP = {
  'go.mod': 'module example.com/shop\n',
  'cart/cart.go': CART,
  'cart/show.go': 'package cart\n\nfunc (c Cart) String() string { return "" }\n',
  'cart/cart_test.go': `package cart
func TestTotal(t *testing.T) { new(Cart).Total(1) }
func BenchmarkClear(b *testing.B) { new(Cart).Clear() }
func ExampleSum() { Sum(1, 2) }
func Testable() {}
`,
  'pay/pay.go': `package pay
import "example.com/shop/cart"
func Pay(c *cart.Cart) {
	c.Total(2)
	c.Clear()
	cart.Sum(1, 2)
}
func init() { register() }
func register() {}
`,
  'pay/pay_test.go': 'package pay\nfunc TestPay(t *testing.T) { Pay(nil) }\n',
  'pay/other_test.go': 'package pay\nfunc TestNothing(t *testing.T) {}\n',
};
const edited = (from: string | RegExp, to: string) => review(SHOP, { 'cart/cart.go': CART.replace(from, to) });

describe('Go symbols', () => {
  it('names methods by their type, wherever that is declared', async () => {
    assert.deepEqual(await symbolsOf(`-- a.go --\n${CART}func (Other) Far() {}\nconst (\nA = iota\nB\n)\n`, 'a.go'), [
      'class Cart',
      'field Cart.Items',
      'method Cart.Total',
      'method Cart.Clear',
      'function Sum',
      'method Other.Far',
      'variable A',
      'variable B',
    ]);
  });

  it('knows what `go test` runs', async () => {
    assert.deepEqual(await symbolsOf(`-- a_test.go --\n${SHOP['cart/cart_test.go']}`, 'a_test.go'), [
      'test TestTotal',
      'test BenchmarkClear',
      'test ExampleSum',
      'function Testable',
    ]);
  });
});

describe('Go changes', () => {
  it('sees nothing in comments and layout', async () => {
    const text = CART.replace('{ return Sum(tax, 1) }', '{\n\t// Why.\n\treturn Sum(\n\t\ttax,\n\t\t1,\n\t);\n}');
    assert.deepEqual(changesIn(await review(SHOP, { 'cart/cart.go': text })), []);
  });

  it('takes a build constraint for code', async () => {
    assert.notDeepEqual(changesIn(await edited('package', '//go:build linux\n\npackage')), []);
  });

  it('tells a body from a signature', async () => {
    const body = await edited('a + b', 'a - b');
    assert.deepEqual(changesIn(body), ['body cart/cart.go#Sum']);
    assert.ok(nodesIn(body).includes('pay/pay.go#Pay'));
    assert.deepEqual(changesIn(await edited('(c *Cart) Clear', '(c Cart) Clear')), [
      'signature cart/cart.go#Cart.Clear',
    ]);
  });

  it('finds the calls that a new parameter breaks', async () => {
    assert.deepEqual(brokenIn(await edited('tax int', 'tax, tip int')), ['cart/cart_test.go:2', 'pay/pay.go:4']);
  });

  it('finds the uses of a removed method and function', async () => {
    assert.deepEqual(brokenIn(await edited(/func .* Clear.*/, '')), ['cart/cart_test.go:3', 'pay/pay.go:5']);
    assert.deepEqual(brokenIn(await edited(/func Sum.*/, '')), [
      'cart/cart.go:5',
      'cart/cart_test.go:4',
      'pay/pay.go:6',
    ]);
  });

  it('breaks nothing by moving a function, or removing a file, within a package', async () => {
    const moved = await review(SHOP, { 'cart/main.go': CART }, 'cart/cart.go');
    assert.deepEqual(brokenIn(moved), []);
  });
});

describe('Go test selection', () => {
  const select = (target: string) => new TestProject(SHOP).engine.ask('tests', { targets: [target] });

  it('selects the cases that reach a method', async () => {
    assert.deepEqual((await select('Cart.Clear')).tests, [
      'cart/cart_test.go#BenchmarkClear',
      'pay/pay_test.go#TestPay',
    ]);
  });

  it('selects all of a package’s tests for what `init` runs', async () => {
    assert.deepEqual((await select('register')).testFiles, ['pay/other_test.go', 'pay/pay_test.go']);
  });

  it('selects those that hold a type for a method that the library calls', async () => {
    assert.ok((await select('Cart.String')).testFiles.includes('cart/cart_test.go'));
  });
});

describe('Go updates', () => {
  it('equal a cold index after each edit', async () => {
    const edits: Record<string, string>[] = [
      {
        'pay/use.go':
          'package pay\nimport ("example.com/shop/cart"; "x.org/lib")\nfunc f(c cart.Cart) { c.Save(); near(); lib.F() }',
      },
      { 'cart/save.go': 'package cart\nfunc (Cart) Save() {}' },
      { 'pay/near.go': 'package pay\nfunc near() {}\ntype Saver interface{ Save() }' },
      { 'pay/near.go': 'package pay\nfunc near() {}\ntype Saver interface{ Save(); Load() }' },
      { 'cart/load.go': 'package cart\nfunc (Cart) Load() {}' },
      { 'cart/load.go': 'package cart\nfunc (Cart) Load(int) {}' },
      { 'cart/load.go': 'package cart\ntype Base struct{}\nfunc (Base) Load() {}' },
      { 'cart/cart.go': CART.replace('Items []int', 'Base') },
      { 'pay/near_linux.go': 'package pay\nfunc near() {}' },
      { 'pay/near.go': '//go:build ignore\n\npackage pay\nfunc near() {}' },
      { 'cart/save.go': 'package other\nfunc (Cart) Save() {}' },
      { 'lib/lib.go': 'package lib\nfunc F() {}' },
      { 'go.mod': 'module example.com/shop\nreplace x.org/lib => ./lib' },
      { 'lib/lib.go': 'package renamed\nfunc F() {}' },
    ];
    await checkUpdates(SHOP, edits);
  });
});
