import { append } from '../common/collections';
import type { FileFacts } from '../facts/facts';
import { Linker } from '../linker/linker';
import { providerLookup } from '../linker/tracking/lookups';
import type { ProjectSource } from '../linker/tracking/source';
import { LANGUAGES } from '../languages/registry';
import { looksAtAny, type FileLinks } from './file-links';
import type { PathTest } from './scan/globs';
import { linksOf } from './linked-project';
import type { Project } from './project';

/** Short, as the parser threads get their next files between turns. */
const TURN_MS = 4;
/** A file that has had to wait this often is left for the end. */
const MOST_ATTEMPTS = 10;

/** Not an `Error`, whose stack trace would cost more than the attempt did. */
class NotParsedYet {
  constructor(readonly path: string) {}
}

export interface EarlyLinkOptions {
  isTestFile: PathTest;
  onLinked(path: string, links: FileLinks): void;
}

/**
 * Links the files of a first index while others are still being parsed. An attempt that needs one of those is given
 * up until it comes, and the links that asked who provides a key are dropped when a later file does. So what is left
 * at the end is what linking would give then.
 */
export class EarlyLinks implements ProjectSource {
  readonly links = new Map<string, FileLinks>();
  /** Files that an attempt waits for, which are worth parsing first. */
  readonly wanted: string[] = [];
  private readonly awaited = new Set<string>();
  private readonly ready: string[] = [];
  private readonly waitingFor = new Map<string, string[]>();
  private readonly attempts = new Map<string, number>();
  private readonly providersByKey = new Map<string, string[]>();
  private readonly askedKeys = new Set<string>();
  private linker: Linker | undefined;
  private nextTurn: NodeJS.Immediate | undefined;

  constructor(
    private readonly project: Project,
    private readonly options: EarlyLinkOptions,
  ) {}

  /** Every file that is to come, before the first does. */
  expect(paths: Iterable<string>): void {
    for (const path of paths) this.awaited.add(path);
  }

  /** The project now has the file's facts, or never will. */
  settle(path: string): void {
    this.awaited.delete(path);
    const provides = this.project.state.files.get(path)?.provides;
    for (const key of provides ?? []) this.provide(key, path);
    // A file that others find by a key finds others so too, and the rest of its package is still to come.
    if (provides?.length === 0 && this.project.hasFile(path)) this.ready.push(path);
    for (const waiter of this.waitingFor.get(path) ?? []) this.ready.push(waiter);
    this.waitingFor.delete(path);
    this.nextTurn ??= setImmediate(() => this.takeTurn());
  }

  stop(): void {
    clearImmediate(this.nextTurn);
  }

  facts(path: string): FileFacts | undefined {
    if (this.awaited.has(path)) throw new NotParsedYet(path);
    return this.project.facts(path);
  }

  hasFile(path: string): boolean {
    return this.project.hasFile(path);
  }

  paths(): readonly string[] {
    return this.project.paths();
  }

  text(path: string): string | undefined {
    return this.project.text(path);
  }

  providers(key: string): readonly string[] {
    this.askedKeys.add(key);
    return this.providersByKey.get(key)?.toSorted() ?? [];
  }

  private provide(key: string, path: string): void {
    append(this.providersByKey, key, path);
    if (!this.askedKeys.delete(key)) return;
    const changed = new Set([providerLookup(key)]);
    for (const [file, links] of this.links) if (looksAtAny(links, changed)) this.links.delete(file);
    this.linker = undefined;
  }

  private takeTurn(): void {
    const end = performance.now() + TURN_MS;
    while (this.ready.length && performance.now() < end) this.attempt(this.ready.shift()!);
    this.nextTurn = this.ready.length ? setImmediate(() => this.takeTurn()) : undefined;
  }

  private attempt(path: string): void {
    const { project, options } = this;
    try {
      const linker = (this.linker ??= new Linker(this, LANGUAGES));
      if (!this.attempts.has(path) && this.wait(path, missingImports(linker, path))) return;
      const links = linksOf(path, project, linker, options.isTestFile);
      this.links.set(path, links);
      options.onLinked(path, links);
    } catch (cause) {
      // Any other failure comes again at the end, and is reported then.
      if (cause instanceof NotParsedYet) this.wait(path, [cause.path]);
      else this.linker = undefined;
    } finally {
      if (project.decoded.ageIfDue()) this.linker = undefined;
    }
  }

  /** Returns whether there is anything to wait for. */
  private wait(path: string, needed: readonly string[]): boolean {
    const attempts = (this.attempts.get(path) ?? 0) + 1;
    this.attempts.set(path, attempts);
    this.wanted.push(...needed);
    // They are parsed in that order.
    if (needed.length && attempts <= MOST_ATTEMPTS) append(this.waitingFor, needed.at(-1)!, path);
    return needed.length > 0;
  }
}

/** Linking would find them one attempt at a time. */
function missingImports(linker: Linker, path: string): string[] {
  const { file, names } = linker.inferenceFor(path);
  const missing: string[] = [];
  for (const { role, expression } of file.references) {
    try {
      if (role === 'import' && expression.kind === 'module') names.module(expression.specifier, file);
    } catch (cause) {
      if (!(cause instanceof NotParsedYet)) throw cause;
      missing.push(cause.path);
    }
  }
  return missing;
}
