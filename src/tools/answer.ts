// The query behind every tool. A tool call is a single query, so that its whole answer comes from one snapshot.
import { UserError } from '../common/errors';
import { loadTokenizer } from '../prompts/tokens';
import type { Answer, Request } from '../engine/api';
import type { QueryContext } from '../engine/context';
import { context as packedContext } from '../engine/queries/context';
import { flowReport } from './flow';
import { fromFolder, originIn, readInput, type Input } from './input';
import { pathReport, rankReport, searchReport } from './lookups';
import { diffReport, impactReport, testsReport } from './reach';
import { fitReport, type Report } from './report';
import { DEFAULT_CONTEXT_BUDGET, DEFAULT_TOOL_BUDGET, TOOLS, type ToolName } from './table';

type Answerer = (context: QueryContext, input: Input) => Promise<string>;

const CONTEXT_TASK = 'The source within a blast radius follows.';

function fitted(report: (context: QueryContext, input: Input) => Report | Promise<Report>): Answerer {
  return async (context, input) =>
    fitReport(
      await report(context, input),
      input.budget ?? DEFAULT_TOOL_BUDGET,
      loadTokenizer(context.options.assetsFolder),
    );
}

async function source(context: QueryContext, input: Input): Promise<string> {
  const { depth, budget = DEFAULT_CONTEXT_BUDGET } = input;
  return (await packedContext(context, { ...originIn(input), depth, budget, task: CONTEXT_TASK })).text;
}

const ANSWERERS: Record<ToolName, Answerer> = {
  blast_radius_impact: fitted(impactReport),
  blast_radius_diff: fitted(diffReport),
  blast_radius_tests: fitted(testsReport),
  blast_radius_context: source,
  blast_radius_path: fitted(pathReport),
  blast_radius_flow: fitted(flowReport),
  blast_radius_rank: fitted(rankReport),
  blast_radius_search: fitted(searchReport),
};

export function tool(context: QueryContext, { name, input, folder }: Request<'tool'>): Promise<Answer<'tool'>> {
  const known = TOOLS.find((each) => each.name === name);
  if (!known) throw new UserError(`There is no tool "${name}".`);
  const read = readInput(known.inputSchema, input);
  return ANSWERERS[known.name](context, folder ? fromFolder(read, folder, context.snapshot.paths()) : read);
}
