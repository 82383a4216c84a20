import { composeFollowUp } from '../../prompts/conversation';
import { loadTokenizer } from '../../prompts/tokens';
import type { Answer, Request } from '../api';
import type { QueryContext } from '../context';
import { context } from './context';

export function followUp(query: QueryContext, request: Request<'followUp'>): Promise<Answer<'followUp'>> {
  return composeFollowUp(
    (budget = request.context.budget) => context(query, { ...request.context, budget }),
    request,
    loadTokenizer(query.options.assetsFolder),
  );
}
