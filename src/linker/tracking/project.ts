import { append } from '../../common/collections';
import { isAtOrBelow, type Folders } from '../../common/folders';
import { isOutsideRoot } from '../../common/paths';
import { fileNameOf } from '../../common/strings';
import type { Call, Declaration, FileFacts, Scope } from '../../facts/facts';
import { callsByFunction } from '../../facts/function-calls';
import type { FolderView, Manifest } from './folder-view';
import { LookupLog } from './lookup-log';
import {
  anyCallsLookup,
  anyEntryLookup,
  callsLookup,
  entryLookup,
  fileLookup,
  fileNameLookup,
  folderLookup,
  hashText,
  hashWords,
  keeperLookup,
  providerLookup,
  textLookup,
  wholeFactsLookup,
} from './lookups';
import type { ProjectSource } from './source';

export interface Problem {
  file: string;
  reason: string;
}

export interface Recorded<T> {
  value: T;
  lookups: Int32Array;
  problems: Problem[];
}

/**
 * A result that takes thousands of lookups and that thousands of files use, such as the names of a large barrel. If each
 * user recorded all those lookups, they would grow with the square of the workspace. So one file, the keeper, records
 * them, and the users record a single key that stands for the keeper's (`keeperLookup`).
 */
export interface SharedResult<T> {
  /** The path of a file whose linking always calls `Project.keep` for this result. */
  keeper: string;
  key: string;
  /** It must depend on nothing but `key` and what it reads from the project. */
  compute: () => T;
}

interface Listing {
  folders: Set<string>;
  /** The paths of the files, keyed both by file name and by extension. */
  byName: Map<string, string[]>;
}

/** Cached by the identity of the path list, which is replaced when it changes. Most updates leave it alone. */
const listings = new WeakMap<readonly string[], Listing>();

function listingOf(paths: readonly string[]): Listing {
  let listing = listings.get(paths);
  if (listing) return listing;
  const { folders, byName } = (listing = { folders: new Set(['']), byName: new Map() });
  for (const path of paths) {
    for (let folder = folderOf(path); !folders.has(folder); folder = folderOf(folder)) folders.add(folder);
    const name = fileNameOf(path);
    append(byName, name, path);
    if (name.lastIndexOf('.') > 0) append(byName, name.slice(name.lastIndexOf('.')), path);
  }
  listings.set(paths, listing);
  return listing;
}

/**
 * The workspace as a language's rules see it. It records every lookup, and lives for one update of the index.
 * A path that leaves one folder for another may be given in any spelling. `folders.normalize` gives the one to compare.
 */
export class Project {
  readonly folders: Folders;
  private readonly lookups = new LookupLog();
  private problems: Problem[] = [];
  private readonly results = new Map<string, Recorded<unknown>>();
  private readonly resultsByFile = new Map<FileFacts, Map<string, Recorded<unknown>>>();
  private readonly pathHashes = new Map<FileFacts, number>();
  private lastRead: FileFacts | undefined = undefined;
  private lastReadHash = 0;
  private lastEntry: string | undefined = undefined;
  private lastEntryHash = 0;
  private isComputingShared = false;

  /** @param view Limits the lookups by name to some of the folders. Without it they see all. */
  constructor(
    private readonly source: ProjectSource,
    private readonly view?: FolderView,
  ) {
    this.folders = source.folders;
  }

  facts(written: string): FileFacts | undefined {
    const path = this.folders.normalize(written);
    this.lookups.add(fileLookup(path));
    return this.source.facts(path);
  }

  /** Like `facts`, for a reader of what is in no outline, such as references. Any edit to the file links the reader again. */
  wholeFacts(path: string): FileFacts | undefined {
    this.lookups.add(wholeFactsLookup(this.folders.normalize(path)));
    return this.facts(path);
  }

  /** The calls in a function. Unlike with `wholeFacts`, an edit to another function of its file does not link the reader again. */
  callsIn(callee: Declaration): Call[] {
    const {
      scope: { file },
      symbol,
    } = callee;
    this.lookups.add(symbol ? callsLookup(symbol.id) : wholeFactsLookup(file.path));
    this.lookups.add(anyCallsLookup(file.path));
    this.lookups.add(fileLookup(file.path));
    return callsByFunction(file).get(callee) ?? [];
  }

