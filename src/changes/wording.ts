// The words that every rendering of a change shares.
import type { Radius, Tier } from '../impact/model';
import { counted, TIER_NAMES } from '../impact/wording';
import type { Change, ChangeReview } from './model';

export const ADVICE: Record<Tier, string> = {
  1: 'A quick review is enough.',
  2: 'Check that tests cover the callers.',
  3: 'Audit the callers, and stage the rollout.',
};

export function tierInWords({ tier, files }: Radius): string {
  return `Tier ${tier} (${TIER_NAMES[tier]}) · reaches ${counted(files, 'other file')}`;
}

/** The changes worth a line of their own, widest first. What came, went or moved with its class is left out. */
export function mainChanges({ changes }: ChangeReview): Change[] {
  // The symbols of a new file add nothing to "added", but those of a lost one are what its users miss.
  const isShown = ({ partOf, file, change }: Change): boolean => !partOf || (partOf === file && change === 'removed');
  // Nothing relied on what is new, so it comes last.
  const isNew = ({ change }: Change): number => Number(change === 'added');
  return changes.filter(isShown).sort((a, b) => isNew(a) - isNew(b) || b.radius.files - a.radius.files);
}

export function kindInWords({ change, kind, importsOnly }: Change): string {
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
