import type { SymbolId } from '../graph/model';
import type { Impact, Radius, SymbolSummary } from '../impact/model';

export type ChangeSource =
  { kind: 'workTree' } | { kind: 'staged' } | { kind: 'base'; ref: string } | { kind: 'commit'; rev: string };

export interface Change {
  id: SymbolId;
  change: 'added' | 'removed' | 'signature' | 'body' | 'moved';
  /** Signatures for `signature`; ids for `moved`. */
  before?: string;
  after?: string;
  file: string;
  line: number;
  radius: Radius;
}

/** A use of `id` that the change left behind. */
export interface Broken {
  file: string;
  line: number;
  column: number;
  id: SymbolId;
  /** The symbol that holds the use. */
  from: SymbolId;
  reason: string;
}

export interface ChangeReview extends Impact {
  changes: Change[];
  broken: Broken[];
  /** Changed files that were not analysed. Each is a gap too. */
  unanalysed: { file: string; reason: string }[];
  /** Direct callers that no test reaches. */
  untested: SymbolSummary[];
  /** What the tier asks of a review. */
  advice: string;
}
