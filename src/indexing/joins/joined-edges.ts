import { remember } from '../../common/collections';
import { compareText } from '../../common/order';
import type { JoinedEdge, JoinRow } from '../../graph/rows';

type NewEdge = Omit<JoinedEdge, 'file' | 'rows'>;

/** Gathers a join's edges, each once with all its sites, and gives them in an order that no history of edits changes. */
export class JoinedEdges {
  private readonly byKey = new Map<string, { edge: NewEdge; file: string; positions: Set<number> }>();

  /** The row gives the edge a site, and must be in the file of `edge.from`. Without any, the site is the name of `from`. */
  add(edge: NewEdge, row?: Pick<JoinRow, 'file' | 'position'>): void {
    const key = `${edge.from}\0${edge.to}\0${edge.kind} ${edge.confidence} ${edge.isIndirect}`;
    const known = remember(this.byKey, key, () => ({ edge, file: '', positions: new Set<number>() }));
    if (!row) return;
    known.file = row.file;
    known.positions.add(row.position);
  }

  sorted(): JoinedEdge[] {
    return [...this.byKey]
      .sort(([a], [b]) => compareText(a, b))
      .map(([, { edge, file, positions }]) => ({ ...edge, file, rows: [...positions].sort((a, b) => a - b) }));
  }
}
