import type { GraphNode } from '../../graph/graph';
import type { Snapshot } from '../../indexing/snapshot';
import { countDependents, countFrom } from '../walk/counts';
import { dependentsOf } from './dependents';
import { describeEdges, describeNode } from './describe';
import { entriesOf } from '../entries/answer';
import { dependencyGaps, dependentGaps } from '../gaps';
import { withoutRepeats } from '../gaps/group';
import { remember } from '../../common/collections';
import { perSeeds } from '../memo';
import type { Impact, WalkOptions } from './model';
import { completeOptions, MAX_DEPTH } from './options';
import { radiusOf } from './radius';
import { compareReaches, depthFirst, firstSorted } from '../walk/ranking';
import { compareNodes, summarize } from '../symbols/symbols';
import { quickSelectionOf } from '../tests/select';
import { importSitesOf } from '../symbols/uses';
import { typeChangesOf } from '../walk/type-changes';
import { Walk, type Reach, type Side } from '../walk/walk';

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
  const sides = SIDES[options.direction].map((side) => walkSide(snapshot, seeds, side, options));
  const sum = (count: 'total' | 'belowFloor' | 'nextDepth'): number =>
    sides.reduce((all, side) => all + side[count], 0);
  const shown = firstSorted(
    sides.flatMap(({ best }) => best),
    options.maxNodes,
    compareReaches,
  );
  return {
    ...describeImpact(snapshot, seeds, options.order === 'dfs' ? depthFirst(shown) : shown, options),
    total: sum('total'),
    truncated: shown.length < sum('total'),
    belowFloor: sum('belowFloor'),
    nextDepth: options.depth < MAX_DEPTH ? sum('nextDepth') : 0,
  };
}

interface SideAnswer extends Pick<Impact, 'total' | 'belowFloor' | 'nextDepth'> {
  /** Paths that score at least the floor. They include the best `maxNodes`. */
  best: Reach[];
}

function walkSide(
  snapshot: Snapshot,
  seeds: readonly GraphNode[],
  side: Side,
  options: Required<WalkOptions>,
): SideAnswer {
  const { depth, floor, maxNodes, possible, edgeKinds, tests } = options;
  const { graph, settings } = snapshot;
  const typeChanges = typeChangesOf(snapshot, seeds);
  const rules = { weights: settings.weights, decay: settings.decay, possible, edgeKinds, tests, typeChanges };
  const walkTo = (cutoff: number): Walk =>
    remember(
      walksFrom(snapshot, seeds),
      [side, possible, tests, edgeKinds, cutoff].join(),
      () => new Walk(graph, seeds, side, { ...rules, cutoff }),
    );

  if (side === 'dependent' && !possible) {
    // The counts and the lowest score shown are found without paths, so paths are built only for what can be shown.
    const { scores, nextDepth } = countDependents(graph, seeds, rules, depth, floor);
    const total = countFrom(scores, floor);
    const best = walkTo(Math.max(floor, scores.at(-maxNodes) ?? 0)).within(depth);
    return { best, total, belowFloor: scores.length - total, nextDepth };
  }
  const walk = walkTo(0);
  const reached = walk.within(depth);
  const best = reached.filter((reach) => reach.score >= floor);
  return {
    best,
    total: best.length,
    belowFloor: reached.length - best.length,
    nextDepth: walk.countNext(depth, floor, best),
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
  // Only a node that the walk continued from can hide a part of the picture...
  const passed = (side: Side): GraphNode[] =>
    shown.filter((reach) => reach.side === side && reach.depth < depth).map(({ node }) => node);
  // ...but any dependent can hide enough files to raise the tier.
  const passedDependents = passed('dependent').concat(radius.tier < 3 ? dependents.nodes().sort(compareNodes) : []);
  return {
    seeds: seeds.map((seed) => seed.symbol.id),
    origins: seeds.map(summarize),
    nodes: shown.map(describeNode),
    edges: describeEdges(snapshot.graph, seeds, shown, edgeKinds),
    importSites: direction === 'dependencies' ? [] : importSitesOf(seeds),
    total: shown.length,
    truncated: false,
    belowFloor: 0,
    nextDepth: 0,
    radius,
    ...entriesOf(snapshot, seeds, radius.open),
    ...quickSelectionOf(snapshot, seeds),
    gaps: withoutRepeats([
      ...(direction === 'dependencies' ? [] : dependentGaps(snapshot, seeds, passedDependents)),
      ...(direction === 'dependents' ? [] : dependencyGaps(snapshot, seeds, passed('dependency'))),
    ]),
  };
}
