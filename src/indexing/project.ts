// The linker's input: the workspace's paths, each file's facts, and the text of configuration files.
//
// The linker records a key for everything that it looks up here, whether it finds it or not (linker/tracking/lookups.ts).
// This module is the other half of that: every change goes through it, and it notes the keys whose answers the change
// may alter. For an edited file, those come from comparing its outline (what other files can see) before and after, so
// an edit to a function's body usually alters none. `linked-project.ts` then links again whoever recorded such a key.
import { LRUCache } from 'lru-cache';
import { append } from '../common/collections';
import { expandedLength } from '../common/compression';
import type { Folders } from '../common/folders';
import { hashOf } from '../common/hash';
import {
  callsLookup,
  fileLookup,
  outlineLookups,
  pathLookups,
  providerLookups,
  textLookup,
  wholeFactsLookup,
} from '../linker/tracking/lookups';
import { changedEntries, outlineOf, outlineOfCalls, type Outline } from '../linker/tracking/outline';
import type { ProjectSource } from '../linker/tracking/source';
import { StoredFacts } from '../facts/codec/decoder';
import { DecodedFacts } from './decoded-facts';
import type { ExtractedFile } from './file-links';

export type TextReader = (path: string) => string | undefined;

/** A source file past a limit. Its hash is undefined if it has no text. */
export interface Refusal {
  hash: string | undefined;
  /** Empty for a file that only has the path of a document. Nothing is missing from the index then. */
  reason: string;
}

/** A project as plain data, which can be saved or sent to another thread. */
export interface ProjectState {
  paths: readonly string[];
  files: Map<string, ExtractedFile>;
  refusals: Map<string, Refusal>;
  /** The hash of each configuration file as the linker read it. */
  textHashes: Map<string, string>;
}

export interface ProjectChanges {
  /** Indexed files that changed, appeared or went. */
  files: Set<string>;
  lookups: Set<number>;
  /** Each edited file as it was before these changes. */
  edited: Map<string, ExtractedFile>;
}

const KEPT_OUTLINES = 8;

const noChanges = (): ProjectChanges => ({ files: new Set(), lookups: new Set(), edited: new Map() });

function hashOfText(text: string | undefined): string {
  return text === undefined ? '' : hashOf(text);
}

export class Project implements ProjectSource {
  private changes = noChanges();
  private pathSet: Set<string>;
  private providersByKey: Map<string, string[]> | undefined;
  private readonly texts = new Map<string, string | undefined>();
  private readonly outlines = new LRUCache<ExtractedFile, Outline>({ max: KEPT_OUTLINES });
  /** Whether any file has been linked. Until then no lookup is recorded, so changes need not be compared. */
  isObserved: boolean;

  constructor(
    readonly folders: Folders,
    readonly readText: TextReader,
    readonly state: ProjectState = { paths: [], files: new Map(), refusals: new Map(), textHashes: new Map() },
    readonly decoded = new DecodedFacts(),
  ) {
    this.pathSet = new Set(state.paths);
    this.isObserved = state.files.size > 0;
  }

  /** A copy that can be changed without affecting this project. The two share their files' facts. */
  fork(readText: TextReader): Project {
    const { paths, files, refusals, textHashes } = this.state;
    const state = { paths, files: new Map(files), refusals: new Map(refusals), textHashes: new Map(textHashes) };
    return new Project(this.folders, readText, state, this.decoded.fork());
  }

  facts(path: string): StoredFacts | undefined {
    const file = this.state.files.get(path);
    return file && this.decoded.of(file);
  }

  hasFile(path: string): boolean {
    return this.pathSet.has(path);
  }

  paths(): readonly string[] {
    return this.state.paths;
  }

  text(path: string): string | undefined {
    if (this.texts.has(path) || !this.hasFile(path)) return this.texts.get(path);
    const text = this.readText(path);
    this.noteTextHash(path, hashOfText(text));
    this.texts.set(path, text);
    return text;
  }

