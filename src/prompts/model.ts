import type { SymbolId } from '../graph/model';

/** How much of a symbol is shown. `sites` is the signature with the lines around the uses. */
export type Detail = 'full' | 'sites' | 'signature';

export interface PackOptions {
  budget?: number;
  /** The symbols that are included in full, right after the seeds. */
  pinned?: SymbolId[];
  excluded?: SymbolId[];
}

export interface PackedContext {
  text: string;
  /** The o200k_base count of `text`. */
  tokens: number;
  budget: number;
  included: { id: SymbolId; detail: Detail }[];
  /** How many nodes of the subgraph were left out. */
  omitted: number;
  /** The labels of the pinned symbols that did not fit whole, if there are any. */
  cutPins?: string[];
}
