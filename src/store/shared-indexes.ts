// The indexes that a new work tree or clone can start from.
//
// An update equals a cold index whatever it starts from, so a workspace without a cache can load the index of another
// checkout, read all its own files, and parse and link only what differs. Which index it takes decides how long that
// takes, and never what it answers.
//
// The shared folder has one entry for each cache that was saved lately. An entry is a folder with two files:
// - The cache's database. A save never writes into an existing file (cache-file.ts), so this can be a hard link, which
//   takes no space while the cache exists and outlives a work tree that is removed.
// - A sample of the index's files with their hashes. It tells how near an entry is without loading the database.
//
// There is no lock. Each file is replaced in one step and the database has a checksum, so the worst that another process
// can cause is a sample that does not match its database, or an entry that is gone. Both cost only time.
import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { realPathOf, type Folders } from '../common/folders';
import { hashOf } from '../common/hash';
import { versionOf } from './cache-database';
import { CACHE_FILE } from './cache-file';
import { layoutOf } from './cache-folder';
import type { CacheLocation, StoredFile } from './stored-index';

export interface SharingLimits {
  /** An index of fewer files is quick to make, and is not shared. */
  minFiles: number;
  maxEntries: number;
  maxBytes: number;
}

const DEFAULT_LIMITS: SharingLimits = { minFiles: 100, maxEntries: 16, maxBytes: 2 ** 30 };
const SAMPLE_FILE = 'sample.json';
const SAMPLE_SIZE = 64;
/** With fewer of its files unchanged, to update an index costs about as much as to make a new one. */
const LEAST_UNCHANGED_SHARE = 0.5;
const ENTRY_NAME = /^[0-9a-f]{16}$/;
/** The permission bits that let a folder's group or anyone else write to it. */
const WRITABLE_BY_OTHERS = 0o022;

interface Sample {
  /** Links are only good for the code that made them, and for the same arrangement of folders. */
  compatibility: string;
  fileCount: number;
  hashes: [path: string, hash: string][];
}

export interface SharingOptions {
  sharedFolder: string;
  sharingLimits?: Partial<SharingLimits>;
}

/** The shared folder, as one workspace uses it. */
export class SharedIndexes {
  private readonly folder: string;
  private readonly limits: SharingLimits;

  constructor(
    { sharedFolder, sharingLimits }: SharingOptions,
    private readonly cache: CacheLocation,
    private readonly folders: Folders,
  ) {
    this.folder = path.resolve(sharedFolder);
    this.limits = { ...DEFAULT_LIMITS, ...sharingLimits };
  }

  /**
   * The entries that are worth starting from, the one with the most unchanged files first. Each is a cache folder.
   * @param hashOfFile The hash of the text that the workspace has at a path.
   */
  nearest(hashOfFile: (path: string) => string | undefined): string[] {
    const compatibility = this.compatibility();
    const ranked = this.entries().flatMap(({ folder }) => {
      try {
        const sample = JSON.parse(fs.readFileSync(path.join(folder, SAMPLE_FILE), 'utf8')) as Sample;
        if (sample.compatibility !== compatibility) return [];
        const share = sample.hashes.filter(([file, hash]) => hashOfFile(file) === hash).length / sample.hashes.length;
        return share >= LEAST_UNCHANGED_SHARE ? { folder, unchanged: share * sample.fileCount } : [];
      } catch {
        // The sample is damaged, or the entry is being made or removed.
        return [];
      }
    });
    return ranked.sort((a, b) => b.unchanged - a.unchanged).map(({ folder }) => folder);
  }

  /** Offers the cache that was just saved with these files, and removes the entries that are past the limits. */
  async publish(files: readonly Pick<StoredFile, 'path' | 'hash'>[]): Promise<void> {
    const database = path.join(this.cache.cacheFolder, CACHE_FILE);
    if (files.length < this.limits.minFiles || fs.statSync(database).size > this.limits.maxBytes) return;
    if (this.isInWorkspace()) return;
    fs.mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    if (!this.isPrivate()) return;

    const entry = path.join(this.folder, hashOf(path.resolve(this.cache.cacheFolder)).slice(0, 16));
    const step = Math.ceil(files.length / SAMPLE_SIZE);
    const sample: Sample = {
      compatibility: this.compatibility(),
      fileCount: files.length,
      hashes: files.filter((_, index) => index % step === 0).map((file) => [file.path, file.hash]),
    };
    // The entry is made under a name of its own, so one that a killed process leaves behind is evicted like any other.
    const draft = path.join(this.folder, randomBytes(8).toString('hex'));
    try {
      fs.mkdirSync(draft, { mode: 0o700 });
      const copy = path.join(draft, CACHE_FILE);
      // A hard link cannot cross file systems, and some have none.
      await fs.promises.link(database, copy).catch(() => fs.promises.copyFile(database, copy));
      fs.writeFileSync(path.join(draft, SAMPLE_FILE), JSON.stringify(sample));
      fs.mkdirSync(entry, { recursive: true, mode: 0o700 });
      for (const name of [CACHE_FILE, SAMPLE_FILE]) fs.renameSync(path.join(draft, name), path.join(entry, name));
    } finally {
      fs.rmSync(draft, { recursive: true, force: true });
    }
    this.evict(entry);
  }

  /** Keeps `latest`, and as many of the newest other entries as the limits allow. */
  private evict(latest: string): void {
    const all = this.entries();
    const inOrder = [
      ...all.filter(({ folder }) => folder === latest),
      ...all.filter(({ folder }) => folder !== latest),
    ];
    let bytes = 0;
    for (const [index, { folder }] of inOrder.entries()) {
      bytes += fs.statSync(path.join(folder, CACHE_FILE), { throwIfNoEntry: false })?.size ?? 0;
      if (index >= this.limits.maxEntries || bytes > this.limits.maxBytes)
        fs.rmSync(folder, { recursive: true, force: true });
    }
  }

  /** The newest first. */
  private entries(): { folder: string; savedAt: number }[] {
    if (this.isInWorkspace() || !this.isPrivate()) return [];
    return fs
      .readdirSync(this.folder, { withFileTypes: true })
      .flatMap((each) => (each.isDirectory() && ENTRY_NAME.test(each.name) ? path.join(this.folder, each.name) : []))
      .map((folder) => ({ folder, savedAt: fs.statSync(folder, { throwIfNoEntry: false })?.mtimeMs ?? 0 }))
      .sort((a, b) => b.savedAt - a.savedAt);
  }

  private compatibility(): string {
    return hashOf(versionOf(this.cache.assetsFolder), layoutOf(this.folders));
  }

  /** There it would put other projects' indexes into a repository, and a repository could bring entries of its own. */
  private isInWorkspace(): boolean {
    const { folder, folders } = this;
    let existing = folder;
    while (!fs.existsSync(existing) && existing !== path.dirname(existing)) existing = path.dirname(existing);
    return folders.pathOf(folder) !== undefined || folders.pathOfReal(realPathOf(existing)) !== undefined;
  }

  /** An index is trusted as it is loaded, so no other user may be able to put one there. Windows has neither ids nor modes. */
  private isPrivate(): boolean {
    const stats = fs.existsSync(this.folder) ? fs.statSync(this.folder) : undefined;
    if (!stats?.isDirectory()) return false;
    return !process.getuid || (stats.uid === process.getuid() && !(stats.mode & WRITABLE_BY_OTHERS));
  }
}
