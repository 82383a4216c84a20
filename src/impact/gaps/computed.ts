// Reflection and imports by a computed name.
import { groupBy } from '../../common/collections';
import type { Graph, GraphNode } from '../../graph/graph';
import type { BlindSpot } from '../../graph/model';
import { boundedSpotsFor, fits, isBounded, isComputed, spotsOf, type Spot } from '../blind-spots';
import type { ImpactGap } from '../model';
import { namedAs } from '../possible';
import { importingFiles } from '../radius';
import { counted } from '../wording';
import { gapGroup, type Place } from './group';

const NOUNS: Record<BlindSpot['kind'], [string, string]> = {
  reflection: ['access by a computed name', 'accesses by a computed name'],
  dynamicImport: ['import by a computed name', 'imports by a computed name'],
  handedModule: ['use of a whole module by outside code', 'uses of a whole module by outside code'],
  unresolvedImport: ['import that could not be resolved', 'imports that could not be resolved'],
  syntaxError: ['place that could not be parsed', 'places that could not be parsed'],
};
const MAX_PLACES = 20;

function placeOf({ from, line, reason }: Spot): Place {
  return { file: from.file.path, line, reason };
}

/** One group for each kind of spot. */
export function spotGaps(spots: Iterable<Spot>, where: string, limit = MAX_PLACES): ImpactGap[] {
  const byKind = groupBy(spots, (spot) => spot.kind);
  return [...byKind.keys()].sort().flatMap((kind) => {
    const places = byKind.get(kind)!.map(placeOf);
    return gapGroup(`${counted(places.length, ...NOUNS[kind])} ${where}`, places, limit);
  });
}

export function boundedSpots(graph: Graph, targets: readonly GraphNode[]): Set<Spot> {
  return new Set(targets.flatMap((target) => boundedSpotsFor(graph, target)));
}

/** A spot with no bounds could reach nearly anything. Those near the seeds are listed, and the others counted. */
export function unboundedGaps(graph: Graph, seeds: readonly GraphNode[]): ImpactGap[] {
  // Without bounds, `fits` looks only at the language and at what sort of symbol it is.
  const sorts = groupBy(seeds, (seed) => {
    const named = namedAs(seed);
    return [seed.file.language, seed.symbol.kind, !named?.parent?.parent].join();
  });
  const samples = Array.from(sorts.values(), (sort) => sort[0]!);
  const ownFiles = [...new Set(seeds.map((seed) => seed.file.path))];
  const nearFiles = new Set([...ownFiles, ...importingFiles(graph, ownFiles, 1).map((file) => file.path)]);
  const spots = spotsOf(graph).all.filter(
    (spot) => isComputed(spot) && !isBounded(spot) && samples.some((seed) => fits(spot, seed)),
  );
  const isNear = (spot: Spot): boolean => nearFiles.has(spot.from.file.path);
  const far = spots.filter((spot) => !isNear(spot)).map(placeOf);
  return [
    ...spotGaps(spots.filter(isNear), 'in its file or in one that imports it', 5),
    ...gapGroup(`${counted(far.length, 'computed name')} elsewhere, which could mean anything`, far, 1),
  ];
}
