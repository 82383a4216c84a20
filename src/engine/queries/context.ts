import { impactOf } from '../../analysis/impact/impact';
import { findPath } from '../../analysis/impact/path';
import { summarize } from '../../analysis/symbols/symbols';
import { resolveSeeds, resolveTarget } from '../../analysis/targets/targets';
import type { Snapshot } from '../../indexing/snapshot';
import { packContext } from '../../prompts/context';
import { TASKS } from '../../prompts/prompt';
import type { Subject } from '../../prompts/selection';
import { loadTokenizer } from '../../prompts/tokens';
import type { Answer, PathEnds, Request } from '../api';
import type { QueryContext } from '../context';

export async function context(query: QueryContext, request: Request<'context'>): Promise<Answer<'context'>> {
  const pack = (snapshot: Snapshot, subject: Subject): Answer<'context'> =>
    packContext(snapshot, subject, request, loadTokenizer(query.options.assetsFolder));
  if ('path' in request) return pack(query.snapshot, chainSubject(query.snapshot, request.path));
  if ('flow' in request) return pack(query.snapshot, await (await import('./flow')).flowSubject(query, request.flow));
  if ('change' in request || 'gone' in request) {
    const origin =
      'change' in request
        ? await (await import('./changes')).changeOrigin(query, request.change)
        : await (await import('./following')).goneOrigin(query, request.gone);
    const review = origin.review(request);
    const edited = review.changes
      .filter(({ change }) => change === 'body' || change === 'signature')
      .map(({ id }) => id);
    return pack(origin.snapshot, {
      task: TASKS.change,
      impact: review,
      diffs: origin.diffs(),
      broken: review.broken,
      edited,
    });
  }
  const seeds = resolveSeeds(query.snapshot, request.targets, request.cwd);
  return pack(query.snapshot, { task: TASKS.symbols, impact: impactOf(query.snapshot, seeds, request) });
}

function chainSubject(snapshot: Snapshot, { from, to, cwd }: PathEnds): Subject {
  const [start, end] = [resolveTarget(snapshot, from, cwd), resolveTarget(snapshot, to, cwd)];
  const { verdict, impact } = findPath(snapshot, start, end);
  if (verdict === 'FOUND') return { task: TASKS.chain, impact, isChain: true };
  const origins = [...new Set([...start, ...end])].map(summarize);
  return { task: TASKS.noChain, impact: { ...impact, origins, seeds: origins.map(({ id }) => id) } };
}
