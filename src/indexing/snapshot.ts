import type { Folders } from '../common/folders';
import type { Settings } from '../common/settings';
import type { Graph } from '../graph/graph';
import type { LinkedFile, SymbolId } from '../graph/model';
import type { FileFacts } from '../facts/facts';
import type { Linker } from '../linker/linker';
import type { Content } from './scan/source-text';

export interface SkippedFile {
  file: string;
  reason: string;
}

/**
 * A workspace at one moment: what every analysis reads. It does not change while a question is being answered.
 * Any change, to the settings or an unindexed file too, gives a new object, so it can be the key of a cache.
 */
export interface Snapshot {
  readonly root: string;
  readonly folders: Folders;
  readonly graph: Graph;
  readonly settings: Settings;
  /** Source files and folders that were not indexed. */
  readonly skipped: readonly SkippedFile[];
  /** Configuration that could not be read. */
  readonly problems: readonly SkippedFile[];
  /** Only on the new side of a change: the changed symbols whose type is certainly what it was. */
  readonly keptTypes?: ReadonlySet<SymbolId>;
  /** Every file of the workspace that is not excluded, indexed or not, sorted. */
  paths(): readonly string[];
  /** The indexed files, sorted. Cheaper than `graph`, which is built on first use. */
  files(): LinkedFile[];
  /** The files whose text is an editor's buffer, sorted. */
  unsavedPaths(): readonly string[];
  /** Decoded, with `\n` line ends, unsaved edits included. Undefined if it is missing, binary or too large. */
  text(path: string): string | undefined;
  /** Of a source file's text. */
  hash(path: string): string | undefined;
  facts(path: string): FileFacts | undefined;
  /** A new linker over this workspace. Do not keep it beyond the question. */
  linker(): Linker;
  /**
   * The workspace as it would be with these contents (undefined: no such file). Only what differs is parsed and linked.
   * This snapshot and the cache stay as they are.
   * @param alsoUnder Other versions of some settings files. What any of them indexes is indexed, and the lowest
   * thresholds for the tiers apply.
   */
  withFiles(
    contents: ReadonlyMap<string, Content | undefined>,
    alsoUnder?: readonly ReadonlyMap<string, Content | undefined>[],
  ): Promise<Snapshot>;
  /** The same files under other versions of some settings files, and under those alone. */
  withSettings(files: ReadonlyMap<string, Content | undefined>): Promise<Snapshot>;
  /** The same workspace with a graph that lacks the edges of the join for untyped code, which can take seconds to solve. */
  withoutValueEdges(): Snapshot;
}
