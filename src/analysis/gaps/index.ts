// Gaps: what an answer tells its reader that the analysis could not see.
//
// The graph holds only the uses that the linker could bind. Each module in this folder looks for one way in which a
// symbol may be used without an edge:
// - exposure.ts, exposed.ts: outside code, a registry (registries.ts) or the language itself may run it.
// - unresolved.ts: an unresolved use has its name.
// - named.ts, unindexed-files.ts: a string, a template or a configuration file spells its name.
// - computed.ts, blind-spots.ts, unclaimed.ts: reflection or a computed import can reach it.
// - requests.ts: a request fits its route, but may be meant for another service.
// - documents.ts: a template is rendered by a computed name, or from a text.
// - unread.ts: a file that was skipped, or did not parse, mentions it.
//
// For example, if the seed is `Cart.save` and some function calls `item.save()` on a value of unknown type, that call
// is a gap of the answer.
//
// This file collects the gaps of an answer, the likeliest first: those of the seeds in detail, and those of the symbols
// around them in brief. A gap is listed only where it could change the answer (relevance.ts), because readers skip a
// warning that is always there.
import type { GraphNode } from '../../graph/graph';
import type { Snapshot } from '../../indexing/snapshot';
import { spotsOf } from './blind-spots';
import { dependentsOf, tierOf } from '../impact/dependents';
import { perSeeds } from '../memo';
import type { ImpactGap } from '../impact/model';
import { isTestCode } from '../symbols/symbols';
import { boundedSpots, callByNameGaps, spotGaps, unboundedGaps, unboundedGapsBehind } from './computed';
import { callbackGaps, exposureGaps, implicitGaps, structuralGaps } from './exposed';
import { unexplainedExposures } from './exposure';
import { registrarsOf } from './registrars';
import { unindexedFileGaps, stringGaps } from './named';
import { doubtfulRequestGaps } from './requests';
import { Relevance } from './relevance';
import { unresolvedUsesIn, unresolvedUsesOf, type Limits } from './unresolved';
import { unreadGaps } from './unread';
import { unknownRenderGaps } from './documents';

const ONE_SEED: Limits = { names: 1, placesPerName: 200 };
const SEVERAL_SEEDS: Limits = { names: 8, placesPerName: 25 };
const IN_BRIEF: Limits = { names: 3, placesPerName: 3 };
const COUNT_ONLY: Limits = { names: 0, placesPerName: 1 };

const spotsOfSeeds = perSeeds((snapshot, seeds) => boundedSpots(snapshot, seeds));

const seedGaps = perSeeds((snapshot, seeds): ImpactGap[] => {
  const { graph } = snapshot;
  const isSeed = new Set(seeds);
  const limits = seeds.length === 1 ? ONE_SEED : SEVERAL_SEEDS;
  const relevance = new Relevance(seeds, isSeed, 'seeds');
  return [
    ...exposureGaps(unexplainedExposures(snapshot), seeds, 'symbol', 20),
    ...unindexedFileGaps(snapshot, seeds, 'it', 20),
    ...unresolvedUsesOf(graph, seeds, (target) => relevance.ofUsesOf(target), limits, 'that it declares'),
    ...stringGaps(seeds, relevance, 'it', 20),
    ...callbackGaps(seeds),
    ...implicitGaps(seeds, isSeed, 'member', 20),
    ...structuralGaps(seeds, (user) => !isSeed.has(user), 'it', 5),
    ...spotGaps(spotsOfSeeds(snapshot, seeds), 'that could reach it'),
    ...callByNameGaps(snapshot, seeds, (holder) => relevance.adds(holder), 'it'),
  ];
});

const unseenGaps = perSeeds((snapshot, seeds): ImpactGap[] =>
  seeds.length ? [...unreadGaps(snapshot, seeds), ...unboundedGaps(snapshot, seeds)] : [],
);

/**
 * The gaps behind which there may be more dependents.
 * @param passed The dependents that the walk continued through, the most relevant first.
 */
export function dependentGaps(
  snapshot: Snapshot,
  seeds: readonly GraphNode[],
  passed: readonly GraphNode[],
): ImpactGap[] {
  return [...eachDependentGap(snapshot, seeds, passed)];
}

/** Like `dependentGaps`. Each kind of gap is searched for only when the caller gets to it. */
export function* eachDependentGap(
  snapshot: Snapshot,
  seeds: readonly GraphNode[],
  passed: readonly GraphNode[],
): Generator<ImpactGap> {
  yield* seedGaps(snapshot, seeds);
  const { graph, settings } = snapshot;
  const known = new Set([...seeds, ...passed]);
  const seedNames = new Set(seeds.map((seed) => seed.symbol.name));
  const registrars = registrarsOf(snapshot, seeds);
  const targets = [...new Set(passed)].filter((node) => !isTestCode(node) && !registrars.has(node));
  const otherNames = targets.filter((node) => !seedNames.has(node.symbol.name));
  // Further dependents cannot raise a radius that is already in the top tier by its files, so there a count is enough.
  const limits =
    tierOf({ files: dependentsOf(snapshot, seeds).files.size, entries: 0 }, settings) < 3 ? IN_BRIEF : COUNT_ONLY;
  const relevance = new Relevance(otherNames, known, 'dependents');
  yield* exposureGaps(unexplainedExposures(snapshot), targets, 'dependent', 3);
  yield* unindexedFileGaps(snapshot, otherNames, 'a dependent', 3);
  yield* unresolvedUsesOf(graph, otherNames, (target) => relevance.ofUsesOf(target), limits, 'of its dependents');
  yield* stringGaps(otherNames, relevance, 'a dependent', 3);
  yield* implicitGaps(targets, known, 'dependent', 3);
  yield* structuralGaps(targets, (user) => relevance.adds(user), 'a dependent', 3);
  const ownSpots = spotsOfSeeds(snapshot, seeds);
  const otherSpots = [...boundedSpots(snapshot, targets)].filter(
    (spot) => !ownSpots.has(spot) && relevance.adds(spot.from),
  );
  yield* spotGaps(otherSpots, 'that could reach a dependent', 3);
  yield* doubtfulRequestGaps([...seeds, ...targets], 5);
  yield* unknownRenderGaps(graph, [...known], (renderer) => relevance.adds(renderer), 3);
  yield* unseenGaps(snapshot, seeds);
  yield* callByNameGaps(snapshot, targets, (holder) => relevance.adds(holder), 'a dependent');
  yield* unboundedGapsBehind(snapshot, targets, relevance);
}

/**
 * The gaps behind which there may be more dependencies.
 * @param passed The dependencies that the walk continued through, the most relevant first.
 */
export function dependencyGaps(
  snapshot: Snapshot,
  seeds: readonly GraphNode[],
  passed: readonly GraphNode[],
): ImpactGap[] {
  const holders = new Set([...seeds, ...passed]);
  const spots = spotsOf(snapshot.graph).all.filter((spot) => holders.has(spot.from));
  const where = 'in it or in what it depends on';
  return [...unresolvedUsesIn(snapshot.graph, [...holders], IN_BRIEF, where), ...spotGaps(spots, where, 5)];
}
