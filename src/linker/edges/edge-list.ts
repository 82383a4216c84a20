import { compareText } from '../../common/order';
import type { EdgeKind, FileEdge, Mention, SymbolId, UnresolvedUse } from '../../graph/model';
import type { Declaration, FileFacts, Reference, SymbolFacts } from '../../facts/facts';
import { siteAt } from '../../facts/positions';
import type { Inference } from '../inference/inference';
import { isBuiltin } from '../inference/types';

interface Pending {
  kind: EdgeKind;
  from: SymbolFacts;
  inherited: SymbolId | undefined;
  target: SymbolFacts;
  isLikely: boolean;
  isStatic: boolean;
  isHanded: boolean;
  isInCallback: boolean;
  isTypeQuery: boolean;
  isBehindType: boolean;
  offsets: number[];
}

export interface EdgeOptions {
  isLikely: boolean;
  isStatic: boolean;
  isHanded?: boolean;
  isInCallback?: boolean;
  isTypeQuery?: boolean;
  isBehindType?: boolean;
  inherited: SymbolId | undefined;
}

const EXACT: EdgeOptions = { isLikely: false, isStatic: false, inherited: undefined };

/** The node that stands for a declaration in the graph, if there is one. */
export function nodeOf(declaration: Declaration): SymbolFacts | undefined {
  return declaration.symbol && !isBuiltin(declaration) ? declaration.symbol : undefined;
}

/** The nodes that a use of a declaration leads to. For a prototype, they are those of its definitions. */
export function targetsOf(declaration: Declaration, inference: Inference): SymbolFacts[] {
  const declaring = inference.at(declaration);
  const definitions = declaring.rules.modules.definitionsOf?.(declaration, declaring);
  if (definitions) return definitions.flatMap((each) => nodeOf(each) ?? []);
  const node = nodeOf(declaration);
  return node ? [node] : [];
}

/** Collects one file's edges. Repeated uses of a target by one symbol become one edge with several sites. */
export class EdgeList {
  private readonly byTarget = new Map<SymbolFacts, Pending[]>();
  readonly unresolved: UnresolvedUse[] = [];
  readonly mentions: Mention[] = [];
  private readonly mentioned = new Set<string>();
  private readonly bySource: (Pending[] | undefined)[];
  private readonly lineStarts: readonly number[];

  constructor(private readonly file: FileFacts) {
    this.bySource = new Array(file.symbols.length);
    this.lineStarts = file.lineStarts;
  }

  add(kind: EdgeKind, from: SymbolFacts, to: SymbolFacts, at: number, options = EXACT): void {
    const { isLikely, isStatic, isHanded = false, isInCallback = false, inherited } = options;
    const { isTypeQuery = false, isBehindType = false } = options;
    if (from === to && kind !== 'calls') return;
    let edges = this.byTarget.get(to);
    if (!edges) this.byTarget.set(to, (edges = []));
    const own = (this.bySource[from.index] ??= []);
    // An existing edge is in both lists, so only the shorter list is searched.
    const searched = own.length < edges.length ? own : edges;
    for (let i = searched.length - 1; i >= 0; i--) {
      const edge = searched[i]!;
      if (edge.from !== from || edge.target !== to || edge.kind !== kind) continue;
      if (edge.isLikely !== isLikely || edge.inherited !== inherited) continue;
      edge.offsets.push(at);
      edge.isStatic &&= isStatic;
      edge.isHanded ||= isHanded;
      edge.isInCallback ||= isInCallback;
      edge.isTypeQuery &&= isTypeQuery;
      edge.isBehindType &&= isBehindType;
      return;
    }
    const edge: Pending = {
      kind,
      from,
      inherited,
      target: to,
      isLikely,
      isStatic,
      isHanded,
      isInCallback,
      isTypeQuery,
      isBehindType,
      offsets: [at],
    };
    edges.push(edge);
    own.push(edge);
  }

  /** Adds an import of each other file that an edge leads into, at the first such site. */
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
    const { line, column } = siteAt(this.lineStarts, at);
    this.unresolved.push({ from: from.index, name, isCall: role === 'call', isMember, line, column });
  }

  /** Records a mention. Each symbol keeps only its first mention with a given name and source. */
  addMention(
    { from, at }: Pick<Reference, 'from' | 'at'>,
    name: string,
    source: Mention['source'],
    isCall = false,
  ): void {
    const { size } = this.mentioned;
    if (this.mentioned.add(`${from.index} ${source} ${name}`).size === size) return;
    const { line, column } = siteAt(this.lineStarts, at);
    this.mentions.push({ source, from: from.index, name, isCall, isMember: source === 'outsideValue', line, column });
  }

  /** The finished edges, sorted by source, then by the target's id, then by kind. */
  edges(): FileEdge[] {
    const all: FileEdge[] = [];
    for (const own of this.bySource) {
      if (own) for (const edge of own.length > 1 ? own.sort(byTargetAndKind) : own) all.push(this.finish(edge));
    }
    return all;
  }

  private finish({
    kind,
    from,
    inherited,
    target,
    isLikely,
    isStatic,
    isHanded,
    isInCallback,
    isTypeQuery,
    isBehindType,
    offsets,
  }: Pending): FileEdge {
    const sites: number[] = [];
    if (offsets.length > 1) offsets.sort((a, b) => a - b);
    for (let i = 0; i < offsets.length && !inherited; i++) {
      if (i && offsets[i] === offsets[i - 1]) continue;
      const { line, column } = siteAt(this.lineStarts, offsets[i]!);
      sites.push(line, column);
    }
    const edge: FileEdge = { kind, from: from.index, to: target.id, confidence: isLikely ? 'likely' : 'exact', sites };
    if (isStatic) edge.isStatic = true;
    if (isHanded) edge.isHanded = true;
    if (isInCallback) edge.isInCallback = true;
    if (isTypeQuery) edge.isTypeQuery = true;
    if (isBehindType) edge.isBehindType = true;
    if (inherited) edge.inherited = inherited;
    return edge;
  }
}

function byTargetAndKind(a: Pending, b: Pending): number {
  if (a.target === b.target) return compareText(a.kind, b.kind);
  return a.target.id < b.target.id ? -1 : 1;
}
