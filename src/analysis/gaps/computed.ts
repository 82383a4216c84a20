// Reflection and imports by a computed name.
import { groupBy } from '../../common/collections';
import type { Graph, GraphNode } from '../../graph/graph';
import type { BlindSpot } from '../../graph/model';
import { perGraph } from '../../graph/per-graph';
import type { Snapshot } from '../../indexing/snapshot';
import { isImported, isUsed } from '../symbols/product-uses';
import { boundedSpotsFor, fits, isBounded, isComputed, spotsOf, type Spot } from './blind-spots';
import { importingFiles, isWithinReachOf } from '../walk/imports';
import type { ImpactGap } from '../impact/model';
import { isCallable, isMember, isTestCode, labelOf } from '../symbols/symbols';
import { counted } from '../wording';
import { mayBeGenerated } from './generated';
import { gapGroup, type GapSite } from './group';
import type { Relevance } from './relevance';
import { callsByName, isFindable, isUnclaimed, type ValueCall } from './unclaimed';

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

const unboundedSpots = perGraph((graph) => spotsOf(graph).all.filter((spot) => isComputed(spot) && !isBounded(spot)));

/** What gives an unbounded computed name a reason to be a gap. Each list holds the symbols that the reason applies to. */
interface Suspects {
  /** Any import by a computed name may be for these. */
  loadable: readonly GraphNode[];
  /** Methods that no product code uses. An access by a computed name may be for them if it is within their reach. */
  unusedMethods: readonly GraphNode[];
}

/** Tells whether an unbounded computed name, which could mean nearly anything, is likely enough to mean a suspect. */
function mayMeanAny(graph: Graph, { loadable, unusedMethods }: Suspects): (spot: Spot) => boolean {
  let isWithinReach: ((node: GraphNode) => boolean) | undefined;
  return (spot) => {
    if (spot.kind === 'dynamicImport') return loadable.some((node) => fits(spot, node));
    if (isTestCode(spot.from) || !unusedMethods.some((node) => fits(spot, node))) return false;
    isWithinReach ??= isWithinReachOf(
      graph,
      unusedMethods.map(({ file }) => file.path),
    );
    return isWithinReach(spot.from);
  };
}

const isMethod = (node: GraphNode): boolean => isMember(node) && isCallable(node);

/**
 * The unbounded computed names that may mean a seed:
 * - An access in a seed's file or in a file that imports it.
 * - An access within reach of a seed that is a method which no product code uses.
 * - An import, if no product code imports the seed's module, or nothing is known to run the seed.
 */
export function unboundedGaps(snapshot: Snapshot, seeds: readonly GraphNode[]): ImpactGap[] {
  const { graph } = snapshot;
  const unbounded = unboundedSpots(graph);
  if (!unbounded.length) return [];
  const targets = seeds.filter(isFindable);
  const ownFiles = targets.map((seed) => seed.file.path);
  const nearFiles = new Set([...ownFiles, ...importingFiles(graph, ownFiles, 1).map((file) => file.path)]);
  const mayMeanSuspect = mayMeanAny(graph, {
    loadable: targets.filter((seed) => !isImported(graph, seed.file.path) || isUnclaimed(snapshot, seed)),
    unusedMethods: targets.filter((seed) => isMethod(seed) && !isUsed(seed)),
  });
  const isNear = ({ kind, from }: Spot): boolean =>
    kind !== 'dynamicImport' && !isTestCode(from) && nearFiles.has(from.file.path);
  const counts = (spot: Spot): boolean =>
    isNear(spot) ? targets.some((seed) => fits(spot, seed)) : mayMeanSuspect(spot);
  return spotGaps(unbounded.filter(counts), 'that may mean it', 3);
}

/** The unbounded computed names that may mean a dependent at which the known uses end. */
export function unboundedGapsBehind(
  snapshot: Snapshot,
  dependents: readonly GraphNode[],
  relevance: Relevance,
): ImpactGap[] {
  const { graph } = snapshot;
  const unbounded = unboundedSpots(graph);
  if (!unbounded.length) return [];
  const unclaimed = dependents.filter((node) => isUnclaimed(snapshot, node));
  // A file that only imports a symbol of the answer runs none of it.
  const scripts = dependents.filter(
    (node) =>
      !node.parent &&
      !isImported(graph, node.file.path) &&
      node.outgoing.some(({ kind, to }) => kind === 'calls' && !relevance.adds(to)),
  );
  if (!unclaimed.length && !scripts.length) return [];
  const mayMeanSuspect = mayMeanAny(graph, {
    loadable: [...unclaimed, ...scripts],
    unusedMethods: unclaimed.filter(isMethod),
  });
  const spots = unbounded.filter((spot) => relevance.adds(spot.from) && mayMeanSuspect(spot));
  return spotGaps(spots, 'that may mean a dependent', 3);
}

/** The calls of a value that may be the name of one of these functions. */
export function callByNameGaps(
  snapshot: Snapshot,
  nodes: readonly GraphNode[],
  counts: (holder: GraphNode) => boolean,
  what: string,
): ImpactGap[] {
  const places = new Map<ValueCall, GapSite>();
  for (const node of nodes) {
    for (const call of callsByName(snapshot, node)) {
      const { from, line } = call;
      if (places.has(call) || isTestCode(from) || !counts(from)) continue;
      const reason = `a value is called here: check whether it can be the name \`${labelOf(node)}\``;
      places.set(call, { file: from.file.path, line, reason });
    }
  }
  return gapGroup(`${counted(places.size, 'call')} by a computed name that may mean ${what}`, [...places.values()], 3);
}
