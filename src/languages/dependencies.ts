// What `diff` asks of a language to tell which code a new version of a dependency reaches. Files are read as data.

export interface DependencyRules {
  /** Matches the paths of the manifests and lock files that `read` understands. */
  readonly paths: RegExp;
  /** Undefined if the file is not well-formed, or is of a version that is not understood. */
  read(path: string, text: string): DependencyFile | undefined;
  /** Whether an import's specifier certainly leads into the package. */
  isImportOf(name: string, specifier: string): boolean;
  /** Whether the package can act on code that does not import it, as a compiler, a test runner or a driver does. */
  actsUnimported(name: string): boolean;
}

/** Packages have their normalized names here. */
export interface DependencyFile {
  /** All that the file says of each package, as a text that is only compared. */
  versions: Map<string, string>;
  /** The rest of the file. If that differs too, the change is more than one of versions. */
  rest: string;
  /** The packages that each package needs, peers included. Only a lock file knows this. */
  needs?: Map<string, string[]>;
  /** The packages that the project asks for by itself. */
  direct: string[];
}

/** Adds to what a file says of a package, which may stand in it several times. */
export function noteVersion({ versions }: DependencyFile, name: string, said: unknown): void {
  const text = JSON.stringify(said, (_key, value: unknown) => (typeof value === 'bigint' ? String(value) : value));
  versions.set(name, `${versions.get(name) ?? ''}${text}\n`);
}

export function noteNeeds(file: DependencyFile, name: string, needed: readonly string[]): void {
  const needs = (file.needs ??= new Map());
  needs.set(name, [...(needs.get(name) ?? []), ...needed]);
}

export const emptyDependencyFile = (): DependencyFile => ({ versions: new Map(), rest: '', direct: [] });
