// The graph of a workspace: its symbols, and the edges from each dependent to what it depends on.
//
// A large workspace has too many symbols and edges to keep an object for each, so the graph has three layers:
// - A `PackedFile` holds one linked file as bytes (packed/layout.ts). It is the unit of storage and of updates.
// - `SymbolTable` and `EdgeTable` join the files together in typed arrays. Each symbol gets an integer, its slot, and
//   each edge is in two adjacency lists. Wide walks read these arrays directly.
// - `GraphNode` and `Link` are object views of one symbol and one edge, created on first use.
//
// For example, if `pay` in cart.ts calls `total` in price.ts, the packed cart.ts holds an edge to the hash of the id
// `price.ts#total`. `update` looks that hash up to find the slot of `total`, and adds the edge to the outgoing list of
// `pay` and the incoming list of `total`. When price.ts is edited, `total` keeps its id and therefore its slot, so the
// edge stays and cart.ts is not read again.

import { confidenceOf, edgeKindOf, HANDED, IN_CALLBACK, INHERITED, JOINED, STATIC } from './packed/bits';
import { withRoom } from './chains';
import { EdgeTable, INDIRECT_USES } from './edge-table';
import {
  toSites,
  type CodeSymbol,
  type Confidence,
  type Edge,
  type EdgeKind,
  type LinkedFile,
  type Mention,
  type SymbolId,
  type UnresolvedUse,
} from './model';
import { haveSameOutline } from './packed/outline';
import { pack } from './packed/pack';
import { PackedFile } from './packed/packed-file';
import { CHANNELS, type Channel, type JoinResults } from './rows';
import { SymbolTable, type SlottedFile } from './symbol-table';
import { UnresolvedIndex } from './unresolved-index';

/** A symbol in a graph. The same object stands for a symbol as long as its id exists. Its lists are built lazily. */
export class GraphNode {
  file!: PackedFile;
  /** The symbol's index among the symbols of its file. */
  index!: number;
  /** The symbol's kind and flags, packed as in bits.ts. They are quicker to read than `symbol`. */
  symbolBits!: number;
  parent: GraphNode | undefined;
  private madeSymbol: CodeSymbol | undefined;
  private madeChildren: readonly GraphNode[] | undefined;
  private madeIncoming: readonly Link[] | undefined;
  private madeOutgoing: readonly Link[] | undefined;
  private countedIncoming: number | undefined;

  constructor(
    readonly graph: Graph,
    /** An index below `Graph.capacity`, for typed arrays. It depends on the history of edits, so never sort by it. */
    readonly slot: number,
  ) {}

  get symbol(): CodeSymbol {
    return (this.madeSymbol ??= this.file.symbolAt(this.index));
  }

  get children(): readonly GraphNode[] {
    if (this.madeChildren) return this.madeChildren;
    const { slots } = this.graph.symbols.fileOf(this.slot);
    return (this.madeChildren = this.file.childrenOf(this.index).map((index) => this.graph.nodeAt(slots[index]!)));
  }

  /** In no particular order. Like `outgoing`, it leaves out indirect edges. */
  get incoming(): readonly Link[] {
    if (this.madeIncoming) return this.madeIncoming;
    const { edges } = this.graph;
    return (this.madeIncoming = this.linksOf(edges.listOf(edges.incoming, this.slot).sort((a, b) => b - a)));
  }

  /** The length of `incoming`, without making the links. */
  get incomingCount(): number {
    const { edges } = this.graph;
    return (this.countedIncoming ??= edges.listOf(edges.incoming, this.slot).length);
  }

  /** In the order of its file's edges, and then the inherited and the joined ones in no particular order. */
  get outgoing(): readonly Link[] {
    if (this.madeOutgoing) return this.madeOutgoing;
    const { edges } = this.graph;
    const rank = (edge: number): number =>
      edges.edgeBits[edge]! & (INHERITED | JOINED) ? 2 ** 30 : edges.positions[edge]!;
    return (this.madeOutgoing = this.linksOf(
      edges.listOf(edges.outgoing, this.slot).sort((a, b) => rank(a) - rank(b)),
    ));
  }

  /** The edges to the functions that this symbol's callers pass to it, and to the routes that it requests, in no particular order. */
  get indirectOutgoing(): readonly Link[] {
    const { edges } = this.graph;
    return this.linksOf(edges.groupOf(edges.outgoing, this.slot, INDIRECT_USES));
  }

