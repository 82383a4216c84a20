import assert from 'node:assert/strict';
import { brokenIn, changesIn, nodesIn, review } from '../../analysis/changes/support';
import { filled, FILE, Shop } from '../../card/shop';
import { TestProject } from '../../support/project';
import { checkUpdates } from '../support';

const CART = `namespace Shop;
public partial class Cart {
  public Cart(int size) {}
  public int Count { get; set; }
  public int Total(int tax) { return new[] { tax, 1 }.Length; }
  public void Clear() {}
  public void Open() {}
}
public static class Carts {
  public static void Ship(this Cart cart) {}
}
`;
const SHOP = {
  'Shop/Shop.csproj': '<Project />',
  'Shop/Cart.cs': CART,
  'Shop/Till.cs': `namespace Shop;
public class Till {
  public static void Pay(Cart cart) {
    cart.Total(2);
    cart.Clear();
    cart.Ship();
    new Cart(cart.Count);
  }
  public static void Refund() {}
}
`,
  'Shop.Tests/PayTests.cs': `namespace Shop.Tests;
public class PayTests {
  [Fact] public void Pays() => Till.Pay(null);
  [Fact] public void Refunds() => Till.Refund();
}
`,
  'Shop.Tests/OpenTests.cs': `namespace Shop.Tests;
public class OpenTests {
  Cart cart;
  [SetUp] public void Start() => cart.Open();
  [Test] public void Works() {}
}
`,
};
const edited = (from: string | RegExp, to: string, more = {}) =>
  review(SHOP, { 'Shop/Cart.cs': CART.replace(from, to), ...more });

describe('C# changes', () => {
  it('sees nothing in comments, regions, layout and trailing commas', async () => {
    const text = CART.replace(
      'public void Clear() {}',
      '#region Reset\n/// Empties it.\npublic void\nClear() { }\n#endregion\n',
    );
    assert.deepEqual(changesIn(await review(SHOP, { 'Shop/Cart.cs': text.replace('tax, 1', 'tax, 1,') })), []);
  });

  it('tells a body from a signature', async () => {
    const body = await edited('tax, 1', 'tax, 2');
    assert.deepEqual(changesIn(body), ['body Shop/Cart.cs#Cart.Total']);
    assert.ok(nodesIn(body).includes('Shop/Till.cs#Till.Pay'));
    assert.deepEqual(changesIn(await edited('int Total', 'long Total')), ['signature Shop/Cart.cs#Cart.Total']);
  });

  it('finds the calls that a new parameter breaks', async () => {
    assert.deepEqual(brokenIn(await edited('int tax', 'int tax, int tip')), ['Shop/Till.cs:4']);
    assert.deepEqual(brokenIn(await edited('this Cart cart', 'this Cart cart, int days')), ['Shop/Till.cs:6']);
    assert.deepEqual(brokenIn(await edited('int size', '')), ['Shop/Till.cs:7']);
  });

  it('finds the uses of a removed method, extension and property', async () => {
    assert.deepEqual(brokenIn(await edited(/.*Clear.*/, '')), ['Shop/Till.cs:5']);
    assert.deepEqual(brokenIn(await edited(/.*Ship.*/, '')), ['Shop/Till.cs:6']);
    assert.deepEqual(brokenIn(await edited(/.*Count.*/, '')), ['Shop/Till.cs:7']);
  });

  it('finds the uses of a removed type', async () => {
    const removed = await review(SHOP, {}, 'Shop/Till.cs');
    assert.deepEqual(brokenIn(removed), ['Shop.Tests/PayTests.cs:3', 'Shop.Tests/PayTests.cs:4']);
    assert.deepEqual(brokenIn(await review(SHOP, {}, 'Shop/Cart.cs')), [
      'Shop.Tests/OpenTests.cs:3',
      'Shop/Till.cs:3',
      'Shop/Till.cs:7',
    ]);
  });

  const supplies = {
    'a new package': { 'Shop/Shop.csproj': '<Project><PackageReference Include="Tills" /></Project>' },
    'a new using': { 'Shop.Tests/PayTests.cs': `using Tills; ${SHOP['Shop.Tests/PayTests.cs']}` },
    'a new global using': { 'Shop.Tests/Usings.cs': 'global using Tills;' },
  };
  for (const [name, files] of Object.entries(supplies)) {
    it(`only keeps those users in the radius where ${name} may supply the type`, async () => {
      const removed = await review(SHOP, files, 'Shop/Till.cs');
      assert.deepEqual(brokenIn(removed), []);
      assert.ok(nodesIn(removed).includes('Shop.Tests/PayTests.cs#PayTests.Pays'));
    });
  }

  it('raises no alarm for a removed stand-in for a standard type', async () => {
    const files = {
      'Half.cs': 'namespace System { struct Half {} }',
      'Use.cs': 'using System; class Use { Half value; }',
    };
    assert.deepEqual(brokenIn(await review(files, {}, 'Half.cs')), []);
  });

  it('tells the fields of one declaration apart', async () => {
    const changes = async (was: string, is: string) =>
      changesIn(await review({ 'A.cs': `class A { ${was} }` }, { 'A.cs': `class A { ${is} }` }));
    assert.deepEqual(await changes('public int a = 1;', 'public int a = 1, b;'), ['added A.cs#A.b']);
    assert.deepEqual(await changes('int a, b;', 'static int a, b;'), ['signature A.cs#A.a', 'signature A.cs#A.b']);
    assert.deepEqual(await changes('int a, b;', 'long a, b;'), ['signature A.cs#A.a', 'signature A.cs#A.b']);
  });

  it('gives a gap for a method that a framework may find by its attribute', async () => {
    const { engine } = new TestProject({ 'A.cs': 'class A { [HttpGet] void Get() {} [Obsolete] void Old() {} }' });
    const gaps = async (target: string) => (await engine.ask('impact', { targets: [target] })).gaps.length;
    assert.deepEqual([await gaps('Get'), await gaps('Old')], [1, 0]);
  });

  it('raises no alarm where the call still has a target', async () => {
    const part = { 'Shop/More.cs': 'namespace Shop; partial class Cart { public void Clear() {} }' };
    assert.deepEqual(brokenIn(await edited(/.*Clear.*/, '', part)), []);
    assert.deepEqual(brokenIn(await edited('int tax', 'int tax, int tip = 0')), []);
    assert.deepEqual(brokenIn(await edited('int tax', 'int tax, int tip) => 0; public int Total(int tax')), []);
    const inherits = CART.replace('class Cart {', 'class Cart : Library.Bag {').replace(/.*Clear.*/, '');
    assert.deepEqual(brokenIn(await review(SHOP, { 'Shop/Cart.cs': inherits })), []);
    assert.deepEqual(brokenIn(await review(SHOP, { 'Shop/Cart.cs': inherits.replace('Bag', 'Bag<Till>') })), []);
  });
});

