import assert from 'node:assert/strict';
import type { CodeSymbol } from '../../src/graph/model';
import { graphDatabase } from '../../src/store/tables';
import { ASSETS, openDatabase } from '../support/project';

const symbol = (file: string, name: string): CodeSymbol => {
  const place = { line: 1, column: 1, startLine: 1, endLine: 2 };
  return { id: `${file}#${name}`, kind: 'function', name, file, signature: '', flags: 0, ...place };
};

describe('graphDatabase', () => {
  it('holds symbols and edges that SQL can join', async () => {
    const callers = Array.from({ length: 120 }, (_, i) => symbol("it's.ts", `f${i}`));
    const sites = [{ line: 2, column: 3 }];
    const edges = callers.map(
      ({ id }) => ({ kind: 'calls', from: id, to: 'b.ts#g', confidence: 'exact', sites }) as const,
    );
    const database = await openDatabase(await graphDatabase(ASSETS, [...callers, symbol('b.ts', 'g')], edges));
    const rows = database.exec('SELECT * FROM named_edges ORDER BY from_id')[0].values;
    database.close();
    assert.equal(rows.length, 120);
    assert.deepEqual(rows[0], ['calls', "it's.ts#f0", 'b.ts#g', 'exact', "it's.ts", '[[2,3]]']);
  });

  it('finds the ends of an edge without a scan of all symbols', async () => {
    const database = await openDatabase(await graphDatabase(ASSETS, [symbol('a.ts', 'f')], []));
    const plan = database.exec('EXPLAIN QUERY PLAN SELECT * FROM named_edges')[0].values.map((row) => `${row[3]}`);
    database.close();
    const ends = plan.filter((step) => /^\w+ (source|target)\b/.test(step));
    assert.deepEqual(
      ends.map((step) => step.split(' ')[0]),
      Array(4).fill('SEARCH'),
    );
  });

  it('holds names of any script and length', async () => {
    const long = [3000, 3000, 3000, 16_384, 2_000_000].map((length) => 'x'.repeat(length));
    const names = ['', 'é', 'Ā', '🙂', ...long, 'last'];
    const symbols = names.map((name) => symbol('a.ts', name));
    const database = await openDatabase(await graphDatabase(ASSETS, symbols, []));
    const rows = database.exec('SELECT name FROM symbols ORDER BY position')[0].values;
    database.close();
    assert.ok(rows.length === names.length && rows.every(([name], index) => name === names[index]));
  });
});