  /** Reloads this node's fields from the symbol table. Only the graph calls this, after it has placed the file. */
  read(): void {
    const { graph, slot } = this;
    const { symbols } = graph;
    this.file = symbols.fileOf(slot).file;
    this.index = symbols.indexes[slot]!;
    this.symbolBits = symbols.symbolBits[slot]!;
    this.parent = symbols.parents[slot] ? graph.nodeAt(symbols.parents[slot]) : undefined;
    this.madeSymbol = this.madeChildren = undefined;
  }

  /** Drops the cached links. Only the graph calls this, when one of the node's edges has changed. */
  forgetLinks(): void {
    this.madeIncoming = this.madeOutgoing = this.countedIncoming = undefined;
  }

  /** Empties the node. Only the graph calls this, when the symbol is removed and its slot may be reused. */
  detach(): void {
    this.madeChildren = this.madeIncoming = this.madeOutgoing = [];
    this.countedIncoming = 0;
  }

  private linksOf(edges: readonly number[]): Link[] {
    return edges.map((edge) => this.graph.linkAt(edge));
  }
}

export interface Link {
  readonly kind: EdgeKind;
  readonly from: GraphNode;
  readonly to: GraphNode;
  readonly confidence: Confidence;
  /** Line, column, line, column, ... */
  readonly sites: readonly number[];
  /** As in `FileEdge`. */
  readonly isStatic?: true;
  readonly isHanded?: true;
  readonly isInCallback?: true;
  /** As in `Edge`. */
  readonly channel?: Channel;
}

export interface UnresolvedSite {
  readonly from: GraphNode;
  readonly use: UnresolvedUse;
}

export interface MentionSite extends UnresolvedSite {
  readonly use: Mention;
}

export function isMention(site: UnresolvedSite): site is MentionSite {
  return 'source' in site.use;
}

export function toEdge({ kind, from, to, confidence, sites, channel }: Link): Edge {
  const edge: Edge = { kind, from: from.symbol.id, to: to.symbol.id, confidence, sites: toSites(sites) };
  if (channel) edge.channel = channel;
  return edge;
}

/**
 * The symbols and edges of a workspace, with adjacency in both directions. Files are replaced in place. A wide walk
 * should read the tables `symbols` and `edges`, since asking for nodes and links allocates objects.
 */
export class Graph {
  readonly symbols = new SymbolTable();
  readonly edges = new EdgeTable(this.symbols);
  /** Rises with every update, so that derived results know when they are stale. */
  version = 0;
  /** The last version that changed an outline: symbols, nesting or inheritance, not just positions, uses or imports. */
  outlineVersion = 0;
  /** By slot, the last version in which one of the symbol's edges changed. It is 0 if none has since construction. */
  relinkedIn: Int32Array = new Int32Array(0);
  /** The join results whose edges are in the graph. */
  joined: JoinResults = {};
  /** By slot. */
  private readonly madeNodes: (GraphNode | undefined)[] = [];
  /** By edge. */
  private readonly madeLinks: (Link | undefined)[] = [];
  private readonly madeLists = new Map<string, readonly GraphNode[]>();
  private unresolved: UnresolvedIndex<UnresolvedSite> | undefined;

  constructor(files: readonly LinkedFile[] = [], joined: JoinResults = {}) {
    this.update(files, [], joined);
    this.edges.onChange = (edge) => this.noteChange(edge);
  }

  /** One more than the highest slot. */
  get capacity(): number {
    return this.symbols.capacity;
  }

  node(id: SymbolId): GraphNode | undefined {
    const slot = this.symbols.find(id);
    return slot ? this.nodeAt(slot) : undefined;
  }

  nodeAt(slot: number): GraphNode {
    let node = this.madeNodes[slot];
    if (!node) (node = this.madeNodes[slot] = new GraphNode(this, slot)).read();
    return node;
  }

  linkAt(edge: number): Link {
    const { edges, madeLinks } = this;
    if (madeLinks.length < edges.capacity) madeLinks.length = edges.capacity;
    const bits = edges.edgeBits[edge]!;
    return (madeLinks[edge] ??= {
      kind: edgeKindOf(bits),
      from: this.nodeAt(edges.from[edge]!),
      to: this.nodeAt(edges.to[edge]!),
      confidence: confidenceOf(bits),
      sites: edges.sitesOf(edge),
      isStatic: bits & STATIC ? true : undefined,
      isInCallback: bits & IN_CALLBACK ? true : undefined,
      isHanded: bits & HANDED ? true : undefined,
      channel: bits & JOINED ? edges.channelOf(edge) : undefined,
    });
  }

  /** In no particular order. */
  *nodes(): IterableIterator<GraphNode> {
    for (let slot = 1; slot < this.capacity; slot++) if (this.symbols.symbolBits[slot]) yield this.nodeAt(slot);
  }

