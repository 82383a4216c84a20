import type { GraphNode } from '../graph/graph';
import type { Snapshot } from '../indexing/snapshot';
import { describeEdges, describeNode } from './describe';
import { dependencyGaps, dependentGaps } from './gaps';
import { perSeeds, remember } from './memo';
import type { Impact, WalkOptions } from './model';
import { completeOptions, MAX_DEPTH } from './options';
import { dependentsOf, radiusOf } from './radius';
import { compareReaches, depthFirst, firstSorted } from './ranking';
import { compareNodes, summarize } from './symbols';
import { importSitesOf } from './uses';
import { Walk, type Reach, type Side } from './walk';

const SIDES: Record<Required<WalkOptions>['direction'], Side[]> = {
  both: ['dependent', 'dependency'],
  dependents: ['dependent'],
  dependencies: ['dependency'],
};

const walksFrom = perSeeds(() => new Map<string, Walk>());

/** What the seeds reach. They are taken as given: `seedsOf` expands a class or a file. */
export function impactOf(snapshot: Snapshot, from: readonly GraphNode[], request: WalkOptions = {}): Impact {
  const seeds = [...new Set(from)];
  const options = completeOptions(request, snapshot.settings);
  const { depth, floor, maxNodes, possible, edgeKinds, tests } = options;
  const { weights, decay } = snapshot.settings;

  let aboveFloor: Reach[] = [];
  let belowFloor = 0;
  let nextDepth = 0;
  for (const side of SIDES[options.direction]) {
    const walk = remember(
      walksFrom(snapshot, seeds),
      [side, possible, tests, edgeKinds].join(),
      () => new Walk(snapshot.graph, seeds, side, { weights, decay, possible, edgeKinds, tests }),
    );
    const reached = walk.within(depth);
    const kept = reached.filter((reach) => reach.score >= floor);
    aboveFloor = aboveFloor.concat(kept);
    belowFloor += reached.length - kept.length;
    if (depth < MAX_DEPTH) nextDepth += walk.countNext(depth, floor, kept);
  }
  const shown = firstSorted(aboveFloor, maxNodes, compareReaches);
  return {
    ...describeImpact(snapshot, seeds, options.order === 'dfs' ? depthFirst(shown) : shown, options),
    total: aboveFloor.length,
    truncated: shown.length < aboveFloor.length,
    belowFloor,
    nextDepth,
  };
}

/** The answer that shows exactly these paths. */
export function describeImpact(
  snapshot: Snapshot,
  seeds: readonly GraphNode[],
  shown: readonly Reach[],
  { direction, depth, edgeKinds }: Pick<Required<WalkOptions>, 'direction' | 'depth' | 'edgeKinds'>,
): Impact {
  const radius = radiusOf(snapshot, seeds);
  const dependents = dependentsOf(snapshot, seeds);
  // Only a node that the walk went on from can hide a part of the picture...
  const passed = (side: Side): GraphNode[] =>
    shown.filter((reach) => reach.side === side && reach.depth < depth).map(({ node }) => node);
  // ...but any dependent can hide enough files to raise the tier.
  const passedDependents = passed('dependent').concat(radius.tier < 3 ? dependents.nodes.toSorted(compareNodes) : []);
  return {
    seeds: seeds.map((seed) => seed.symbol.id),
    origins: seeds.map(summarize),
    nodes: shown.map(describeNode),
    edges: describeEdges(seeds, shown, edgeKinds),
    importSites: direction === 'dependencies' ? [] : importSitesOf(seeds),
    total: shown.length,
    truncated: false,
    belowFloor: 0,
    nextDepth: 0,
    radius,
    testFiles: dependents.testFiles,
    gaps: [
      ...(direction === 'dependencies' ? [] : dependentGaps(snapshot, seeds, passedDependents)),
      ...(direction === 'dependents' ? [] : dependencyGaps(snapshot, seeds, passed('dependency'))),
    ],
  };
}
