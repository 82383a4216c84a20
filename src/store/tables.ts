import fs from 'node:fs';
import path from 'node:path';
import type { Database, SqlJsStatic, SqlValue } from 'sql.js';
import { groupBy } from '../common/collections';
import type { CodeSymbol, Edge, SymbolId } from '../graph/model';

/** What the cache and an exported database have in common. Users query these names. */
export const GRAPH_SCHEMA = `
  CREATE TABLE files (key INTEGER PRIMARY KEY, path TEXT NOT NULL);
  CREATE TABLE symbols (
    file INTEGER NOT NULL REFERENCES files, position INTEGER NOT NULL, key INTEGER NOT NULL,
    id TEXT NOT NULL, kind TEXT NOT NULL, name TEXT NOT NULL,
    line INTEGER NOT NULL, start_line INTEGER NOT NULL, end_line INTEGER NOT NULL,
    PRIMARY KEY (file, position)
  ) WITHOUT ROWID;
  CREATE TABLE edges (
    file INTEGER NOT NULL REFERENCES files, position INTEGER NOT NULL,
    kind TEXT NOT NULL, from_key INTEGER NOT NULL, to_key INTEGER NOT NULL,
    confidence TEXT NOT NULL, sites TEXT NOT NULL,
    PRIMARY KEY (file, position)
  ) WITHOUT ROWID;
  CREATE VIEW named_edges AS
    SELECT edges.kind, source.id AS from_id, target.id AS to_id, confidence, files.path AS file, sites
    FROM edges
    JOIN files ON files.key = edges.file
    JOIN symbols AS source ON source.key = from_key
    JOIN symbols AS target ON target.key = to_key;
`;

/** An edge whose sites are line, column, line, column, ... */
export type EdgeRow = Omit<Edge, 'sites'> & { sites: readonly number[] };

let sqlite: Promise<SqlJsStatic> | undefined;

/** The database writes into `bytes`. */
export async function openDatabase(assetsFolder: string, bytes?: Uint8Array): Promise<Database> {
  sqlite ??= import('sql.js').then(({ default: initSqlJs }) =>
    initSqlJs({ wasmBinary: new Uint8Array(fs.readFileSync(path.join(assetsFolder, 'sql-wasm.wasm'))).buffer }),
  );
  return new (await sqlite).Database(bytes);
}

/** 52 bits of a hash of the id: a file's rows can be written without reading those of any other. */
function keyOf(id: SymbolId): number {
  let low = 0x811c9dc5;
  let high = 0x9e3779b9;
  for (let i = 0; i < id.length; i++) {
    const unit = id.charCodeAt(i);
    low = Math.imul(low ^ unit, 0x01000193);
    high = Math.imul(high ^ unit, 0x5bd1e995);
    high ^= high >>> 15;
  }
  return (high >>> 12) * 2 ** 32 + (low >>> 0);
}

function sitesAsJson(sites: readonly number[]): string {
  let json = '';
  for (let i = 0; i < sites.length; i += 2) json += `${i ? ',' : ''}[${sites[i]},${sites[i + 1]}]`;
  return `[${json}]`;
}

const ROWS_PER_STATEMENT = 50;

/** Many rows to a statement are twice as fast as one. */
class BatchInsert {
  private values: SqlValue[] = [];
  private readonly statement;

  constructor(
    private readonly database: Database,
    private readonly table: string,
    private readonly columns: number,
  ) {
    this.statement = database.prepare(this.sql(ROWS_PER_STATEMENT));
  }

  add(...row: SqlValue[]): void {
    if (this.values.push(...row) < ROWS_PER_STATEMENT * this.columns) return;
    this.statement.run(this.values);
    this.values = [];
  }

  flush(): void {
    if (this.values.length) this.database.run(this.sql(this.values.length / this.columns), this.values);
    this.values = [];
  }

  private sql(rows: number): string {
    const row = `(${Array(this.columns).fill('?').join()})`;
    return `INSERT INTO ${this.table} VALUES ${Array(rows).fill(row).join()}`;
  }
}

/** Adds files to the graph's tables. The rows are complete after `flush`. */
export class GraphRows {
  private readonly files: BatchInsert;
  private readonly symbols: BatchInsert;
  private readonly edges: BatchInsert;

  constructor(database: Database) {
    this.files = new BatchInsert(database, 'files', 2);
    this.symbols = new BatchInsert(database, 'symbols', 9);
    this.edges = new BatchInsert(database, 'edges', 7);
  }

  add(key: number, file: string, symbols: readonly CodeSymbol[], edges: readonly EdgeRow[]): void {
    this.files.add(key, file);
    symbols.forEach(({ id, kind, name, line, startLine, endLine }, position) =>
      this.symbols.add(key, position, keyOf(id), id, kind, name, line, startLine, endLine),
    );
    edges.forEach(({ kind, from, to, confidence, sites }, position) =>
      this.edges.add(key, position, kind, keyOf(from), keyOf(to), confidence, sitesAsJson(sites)),
    );
  }

  flush(): void {
    for (const table of [this.files, this.symbols, this.edges]) table.flush();
  }
}

/** A SQLite file of just these symbols and the edges that start at them. */
export async function graphDatabase(
  assetsFolder: string,
  symbols: readonly CodeSymbol[],
  edges: readonly Edge[],
): Promise<Uint8Array> {
  const fileOf = new Map(symbols.map(({ id, file }) => [id, file]));
  const edgesByFile = groupBy(edges, (edge) => fileOf.get(edge.from));
  const flatten = (edge: Edge): EdgeRow => ({ ...edge, sites: edge.sites.flatMap((at) => [at.line, at.column]) });
  const database = await openDatabase(assetsFolder);
  try {
    database.run(`BEGIN; ${GRAPH_SCHEMA}`);
    const rows = new GraphRows(database);
    let key = 0;
    for (const [file, declared] of groupBy(symbols, (symbol) => symbol.file)) {
      rows.add(++key, file, declared, edgesByFile.get(file)?.map(flatten) ?? []);
    }
    rows.flush();
    database.run('COMMIT');
    return database.export();
  } finally {
    database.close();
  }
}
