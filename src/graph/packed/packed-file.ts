import {
  BEHIND_TYPE,
  TYPE_QUERY,
  confidenceOf,
  edgeKindOf,
  HANDED,
  IN_CALLBACK,
  INHERITED,
  STATIC,
  symbolKindOf,
} from './bits';
import {
  EDGE_WORDS,
  Header,
  IS_CALL,
  IS_MEMBER,
  Layout,
  NAME_SHIFT,
  EDGE_BIT_COUNT,
  SOURCE_SHIFT,
  SOURCES,
  SYMBOL_WORDS,
  Text,
  USE_WORDS,
  type Rare,
} from './layout';
import type { BlindSpot, CodeSymbol, FileEdge, LinkedFile, Mention, SymbolId, UnresolvedUse } from '../model';
import { CHANNELS, type Channel, type Row } from '../rows';
import { PackedRows } from './packed-rows';

const NOTHING_RARE: Rare = { symbols: {}, blindSpots: [] };
const NO_CHILDREN: readonly number[] = [];

/**
 * A linked file that is read in place from the bytes that `pack` made. Objects are created only on request, so code
 * that visits many files should ask for single symbols and edges, not for the whole lists.
 */
export class PackedFile implements LinkedFile {
  readonly path: string;
  readonly language: string;
  readonly isTest: boolean;
  readonly symbolCount: number;
  /** The number of ids: those of the file's symbols, then the others that its edges and rows name. */
  readonly idCount: number;
  readonly edgeCount: number;
  /** The union of the symbol bits of all its symbols. */
  readonly symbolBits: number;
  readonly words: Int32Array;
  readonly layout: Layout;
  readonly #bytes: Buffer;
  #madeSymbols: CodeSymbol[] | undefined;
  #symbols: CodeSymbol[] | undefined;
  #parents: number[] | undefined;
  #children: (number[] | undefined)[] | undefined;
  #edges: FileEdge[] | undefined;
  #unresolved: UnresolvedUse[] | undefined;
  #mentions: Mention[] | undefined;
  #rare: Rare | undefined;

  /** The bytes are not validated here. The cache verifies its checksum first. */
  constructor(bytes: Uint8Array) {
    const { buffer, byteOffset, length } = bytes.byteOffset % 4 ? new Uint8Array(bytes) : bytes;
    const words = (this.words = new Int32Array(buffer, byteOffset, length / 4));
    this.#bytes = Buffer.from(buffer, byteOffset, length);
    this.layout = new Layout(words);
    this.path = this.string(Text.Path);
    this.language = this.string(Text.Language);
    this.isTest = words[Header.IsTest] === 1;
    this.symbolCount = words[Header.Symbols]!;
    this.idCount = words[Header.Ids]!;
    this.edgeCount = words[Header.Edges]!;
    this.symbolBits = words[Header.SymbolBits]!;
  }

