import assert from 'node:assert/strict';
import type { Impact } from '../../src/analysis/impact/model';
import { composePicture } from '../../src/view/compose';
import { AS_FOLDED } from '../../src/view/fold';
import { itemsOf } from '../../src/view/items';
import type { Column } from '../../src/view/picture';
import type { Plan } from '../../src/view/plan';
import { captionOf } from '../../src/view/words';
import { review } from '../analysis/changes/support';

const PLAN = { heights: { origin: 500, dependent: 500, dependency: 500 } } as Plan;
const FILES = { 'a.ts': 'export function a() { return 1; }\n', 'b.ts': 'export function b() { return 1; }\n' };

async function captionAfter(b: string) {
  const result = await review(FILES, { 'a.ts': 'export function a() { return 2; }\n', 'b.ts': b });
  return captionOf(composePicture(itemsOf(result), PLAN, AS_FOLDED).columns[0], result);
}

describe('the caption of a review’s changed symbols', () => {
  it('has the header’s count', async () => {
    assert.deepEqual(await captionAfter('export function b() { return 2; }\n'), { name: '2 changes' });
  });

  it('has the cards’ count too, where one change holds several symbols', async () => {
    const added = `${FILES['b.ts']}export class Cart { add() {} clear() {} }\n`;
    assert.deepEqual(await captionAfter(added), { name: '2 changes:', count: '4 symbols' });
  });
});

describe('the caption of the entry points', () => {
  it('marks a lower bound briefly enough for a narrow column', () => {
    const impact = { entries: [{ kind: 'route' }, { kind: 'page' }], moreEntries: true } as Impact;
    assert.deepEqual(captionOf({ isEntries: true } as Column, impact), { name: 'Entry points (2+)' });
  });
});
