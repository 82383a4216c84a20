import { LRUCache } from 'lru-cache';
import type { GraphNode } from '../../graph/graph';
import { EDGE_KINDS, type SymbolId } from '../../graph/model';
import type { Snapshot } from '../../indexing/snapshot';
import { countDependents, countFrom } from '../walk/counts';
import { dependentsOf } from './dependents';
import { arrowsAmong, describeEdges, describeNode, type Arrow } from './describe';
import { describeEntries } from '../entries/all';
import { entriesOf, entryGaps } from '../entries/answer';
import { entryCauses } from '../entries/reached';
import { dependencyGaps, dependentGaps } from '../gaps';
import { withoutRepeats } from '../gaps/group';
import { remember } from '../../common/collections';
import { perSeeds } from '../memo';
import type { Impact, ImpactGap, WalkOptions, WalkRequest } from './model';
import { completeOptions, MAX_DEPTH } from './options';
import { pathsTo, pathTreeOf, type PathTree } from './path-tree';
import { radiusOf } from './radius';
import { compareReaches, depthFirst, firstSorted } from '../walk/ranking';
import { compareNodes, summarize } from '../symbols/symbols';
import { quickSelectionOf } from '../tests/select';
import { importSitesOf } from '../symbols/uses';
import { typeChangesOf } from '../walk/type-changes';
import { Walk, type Reach, type Side, type WalkRules } from '../walk/walk';

const SIDES: Record<Required<WalkOptions>['direction'], Side[]> = {
  both: ['dependent', 'dependency'],
  dependents: ['dependent'],
  dependencies: ['dependency'],
};

const walksFrom = perSeeds(() => new Map<string, Walk>());

type Filters = Pick<Required<WalkOptions>, 'possible' | 'edgeKinds' | 'tests'>;

/** Entry points are reached whatever the filters of the picture are. */
const UNFILTERED: Filters = { possible: false, edgeKinds: [...EDGE_KINDS], tests: true };

/** What the seeds reach. They are taken as given: `seedsOf` expands a class or a file. */
export function impactOf(snapshot: Snapshot, from: readonly GraphNode[], request: WalkRequest = {}): Impact {
  const seeds = [...new Set(from)];
  const options = completeOptions(request, snapshot.settings);
  const sides = SIDES[options.direction].map((side) => walkSide(snapshot, seeds, side, options));
  const sum = (count: 'total' | 'belowFloor' | 'nextDepth'): number =>
    sides.reduce((all, side) => all + side[count], 0);
  let shown = firstSorted(
    sides.flatMap(({ best }) => best),
    options.maxNodes,
    compareReaches,
  );
  if (request.pinned?.length && shown.length < sum('total')) {
    shown = withPinned(snapshot, seeds, shown, request.pinned, options);
  }
  if (options.order === 'dfs') shown = depthFirst(shown);
  const arrows = arrowsAmong(snapshot.graph, seeds, shown, options.edgeKinds);
  const impact = {
    ...describeWith(snapshot, seeds, shown, request.withPathTree ? [] : arrows, options),
    total: sum('total'),
    truncated: shown.length < sum('total'),
    belowFloor: sum('belowFloor'),
    nextDepth: options.depth < MAX_DEPTH ? sum('nextDepth') : 0,
  };
  return request.withPathTree ? withPathTree(snapshot, seeds, impact, arrows, options) : impact;
}

function rulesOf(snapshot: Snapshot, seeds: readonly GraphNode[], { possible, edgeKinds, tests }: Filters): WalkRules {
  const { weights, decay } = snapshot.settings;
  return { weights, decay, possible, edgeKinds, tests, typeChanges: typeChangesOf(snapshot, seeds) };
}

function walkOf(snapshot: Snapshot, seeds: readonly GraphNode[], side: Side, filters: Filters, cutoff: number): Walk {
  return remember(
    walksFrom(snapshot, seeds),
    [side, filters.possible, filters.tests, filters.edgeKinds, cutoff].join(),
    () => new Walk(snapshot.graph, seeds, side, { ...rulesOf(snapshot, seeds, filters), cutoff }),
  );
}

/** Adds the pinned symbols that the node limit cut, each with its path. */
function withPinned(
  snapshot: Snapshot,
  seeds: readonly GraphNode[],
  shown: readonly Reach[],
  pinned: readonly SymbolId[],
  options: Required<WalkOptions>,
): Reach[] {
  const added: Reach[] = [];
  for (const side of SIDES[options.direction]) {
    const reaches = walkOf(snapshot, seeds, side, options, options.floor).within(options.depth);
    const cut = new Map(reaches.map((reach) => [reach.node, reach]));
    for (const reach of shown) if (reach.side === side) cut.delete(reach.node);
    for (const id of pinned) {
      for (let reach = cut.get(snapshot.graph.node(id)!); reach; reach = cut.get(reach.via!.node)) {
        cut.delete(reach.node);
        added.push(reach);
      }
    }
  }
  return [...shown, ...added.sort(compareReaches)];
}

const pathsToEntries = perSeeds((snapshot, seeds) =>
  pathsTo(walkOf(snapshot, seeds, 'dependent', UNFILTERED, 0), entryCauses(snapshot, seeds).values()),
);

