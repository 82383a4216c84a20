import type { Database } from 'sql.js';
import type { Sqlite } from './sqlite';

const ROWS_PER_STATEMENT = 8;
const TEXT_BYTES = 16 * 1024;
// From sqlite3.h.
const STATIC = 0;
const TRANSIENT = -1;

/** Takes a row's values in the order of its columns. */
export interface Row {
  /** Of 32 bits. */
  int(value: number): void;
  double(value: number): void;
  text(value: string): void;
}

/** Fills one table through SQLite's C interface. sql.js's own `run` allocates for each value, and takes twice as long. */
export class RowInserter implements Row {
  private readonly oneRow: number;
  private readonly manyRows: number;
  /** Room for the texts of one statement. */
  private readonly texts: number;
  private heap = new Uint8Array();
  private statement = 0;
  private parameter = 0;
  private textsEnd = 0;

  constructor(
    private readonly sqlite: Sqlite,
    private readonly database: Database,
    table: string,
    columns: number,
  ) {
    const row = `(${Array(columns).fill('?').join()})`;
    this.texts = sqlite._malloc(TEXT_BYTES);
    this.oneRow = this.prepare(`INSERT INTO ${table} VALUES ${row}`);
    this.manyRows = this.prepare(`INSERT INTO ${table} VALUES ${Array(ROWS_PER_STATEMENT).fill(row).join()}`);
  }

  insert(count: number, fill: (row: Row, index: number) => void): void {
    for (let index = 0; index < count;) {
      const rows = count - index < ROWS_PER_STATEMENT ? 1 : ROWS_PER_STATEMENT;
      this.statement = rows === 1 ? this.oneRow : this.manyRows;
      this.parameter = 0;
      this.textsEnd = this.texts;
      for (const end = index + rows; index < end; index++) fill(this, index);
      this.sqlite._sqlite3_step(this.statement);
      // It repeats the error of the step.
      this.check(this.sqlite._sqlite3_reset(this.statement));
    }
  }

  int(value: number): void {
    this.sqlite._sqlite3_bind_int(this.statement, ++this.parameter, value);
  }

  double(value: number): void {
    this.sqlite._sqlite3_bind_double(this.statement, ++this.parameter, value);
  }

  text(value: string): void {
    const { sqlite, textsEnd } = this;
    if (this.copyAscii(value)) {
      sqlite._sqlite3_bind_text(this.statement, ++this.parameter, textsEnd, value.length, STATIC);
      return;
    }
    const copy = sqlite.stringToNewUTF8(value);
    const code = sqlite._sqlite3_bind_text(
      this.statement,
      ++this.parameter,
      copy,
      sqlite.lengthBytesUTF8(value),
      TRANSIENT,
    );
    sqlite._free(copy);
    this.check(code);
  }

  free(): void {
    this.sqlite._sqlite3_finalize(this.oneRow);
    this.sqlite._sqlite3_finalize(this.manyRows);
    this.sqlite._free(this.texts);
  }

  /** False if it is not ASCII, or does not fit. */
  private copyAscii(value: string): boolean {
    const start = this.textsEnd;
    if (start + value.length > this.texts + TEXT_BYTES) return false;
    // A view is emptied when the memory grows.
    const heap = this.heap.length ? this.heap : (this.heap = new Uint8Array(this.sqlite.memory.buffer));
    let bits = 0;
    for (let i = 0; i < value.length; i++) bits |= heap[start + i] = value.charCodeAt(i);
    if (bits > 0x7f) return false;
    this.textsEnd += value.length;
    return true;
  }

  private prepare(sql: string): number {
    const { sqlite } = this;
    const text = sqlite.stringToNewUTF8(sql);
    const code = sqlite._sqlite3_prepare_v2((this.database as Database & { db: number }).db, text, -1, this.texts, 0);
    sqlite._free(text);
    this.check(code);
    return new Int32Array(sqlite.memory.buffer, this.texts, 1)[0]!;
  }

  private check(code: number): void {
    if (code) (this.database as unknown as { handleError(code: number): void }).handleError(code);
  }
}
