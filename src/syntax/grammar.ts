import type { Language } from 'web-tree-sitter';

/** The parser's WebAssembly memory. Its buffer is replaced whenever it grows. */
export interface WasmMemory {
  readonly buffer: ArrayBuffer;
}

/** Byte offsets in tree-sitter's `TSLanguage`, which are the same in ABI versions 14 and 15. */
const LanguageField = {
  ProductionCount: 28,
  FieldCount: 32,
  LongestProduction: 36,
  FieldSlices: 64,
  FieldEntries: 68,
  AliasSequences: 84,
} as const;
const PUNCTUATION = /^[()[\]{}.;"']$/;
const KNOWN_ABI_VERSIONS = [14, 15];

/** Returns V8's one copy of the string, so that comparing a node's type with a literal compares two pointers. */
function internalized(name: string | null | undefined): string {
  return Object.keys({ [name ?? '']: true })[0]!;
}

/** The names of a grammar's nodes and fields, from web-tree-sitter's public API. */
export class GrammarNames {
  /** These three are indexed by symbol, which is tree-sitter's number for a node type. */
  readonly types: string[];
  readonly isNamed: boolean[];
  readonly isPunctuation: boolean[];
  /** Indexed by field id. The first is the empty string. */
  readonly fieldNames: string[];

  constructor(language: Language) {
    this.types = Array.from(language.types, internalized);
    this.isNamed = this.types.map((_, symbol) => language.nodeTypeIsNamed(symbol));
    this.isPunctuation = this.types.map((type, symbol) => !this.isNamed[symbol] && PUNCTUATION.test(type));
    this.fieldNames = Array.from(language.fields, internalized);
  }
}

/**
 * The tables that give each child of a node its alias and field, copied from the grammar's C struct in the parser's
 * memory. A production is one alternative of a grammar rule, and a slot is one child position of one production.
 */
export class ProductionTables {
  readonly slotsPerProduction: number;
  /** By slot: the symbol that the child is shown as, or 0. */
  readonly aliases: Uint16Array;
  /** By slot: the child's field id, or 0. */
  readonly fields: Uint16Array;

  /** Throws if the struct is not laid out as expected. */
  constructor(language: Language, memory: WasmMemory) {
    if (!KNOWN_ABI_VERSIONS.includes(language.abiVersion))
      throw new Error(`Unknown grammar ABI ${language.abiVersion}.`);
    const address = (language as unknown as [number])[0];
    const view = new DataView(memory.buffer);
    const read = (offset: number): number => view.getUint32(address + offset, true);
    const productions = read(LanguageField.ProductionCount);

    this.slotsPerProduction = read(LanguageField.LongestProduction) & 0xffff;
    const slots = productions * this.slotsPerProduction;
    this.aliases = new Uint16Array(memory.buffer, read(LanguageField.AliasSequences), slots).slice();
    this.fields = new Uint16Array(slots);
    for (let production = 0; production < productions && read(LanguageField.FieldCount); production++) {
      const slice = read(LanguageField.FieldSlices) + 4 * production;
      const first = read(LanguageField.FieldEntries) + 4 * view.getUint16(slice, true);
      const end = first + 4 * view.getUint16(slice + 2, true);
      // An entry is a field (2 bytes), a child position, and whether the field really belongs to a child's child.
      for (let entry = first; entry < end; entry += 4) {
        if (view.getUint8(entry + 3)) continue;
        this.fields[production * this.slotsPerProduction + view.getUint8(entry + 2)] ||= view.getUint16(entry, true);
      }
    }
  }
}
