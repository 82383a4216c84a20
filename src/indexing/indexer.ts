// Keeps an index in step with the workspace. A cold index and an update take the same steps, from an empty index, from
// the cache, from another checkout's cache (store/shared-indexes.ts), or from the index in memory:
//
// 1. Scan (scan/): list the files, each with a stamp of its size and times. Only reported paths are looked at again.
// 2. Read (sources.ts): a file whose stamp changed is read and hashed, and parsed if its hash changed too.
// 3. Compare (project.ts): a file's new facts against its old ones tell which lookups may now have another answer.
// 4. Link (linked-project.ts): link the changed files, and every file that made one of those lookups.
//
// The result is a snapshot, which is all that questions see. The indexer saves nothing by itself: the engine takes the
// index with `takeUnstored` and hands it to the store. Each step keeps what it has finished, so a cancelled update resumes.
import { isDeepStrictEqual } from 'node:util';
import { remember } from '../common/collections';
import { messageOf, UserError } from '../common/errors';
import { isFolder, mountFolders, type Folders } from '../common/folders';
import { hashOf } from '../common/hash';
import { loadIndex } from '../store/cache-database';
import { CacheFault } from '../store/cache-file';
import { cacheFolderFor } from '../store/cache-folder';
import { SharedIndexes, type SharingOptions } from '../store/shared-indexes';
import type { CacheLocation, StoredFile, StoredIndex } from '../store/stored-index';
import type { LinkThreadLimits } from './link-threads';
import { LinkedProject, type LinkOptions } from './linked-project';
import { isInstalled } from './scan/list-files';
import { PartialIndex } from './partial-index';
import { Project } from './project';
import { ProjectSnapshot } from './project-snapshot';
import { packIndex, storedFile, unpackIndex, type SavedIndex } from './saved-index';
import { rescan, type Rescan, type Scan, type ScanOptions } from './scan/scan';
import { rulesOf, selectFiles, settingsPathsOf, type Rules, type Selection } from './scan/selection';
import { contentOfBytes, readContent, type Content } from './scan/source-text';
import { updateSources, type Extract } from './sources';
import { TextCache } from './text-cache';

/** An update of more files than this is saved while it is linked, and is saved even if only their stamps changed. */
const MANY_FILES = 50;
/** A save writes the whole cache. Until this share of the files has changed, updating at the next start costs less. */
const WORTH_SAVING = 0.01;

export interface IndexerOptions
  extends
    Omit<ScanOptions, 'folders'>,
    CacheLocation,
    Partial<SharingOptions>,
    Pick<LinkOptions, 'generationBytes' | 'newLinker'> {
  root: string;
  otherFolders?: readonly string[];
  exclude?: readonly string[];
  /** Its answers matter more than how soon the cache is saved. */
  isLongLived?: boolean;
  extract: Extract;
  linkThreads?: Partial<LinkThreadLimits>;
  onProgress(phase: 'finding' | 'parsing' | 'linking', done: number, total: number): void;
  onLog(message: string): void;
  /** All files are about to be parsed. */
  onColdStart?(): void;
  /** There is no cache, and the index starts from the one in this folder. */
  onStartedFrom?(cacheFolder: string): void;
  /** Hears of each file of a large update as soon as it could be saved, and of the size of all files' facts. */
  onLinked?(file: StoredFile, factsBytes: number): void;
}

/** The workspace is the files on disk, overlaid by the editor's unsaved texts. One `refresh` runs at a time. */
export class Indexer {
  readonly folders: Folders;
  /** Where the cache of this set of folders is. */
  readonly cache: CacheLocation;
  private readonly shared: SharedIndexes | undefined;
  private index: SavedIndex | undefined;
  private snapshot: ProjectSnapshot | undefined;
  private scan: Scan = { stamps: new Map(), refused: new Map() };
  private rules: Rules | undefined;
  private selection: Selection | undefined;
  private readonly texts = new TextCache();
  private readonly unsaved = new Map<string, Content>();
  /** Files and folders to look at again. The empty path stands for all. */
  private reported = new Set(['']);
  /** How many files the last update parsed. */
  parsed = 0;
  private isAheadOfCache = false;
  /** The index was started from another checkout's, and has not been saved since. */
  private isBorrowed = false;
  private readonly linkedSinceSave = new Set<string>();

