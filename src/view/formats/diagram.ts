import type { Edge, SymbolId, SymbolKind } from '../../graph/model';
import type { Impact, ImpactNode, SymbolSummary } from '../../analysis/impact/model';
import { capitalized } from '../../analysis/wording';
import { summaryOf } from '../words';

export interface DiagramNode extends Partial<Pick<ImpactNode, 'depth' | 'score'>> {
  id: SymbolId;
  label: string;
  kind: SymbolKind;
  /** Nodes that share this value are boxed together. If it is empty, the node is in no box. */
  file: string;
  line: number;
  isTest: boolean;
  /** None in a diagram of the whole graph. */
  role?: 'origin' | 'dependent' | 'dependency';
}

export type DiagramEdge = Omit<Edge, 'sites'>;

/** What the text formats draw. Every edge joins two of the nodes. */
export interface Diagram {
  nodes: DiagramNode[];
  edges: DiagramEdge[];
  /** What is left out or may be missing, in words. */
  note?: string;
}

/** A blast radius, cut to at most `maxNodes` of its best nodes. A node is kept only along with its path to an origin. */
export function diagramOf(impact: Impact, maxNodes = Infinity): Diagram {
  const origins = new Map(impact.origins.map((origin) => [origin.id, origin]));
  const byId = new Map(impact.nodes.toReversed().map((node) => [node.id, node]));
  const kept = new Map<SymbolId, DiagramNode>();

  for (const node of impact.nodes) {
    const chain = new Map<SymbolId, DiagramNode>();
    let id = node.id;
    for (let step = byId.get(id); step && !kept.has(id) && !chain.has(id); step = byId.get(id)) {
      chain.set(id, { ...describe(step), role: step.direction, depth: step.depth, score: step.score });
      id = step.via;
    }
    const origin = origins.get(id);
    if (origin && !kept.has(id)) chain.set(id, describeOrigin(origin));
    if (kept.size + chain.size <= maxNodes) for (const step of [...chain.values()].reverse()) kept.set(step.id, step);
  }
  for (const origin of impact.origins) {
    if (kept.size < maxNodes && !kept.has(origin.id)) kept.set(origin.id, describeOrigin(origin));
  }

  const leftOut = origins.size + byId.size - kept.size + (impact.total - impact.nodes.length);
  const notes = [
    leftOut > 0 && `${leftOut} more not shown`,
    impact.radius.open && capitalized(summaryOf(impact).reach),
    impact.gaps.length > 0 && `${summaryOf(impact).gaps}, so this may be incomplete`,
  ];
  return {
    nodes: [...kept.values()],
    edges: impact.edges.filter((edge) => kept.has(edge.from) && kept.has(edge.to)),
    note: notes.filter(Boolean).join('. ') || undefined,
  };
}

function describeOrigin(origin: SymbolSummary): DiagramNode {
  return { ...describe(origin), role: 'origin', depth: 0, score: 1 };
}

function describe({ id, label, kind, file, line, isTest }: SymbolSummary): DiagramNode {
  return { id, label, kind, file, line, isTest };
}
