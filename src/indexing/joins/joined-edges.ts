import { remember } from '../../common/collections';
import { compareText } from '../../common/order';
import type { JoinedEdge, JoinRow } from '../../graph/rows';

/** Gathers a join's edges, each once with all its sites, and gives them in an order that no history of edits changes. */
export class JoinedEdges {
  private readonly byKey = new Map<string, { edge: Omit<JoinedEdge, 'rows'>; positions: Set<number> }>();

  /** @param site A row of the file of `edge.from`. */
  add(edge: Omit<JoinedEdge, 'rows'>, site: JoinRow): void {
    const key = `${edge.from}\0${edge.to}\0${edge.kind} ${edge.confidence} ${edge.isIndirect}`;
    remember(this.byKey, key, () => ({ edge, positions: new Set<number>() })).positions.add(site.position);
  }

  sorted(): JoinedEdge[] {
    return [...this.byKey]
      .sort(([a], [b]) => compareText(a, b))
      .map(([, { edge, positions }]) => ({ ...edge, rows: [...positions].sort((a, b) => a - b) }));
  }
}
