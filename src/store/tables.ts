import { groupBy } from '../common/collections';
import type { CodeSymbol, Edge } from '../graph/model';
import { openDatabase } from './sqlite';
import { GRAPH_SCHEMA, GraphRows, keyOfId, rowOfEdge, type FileRows } from './graph-rows';

function rowsOf(path: string, symbols: readonly CodeSymbol[], edges: readonly Edge[]): FileRows {
  return {
    path,
    symbolCount: symbols.length,
    edgeCount: edges.length,
    symbolAt: (position) => ({ ...symbols[position]!, key: keyOfId(symbols[position]!.id) }),
    edgeAt: (position) => rowOfEdge(edges[position]!),
  };
}

/** A SQLite file of just these symbols and the edges that start at them. */
export async function graphDatabase(
  assetsFolder: string,
  symbols: readonly CodeSymbol[],
  edges: readonly Edge[],
): Promise<Uint8Array> {
  const fileOf = new Map(symbols.map(({ id, file }) => [id, file]));
  const edgesByFile = groupBy(edges, (edge) => fileOf.get(edge.from));
  const database = await openDatabase(assetsFolder);
  try {
    const rows = new GraphRows(database.run(`BEGIN; ${GRAPH_SCHEMA}`));
    let key = 0;
    for (const [file, declared] of groupBy(symbols, (symbol) => symbol.file)) {
      const own = edgesByFile.get(file) ?? [];
      const linked = own.filter(({ channel }) => !channel);
      rows.add(++key, rowsOf(file, declared, linked));
      for (const edge of own) if (edge.channel) rows.addJoined(key, edge);
    }
    rows.flush();
    database.run('COMMIT');
    return database.export();
  } finally {
    database.close();
  }
}
