import assert from 'node:assert/strict';
import { impactText } from '../../../src/cli/text/impact';
import { brokenIn, changesIn, nodesIn, review } from '../../analysis/changes/support';
import { filled, FILE, Shop } from '../../card/shop';
import { TestProject } from '../../support/project';
import { checkUpdates } from '../support';

const CART = `package shop;
public class Cart {
  public Cart(int size) {}
  public int count;
  public int total(int tax) { return new int[] { tax, 1 }.length; }
  public void clear() {}
  public void open() {}
  public static void ship() {}
}
`;
const SHOP = {
  'shop/Cart.java': CART,
  'shop/Till.java': `package shop;
import static shop.Cart.ship;
public class Till {
  public static void pay(Cart cart) {
    cart.total(2);
    cart.clear();
    ship();
    new Cart(cart.count);
  }
  public static void refund() {}
}
`,
  'src/test/java/PayTest.java': `package shop;
class PayTest {
  @Test void pays() { Till.pay(null); }
  @Test void refunds() { Till.refund(); }
}
`,
  'src/test/java/OpenTest.java': `package shop;
class OpenTest {
  Cart cart;
  @BeforeEach void start() { cart.open(); }
  @Test void works() {}
}
`,
};
const edited = (from: string | RegExp, to: string) => review(SHOP, { 'shop/Cart.java': CART.replace(from, to) });

describe('Java changes', () => {
  it('sees nothing in comments, layout and trailing commas', async () => {
    const text = CART.replace('public void clear', '/** Empties it. */\npublic void\nclear').replace(
      'tax, 1',
      'tax, 1,',
    );
    assert.deepEqual(changesIn(await review(SHOP, { 'shop/Cart.java': text })), []);
  });

  it('tells a body from a signature', async () => {
    const body = await edited('tax, 1', 'tax, 2');
    assert.deepEqual(changesIn(body), ['body shop/Cart.java#Cart.total']);
    assert.ok(nodesIn(body).includes('shop/Till.java#Till.pay'));
    assert.deepEqual(changesIn(await edited('int total', 'long total')), ['signature shop/Cart.java#Cart.total']);
  });

  it('finds the calls that other parameters break', async () => {
    assert.deepEqual(brokenIn(await edited('int tax', 'int tax, int tip')), ['shop/Till.java:5']);
    assert.deepEqual(brokenIn(await edited('int size', '')), ['shop/Till.java:8']);
  });

  it('finds the uses of a removed method, field and statically imported method', async () => {
    assert.deepEqual(brokenIn(await edited(/.*clear.*/, '')), ['shop/Till.java:6']);
    assert.deepEqual(brokenIn(await edited(/.*count.*/, '')), ['shop/Till.java:8']);
    assert.deepEqual(brokenIn(await edited(/.*ship.*/, '')), ['shop/Till.java:2', 'shop/Till.java:7']);
  });

  it('finds the uses of a removed class of the same package', async () => {
    const removed = await review(SHOP, {}, 'shop/Till.java');
    assert.deepEqual(brokenIn(removed), ['src/test/java/PayTest.java:3', 'src/test/java/PayTest.java:4']);
  });

  const changes = async (was: string, is: string) => {
    const answer = await review({ 'A.java': `class A { ${was} }` }, { 'A.java': `class A { ${is} }` });
    return changesIn(answer).map((change) => change.replace('A.java#', ''));
  };

  it('follows each overload, whichever comes, goes or moves', async () => {
    const [a, b, c] = ['void add(int n) { new Object() { void run() {} }; }', 'void add(long n) {}', 'void add() {}'];
    assert.deepEqual(await changes(b + c + a, c + a), ['removed A.add(long)']);
    assert.deepEqual(await changes(b + a, a), ['removed A.add(long)']);
    assert.deepEqual(await changes(a, b + a), ['added A.add(long)']);
    assert.deepEqual(await changes(a + b + c, c + b + a), []);
    assert.deepEqual(await changes(b + c, b.replace('long', 'char') + c), ['signature A.add(char)']);
    assert.deepEqual(await changes(b, c + b.replace('void', 'int')), ['added A.add()', 'signature A.add(long)']);
  });

  it('tells the fields of one declaration apart', async () => {
    assert.deepEqual(await changes('private int a;', 'private int a, b = 1;'), ['added A.b']);
    assert.deepEqual(await changes('int a = 1, b = 2;', 'int a = 1; int b = 3;'), ['body A.b']);
    assert.deepEqual(await changes('int a, b;', 'long a, b;'), ['signature A.a', 'signature A.b']);
  });

  it('finds the callers of a Lombok accessor when its field changes or goes', async () => {
    const bag = (field: string) => ({ 'Bag.java': `import lombok.Data; @Data class Bag { ${field} }` });
    const files = { ...bag('int size;'), 'Use.java': 'class Use { void run(Bag b) { b.setSize(b.getSize()); } }' };
    const widened = await review(files, bag('long size;'));
    assert.deepEqual([nodesIn(widened).includes('Use.java#Use.run'), brokenIn(widened)], [true, []]);
    assert.deepEqual(new Set(brokenIn(await review(files, bag('')))), new Set(['Use.java:1']));
  });

  it('raises no alarm where the call still has a target', async () => {
    assert.deepEqual(brokenIn(await edited('int tax', 'int tax, int... tips')), []);
    assert.deepEqual(brokenIn(await edited('int tax', 'int tax, int tip) { return 0; } public int total(int tax')), []);
    const inheriting = (base: string) =>
      CART.replace('class Cart', `class Cart extends ${base}`).replace(/.*clear.*/, '');
    const bag = 'package shop; public class Bag { public void clear() {} }';
    assert.deepEqual(brokenIn(await review(SHOP, { 'shop/Cart.java': inheriting('Bag'), 'shop/Bag.java': bag })), []);
    assert.deepEqual(brokenIn(await review(SHOP, { 'shop/Cart.java': inheriting('org.lib.Bag') })), []);
    assert.deepEqual(brokenIn(await review(SHOP, { 'shop/Cart.java': inheriting('org.lib.Bag<Till>') })), []);
  });
});

