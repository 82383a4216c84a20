import type { Settings } from '../common/settings';
import type { Graph } from '../graph/graph';
import type { FileFacts } from '../languages/core/facts';

export interface SkippedFile {
  file: string;
  reason: string;
}

/** A workspace at one moment: what every analysis reads. It does not change while a question is being answered. */
export interface Snapshot {
  readonly root: string;
  readonly graph: Graph;
  readonly settings: Settings;
  /** Source files that were not indexed. */
  readonly skipped: readonly SkippedFile[];
  /** Configuration that could not be read. */
  readonly problems: readonly SkippedFile[];
  /** Every file of the workspace, indexed or not, sorted. */
  paths(): readonly string[];
  /** Decoded, with `\n` line ends, unsaved edits included. Undefined if it is missing, binary or too large. */
  text(path: string): string | undefined;
  hash(path: string): string | undefined;
  facts(path: string): FileFacts | undefined;
  /**
   * The workspace as it would be with these contents (undefined: no such file). Only what differs is parsed and linked.
   * This snapshot and the cache stay as they are.
   */
  withFiles(contents: ReadonlyMap<string, Uint8Array | undefined>): Promise<Snapshot>;
}
