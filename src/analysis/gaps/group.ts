import { groupBy } from '../../common/collections';
import { compareText } from '../../common/order';
import type { ImpactGap } from '../impact/model';
import { firstSorted } from '../walk/ranking';

export type GapSite = Omit<ImpactGap, 'summary'>;

function comparePlaces(a: GapSite, b: GapSite): number {
  return (
    Number(a.inTests ?? false) - Number(b.inTests ?? false) ||
    compareText(a.file, b.file) ||
    (a.line ?? 0) - (b.line ?? 0) ||
    (a.column ?? 0) - (b.column ?? 0) ||
    compareText(a.reason, b.reason)
  );
}

/** One group of gaps. Past the limit, the last one stands for the rest and says so. */
export function gapGroup(summary: string, places: readonly GapSite[], limit: number): ImpactGap[] {
  const gaps = firstSorted(places, limit, comparePlaces).map((place): ImpactGap => ({ ...place, summary }));
  const rest = places.length - gaps.length;
  const last = gaps.at(-1);
  if (last && rest) Object.assign(last, { reason: `${last.reason} (and ${rest} more like it)`, count: rest + 1 });
  return gaps;
}

/** Leaves out a group whose places have all been named before, as a syntax error is for both directions. */
export function withoutRepeats(gaps: readonly ImpactGap[]): ImpactGap[] {
  const named = new Set<string>();
  return [...groupBy(gaps, (gap) => gap.summary).values()].flatMap((group) => {
    const known = named.size;
    for (const { file, line, column, reason } of group) named.add([file, line, column, reason].join('\n'));
    return named.size > known || group.some((gap) => gap.count) ? group : [];
  });
}
