import { remember } from '../../../common/collections';
import { fileNameOf } from '../../../common/strings';
import { Graph, type GraphNode } from '../../../graph/graph';
import type { CodeSymbol, FileEdge, LinkedFile, SymbolId } from '../../../graph/model';

const keyOf = ({ from, kind, to }: FileEdge): string => `${from} ${kind} ${to}`;

/** Builds a new graph from a base graph plus extra symbols and edges. The base graph is not changed. */
export class Overlay {
  private readonly files = new Map<string, LinkedFile>();
  private readonly added = new Map<SymbolId, { file: LinkedFile; index: number }>();
  private readonly edgeKeys = new Map<LinkedFile, Set<string>>();

  constructor(private readonly base: Graph) {}

  has(id: SymbolId): boolean {
    return this.added.has(id) || this.base.node(id) !== undefined;
  }

  /** Adds a symbol of another graph, and its file if that is not there. Outer symbols must be added first. */
  restore(node: GraphNode): void {
    const { path, language } = node.file;
    this.addFileSymbol(node.file.symbolAt(0), language);
    const { parent } = node;
    if (parent)
      this.addSymbol(node.symbol, parent.file === node.file && this.has(parent.symbol.id) ? parent.symbol.id : path);
  }

  /** Adds a file that is not indexed, so that edges can lead to it. */
  addFile(path: string): void {
    const position = { line: 1, column: 1, startLine: 1, endLine: 1 };
    this.addFileSymbol(
      { id: path, kind: 'file', name: fileNameOf(path), file: path, ...position, signature: '', flags: 0 },
      '',
    );
  }

  addSymbol(symbol: CodeSymbol, parent: SymbolId): void {
    const { file, index } = this.locate(parent);
    file.parents.push(index);
    this.added.set(symbol.id, { file, index: file.symbols.push(symbol) - 1 });
  }

  /** Does nothing if there is such an edge already. */
  addEdge(from: SymbolId, edge: Omit<FileEdge, 'from'>): void {
    const { file, index } = this.locate(from);
    const known = remember(this.edgeKeys, file, () => new Set(file.edges.map(keyOf)));
    const added = { ...edge, from: index };
    if (!known.has(keyOf(added))) file.edges.push(added);
    known.add(keyOf(added));
  }

  build(): Graph {
    if (!this.files.size) return this.base;
    return new Graph(
      [...this.base.files().filter(({ path }) => !this.files.has(path)), ...this.files.values()],
      this.base.joined,
    );
  }

  private addFileSymbol(symbol: CodeSymbol, language: string): void {
    const { file: path } = symbol;
    if (this.has(path)) return;
    const lists = { symbols: [symbol], parents: [-1], edges: [], unresolved: [], mentions: [], blindSpots: [] };
    // The file is never marked as a test file, or a runner could be given a file that is gone.
    const file: LinkedFile = { path, language, isTest: false, ...lists };
    this.files.set(path, file);
    this.added.set(path, { file, index: 0 });
  }

  private locate(id: SymbolId): { file: LinkedFile; index: number } {
    const position = this.added.get(id);
    if (position) return position;
    const { file: original, index } = this.base.node(id)!;
    let file = this.files.get(original.path);
    if (!file) {
      const { symbols, parents, edges } = original;
      file = { ...original.toJSON(), symbols: [...symbols], parents: [...parents], edges: [...edges] };
      this.files.set(file.path, file);
    }
    return { file, index };
  }
}
