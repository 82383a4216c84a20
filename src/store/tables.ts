import { groupBy } from '../common/collections';
import { writeKey } from '../graph/packed/keys';
import type { CodeSymbol, Edge, SymbolId } from '../graph/model';
import { openDatabase } from './sqlite';
import { GRAPH_SCHEMA, GraphRows, keyOf, type FileRows } from './graph-rows';

const keyWords = new Int32Array(2);

function keyOfId(id: SymbolId): number {
  writeKey(id, keyWords, 0);
  return keyOf(keyWords, 0);
}

function rowsOf(path: string, symbols: readonly CodeSymbol[], edges: readonly Edge[]): FileRows {
  return {
    path,
    symbolCount: symbols.length,
    edgeCount: edges.length,
    symbolAt: (position) => ({ ...symbols[position]!, key: keyOfId(symbols[position]!.id) }),
    edgeAt(position) {
      const { kind, from, to, confidence, sites } = edges[position]!;
      const flat = sites.flatMap(({ line, column }) => [line, column]);
      return { kind, fromKey: keyOfId(from), toKey: keyOfId(to), confidence, sites: flat };
    },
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
      rows.add(++key, rowsOf(file, declared, edgesByFile.get(file) ?? []));
    }
    rows.flush();
    database.run('COMMIT');
    return database.export();
  } finally {
    database.close();
  }
}
