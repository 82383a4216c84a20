// Neighbours that a walk does not list as such.
import { CONFIDENCE_MASK } from '../../graph/packed/bits';
import { IMPORTING } from '../../graph/edge-table';
import type { GraphNode } from '../../graph/graph';
import { kindsIn } from '../../graph/model';
import type { Snapshot } from '../../indexing/snapshot';
import { unreadGaps } from '../gaps/unread';
import { describeImpact, impactOf } from './impact';
import type { Impact } from './model';
import { MAX_DEPTH } from './options';
import { compareReaches } from '../walk/ranking';
import { STEP_MASK } from '../walk/scores';
import { outermostOf } from '../targets/seeds';
import { seedReach, type Reach } from '../walk/walk';

/** Subtypes of a type, or overrides of a member, however far down. */
export function implementationsOf(snapshot: Snapshot, seeds: readonly GraphNode[]): Impact {
  const outermost = outermostOf(seeds);
  const impact = impactOf(snapshot, outermost, {
    direction: 'dependents',
    edgeKinds: kindsIn('inheritance'),
    depth: MAX_DEPTH,
    floor: 0,
  });
  return { ...impact, gaps: unreadGaps(snapshot, outermost) };
}

/** The files that import a seed by name; for a seed that is a file, all that import it. */
export function importersOfSeeds(snapshot: Snapshot, seeds: readonly GraphNode[]): Impact {
  const { weights, decay } = snapshot.settings;
  const { graph } = snapshot;
  const byFile = new Map<GraphNode, Reach>();
  const ownFiles = new Set(seeds.map((seed) => seed.file));
  for (const seed of seeds) {
    // A member is imported with its class.
    let imported = seed;
    while (imported.parent?.parent) imported = imported.parent;
    for (const where of graph.edges.groupOf(graph.edges.incoming, imported.slot, IMPORTING)) {
      const node = graph.nodeAt(graph.edges.from[where]!);
      if (ownFiles.has(node.file) || byFile.has(node)) continue;
      const via = seedReach(seed, 'dependent');
      const bits = graph.edges.edgeBits[where]! & STEP_MASK;
      const step = { bits, where, confidenceBits: bits & CONFIDENCE_MASK };
      byFile.set(node, { ...via, ...step, node, depth: 1, score: weights.imports * decay, via });
    }
  }
  const shown = [...byFile.values()].sort(compareReaches);
  return describeImpact(snapshot, seeds, shown, { direction: 'dependents', depth: 1, edgeKinds: ['imports'] });
}
