import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import type { Extract } from '../../src/indexing/sources';
import { CACHE_FILE } from '../../src/store/cache-file';
import { CacheSaver } from '../../src/store/saver';
import type { SharingLimits } from '../../src/store/shared-indexes';
import { UnparsableError } from '../../src/syntax/limits';
import { describeIndex } from '../support/describe-index';
import { ASSETS, inProcessJobs, parseFiles, temporaryFolder, TestProject, type Files } from '../support/project';

const filler = (count: number, name = 'util') =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [`${name}/f${n}.py`, `def ${name}${n}(): pass\n`]));

const SHOP = {
  ...filler(20),
  ...parseFiles(`
    -- tsconfig.json --
    { "compilerOptions": { "paths": { "@price": ["./old.ts"] } } }
    -- package.json --
    { "dependencies": { "express": "4" } }
    -- old.ts --
    export function price() {}
    -- new.ts --
    export function price() {}
    -- bus.ts --
    export class Bus { on(key: string, handler: () => void) {} emit(key: string) {} }
    -- cart.ts --
    import express from 'express';
    import { price } from '@price';
    import { Bus } from './bus';
    export function pay(bus: Bus) { price(); bus.emit('paid'); }
    export function ship() {}
    new Bus().on('paid', ship);
    express().get('/pay', pay);
    -- shelf.py --
    class Shelf:
        def save(self): pass
    class Bin:
        def save(self): pass
    def store(place): place.save()
    -- clerk.py --
    from shelf import *
    def work(): store(Shelf())
  `),
};
const BUS_RULES = [
  { call: 'bus.ts#Bus.on', handles: { key: 'arg0', handler: 'arg1' } },
  { call: 'bus.ts#Bus.emit', sends: { key: 'arg0' } },
];
const settings = (value: object) => ({ '.blast-radius.json': JSON.stringify(value) });
const without = (...paths: string[]) =>
  Object.fromEntries(Object.entries(SHOP).filter(([key]) => !paths.includes(key)));

/** Checkouts that use one shared folder. */
class Machine {
  readonly sharedFolder = path.join(temporaryFolder(), 'shared');

  constructor(readonly limits: Partial<SharingLimits> = {}) {}

  /** Indexes a new checkout, and saves and shares its index as the engine does. */
  async index(files: Files, options: (root: string) => object = () => ({})) {
    const project = new TestProject(files);
    const indexer = project.newIndexer({
      sharedFolder: this.sharedFolder,
      sharingLimits: { minFiles: 1, ...this.limits },
      onStartedFrom: (folder) => saver.startFrom(folder),
      ...options(project.root),
    });
    const saver: CacheSaver = new CacheSaver(indexer.cache);
    const snapshot = await indexer.refresh();
    const stored = indexer.takeUnstored()!;
    await saver.save(stored);
    await indexer.share(stored);
    return { project, snapshot, parsed: indexer.parsed, cacheFile: path.join(indexer.cache.cacheFolder, CACHE_FILE) };
  }

  entries(): string[] {
    return fs.readdirSync(this.sharedFolder).map((name) => path.join(this.sharedFolder, name));
  }
}

