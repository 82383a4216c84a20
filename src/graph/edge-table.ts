import { INDIRECT, INHERITED, JOINED, KIND_MASK, joinedEdgeBits } from './packed/bits';
import { Chains, withRoom } from './chains';
import { EDGE_FAMILIES, EDGE_KINDS, type EdgeFamily } from './model';
import { EDGE_WORDS, EDGE_BIT_COUNT, EDGE_BITS_MASK } from './packed/layout';
import type { Channel, JoinedEdge } from './rows';
import type { SlottedFile, SymbolTable } from './symbol-table';

/** A symbol has a list of edges for each group, so that finding a hub's subclasses does not mean reading its callers. */
export const USES = 0;
export const IMPORTING = 1;
export const INHERITANCE = 2;
/** Indirect edges of any kind (see `JoinedEdge`). Only code that asks for this group meets them. */
export const INDIRECT_USES = 3;
export const GROUPS = 4;

const GROUP_OF_FAMILY: Record<EdgeFamily, number> = { use: USES, import: IMPORTING, inheritance: INHERITANCE };
const GROUP_OF_KIND = Uint8Array.from(EDGE_KINDS, (kind) => GROUP_OF_FAMILY[EDGE_FAMILIES[kind]]);

export function groupOfBits(bits: number): number {
  return bits & INDIRECT ? INDIRECT_USES : GROUP_OF_KIND[bits & KIND_MASK]!;
}

/** A graph's edges, held in parallel typed arrays. Edges are numbered from 1. An update may replace the arrays. */
export class EdgeTable {
  /** These three are indexed by edge. `from` and `to` hold slots. */
  from: Int32Array = new Int32Array(0);
  to: Int32Array = new Int32Array(0);
  edgeBits: Int32Array = new Int32Array(0);
  /** Each edge's position among the edges of the file of `from`. It is unused for an inherited or a joined edge. */
  positions: Int32Array = new Int32Array(0);
  /** Adjacency lists. The number of a symbol's list is `slot * GROUPS + group`. */
  readonly incoming = new Chains();
  readonly outgoing = new Chains();
  /** One more than the highest edge. */
  capacity = 1;
  /** Called after an edge is added, before it is deleted, and when the sites of a joined edge may have moved. */
  onChange: ((edge: number) => void) | undefined;
  private readonly freeEdges: number[] = [];
  /**
   * The edges that start at an inherited member (see `FileEdge.inherited`), keyed by their two ends. Several files may
   * contribute the same edge, so each is kept until the last of those files is removed.
   */
  private readonly inherited = new Map<string, { edge: number; contributors: Set<SlottedFile> }>();
  private readonly inheritedByFile = new Map<SlottedFile, string[]>();
  /** What each joined edge came from, by edge. */
  private readonly joined = new Map<number, { channel: Channel; origin: JoinedEdge }>();

  constructor(private readonly symbols: SymbolTable) {}

  /** Makes room for this many more edges, and for the lists of every slot. */
  reserve(count: number): void {
    const length = this.capacity + Math.max(0, count - this.freeEdges.length);
    this.from = withRoom(this.from, length);
    this.to = withRoom(this.to, length);
    this.edgeBits = withRoom(this.edgeBits, length);
    this.positions = withRoom(this.positions, length);
    for (const chains of [this.incoming, this.outgoing]) chains.reserve(this.symbols.capacity * GROUPS, length);
  }

  /** A symbol's incoming or outgoing edges, group after group, except the indirect ones. */
  listOf({ first, next }: Chains, slot: number): number[] {
    const edges: number[] = [];
    for (let list = slot * GROUPS; list < slot * GROUPS + INDIRECT_USES; list++) {
      for (let edge = first[list]!; edge; edge = next[edge]!) edges.push(edge);
    }
    return edges;
  }

  groupOf({ first, next }: Chains, slot: number, group: number): number[] {
    const edges: number[] = [];
    for (let edge = first[slot * GROUPS + group]!; edge; edge = next[edge]!) edges.push(edge);
    return edges;
  }

  hasIncoming(slot: number): boolean {
    const { first } = this.incoming;
    return (
      (first[slot * GROUPS + USES]! | first[slot * GROUPS + IMPORTING]! | first[slot * GROUPS + INHERITANCE]!) !== 0
    );
  }

  /** The sites of an edge as a flat list: line, column, line, column, ... */
  sitesOf(edge: number): number[] {
    const bits = this.edgeBits[edge]!;
    if (bits & INHERITED) return [];
    const { file } = this.symbols.fileOf(this.from[edge]!);
    if (!(bits & JOINED)) return file.sitesAt(this.positions[edge]!);
    const { channel, origin } = this.joined.get(edge)!;
    if (origin.rows.length) return file.rowsIn(channel).sitesAt(origin.rows);
    const { line, column } = file.symbolAt(this.symbols.indexes[this.from[edge]!]!);
    return [line, column];
  }

