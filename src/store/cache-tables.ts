import type { Database } from 'sql.js';
import { confidenceOf, edgeKindOf, symbolKindOf } from '../graph/packed/bits';
import { EDGE_WORDS, SYMBOL_WORDS } from '../graph/packed/layout';
import { unpack, type PackedFile } from '../graph/packed/packed-file';
import type { CacheLocation, StoredFile } from './cache-file';
import { readTables } from './cache-reader';
import { RowInserter } from './row-inserter';
import { loadSqlite, type Sqlite } from './sqlite';
import { GRAPH_SCHEMA, GraphRows, keyOf, type FileRows } from './graph-rows';

const CACHE_SCHEMA = `
  CREATE TABLE contents (file INTEGER PRIMARY KEY, path TEXT NOT NULL, hash TEXT NOT NULL, revision TEXT NOT NULL);
`;
/** With few pages held back, the commit has little left to do once the last file is linked. */
const SETTINGS = 'PRAGMA page_size = 16384; PRAGMA journal_mode = OFF; PRAGMA cache_size = 16;';
const FILE_COLUMNS = { contents: 'file', files: 'key', symbols: 'file', edges: 'file' };

/** As much of a file as the tables show. */
export type TabledFile = Pick<StoredFile, 'path' | 'hash' | 'revision' | 'links'>;

function rowsOf(file: PackedFile): FileRows {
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
      return {
        kind: edgeKindOf(words[at]!),
        fromKey: keyAt(words[at + 1]!),
        toKey: keyAt(words[at + 2]!),
        confidence: confidenceOf(words[at]!),
        sites: file.sitesAt(position),
      };
    },
  };
}

/**
 * The tables of one save. They start from whatever cache is on disk, whoever wrote it, and only the rows of the files
 * that differ are replaced.
 */
export class CacheTables {
  private readonly stored = new Map<string, { key: number; revision: string }>();
  private readonly rows: GraphRows;
  private readonly contents: RowInserter;
  private lastKey = 0;

  private constructor(
    sqlite: Sqlite,
    private readonly database: Database,
  ) {
    for (const [key, path, revision] of database.exec('SELECT file, path, revision FROM contents')[0]?.values ?? []) {
      this.stored.set(path as string, { key: key as number, revision: revision as string });
      this.lastKey = Math.max(this.lastKey, key as number);
    }
    this.rows = new GraphRows(sqlite, database);
    this.contents = new RowInserter(sqlite, database, 'contents', 4);
  }

  static async open(location: CacheLocation): Promise<CacheTables> {
    const sqlite = await loadSqlite(location.assetsFolder);
    const existing = readTables(location);
    const database = new sqlite.Database(existing);
    database.run(`${SETTINGS} BEGIN; ${existing ? '' : GRAPH_SCHEMA + CACHE_SCHEMA}`);
    return new CacheTables(sqlite, database);
  }

  holds(path: string, revision: string): boolean {
    return this.stored.get(path)?.revision === revision;
  }

  put({ path, hash, revision, links }: TabledFile): void {
    if (this.holds(path, revision)) return;
    this.remove(path);
    const key = ++this.lastKey;
    this.contents.insert(1, (row) => {
      row.int(key);
      for (const text of [path, hash, revision]) row.text(text);
    });
    this.stored.set(path, { key, revision });
    const file = unpack(links);
    if (file) this.rows.add(key, rowsOf(file));
  }

  /** Drops every file but those in `paths`, and returns a SQLite file. */
  export(paths: readonly string[]): Uint8Array {
    const kept = new Set(paths);
    for (const path of this.stored.keys()) if (!kept.has(path)) this.remove(path);
    this.database.run('COMMIT');
    if (this.pragma('freelist_count') > this.pragma('page_count') / 2) this.database.run('VACUUM');
    return this.database.export();
  }

  close(): void {
    this.rows.free();
    this.contents.free();
    this.database.close();
  }

  private pragma(name: string): number {
    return this.database.exec(`PRAGMA ${name}`)[0]!.values[0]![0] as number;
  }

  private remove(path: string): void {
    const key = this.stored.get(path)?.key;
    if (key === undefined) return;
    for (const [table, column] of Object.entries(FILE_COLUMNS)) {
      this.database.run(`DELETE FROM ${table} WHERE ${column} = ?`, [key]);
    }
    this.stored.delete(path);
  }
}