describe('Java test selection', () => {
  const select = (target: string) => new TestProject(SHOP).engine.ask('tests', { targets: [target] });

  it('selects only the tests that reach the symbol', async () => {
    assert.deepEqual((await select('Cart.clear')).tests, ['src/test/java/PayTest.java#PayTest.pays']);
  });

  it('selects the tests of a class whose set-up reaches it', async () => {
    assert.deepEqual((await select('Cart.open')).tests, ['src/test/java/OpenTest.java#OpenTest.works']);
  });
});

describe('Java impact', () => {
  const text = `class A {
    int size = count();
    @Scheduled void tick() { count(); }
    @SuppressWarnings("all") @Deprecated void old() {}
    static int count() { return 0; }
  }
  class B { Object make() { return new A(); } }`;
  const impact = (target: string) => new TestProject({ 'A.java': text }).engine.ask('impact', { targets: [target] });

  it('gives a gap for a method that a framework may find by its annotation', async () => {
    const gaps = async (target: string) => (await impact(target)).gaps.map(({ summary }) => summary);
    assert.deepEqual(await gaps('tick'), ['1 symbol that a framework may run']);
    assert.deepEqual(await gaps('count'), ['1 dependent that a framework may run']);
    assert.deepEqual(await gaps('old'), []);
  });

  it('says that constructing a class initializes its field', async () => {
    const text = impactText(await impact('count'));
    assert.match(text, /B\.make .* initializes A\.size/);
    assert.match(text, /A\.size .* calls it/);
  });
});

describe('a Java card', () => {
  it('passes as drafted, and fails for a caller that it does not list', async () => {
    const shop = new Shop(SHOP);
    shop.write({ [FILE]: filled(await shop.draft('Cart.total')) });
    assert.match(shop.read(), /shop\/Till\.java/);
    shop.edit('shop/Cart.java', 'tax, 1', 'tax, 2');
    assert.deepEqual(await shop.check(), []);
    shop.edit('shop/Till.java', 'refund() {}', 'refund() { new Cart(1).total(0); }');
    assert.ok((await shop.check()).includes('unlisted-site shop/Till.java:10'));
  });
});

describe('Java updates', () => {
  it('equal a cold index after each edit', () =>
    checkUpdates(SHOP, [
      {
        'app/Use.java': `package app; import shop.*; import static shop.Bag.*;
          class Use { void run(Cart cart) { cart.extra(1); up(); each(item -> item.clear()); } void each(Visitor v) {} }`,
      },
      { 'shop/Bag.java': 'package shop; public class Bag { public void extra(long n) {} public static void up() {} }' },
      { 'shop/Cart.java': CART.replace('class Cart', 'class Cart extends Bag') },
      {
        'shop/Bag.java': 'package shop; public class Bag { public void extra(long n) {} public void extra(int n) {} }',
      },
      { 'shop/Visitor.java': 'package shop; public interface Visitor { void visit(Cart cart); }' },
      { 'shop/Visitor.java': 'package shop; public interface Visitor { void visit(Cart cart); void leave(); }' },
      { 'app/Get.java': 'package app; class Get { int run(shop.Bag bag) { return bag.getSize(); } }' },
      { 'shop/Bag.java': 'package shop; import lombok.*; public class Bag { int size; }' },
      { 'shop/Bag.java': 'package shop; import lombok.*; @Data public class Bag { int size; }' },
      { 'app/Cart.java': 'package app; class Cart { void extra(int n) {} }' },
      { 'app/Cart.java': 'package other; class Cart { void extra(int n) {} }' },
    ]));
});