  /** Undefined unless a join made the edge. */
  channelOf(edge: number): Channel | undefined {
    return this.joined.get(edge)?.channel;
  }

  /** Adds a file's edges, except those whose target is not in the graph. Adjacency lists keep the file's order. */
  place(placed: SlottedFile): void {
    const { words, layout, symbolCount, idCount, edgeCount } = placed.file;
    const { symbols } = this;
    const slots = placed.slots.slice();
    for (let id = symbolCount, key = layout.keys + id * 2; id < idCount; id++, key += 2) {
      slots.push(symbols.findKey(words[key]!, words[key + 1]!));
    }
    for (let position = edgeCount - 1; position >= 0; position--) {
      const at = layout.edges + position * EDGE_WORDS;
      const bits = words[at]!;
      const target = slots[words[at + 2]!]!;
      if (!target) continue;
      if (bits & INHERITED) this.addInherited(placed, slots[bits >> EDGE_BIT_COUNT]!, target, bits & EDGE_BITS_MASK);
      else this.add(slots[words[at + 1]!]!, target, bits, position);
    }
  }

  /** Replaces the edges of a channel, skipping any with an end that is not in the graph. Unchanged edges are kept. */
  placeJoined(channel: Channel, edges: readonly JoinedEdge[]): void {
    const { symbols, joined } = this;
    const leftOver = new Map<string, number>();
    // A join that keeps its solution gives the same objects for most of its edges.
    const unplaced = new Set(edges);
    joined.forEach((placed, edge) => {
      if (placed.channel === channel && !unplaced.delete(placed.origin))
        leftOver.set(`${this.from[edge]} ${this.to[edge]} ${this.edgeBits[edge]}`, edge);
    });
    this.reserve(unplaced.size);
    for (const each of unplaced) {
      const [source, target, bits] = [symbols.find(each.from), symbols.find(each.to), joinedEdgeBits(each)];
      if (!source || !target) continue;
      const key = `${source} ${target} ${bits}`;
      const kept = leftOver.get(key);
      leftOver.delete(key);
      if (kept && String(joined.get(kept)!.origin.rows) !== String(each.rows)) this.onChange?.(kept);
      joined.set(kept ?? this.add(source, target, bits, 0), { channel, origin: each });
    }
    for (const edge of leftOver.values()) this.delete(edge);
  }

  /** Removes the edges that a file brought. Joined edges stay, but their sites may have moved. */
  remove(placed: SlottedFile): void {
    for (const slot of placed.slots) {
      for (const edge of this.withIndirect(this.outgoing, slot)) {
        if (this.edgeBits[edge]! & JOINED) this.onChange?.(edge);
        else if (!(this.edgeBits[edge]! & INHERITED)) this.delete(edge);
      }
    }
    for (const ends of this.inheritedByFile.get(placed) ?? []) {
      const shared = this.inherited.get(ends);
      if (shared?.contributors.delete(placed) && !shared.contributors.size) this.delete(shared.edge);
    }
    this.inheritedByFile.delete(placed);
  }

  /** Removes every edge to or from a symbol. */
  isolate(slot: number): void {
    for (const edge of this.withIndirect(this.incoming, slot)) this.delete(edge);
    for (const edge of this.withIndirect(this.outgoing, slot)) this.delete(edge);
  }

  private withIndirect(chains: Chains, slot: number): number[] {
    return this.listOf(chains, slot).concat(this.groupOf(chains, slot, INDIRECT_USES));
  }

  private addInherited(contributor: SlottedFile, source: number, target: number, bits: number): void {
    if (!source) return;
    const ends = `${source} ${target}`;
    let shared = this.inherited.get(ends);
    if (!shared)
      this.inherited.set(ends, (shared = { edge: this.add(source, target, bits, 0), contributors: new Set() }));
    shared.contributors.add(contributor);
    if (!this.inheritedByFile.get(contributor)?.push(ends)) this.inheritedByFile.set(contributor, [ends]);
  }

  private add(source: number, target: number, bits: number, position: number): number {
    const edge = this.freeEdges.length ? this.freeEdges.pop()! : this.capacity++;
    const group = groupOfBits(bits);
    this.from[edge] = source;
    this.to[edge] = target;
    this.edgeBits[edge] = bits;
    this.positions[edge] = position;
    this.outgoing.add(source * GROUPS + group, edge);
    this.incoming.add(target * GROUPS + group, edge);
    this.onChange?.(edge);
    return edge;
  }

  private delete(edge: number): void {
    this.onChange?.(edge);
    const source = this.from[edge]!;
    const target = this.to[edge]!;
    const group = groupOfBits(this.edgeBits[edge]!);
    this.outgoing.remove(source * GROUPS + group, edge);
    this.incoming.remove(target * GROUPS + group, edge);
    if (this.edgeBits[edge]! & INHERITED) this.inherited.delete(`${source} ${target}`);
    if (this.edgeBits[edge]! & JOINED) this.joined.delete(edge);
    this.freeEdges.push(edge);
  }
}
