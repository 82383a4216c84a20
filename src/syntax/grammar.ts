import type { Language } from 'web-tree-sitter';

/** Its buffer is replaced whenever it grows. */
export interface WasmMemory {
  readonly buffer: ArrayBuffer;
}

/** The parser's memory, and its C allocator. */
export interface Runtime {
  memory: WasmMemory;
  calloc(count: number, bytes: number): number;
}

/** Byte offsets in tree-sitter's `TSLanguage`, which are the same in ABI versions 14 and 15. */
const LanguageField = {
  SymbolCount: 4,
  StateCount: 20,
  LargeStateCount: 24,
  ProductionCount: 28,
  FieldCount: 32,
  LongestProduction: 36,
  ParseTable: 40,
  SmallStates: 44,
  SmallStateStarts: 48,
  FieldSlices: 64,
  FieldEntries: 68,
  AliasSequences: 84,
} as const;
const PUNCTUATION = /^[()[\]{}.;"']$/;
const KNOWN_ABI_VERSIONS = [14, 15];

/** Comparing a type with a literal is then a comparison of two pointers. */
function internalized(name: string | null | undefined): string {
  return Object.keys({ [name ?? '']: true })[0]!;
}

/**
 * A grammar has a full row of actions for few of its states. For the others, the small ones, the parser searches a list
 * at every step, which is up to a tenth of a parse. This gives every state a row, for a few megabytes.
 */
function expandParseTable(address: number, { memory, calloc }: Runtime): void {
  const read = (offset: number): number => new DataView(memory.buffer).getUint32(address + offset, true);
  const symbols = read(LanguageField.SymbolCount);
  const states = read(LanguageField.StateCount);
  const largeStates = read(LanguageField.LargeStateCount);
  const tableAddress = calloc(states * symbols, Uint16Array.BYTES_PER_ELEMENT);
  if (!tableAddress) return;

  const table = new Uint16Array(memory.buffer, tableAddress, states * symbols);
  table.set(new Uint16Array(memory.buffer, read(LanguageField.ParseTable), largeStates * symbols));
  const lists = new Uint16Array(memory.buffer, read(LanguageField.SmallStates));
  const starts = new Uint32Array(memory.buffer, read(LanguageField.SmallStateStarts), states - largeStates);
  // A list is a count of groups, and a group is an entry, a count and the symbols that have that entry.
  const expand = (start: number, small: number): void => {
    const row = (largeStates + small) * symbols;
    let at = start;
    for (let groups = lists[at++]!; groups > 0; groups--) {
      const entry = lists[at++]!;
      for (let count = lists[at++]!; count > 0; count--) table[row + lists[at++]!] = entry;
    }
  };
  starts.forEach(expand);
  const view = new DataView(memory.buffer);
  view.setUint32(address + LanguageField.ParseTable, tableAddress, true);
  view.setUint32(address + LanguageField.LargeStateCount, states, true);
}

/** The tables of a grammar that give a tree its visible shape. A slot is one child position of one production. */
export class Grammar {
  /** By symbol. */
  readonly types: string[];
  readonly isNamed: boolean[];
  readonly isPunctuation: boolean[];
  readonly slotsPerProduction: number;
  /** By slot: the symbol that the child is shown as, or 0. */
  readonly aliases: Uint16Array;
  /** By slot: an index into `fieldNames`, of which the first is empty. */
  readonly fields: Uint16Array;
  readonly fieldNames: string[];

  constructor(
    readonly language: Language,
    runtime: Runtime,
  ) {
    if (!KNOWN_ABI_VERSIONS.includes(language.abiVersion))
      throw new Error(`Unknown grammar ABI ${language.abiVersion}.`);
    const address = (language as unknown as [number])[0];
    expandParseTable(address, runtime);
    const { memory } = runtime;
    const view = new DataView(memory.buffer);
    const read = (offset: number): number => view.getUint32(address + offset, true);
    const productions = read(LanguageField.ProductionCount);

    this.types = Array.from(language.types, internalized);
    this.isNamed = this.types.map((_, symbol) => language.nodeTypeIsNamed(symbol));
    this.isPunctuation = this.types.map((type, symbol) => !this.isNamed[symbol] && PUNCTUATION.test(type));
    this.fieldNames = language.fields.map(internalized);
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
