// The panel's picture as a diagram: a node for each row that shows a symbol or stands for several.
import { restingLinks } from '../links';
import type { Picture, Row } from '../picture';
import { contentsOf } from '../words';
import type { Diagram, DiagramNode } from './diagram';

/** With more than `maxNodes` rows, those farthest from the origin are left out. */
export function foldedDiagram({ columns, links }: Picture, note: string, maxNodes: number): Diagram {
  const rows = columns
    .toSorted((a, b) => a.hop - b.hop)
    .flatMap(({ cards }) => cards.flatMap((card) => card.rows))
    .filter((row) => !row.open);
  const kept = new Set(rows.slice(0, maxNodes));
  const leftOut = rows.slice(maxNodes).reduce((sum, row) => sum + row.items.length, 0);
  return {
    nodes: Array.from(kept, nodeOf),
    edges: restingLinks(links)
      .filter(({ from, to }) => kept.has(from) && kept.has(to))
      .map(({ from, to, edges, confidence }) => ({ from: from.key, to: to.key, kind: edges[0]!.kind, confidence })),
    note: leftOut ? `${note}. ${leftOut} more not shown` : note,
  };
}

function nodeOf({ key, kind, label, items }: Row): DiagramNode {
  const { symbol, side, entry } = items[0]!;
  const isOfOneFile =
    !entry && (kind === 'symbol' || (kind === 'more' && items.every((item) => item.symbol.file === symbol.file)));
  return {
    id: key,
    label: kind === 'symbol' || kind === 'more' ? label : `${label} - ${contentsOf(items)}`,
    kind: symbol.kind,
    file: isOfOneFile ? symbol.file : '',
    line: symbol.line,
    isTest: items.every((item) => item.symbol.isTest),
    role: side,
  };
}
