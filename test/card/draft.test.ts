import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import { valueOf } from '../../src/card/cells';
import type { Column, SectionName } from '../../src/card/layout';
import { readCard, rowsOf } from '../../src/card/read';
import { TestProject } from '../support/project';
import { FILE, filled, Shop, shopWithCard, unpadded } from './shop';

const rows = (text: string, section: SectionName, ...columns: Column[]) =>
  rowsOf(readCard(FILE, text), section).map((row) => columns.map((column) => valueOf(row.get(column))).join(' '));

describe('the card', () => {
  it('calls a radius with gaps a lower bound, once, and only while there are gaps', async () => {
    const shop = new Shop({ 'a.js': 'export class A { tally() {} }', 'b.js': 'export const f = (x) => x.tally();' });
    const first = await shop.draft('A.tally');
    assert.match(first, /Tier 1 or higher · reaches at least its own file.* Check first: `b\.js:1: .*`\.\n/);
    assert.equal(await shop.draft(), first);
    shop.write({ 'b.js': 'export const f = 1;' });
    assert.match(await shop.draft(), /A quick review is enough\.\n/);
  });

  it('classes every site, gives reasons for exclusions, and suggests owner tests', async () => {
    const shop = new Shop();
    const text = await shop.draft('src/money.ts#round');
    assert.deepEqual(rows(text, 'symbols', 'symbol', 'aliases'), ['src/money.ts#round roundMoney']);
    assert.deepEqual(rows(text, 'sites', 'site', 'class'), [
      'src/cart.ts:5 direct caller',
      'src/index.ts:1 re-export',
      'src/tax.ts:4 wrapper',
      'jobs.yml:1 direct caller (unconfirmed)',
      'test/tax.test.ts:4 test double (unconfirmed)',
      'README.md:1 noise',
      'src/cart.ts:1 noise',
      'src/tax.ts:1 noise',
    ]);
    assert.deepEqual(rows(text, 'excluded', 'site', 'reason'), [
      'src/api.generated.ts:2 generated file',
      'src/api.generated.ts:1 generated file',
      'src/game.ts:2 no import can reach the symbol',
    ]);
    assert.deepEqual(rows(text, 'contract', 'site', 'owner'), [
      'jobs.yml:1 ',
      'src/cart.ts:5 test/cart.test.ts',
      'src/tax.ts:4 test/tax.test.ts',
    ]);
    assert.deepEqual(rows(text, 'tests', 'test', 'must'), [
      'test/cart.test.ts stay green',
      'test/tax.test.ts stay green',
    ]);

    const { fields } = readCard(FILE, text);
    assert.equal(valueOf(fields.get('commit')!.value), shop.git('rev-parse', 'HEAD').trim());
    const found = execSync(valueOf(fields.get('search')!.value), { cwd: shop.root, encoding: 'utf8' });
    for (const site of [...rows(text, 'sites', 'site'), ...rows(text, 'excluded', 'site')])
      assert.ok(found.includes(`${site}:`), site);
  });

  it('finds Python re-exports, overrides and mocks by string', async () => {
    const shop = new Shop({
      'shop/__init__.py': 'from .client import Client\n',
      'shop/client.py': 'class Client:\n    def fetch(self, url): pass\n',
      'shop/cached.py': 'from shop import Client\nclass Cached(Client):\n    def fetch(self, url): return 1\n',
      'tests/test_other.py':
        'from unittest import mock\n@mock.patch("shop.client.Client.fetch")\ndef test_it(m): pass\n',
    });
    assert.deepEqual(rows(await shop.draft('shop/client.py#Client.fetch'), 'sites', 'site', 'class'), [
      'shop/cached.py:3 override',
      'tests/test_other.py:2 test double',
    ]);
    assert.ok(rows(await shop.draft('Client'), 'sites', 'site', 'class').includes('shop/__init__.py:1 re-export'));
  });

  it('is made from the change when no target is named, with the sites that it removed', async () => {
    const shop = new Shop();
    await assert.rejects(shop.draft(), /Name the symbols/);
    shop.edit('src/money.ts', /^[^]*?\n\n/, '');
    shop.edit('src/tax.ts', 'round(tax)', 'tax');
    const text = await shop.draft();
    assert.deepEqual(rows(text, 'symbols', 'symbol').sort(), ['src/money.ts#round', 'src/tax.ts#roundTax']);
    assert.ok(rows(text, 'symbols', 'after').includes('removed'));
    assert.match(unpadded(text), /`src\/tax.ts:4` \(removed\)/);
    assert.equal(await shop.draft(), text);
  });

  it('finds a mock of the whole module, and one in a factory', async () => {
    const shop = new Shop();
    const imports = "import { total } from '../src/cart';\n";
    shop.write({
      'test/a.test.ts': `${imports}vi.mock('../src/money.js');\n`,
      'test/b.test.ts': `${imports}vi.mock('../src/index', () => ({\n  a: 1,\n  b: 2,\n  roundMoney: vi.fn(),\n}));\n`,
    });
    const doubles = rows(await shop.draft('src/money.ts#round'), 'sites', 'class', 'site').filter((row) =>
      row.startsWith('test double'),
    );
    assert.deepEqual(
      doubles.map((row) => row.split(' ').at(-1)),
      ['test/a.test.ts:2', 'test/b.test.ts:5', 'test/tax.test.ts:4'],
    );
  });

  it('lets a class stand for its members until the signature of one changes', async () => {
    const shop = new Shop({
      'a.py': 'class A:\n    def get(self): pass\n    def put(self): self.get()\n\ndef use(a: A):\n    a.put()\n',
    });
    shop.write({ [FILE]: filled(await shop.draft('A')) });
    assert.deepEqual(rows(shop.read(), 'sites', 'site'), ['a.py:5', 'a.py:6']);
    shop.edit('a.py', 'get(self)', 'get(self, key=None)');
    assert.deepEqual(await shop.check(), ['signature-mismatch a.py:2', 'unlisted-site a.py:3']);
    assert.deepEqual(rows(await shop.draft(), 'symbols', 'symbol'), ['a.py#A', 'a.py#A.get']);
    assert.deepEqual(await shop.check(), []);
  });

  it('takes a use for no comment, whatever its line starts with', async () => {
    const shop = new Shop({
      'a.py': 'class A:\n    def parts(self): pass\n',
      'b.py': 'import a\ndef use(x):\n    # x.parts()\n    return [\n        *x.parts(),\n    ]\n',
    });
    assert.deepEqual(rows(await shop.draft('A.parts'), 'sites', 'site', 'class'), [
      'b.py:5 direct caller (unconfirmed)',
      'b.py:3 noise',
    ]);
  });

  it('keeps a site that the author added and that we cannot find', async () => {
    const shop = await shopWithCard();
    shop.edit(FILE, '| `src/index.ts:1`', '| `../billing/job.ts:7` | | direct caller | |\n| `src/index.ts:1`');
    assert.ok(rows(await shop.draft(), 'sites', 'site').includes('../billing/job.ts:7'));
  });

  it('drops the contract of a caller that is gone, unless the author named its owner test', async () => {
    const shop = await shopWithCard();
    shop.edit(FILE, '|  | `test/tax.test.ts`', '|  | `e2e/tax.sh`');
    shop.remove('src/tax.ts', 'src/cart.ts');
    assert.deepEqual(rows(await shop.draft(), 'contract', 'site', 'owner'), ['jobs.yml:1 ', 'src/tax.ts:4 e2e/tax.sh']);
  });

  it("keeps an author's comment in the cell of a signature", async () => {
    const shop = await shopWithCard();
    shop.edit(FILE, /(\| `[^`|]*round\(amount: number\): number` ){2}/, '| <!-- alpha --> | <!-- bravo --> ');
    const text = await shop.draft();
    assert.match(text, /: number` <!-- alpha --> \| `[^|]*: number` <!-- bravo -->/);
    assert.equal(await shop.draft(), text);
  });

  it('can be made without git', async () => {
    const { text } = await new TestProject({ 'a.py': 'def f(): pass\nf()\n' }).engine.ask('card', {
      targets: ['f'],
      card: { file: FILE, text: undefined },
    });
    assert.deepEqual(rows(text, 'sites', 'site', 'holder'), ['a.py:2 (top level)']);
  });

  it("refreshes our parts and keeps every word of the author's", async () => {
    const shop = await shopWithCard();
    assert.equal(shop.read(), await shop.draft());
    shop.edit(FILE, '## Sites\n', '## Why\n\nalpha\n\n| Site | bravo |\n|-|-|\n| x | y |\n\n## Sites\n\ncharlie\n');
    shop.edit(FILE, '`total` |  |  |', '`total` | delta \\| echo | foxtrot |');
    shop.edit(FILE, '`roundTax` |  |  | `test/tax.test.ts`', '`roundTax` | golf | same | hotel.test.ts');
    shop.edit(FILE, '`return roundMoney(sum);`', '`return roundMoney(sum);` india');
    shop.edit(FILE, 'no import can reach the symbol', 'juliett');
    shop.edit(
      FILE,
      '| Test | Must |\n| --- | --- |',
      '| Test | Must | kilo |\n|-|-|-|\n| `e2e.sh` | stay green | lima |',
    );
    shop.edit(FILE, /\*\*Radius:.*/, '$& mike');
    shop.write({ [FILE]: `\ufeff${shop.read().replaceAll('\n', '\r\n')}` });
    shop.edit('src/cart.ts', 'return roundMoney(sum)', '\n  return roundMoney(sum + 1)');
    shop.remove('src/tax.ts', 'src/game.ts');

    const text = await shop.draft();
    for (const words of [
      'alpha',
      'bravo',
      'charlie',
      'delta \\| echo',
      'foxtrot',
      'golf',
      'hotel',
      'india',
      'juliett',
      'kilo',
      'lima',
      'mike',
    ]) {
      assert.ok(text.includes(words), words);
    }
    assert.match(
      unpadded(text),
      /`src\/cart.ts:6` \| `total` \| direct caller \| `return roundMoney\(sum \+ 1\);` india/,
    );
    assert.match(unpadded(text), /`src\/tax.ts:4` \(removed\) \| `roundTax` \| golf/);
    assert.ok(rows(text, 'tests', 'test', 'must').includes('test/cart.test.ts change'));
    assert.ok(text.startsWith('\ufeff') && !/[^\r]\n/.test(text));
  });
});
