// The binary layout of a packed file. A `LinkedFile` is stored as tables of 32-bit words, followed by the text of all
// its strings. It can therefore move between threads and into the cache as one buffer, and be read without being
// parsed. pack.ts writes the bytes, and `PackedFile` reads them in place.
//
//   header | keys | symbols | edges | sites | uses | rows | name hashes | string offsets | text
//
// The header holds the length of each table, from which `Layout` computes the offsets. Tables refer to ids and strings
// by position. The file's own symbols have the first ids, and the symbols of other files follow. For example, if a file
// has two symbols (itself and `pay`) and `pay` calls `price.ts#total`, then that id gets position 2, and the edge's
// words are its bits, 1 (from), 2 (to) and the end of its sites.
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
  SymbolBits: 10,
};
const HEADER_WORDS = 11;

/** A symbol's words: symbol bits, parent, hash of the name, line, column, first line, last line, flags. */
export const SYMBOL_WORDS = 8;
/**
 * An edge's words: edge bits, from, to, and the offset at which its sites end. In the first word, the bits from
 * `EDGE_BIT_COUNT` up hold the position of the id at which an inherited edge starts.
 */
export const EDGE_WORDS = 4;
export const EDGE_BIT_COUNT = 13;
export const EDGE_BITS_MASK = (1 << EDGE_BIT_COUNT) - 1;
/** The words of an unresolved use or a mention: from, name, line, column. The name's low bits hold the flags below. */
export const USE_WORDS = 4;
export const IS_CALL = 1;
export const IS_MEMBER = 2;
/** The bits from `SOURCE_SHIFT` up to `NAME_SHIFT` hold a position in this list. An unresolved use has no source. */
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

/** The positions of the first strings. */
export const Text = { Path: 0, Language: 1, Rare: 2, Ids: 3 };

/** Data that few files have. It is stored as a JSON string, which is empty if there is none. */
export interface Rare {
  /** By the index of a symbol, its optional fields. */
  symbols: Record<number, Pick<CodeSymbol, 'otherRanges' | 'outsideUsers'>>;
  blindSpots: BlindSpot[];
  folders?: string[];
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
