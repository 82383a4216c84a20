import type { Database, Statement } from 'sql.js';
import { unpack } from '../graph/packed-file';
import { readCacheFile, writeCacheFile, type CacheLocation, type StoredFile } from './cache-file';
import { GRAPH_SCHEMA, GraphRows, openDatabase } from './tables';

const CACHE_SCHEMA = `
  CREATE TABLE contents (
    file INTEGER PRIMARY KEY, path TEXT NOT NULL, hash TEXT NOT NULL, revision TEXT NOT NULL,
    facts BLOB, lookups BLOB, links BLOB
  );
  CREATE TABLE manifest (data BLOB);
`;
const FILE_COLUMNS = { contents: 'file', files: 'key', symbols: 'file', edges: 'file' };

/**
 * One save. It starts from whatever cache is on disk, whoever wrote it, and replaces the rows of the files that differ.
 */
export class CacheWriter {
  private readonly stored = new Map<string, { key: number; revision: string }>();
  private readonly rows: GraphRows;
  private readonly insertContents: Statement;
  private lastKey = 0;

  private constructor(
    private readonly location: CacheLocation,
    private readonly database: Database,
  ) {
    for (const [key, path, revision] of database.exec('SELECT file, path, revision FROM contents')[0]?.values ?? []) {
      this.stored.set(path as string, { key: key as number, revision: revision as string });
      this.lastKey = Math.max(this.lastKey, key as number);
    }
    this.rows = new GraphRows(database);
    this.insertContents = database.prepare('INSERT INTO contents VALUES (?, ?, ?, ?, ?, ?, ?)');
  }

  static async open(location: CacheLocation): Promise<CacheWriter> {
    let existing: Buffer | undefined;
    try {
      existing = readCacheFile(location);
    } catch {
      // It is about to be replaced, and whoever tried to load it has said why.
    }
    const database = await openDatabase(location.assetsFolder, existing);
    database.run(
      `PRAGMA page_size = 8192; PRAGMA journal_mode = OFF; BEGIN; ${existing ? '' : GRAPH_SCHEMA + CACHE_SCHEMA}`,
    );
    return new CacheWriter(location, database);
  }

  holds(path: string, revision: string): boolean {
    return this.stored.get(path)?.revision === revision;
  }

  put({ path, hash, revision, facts, lookups, links }: StoredFile): void {
    if (this.holds(path, revision)) return;
    this.remove(path);
    const key = ++this.lastKey;
    this.insertContents.run([key, path, hash, revision, facts, lookups, links]);
    this.stored.set(path, { key, revision });
    const file = unpack(links);
    if (!file) return;
    const edges = file.edges.map(({ kind, from, to, confidence, sites }) => {
      return { kind, from: file.symbols[from]!.id, to, confidence, sites };
    });
    this.rows.add(key, path, file.symbols, edges);
  }

  /** Drops every file but those in `paths`, and replaces the cache on disk. The writer is then spent. */
  commit(paths: readonly string[], manifest: Uint8Array): void {
    this.rows.flush();
    const kept = new Set(paths);
    for (const path of this.stored.keys()) if (!kept.has(path)) this.remove(path);
    this.database.run('DELETE FROM manifest');
    this.database.run('INSERT INTO manifest VALUES (?)', [manifest]);
    this.database.run('COMMIT');
    if (this.pragma('freelist_count') > this.pragma('page_count') / 2) this.database.run('VACUUM');
    const bytes = this.database.export();
    this.database.close();
    writeCacheFile(this.location, bytes);
  }

  private pragma(name: string): number {
    return this.database.exec(`PRAGMA ${name}`)[0]!.values[0]![0] as number;
  }

  private remove(path: string): void {
    const key = this.stored.get(path)?.key;
    if (key === undefined) return;
    this.rows.flush();
    for (const [table, column] of Object.entries(FILE_COLUMNS)) {
      this.database.run(`DELETE FROM ${table} WHERE ${column} = ?`, [key]);
    }
    this.stored.delete(path);
  }
}
