// The questions that one walk answers.
import type { GraphNode } from '../../graph/graph';
import { kindsIn } from '../../graph/model';
import type { Snapshot } from '../../indexing/snapshot';
import { listAll, listReached } from '../../analysis/entries/answer';
import { impactOf } from '../../analysis/impact/impact';
import type { WalkOptions } from '../../analysis/impact/model';
import { findPath } from '../../analysis/impact/path';
import { isOpen } from '../../analysis/impact/radius';
import { implementationsOf, importersOfSeeds } from '../../analysis/impact/related';
import { resolveSeeds, resolveTarget } from '../../analysis/targets/targets';
import { answerOf, selectTests } from '../../analysis/tests';
import type { Answer, Request } from '../api';
import type { QueryContext } from '../context';

export function impact({ snapshot }: QueryContext, request: Request<'impact'>): Answer<'impact'> {
  return impactOf(snapshot, resolveSeeds(snapshot, request.targets, request.cwd), request);
}

export function path({ snapshot }: QueryContext, { from, to, cwd }: Request<'path'>): Answer<'path'> {
  return findPath(snapshot, resolveTarget(snapshot, from, cwd), resolveTarget(snapshot, to, cwd));
}

export function related({ snapshot }: QueryContext, { targets, cwd, relation }: Request<'related'>): Answer<'related'> {
  const seeds = resolveSeeds(snapshot, targets, cwd);
  if (relation === 'importers') return importersOfSeeds(snapshot, seeds);
  if (relation === 'implementations') return implementationsOf(snapshot, seeds);
  // A function that is passed on is called too, and a constant or a type is only ever referred to.
  const options: WalkOptions =
    relation === 'callers'
      ? { direction: 'dependents', edgeKinds: kindsIn('use') }
      : { direction: 'dependencies', edgeKinds: ['calls'] };
  return impactOf(snapshot, seeds, { ...options, depth: 1, floor: 0 });
}

export async function entries(context: QueryContext, { origin }: Request<'entries'>): Promise<Answer<'entries'>> {
  const reachedFrom = (snapshot: Snapshot, seeds: GraphNode[]): Answer<'entries'> =>
    listReached(snapshot, seeds, isOpen(snapshot, seeds));
  if (!origin) return listAll(context.snapshot);
  if (!('change' in origin))
    return reachedFrom(context.snapshot, resolveSeeds(context.snapshot, origin.targets, origin.cwd));
  const change = await (await import('./changes')).analyseChange(context, origin.change);
  const list = reachedFrom(change.snapshot, change.seeds);
  return { ...list, ...(change.gaps.length > 0 && { moreEntries: true }), gaps: [...change.gaps, ...list.gaps] };
}

export async function tests(context: QueryContext, request: Request<'tests'>): Promise<Answer<'tests'>> {
  if (!('change' in request)) {
    return selectTests(context.snapshot, resolveSeeds(context.snapshot, request.targets, request.cwd), request);
  }
  const change = await (await import('./changes')).analyseChange(context, request.change);
  return answerOf(change.selectTests(request.safe), change.review({}).gaps);
}
