import { groupBy } from '../common/collections';
import { foldColumn, type Unfolding } from './fold';
import { linksOf } from './links';
import type { Column, Item, Picture, Row, Side } from './picture';
import type { Plan } from './plan';

const SIDES: Side[] = ['origin', 'dependent', 'dependency'];

export function composePicture(items: ReadonlyMap<string, Item>, plan: Plan, unfolding: Unfolding): Picture {
  const columns = Array.from(
    groupBy(items.values(), ({ side, hop }) => `${side}:${hop}`).values(),
    (members): Column => {
      const { side, hop, entry } = members[0]!;
      const tests = members.filter(({ symbol }) => symbol.isTest).length;
      const cards = foldColumn(members, plan.heights[side], unfolding);
      return { side, hop, isEntries: entry !== undefined, count: members.length, tests, cards };
    },
  ).sort((a, b) => SIDES.indexOf(a.side) - SIDES.indexOf(b.side) || a.hop - b.hop);

  const rowOf = new Map<Item, Row>();
  for (const row of columns.flatMap((column) => column.cards).flatMap((card) => card.rows)) {
    if (!row.open) for (const item of row.items) rowOf.set(item, row);
  }
  return { columns, links: linksOf(items, rowOf), rowOf };
}
