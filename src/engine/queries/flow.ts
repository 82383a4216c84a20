import { FlowAnalysis } from '../../analysis/flow/analysis';
import type { FlowEnds, FlowReview } from '../../analysis/flow/model';
import { remember } from '../../common/collections';
import { quoted } from '../../prompts/fence';
import type { Subject } from '../../prompts/selection';
import type { Answer, EngineOptions, Request } from '../api';
import type { QueryContext } from '../context';
import type { Sides } from '../../analysis/changes/compare/sides';
import { reviewFlows } from '../../analysis/flow/forbidden';

const analyses = new WeakMap<EngineOptions, FlowAnalysis>();

export function flow(
  { snapshot, options, runJob, signal }: QueryContext,
  request: Request<'flow'>,
): Promise<Answer<'flow'>> {
  const analysis = remember(analyses, options, () => new FlowAnalysis(options));
  return analysis.answer(snapshot, request, (path, text) => runJob('lower', path, text), signal);
}

/** The sides of a change get an analysis of their own, so that they do not displace what the workspace's has kept. */
export function forbiddenFlows(
  { snapshot: current, options, runJob, signal }: QueryContext,
  sides: Sides,
): Promise<FlowReview> {
  const analysis = new FlowAnalysis({ ...options, isLongLived: false });
  return reviewFlows(current, sides, (snapshot, pair) =>
    analysis.answer(snapshot, pair, (path, text) => runJob('lower', path, text), signal),
  );
}

const MAX_LISTED_STEPS = 40;

/** What a model is asked about a flow. */
export async function flowSubject(context: QueryContext, ends: FlowEnds): Promise<Subject> {
  const { verdict, steps, impact } = await flow(context, ends);
  const [source, sink] = [ends.source, ends.sink ?? ''].map(quoted);
  if (ends.sink === undefined)
    return { task: `Explain where data from ${source} goes, and where that may be unwanted.`, impact };
  if (verdict !== 'FOUND')
    return {
      task: `No flow of data from ${source} to ${sink} was found (${verdict}). Say whether a gap could hide one.`,
      impact,
    };
  const route = steps
    .slice(0, MAX_LISTED_STEPS)
    .map(({ file, line, how }) => quoted(`${file}:${line} ${how.replaceAll('`', '')}`));
  const task =
    `Explain how data gets from ${source} to ${sink}, whether that can happen when the program runs, and where it ` +
    `could best be stopped. The steps: ${route.join(', ')}.`;
  return { task, impact, isChain: true };
}
