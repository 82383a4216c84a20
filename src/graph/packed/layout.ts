// The stored form of a `LinkedFile`: a header and tables of 32-bit words, then the text of its strings.
import type { BlindSpot, CodeSymbol } from '../model';

/** Positions in the header. */
export const Header = {
  Symbols: 0,
  Ids: 1,
  Edges: 2,
  Sites: 3,
  Uses: 4,
  Names: 5,
  Rows: 6,
  RowKeys: 7,
  IsTest: 8,
  IsWide: 9,
  Traits: 10,
};
const HEADER_WORDS = 11;

/** Traits, parent, hash of the name, line, column, first line, last line, flags. */
export const SYMBOL_WORDS = 8;
/** Sort (above it, the id that an inherited edge starts at), from, to, and where its sites end. */
export const EDGE_WORDS = 4;
export const SORT_BITS = 11;
export const SORT_MASK = (1 << SORT_BITS) - 1;
/** An unresolved use or a mention: from, name (below it, the bits that follow), line, column. */
export const USE_WORDS = 4;
export const IS_CALL = 1;
export const IS_MEMBER = 2;
/** Above those two, the position in this list. An unresolved use has no source. */
export const SOURCES = [
  undefined,
  'string',
  'outsideValue',
  'import',
  'handedInstance',
  'passedFunction',
  'valueCall',
] as const;
export const SOURCE_SHIFT = 2;
export const NAME_SHIFT = 5;

/** The columns are in packed-rows.ts. */
export const ROW_WORDS = 8;

/** The first strings. */
export const Text = { Path: 0, Language: 1, Rare: 2, Ids: 3 };

/** What few files have. It is stored as JSON, or as an empty string. */
export interface Rare {
  /** By the index of a symbol, its optional fields. */
  symbols: Record<number, Pick<CodeSymbol, 'otherRanges' | 'outsideUsers'>>;
  blindSpots: BlindSpot[];
}

/** Where each table starts, in words. */
export class Layout {
  /** Two words for each id: those of the file's symbols, then the others that its edges and rows name. */
  readonly keys = HEADER_WORDS;
  readonly symbols: number;
  readonly edges: number;
  readonly sites: number;
  readonly uses: number;
  readonly rows: number;
  /** The hash of each distinct name of an unresolved use or a mention. */
  readonly nameHashes: number;
  /** Where each string starts in the text, and where the last one ends. */
  readonly strings: number;
  readonly text: number;
  /** Positions among the strings, after the ids: a name and a signature for each symbol, the names of uses, the keys of rows. */
  readonly symbolStrings: number;
  readonly nameStrings: number;
  readonly rowKeyStrings: number;

  constructor(header: ArrayLike<number>) {
    const symbols = header[Header.Symbols]!;
    const ids = header[Header.Ids]!;
    const names = header[Header.Names]!;
    this.symbolStrings = Text.Ids + ids;
    this.nameStrings = this.symbolStrings + symbols * 2;
    this.rowKeyStrings = this.nameStrings + names;
    this.symbols = this.keys + ids * 2;
    this.edges = this.symbols + symbols * SYMBOL_WORDS;
    this.sites = this.edges + header[Header.Edges]! * EDGE_WORDS;
    this.uses = this.sites + header[Header.Sites]!;
    this.rows = this.uses + header[Header.Uses]! * USE_WORDS;
    this.nameHashes = this.rows + header[Header.Rows]! * ROW_WORDS;
    this.strings = this.nameHashes + names;
    this.text = this.strings + this.rowKeyStrings + header[Header.RowKeys]! + 1;
  }
}