describe("an index that starts from another checkout's", () => {
  const VARIANTS: Record<string, [files: Files, parsed: number]> = {
    'nothing differs': [SHOP, 0],
    'a call in untyped code differs': [{ ...SHOP, 'clerk.py': 'from shelf import *\ndef work(): store(Bin())\n' }, 1],
    'an export differs': [{ ...SHOP, 'old.ts': 'export function cost() {}' }, 1],
    'a file is missing': [without('old.ts', 'shelf.py'), 2],
    'a file is binary': [{ ...SHOP, 'old.ts': Uint8Array.of(0, 1, 0, 0) }, 1],
    'a tsconfig differs': [{ ...SHOP, 'tsconfig.json': SHOP['tsconfig.json'].toString().replace('old', 'new') }, 0],
    'the manifests are missing': [without('tsconfig.json', 'package.json'), 0],
    'files are excluded': [{ ...SHOP, ...settings({ exclude: ['old.ts'] }) }, 1],
    'other files are tests': [{ ...SHOP, ...settings({ testFiles: ['clerk.py'] }) }, 0],
    'a framework is described': [
      { ...SHOP, ...settings({ frameworks: [{ name: 'bus', channel: 'event', rules: BUS_RULES }] }) },
      0,
    ],
  };
  for (const [name, [variant, mostParsed]] of Object.entries(VARIANTS)) {
    it(`equals a cold one where ${name}, in both directions and after a restart`, async () => {
      for (const [first, second] of [
        [SHOP, variant],
        [variant, SHOP],
      ]) {
        const machine = new Machine();
        const other = await machine.index(first);
        fs.rmSync(other.project.root, { recursive: true });
        fs.rmSync(other.cacheFile);
        const { project, snapshot, parsed } = await machine.index(second);
        const cold = describeIndex(await project.snapshot());
        assert.ok(parsed <= mostParsed, `${parsed} files were parsed`);
        assert.deepEqual(describeIndex(snapshot), cold);
        const restarted = project.newIndexer();
        assert.deepEqual(describeIndex(await restarted.refresh()), cold);
        assert.deepEqual([restarted.parsed, project.log], [0, []]);
      }
    });
  }

  it("keeps nothing of the other checkout in its cache, and leaves the other's as it was", async () => {
    const machine = new Machine();
    const other = await machine.index({ ...SHOP, ...filler(8, 'confidential') });
    const before = fs.readFileSync(other.cacheFile);
    const { cacheFile, parsed } = await machine.index(SHOP);
    assert.equal(parsed, 0);
    assert.ok(before.includes('confidential') && !fs.readFileSync(cacheFile).includes('confidential'));
    assert.ok(before.equals(fs.readFileSync(other.cacheFile)));
  });

  it('parses a file that the other checkout gave up on', async () => {
    const machine = new Machine();
    const extract: Extract = (file, text) =>
      file === 'old.ts'
        ? Promise.reject(new UnparsableError('it takes too long'))
        : inProcessJobs.run('extract', file, text);
    const other = await machine.index(SHOP, () => ({ extract }));
    const { snapshot, parsed } = await machine.index(SHOP);
    assert.deepEqual([other.snapshot.skipped.length, snapshot.skipped.length, parsed], [1, 0, 1]);
  });

  it('takes the nearest, and none that has little in common', async () => {
    const machine = new Machine();
    await machine.index(filler(30));
    await machine.index(filler(20));
    assert.equal((await machine.index(filler(31))).parsed, 1);
    assert.equal((await machine.index({ ...filler(5), ...filler(5, 'other') })).parsed, 10);
  });

  it('takes none that was made with other folders', async () => {
    const machine = new Machine();
    await machine.index(filler(5), () => ({ otherFolders: [temporaryFolder()] }));
    assert.equal((await machine.index(filler(5))).parsed, 5);
  });
});

