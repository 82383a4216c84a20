import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { OpenIndex, type CacheLocation, type StoredFile } from '../../src/store/cache-file';
import { CACHE_FILE } from '../../src/store/cache-layout';
import { writeCacheFile } from '../../src/store/cache-writer';
import { LocalTables, ThreadTables } from '../../src/store/table-makers';
import { ASSETS, openDatabase, temporaryFolder, TestProject } from '../support/project';

const blob = (length: number, seed: number) => Uint8Array.from({ length }, (_, at) => at * 7 + seed);
const fileOf = (name: string, length: number): StoredFile => {
  const blobs = { facts: blob(length, 1), lookups: blob(length * 4, 2), links: blob(length + 1, 3) };
  return { path: name, hash: `hash of ${name}`, revision: 'r', ...blobs };
};
const plain = ({ facts, lookups, links, ...rest }: StoredFile) => {
  return { ...rest, facts: new Uint8Array(facts), lookups: new Uint8Array(lookups), links: new Uint8Array(links) };
};

async function saved(files: StoredFile[]) {
  const location = { cacheFolder: temporaryFolder(), assetsFolder: ASSETS };
  await writeCacheFile(location, blob(16, 0), { files, manifest: { half: '\ud800' } });
  return { location, file: path.join(location.cacheFolder, CACHE_FILE) };
}

function loadIndex(location: CacheLocation) {
  const index = OpenIndex.open(location)!;
  index.readRest();
  if (index.fault) throw index.fault;
  return index;
}

describe('the cache file', () => {
  it('gives back blobs of any length, each where words can be read', async () => {
    const files = [0, 1, 7, 8, 9, 400_000, 3].map((length) => fileOf(`é${length}`, length));
    const index = loadIndex((await saved(files)).location);
    assert.deepEqual([index.manifest, index.files.map(plain)], [{ half: '\ud800' }, files]);
    for (const { facts, lookups, links } of index.files) {
      assert.deepEqual([facts.byteOffset % 8, lookups.byteOffset % 8, links.byteOffset % 8], [0, 0, 0]);
    }
  });

  it('is refused with any byte changed, and cut at any length', async () => {
    const { location, file } = await saved([fileOf('a', 3), fileOf('b', 5)]);
    const bytes = fs.readFileSync(file);
    for (let at = 0; at < bytes.length; at++) {
      for (const damaged of [bytes.with(at, bytes[at] ^ (1 << (at % 8))), bytes.subarray(0, at)]) {
        fs.writeFileSync(file, damaged);
        assert.throws(() => loadIndex(location), /^Error: is damaged$/);
      }
    }
  });

  it('reads no facts until some are asked for', async () => {
    const { location, file } = await saved([fileOf('a', 3)]);
    const index = OpenIndex.open(location)!;
    fs.truncateSync(file, 0);
    assert.deepEqual([index.files[0].links, index.fault], [fileOf('a', 3).links, undefined]);
    assert.throws(() => index.files[0].facts, /is damaged/);
  });

  it('reads the facts of the version that was opened, though another has replaced it', async () => {
    const { location } = await saved([fileOf('a', 3)]);
    const index = OpenIndex.open(location)!;
    await writeCacheFile(location, blob(64, 0), { files: [fileOf('b', 90)], manifest: 0 });
    assert.deepEqual(index.files.map(plain), [fileOf('a', 3)]);
  });
});

for (const Tables of [LocalTables, ThreadTables]) {
  describe(Tables.name, () => {
    it('holds the last version of each file, whatever was put before', async () => {
      const project = new TestProject({ 'a.ts': 'function old() {}', 'gone.ts': 'function gone() {}' });
      const indexer = project.newIndexer();
      await indexer.refresh();
      const tables = new Tables(project.options);
      for (const file of indexer.takeUnstored()!.files) tables.put(file);
      project.write({ 'a.ts': 'function größe() {\n  größe();\n}' });
      project.remove('gone.ts');
      indexer.invalidate();
      await indexer.refresh();
      const database = await openDatabase(await tables.export(indexer.takeUnstored()!.files));
      await tables.end();
      const rows = (sql: string) => database.exec(sql)[0].values.map(String);
      assert.deepEqual(rows('SELECT id, kind, name, line, start_line, end_line FROM symbols WHERE position'), [
        'a.ts#größe,function,größe,1,1,3',
      ]);
      assert.deepEqual(rows('SELECT * FROM named_edges'), ['calls,a.ts#größe,a.ts#größe,exact,a.ts,[[2,3]]']);
      database.close();
    });
  });
}