  constructor(private readonly options: IndexerOptions) {
    this.folders = mountFolders(options.root, options.otherFolders);
    this.cache = { assetsFolder: options.assetsFolder, cacheFolder: cacheFolderFor(options.cacheFolder, this.folders) };
    const { sharedFolder, sharingLimits } = options;
    if (sharedFolder) this.shared = new SharedIndexes({ sharedFolder, sharingLimits }, this.cache, this.folders);
    for (const { file, reason } of [...this.folders.nested, ...this.folders.leftOut])
      options.onLog(`The folder ${file} ${reason}.`);
  }

  invalidate(paths: readonly string[] = ['']): void {
    for (const path of paths) {
      const file = this.folders.pathOf(path);
      if (file !== undefined && !isInstalled(this.folders.withinFolder(file))) this.reported.add(file);
    }
  }

  setUnsaved(path: string, text: string | undefined): void {
    const file = this.folders.pathOf(path);
    if (file === undefined) return;
    if (text !== undefined) this.unsaved.set(file, contentOfBytes(Buffer.from(text)));
    else if (!this.unsaved.delete(file)) return;
    this.reported.add(file);
  }

  /** Forgets the index and the cache. */
  reset(): void {
    this.index = this.emptyIndex();
    this.snapshot = this.rules = undefined;
    this.isAheadOfCache = true;
    this.invalidate();
  }

  /** Updates the index, if anything was reported. After a rejection, the next call resumes the update. */
  async refresh(signal?: AbortSignal): Promise<ProjectSnapshot> {
    if (this.snapshot && !this.reported.size) return this.snapshot;
    const { reported, snapshot: previous } = this;
    this.reported = new Set();
    this.snapshot = undefined;
    try {
      return (this.snapshot = await this.update(reported, previous, signal));
    } catch (error) {
      for (const path of reported) this.reported.add(path);
      throw error;
    }
  }

  /** A new, empty partial index. Undefined if the index is whole, or its files are not listed yet. */
  partialIndex(extract: Extract, signal: AbortSignal): PartialIndex | undefined {
    const { rules, selection, read } = this;
    if (this.snapshot || !rules || !selection) return undefined;
    return new PartialIndex({ rules, selection, read, extract, signal });
  }

  /** For a pause between questions. It is to be aborted before the next one. */
  async prepareForEdits(signal: AbortSignal): Promise<void> {
    if (this.snapshot) await this.index!.linked.prepareForEdits(signal);
  }

  /** Releases decoded facts that have gone unused. It is safe here, as no linker outlives a question. */
  endQuestion(): void {
    this.index?.linked.project.decoded.ageIfDue(this.options.generationBytes);
  }

  get isWorthSaving(): boolean {
    return (
      this.isBorrowed ||
      this.linkedSinceSave.size > MANY_FILES ||
      this.linkedSinceSave.size >= WORTH_SAVING * (this.index?.linked.links.size ?? 0)
    );
  }

  /** The index for the cache, if it is whole and has changed since the last call. */
  takeUnstored(): StoredIndex | undefined {
    if (!this.isAheadOfCache || !this.snapshot) return undefined;
    this.isAheadOfCache = this.isBorrowed = false;
    this.linkedSinceSave.clear();
    return packIndex(this.index!);
  }

  /** Offers an index that has just been saved to other checkouts. A failure only makes their first start slower. */
  async share({ files }: StoredIndex): Promise<void> {
    await this.shared?.publish(files).catch(() => undefined);
  }

