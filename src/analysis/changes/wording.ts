// The words that every rendering of a change shares.
import type { Radius, Tier } from '../impact/model';
import { counted } from '../wording';
import type { Change, ChangeReview } from './model';

export const ADVICE: Record<Tier, string> = {
  1: 'A quick review is enough.',
  2: 'Check that tests cover the callers.',
  3: 'Audit the callers, and stage the rollout.',
};

/** What a radius asks of a review. What is not known is never passed as safe. */
export function adviceFor({ tier, open }: Pick<Radius, 'tier' | 'open'>, hasGaps: boolean): string {
  if (tier === 3 || (!open && !hasGaps)) return ADVICE[tier];
  const unknown = open ? 'code that cannot be seen may depend on this too' : 'the gaps may hide more';
  if (tier === 2) return `${ADVICE[tier]} There may be others: ${unknown}.`;
  return `Few dependents are known, but ${unknown}. ${hasGaps ? 'Check the gaps' : 'Check how it is called'} before you rely on the tier.`;
}

/**
 * The changes that get a line of their own, widest first. A member that was added, removed or moved with its class is
 * left out.
 */
export function mainChanges({ changes }: ChangeReview): Change[] {
  // A new file's symbols need no lines of their own, but a removed file's symbols are what its users miss.
  const isShown = ({ partOf, file, change }: Change): boolean => !partOf || (partOf === file && change === 'removed');
  // Nothing depended on a new symbol, so additions come last.
  const isNew = ({ change }: Change): number => Number(change === 'added');
  return changes.filter(isShown).sort((a, b) => isNew(a) - isNew(b) || b.radius.files - a.radius.files);
}

export function kindInWords({ change, kind, importsOnly, renumbered }: Change): string {
  if (renumbered) return 'renumbered';
  if (kind !== 'file' || change !== 'body') return change;
  return importsOnly ? 'imports' : 'top-level code';
}

/** What to say instead of a tier when no symbol changed. */
export function nothingChanged({ description, unanalysed, outsideRoot }: ChangeReview): string {
  const unseen = unanalysed.length ? ' in the files that were analysed' : outsideRoot ? ' under the root' : '';
  return `No code changed${unseen}: ${description}.`;
}

export function outsideInWords({ outsideRoot }: ChangeReview): string {
  return `${counted(outsideRoot, 'changed file')} outside the root ${outsideRoot === 1 ? 'was' : 'were'} not looked at.`;
}
