import type { Database, SqlValue, Statement } from 'sql.js';

const ROWS_PER_STATEMENT = 64;

/** Inserts rows into one table, many to a statement, which in sql.js is about twice as fast as one by one. */
export class BatchInsert {
  private readonly fullBatch: Statement;
  private readonly values: SqlValue[] = [];

  constructor(
    private readonly database: Database,
    private readonly table: string,
    private readonly columns: number,
  ) {
    this.fullBatch = database.prepare(this.sqlFor(ROWS_PER_STATEMENT));
  }

  /** The row is in the table after `flush` at the latest. */
  add(...row: SqlValue[]): void {
    if (this.values.push(...row) < ROWS_PER_STATEMENT * this.columns) return;
    this.fullBatch.run(this.values);
    this.values.length = 0;
  }

  flush(): void {
    if (this.values.length) this.database.run(this.sqlFor(this.values.length / this.columns), this.values);
    this.values.length = 0;
  }

  private sqlFor(rows: number): string {
    const row = `(${Array(this.columns).fill('?').join()})`;
    // With the default, OR ABORT, SQLite would keep a journal to undo each statement. We discard the database instead.
    return `INSERT OR FAIL INTO ${this.table} VALUES ${Array(rows).fill(row).join()}`;
  }
}
