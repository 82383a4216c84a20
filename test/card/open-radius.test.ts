import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { refreshRadius } from '../../src/card/radius-field';
import { readCard, rowsOf } from '../../src/card/read';
import { assertLowerBound, editView, pageTests, VIEW, WEB_APP } from '../support/web-app';
import { FILE, filled, Shop, unpadded } from './shop';

/** As version 0.1 wrote it for `price` in the web application. */
const RELEASED_CARD = fs.readFileSync(path.join(__dirname, 'fixtures/format-1.md'), 'utf8');

const radiusIn = (text: string): string => readCard(FILE, text).fields.get('radius')!.value;

describe('a card with an open radius', () => {
  it('reads "at least", names the first gap, stays as it is when refreshed, and passes its check', async () => {
    const shop = new Shop(WEB_APP);
    const card = filled(await shop.draft(VIEW));
    assert.match(
      radiusIn(card),
      /^Tier 1 or higher · reaches at least its own file.* Check first: `shop\/app\.py:\d+: /,
    );
    assertLowerBound(card);
    shop.write({ [FILE]: card });
    assert.equal(await shop.draft(), card);
    editView(shop);
    assert.deepEqual(await shop.check(), []);
  });

  it('loses all of those words, and none by the author, once the radius is closed', async () => {
    const shop = new Shop(WEB_APP);
    await shop.draft('price');
    shop.edit(FILE, /(\*\*Radius:\*\*) (.*)/, '$1 Asked Kim. $2 Seen `today`.');
    shop.write({ 'shop/app.py': 'from shop.money import price\n\nprint(price(3))\n' });
    shop.remove('tests', 'shop/__main__.py');
    const radius = radiusIn(await shop.draft());
    assert.match(radius, /^Asked Kim\. Tier 1 \(isolated\) · reaches 1 other file · 0 test files\. .* Seen `today`\.$/);
    assert.doesNotMatch(radius, /at least|Check first|Widened|cannot see/);
  });

  it('keeps a reason as text, whatever it holds', async () => {
    const impact = await new Shop(WEB_APP).engine.ask('impact', { targets: [VIEW] });
    const odd = { ...impact, testFiles: ['t.py'], widened: [{ reason: "`$&` <!-- it's\nodd" }] };
    const once = refreshRadius('', odd);
    assert.ok(once.endsWith("`$& <!-- it's odd`."), once);
    assert.equal(refreshRadius(once, odd), once);
  });

  it('reads a released card whole, and replaces its promise of an isolated change', async () => {
    const shop = new Shop(WEB_APP);
    const card = readCard(FILE, RELEASED_CARD);
    assert.deepEqual([card.fields.size, card.tables.size, rowsOf(card, 'sites').length], [9, 5, 2]);
    shop.write({ [FILE]: filled(RELEASED_CARD) });
    shop.edit('shop/money.py', '* 2', '* 3');
    assert.deepEqual(await shop.check(), []);

    const refreshed = await shop.draft();
    assertLowerBound(radiusIn(refreshed));
    assert.equal(radiusIn(refreshed).match(/Tier/g)!.length, 1);
    const ours = /^- \*\*(Radius|Made at):/;
    for (const line of filled(RELEASED_CARD).split('\n'))
      assert.ok(ours.test(line) || unpadded(refreshed).includes(line), line);
    assert.deepEqual(await shop.check(), []);
  });

  it('lists the widened tests while they are few, counts them always, and makes none an owner', async () => {
    const shop = new Shop(WEB_APP);
    shop.write(pageTests(1));
    shop.commit();
    const few = readCard(FILE, await shop.draft('price'));
    assert.match(few.fields.get('radius')!.value, / · 2 test files \(widened\)\..* Widened beyond .*: `/);
    assert.equal(rowsOf(few, 'tests').length, 2);
    assert.equal(rowsOf(few, 'contract')[0].get('owner'), '');

    shop.remove(FILE);
    shop.write(pageTests(30));
    shop.commit();
    const many = readCard(FILE, await shop.draft('price'));
    assert.match(many.fields.get('radius')!.value, / · 31 test files \(widened\)\..*run the whole selection/);
    assert.equal(rowsOf(many, 'tests').length, 0);
  });
});
