// The tables that users query, in the cache and in an exported database. docs/configuration.md describes them.
import type { Database } from 'sql.js';
import type { CodeSymbol, Edge, SymbolId } from '../graph/model';
import { confidenceOf, edgeKindOf, INHERITED, symbolKindOf } from '../graph/packed/bits';
import { writeKey } from '../graph/packed/keys';
import { EDGE_BIT_COUNT, EDGE_WORDS, SYMBOL_WORDS } from '../graph/packed/layout';
import type { PackedFile } from '../graph/packed/packed-file';
import { BatchInsert } from './batch-insert';

const namedEdgesOf = (table: string): string => `
    SELECT edge.kind, source.id AS from_id, target.id AS to_id, confidence, files.path AS file, sites
    FROM ${table} AS edge
    JOIN files ON files.key = edge.file
    JOIN symbols AS source ON source.key = from_key
    JOIN symbols AS target ON target.key = to_key`;

/**
 * The engine never reads `symbols_by_key`. It is there for users' joins: SQLite builds no temporary index on a table
 * `WITHOUT ROWID`, and would scan all symbols for each end of each edge.
 */
export const GRAPH_SCHEMA = `
  CREATE TABLE files (key INTEGER PRIMARY KEY, path TEXT NOT NULL);
  CREATE TABLE symbols (
    file INTEGER NOT NULL REFERENCES files, position INTEGER NOT NULL, key INTEGER NOT NULL,
    id TEXT NOT NULL, kind TEXT NOT NULL, name TEXT NOT NULL,
    line INTEGER NOT NULL, start_line INTEGER NOT NULL, end_line INTEGER NOT NULL,
    PRIMARY KEY (file, position)
  ) WITHOUT ROWID;
  CREATE INDEX symbols_by_key ON symbols (key);
  CREATE TABLE edges (
    file INTEGER NOT NULL REFERENCES files, position INTEGER NOT NULL,
    kind TEXT NOT NULL, from_key INTEGER NOT NULL, to_key INTEGER NOT NULL,
    confidence TEXT NOT NULL, sites TEXT NOT NULL,
    PRIMARY KEY (file, position)
  ) WITHOUT ROWID;
  CREATE TABLE joined_edges (
    file INTEGER NOT NULL REFERENCES files, channel TEXT NOT NULL,
    kind TEXT NOT NULL, from_key INTEGER NOT NULL, to_key INTEGER NOT NULL,
    confidence TEXT NOT NULL, sites TEXT NOT NULL
  );
  CREATE VIEW named_edges AS ${namedEdgesOf('edges')} UNION ALL ${namedEdgesOf('joined_edges')};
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

/**
 * A symbol's key: 52 bits of the hash of its id that `writeKey` wrote. As it depends on the id alone, one file's rows
 * can be replaced without reading those of any other.
 */
function keyOf(words: Int32Array, at: number): number {
  return (words[at + 1]! >>> 12) * 2 ** 32 + (words[at]! >>> 0);
}

const keyWords = new Int32Array(2);

export function keyOfId(id: SymbolId): number {
  writeKey(id, keyWords, 0);
  return keyOf(keyWords, 0);
}

export function rowOfEdge({ kind, from, to, confidence, sites }: Edge): EdgeRow {
  const flat = sites.flatMap(({ line, column }) => [line, column]);
  return { kind, fromKey: keyOfId(from), toKey: keyOfId(to), confidence, sites: flat };
}

export function rowsOfPackedFile(file: PackedFile): FileRows {
  const { words, layout } = file;
  const keyAt = (index: number): number => keyOf(words, layout.keys + index * 2);
  return {
    path: file.path,
    symbolCount: file.symbolCount,
    edgeCount: file.edgeCount,
    symbolAt(index) {
      const at = layout.symbols + index * SYMBOL_WORDS;
      return {
        key: keyAt(index),
        id: file.idAt(index),
        kind: symbolKindOf(words[at]!),
        name: file.nameAt(index),
        line: words[at + 3]!,
        startLine: words[at + 5]!,
        endLine: words[at + 6]!,
      };
    },
    edgeAt(position) {
      const at = layout.edges + position * EDGE_WORDS;
      const bits = words[at]!;
      return {
        kind: edgeKindOf(bits),
        // An inherited edge is stored with the class that inherits the member, and starts at that member.
        fromKey: keyAt(bits & INHERITED ? bits >> EDGE_BIT_COUNT : words[at + 1]!),
        toKey: keyAt(words[at + 2]!),
        confidence: confidenceOf(bits),
        sites: file.sitesAt(position),
      };
    },
  };
}

function sitesAsJson(sites: readonly number[]): string {
  let json = '';
  for (let i = 0; i < sites.length; i += 2) json += `${i ? ',' : ''}[${sites[i]},${sites[i + 1]}]`;
  return `[${json}]`;
}

/** Adds files to the graph's tables. Their rows are all there after `flush`. */
export class GraphRows {
  private readonly files: BatchInsert;
  private readonly symbols: BatchInsert;
  private readonly edges: BatchInsert;
  private readonly joinedEdges: BatchInsert;

  constructor(database: Database) {
    this.files = new BatchInsert(database, 'files', 2);
    this.symbols = new BatchInsert(database, 'symbols', 9);
    this.edges = new BatchInsert(database, 'edges', 7);
    this.joinedEdges = new BatchInsert(database, 'joined_edges', 7);
  }

  add(fileKey: number, file: FileRows): void {
    this.files.add(fileKey, file.path);
    for (let position = 0; position < file.symbolCount; position++) {
      const { key, id, kind, name, line, startLine, endLine } = file.symbolAt(position);
      this.symbols.add(fileKey, position, key, id, kind, name, line, startLine, endLine);
    }
    for (let position = 0; position < file.edgeCount; position++) {
      const { kind, fromKey, toKey, confidence, sites } = file.edgeAt(position);
      this.edges.add(fileKey, position, kind, fromKey, toKey, confidence, sitesAsJson(sites));
    }
  }

  /** For an edge with a `channel`. */
  addJoined(fileKey: number, edge: Edge): void {
    const { kind, fromKey, toKey, confidence, sites } = rowOfEdge(edge);
    this.joinedEdges.add(fileKey, edge.channel!, kind, fromKey, toKey, confidence, sitesAsJson(sites));
  }

  flush(): void {
    for (const table of [this.files, this.symbols, this.edges, this.joinedEdges]) table.flush();
  }
}
