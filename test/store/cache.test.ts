import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { loadIndex } from '../../src/store/cache-database';
import { CACHE_FILE, readCacheFile, writeCacheFile } from '../../src/store/cache-file';
import { CacheSaver } from '../../src/store/saver';
import type { StoredFile } from '../../src/store/stored-index';
import { ASSETS, openDatabase, temporaryFolder, TestProject, type Files } from '../support/project';

const blob = (length: number, seed: number) => Uint8Array.from({ length }, (_, at) => at * 7 + seed);
const fileOf = (name: string, length: number): StoredFile => {
  const blobs = { facts: blob(length, 1), lookups: blob(length * 4, 2), links: Buffer.alloc(0) };
  return { path: name, hash: `hash of ${name}`, revision: `r${length}`, summary: { length }, ...blobs };
};
const newLocation = () => ({ cacheFolder: temporaryFolder(), assetsFolder: ASSETS });

async function rowsIn(cacheFolder: string, sql: string) {
  const database = await openDatabase(fs.readFileSync(path.join(cacheFolder, CACHE_FILE)));
  const rows = database.exec(sql)[0]?.values.map(String) ?? [];
  database.close();
  return rows;
}

async function storedIndexOf(files: Files) {
  const indexer = new TestProject(files).newIndexer();
  await indexer.refresh();
  return indexer.takeUnstored()!;
}

describe('the cache file', () => {
  async function smallDatabase() {
    const database = await openDatabase();
    const bytes = database.run('PRAGMA page_size = 512; CREATE TABLE t (a); INSERT INTO t VALUES (1)').export();
    database.close();
    return bytes;
  }

  it('is refused with any byte changed, cut at any length, or with a byte added', async () => {
    const folder = temporaryFolder();
    writeCacheFile(folder, await smallDatabase());
    const bytes = readCacheFile(folder)!;
    for (let at = 0; at < bytes.length; at++) {
      const longer = Buffer.concat([bytes, bytes.subarray(at)]);
      for (const damaged of [bytes.with(at, bytes[at] ^ (1 << (at % 8))), bytes.subarray(0, at), longer]) {
        fs.writeFileSync(path.join(folder, CACHE_FILE), damaged);
        assert.throws(() => readCacheFile(folder), /^Error: is (damaged|of another version)$/);
      }
    }
  });

  it('is of another version if it is a database without a checksum', async () => {
    const folder = temporaryFolder();
    fs.writeFileSync(path.join(folder, CACHE_FILE), await smallDatabase());
    assert.throws(() => readCacheFile(folder), /^Error: is of another version$/);
  });

  it("is sound to Python's sqlite3, ends with its last page, and is refused once that has written to it", async function () {
    const location = newLocation();
    const index = await storedIndexOf({ 'a.py': 'def a(): a()' });
    const saver = new CacheSaver(location);
    // Room is made for far more than comes.
    saver.prepare(index.files[0], 1_000_001);
    await saver.save(index);
    const script = `import os, sqlite3, sys
database = sqlite3.connect(sys.argv[1])
one = lambda sql: database.execute(sql).fetchone()[0]
print(one('PRAGMA integrity_check'), one('PRAGMA page_count') * one('PRAGMA page_size') == os.path.getsize(sys.argv[1]))
print(one('SELECT to_id FROM named_edges'), one('SELECT DISTINCT typeof(key) FROM symbols'))
database.execute('DELETE FROM edges')
database.commit()`;
    const file = path.join(location.cacheFolder, CACHE_FILE);
    const python = spawnSync('python3', ['-c', script, file], { encoding: 'utf8' });
    if (python.error) this.skip();
    assert.deepEqual([python.stdout.trim().split(/\s+/), python.stderr], [['ok', 'True', 'a.py#a', 'integer'], '']);
    await assert.rejects(loadIndex(location), /^Error: is damaged$/);
  });
});

for (const isLongLived of [false, true]) {
  describe(`a save ${isLongLived ? 'in the store thread' : 'in the calling thread'}`, () => {
    it('gives back blobs of any length, and any manifest', async () => {
      const location = newLocation();
      const files = [0, 1, 7, 8, 9, 400_000, 3].map((length) => fileOf(`é${length}`, length));
      const index = { manifest: { half: '\ud800', zero: '\0' }, files };
      await new CacheSaver({ ...location, isLongLived }).save(index);
      assert.deepEqual(await loadIndex(location), index);
    });

    it('replaces what another process saved, and shrinks with the index', async () => {
      const location = newLocation();
      const size = () => fs.statSync(path.join(location.cacheFolder, CACHE_FILE)).size;
      const before = [fileOf('same', 3), fileOf('changed', 4), fileOf('gone', 400_000)];
      await new CacheSaver(location).save({ manifest: 1, files: before });
      const sizeBefore = size();
      const index = { manifest: 2, files: [fileOf('same', 3), fileOf('changed', 5), fileOf('new', 6)] };
      await new CacheSaver({ ...location, isLongLived }).save(index);
      assert.deepEqual(await loadIndex(location), index);
      assert.ok(size() < sizeBefore / 4);
    });

    it('says why it failed', async () => {
      const cacheFolder = path.join(temporaryFolder(), 'file');
      fs.writeFileSync(cacheFolder, '');
      const saver = new CacheSaver({ cacheFolder, assetsFolder: ASSETS, isLongLived });
      await assert.rejects(saver.save({ manifest: 0, files: [] }), /EEXIST/);
    });
  });
}

describe("the cache's edges", () => {
  it('start at the inherited member that implements an interface, as in an export', async () => {
    const location = newLocation();
    await new CacheSaver(location).save(
      await storedIndexOf({
        'base.ts': 'export class Base { run() {} }',
        'sub.ts':
          "import { Base } from './base'; interface Job { run(): void } class Sub extends Base implements Job {}",
      }),
    );
    const sql = "SELECT from_id, to_id, file FROM named_edges WHERE kind = 'overrides'";
    assert.deepEqual(await rowsIn(location.cacheFolder, sql), ['base.ts#Base.run,sub.ts#Job.run,sub.ts']);
  });
});

describe('a prepared save', () => {
  it('holds the last version of each file, whatever was prepared', async () => {
    const location = newLocation();
    const saver = new CacheSaver(location);
    const old = await storedIndexOf({ 'a.ts': 'function old() { old(); }', 'gone.ts': 'function gone() {}' });
    for (const file of old.files) saver.prepare(file, 0);
    await saver.save(await storedIndexOf({ 'a.ts': 'function größe() {\n  größe();\n}' }));
    const rows = (sql: string) => rowsIn(location.cacheFolder, sql);
    assert.deepEqual(await rows('SELECT id, kind, name, line, start_line, end_line FROM symbols WHERE position'), [
      'a.ts#größe,function,größe,1,1,3',
    ]);
    assert.deepEqual(await rows('SELECT * FROM named_edges'), ['calls,a.ts#größe,a.ts#größe,exact,a.ts,[[2,3]]']);
    assert.deepEqual(await rows('SELECT count(*) FROM edges'), ['1']);
  });
});
