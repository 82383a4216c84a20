import type { EdgeKind } from '../graph/model';
import type { ImpactNode, Radius, Tier } from './model';

export const TIER_NAMES: Record<Tier, string> = { 1: 'isolated', 2: 'module-level', 3: 'systemic' };

/** "tier 2 (module-level)". A lower bound has no name, since "isolated" would promise what is not known. */
export function tierPhrase({ tier, open }: Pick<Radius, 'tier' | 'open'>): string {
  return open && tier < 3 ? `tier ${tier} or higher` : `tier ${tier} (${TIER_NAMES[tier]})`;
}

/** "3 other files", or "at least 3 other files" where the count is a lower bound. */
export function countedAtLeast(open: boolean, count: number, one: string, many?: string): string {
  return `${open ? 'at least ' : ''}${counted(count, one, many)}`;
}

export const RELATION_VERBS: Record<EdgeKind, string> = {
  calls: 'calls',
  references: 'uses',
  imports: 'imports',
  extends: 'extends',
  implements: 'implements',
  overrides: 'overrides',
};

/** What the dependent does, in the step between a node and its `via`. */
export function stepVerb({ relation, initializes }: Pick<ImpactNode, 'relation' | 'initializes'>): string {
  return initializes ? 'initializes' : RELATION_VERBS[relation];
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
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
