import { compareText } from '../../common/order';
import type { EdgeKind, FileEdge, SymbolId, UnresolvedUse } from '../../graph/model';
import type { Declaration, FileFacts, Reference, SymbolFacts } from './facts';
import { siteAt } from './positions';
import { isBuiltin } from './types';

interface Pending {
  kind: EdgeKind;
  from: SymbolFacts;
  inherited: SymbolId | undefined;
  to: SymbolId;
  isLikely: boolean;
  isStatic: boolean;
  offsets: number[];
}

interface How {
  isLikely?: boolean;
  isStatic?: boolean;
  inherited?: SymbolId;
}

/** The node that stands for a declaration in the graph, if there is one. */
export function nodeOf(declaration: Declaration): SymbolFacts | undefined {
  return declaration.symbol && !isBuiltin(declaration) ? declaration.symbol : undefined;
}

/** Gathers one file's edges, each pair once with all its sites. */
export class EdgeList {
  private readonly byTarget = new Map<SymbolFacts, Pending[]>();
  readonly unresolved: UnresolvedUse[] = [];

  constructor(private readonly file: FileFacts) {}

  add(kind: EdgeKind, from: SymbolFacts, to: SymbolFacts, at: number, how: How = {}): void {
    const { isLikely = false, isStatic = false, inherited } = how;
    if (from === to && kind !== 'calls') return;
    let edges = this.byTarget.get(to);
    if (!edges) this.byTarget.set(to, (edges = []));
    const edge = edges.findLast(
      (each) => each.from === from && each.kind === kind && each.isLikely === isLikely && each.inherited === inherited,
    );
    if (!edge) return void edges.push({ kind, from, inherited, to: to.id, isLikely, isStatic, offsets: [at] });
    edge.offsets.push(at);
    edge.isStatic &&= isStatic;
  }

  /** Adds an import of each other file that an edge leads into, at the first such place. */
  importUsedFiles(): void {
    const own = this.file.symbols[0]!;
    const firstUses = new Map<SymbolFacts, number>();
    for (const [target, edges] of this.byTarget) {
      let file = target;
      while (file.parent) file = file.parent;
      firstUses.set(file, Math.min(firstUses.get(file) ?? Infinity, ...edges.map(({ offsets }) => offsets[0]!)));
    }
    for (const [file, at] of firstUses) {
      if (!this.byTarget.get(file)?.some(({ kind }) => kind === 'imports')) this.add('imports', own, file, at);
    }
  }

  addUnresolved({ from, at, role }: Reference, name: string, isMember: boolean): void {
    this.unresolved.push({
      from: from.index,
      name,
      isCall: role === 'call',
      isMember,
      ...siteAt(this.file.lineStarts, at),
    });
  }

  edges(): FileEdge[] {
    const all = [...this.byTarget.values()].flat();
    all.sort((a, b) => a.from.index - b.from.index || compareText(a.to, b.to) || compareText(a.kind, b.kind));
    return all.map(({ kind, from, inherited, to, isLikely, isStatic, offsets }) => {
      const sites: number[] = [];
      for (const offset of inherited ? [] : offsets.length > 1 ? new Set(offsets.sort((a, b) => a - b)) : offsets) {
        const { line, column } = siteAt(this.file.lineStarts, offset);
        sites.push(line, column);
      }
      const edge: FileEdge = { kind, from: from.index, to, confidence: isLikely ? 'likely' : 'exact', sites };
      if (isStatic) edge.isStatic = true;
      return inherited ? { ...edge, inherited } : edge;
    });
  }
}
