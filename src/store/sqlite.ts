import fs from 'node:fs';
import path from 'node:path';
import type { SqlJsStatic } from 'sql.js';

// Only the DOM's types declare it.
declare const WebAssembly: {
  Module: new (binary: Uint8Array) => object;
  Instance: new (module: object, imports: unknown) => { exports: Record<string, unknown> };
  Memory: new () => unknown;
};

/** sql.js, with the parts of SQLite's and Emscripten's own interfaces that it exports but does not declare. */
export interface Sqlite extends SqlJsStatic {
  memory: { buffer: ArrayBuffer };
  stringToNewUTF8(text: string): number;
  lengthBytesUTF8(text: string): number;
  _malloc(bytes: number): number;
  _free(pointer: number): void;
  _sqlite3_prepare_v2(database: number, sql: number, length: number, result: number, tail: number): number;
  _sqlite3_bind_int(statement: number, parameter: number, value: number): number;
  _sqlite3_bind_double(statement: number, parameter: number, value: number): number;
  _sqlite3_bind_text(statement: number, parameter: number, text: number, length: number, lifetime: number): number;
  _sqlite3_step(statement: number): number;
  _sqlite3_reset(statement: number): number;
  _sqlite3_finalize(statement: number): number;
}

async function load(assetsFolder: string): Promise<Sqlite> {
  const { default: initSqlJs } = await import('sql.js');
  const module = new WebAssembly.Module(fs.readFileSync(path.join(assetsFolder, 'sql-wasm.wasm')));
  let memory: unknown;
  const sqlJs = await initSqlJs({
    instantiateWasm(imports, onInstance) {
      const instance = new WebAssembly.Instance(module, imports);
      memory = Object.values(instance.exports).find((each) => each instanceof WebAssembly.Memory);
      onInstance(instance);
      return instance.exports;
    },
  });
  return Object.assign(sqlJs, { memory }) as Sqlite;
}

let loaded: Promise<Sqlite> | undefined;

export function loadSqlite(assetsFolder: string): Promise<Sqlite> {
  return (loaded ??= load(assetsFolder));
}
