// What the graph implies beyond its edges: inheritance, dispatch and ownership.
import type { GraphNode, Link } from '../graph/graph';
import { SymbolFlag, type Confidence, type EdgeKind, type Site } from '../graph/model';
import { compareNodes, hasFlag, isCallable, isMember, isTestOrSuite, labelOf } from './symbols';

const CONFIDENCE_RANK: Record<Confidence, number> = { exact: 0, likely: 1, possible: 2 };

export function compareConfidence(a: Confidence, b: Confidence): number {
  return CONFIDENCE_RANK[a] - CONFIDENCE_RANK[b];
}

export function weaker(a: Confidence, b: Confidence): Confidence {
  return a === b || compareConfidence(a, b) > 0 ? a : b;
}

/** Each with the confidence of the surest chain that leads to it. */
export type Relatives = ReadonlyMap<GraphNode, Confidence>;
const NO_RELATIVES: Relatives = new Map();

function hasLink(links: readonly Link[], kind: EdgeKind): boolean {
  for (const link of links) if (link.kind === kind) return true;
  return false;
}

export function hasSite(sites: readonly number[], { line, column }: Site): boolean {
  for (let i = 0; i < sites.length; i += 2) if (sites[i] === line && sites[i + 1] === column) return true;
  return false;
}

function relatives(start: GraphNode, kind: EdgeKind, upward: boolean): Relatives {
  if (!hasLink(upward ? start.outgoing : start.incoming, kind)) return NO_RELATIVES;
  const found = new Map<GraphNode, Confidence>().set(start, 'exact');
  const queue = [start];
  for (const node of queue) {
    for (const link of upward ? node.outgoing : node.incoming) {
      if (link.kind !== kind) continue;
      const next = upward ? link.to : link.from;
      const confidence = weaker(found.get(node)!, link.confidence);
      const known = found.get(next);
      if (known && compareConfidence(known, confidence) <= 0) continue;
      found.set(next, confidence);
      queue.push(next);
    }
  }
  found.delete(start);
  return found;
}

function canDispatch(node: GraphNode): boolean {
  return isMember(node) && node.symbol.kind !== 'constructor';
}

/** The members whose users may end up in this one. */
export function overridden(member: GraphNode): Relatives {
  return canDispatch(member) ? relatives(member, 'overrides', true) : NO_RELATIVES;
}

export function overridesOf(member: GraphNode): Relatives {
  return canDispatch(member) ? relatives(member, 'overrides', false) : NO_RELATIVES;
}

export function superclassesOf(type: GraphNode): Relatives {
  return relatives(type, 'extends', true);
}

export function subclassesOf(type: GraphNode): Relatives {
  return relatives(type, 'extends', false);
}

/** A use that runs whichever override its receiver has, unlike a call of `super`. */
export function dispatches({ kind, isStatic }: Link): boolean {
  return (kind === 'calls' || kind === 'references') && !isStatic;
}

/**
 * The symbol that a change to this one is also a change to: the function around it or, for a member of an object
 * that nothing names, the variable through which it is handed on.
 */
export function ownerOf(node: GraphNode): GraphNode | undefined {
  const { parent } = node;
  if (!parent?.parent || isTestOrSuite(node) || hasFlag(node, SymbolFlag.Assigned)) return undefined;
  const isInObject = parent.symbol.kind === 'variable' || parent.symbol.kind === 'field';
  if (isInObject && !node.incoming.length) return parent;
  for (let outer: GraphNode | undefined = parent; outer; outer = outer.parent) if (isCallable(outer)) return outer;
  return undefined;
}

/** A field whose value is computed whenever its class is constructed. */
export function isInitializer(node: GraphNode): boolean {
  const { kind, signature } = node.symbol;
  if (kind !== 'field' || node.parent?.symbol.kind !== 'class') return false;
  if (hasFlag(node, SymbolFlag.Assigned | SymbolFlag.Static)) return false;
  return /=(?!>)/.test(signature) || hasLink(node.outgoing, 'calls');
}

export function isImplicit(node: GraphNode): boolean {
  return hasFlag(node, SymbolFlag.Implicit) && canDispatch(node);
}

/** A block that adds members to a type declared elsewhere. Its id is made from that type's name, not from its own. */
export function isExtension(node: GraphNode): boolean {
  return node.symbol.kind === 'class' && !labelOf(node).includes(node.symbol.name);
}

/** Undefined unless this is such a block and its type is in the workspace. */
export function extendedType(block: GraphNode): GraphNode | undefined {
  if (!isExtension(block)) return undefined;
  // By its place and not its name, since the block may know the type under another.
  const named = block.outgoing.filter(({ kind, sites }) => kind === 'references' && hasSite(sites, block.symbol));
  return named.map(({ to }) => to).sort(compareNodes)[0];
}

/** The other parts of a partial type. Each names them where it writes its own name. */
export function otherPartsOf(type: GraphNode): GraphNode[] {
  const { kind, name } = type.symbol;
  if (kind !== 'class' && kind !== 'interface') return [];
  const namesPart = ({ kind, to, sites }: Link): boolean =>
    kind === 'references' && to !== type && to.symbol.name === name && hasSite(sites, type.symbol);
  return type.outgoing
    .filter(namesPart)
    .map(({ to }) => to)
    .sort(compareNodes);
}

/** For a method that stands by itself in a file, under the id `Type.method`. */
export function receiverType(method: GraphNode): GraphNode | undefined {
  const [name] = labelOf(method).split('.');
  const types = method.outgoing.filter(({ kind, to }) => kind === 'references' && to.symbol.name === name);
  return types.map(({ to }) => to).sort(compareNodes)[0];
}
