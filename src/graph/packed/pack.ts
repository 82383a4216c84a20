import { edgeBitsOf, symbolBitsOf } from './bits';
import { hashOfName, writeKey } from './keys';
import {
  Header,
  IS_CALL,
  IS_MEMBER,
  Layout,
  NAME_SHIFT,
  ROW_WORDS,
  EDGE_BIT_COUNT,
  SOURCE_SHIFT,
  SOURCES,
  Text,
  type Rare,
} from './layout';
import { packRows } from './packed-rows';
import type { LinkedFile, Mention, UnresolvedUse } from '../model';

/** Gives each distinct string its position in a list. */
class Numbering {
  private readonly positions = new Map<string, number>();

  constructor(readonly list: string[] = []) {
    for (let i = 0; i < list.length; i++) this.positions.set(list[i]!, i);
  }

  of(text: string): number {
    let position = this.positions.get(text);
    if (position === undefined) this.positions.set(text, (position = this.list.push(text) - 1));
    return position;
  }
}

function rareOf({ symbols, blindSpots, folders }: LinkedFile): string {
  const rare: Rare = { symbols: {}, blindSpots, folders };
  symbols.forEach(({ otherRanges, outsideUsers }, index) => {
    if (otherRanges || outsideUsers) rare.symbols[index] = { otherRanges, outsideUsers };
  });
  return folders || blindSpots.length || Object.keys(rare.symbols).length ? JSON.stringify(rare) : '';
}

/** Encodes a linked file. The bytes have a buffer of their own, so they can be transferred to another thread. */
export function pack(file: LinkedFile): Uint8Array {
  const { symbols, edges } = file;
  const uses = file.unresolved.concat(file.mentions);
  const ids = new Numbering(symbols.map(({ id }) => id));
  const names = new Numbering();
  const targets = edges.map(({ to }) => ids.of(to));
  const useNames = uses.map(({ name }) => names.of(name));
  let siteWords = 0;
  for (const { inherited, sites } of edges) {
    if (inherited) ids.of(inherited);
    siteWords += sites.length;
  }
  const rowKeys = new Numbering();
  const rowWords = packRows(
    file.rows ?? [],
    (id) => ids.of(id),
    (key) => rowKeys.of(key),
  );
  const strings = [file.path, file.language, rareOf(file)].concat(ids.list);
  for (const { name, signature } of symbols) strings.push(name, signature);
  for (const name of names.list) strings.push(name);
  for (const key of rowKeys.list) strings.push(key);
  const text = strings.join('');
  // In a fixed-width encoding any string can be read by its offset, and a lone surrogate is preserved.
  const isWide = /[^\0-\xff]/.test(text);

  const header = [
    symbols.length,
    ids.list.length,
    edges.length,
    siteWords,
    uses.length,
    names.list.length,
    rowWords.length / ROW_WORDS,
    rowKeys.list.length,
  ];
  const layout = new Layout(header);
  const bytes = Buffer.alloc((layout.text + Math.ceil(text.length / (isWide ? 2 : 4))) * 4);
  const words = new Int32Array(bytes.buffer);
  words.set(header);
  words[Header.IsTest] = Number(file.isTest);
  words[Header.IsWide] = Number(isWide);
  for (let i = 0; i < ids.list.length; i++) writeKey(strings[Text.Ids + i]!, words, layout.keys + i * 2);
  writeSymbols(file, words, layout);
  writeEdges(file, targets, ids, words, layout);
  writeUses(uses, useNames, words, layout);
  words.set(rowWords, layout.rows);
  names.list.forEach((name, index) => (words[layout.nameHashes + index] = hashOfName(name)));
  for (let i = 0, end = 0; i < strings.length; i++) words[layout.strings + i + 1] = end += strings[i]!.length;
  bytes.write(text, layout.text * 4, isWide ? 'utf16le' : 'latin1');
  return bytes;
}

function writeSymbols({ symbols, parents, isTest }: LinkedFile, words: Int32Array, layout: Layout): void {
  for (let i = 0, at = layout.symbols; i < symbols.length; i++) {
    const symbol = symbols[i]!;
    words[Header.SymbolBits]! |= words[at++] = symbolBitsOf(symbol, isTest);
    words[at++] = parents[i]!;
    words[at++] = hashOfName(symbol.name);
    words[at++] = symbol.line;
    words[at++] = symbol.column;
    words[at++] = symbol.startLine;
    words[at++] = symbol.endLine;
    words[at++] = symbol.flags;
  }
}

function writeEdges({ edges }: LinkedFile, targets: number[], ids: Numbering, words: Int32Array, layout: Layout): void {
  for (let i = 0, at = layout.edges, site = layout.sites; i < edges.length; i++) {
    const edge = edges[i]!;
    const { sites, inherited } = edge;
    for (let j = 0; j < sites.length; j++) words[site++] = sites[j]!;
    words[at++] = edgeBitsOf(edge) | (inherited ? ids.of(inherited) << EDGE_BIT_COUNT : 0);
    words[at++] = edge.from;
    words[at++] = targets[i]!;
    words[at++] = site;
  }
}

function writeUses(
  uses: (UnresolvedUse & Partial<Mention>)[],
  names: number[],
  words: Int32Array,
  layout: Layout,
): void {
  for (let i = 0, at = layout.uses; i < uses.length; i++) {
    const { from, isCall, isMember, source, line, column } = uses[i]!;
    const useBits = (SOURCES.indexOf(source) << SOURCE_SHIFT) | (isCall ? IS_CALL : 0) | (isMember ? IS_MEMBER : 0);
    words[at++] = from;
    words[at++] = (names[i]! << NAME_SHIFT) | useBits;
    words[at++] = line;
    words[at++] = column;
  }
}
