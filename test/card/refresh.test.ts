// A refresh must lose nothing that the author wrote, and nothing that only the card still records.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { format } from 'prettier';
import { codeSpansOf, valueOf, withValue } from '../../src/card/cells';
import type { Column, SectionName } from '../../src/card/layout';
import { readCard, rowsOf } from '../../src/card/read';
import { loadCard, saveCard } from '../../src/cli/card-file';
import { temporaryFolder } from '../support/project';
import { FILE, Shop, shopWithCard, unpadded } from './shop';

const MAIN = { kind: 'base', ref: 'main' } as const;
const OLD = 'round(amount: number): number';
const NEW = 'round(amount: number, digits = 0): number';

const cells = (text: string, section: SectionName, column: Column) =>
  rowsOf(readCard(FILE, text), section).map((row) => row.get(column));
const signatures = (text: string) =>
  (['before', 'after'] as const).map((side) => valueOf(cells(text, 'symbols', side)[0]).replace(/.*function /, ''));

const withoutSeals = (text: string) => text.replace(/ <!-- \w{6} -->|\n<!-- By these marks.*\n/g, '');

describe('a refresh of the card', () => {
  it('keeps "Signature before" once the work is committed, and "Signature after" still follows the code', async () => {
    const shop = await shopWithCard();
    shop.git('checkout', '-q', '-b', 'work');
    shop.edit('src/money.ts', OLD, NEW);
    shop.commit();
    assert.deepEqual(signatures(await shop.draft()), [OLD, NEW]);
    assert.equal(shop.read(), await shop.draft());
    assert.deepEqual(await shop.check(MAIN), []);
    shop.edit('src/money.ts', 'digits = 0', 'digits = 2');
    assert.deepEqual(signatures(await shop.draft()), [OLD, NEW.replace('0', '2')]);
  });

  it('aligns its tables as Prettier does, and leaves no comment in them', async () => {
    const shop = await shopWithCard();
    shop.edit(FILE, '`total` |  |  |', '`total` | 切り捨て | a \\| b |');
    shop.edit('src/money.ts', OLD, NEW);
    const text = await shop.draft();
    const tables = (card: string) => card.match(/^\|.*/gm)!.join('\n');
    assert.equal(tables(text), tables(await format(text, { parser: 'markdown' })));
    assert.doesNotMatch(tables(text), /<!--/);
    assert.match(text, /切り捨て +\| a \\\| b/);
  });

  it('keeps a planned signature, and follows a symbol that is removed and comes back', async () => {
    const shop = await shopWithCard();
    const source = shop.read('src/money.ts');
    shop.write({ 'src/money.ts': '' });
    const removed = await shop.draft();
    assert.deepEqual(signatures(removed), [OLD, 'removed']);
    assert.match(removed, /Mend the broken uses first\./);
    assert.doesNotMatch(removed, /quick review/);
    shop.write({ 'src/money.ts': source });
    assert.doesNotMatch(await shop.draft(), /By these marks|Mend the/);
    shop.edit('src/money.ts', OLD, NEW);
    await shop.draft();
    shop.edit(FILE, 'digits = 0', 'digits = 7');
    assert.deepEqual(signatures(await shop.draft()), [OLD, NEW.replace('0', '7')]);
  });

  it('keeps a symbol "new" once it is committed', async () => {
    const shop = new Shop();
    shop.write({ 'src/fee.ts': 'export function fee() {}\n' });
    await shop.draft('fee');
    shop.commit();
    assert.deepEqual(signatures(await shop.draft()), ['new', 'fee()']);
  });

  it('takes "Signature before" from a base that is named, for a card that was made late', async () => {
    const shop = new Shop();
    shop.git('checkout', '-q', '-b', 'work');
    shop.edit('src/money.ts', OLD, NEW);
    shop.commit();
    assert.deepEqual(signatures(await shop.draft('src/money.ts#round')), [NEW, NEW]);
    shop.edit(FILE, /\| (?=`[^`]*function round)/, '| see `ADR-7` ');
    const { text } = await shop.engine.ask('card', { targets: [], card: shop.card, change: MAIN });
    assert.deepEqual(signatures(text), [OLD, NEW]);
    assert.match(cells(text, 'symbols', 'before')[0], /^see `ADR-7` `/);
  });

  it("keeps the author's code spans that come first, in every cell and field that it fills", async () => {
    const shop = await shopWithCard();
    const cards = shop.read().split('\n');
    const noted = cards.map((line) =>
      line.replace(/(?<=\| )(?=`)|(?<=\*\*(Radius|Made at|Text search):\*\* )/g, '`mine` '),
    );
    shop.write({ [FILE]: noted.join('\n') });
    const count = (text: string) => text.split('`mine` ').length;
    const notes = count(shop.read());
    assert.equal(unpadded(shop.read()), unpadded(await shop.draft()));

    const stale = shop.git('rev-parse', 'HEAD').trim();
    shop.commit();
    for (const [from, to] of [
      ['sum', 'sum + 1'],
      ['sum + 1', 'sum + 2'],
    ]) {
      shop.edit('src/cart.ts', `return roundMoney(${from})`, `\n  return roundMoney(${to})`);
      assert.equal(count(await shop.draft()), notes);
    }
    const text = shop.read();
    assert.deepEqual(codeSpansOf(cells(text, 'sites', 'site')[0]), ['mine', 'src/cart.ts:7']);
    assert.deepEqual(codeSpansOf(cells(text, 'sites', 'code')[0]), ['mine', 'return roundMoney(sum + 2);']);
    assert.ok(!text.includes(stale) && text.includes(shop.git('rev-parse', 'HEAD').trim()));
    assert.equal(withoutSeals(text).split('\n').length, cards.length);
    assert.deepEqual(await shop.check(), []);
  });

  it('replaces no span of the author, wherever it stands and however much it looks like the value', () => {
    const isPlace = (span: string) => span.startsWith('a.ts:');
    const words = fc.array(fc.constantFrom('see', '`x`', '`a.ts:900`', '`` ` ``', '<!-- c -->'), { maxLength: 3 });
    fc.assert(
      fc.property(words, words, fc.array(fc.nat(9), { minLength: 1 }), (left, right, lines) => {
        let cell = [...left, '`a.ts:1`', ...right].join(' ');
        for (const line of lines) cell = withValue(cell, `a.ts:${line}`, isPlace);
        const [spans, last] = [codeSpansOf(cell), `a.ts:${lines.at(-1)}`];
        assert.ok(spans.includes(last) && spans.filter((span) => /:\d$/.test(span)).length <= 2, cell);
        assert.ok(cell.includes(left.join(' ')) && cell.includes(right.join(' ')), cell);
        assert.equal(withValue(cell, last, isPlace), cell);
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  it('keeps the contract row of a caller that is gone if the author chose another listed test as its owner', async () => {
    const shop = await shopWithCard();
    shop.edit(FILE, '|  | `test/tax.test.ts`', '|  | `test/cart.test.ts`');
    shop.remove('src/tax.ts', 'src/cart.ts');
    const text = await shop.draft();
    assert.deepEqual(cells(text, 'contract', 'site'), ['`jobs.yml:1`', '`src/tax.ts:4` (removed)']);
    assert.equal(await shop.draft(), text);
  });

  it('opens a filled card of version 0.1 whole, and changes only its radius, commit and layout', async () => {
    const released = fs.readFileSync(path.join(__dirname, 'fixtures/format-1-filled.md'), 'utf8');
    const shop = new Shop();
    shop.write({ [FILE]: released });
    shop.edit('src/money.ts', OLD, NEW);
    assert.deepEqual(await shop.check(), []);
    const withoutHead = (text: string) => unpadded(withoutSeals(text)).replace(/.*\*\*(Radius|Made at):.*\n/g, '');
    assert.equal(withoutHead(await shop.draft()), withoutHead(released));
    // The seal that version 0.1 wrote still marks the signature as generated.
    shop.edit('src/money.ts', 'digits = 0', 'digits = 2');
    assert.deepEqual(signatures(await shop.draft()), [OLD, NEW.replace('0', '2')]);
  });

  it("keeps the file's mode and owner, and a link to it", function () {
    if (process.platform === 'win32') this.skip();
    const root = temporaryFolder();
    const target = path.join(root, 'card.md');
    fs.writeFileSync(target, 'old');
    fs.symlinkSync('card.md', path.join(root, FILE));
    for (const mode of [0o600, 0o666, 0o755]) {
      fs.chmodSync(target, mode);
      saveCard(loadCard(undefined, root), String(mode));
      assert.deepEqual([fs.statSync(target).mode & 0o777, fs.readFileSync(target, 'utf8')], [mode, String(mode)]);
    }
    if (process.getuid?.() === 0) fs.chownSync(target, 1234, 1234);
    const { uid } = fs.statSync(target);
    saveCard(loadCard(undefined, root), 'new');
    assert.equal(fs.statSync(target).uid, uid);
    assert.ok(fs.lstatSync(path.join(root, FILE)).isSymbolicLink());
  });
});