  private async update(
    reported: ReadonlySet<string>,
    previous: ProjectSnapshot | undefined,
    signal: AbortSignal | undefined,
  ): Promise<ProjectSnapshot> {
    const { folders } = this;
    const { extract, onProgress, onLog } = this.options;
    if (!isFolder(folders.root)) throw new UserError(`${folders.root} is not a folder.`);
    if (reported.has('')) onProgress('finding', 0, 0);
    // The cache is read while git lists the files.
    const scanning = rescan({ ...this.options, folders }, this.scan, reported);
    const [scanned, index] = await Promise.all([scanning, this.openIndex(scanning)]);
    const { scan, inspected, isListedAnew, isSame } = scanned;
    if (isListedAnew) this.selection = undefined;
    if (scan !== this.scan && !isSame) this.texts.clear();
    for (const path of reported) this.texts.forget(path);
    for (const top of folders.others) {
      const reason = scan.refused.get(top);
      if (reason && reason !== this.scan.refused.get(top)) onLog(`${top} is left out: ${reason}.`);
    }
    this.scan = scan;
    // A file without a usable stamp is read again whenever the scan has looked at it.
    index.verified.forEach((known, path) => {
      const stamp = scan.stamps.get(path);
      const mayDiffer = known ? stamp !== known : stamp === undefined || inspected(path);
      if (mayDiffer || reported.has(path)) index.verified.delete(path);
    });
    const hasNewRules = await this.readRules(index);

    const rules = this.rules!;
    this.parsed = await this.readFiles(index, rules, signal);
    const linked = await this.linkFiles(index.linked, rules, signal);
    if (linked || this.parsed) this.isAheadOfCache = true;
    for (const path of index.linked.project.state.textHashes.keys()) this.verify(index, path);
    if (previous && isSame && !hasNewRules && !linked && !this.parsed) return previous;

    const unsaved = [...this.unsaved.keys()].filter((path) => scan.stamps.has(path)).sort();
    const parts = { rules, extract, unsaved, linked: index.linked, refused: scan.refused, read: this.read };
    return new ProjectSnapshot({ ...parts, selection: this.selection!, texts: this.texts });
  }

  /** Reads the settings files. Returns whether the settings changed. */
  private async readRules(index: SavedIndex): Promise<boolean> {
    const files = new Map(settingsPathsOf(this.folders).map((path) => [path, this.read(path)]));
    if (isDeepStrictEqual(files, this.rules?.files)) return false;
    this.rules = await rulesOf(this.folders, files, this.options.exclude ?? []);
    this.selection = undefined;
    const { testFiles } = this.rules;
    if (!isDeepStrictEqual(testFiles, index.testFiles)) index.linked.unlinkAll();
    index.testFiles = testFiles;
    return true;
  }

  /** Returns the number of files that were parsed. */
  private async readFiles(index: SavedIndex, rules: Rules, signal: AbortSignal | undefined): Promise<number> {
    const { verified } = index;
    const { project } = index.linked;
    const { files, refusals, textHashes } = project.state;
    const { sources } = this.selection ?? this.select(project, rules);
    for (const path of textHashes.keys()) if (!verified.has(path)) project.checkText(path);

    const suspects = sources.filter((path) => !verified.has(path) || !(files.has(path) || refusals.has(path)));
    let done = 0;
    const { parsed } = await updateSources(project, {
      sources,
      suspects,
      signal,
      read: this.read,
      extract: this.options.extract,
      onSettled: (path, content) => {
        this.options.onProgress('parsing', ++done, suspects.length);
        if (content) return this.verify(index, path, content.isTransient);
        this.scan.stamps.delete(path);
        this.selection = undefined;
      },
    });
    if (!this.selection) this.select(project, rules);
    if (suspects.length > MANY_FILES) this.isAheadOfCache = true;
    return parsed;
  }

