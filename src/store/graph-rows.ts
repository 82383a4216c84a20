import type { Database } from 'sql.js';
import type { CodeSymbol, Edge } from '../graph/model';
import { RowInserter } from './row-inserter';
import type { Sqlite } from './sqlite';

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

export interface SymbolRow extends Pick<CodeSymbol, 'id' | 'kind' | 'name' | 'line' | 'startLine' | 'endLine'> {
  key: number;
}

export interface EdgeRow extends Pick<Edge, 'kind' | 'confidence'> {
  fromKey: number;
  toKey: number;
  /** Line, column, line, column, ... */
  sites: readonly number[];
}

export interface FileRows {
  path: string;
  symbolCount: number;
  edgeCount: number;
  symbolAt(position: number): SymbolRow;
  edgeAt(position: number): EdgeRow;
}

/** 52 bits of what `writeKey` wrote: a file's rows can be written without reading those of any other. */
export function keyOf(words: Int32Array, at: number): number {
  return (words[at + 1]! >>> 12) * 2 ** 32 + (words[at]! >>> 0);
}

function sitesAsJson(sites: readonly number[]): string {
  let json = '';
  for (let i = 0; i < sites.length; i += 2) json += `${i ? ',' : ''}[${sites[i]},${sites[i + 1]}]`;
  return `[${json}]`;
}

/** Adds files to the graph's tables. */
export class GraphRows {
  private readonly files: RowInserter;
  private readonly symbols: RowInserter;
  private readonly edges: RowInserter;

  constructor(sqlite: Sqlite, database: Database) {
    this.files = new RowInserter(sqlite, database, 'files', 2);
    this.symbols = new RowInserter(sqlite, database, 'symbols', 9);
    this.edges = new RowInserter(sqlite, database, 'edges', 7);
  }

  add(fileKey: number, file: FileRows): void {
    this.files.insert(1, (row) => {
      row.int(fileKey);
      row.text(file.path);
    });
    this.symbols.insert(file.symbolCount, (row, position) => {
      const { key, id, kind, name, line, startLine, endLine } = file.symbolAt(position);
      row.int(fileKey);
      row.int(position);
      row.double(key);
      row.text(id);
      row.text(kind);
      row.text(name);
      row.int(line);
      row.int(startLine);
      row.int(endLine);
    });
    this.edges.insert(file.edgeCount, (row, position) => {
      const { kind, fromKey, toKey, confidence, sites } = file.edgeAt(position);
      row.int(fileKey);
      row.int(position);
      row.text(kind);
      row.double(fromKey);
      row.double(toKey);
      row.text(confidence);
      row.text(sitesAsJson(sites));
    });
  }

  free(): void {
    for (const table of [this.files, this.symbols, this.edges]) table.free();
  }
}
