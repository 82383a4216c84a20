import { UserError } from '../../common/errors';
import type { GraphNode } from '../../graph/graph';
import type { ImpactGap } from '../../impact/model';
import { resolveSeeds } from '../../impact/targets';
import type { Snapshot } from '../../indexing/snapshot';
import type { Origin } from '../api';
import type { QueryContext } from '../context';

export interface ResolvedOrigin {
  /** For a change, the graph as that change sees it. */
  snapshot: Snapshot;
  seeds: GraphNode[];
  /** Changed files that could not be analysed. */
  gaps: ImpactGap[];
  diffs?(): { file: string; text: string }[];
}

export async function originOf(context: QueryContext, origin: Origin): Promise<ResolvedOrigin> {
  if ('change' in origin) throw new UserError('Name a target.');
  const { snapshot } = context;
  return { snapshot, seeds: resolveSeeds(snapshot, origin.targets, origin.cwd), gaps: [] };
}
