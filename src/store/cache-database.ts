// The cache as a database: its schema, and how a warm start loads it.
//
// The graph is in it twice. `contents` has one row for each file, with its links and facts as compressed BLOBs of the
// form that the engine works on, so loading costs a row for each file and not for each edge. `files`, `symbols` and `edges`
// (`graph-rows.ts`) spell the same links out for users' SQL. `cache-writer.ts` keeps the two in step.
import fs from 'node:fs';
import path from 'node:path';
import type { Database } from 'sql.js';
import { expand } from '../common/compression';
import { CacheFault, readCacheFile } from './cache-file';
import { GRAPH_SCHEMA } from './graph-rows';
import { openDatabase } from './sqlite';
import type { CacheLocation, StoredFile, StoredIndex } from './stored-index';

/** Every version reads `meta` to recognise the others, so that table must stay as it is. */
export const CACHE_SCHEMA = `
  ${GRAPH_SCHEMA}
  CREATE TABLE meta (name TEXT PRIMARY KEY, value TEXT NOT NULL);
  CREATE TABLE contents (
    file INTEGER PRIMARY KEY, path TEXT NOT NULL, hash TEXT NOT NULL, revision TEXT NOT NULL, summary TEXT NOT NULL,
    links BLOB NOT NULL, lookups BLOB NOT NULL, facts BLOB NOT NULL
  );
`;

type ContentsRow = [string, string, string, string, Uint8Array, Uint8Array, Uint8Array];

/** Facts and links are worthless once the code that made them changes, so the version is a hash of that code. */
export function versionOf(assetsFolder: string): string {
  return fs.readFileSync(path.join(assetsFolder, 'build-id.txt'), 'utf8').trim();
}

function readMeta(database: Database, name: 'version' | 'manifest'): string {
  return database.exec('SELECT value FROM meta WHERE name = ?', [name])[0]!.values[0]![0] as string;
}

/** Returns undefined if there is no cache, and throws a `CacheFault` if it cannot be used. The caller closes it. */
export async function openCache({ cacheFolder, assetsFolder }: CacheLocation): Promise<Database | undefined> {
  const bytes = readCacheFile(cacheFolder);
  if (!bytes) return undefined;
  const version = versionOf(assetsFolder);
  const database = await openDatabase(assetsFolder, bytes);
  if (readMeta(database, 'version') === version) return database;
  database.close();
  throw new CacheFault('is of another version');
}

/** Returns undefined if there is no cache, and throws a `CacheFault` if it cannot be used. */
export async function loadIndex(location: CacheLocation): Promise<StoredIndex | undefined> {
  const database = await openCache(location);
  if (!database) return undefined;
  try {
    const files: StoredFile[] = [];
    const rows = database.prepare('SELECT path, hash, revision, summary, links, lookups, facts FROM contents');
    while (rows.step()) {
      const [path, hash, revision, summary, links, lookups, facts] = rows.get() as ContentsRow;
      files.push({ path, hash, revision, summary: JSON.parse(summary), links: expand(links), lookups, facts });
    }
    return { manifest: JSON.parse(readMeta(database, 'manifest')), files };
  } finally {
    database.close();
  }
}