  /** A file's symbols in source order. The first is the symbol of the file itself. */
  nodesIn(path: string): readonly GraphNode[] {
    let nodes = this.madeLists.get(path);
    if (nodes) return nodes;
    nodes = this.symbols.byPath.get(path)?.slots.map((slot) => this.nodeAt(slot));
    if (nodes) this.madeLists.set(path, nodes);
    return nodes ?? [];
  }

  /** The node of the symbol at an index of a file that is in the graph. */
  nodeIn(path: string, index: number): GraphNode {
    return this.nodeAt(this.symbols.byPath.get(path)!.slots[index]!);
  }

  file(path: string): PackedFile | undefined {
    return this.symbols.byPath.get(path)?.file;
  }

  /** In no particular order. */
  files(): PackedFile[] {
    return Array.from(this.symbols.byPath.values(), ({ file }) => file);
  }

  /** In no particular order. */
  named(name: string): GraphNode[] {
    return this.symbols
      .candidatesNamed(name)
      .map((slot) => this.nodeAt(slot))
      .filter((node) => node.symbol.name === name);
  }

  /** In no particular order. */
  unresolvedNamed(name: string): UnresolvedSite[] {
    return this.usesNamed(name).filter((site) => !isMention(site));
  }

  /** In no particular order. */
  mentionsOf(name: string): MentionSite[] {
    return this.usesNamed(name).filter(isMention);
  }

  /** The unresolved uses of a name and its mentions together, in no particular order. */
  usesNamed(name: string): readonly UnresolvedSite[] {
    this.unresolved ??= new UnresolvedIndex(this.symbols.byPath.values(), (use, slot) => ({
      from: this.nodeAt(slot),
      use,
    }));
    return this.unresolved.named(name);
  }

  /**
   * Replaces the changed files and removes others. A symbol that keeps its id keeps its node, and with it the edges
   * from files that did not change. A caller that removes a symbol must also relink and pass every file that pointed at
   * it.
   * @param joined The results of the joins for the files as they are after this update.
   */
  update(changed: readonly LinkedFile[], removed: readonly string[], joined = this.joined): void {
    const { symbols, edges } = this;
    const files = changed.map((file) => (file instanceof PackedFile ? file : new PackedFile(pack(file))));
    const keepsOutline = (file: PackedFile): boolean => {
      const before = this.file(file.path);
      return before !== undefined && haveSameOutline(before, file);
    };
    this.version++;
    if (removed.length || !files.every(keepsOutline)) this.outlineVersion = this.version;
    const stale: SlottedFile[] = [];
    for (const path of symbols.byPath.size ? [...files.map((file) => file.path), ...removed] : []) {
      const placed = symbols.byPath.get(path);
      if (placed) stale.push(this.takeOut(placed));
    }
    symbols.reserve(files.reduce((sum, file) => sum + file.symbolCount, 0));
    const fresh = files.map((file) => symbols.place(file));
    this.madeNodes.length = symbols.capacity;
    this.relinkedIn = withRoom(this.relinkedIn, symbols.capacity);
    edges.reserve(files.reduce((sum, file) => sum + file.edgeCount, 0));
    for (const { slots } of stale) {
      for (const slot of slots) {
        if (symbols.isOrphan(slot)) this.drop(slot);
        else this.madeNodes[slot]?.read();
      }
    }
    // A list grows at its front, so this leaves a new graph's lists in the order of the files.
    for (const placed of fresh.reverse()) {
      edges.place(placed);
      this.unresolved?.add(placed);
    }
    for (const channel of CHANNELS) {
      const now = joined[channel]?.edges;
      if (now !== this.joined[channel]?.edges) edges.placeJoined(channel, now ?? []);
    }
    this.joined = joined;
  }

  private takeOut(placed: SlottedFile): SlottedFile {
    this.edges.remove(placed);
    this.symbols.remove(placed);
    this.unresolved?.remove(placed);
    this.madeLists.delete(placed.file.path);
    return placed;
  }

  private drop(slot: number): void {
    this.edges.isolate(slot);
    this.symbols.free(slot);
    this.madeNodes[slot]?.detach();
    this.madeNodes[slot] = undefined;
  }

  private noteChange(edge: number): void {
    if (this.madeLinks[edge]) this.madeLinks[edge] = undefined;
    for (const slot of [this.edges.from[edge]!, this.edges.to[edge]!]) {
      this.madeNodes[slot]?.forgetLinks();
      this.relinkedIn[slot] = this.version;
    }
  }
}
