import { INHERITED, KIND_MASK } from './packed/bits';
import { Chains, withRoom } from './chains';
import { EDGE_FAMILIES, EDGE_KINDS, type EdgeFamily } from './model';
import { EDGE_WORDS, SORT_BITS, SORT_MASK } from './packed/layout';
import type { PlacedFile, SymbolTable } from './symbol-table';

/** A symbol has a list of edges for each group, so that finding a hub's subclasses does not mean reading its callers. */
export const USES = 0;
export const IMPORTING = 1;
export const INHERITANCE = 2;
export const GROUPS = 3;

const GROUP_OF_FAMILY: Record<EdgeFamily, number> = { use: USES, import: IMPORTING, inheritance: INHERITANCE };
const GROUP_OF_KIND = Uint8Array.from(EDGE_KINDS, (kind) => GROUP_OF_FAMILY[EDGE_FAMILIES[kind]]);

export function groupOfSort(sort: number): number {
  return GROUP_OF_KIND[sort & KIND_MASK]!;
}

/** A graph's edges as numbers, from 1. An update may replace the arrays. */
export class EdgeTable {
  /** By edge. The first two hold slots. */
  from: Int32Array = new Int32Array(0);
  to: Int32Array = new Int32Array(0);
  sorts: Int32Array = new Int32Array(0);
  /** Among the edges of the file of `from`. It means nothing for an inherited edge. */
  positions: Int32Array = new Int32Array(0);
  /** The list of a symbol is `slot * GROUPS + group`. */
  readonly incoming = new Chains();
  readonly outgoing = new Chains();
  /** One more than the highest edge. */
  capacity = 1;
  /** Hears of an edge that has come or is about to go. */
  onChange: ((edge: number) => void) | undefined;
  private readonly freeEdges: number[] = [];
  /** The edges that start at an inherited member, by their ends, and the files that ask for each. */
  private readonly inherited = new Map<string, { edge: number; askers: Set<PlacedFile> }>();
  private readonly askedFor = new Map<PlacedFile, string[]>();

  constructor(private readonly symbols: SymbolTable) {}

  /** Makes room for this many more edges, and for the lists of every slot. */
  reserve(count: number): void {
    const length = this.capacity + Math.max(0, count - this.freeEdges.length);
    this.from = withRoom(this.from, length);
    this.to = withRoom(this.to, length);
    this.sorts = withRoom(this.sorts, length);
    this.positions = withRoom(this.positions, length);
    for (const chains of [this.incoming, this.outgoing]) chains.reserve(this.symbols.capacity * GROUPS, length);
  }

  /** All of a symbol's edges on one side, group after group. */
  listOf({ first, next }: Chains, slot: number): number[] {
    const edges: number[] = [];
    for (let list = slot * GROUPS; list < (slot + 1) * GROUPS; list++) {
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

  /** Line, column, line, column, ... */
  sitesOf(edge: number): number[] {
    return this.sorts[edge]! & INHERITED
      ? []
      : this.symbols.fileOf(this.from[edge]!).file.sitesAt(this.positions[edge]!);
  }

  /** Adds a file's edges, but for those to a symbol that is not there. Each list has them in the file's order. */
  place(placed: PlacedFile): void {
    const { words, layout, symbolCount, idCount, edgeCount } = placed.file;
    const { symbols } = this;
    const slots = placed.slots.slice();
    for (let id = symbolCount, key = layout.keys + id * 2; id < idCount; id++, key += 2) {
      slots.push(symbols.findKey(words[key]!, words[key + 1]!));
    }
    for (let position = edgeCount - 1; position >= 0; position--) {
      const at = layout.edges + position * EDGE_WORDS;
      const sort = words[at]!;
      const target = slots[words[at + 2]!]!;
      if (!target) continue;
      if (sort & INHERITED) this.ask(placed, slots[sort >> SORT_BITS]!, target, sort & SORT_MASK);
      else this.add(slots[words[at + 1]!]!, target, sort, position);
    }
  }

  /** Removes the edges that a file brought. */
  remove(placed: PlacedFile): void {
    for (const slot of placed.slots) {
      for (const edge of this.listOf(this.outgoing, slot)) if (!(this.sorts[edge]! & INHERITED)) this.delete(edge);
    }
    for (const ends of this.askedFor.get(placed) ?? []) {
      const shared = this.inherited.get(ends);
      if (shared?.askers.delete(placed) && !shared.askers.size) this.delete(shared.edge);
    }
    this.askedFor.delete(placed);
  }

  /** Removes every edge to or from a symbol. */
  isolate(slot: number): void {
    for (const edge of this.listOf(this.incoming, slot)) this.delete(edge);
    for (const edge of this.listOf(this.outgoing, slot)) this.delete(edge);
  }

  private ask(asker: PlacedFile, source: number, target: number, sort: number): void {
    if (!source) return;
    const ends = `${source} ${target}`;
    let shared = this.inherited.get(ends);
    if (!shared) this.inherited.set(ends, (shared = { edge: this.add(source, target, sort, 0), askers: new Set() }));
    shared.askers.add(asker);
    if (!this.askedFor.get(asker)?.push(ends)) this.askedFor.set(asker, [ends]);
  }

  private add(source: number, target: number, sort: number, position: number): number {
    const edge = this.freeEdges.length ? this.freeEdges.pop()! : this.capacity++;
    const group = groupOfSort(sort);
    this.from[edge] = source;
    this.to[edge] = target;
    this.sorts[edge] = sort;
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
    const group = groupOfSort(this.sorts[edge]!);
    this.outgoing.remove(source * GROUPS + group, edge);
    this.incoming.remove(target * GROUPS + group, edge);
    if (this.sorts[edge]! & INHERITED) this.inherited.delete(`${source} ${target}`);
    this.freeEdges.push(edge);
  }
}