  hasFile(written: string): boolean {
    const path = this.folders.normalize(written);
    this.lookups.add(fileLookup(path));
    return this.source.hasFile(path);
  }

  hasFolder(written: string): boolean {
    const path = this.folders.normalize(written);
    // The root always exists. Its key is invalidated by every added or removed file, so it is not recorded here.
    if (path) this.lookups.add(folderLookup(path));
    return listingOf(this.source.paths()).folders.has(path) && this.folders.topOf(path) !== undefined;
  }

  /** The files with this name (`go.mod`) or extension (`.csproj`), sorted. */
  filesNamed(nameOrExtension: string): readonly string[] {
    this.lookups.add(fileNameLookup(nameOrExtension));
    return this.inView(listingOf(this.source.paths()).byName.get(nameOrExtension) ?? []);
  }

  /** The files at any depth below a folder, sorted. */
  filesUnder(written: string): string[] {
    const folder = this.folders.normalize(written);
    this.lookups.add(folderLookup(folder));
    if (this.folders.topOf(folder) === undefined) return [];
    return this.source.paths().filter((path) => (folder ? path.startsWith(`${folder}/`) : !isOutsideRoot(path)));
  }

  text(written: string): string | undefined {
    const path = this.folders.normalize(written);
    this.lookups.add(textLookup(path));
    return this.source.hasFile(path) ? this.source.text(path) : undefined;
  }

  providerPaths(key: string): readonly string[] {
    this.lookups.add(providerLookup(key));
    return this.inView(this.source.providers(key));
  }

  /** Like `providerPaths`, in every mounted folder. Services share a contract without depending on each other. */
  providersInAllFolders(key: string): readonly string[] {
    this.lookups.add(providerLookup(key));
    return this.source.providers(key);
  }

  /** The top of the mounted folder that holds a file. A prelude counts as a file of the folder that is being linked. */
  topOf(path: string): string {
    return (path.startsWith('<') ? this.view?.home : this.folders.topOf(path)) ?? '';
  }

  /** The packages in other folders that the manifests of this file's folder depend on, directly or not. */
  dependenciesOf(path: string): readonly Manifest[] {
    return this.view?.dependencies.get(this.topOf(path)) ?? [];
  }

  providers(key: string): FileFacts[] {
    return this.providerPaths(key).flatMap((path) => this.facts(path) ?? []);
  }

  /** Shares a result between files. `compute` must depend on nothing but `key` and what it reads from this project. */
  cached<T>(key: string, compute: () => T): T {
    return this.remembered(this.results, key, compute);
  }

  /** Like `cached`, for a result that also depends on the path of `file`. */
  cachedFor<T>(file: FileFacts, key: string, compute: () => T): T {
    let results = this.resultsByFile.get(file);
    if (!results) this.resultsByFile.set(file, (results = new Map()));
    return this.remembered(results, key, compute);
  }

  /** Like `cached`, but the file that is being linked depends on the result's lookups only through its keeper. */
  shared<T>(result: SharedResult<T>): T {
    // A keeper in another folder has another view, and so other lookups. And a keeper's key stands only for plain
    // lookups, so one shared result takes over those of another.
    if (this.view || this.isComputingShared) return this.keep(result);
    const known = this.results.get(result.key);
    const value = known ? (known.value as T) : this.lookups.unrecorded(() => this.keep(result));
    this.lookups.add(keeperLookup(result.keeper));
    this.addProblems(this.results.get(result.key)!.problems);
    return value;
  }

  /** Records all the lookups of a shared result. A keeper also records its own key, by which an update knows it for one. */
  keep<T>({ keeper, key, compute }: SharedResult<T>): T {
    this.lookups.add(keeperLookup(keeper));
    const wasComputing = this.isComputingShared;
    this.isComputingShared = true;
    try {
      return this.cached(key, compute);
    } finally {
      this.isComputingShared = wasComputing;
    }
  }

  /** Reports a configuration file that cannot be used. Linking goes on without it. */
  report(file: string, reason: string): void {
    this.problems.push({ file, reason });
  }

  /** Notes that an entry of a file's outline was read. */
  read(file: FileFacts, entry: string): void {
    if (entry !== this.lastEntry) this.lastEntryHash = hashText((this.lastEntry = entry));
    this.readHashed(file, this.lastEntryHash);
  }

