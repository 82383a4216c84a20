import { groupBy } from '../../../common/collections';
import type { Graph, GraphNode } from '../../../graph/graph';
import { SymbolFlag, type SymbolId } from '../../../graph/model';
import { hasFlag, isTestOrSuite, labelOf } from '../../symbols/symbols';
import { hostLanguageOf } from '../../../documents/registry';
import type { Fingerprint } from './fingerprint';
import type { Change } from '../model';

/** One side of a change: its graph, and the fingerprints of the symbols in the changed files. */
export interface FingerprintedGraph {
  graph: Graph;
  prints: Map<SymbolId, Fingerprint>;
}

export interface SymbolChange {
  change: Change['change'];
  /** In the old graph; undefined if it was added. */
  before: GraphNode | undefined;
  /** In the new graph; undefined if it was removed. */
  after: GraphNode | undefined;
  /** The old and the new value of a member whose text is the same, but whose position gives it another. */
  values?: [string, string];
}

export interface SymbolChanges {
  /** A symbol that was moved and edited is there twice. */
  changes: SymbolChange[];
  /** For each old symbol whose id changed, what it became. */
  successors: Map<GraphNode, GraphNode>;
}

export function compareSymbols(old: FingerprintedGraph, now: FingerprintedGraph): SymbolChanges {
  const onlyIn = (side: FingerprintedGraph, other: FingerprintedGraph): GraphNode[] =>
    [...side.prints.keys()].filter((id) => !other.graph.node(id)).flatMap((id) => side.graph.node(id) ?? []);
  const matcher = new Matcher(old, now, onlyIn(old, now), onlyIn(now, old));
  const successors = matcher.match();
  const changes: SymbolChange[] = [];

  for (const id of new Set([...old.prints.keys(), ...now.prints.keys()])) {
    const before = old.graph.node(id);
    if (!before) continue;
    const after = now.graph.node(id) ?? successors.get(before);
    if (!after) {
      changes.push({ change: 'removed', before, after });
      continue;
    }
    if (hasMoved(before, after, successors)) changes.push({ change: 'moved', before, after });
    const [was, is] = [old.prints.get(id), now.prints.get(after.symbol.id)];
    const change = editOf(before, after, was, is);
    if (change) changes.push({ change, before, after });
    else if (was?.impliedValue && is?.impliedValue && was.impliedValue !== is.impliedValue)
      changes.push({ change: 'body', before, after, values: [was.impliedValue, is.impliedValue] });
  }
  // A field that only an assignment declares is not listed. The edit that added the assignment is listed already.
  const added = [...matcher.added].filter(({ symbol }) => !(symbol.flags & SymbolFlag.Assigned));
  for (const after of added) changes.push({ change: 'added', before: undefined, after });
  return { changes, successors };
}

function editOf(
  before: GraphNode,
  after: GraphNode,
  was?: Fingerprint,
  is?: Fingerprint,
): 'signature' | 'body' | undefined {
  if (was?.header !== is?.header) return after.parent ? 'signature' : 'body';
  const isReordered = hasReorderedFields(before, after) || hasReorderedRegistrations(before, after);
  return was?.body !== is?.body || isReordered ? 'body' : undefined;
}

/** The order of functions does not matter, but that of fields sets enum values, positional arguments and layouts. */
function hasReorderedFields(before: GraphNode, after: GraphNode): boolean {
  if (before.symbol.kind !== 'class' && before.symbol.kind !== 'enum') return false;
  return hasReordered(before, after, ({ symbol }) => symbol.kind === 'field' && !(symbol.flags & SymbolFlag.Assigned));
}

export function hasReorderedRegistrations(before: GraphNode, after: GraphNode): boolean {
  return hasReordered(before, after, hasRunningDecorator);
}

/** A decorator may put what it decorates into a table, in the order of the source. */
export function hasRunningDecorator(node: GraphNode): boolean {
  const isDecorated = hasFlag(node, SymbolFlag.Annotated | SymbolFlag.Wrapped) && !isTestOrSuite(node);
  return isDecorated && hostLanguageOf(node.file.path).traits.decoratorsRun;
}

function hasReordered(before: GraphNode, after: GraphNode, counts: (child: GraphNode) => boolean): boolean {
  const namesIn = ({ children }: GraphNode): string[] => children.filter(counts).map(({ symbol }) => symbol.name);
  const [was, is] = [new Set(namesIn(before)), new Set(namesIn(after))];
  return [...was].filter((name) => is.has(name)).join() !== [...is].filter((name) => was.has(name)).join();
}

/** The id without the suffix that tells namesakes apart. */
function baseIdOf({ parent, symbol }: GraphNode): string {
  return parent ? `${parent.symbol.id}#${symbol.name}` : symbol.id;
}

