import type { GraphNode } from '../../graph/graph';
import { dependentsOf, tierOf } from '../impact/dependents';
import type { Radius } from '../impact/model';
import { radiusOf } from '../impact/radius';
import type { Snapshot } from '../../indexing/snapshot';
import type { ChangeReview, Risk } from './model';

/** Only a change of which all was seen and checked is of low risk. */
export function riskOf({
  radius,
  broken,
  unchecked,
  gaps,
}: Pick<ChangeReview, 'radius' | 'broken' | 'unchecked' | 'gaps'>): Risk {
  if (broken.length) return 'broken';
  if (radius.tier > 1) return radius.tier === 3 ? 'high' : 'medium';
  return radius.open || gaps.length || unchecked.length ? 'unknown' : 'low';
}

/** `newTestFiles` count as files of the program: a change cannot shrink its own radius by calling its dependents tests. */
export function radiusOfSeeds(
  snapshot: Snapshot,
  seeds: readonly GraphNode[],
  newTestFiles: ReadonlySet<string>,
): Radius {
  const radius = radiusOf(snapshot, seeds);
  if (!newTestFiles.size) return radius;
  const reached = new Set(
    dependentsOf(snapshot, seeds)
      .nodes()
      .map(({ file }) => file.path),
  );
  for (const { file } of seeds) reached.delete(file.path);
  const files = radius.files + [...reached].filter((path) => newTestFiles.has(path)).length;
  return { ...radius, files, tier: tierOf({ files, entries: radius.entries }, snapshot.settings) };
}

/**
 * A radius leaves out the files of its own seeds, so a change that edits a function and all its callers would have an
 * empty radius. This makes the radius of the whole at least as wide as that of each part.
 */
export function atLeast(whole: Radius, parts: readonly Radius[]): Radius {
  const most = <Key extends 'files' | 'direct' | 'users' | 'importers' | 'tier'>(key: Key): Radius[Key] =>
    parts.reduce((widest, part) => (part[key] > widest ? part[key] : widest), whole[key]);
  return {
    ...whole,
    files: most('files'),
    direct: most('direct'),
    users: most('users'),
    ...(most('users') > whole.users && { percentile: undefined }),
    importers: most('importers'),
    tier: most('tier'),
    open: whole.open || parts.some(({ open }) => open),
  };
}
