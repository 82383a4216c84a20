// The questions that one walk answers.
import { kindsIn } from '../../graph/model';
import { impactOf } from '../../analysis/impact/impact';
import type { WalkOptions } from '../../analysis/impact/model';
import { findPath } from '../../analysis/impact/path';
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

export async function tests(context: QueryContext, request: Request<'tests'>): Promise<Answer<'tests'>> {
  if (!('change' in request)) {
    return selectTests(context.snapshot, resolveSeeds(context.snapshot, request.targets, request.cwd), request);
  }
  const change = await (await import('./changes')).analyseChange(context, request.change);
  return answerOf(change.selectTests(request.safe), change.review({}).gaps);
}