describe('C# test selection', () => {
  const select = (target: string) => new TestProject(SHOP).engine.ask('tests', { targets: [target] });

  it('selects only the tests that reach the symbol', async () => {
    assert.deepEqual((await select('Cart.Clear')).tests, ['Shop.Tests/PayTests.cs#PayTests.Pays']);
  });

  it('selects the tests of a class whose set-up reaches it', async () => {
    assert.deepEqual((await select('Cart.Open')).tests, ['Shop.Tests/OpenTests.cs#OpenTests.Works']);
  });
});

describe('a C# card', () => {
  it('passes as drafted, and fails for a caller that it does not list', async () => {
    const shop = new Shop(SHOP);
    shop.write({ [FILE]: filled(await shop.draft('Cart.Total')) });
    assert.match(shop.read(), /Shop\/Till\.cs/);
    shop.edit('Shop/Cart.cs', 'tax, 1', 'tax, 2');
    assert.deepEqual(await shop.check(), []);
    shop.edit('Shop/Till.cs', 'Refund() {}', 'Refund() { new Cart(1).Total(0); }');
    assert.ok((await shop.check()).includes('unlisted-site Shop/Till.cs:9'));
  });
});

describe('C# updates', () => {
  it('equal a cold index after each edit', () =>
    checkUpdates(SHOP, [
      { 'App/App.csproj': '<Project />', 'App/Use.cs': 'class Use { void Run(Cart c, int n) { c.Extra(n); Up(); } }' },
      { 'App/Usings.cs': 'global using Shop;' },
      { 'Shop/More.cs': 'namespace Shop; static class More { public static void Extra(this Cart c, int n) {} }' },
      { 'Shop/More.cs': 'namespace Shop; partial class Cart { void Extra(int n) {} void Extra(long n) {} }' },
      { 'Shop/More.cs': 'namespace Shop; partial class Cart { void Extra(ref int n) {} void Extra(long n) {} }' },
      { 'Shop/More.cs': 'namespace Shop; partial class Cart : Bag {}' },
      { 'Shop/Bag.cs': 'namespace Shop; class Bag { public void Extra(int n) {} public static void Up() {} }' },
      { 'App/Usings.cs': 'global using static Shop.Bag;' },
      { 'App/Usings.cs': '', 'App/App.csproj': '<Project><Using Include="Shop" /></Project>' },
      { 'Directory.Build.props': '<Project><Using Include="Shop.Bag" Static="true" /></Project>' },
      { 'Alt/Alt.csproj': '<Project />', 'Alt/Cart.cs': 'namespace Shop; class Cart { void Extra(int n) {} }' },
      {
        'App/App.csproj':
          '<Project><Using Include="Shop" /><ProjectReference Include="../Shop/Shop.csproj" /></Project>',
      },
    ]));
});
