import fs from 'node:fs';
import path from 'node:path';
import type { Database, SqlJsStatic } from 'sql.js';

let loaded: Promise<SqlJsStatic> | undefined;

async function load(assetsFolder: string): Promise<SqlJsStatic> {
  const { default: initSqlJs } = await import('sql.js');
  return initSqlJs({ wasmBinary: new Uint8Array(fs.readFileSync(path.join(assetsFolder, 'sql-wasm.wasm'))).buffer });
}

/** An in-memory database, empty or of these bytes, which it may change. sql.js is loaded on first use. */
export async function openDatabase(assetsFolder: string, bytes?: Uint8Array): Promise<Database> {
  const sqlite = await (loaded ??= load(assetsFolder));
  return new sqlite.Database(bytes);
}