/** The symbol through which each entry point of an answer is reached. */
const causesOfEntries = perSeeds(
  (snapshot, seeds) =>
    new Map(
      Array.from(entryCauses(snapshot, seeds), ([entry, cause]) => [
        describeEntries(snapshot.graph, [entry])[0],
        cause,
      ]),
    ),
);

function withPathTree(
  snapshot: Snapshot,
  seeds: readonly GraphNode[],
  impact: Impact,
  arrows: readonly Arrow[],
  options: Required<WalkOptions>,
): Impact {
  const { direction, depth, floor } = options;
  const treeOf = (side: Side): PathTree => pathTreeOf(walkOf(snapshot, seeds, side, options, floor));
  const pathTree = SIDES[direction].flatMap((side) => treeOf(side).groups(depth));
  const crossEdges = SIDES[direction].flatMap((side) => treeOf(side).crossEdges(side, depth, arrows));
  if (direction === 'dependencies' || !impact.entries.length) return { ...impact, pathTree, crossEdges };

  const { groups, positions } = treeOf('dependent').extendedTo(depth, pathsToEntries(snapshot, seeds));
  const causes = causesOfEntries(snapshot, seeds);
  const entries = impact.entries.map((entry) => ({ ...entry, cause: positions.get(causes.get(entry)!) ?? 0 }));
  return { ...impact, entries, pathTree: [...pathTree, ...groups], crossEdges };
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
  const { depth, floor, maxNodes, possible } = options;
  const walkTo = (cutoff: number): Walk => walkOf(snapshot, seeds, side, options, cutoff);

  if (side === 'dependent' && !possible) {
    // The counts and the lowest score shown are found without paths, so paths are built only for what can be shown.
    const { scores, nextDepth } = countDependents(
      snapshot.graph,
      seeds,
      rulesOf(snapshot, seeds, options),
      depth,
      floor,
    );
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

/** An open radius always names a place to check, even where that lies beyond the depth of a walk in the top tier. */
export const gapsAtAnyDepth = perSeeds((snapshot, seeds) =>
  dependentGaps(snapshot, seeds, dependentsOf(snapshot, seeds).nodes().sort(compareNodes)),
);

/** By the dependents that a walk continued through. The slider goes back and forth over a few depths. */
const recentGaps = perSeeds(() => new LRUCache<string, ImpactGap[]>({ max: MAX_DEPTH }));

/** The gaps behind which there may be more dependents than those that a walk found by continuing through `passed`. */
function gapsBehind(snapshot: Snapshot, seeds: readonly GraphNode[], passed: readonly GraphNode[]): ImpactGap[] {
  const recent = recentGaps(snapshot, seeds);
  const key = passed.map(({ slot }) => slot).join();
  const known = recent.get(key);
  if (known) return known;
  const { tier, open } = radiusOf(snapshot, seeds);
  // Below the top tier, any dependent can hide enough files to raise the tier.
  const others = tier < 3 ? dependentsOf(snapshot, seeds).nodes().sort(compareNodes) : [];
  const near = dependentGaps(snapshot, seeds, [...passed, ...others]);
  const gaps = open && near.every((gap) => gap.inTests) ? gapsAtAnyDepth(snapshot, seeds) : near;
  recent.set(key, gaps);
  return gaps;
}

type Extent = Pick<Required<WalkOptions>, 'direction' | 'depth' | 'edgeKinds'>;

/** The answer that shows exactly these paths. */
export function describeImpact(
  snapshot: Snapshot,
  seeds: readonly GraphNode[],
  shown: readonly Reach[],
  extent: Extent,
): Impact {
  return describeWith(snapshot, seeds, shown, arrowsAmong(snapshot.graph, seeds, shown, extent.edgeKinds), extent);
}

function describeWith(
  snapshot: Snapshot,
  seeds: readonly GraphNode[],
  shown: readonly Reach[],
  arrows: readonly Arrow[],
  { direction, depth }: Extent,
): Impact {
  const radius = radiusOf(snapshot, seeds);
  // Only a node that the walk continued from can hide a part of the picture.
  const passed = (side: Side): GraphNode[] =>
    shown.filter((reach) => reach.side === side && reach.depth < depth).map(({ node }) => node);
  return {
    seeds: seeds.map((seed) => seed.symbol.id),
    origins: seeds.map(summarize),
    nodes: shown.map(describeNode),
    edges: describeEdges(arrows),
    importSites: direction === 'dependencies' ? [] : importSitesOf(seeds),
    total: shown.length,
    truncated: false,
    belowFloor: 0,
    nextDepth: 0,
    radius,
    ...entriesOf(snapshot, seeds, radius.open),
    ...quickSelectionOf(snapshot, seeds),
    gaps: withoutRepeats([
      ...(direction === 'dependencies'
        ? []
        : [...gapsBehind(snapshot, seeds, passed('dependent')), ...entryGaps(snapshot, seeds)]),
      ...(direction === 'dependents' ? [] : dependencyGaps(snapshot, seeds, passed('dependency'))),
    ]),
  };
}
