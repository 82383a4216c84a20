// The words that every rendering of a change shares.
import type { Tier } from '../impact/model';
import { capitalized, counted, shortTier } from '../wording';
import type { Change, ChangeReview, Owner, Risk } from './model';

export const ADVICE: Record<Tier, string> = {
  1: 'A quick review is enough.',
  2: 'Check that tests cover the callers.',
  3: 'Audit the callers, and stage the rollout.',
};

export const MEND_FIRST = 'Mend the broken uses first.';

/** How to colour a verdict. Only `ok` may be green. */
export const RISK_TONES: Record<Risk, 'error' | 'warning' | 'ok'> = {
  broken: 'error',
  high: 'error',
  medium: 'warning',
  unknown: 'warning',
  low: 'ok',
};

/** The verdict as a badge: "13 broken uses", or else the tier. */
export function riskLabel({ broken, radius }: Pick<ChangeReview, 'broken' | 'radius'>): string {
  return broken.length ? counted(broken.length, 'broken use') : capitalized(shortTier(radius));
}

/** What a change asks of a review. What is broken or not known is never passed as safe. */
export function adviceFor(review: Pick<ChangeReview, 'risk' | 'radius' | 'gaps'>): string {
  const { tier, open } = review.radius;
  const hasGaps = review.gaps.length > 0;
  const isBroken = review.risk === 'broken';
  const after = (advice: string): string => (isBroken ? `${MEND_FIRST} ${advice}` : advice);
  if (tier === 3) return after(ADVICE[tier]);
  if (!open && !hasGaps) {
    if (tier === 2 || review.risk === 'low') return after(ADVICE[tier]);
    return isBroken ? MEND_FIRST : 'Few dependents are known, but not every use could be checked.';
  }
  const unknown = open ? 'code that cannot be seen may depend on this too' : 'the gaps may hide more';
  if (tier === 2) return after(`${ADVICE[tier]} There may be others: ${unknown}.`);
  const check = hasGaps ? 'Check the gaps' : 'Check how it is called';
  return after(`Few dependents are known, but ${unknown}. ${check} before you rely on the tier.`);
}

/**
 * The changes that get a line of their own, riskiest first. A member that was added, removed or moved with its class is
 * left out.
 */
export function mainChanges({ changes }: ChangeReview): Change[] {
  return changes.filter(isShown);
}

/** A new file's symbols need no lines of their own, but a removed file's symbols are what its users miss. */
export function isShown({ partOf, file, change }: Pick<Change, 'partOf' | 'file' | 'change'>): boolean {
  return !partOf || (partOf === file && change === 'removed');
}

/** The reasons that add to `kindInWords`, for a row that shows that already. */
export function furtherReasons(change: Change): string[] {
  const kind = kindInWords(change);
  const repeats = [kind, `${kind} changed`];
  return change.reasons
    .filter((reason) => !repeats.includes(reason))
    .map((reason) => repeats.reduce((rest, repeat) => rest.replace(`${repeat}, with `, ''), reason));
}

export const OWNERS_HEADING = 'Code owners';

/** "2 changed files, 14 reached files". */
export function ownedFiles({ files, changed }: Owner): string {
  const reached = files.length - changed;
  return [changed && counted(changed, 'changed file'), reached && counted(reached, 'reached file')]
    .filter(Boolean)
    .join(', ');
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

/** Sentences on the changes that a review did not look at. */
export function scopeNotes({ outsideRoot, folderNotes = [] }: ChangeReview): string[] {
  const outside = `${counted(outsideRoot, 'changed file')} outside the root ${outsideRoot === 1 ? 'was' : 'were'} not looked at.`;
  return [
    ...folderNotes.map(({ folder, reason }) => `${folder ? `The folder ${folder}` : 'The root'} ${reason}.`),
    ...(outsideRoot ? [outside] : []),
  ];
}
