import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { ASSETS } from '../support/project';
import { FILE, filled, Shop, shopWithCard, unpadded } from './shop';

describe('card check', () => {
  it('goes the whole way: each rule fails, is mended, and passes', async () => {
    const shop = new Shop();
    const expect = async (...findings: string[]) => assert.deepEqual(await shop.check(), findings);
    const breakAndMend = async (file: string, from: string | RegExp, to: string, ...findings: string[]) => {
      const saved = shop.read(file);
      shop.edit(file, from, to);
      await expect(...findings);
      shop.write({ [file]: saved });
      await expect();
    };

    await shop.draft('src/money.ts#round');
    await expect(...Array(5).fill('empty-field'));
    shop.write({ [FILE]: filled(shop.read()) });
    shop.edit('src/money.ts', 'floor', 'round');
    await expect();

    await breakAndMend(FILE, 'gives 2.', 'gives 2. Also, taxes change.', 'long-intent');
    await breakAndMend(FILE, 'allowed:** no', 'allowed:** perhaps', 'invalid-field');
    await breakAndMend(FILE, '| generated file |', '| |', 'unexplained-exclusion');
    await breakAndMend(FILE, /\| `src\/tax.ts:4` \| `roundTax` \| wrapper.*\n/, '', 'unlisted-site src/tax.ts:4');
    await breakAndMend('src/cart.ts', 'prices.length', 'prices.length + 1', 'out-of-scope-edit src/cart.ts:9');
    await breakAndMend('src/money.ts', "'$' + amount", '"$"+amount', 'out-of-scope-edit src/money.ts:6');
    await breakAndMend('package.json', '{}', '{ "left-pad": "1" }', 'new-dependency package.json:2');

    shop.edit('package.json', '{}', '{ "left-pad": "1" }');
    shop.edit(FILE, 'allowed:** no', 'allowed:** yes, for padding');
    shop.edit('src/cart.ts', /^/, '// The cart.\n\n');
    await expect();

    shop.edit('src/tax.ts', 'return round(tax)', 'return tax');
    await expect('stale-site');
    await shop.draft();
    await expect();

    shop.edit('src/cart.ts', 'prices.length', 'roundMoney(prices.length)');
    await expect('unlisted-site src/cart.ts:11', 'out-of-scope-edit src/cart.ts:11');
    await shop.draft();
    await expect();

    shop.edit('src/money.ts', 'amount: number): number', 'amount: number, digits = 0): number');
    await expect('signature-mismatch');
    await shop.draft();
    await expect();

    shop.edit(FILE, '`total` |  |  |', '`total` | 1 | 2 |');
    await expect('untouched-caller', 'untouched-test');
    shop.edit('src/cart.ts', 'roundMoney(sum)', 'roundMoney(sum, 2)');
    await expect('untouched-test');
    shop.edit('test/cart.test.ts', 'toBe(1)', 'toBe(2)');
    await expect();

    shop.git('checkout', '-q', '-b', 'work');
    shop.commit();
    assert.deepEqual(await shop.check({ kind: 'base', ref: 'main' }), []);
    await expect();
  });

  it('asks for no card when only comments, docs, the changelog and lock files change', async () => {
    const shop = new Shop();
    shop.edit('src/money.ts', 'Math.floor(amount);', 'Math.floor(amount); // Down.');
    shop.edit('src/cart.ts', 'export function count', '/**\n * How many.\n */\nexport function count');
    shop.write({ 'README.md': 'New.', CHANGELOG: 'New.', 'package-lock.json': '{}' });
    assert.deepEqual(await shop.check(), []);
    shop.edit('src/tax.ts', '  return', '    return');
    assert.deepEqual(await shop.check(), ['missing-card src/tax.ts:4']);
  });

  it('lets a comment pass beside a card that an earlier change left behind', async () => {
    const shop = new Shop();
    await shop.draft('src/money.ts#round');
    shop.commit();
    shop.edit('src/cart.ts', /^/, '// The cart.\n');
    assert.deepEqual(await shop.check(), []);
  });

  it('holds the code to a signature that the author planned', async () => {
    const shop = await shopWithCard();
    shop.edit(
      FILE,
      /\| `[^`|]*round\(amount: number\): number` \|\n/,
      '| `round(amount: number, digits?: number): number` |\n',
    );
    await shop.draft();
    assert.deepEqual(await shop.check(), ['signature-mismatch']);
    shop.edit('src/money.ts', 'amount: number): number', 'amount: number, digits?: number): number');
    assert.deepEqual(await shop.check(), []);
  });

  it('does not let an exclusion of ours hide a call that has become real', async () => {
    const shop = await shopWithCard();
    shop.write({
      'src/game.ts': "import * as game from './money';\nexport function next() {\n  return game.round();\n}\n",
    });
    assert.ok((await shop.check()).includes('unlisted-site src/game.ts:3'));
  });

  it('reads paths that hold a #', async () => {
    const shop = new Shop({
      'c#/a.py': 'def f(): pass\ndef use():\n    f()\n',
      'c#/test_a.py': 'from a import use\ndef test_use():\n    use()\n',
      'c#/run.sh': 'true\n',
    });
    shop.write({ [FILE]: filled(await shop.draft('f')) });
    assert.equal(shop.read(), await shop.draft());
    shop.edit(FILE, '| `c#/a.py#f`', '| `c#/run.sh` | | | |\n| `c#/a.py#f`');
    shop.edit(FILE, '`use` |  |  |', '`use` | 1 | 2 |');
    shop.edit('c#/a.py', '    f()', '    return f()');
    shop.edit('c#/test_a.py', '    use()', '    assert use()');
    shop.edit('c#/run.sh', 'true', 'false');
    assert.deepEqual(await shop.check(), []);
  });

  it('holds the other edits of a manifest that gains a dependency to the scope', async () => {
    const shop = new Shop({
      'a.py': 'def f(): pass\n',
      'package.json': '{\n  "main": "a.js",\n  "dependencies": {\n    "a": "1"\n  }\n}\n',
      'go.mod': 'module m\n\nrequire x.org/a v1.0.0\n\nrequire x.org/b v1.0.0 // indirect\n',
    });
    shop.write({ [FILE]: filled(await shop.draft('f')).replace('allowed:** no', 'allowed:** yes') });
    shop.edit('package.json', '"1"', '"1",\n    "left-pad": "1"');
    shop.edit('go.mod', 'a v1.0.0', 'a v1.0.0\nrequire x.org/c v1.0.0');
    shop.edit('go.mod', 'b v1.0.0', 'b v1.1.0');
    assert.deepEqual(await shop.check(), []);
    shop.edit('package.json', 'a.js', 'b.js');
    assert.deepEqual(await shop.check(), ['out-of-scope-edit package.json:2']);
  });

  it('fails a change that breaks a use, whether its site is listed or excluded', async () => {
    const shop = await shopWithCard();
    shop.edit('src/money.ts', 'amount: number): number', 'amount: number, digits: number): number');
    await shop.draft();
    const broken = ['src/api.generated.ts:2', 'src/cart.ts:5', 'src/tax.ts:4'].map((place) => `broken-use ${place}`);
    assert.deepEqual(await shop.check(), broken);
    shop.edit('src/api.generated.ts', 'round(1)', 'round(1, 2)');
    shop.edit('src/cart.ts', 'roundMoney(sum)', 'roundMoney(sum, 2)');
    shop.edit('src/tax.ts', 'round(tax)', 'round(tax, 2)');
    assert.deepEqual(await shop.check(), []);
  });

  it('finds the line of a dependency in a POM, and does not pass a POM that it cannot parse', async () => {
    const shop = new Shop({ 'a.py': 'def f(): pass\n', 'pom.xml': '<project>\n</project>\n' });
    shop.write({ [FILE]: filled(await shop.draft('f')).replace('| `a.py#f`', '| `pom.xml` | | | |\n$&') });
    const dependency = '<dependency>\n<groupId>g</groupId>\n<artifactId>left-pad</artifactId>\n</dependency>';
    const findings = (inside: string) => {
      shop.write({ 'pom.xml': `<project>\n${inside}\n</project>\n` });
      return shop.check();
    };
    assert.deepEqual(await findings(dependency), ['new-dependency pom.xml:4']);
    assert.deepEqual(await findings(`<!-- ${dependency} -->`), []);
    assert.deepEqual(await findings(`${dependency}<open>`), ['new-dependency pom.xml:1']);
  });

  it('allows a file that is not text once it is on the card', async () => {
    const shop = await shopWithCard();
    shop.write({ 'logo.png': '\0\0' });
    assert.deepEqual(await shop.check(), ['out-of-scope-edit logo.png:1']);
    shop.edit(FILE, '| `src/money.ts#round`', '| `logo.png` | | | |\n| `src/money.ts#round`');
    assert.deepEqual(await shop.check(), []);
  });

  it('takes an observable in backticks for a value, whatever it spells', async () => {
    const shop = await shopWithCard();
    shop.edit('src/money.ts', 'floor', 'round');
    const card = shop.read();
    const findings = (observable: string) => {
      shop.write({ [FILE]: unpadded(card).replace('`total` |  |  |', `\`total\` | 1 | ${observable} |`) });
      return shop.check();
    };
    for (const value of ['`None`', '`?`', '`<!-- a -->`'])
      assert.deepEqual(await findings(value), ['untouched-caller', 'untouched-test'], value);
    for (const words of ['none', '`same`', 'unchanged (`1`)', '<!-- `2` -->'])
      assert.deepEqual(await findings(words), [], words);
  });

  it('suggests a split above five changed observables', async () => {
    const callers = [1, 2, 3, 4, 5, 6].map((n) => `def use${n}():\n    f()\n`).join('');
    const shop = new Shop({ 'a.py': `def f(): pass\n${callers}` });
    const text = await shop.draft('f');
    const suggestions = async (card: string) =>
      (await shop.engine.ask('cardCheck', { card: { file: FILE, text: card } })).suggestions;
    const six = unpadded(text).replaceAll('` |  |  |', '` | old | new |');
    assert.match((await suggestions(six)).join(), /6 callers.*splitting/);
    assert.deepEqual(await suggestions(six.replace('| new |', '| Same |')), []);
  });

  it('exits 0, 1 or 2 on the command line, and never overwrites a card that it cannot read', () => {
    const shop = new Shop();
    const run = (...args: string[]) =>
      spawnSync(process.execPath, [path.join(ASSETS, 'cli.js'), 'card', ...args, '--cache', shop.options.cacheFolder], {
        cwd: shop.root,
        encoding: 'utf8',
      });
    assert.match(run('src/money.ts#round').stdout, /^Wrote BLAST_RADIUS.md: 1 symbol/);
    const failed = run('check', '--json');
    assert.deepEqual(
      [failed.status, Object.keys(JSON.parse(failed.stdout).findings[0])],
      [1, ['rule', 'file', 'line', 'message']],
    );
    shop.write({ [FILE]: filled(shop.read()) });
    assert.equal(run('check', FILE, '--base', 'main').status, 0);
    assert.equal(run('check', '--base', 'nope').status, 2);

    shop.edit(FILE, 'format:** 1', 'format:** 2');
    const saved = shop.read();
    const refused = run('total');
    assert.deepEqual([refused.status, shop.read()], [2, saved]);
    assert.match(refused.stderr, /BLAST_RADIUS.md:6: .*format is "2"/);
  });
});