  /** Records the version of a configuration file that a linker has read, in this thread or another. */
  noteTextHash(path: string, hash: string): void {
    const { textHashes } = this.state;
    // If it changed unannounced, files are now linked against both versions, and no hash may pass for current.
    textHashes.set(path, (textHashes.get(path) ?? hash) === hash ? hash : 'mixed');
  }

  providers(key: string): readonly string[] {
    if (!this.providersByKey) {
      this.providersByKey = new Map();
      for (const path of [...this.state.files.keys()].sort()) {
        for (const provided of new Set(this.state.files.get(path)!.provides))
          append(this.providersByKey, provided, path);
      }
    }
    return this.providersByKey.get(key) ?? [];
  }

  /** The size of these indexed files' encoded facts, before compression. */
  factsBytes(paths: Iterable<string> = this.state.files.keys()): number {
    let bytes = 0;
    for (const path of paths) bytes += expandedLength(this.state.files.get(path)!.facts);
    return bytes;
  }

  /** Of an indexed or refused file. */
  hash(path: string): string | undefined {
    return (this.state.files.get(path) ?? this.state.refusals.get(path))?.hash;
  }

  /** `paths` is sorted. Returns whether they differ. */
  setPaths(paths: readonly string[]): boolean {
    const pathSet = new Set(paths);
    const differing = [
      ...paths.filter((path) => !this.hasFile(path)),
      ...this.paths().filter((path) => !pathSet.has(path)),
    ];
    if (!differing.length) return false;
    for (const path of this.isObserved ? differing : []) {
      this.noteLookups(pathLookups(path));
      this.forgetText(path);
    }
    this.state.paths = paths;
    this.pathSet = pathSet;
    return true;
  }

  /** Undefined: the file is gone, or is no longer source. */
  setSource(path: string, source: ExtractedFile | Refusal | undefined): void {
    const { files, refusals } = this.state;
    const after = source && 'facts' in source ? source : undefined;
    if (source && 'reason' in source) refusals.set(path, source);
    else refusals.delete(path);
    const before = files.get(path);
    if (!before && !after) return;

    if (this.isObserved) {
      if (before && !this.changes.edited.has(path)) this.changes.edited.set(path, before);
      this.noteLookups([wholeFactsLookup(path)]);
      this.noteLookups(providerLookups(before?.provides ?? [], after?.provides ?? []));
      this.noteLookups(
        before && after ? outlineLookups(path, this.outline(before), this.outline(after)) : [fileLookup(path)],
      );
    }
    if (before) {
      this.decoded.forget(before);
      this.outlines.delete(before);
    }
    if (after) files.set(path, after);
    else files.delete(path);
    if (String(before?.provides ?? '') !== String(after?.provides ?? '')) this.providersByKey = undefined;
    this.changes.files.add(path);
    this.decoded.ageIfDue();
  }

  /** Compares a configuration file with what the linker read, if it did. */
  checkText(path: string): void {
    const hash = this.state.textHashes.get(path);
    if (hash !== undefined && hash !== hashOfText(this.readText(path))) this.forgetText(path);
  }

  takeChanges(): ProjectChanges {
    const { changes } = this;
    this.changes = noChanges();
    return changes;
  }

  /** The keys of the functions whose calls differ from those in an earlier version of the file. That takes as long as its outline does. */
  changedCalls(path: string, before: ExtractedFile): number[] {
    const after = this.facts(path);
    return after
      ? changedEntries(outlineOfCalls(new StoredFacts(before.facts)), outlineOfCalls(after)).map(callsLookup)
      : [];
  }

  /** Outlines are cached, since the files that were edited last are the likeliest to be edited next. */
  private outline(file: ExtractedFile): Outline {
    const outline = this.outlines.get(file) ?? outlineOf(this.decoded.of(file));
    this.outlines.set(file, outline);
    return outline;
  }

  private forgetText(path: string): void {
    this.texts.delete(path);
    this.state.textHashes.delete(path);
    this.noteLookups([textLookup(path)]);
  }

  private noteLookups(keys: Iterable<number>): void {
    for (const key of keys) this.changes.lookups.add(key | 0);
  }
}
