import { append } from '../../common/collections';
import type { FileFacts } from './facts';
import { entryLookup, fileLookup, fileNameLookup, folderLookup, hashText, providerLookup, textLookup } from './lookups';
import type { ProjectSource } from './source';

export interface Problem {
  file: string;
  reason: string;
}

interface Recorded<T> {
  value: T;
  lookups: Set<number>;
  problems: Problem[];
}

/** The workspace as a language's rules see it. It records every lookup, and lives for one update of the index. */
export class Project {
  private lookups = new Set<number>();
  private problems: Problem[] = [];
  private readonly results = new Map<string, Recorded<unknown>>();
  private readonly hashes = new Map<string, number>();
  private lastRead = { path: '', hash: 0 };
  private folders: Set<string> | undefined;
  private pathsByName: Map<string, string[]> | undefined;

  constructor(private readonly source: ProjectSource) {}

  facts(path: string): FileFacts | undefined {
    this.lookups.add(fileLookup(path));
    return this.source.facts(path);
  }

  hasFile(path: string): boolean {
    this.lookups.add(fileLookup(path));
    return this.source.hasFile(path);
  }

  hasFolder(path: string): boolean {
    this.lookups.add(folderLookup(path));
    if (!this.folders) {
      this.folders = new Set(['']);
      for (const file of this.source.paths()) {
        for (let folder = folderOf(file); !this.folders.has(folder); folder = folderOf(folder))
          this.folders.add(folder);
      }
    }
    return this.folders.has(path);
  }

  /** The files with this name (`go.mod`) or extension (`.csproj`), sorted. */
  filesNamed(nameOrExtension: string): readonly string[] {
    this.lookups.add(fileNameLookup(nameOrExtension));
    if (!this.pathsByName) {
      this.pathsByName = new Map();
      for (const path of this.source.paths()) {
        const name = path.slice(path.lastIndexOf('/') + 1);
        append(this.pathsByName, name, path);
        if (name.lastIndexOf('.') > 0) append(this.pathsByName, name.slice(name.lastIndexOf('.')), path);
      }
    }
    return this.pathsByName.get(nameOrExtension) ?? [];
  }

  text(path: string): string | undefined {
    this.lookups.add(textLookup(path));
    return this.source.hasFile(path) ? this.source.text(path) : undefined;
  }

  providerPaths(key: string): readonly string[] {
    this.lookups.add(providerLookup(key));
    return this.source.providers(key);
  }

  providers(key: string): FileFacts[] {
    return this.providerPaths(key).flatMap((path) => this.facts(path) ?? []);
  }

  /** Shares a result between files. `compute` must depend on nothing but `key` and what it reads from this project. */
  cached<T>(key: string, compute: () => T): T {
    let result = this.results.get(key);
    if (!result) this.results.set(key, (result = this.recording(compute)));
    for (const lookup of result.lookups) this.lookups.add(lookup);
    for (const problem of result.problems) if (!this.problems.includes(problem)) this.problems.push(problem);
    return result.value as T;
  }

  /** Configuration that cannot be used. Linking goes on without it. */
  report(file: string, reason: string): void {
    this.problems.push({ file, reason });
  }

  /** Notes that an entry of a file's outline was read. */
  read(file: FileFacts, entry: string): void {
    if (file.path !== this.lastRead.path) this.lastRead = { path: file.path, hash: this.hashOf(file.path) };
    this.lookups.add(entryLookup(this.lastRead.hash, hashText(entry)));
  }

  recording<T>(compute: () => T): Recorded<T> {
    const { lookups, problems } = this;
    [this.lookups, this.problems] = [new Set(), []];
    try {
      return { value: compute(), lookups: this.lookups, problems: this.problems };
    } finally {
      [this.lookups, this.problems] = [lookups, problems];
    }
  }

  private hashOf(text: string): number {
    let hash = this.hashes.get(text);
    if (hash === undefined) this.hashes.set(text, (hash = hashText(text)));
    return hash;
  }
}

/** The root is the empty string. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

/** The folder of `path` and those above it, nearest first, ending with the root. */
export function foldersAbove(path: string): string[] {
  const folders = [folderOf(path)];
  while (folders.at(-1)) folders.push(folderOf(folders.at(-1)!));
  return folders;
}

/** A result that leaves the root starts with `..`, and so names no file. */
export function joinPath(...parts: string[]): string {
  const segments: string[] = [];
  for (const segment of parts.join('/').split('/')) {
    if (segment === '..' && segments.length && segments.at(-1) !== '..') segments.pop();
    else if (segment && segment !== '.') segments.push(segment);
  }
  return segments.join('/');
}

/** Of several files or folders, those that share the most leading folders with `from`. */
export function nearest(paths: readonly string[], from: string): string[] {
  for (const folder of foldersAbove(from)) {
    const inside = paths.filter((path) => !folder || path === folder || path.startsWith(`${folder}/`));
    if (inside.length) return inside;
  }
  return [];
}
