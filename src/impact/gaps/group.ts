import { compareText } from '../../common/order';
import type { ImpactGap } from '../model';
import { firstSorted } from '../ranking';

export type Place = Omit<ImpactGap, 'summary'>;

export function comparePlaces(a: Place, b: Place): number {
  return (
    compareText(a.file, b.file) ||
    (a.line ?? 0) - (b.line ?? 0) ||
    (a.column ?? 0) - (b.column ?? 0) ||
    compareText(a.reason, b.reason)
  );
}

/** One group of gaps. Past the limit, the last one stands for the rest and says so. */
export function gapGroup(summary: string, places: readonly Place[], limit: number): ImpactGap[] {
  const gaps = firstSorted(places, limit, comparePlaces).map((place): ImpactGap => ({ ...place, summary }));
  const rest = places.length - gaps.length;
  const last = gaps.at(-1);
  if (last && rest) Object.assign(last, { reason: `${last.reason} (and ${rest} more like it)`, count: rest + 1 });
  return gaps;
}
