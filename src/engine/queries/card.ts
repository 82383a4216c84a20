import { compareSides } from '../../analysis/changes/compare/comparison';
import { NoRepositoryError } from '../../common/git';
import type { ChangeSource } from '../../analysis/changes/model';
import { AnalysedChange, nodeOf } from '../../analysis/changes/review';
import { UserError } from '../../common/errors';
import { NEXT_STEPS } from '../../common/next-steps';
import type { GraphNode } from '../../graph/graph';
import { outermostOf } from '../../analysis/targets/seeds';
import { isTestCode } from '../../analysis/symbols/symbols';
import { resolveSeeds } from '../../analysis/targets/targets';
import { checkCard } from '../../card/check';
import { draftCard } from '../../card/draft';
import { reviewPrompt } from '../../card/prompt';
import { readCard } from '../../card/read';
import { loadTokenizer } from '../../prompts/tokens';
import type { Answer, Request } from '../api';
import type { QueryContext } from '../context';
import { analyseChange, openRepositories } from './changes';

const WORK_TREE: ChangeSource = { kind: 'workTree' };

export async function card(context: QueryContext, request: Request<'card'>): Promise<Answer<'card'>> {
  requireOneFolder(context);
  const { change, commit } = await changeOrNone(context, request.change ?? WORK_TREE);
  const { targets, cwd, card: file } = request;
  const isRefresh = Boolean(file.text?.trim());
  const changed = (): GraphNode[] =>
    change.comparison.changes.map(nodeOf).filter((node) => node.parent && !isTestCode(node));
  const named = targets.length ? resolveSeeds(change.snapshot, targets, cwd) : isRefresh ? [] : changed();
  if (!named.length && !isRefresh)
    throw new UserError('Name the symbols that you are about to change: no code has changed yet.');
  const ids = outermostOf(named).map(({ symbol }) => symbol.id);
  return draftCard(file, change, { ids, commit, hasBase: request.change?.kind === 'base' });
}

export async function cardCheck(context: QueryContext, request: Request<'cardCheck'>): Promise<Answer<'cardCheck'>> {
  requireOneFolder(context);
  return checkCard(request.card, await analyseChange(context, request.change ?? WORK_TREE));
}

export async function cardReview(context: QueryContext, request: Request<'cardReview'>): Promise<Answer<'cardReview'>> {
  requireOneFolder(context);
  const { file, text } = request.card;
  if (text === undefined)
    throw new UserError(`There is no ${file} to review the change against. ${NEXT_STEPS.makeCard.commandLine}`);
  const change = await analyseChange(context, request.change ?? WORK_TREE);
  const { findings } = checkCard(request.card, change);
  const budget = request.budget ?? context.snapshot.settings.budget;
  return reviewPrompt(readCard(file, text), change, findings, budget, loadTokenizer(context.options.assetsFolder));
}

/** The front ends ask an engine of the card's folder alone. This meets a question from before a folder was added. */
function requireOneFolder({ snapshot: { folders } }: QueryContext): void {
  if (folders.others.length || folders.nested.length)
    throw new UserError('A card is about one folder alone, and the workspace has got more. Run the command again.');
}

/** A card can be made without git: then nothing has changed so far. */
async function changeOrNone(
  context: QueryContext,
  source: ChangeSource,
): Promise<{ change: AnalysedChange; commit?: string }> {
  try {
    const change = await analyseChange(context, source);
    return { change, commit: (await openRepositories(context)).byTop.get('')?.head };
  } catch (error) {
    if (!(error instanceof NoRepositoryError) || source.kind !== 'workTree') throw error;
    const { snapshot } = context;
    const comparison = await compareSides({ before: snapshot, after: snapshot, files: [] }, (path, text) =>
      context.runJob('fingerprint', path, text),
    );
    return { change: new AnalysedChange(comparison, { description: 'nothing', outsideRoot: 0 }) };
  }
}
