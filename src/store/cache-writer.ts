// One save of the cache. It starts from the cache that is on disk, whichever process wrote that, and replaces only the
// rows of the files whose revision differs. sql.js can only export a database whole, so the whole file is then written.
import type { Database, Statement } from 'sql.js';
import { compress } from '../common/compression';
import { unpack } from '../graph/packed/packed-file';
import { CACHE_SCHEMA, openCache, versionOf } from './cache-database';
import { CacheFault, writeCacheFile } from './cache-file';
import { GraphRows, rowsOfPackedFile } from './graph-rows';
import { openDatabase } from './sqlite';
import type { CacheLocation, JoinedEdgeRow, SaveLocation, StoredFile } from './stored-index';

/** Large pages suit the BLOBs. */
const PAGE_BYTES = 16384;
/** In each table, the column that holds a file's key. */
const FILE_COLUMNS = { contents: 'file', files: 'key', symbols: 'file', edges: 'file' };

/**
 * The whole cache is about twice the size of its facts before compression. Too small a guess costs
 * time. Pages that are never written cost nothing.
 */
const CACHE_BYTES_PER_FACTS_BYTE = 2.5;

/** The path and revision of every file that a save is to hold. */
export type Revisions = ReadonlyMap<string, string>;

/**
 * sql.js keeps a database in one array, which it copies whenever it has grown by an eighth: nine times the final size
 * in all. So a new one starts with zeros after its pages. SQLite takes the number of pages from the header.
 */
async function newCache({ assetsFolder }: CacheLocation, expectedBytes: number): Promise<Database> {
  const empty = (await openDatabase(assetsFolder)).run(`PRAGMA page_size = ${PAGE_BYTES}; ${CACHE_SCHEMA}`);
  const pages = empty.export();
  empty.close();
  const padded = Buffer.alloc(Math.max(pages.length, Math.ceil(expectedBytes / PAGE_BYTES) * PAGE_BYTES));
  padded.set(pages);
  return openDatabase(assetsFolder, padded);
}

/** A cache that cannot be used is replaced. Whoever tried to load it has reported why. */
function openIfUsable(location: CacheLocation): Promise<Database | undefined> {
  return openCache(location).catch((error: unknown) => {
    if (error instanceof CacheFault) return undefined;
    throw error;
  });
}

export class CacheWriter {
  private readonly stored = new Map<string, { key: number; revision: string }>();
  private readonly graphRows: GraphRows;
  private readonly insertContents: Statement;
  private lastKey = 0;

  private constructor(
    private readonly location: CacheLocation,
    private readonly database: Database,
    /** The database is another workspace's, of which nothing may stay behind in the file's free space. */
    private readonly isBorrowed: boolean,
  ) {
    for (const [key, path, revision] of database.exec('SELECT file, path, revision FROM contents')[0]?.values ?? []) {
      this.stored.set(path as string, { key: key as number, revision: revision as string });
      this.lastKey = Math.max(this.lastKey, key as number);
    }
    this.graphRows = new GraphRows(database);
    this.insertContents = database.prepare('INSERT INTO contents VALUES (?, ?, ?, ?, ?, ?, ?, ?)');
  }

  /** @param factsBytes The size of all the facts that are to be saved, if it is known. */
  static async open(location: SaveLocation, factsBytes = 0): Promise<CacheWriter> {
    const { assetsFolder, startFolder } = location;
    const own = await openIfUsable(location);
    const other = own || !startFolder ? undefined : await openIfUsable({ assetsFolder, cacheFolder: startFolder });
    const database = own ?? other ?? (await newCache(location, factsBytes * CACHE_BYTES_PER_FACTS_BYTE));
    // A journal would be wasted, as a database that fails halfway is never written to disk.
    database.run('PRAGMA journal_mode = OFF; BEGIN');
    return new CacheWriter(location, database, other !== undefined);
  }

  /** The paths that still have to be `put`. */
  lacking(revisions: Revisions): string[] {
    return [...revisions.keys()].filter((path) => this.stored.get(path)?.revision !== revisions.get(path));
  }

  /** Adds a file, or replaces the one at its path. */
  put({ path, hash, revision, summary, links, lookups, facts }: StoredFile): void {
    if (this.stored.get(path)?.revision === revision) return;
    this.remove(path);
    const key = ++this.lastKey;
    this.insertContents.run([key, path, hash, revision, JSON.stringify(summary), compress(links), lookups, facts]);
    this.stored.set(path, { key, revision });
    const file = unpack(links);
    if (file) this.graphRows.add(key, rowsOfPackedFile(file));
  }

  /** Drops every file but those in `paths`, and replaces the cache on disk. */
  write(paths: readonly string[], manifest: unknown, joinedEdges: readonly JoinedEdgeRow[]): void {
    const { database, location } = this;
    const kept = new Set(paths);
    for (const path of this.stored.keys()) if (!kept.has(path)) this.remove(path);
    // A joined edge can come or go without a change to its own file, so all are replaced.
    database.run('DELETE FROM joined_edges');
    for (const edge of joinedEdges) this.graphRows.addJoined(this.stored.get(edge.file)!.key, edge);
    this.graphRows.flush();
    const meta = [versionOf(location.assetsFolder), JSON.stringify(manifest)];
    database.run("REPLACE INTO meta VALUES ('version', ?), ('manifest', ?)", meta);
    database.run('COMMIT');
    if (this.isBorrowed || this.pragma('freelist_count') > this.pragma('page_count') / 2) database.run('VACUUM');
    writeCacheFile(location.cacheFolder, database.export().subarray(0, this.pragma('page_count') * PAGE_BYTES));
  }

  close(): void {
    this.database.close();
  }

  private pragma(name: string): number {
    return this.database.exec(`PRAGMA ${name}`)[0]!.values[0]![0] as number;
  }

  private remove(path: string): void {
    const key = this.stored.get(path)?.key;
    if (key === undefined) return;
    // Some of the file's rows may still be waiting in a batch.
    this.graphRows.flush();
    for (const [table, column] of Object.entries(FILE_COLUMNS)) {
      this.database.run(`DELETE FROM ${table} WHERE ${column} = ?`, [key]);
    }
    this.stored.delete(path);
  }
}