describe('the shared folder', () => {
  const flip = (file: string) => {
    const bytes = fs.readFileSync(file);
    fs.writeFileSync(file, bytes.with(5000, bytes[5000] ^ 1));
  };
  const DAMAGE: Record<string, (entry: string) => void> = {
    'a database with a changed byte': (entry) => flip(path.join(entry, CACHE_FILE)),
    'a missing database': (entry) => fs.rmSync(path.join(entry, CACHE_FILE)),
    'a sample that is cut short': (entry) => fs.truncateSync(path.join(entry, 'sample.json'), 20),
    'a sample of another shape': (entry) => fs.writeFileSync(path.join(entry, 'sample.json'), 'null'),
    'a file in its place': (entry) => {
      fs.rmSync(path.dirname(entry), { recursive: true });
      fs.writeFileSync(path.dirname(entry), '');
    },
    ...(process.getuid && { 'the right of others to write': (entry) => fs.chmodSync(path.dirname(entry), 0o777) }),
  };
  for (const [name, damage] of Object.entries(DAMAGE)) {
    it(`is passed over in silence with ${name}`, async () => {
      const machine = new Machine();
      await machine.index(filler(5));
      damage(machine.entries()[0]);
      const { project, snapshot, parsed } = await machine.index(filler(5));
      assert.deepEqual([parsed, project.log], [5, []]);
      assert.deepEqual(describeIndex(snapshot), describeIndex(await project.snapshot()));
    });
  }

  it('keeps the latest entries that fit its limits, and no small index', async () => {
    const machine = new Machine({ maxEntries: 3, minFiles: 4 });
    for (const name of ['a', 'b', 'c', 'd']) await machine.index(filler(5, name));
    const { cacheFile } = await machine.index(filler(1, 'small'));
    assert.equal(machine.entries().length, 3);
    assert.equal((await machine.index(filler(1, 'small'))).parsed, 1);
    machine.limits.maxBytes = 1.5 * fs.statSync(cacheFile).size;
    await machine.index(filler(5, 'e'));
    assert.equal(machine.entries().length, 1);
    assert.equal((await machine.index(filler(5, 'e'))).parsed, 0);
  });

  it('is not made inside the workspace', async () => {
    const inside = (root: string) => ({ sharedFolder: path.join(root, '.cache/shared') });
    const { project } = await new Machine().index(filler(5), inside);
    assert.deepEqual(fs.readdirSync(project.root), ['util']);
  });
});

describe('commands in several checkouts', () => {
  const FILES = { ...SHOP, ...filler(100) };
  const commandsWith = (home: string) => {
    const env = { ...process.env, XDG_CACHE_HOME: home };
    const run = async ({ root }: TestProject, ...args: string[]) => {
      const argv = [path.join(ASSETS, 'cli.js'), ...args, '--root', root];
      const { stdout, stderr } = await promisify(execFile)(process.execPath, argv, { env });
      assert.equal(stderr, '');
      return stdout;
    };
    const parsed = async (project: TestProject, ...args: string[]) =>
      JSON.parse(await run(project, 'index', '--json', ...args)).parsed;
    return { run, parsed, shared: path.join(home, 'blast-radius/shared') };
  };

  it('share an index through a copy of the shared folder, but not with --cache or --rebuild', async () => {
    const here = commandsWith(temporaryFolder());
    const all = await here.parsed(new TestProject(FILES), '--cache', temporaryFolder());
    assert.ok(all > 100 && !fs.existsSync(here.shared));
    assert.equal(await here.parsed(new TestProject(FILES)), all);

    const there = commandsWith(temporaryFolder());
    fs.cpSync(here.shared, there.shared, { recursive: true });
    assert.equal(await there.parsed(new TestProject(FILES)), 0);
    assert.equal(await there.parsed(new TestProject(FILES), '--cache', temporaryFolder()), all);
    assert.equal(await there.parsed(new TestProject(FILES), '--rebuild'), all);
  });

  it('give the answers of cold indexes when they run at once', async () => {
    const { run, parsed, shared } = commandsWith(temporaryFolder());
    await parsed(new TestProject(FILES));
    const [a, b] = ['a', 'b'].map((name) => new TestProject({ ...FILES, 'old.ts': `export function ${name}() {}` }));
    const exported = (project: TestProject, ...args: string[]) => run(project, 'export', '--format=jsonl', ...args);
    const together = await Promise.all([a, a, b].map((project) => exported(project)));
    const cold = await Promise.all([a, b].map((project) => exported(project, '--cache', temporaryFolder())));
    assert.deepEqual(together, [cold[0], cold[0], cold[1]]);
    assert.equal(fs.readdirSync(shared).length, 3);
  });
});
