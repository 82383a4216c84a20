import {
  toSites,
  type CodeSymbol,
  type Confidence,
  type Edge,
  type EdgeKind,
  type LinkedFile,
  type SymbolId,
  type UnresolvedUse,
} from './model';

export interface GraphNode {
  /** Below `Graph.capacity`, for typed arrays in walks. It depends on the history of edits: never sort by it. */
  readonly slot: number;
  symbol: CodeSymbol;
  file: LinkedFile;
  parent: GraphNode | undefined;
  children: GraphNode[];
  /** In no particular order. */
  incoming: Link[];
  outgoing: Link[];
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
}

export interface UnresolvedSite {
  readonly from: GraphNode;
  readonly use: UnresolvedUse;
}

export function toEdge({ kind, from, to, confidence, sites }: Link): Edge {
  return { kind, from: from.symbol.id, to: to.symbol.id, confidence, sites: toSites(sites) };
}

const NO_SITES: readonly number[] = [];
const pairKey = (from: SymbolId, to: SymbolId): string => `${from}\n${to}`;

/** The symbols and edges of a workspace, with adjacency in both directions. Files are replaced in place. */
export class Graph {
  private readonly nodesById = new Map<SymbolId, GraphNode>();
  private readonly nodesByFile = new Map<string, GraphNode[]>();
  /** The links that start at an inherited member, and the files that ask for each. */
  private readonly inheritedLinks = new Map<string, { link: Link; files: Set<string> }>();
  private readonly freeSlots: number[] = [];
  private nodesByName: Map<string, Set<GraphNode>> | undefined;
  private unresolvedByName: Map<string, Set<LinkedFile>> | undefined;
  /** One more than the highest slot. */
  capacity = 0;
  /** Rises with every update, so that derived results know when they are stale. */
  version = 0;

  constructor(files: readonly LinkedFile[] = []) {
    this.update(files, []);
  }

  node(id: SymbolId): GraphNode | undefined {
    return this.nodesById.get(id);
  }

  /** In no particular order. */
  nodes(): IterableIterator<GraphNode> {
    return this.nodesById.values();
  }

  /** In source order; the first is the file's own. */
  nodesIn(path: string): readonly GraphNode[] {
    return this.nodesByFile.get(path) ?? [];
  }

  file(path: string): LinkedFile | undefined {
    return this.nodesByFile.get(path)?.[0]?.file;
  }

  /** In no particular order. */
  files(): LinkedFile[] {
    return Array.from(this.nodesByFile.values(), (nodes) => nodes[0]!.file);
  }

  /** In no particular order. */
  named(name: string): GraphNode[] {
    if (!this.nodesByName) {
      this.nodesByName = new Map();
      for (const node of this.nodes()) addTo(this.nodesByName, node.symbol.name, node);
    }
    return [...(this.nodesByName.get(name) ?? [])];
  }

  /** In no particular order. */
  unresolvedNamed(name: string): UnresolvedSite[] {
    if (!this.unresolvedByName) {
      this.unresolvedByName = new Map();
      for (const file of this.files()) for (const use of file.unresolved) addTo(this.unresolvedByName, use.name, file);
    }
    return [...(this.unresolvedByName.get(name) ?? [])].flatMap((file) => {
      const nodes = this.nodesIn(file.path);
      return file.unresolved.filter((use) => use.name === name).map((use) => ({ from: nodes[use.from]!, use }));
    });
  }

  /** Whoever removes a symbol must also pass every file that pointed at it, linked again. */
  update(changed: readonly LinkedFile[], removed: readonly string[]): void {
    const stale = [...changed.map((file) => file.path), ...removed].flatMap((path) => this.nodesIn(path));
    this.detach(stale);
    for (const path of removed) this.nodesByFile.delete(path);
    for (const file of changed) this.placeSymbols(file);
    for (const node of stale) if (this.file(node.symbol.file) !== node.file) this.drop(node);
    for (const file of changed) this.placeEdges(file);
    this.version++;
  }

  private detach(nodes: readonly GraphNode[]): void {
    const gone = new Set<Link>();
    for (const node of nodes) {
      for (const link of node.outgoing) if (link.sites !== NO_SITES) gone.add(link);
      if (node.parent) continue;
      for (const { inherited, to } of node.file.edges) {
        const shared = inherited && this.inheritedLinks.get(pairKey(inherited, to));
        if (!shared || !shared.files.delete(node.file.path) || shared.files.size) continue;
        this.inheritedLinks.delete(pairKey(inherited, to));
        gone.add(shared.link);
      }
      if (!this.unresolvedByName) continue;
      for (const use of node.file.unresolved) removeFrom(this.unresolvedByName, use.name, node.file);
    }
    const [sources, targets] = [new Set<GraphNode>(), new Set<GraphNode>()];
    for (const { from, to } of gone) {
      sources.add(from);
      targets.add(to);
    }
    for (const source of sources) source.outgoing = source.outgoing.filter((link) => !gone.has(link));
    for (const target of targets) target.incoming = target.incoming.filter((link) => !gone.has(link));
  }

  /** A symbol that keeps its id keeps its node, and with it the edges from files that did not change. */
  private placeSymbols(file: LinkedFile): void {
    const nodes: GraphNode[] = [];
    for (const symbol of file.symbols) {
      let node = this.nodesById.get(symbol.id);
      if (node) {
        if (this.nodesByName) removeFrom(this.nodesByName, node.symbol.name, node);
        Object.assign(node, { symbol, file, children: [] });
      } else {
        const slot = this.freeSlots.pop() ?? this.capacity++;
        node = { slot, symbol, file, parent: undefined, children: [], incoming: [], outgoing: [] };
        this.nodesById.set(symbol.id, node);
      }
      if (this.nodesByName) addTo(this.nodesByName, symbol.name, node);
      nodes.push(node);
    }
    nodes.forEach((node, index) => {
      node.parent = nodes[file.parents[index]!];
      node.parent?.children.push(node);
    });
    this.nodesByFile.set(file.path, nodes);
    if (this.unresolvedByName) for (const use of file.unresolved) addTo(this.unresolvedByName, use.name, file);
  }

  private placeEdges(file: LinkedFile): void {
    const nodes = this.nodesIn(file.path);
    for (const { kind, from, inherited, to, confidence, sites, isStatic } of file.edges) {
      const source = inherited ? this.nodesById.get(inherited) : nodes[from];
      const target = this.nodesById.get(to);
      if (!source || !target) continue;
      const link: Link = { kind, from: source, to: target, confidence, sites: inherited ? NO_SITES : sites, isStatic };
      if (inherited) {
        const shared = this.inheritedLinks.get(pairKey(inherited, to));
        shared?.files.add(file.path);
        if (shared) continue;
        this.inheritedLinks.set(pairKey(inherited, to), { link, files: new Set([file.path]) });
      }
      source.outgoing.push(link);
      target.incoming.push(link);
    }
  }

  private drop(node: GraphNode): void {
    for (const { from } of node.incoming) from.outgoing = from.outgoing.filter((link) => link.to !== node);
    if (this.nodesByName) removeFrom(this.nodesByName, node.symbol.name, node);
    this.nodesById.delete(node.symbol.id);
    this.freeSlots.push(node.slot);
  }
}

function addTo<V>(sets: Map<string, Set<V>>, key: string, value: V): void {
  const set = sets.get(key);
  if (set) set.add(value);
  else sets.set(key, new Set([value]));
}

function removeFrom<V>(sets: Map<string, Set<V>>, key: string, value: V): void {
  const set = sets.get(key);
  if (set?.delete(value) && !set.size) sets.delete(key);
}
