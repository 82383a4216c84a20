// What the graph implies beyond its edges: inheritance, dispatch and ownership.
import { confidenceOf, EXTENDS, kindBits } from '../../graph/packed/bits';
import type { GraphNode, Link } from '../../graph/graph';
import { EDGE_FAMILIES, SymbolFlag, type Confidence, type Site } from '../../graph/model';
import { DISPATCHED, dispatchRelatives, relativesOf, type RelativeSlots } from './inheritance';
import { isInitializerAt, ownerAt } from './ownership';
import { CLASS, compareNodes, hasFlag, labelOf } from './symbols';

/** Related symbols, each with the confidence of the most confident chain that leads to it. */
export type Relatives = ReadonlyMap<GraphNode, Confidence>;
const NO_RELATIVES: Relatives = new Map();

const VARIABLE = kindBits('variable');
const FIELD = kindBits('field');

export function hasSite(sites: readonly number[], { line, column }: Site): boolean {
  for (let i = 0; i < sites.length; i += 2) if (sites[i] === line && sites[i + 1] === column) return true;
  return false;
}

/** Whether a use first stands before the name of the symbol that makes it, as a decorator or a leading type does. */
export function isBeforeName({ from: { symbol }, sites: [line, column] }: Link): boolean {
  return line! < symbol.line || (line === symbol.line && column! < symbol.column);
}

function relatives({ graph }: GraphNode, slots: RelativeSlots): Relatives {
  if (!slots.size) return NO_RELATIVES;
  const found = new Map<GraphNode, Confidence>();
  slots.forEach((confidenceBits, slot) => found.set(graph.nodeAt(slot), confidenceOf(confidenceBits)));
  return found;
}

/** The members that this member overrides, directly or not. Their users may end up running it. */
export function overridden(member: GraphNode): Relatives {
  return relatives(member, dispatchRelatives(member.graph, member.slot, true));
}

export function overridesOf(member: GraphNode): Relatives {
  return relatives(member, dispatchRelatives(member.graph, member.slot, false));
}

export function superclassesOf(type: GraphNode): Relatives {
  return relatives(type, relativesOf(type.graph, type.slot, EXTENDS, true));
}

export function subclassesOf(type: GraphNode): Relatives {
  return relatives(type, relativesOf(type.graph, type.slot, EXTENDS, false));
}

/** A use that runs whichever override its receiver has, unlike a call of `super`. */
export function dispatches({ kind, isStatic }: Link): boolean {
  return EDGE_FAMILIES[kind] === 'use' && !isStatic;
}

export function ownerOf({ graph, slot }: GraphNode): GraphNode | undefined {
  const owner = ownerAt(graph, slot);
  return owner ? graph.nodeAt(owner) : undefined;
}

export function isInitializer({ graph, slot }: GraphNode): boolean {
  return isInitializerAt(graph, slot);
}

/** A variable or static field whose initializer runs when its file is loaded, whether or not anything reads it. */
export function runsOnLoad(node: GraphNode): boolean {
  const { parent, symbolBits } = node;
  if (!parent || symbolBits & SymbolFlag.Assigned) return false;
  return symbolBits & VARIABLE ? !parent.parent : (symbolBits & FIELD) !== 0 && (symbolBits & SymbolFlag.Static) !== 0;
}

export function isImplicit(node: GraphNode): boolean {
  return hasFlag(node, SymbolFlag.Implicit) && (node.symbolBits & DISPATCHED) !== 0;
}

/** Whether this is a block that adds members to a type declared elsewhere. Its id has that type's name, not its own. */
export function isExtension(node: GraphNode): boolean {
  return (node.symbolBits & CLASS) !== 0 && !labelOf(node).includes(node.symbol.name);
}

/** Undefined unless this is such a block and its type is in the workspace. */
export function extendedType(block: GraphNode): GraphNode | undefined {
  if (!isExtension(block)) return undefined;
  // Match by position and not by name, since the block may know the type under an alias.
  const named = block.outgoing.filter(({ kind, sites }) => kind === 'references' && hasSite(sites, block.symbol));
  return named.map(({ to }) => to).sort(compareNodes)[0];
}

/** The other parts of a partial type. Each part has edges to the others at the site of its own name. */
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

/** A definition has an edge to each of its prototypes, at the site of its own name. */
const joinsPrototype = ({ kind, from, to, sites }: Link): boolean =>
  kind === 'references' && hasFlag(to, SymbolFlag.Prototype) && hasSite(sites, from.symbol);

export function prototypesOf(definition: GraphNode): GraphNode[] {
  return definition.outgoing.filter(joinsPrototype).map(({ to }) => to);
}

/** Empty for a symbol that is no prototype. */
export function definitionsOf(prototype: GraphNode): GraphNode[] {
  const links = hasFlag(prototype, SymbolFlag.Prototype) ? prototype.incoming.filter(joinsPrototype) : [];
  return links.map(({ from }) => from).sort(compareNodes);
}

/** The type of a method that is declared at the top level of a file, with the id `Type.method`. */
export function receiverType(method: GraphNode): GraphNode | undefined {
  const [name] = labelOf(method).split('.');
  const types = method.outgoing.filter(({ kind, to }) => kind === 'references' && to.symbol.name === name);
  return types.map(({ to }) => to).sort(compareNodes)[0];
}
