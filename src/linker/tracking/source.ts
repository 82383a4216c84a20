import type { FileFacts } from '../../facts/facts';

/** The workspace as the linker sees it. Paths are relative to the root, with `/`. */
export interface ProjectSource {
  /** Undefined unless the file is indexed. The same object for as long as the file does not change. */
  facts(path: string): FileFacts | undefined;
  /** Any file of the workspace, indexed or not. */
  hasFile(path: string): boolean;
  /** Every file of the workspace, sorted. */
  paths(): readonly string[];
  /** The decoded text of a configuration file. */
  text(path: string): string | undefined;
  /** The indexed files whose facts list `key` under `provides`, sorted. */
  providers(key: string): readonly string[];
}
