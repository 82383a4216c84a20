// The gaps that concern an answer: those of the seeds in detail, those of the symbols around them in brief.
import type { GraphNode } from '../../graph/graph';
import type { Snapshot } from '../../indexing/snapshot';
import { spotsOf } from '../blind-spots';
import { perSeeds } from '../memo';
import type { ImpactGap } from '../model';
import { radiusOf } from '../radius';
import { isTestCode } from '../symbols';
import { boundedSpots, spotGaps, unboundedGaps } from './computed';
import { unboundUsesIn, unboundUsesOf, type Limits } from './unbound';
import { frameworkGaps, implicitGaps, libraryGaps, structuralGaps } from './unnamed';
import { unreadGaps } from './unread';

const ONE_SEED: Limits = { names: 1, placesPerName: 200 };
const SEVERAL_SEEDS: Limits = { names: 8, placesPerName: 25 };
const IN_BRIEF: Limits = { names: 3, placesPerName: 3 };
const COUNT_ONLY: Limits = { names: 0, placesPerName: 1 };

/** What a selection of tests cannot see either, although it follows `possible` edges. */
export const unseenGaps = perSeeds((snapshot, seeds): ImpactGap[] =>
  seeds.length ? [...unreadGaps(snapshot, seeds), ...unboundedGaps(snapshot.graph, seeds)] : [],
);

const spotsOfSeeds = perSeeds(({ graph }, seeds) => boundedSpots(graph, seeds));

const seedGaps = perSeeds((snapshot, seeds): ImpactGap[] => {
  const { graph } = snapshot;
  const isSeed = new Set(seeds);
  const limits = seeds.length === 1 ? ONE_SEED : SEVERAL_SEEDS;
  return [
    ...unboundUsesOf(graph, seeds, (holder) => isSeed.has(holder), limits, 'that it declares'),
    ...implicitGaps(seeds, isSeed, 'member', 20),
    ...libraryGaps(seeds, isSeed),
    ...frameworkGaps(seeds, 'method', 20),
    ...structuralGaps(seeds, (user) => !isSeed.has(user), 'it', 5),
    ...spotGaps(spotsOfSeeds(snapshot, seeds), 'that could reach it'),
  ];
});

/**
 * Where there may be more dependents.
 * @param passed Dependents through which the walk went on, the most relevant first.
 */
export function dependentGaps(
  snapshot: Snapshot,
  seeds: readonly GraphNode[],
  passed: readonly GraphNode[],
): ImpactGap[] {
  const { graph } = snapshot;
  const known = new Set([...seeds, ...passed]);
  const seedNames = new Set(seeds.map((seed) => seed.symbol.name));
  const targets = [...new Set(passed)].filter((node) => !isTestCode(node));
  const otherNames = targets.filter((node) => !seedNames.has(node.symbol.name));
  // No further dependent can change the top tier, so there a count is enough.
  const limits = radiusOf(snapshot, seeds).tier < 3 ? IN_BRIEF : COUNT_ONLY;
  const ownSpots = spotsOfSeeds(snapshot, seeds);
  const otherSpots = [...boundedSpots(graph, targets)].filter((spot) => !ownSpots.has(spot));
  return [
    ...seedGaps(snapshot, seeds),
    ...unboundUsesOf(graph, otherNames, (holder) => known.has(holder), limits, 'of its dependents'),
    ...implicitGaps(targets, known, 'dependent', 3),
    ...frameworkGaps(targets, 'dependent', 3),
    ...structuralGaps(targets, (user) => !known.has(user), 'a dependent', 3),
    ...spotGaps(otherSpots, 'that could reach a dependent', 3),
    ...unseenGaps(snapshot, seeds),
  ];
}

/**
 * Where there may be more dependencies.
 * @param passed Dependencies through which the walk went on, the most relevant first.
 */
export function dependencyGaps(
  snapshot: Snapshot,
  seeds: readonly GraphNode[],
  passed: readonly GraphNode[],
): ImpactGap[] {
  const holders = new Set([...seeds, ...passed]);
  const spots = spotsOf(snapshot.graph).all.filter((spot) => holders.has(spot.from));
  const where = 'in it or in what it depends on';
  return [...unboundUsesIn(snapshot.graph, [...holders], IN_BRIEF, where), ...spotGaps(spots, where, 5)];
}