  get symbols(): CodeSymbol[] {
    return (this.#symbols ??= Array.from({ length: this.symbolCount }, (_, index) => this.symbolAt(index)));
  }

  get parents(): number[] {
    return (this.#parents ??= Array.from({ length: this.symbolCount }, (_, index) => this.parentAt(index)));
  }

  get edges(): FileEdge[] {
    return (this.#edges ??= Array.from({ length: this.edgeCount }, (_, position) => this.edgeAt(position)));
  }

  get unresolved(): UnresolvedUse[] {
    return (this.#unresolved ??= this.usesWhere(false));
  }

  get mentions(): Mention[] {
    return (this.#mentions ??= this.usesWhere(true) as Mention[]);
  }

  get blindSpots(): BlindSpot[] {
    return this.rare().blindSpots;
  }

  get folders(): string[] | undefined {
    return this.rare().folders;
  }

  get rows(): Row[] {
    return CHANNELS.flatMap((channel) => this.rowsIn(channel).toRows());
  }

  /** Returns the file as plain data. Spreading this object would leave out the lists, which are getters. */
  toJSON(): LinkedFile {
    const { path, language, isTest, symbols, parents, edges, unresolved, mentions, blindSpots, rows } = this;
    const file = { path, language, isTest, symbols, parents, edges, unresolved, mentions, blindSpots, rows };
    return this.folders ? { ...file, folders: this.folders } : file;
  }

  /** Returns the same object each time for an index. */
  symbolAt(index: number): CodeSymbol {
    return ((this.#madeSymbols ??= new Array<CodeSymbol>(this.symbolCount))[index] ??= this.readSymbol(index));
  }

  /** `index` is below `idCount`. */
  idAt(index: number): SymbolId {
    return this.string(Text.Ids + index);
  }

  nameAt(index: number): string {
    return this.string(this.layout.symbolStrings + index * 2);
  }

  parentAt(index: number): number {
    return this.words[this.layout.symbols + index * SYMBOL_WORDS + 1]!;
  }

  childrenOf(index: number): readonly number[] {
    if (!this.#children) {
      this.#children = new Array<number[] | undefined>(this.symbolCount);
      for (let child = 1; child < this.symbolCount; child++) (this.#children[this.parentAt(child)] ??= []).push(child);
    }
    return this.#children[index] ?? NO_CHILDREN;
  }

  /** The sites of the edge at a position: line, column, line, column, ... */
  sitesAt(position: number): number[] {
    const { words, layout } = this;
    const endAt = layout.edges + position * EDGE_WORDS + 3;
    const start = position ? words[endAt - EDGE_WORDS]! : layout.sites;
    const sites = new Array<number>(words[endAt]! - start);
    for (let i = 0; i < sites.length; i++) sites[i] = words[start + i]!;
    return sites;
  }

  rowsIn(channel: Channel): PackedRows {
    return new PackedRows(this, channel);
  }

  rowKeyAt(number: number): string {
    return this.string(this.layout.rowKeyStrings + number);
  }

  /** One hash for each distinct name among the unresolved uses and the mentions. */
  unresolvedHashes(): Int32Array {
    return this.words.subarray(this.layout.nameHashes, this.layout.strings);
  }

  /** The unresolved uses and the mentions of a name. */
  usesNamed(name: string, hash: number): (UnresolvedUse | Mention)[] {
    const { words, layout } = this;
    const uses: UnresolvedUse[] = [];
    for (let number = 0; number < words[Header.Names]!; number++) {
      if (words[layout.nameHashes + number] !== hash || this.string(layout.nameStrings + number) !== name) continue;
      for (let index = 0, count = words[Header.Uses]!; index < count; index++) {
        if (words[layout.uses + index * USE_WORDS + 1]! >> NAME_SHIFT === number) uses.push(this.useAt(index, name));
      }
    }
    return uses;
  }

  private readSymbol(index: number): CodeSymbol {
    const { words, layout } = this;
    const at = layout.symbols + index * SYMBOL_WORDS;
    const symbol: CodeSymbol = {
      id: this.idAt(index),
      kind: symbolKindOf(words[at]!),
      name: this.nameAt(index),
      file: this.path,
      line: words[at + 3]!,
      column: words[at + 4]!,
      startLine: words[at + 5]!,
      endLine: words[at + 6]!,
      signature: this.string(layout.symbolStrings + index * 2 + 1),
      flags: words[at + 7]!,
    };
    return Object.assign(symbol, this.rare().symbols[index]);
  }

  private edgeAt(position: number): FileEdge {
    const { words } = this;
    const at = this.layout.edges + position * EDGE_WORDS;
    const bits = words[at]!;
    const edge: FileEdge = {
      kind: edgeKindOf(bits),
      from: words[at + 1]!,
      to: this.idAt(words[at + 2]!),
      confidence: confidenceOf(bits) as FileEdge['confidence'],
      sites: this.sitesAt(position),
    };
    if (bits & STATIC) edge.isStatic = true;
    if (bits & HANDED) edge.isHanded = true;
    if (bits & IN_CALLBACK) edge.isInCallback = true;
    if (bits & TYPE_QUERY) edge.isTypeQuery = true;
    if (bits & BEHIND_TYPE) edge.isBehindType = true;
    if (bits & INHERITED) edge.inherited = this.idAt(bits >> EDGE_BIT_COUNT);
    return edge;
  }

  private usesWhere(isMention: boolean): UnresolvedUse[] {
    const { words, layout } = this;
    const uses: UnresolvedUse[] = [];
    for (let index = 0; index < words[Header.Uses]!; index++) {
      if (!!sourceOf(words[layout.uses + index * USE_WORDS + 1]!) === isMention) uses.push(this.useAt(index));
    }
    return uses;
  }

  private useAt(index: number, name?: string): UnresolvedUse | Mention {
    const { words, layout } = this;
    const at = layout.uses + index * USE_WORDS;
    const useBits = words[at + 1]!;
    const source = sourceOf(useBits);
    const from = words[at]!;
    const [line, column] = [words[at + 2]!, words[at + 3]!];
    const [isCall, isMember] = [(useBits & IS_CALL) !== 0, (useBits & IS_MEMBER) !== 0];
    name ??= this.string(layout.nameStrings + (useBits >> NAME_SHIFT));
    return source
      ? { source, from, name, isCall, isMember, line, column }
      : { from, name, isCall, isMember, line, column };
  }

  private rare(): Rare {
    if (this.#rare) return this.#rare;
    const json = this.string(Text.Rare);
    return (this.#rare = json ? (JSON.parse(json) as Rare) : NOTHING_RARE);
  }

  private string(number: number): string {
    const { words, layout } = this;
    const start = words[layout.strings + number]!;
    const end = words[layout.strings + number + 1]!;
    if (start === end) return '';
    const text = layout.text * 4;
    return words[Header.IsWide]
      ? this.#bytes.toString('utf16le', text + start * 2, text + end * 2)
      : this.#bytes.toString('latin1', text + start, text + end);
  }
}

function sourceOf(useBits: number): Mention['source'] | undefined {
  return SOURCES[(useBits & ((1 << NAME_SHIFT) - 1)) >> SOURCE_SHIFT];
}

/** Empty bytes stand for a file that failed to link, and give undefined. */
export function unpack(bytes: Uint8Array): PackedFile | undefined {
  return bytes.length ? new PackedFile(bytes) : undefined;
}