  /** Notes that `Entry.declared(scope, name)` was read. */
  readDeclared({ kind, file, owner }: Scope, name: string): void {
    if (kind === 'file') this.read(file, name);
    else this.readHashed(file, hashWords(owner?.name ?? '', name));
  }

  /** Notes that an entry was looked for in the outlines of many files. Which files those are must be recorded apart. */
  readInAnyFile(entry: string): void {
    this.lookups.add(anyEntryLookup(entry));
  }

  /** Runs `compute`, and returns its value with the lookups that it made and the problems that it reported. */
  recording<T>(compute: () => T): Recorded<T> {
    const outerProblems = this.problems;
    const problems: Problem[] = (this.problems = []);
    const mark = this.lookups.begin();
    let value: T;
    let lookups: Int32Array;
    try {
      value = compute();
    } finally {
      this.problems = outerProblems;
      lookups = this.lookups.end(mark);
    }
    return { value, lookups, problems };
  }

  /** Makes the file that is being linked depend on these lookups, as if it had made them. */
  replay(lookups: Int32Array): void {
    for (let i = 0; i < lookups.length; i++) this.lookups.add(lookups[i]!);
  }

  private readHashed(file: FileFacts, entryHash: number): void {
    if (file !== this.lastRead) {
      let hash = this.pathHashes.get(file);
      if (hash === undefined) this.pathHashes.set(file, (hash = hashText(file.path)));
      this.lastRead = file;
      this.lastReadHash = hash;
    }
    this.lookups.add(entryLookup(this.lastReadHash, entryHash));
  }

  private inView(paths: readonly string[]): readonly string[] {
    const { view } = this;
    return view && paths.length ? paths.filter((path) => view.seen.includes(this.topOf(path))) : paths;
  }

  /** A cache hit replays the recorded lookups, so every file that uses the result depends on them. */
  private remembered<T>(results: Map<string, Recorded<unknown>>, key: string, compute: () => T): T {
    let result = results.get(key);
    if (result) this.replay(result.lookups);
    else results.set(key, (result = this.recording(compute)));
    this.addProblems(result.problems);
    return result.value as T;
  }

  private addProblems(problems: readonly Problem[]): void {
    if (problems.length) this.problems.push(...problems.filter((each) => !this.problems.includes(each)));
  }
}

/** The folder that holds `path`. The root is the empty string. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

/**
 * The folder of `path` and those above it, nearest first, ending with the root. For a path of another mounted folder
 * they end before the first that also holds the root, so the root's manifests are never taken for that folder's.
 */
export function foldersAbove(path: string): string[] {
  const folders = [folderOf(path)];
  while (folders.at(-1)) folders.push(folderOf(folders.at(-1)!));
  return isOutsideRoot(path) ? folders.filter((folder) => !/^(\.\.(\/|$))*$/.test(folder)) : folders;
}

/** Like `foldersAbove`, but ending with the top of the path's mounted folder, even if that is `../shop/site`. */
export function foldersUpTo(top: string, path: string): string[] {
  return foldersAbove(path).filter((folder) => folder.length >= top.length);
}

const UNTIDY_PATH = /(?:^|\/)\.{0,2}(?:\/|$)/;

/** Joins and normalizes paths. A result that leaves the root starts with `..`. */
export function joinPath(...parts: string[]): string {
  const joined = parts.reduce((path, part) => (path && part ? `${path}/${part}` : path || part), '');
  if (!UNTIDY_PATH.test(joined)) return joined;
  const segments: string[] = [];
  for (const segment of joined.split('/')) {
    if (segment === '..' && segments.length && segments.at(-1) !== '..') segments.pop();
    else if (segment && segment !== '.') segments.push(segment);
  }
  return segments.join('/');
}

/** Of several files or folders, those that share the most leading folders with `from`. */
export function nearest(paths: readonly string[], from: string): string[] {
  for (const folder of foldersAbove(from)) {
    const inside = paths.filter((path) => isAtOrBelow(path, folder));
    if (inside.length) return inside;
  }
  return [...paths];
}

/** Like `nearest`, for things that are in files. */
export function nearestBy<T>(items: readonly T[], pathOf: (item: T) => string, from: string): T[] {
  const paths = new Set(nearest(items.map(pathOf), from));
  return items.filter((item) => paths.has(pathOf(item)));
}
