import { capitalized } from '../common/strings';
import type { EdgeKind } from '../graph/model';
import { ENTRY_KINDS, type EntryKind } from '../graph/rows';
import type { Entry, Impact, ImpactNode, Radius, Tier, Usage } from './impact/model';

export { capitalized };

const TIER_NAMES: Record<Tier, string> = { 1: 'isolated', 2: 'module-level', 3: 'systemic' };

/** A radius whose tier may be given its name. */
export type NameableTier = Pick<Radius, 'tier' | 'open' | 'entries'>;

/** Undefined where the name would promise too much: for a lower bound, and "isolated" for what reaches an entry point. */
export function tierName({ tier, open, entries }: NameableTier): string | undefined {
  return (open && tier < 3) || (tier === 1 && entries > 0) ? undefined : TIER_NAMES[tier];
}

/** "tier 2 (module-level)", or as `shortTier` where the tier has no name. */
export function tierPhrase(radius: NameableTier): string {
  const name = tierName(radius);
  return name ? `tier ${radius.tier} (${name})` : shortTier(radius);
}

/** "tier 2", or "tier 2 or higher": for where there is no room for the tier's name. */
export function shortTier({ tier, open }: Pick<Radius, 'tier' | 'open'>): string {
  return open && tier < 3 ? `tier ${tier} or higher` : `tier ${tier}`;
}

/** "3 other files", or "at least 3 other files" where the count is a lower bound. */
export function countedAtLeast(open: boolean, count: number, one: string, many?: string): string {
  return `${open ? 'at least ' : ''}${counted(count, one, many)}`;
}

/** What follows "reaches". "At least 0 files" would read as none, so an open radius of 0 names what is certain. */
export function filesReached({ files, open }: Pick<Radius, 'files' | 'open'>, noun = 'file'): string {
  return open && !files ? 'at least its own file' : countedAtLeast(open, files, noun);
}

export type ShownUsage = Usage & Pick<Radius, 'open'>;

/** "top 1%" or "lower half". Empty where there is no rank, or where unseen users could make a low rank untrue. */
export function usageRank({ users, percentile, open }: ShownUsage): string {
  if (percentile === undefined || !users) return '';
  return percentile >= 50 ? `top ${100 - percentile}%` : open ? '' : 'lower half';
}

/** "374 direct users (top 1%)", to stand beside a tier. */
export function usagePhrase(usage: ShownUsage): string {
  const rank = usageRank(usage);
  return usage.users ? counted(usage.users, 'direct user') + (rank && ` (${rank})`) : 'no known direct user';
}

/** The same in full, for a tooltip or a language model. */
export function usageSentence({ users, percentile }: Usage): string {
  if (!users) return 'No symbol outside tests is known to use it directly.';
  const rank = percentile ? `: more users than ${percentile}% of the functions in this repository have` : '';
  return `Used directly by ${counted(users, 'symbol')} outside tests${rank}.`;
}

/** "3", or "at least 3": for a column of numbers. */
export function numberAtLeast(open: boolean, count: number): string {
  return open ? `at least ${count}` : String(count);
}

/**
 * "3 gaps", counting each group once. An answer that shows no dependents, such as one about dependencies, lacks the gaps
 * that make its radius a lower bound.
 */
export function gapCount({ gaps, radius, moreEntries }: Pick<Impact, 'gaps' | 'radius' | 'moreEntries'>): string {
  if (gaps.length) return counted(new Set(gaps.map((gap) => gap.summary)).size, 'gap');
  return radius.open || moreEntries ? 'no gaps in what is shown' : 'no gaps';
}

/** Why an open radius reads "at least". */
export const MAY_BE_USED_UNSEEN = 'Code that Blast Radius cannot see, such as a framework, may also use it.';
/** The same for a list in which some radii are open. */
export const AT_LEAST_LEGEND = `"At least": ${MAY_BE_USED_UNSEEN.replace('Code', 'code')}`;

/** The one name of the selected test files, in every view. */
export const TESTS_HEADING = 'Test files to run';
/** Introduces the reasons in `widened`. */
export const WIDENED = 'Widened beyond the tests known to reach it';

export type ShownTests = Pick<Impact, 'testFiles' | 'widened' | 'moreTests'>;

/** Says why a list of tests is a lower bound. The caller adds where to find the whole list. */
export const MORE_TESTS = 'It reaches too much code to list every test here.';

/** "9 test files", "41 test files (widened)", "at least 7 test files". An open answer cannot know that no test runs it. */
export function testCount({ testFiles, widened, moreTests }: ShownTests, open = false): string {
  if (!testFiles.length && (open || moreTests)) return 'tests unknown';
  return (
    countedAtLeast(!!moreTests, testFiles.length, 'test file') +
    (testFiles.length && widened.length ? ' (widened)' : '')
  );
}

export type ShownEntries = Pick<Impact, 'entries' | 'moreEntries'>;

export const ENTRY_NOUNS: Record<EntryKind, string> = {
  route: 'route',
  page: 'page',
  job: 'job',
  command: 'command',
  event: 'event handler',
};

/** "4 routes and 1 job", or "at least 4 routes". Empty for none, since only some frameworks' entry points are known. */
export function entryCount({ entries, moreEntries }: ShownEntries): string {
  const counts = ENTRY_KINDS.flatMap((kind) => {
    const count = entries.filter((entry) => entry.kind === kind).length;
    return count ? counted(count, ENTRY_NOUNS[kind]) : [];
  });
  const last = counts.pop();
  if (!last) return '';
  return `${moreEntries ? 'at least ' : ''}${counts.length ? `${counts.join(', ')} and ` : ''}${last}`;
}

/** "Routes (4)" or "Jobs (at least 2)". For several kinds, "Entry points (5)". Where room is short, "Jobs (2+)". */
export function entriesHeading({ entries, moreEntries }: ShownEntries, { isShort = false } = {}): string {
  const [kind, ...others] = new Set(entries.map((entry) => entry.kind));
  const noun = kind && !others.length ? ENTRY_NOUNS[kind] : 'entry point';
  const count = numberAtLeast(!!moreEntries && !isShort, entries.length);
  return `${capitalized(noun)}s (${count}${moreEntries && isShort ? '+' : ''})`;
}

/** Whether entry points of this kind are known by a URL's path. */
export const hasPath = (kind: EntryKind): boolean => kind === 'route' || kind === 'page';

/** What to say beside a route or page whose path is not certain, in brackets after a space. */
export function pathCaveat({ kind, label, path, isDefault, isConditional }: Entry): string {
  // A remote procedure is a route with a name in the place of a path.
  if (!hasPath(kind) || (path === undefined && !label.includes('…'))) return '';
  if (path === undefined) return ' (path known in part)';
  return isConditional ? ' (under a condition)' : isDefault ? ' (by default)' : '';
}

export const RELATION_VERBS: Record<EdgeKind, string> = {
  calls: 'calls',
  references: 'uses',
  imports: 'imports',
  extends: 'extends',
  implements: 'implements',
  overrides: 'overrides',
  triggers: 'triggers',
};

/** What the dependent does, in the step between a node and its `via`. */
export function stepVerb({ relation, initializes }: Pick<ImpactNode, 'relation' | 'initializes'>): string {
  return initializes ? 'initializes' : RELATION_VERBS[relation];
}

/** "1 file", "1,200 files". */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ',')} ${count === 1 ? one : many}`;
}

/** "a, b, c and 4 more". */
export function listed(items: readonly string[], limit: number): string {
  const rest = items.length > limit ? ` and ${items.length - limit} more` : '';
  return items.slice(0, limit).join(', ') + rest;
}