  /** Returns the number of files that were linked. */
  private linkFiles(linked: LinkedProject, rules: Rules, signal: AbortSignal | undefined): Promise<number> {
    const { assetsFolder, linkThreads, generationBytes, newLinker, onLog } = this.options;
    const workspace = { folders: this.folders, unsaved: this.unsaved, testFiles: rules.testFiles };
    // A save that starts from a cache has to read all of it first, which would take a core from the answer.
    const isSavedMeanwhile = linked.links.size === 0 || !this.options.isLongLived;
    let factsBytes: number | undefined;
    return linked.relink({
      isTestFile: rules.isTestFile,
      threads: { assetsFolder, workspace, limits: linkThreads, onLog },
      generationBytes,
      newLinker,
      signal,
      onLinked: (path, done, total) => {
        this.options.onProgress('linking', done, total);
        this.linkedSinceSave.add(path);
        if (total <= MANY_FILES || !isSavedMeanwhile) return;
        factsBytes ??= linked.project.factsBytes();
        this.options.onLinked?.(storedFile(linked, path), factsBytes);
      },
    });
  }

  private select(project: Project, rules: Rules): Selection {
    this.selection = selectFiles(this.scan.stamps.keys(), rules);
    if (project.setPaths(this.selection.all)) this.isAheadOfCache = true;
    return this.selection;
  }

  /**
   * Records the stamp at which a file was read, or an empty one if the disk may not hold what was read. The stamp was
   * taken before the read, so a write in between shows as a change at the next scan.
   */
  private verify({ verified }: SavedIndex, path: string, isTransient = false): void {
    const isFromDisk = !isTransient && !this.unsaved.has(path) && !this.reported.has(path);
    if (!verified.has(path)) verified.set(path, (isFromDisk && this.scan.stamps.get(path)) || '');
  }

  private readonly read = (path: string): Content | undefined =>
    this.unsaved.get(path) ?? readContent(this.options.root, path);

  private emptyIndex(): SavedIndex {
    const project = new Project(this.folders, (path) => this.read(path)?.text);
    return { linked: new LinkedProject(project), verified: new Map(), testFiles: [] };
  }

  private async openIndex(scanning: Promise<Rescan>): Promise<SavedIndex> {
    if (!this.index) {
      const loaded = (await this.loadCache()) ?? (await this.loadNearest(scanning).catch(() => undefined));
      // If the scan failed meanwhile, a later call may have got here first.
      this.index ??= loaded ?? this.emptyIndex();
    }
    if (!this.index.linked.project.paths().length) this.options.onColdStart?.();
    return this.index;
  }

  private async loadCache(): Promise<SavedIndex | undefined> {
    try {
      return await this.load(this.cache.cacheFolder);
    } catch (error) {
      const fault = error instanceof CacheFault ? error.message : `cannot be read (${messageOf(error)})`;
      this.options.onLog(`The cache in ${this.cache.cacheFolder} ${fault}, and is being rebuilt.`);
      this.isAheadOfCache = true;
      return undefined;
    }
  }

  /** The index of the checkout that has the most files in common with this one, if any has enough. */
  private async loadNearest(scanning: Promise<Rescan>): Promise<SavedIndex | undefined> {
    if (!this.shared) return undefined;
    const { stamps } = (await scanning).scan;
    const hashes = new Map<string, string>();
    const hashOfFile = (path: string): string | undefined =>
      stamps.has(path) ? remember(hashes, path, () => hashOf(this.read(path)?.text ?? '')) : undefined;
    for (const cacheFolder of this.shared.nearest(hashOfFile)) {
      const index = await this.load(cacheFolder).catch(() => undefined);
      if (!index) continue;
      // The stamps are those of the other checkout's files. Without them, every file here is read and compared.
      index.verified.clear();
      // A file may have been refused only because the parser ran out of time there.
      index.linked.project.state.refusals.clear();
      this.isAheadOfCache = this.isBorrowed = true;
      this.options.onStartedFrom?.(cacheFolder);
      return index;
    }
    return undefined;
  }

  private async load(cacheFolder: string): Promise<SavedIndex | undefined> {
    const stored = await loadIndex({ ...this.cache, cacheFolder });
    return stored && unpackIndex(stored, this.folders, (path) => this.read(path)?.text);
  }
}
