import assert from 'node:assert/strict';
import type { CodeSymbol } from '../../src/graph/model';
import { readTable } from '../../src/store/read-table';
import { graphDatabase, openDatabase } from '../../src/store/tables';
import { ASSETS } from '../support/project';

describe('readTable', () => {
  for (const pageSize of [512, 4096, 65536]) {
    it(`reads what SQLite does, from pages of ${pageSize} bytes`, async () => {
      const database = await openDatabase(ASSETS);
      database.run(`PRAGMA page_size = ${pageSize}; CREATE TABLE other (a); CREATE TABLE t (a, b, c, d); BEGIN`);
      // Every length around those at which a row spills into one overflow page, and into two.
      const lengths = [0, pageSize, 2 * pageSize].flatMap((around) =>
        Array.from({ length: 120 }, (_, i) => Math.max(0, around - 100 + i)),
      );
      for (const [i, length] of [...lengths, ...Array<number>(3000).fill(9), 300_000].entries()) {
        const blob = Uint8Array.from({ length }, (_, at) => at * 7 + i);
        database.run('INSERT INTO t VALUES (?, ?, ?, NULL)', [(i - 5) * Math.abs(i - 5), `é${i}`, blob]);
      }
      database.run('DELETE FROM t WHERE rowid % 7 = 0; COMMIT');
      const expected = database.exec('SELECT * FROM t')[0].values;
      const rows = readTable(Buffer.from(database.export()), 't');
      database.close();
      assert.deepEqual(
        rows.map((row) => row.map((cell) => (cell instanceof Uint8Array ? new Uint8Array(cell) : cell))),
        expected,
      );
    });
  }
});

describe('graphDatabase', () => {
  it('holds symbols and edges that SQL can join', async () => {
    const symbol = (file: string, name: string): CodeSymbol => {
      const place = { line: 1, column: 1, startLine: 1, endLine: 2 };
      return { id: `${file}#${name}`, kind: 'function', name, file, signature: '', flags: 0, ...place };
    };
    const callers = Array.from({ length: 120 }, (_, i) => symbol("it's.ts", `f${i}`));
    const sites = [{ line: 2, column: 3 }];
    const edges = callers.map(
      ({ id }) => ({ kind: 'calls', from: id, to: 'b.ts#g', confidence: 'exact', sites }) as const,
    );
    const database = await openDatabase(ASSETS, await graphDatabase(ASSETS, [...callers, symbol('b.ts', 'g')], edges));
    const rows = database.exec('SELECT * FROM named_edges ORDER BY from_id')[0].values;
    database.close();
    assert.equal(rows.length, 120);
    assert.deepEqual(rows[0], ['calls', "it's.ts#f0", 'b.ts#g', 'exact', "it's.ts", '[[2,3]]']);
  });
});