/** Whether a symbol moved. The symbols inside an overload have not moved when only the overload's suffix changes. */
function hasMoved(before: GraphNode, after: GraphNode, successors: Map<GraphNode, GraphNode>): boolean {
  const { parent } = before;
  const isInSameParent = parent && after.parent && successors.get(parent) === after.parent;
  if (isInSameParent && before.symbol.name === after.symbol.name) return hasMoved(parent, after.parent!, successors);
  return baseIdOf(before) !== baseIdOf(after);
}

/** Finds which removed symbols are added ones under another id. A shared name alone is never enough. */
class Matcher {
  readonly added: Set<GraphNode>;
  private readonly removed: Set<GraphNode>;
  private readonly successors = new Map<GraphNode, GraphNode>();

  constructor(
    private readonly old: FingerprintedGraph,
    private readonly now: FingerprintedGraph,
    removed: GraphNode[],
    added: GraphNode[],
  ) {
    this.removed = new Set(removed);
    this.added = new Set(added);
  }

  match(): Map<GraphNode, GraphNode> {
    const named = (node: GraphNode): string => `${node.symbol.kind} ${labelOf(node)}`;
    const isTopLevel = (node: GraphNode): boolean => node.parent !== undefined && !node.parent.parent;
    // An overload whose id gained or lost its suffix, or whose parameters changed.
    this.pair((node, side) => `${baseIdOf(node)} ${side.prints.get(node.symbol.id)?.header}`);
    this.pair((node, side) => `${baseIdOf(node)} ${side.prints.get(node.symbol.id)?.afterName}`);
    this.pair(baseIdOf);
    this.pair((node, side) => (isTopLevel(node) ? named(node) + contentOf(node, side) : undefined));
    this.pair((node) => (isTopLevel(node) ? named(node) : undefined), this.sharesUser);
    this.pairFiles();
    this.pairMembers();
    // A member that went to another class.
    const member = (node: GraphNode): string => `${node.symbol.kind} ${node.symbol.name}`;
    this.pair((node, side) =>
      node.parent && node.symbol.kind !== 'field' ? member(node) + contentOf(node, side) : undefined,
    );
    this.pair((node) => node.parent && member(node), this.sharesUser);
    this.pairMembers();
    return this.successors;
  }

  /** Pairs a removed symbol with an added one if each is the only symbol with that key on its side. */
  private pair(
    keyOf: (node: GraphNode, side: FingerprintedGraph) => string | undefined,
    accepts: (before: GraphNode, after: GraphNode) => boolean = () => true,
  ): void {
    const added = groupBy(this.added, (node) => keyOf(node, this.now));
    for (const [key, [before, ...others]] of groupBy(this.removed, (node) => keyOf(node, this.old))) {
      const [after, ...rivals] = added.get(key) ?? [];
      if (key && before && after && !others.length && !rivals.length && accepts(before, after))
        this.join(before, after);
    }
  }

  /** A file was renamed if it is the same, or if most of what it declared went to one new file. */
  private pairFiles(): void {
    this.pair((node, side) => (node.parent || isEmpty(node, side) ? undefined : contentOf(node, side)));
    for (const file of this.removed) {
      if (file.parent) continue;
      const moved = file.children.flatMap((child) => this.successors.get(child) ?? []);
      for (const [target, arrivals] of groupBy(moved, (node) => node.parent!)) {
        if (this.added.has(target) && arrivals.length * 2 > file.children.length) this.join(file, target);
      }
    }
  }

  /** What a moved symbol encloses moved with it. Outer symbols come first, so one pass reaches every depth. */
  private pairMembers(): void {
    const nameIn = (node: GraphNode): string => node.symbol.id.slice(node.parent!.symbol.id.length);
    for (const before of this.removed) {
      const siblings = before.parent && this.successors.get(before.parent)?.children;
      const after = siblings?.find((node) => this.added.has(node) && nameIn(node) === nameIn(before));
      if (after) this.join(before, after);
    }
  }

  private readonly sharesUser = (before: GraphNode, after: GraphNode): boolean => {
    const users = new Set(after.incoming.map(({ from }) => from.symbol.id));
    return before.incoming.some(({ from }) => users.has((this.successors.get(from) ?? from).symbol.id));
  };

  private join(before: GraphNode, after: GraphNode): void {
    this.successors.set(before, after);
    this.removed.delete(before);
    this.added.delete(after);
  }
}

function contentOf(node: GraphNode, side: FingerprintedGraph): string {
  const print = side.prints.get(node.symbol.id);
  return `(${print?.header} ${print?.body}${node.children.map((child) => contentOf(child, side)).join('')})`;
}

function isEmpty(file: GraphNode, { prints }: FingerprintedGraph): boolean {
  const print = prints.get(file.symbol.id);
  return !file.children.length && !print?.header && !print?.body;
}
