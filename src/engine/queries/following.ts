// The questions that follow an origin through edits. analysis/changes/following.ts has the overview.
import type { Comparison } from '../../analysis/changes/compare/comparison';
import {
  changeOfGone,
  compareWithSighted,
  fateOf,
  isMissing,
  isStillUsed,
  sightingOf,
  type Gone,
  type Sighting,
  type Whereabouts,
} from '../../analysis/changes/following';
import type { AnalysedChange } from '../../analysis/changes/review';
import { perSnapshot } from '../../analysis/memo';
import type { Answer, Request } from '../api';
import type { QueryContext } from '../context';
import { originOfChange, type ChangeOrigin } from './changes';

/** The last comparison, so that the picture, its prompt and each step of the slider share one. */
const lastComparison = perSnapshot((): { key?: string; comparison?: Comparison } => ({}));

async function compare(context: QueryContext, sightings: Sighting[]): Promise<Comparison> {
  const last = lastComparison(context.snapshot);
  const key = JSON.stringify(sightings);
  if (last.key === key) return last.comparison!;
  const comparison = await compareWithSighted(context.snapshot, sightings, (path, text) =>
    context.runJob('fingerprint', path, text),
  );
  Object.assign(last, { key, comparison });
  return comparison;
}

async function analyseGone(context: QueryContext, gone: Gone): Promise<AnalysedChange> {
  return changeOfGone(await compare(context, gone.sightings), gone);
}

export async function goneOrigin(context: QueryContext, gone: Gone): Promise<ChangeOrigin> {
  return originOfChange(await analyseGone(context, gone));
}

export async function remainingUses(
  context: QueryContext,
  request: Request<'remainingUses'>,
): Promise<Answer<'remainingUses'>> {
  return (await analyseGone(context, request.gone)).review({ ...request, direction: 'dependents' });
}

export async function whereabouts(
  context: QueryContext,
  { targets, last }: Request<'whereabouts'>,
): Promise<Answer<'whereabouts'>> {
  const { snapshot } = context;
  const missing = last?.sightings.filter((sighting) => isMissing(snapshot, sighting)) ?? [];
  const renamed: Whereabouts['renamed'] = [];
  const deleted: Sighting[] = [];
  const formerNames = last?.formerNames.filter(({ id }) => !snapshot.graph.node(id)) ?? [];
  for (const sighting of missing) {
    const { waitingAt, successor } = fateOf(await compare(context, missing), sighting);
    if (waitingAt) return { ...last!, renamed: [], waitingAt };
    if (successor) renamed.push({ target: sighting.target, from: sighting.id, to: successor });
    (successor ? formerNames : deleted).push(sighting);
  }
  const sightings = targets.flatMap((target) => {
    const current = renamed.find((each) => each.target === target)?.to ?? target;
    return deleted.find((each) => each.target === target) ?? sightingOf(snapshot, current) ?? [];
  });
  const gone = [...formerNames, ...deleted];
  const change = gone.length > 0 && (await analyseGone(context, { sightings: gone, successors: [] }));
  const used = gone.filter((sighting) => change && isStillUsed(change, sighting));
  return {
    sightings,
    renamed,
    deleted,
    formerNames: formerNames.filter((sighting) => used.includes(sighting)),
    isStillUsed: used.length > 0,
  };
}
