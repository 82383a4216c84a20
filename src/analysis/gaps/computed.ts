// Reflection and imports by a computed name.
import { groupBy } from '../../common/collections';
import type { Graph, GraphNode } from '../../graph/graph';
import { SymbolFlag, type BlindSpot } from '../../graph/model';
import type { Snapshot } from '../../indexing/snapshot';
import { isImported, isUsed } from '../symbols/product-uses';
import { boundedSpotsFor, fits, isBounded, isComputed, spotsOf, type Spot } from './blind-spots';
import { importingFiles, isWithinReachOf } from '../walk/imports';
import type { ImpactGap } from '../impact/model';
import { hasFlag, isCallable, isLocal, isMember, isTestCode } from '../symbols/symbols';
import { counted } from '../wording';
import { mayBeGenerated } from './generated';
import { gapGroup, type GapSite } from './group';

const NOUNS: Record<BlindSpot['kind'], [string, string]> = {
  reflection: ['access by a computed name', 'accesses by a computed name'],
  dynamicImport: ['import by a computed name', 'imports by a computed name'],
  handedModule: ['use of a whole module by outside code', 'uses of a whole module by outside code'],
  generatedCode: ['piece of generated code', 'pieces of generated code'],
  subclasses: ['listing of subclasses', 'listings of subclasses'],
  unresolvedImport: ['import that could not be resolved', 'imports that could not be resolved'],
  syntaxError: ['place that could not be parsed', 'places that could not be parsed'],
};
const MAX_PLACES = 20;

function placeOf({ from, line, reason }: Spot): GapSite {
  return { file: from.file.path, line, reason, ...(isTestCode(from) && { inTests: true }) };
}

/** One group of gaps for each kind of blind spot. */
export function spotGaps(spots: Iterable<Spot>, where: string, limit = MAX_PLACES): ImpactGap[] {
  const byKind = groupBy(spots, (spot) => spot.kind);
  return [...byKind.keys()].sort().flatMap((kind) => {
    const places = byKind.get(kind)!.map(placeOf);
    return gapGroup(`${counted(places.length, ...NOUNS[kind])} ${where}`, places, limit);
  });
}

export function boundedSpots(snapshot: Snapshot, targets: readonly GraphNode[]): Set<Spot> {
  const spotsFor = (target: GraphNode): Spot[] =>
    boundedSpotsFor(snapshot.graph, target).filter(
      (spot) => spot.kind !== 'generatedCode' || mayBeGenerated(snapshot, spot, target),
    );
  return new Set(targets.flatMap(spotsFor));
}

/**
 * An unbounded computed name could mean nearly anything, so it is a gap only with further evidence:
 * - It is in a seed's file or in a file that imports it.
 * - It is within reach of a seed that is a method which no product code uses.
 * - It imports modules, and no product code imports the seed's module.
 */
export function unboundedGaps(graph: Graph, seeds: readonly GraphNode[]): ImpactGap[] {
  const unbounded = spotsOf(graph).all.filter((spot) => isComputed(spot) && !isBounded(spot));
  if (!unbounded.length) return [];
  const targets = seeds.filter((seed) => !isTestCode(seed) && !isLocal(seed) && !hasFlag(seed, SymbolFlag.Private));
  const ownFiles = [...new Set(targets.map((seed) => seed.file.path))];
  const nearFiles = new Set([...ownFiles, ...importingFiles(graph, ownFiles, 1).map((file) => file.path)]);
  const unloaded = targets.filter((seed) => !isImported(graph, seed.file.path));
  const unused = targets.filter((seed) => isMember(seed) && isCallable(seed) && !isUsed(seed));
  const counts = (spot: Spot): boolean => {
    const mayReach = (some: readonly GraphNode[]): boolean => some.some((seed) => fits(spot, seed));
    if (spot.kind === 'dynamicImport') return mayReach(unloaded);
    if (isTestCode(spot.from)) return false;
    if (nearFiles.has(spot.from.file.path)) return mayReach(targets);
    return mayReach(unused) && (isWithinReach ??= isWithinReachOf(graph, ownFiles))(spot.from);
  };
  let isWithinReach: ((node: GraphNode) => boolean) | undefined;
  return spotGaps(unbounded.filter(counts), 'that may mean it', 3);
}
