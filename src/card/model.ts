import type { SymbolId } from '../graph/model';
import type { Radius } from '../analysis/impact/model';

export const CARD_FILE = 'BLAST_RADIUS.md';

/** Front ends read and write the card, since an editor may hold it unsaved. */
export interface CardFile {
  /** Relative to the root, with `/`. */
  file: string;
  /** Undefined if there is no card. */
  text: string | undefined;
}

export interface CardDraft {
  /** The whole card, to be saved. */
  text: string;
  symbols: SymbolId[];
  sites: number;
  excluded: number;
  radius: Radius;
  /** The fields that the author has yet to fill. */
  emptyFields: string[];
  suggestions: string[];
}

export type CardRule =
  | 'missing-card'
  | 'unlisted-site'
  | 'stale-site'
  | 'broken-use'
  | 'untouched-caller'
  | 'untouched-test'
  | 'signature-mismatch'
  | 'out-of-scope-edit'
  | 'new-dependency'
  | 'unexplained-exclusion'
  | 'empty-field'
  | 'invalid-field'
  | 'long-intent';

export interface Finding {
  rule: CardRule;
  /** The card, or a source file. */
  file: string;
  line: number;
  message: string;
}

export interface CardCheck {
  findings: Finding[];
  /** False if only comments, docs, changelogs or lock files changed. */
  needsCard: boolean;
  /** Advice that does not fail the check. */
  suggestions: string[];
}

/** The lines of one file that a prompt shows or names, as first and last line. */
export interface PromptLocation {
  file: string;
  lines: [number, number][];
}

export interface CardReviewPrompt {
  text: string;
  /** The o200k_base count of `text`. */
  tokens: number;
  budget: number;
  /** How many rows, findings and hunks did not fit. */
  omitted: number;
  findings: Finding[];
  locations: PromptLocation[];
}
