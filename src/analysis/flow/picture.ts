import type { GraphNode } from '../../graph/graph';
import type { Edge } from '../../graph/model';
import { describeImpact } from '../impact/impact';
import type { Impact, ImpactGap, ImpactNode } from '../impact/model';
import { summarize } from '../symbols/symbols';
import type { Snapshot } from '../../indexing/snapshot';
import type { FlowStep } from './model';

/** Turns paths into an `Impact` that a view can draw. The first symbol of each path is a seed. */
export function pictureOf(
  snapshot: Snapshot,
  paths: readonly (readonly FlowStep[])[],
  ends: readonly GraphNode[],
  gaps: ImpactGap[],
): Impact {
  const { graph, settings } = snapshot;
  const starts = paths.flatMap(([first]) => (first && graph.node(first.id)) ?? []);
  const seeds = [...new Set(starts.length ? starts : ends)];
  const depths = new Map(seeds.map(({ symbol }) => [symbol.id, 0]));
  const nodes: ImpactNode[] = [];
  const edges: Edge[] = [];
  for (const steps of paths) {
    steps.forEach(({ id, file, line, column }, index) => {
      if (depths.has(id)) return;
      const before = steps[index - 1]!;
      const [node, depth] = [graph.node(id)!, depths.get(before.id)! + 1];
      const isCall = node.incoming.some(({ from, kind }) => kind === 'calls' && from.symbol.id === before.id);
      const relation = isCall ? 'calls' : 'references';
      const site = isCall ? before : { file, line, column };
      const sites = [{ file: site.file, line: site.line, column: site.column }];
      depths.set(id, depth);
      nodes.push({
        ...summarize(node),
        direction: 'dependency',
        depth,
        score: 1,
        confidence: 'exact',
        via: before.id,
        relation,
        sites,
      });
      edges.push({
        kind: relation,
        from: before.id,
        to: id,
        confidence: 'exact',
        sites: [{ line: before.line, column: before.column }],
      });
    });
  }
  const shown = Math.min(nodes.length, settings.maxNodes);
  return {
    ...describeImpact(snapshot, seeds, [], { direction: 'dependencies', depth: 0, edgeKinds: [] }),
    nodes: nodes.slice(0, shown),
    edges: edges.slice(0, shown),
    total: nodes.length,
    truncated: shown < nodes.length,
    gaps,
  };
}
