// What every front end says about the parts of an answer that are not known.
import type { ChangeReview } from '../analysis/changes/model';
import type { Impact, ImpactGap } from '../analysis/impact/model';
import { counted } from '../analysis/wording';

export const UNTESTED_HEADING = 'Direct callers with no known test';
export const UNCHECKED_HEADING = 'Not checked for broken uses';

/** A change that edits no symbol still has a radius if it edits a template, a setting or the like. */
export function hasRadius({ changes, seeds, radius }: ChangeReview): boolean {
  return changes.length > 0 || seeds.length > 0 || radius.open;
}

/** The gaps in their order, without those that only repeat a change's list of files that were not analysed. */
export function gapsInCode({ gaps, unanalysed }: ChangeReview): ImpactGap[] {
  const reasons = new Map(unanalysed.map(({ file, reason }) => [file, reason]));
  const isRepeat = ({ file, line, reason }: ImpactGap): boolean =>
    line === undefined && reasons.has(file) && reason.endsWith(reasons.get(file)!);
  return gaps.filter((gap) => !isRepeat(gap));
}

/** The likeliest gap, which the headline of an open answer points to. Undefined if the answer is not open. */
export function leadingGap({ radius, gaps }: Impact): ImpactGap | undefined {
  const gap = gaps.find(({ inTests }) => !inTests) ?? gaps[0];
  return radius.open && gap ? { ...gap, reason: reasonOf(gap) } : undefined;
}

/** A gap's reason without its ending "(and 3 more like it)". */
export function reasonOf({ reason }: ImpactGap): string {
  return reason.replace(/ \(and \d+ more like it\)$/, '');
}

/** "2 direct callers with no known test". A test may still run one through code that the analysis cannot see. */
export function untestedCount({ untested }: Pick<ChangeReview, 'untested'>): string {
  return `${counted(untested.length, 'direct caller')} with no known test`;
}

/** "2 places not checked for broken uses". */
export function uncheckedCount({ unchecked }: Pick<ChangeReview, 'unchecked'>): string {
  return `${counted(unchecked.length, 'place')} not checked for broken uses`;
}

/** "No broken use was found" is only said where all was checked. */
export function brokenVerdict({ broken, unchecked }: Pick<ChangeReview, 'broken' | 'unchecked'>): string {
  const breaks = `The change breaks ${counted(broken.length, 'use')}`;
  if (!unchecked.length) return broken.length ? `${breaks}.` : 'No broken use was found.';
  const places = `${counted(unchecked.length, 'place')} could not be checked`;
  return broken.length ? `${breaks}, and may break more: ${places}.` : `The change may break uses: ${places}.`;
}
