// An index as the store sees it: plain data. `indexing/saved-index.ts` converts to and from it.
import type { Edge } from '../graph/model';

export interface CacheLocation {
  cacheFolder: string;
  assetsFolder: string;
}

export interface SaveLocation extends CacheLocation {
  /** Another cache that holds most of the rows. A save starts from it if `cacheFolder` has none that can be used. */
  startFolder?: string;
}

export interface StoredFile {
  path: string;
  /** Of the file's text. */
  hash: string;
  /** Changes whenever any other field does, so a save can skip the files whose rows are already right. */
  revision: string;
  /** The little that is needed of every file at every start. Anything that JSON can hold. */
  summary: unknown;
  /** The file's symbols and edges, for `unpack`. */
  links: Uint8Array;
  /** The keys of what linking the file looked up, as 32-bit words. */
  lookups: Uint8Array;
  /** Encoded `FileFacts`. */
  facts: Uint8Array;
}

/** An edge that a join made, with the path of the file that holds its sites. */
export type JoinedEdgeRow = Edge & { file: string };

export interface StoredIndex {
  /** What belongs to no one file. Anything that JSON can hold. */
  manifest: unknown;
  files: StoredFile[];
  /** Written for users' SQL, and never loaded: the engine reads the joins' results from the manifest. */
  joinedEdges?: JoinedEdgeRow[];
}
