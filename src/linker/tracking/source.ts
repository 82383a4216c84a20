import type { Folders } from '../../common/folders';
import type { FileFacts } from '../../facts/facts';

/** The workspace as the linker sees it. Paths are relative to the root, with `/`. */
export interface ProjectSource {
  readonly folders: Folders;
  /**
   * A file's facts, or undefined if it is not indexed. It is the same object for as long as the file does not change.
   */
  facts(path: string): FileFacts | undefined;
  /** Whether the workspace has this file, indexed or not. */
  hasFile(path: string): boolean;
  /** Every file of the workspace, sorted. */
  paths(): readonly string[];
  /** The decoded text of a configuration file. */
  text(path: string): string | undefined;
  /** The indexed files whose facts list `key` under `provides`, sorted. */
  providers(key: string): readonly string[];
}
