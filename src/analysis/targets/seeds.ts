import { kindBits } from '../../graph/packed/bits';
import type { GraphNode } from '../../graph/graph';
import type { SymbolSummary } from '../impact/model';
import { definitionsOf, extendedType, otherPartsOf } from '../symbols/relations';
import { CLASS, compareNodes, isCallable, isMember, labelOf, MEMBER, withDescendants } from '../symbols/symbols';

const HAS_METHODS = kindBits('class', 'enum', 'type');

/** A function is itself; a class is itself and its members; a file is all that it declares. A prototype comes with its definitions. */
export function seedsOf(node: GraphNode): GraphNode[] {
  const own = isCallable(node)
    ? [node]
    : [node, ...otherPartsOf(node), ...detachedMembers(node)].flatMap(withDescendants);
  const definitions = own.flatMap(definitionsOf);
  return definitions.length ? [...new Set([...own, ...definitions])] : own;
}

/** Methods, or blocks of them, that are written apart from their type and name it. */
function detachedMembers(type: GraphNode): GraphNode[] {
  if (!(type.symbolBits & HAS_METHODS)) return [];
  const { graph } = type;
  const { edges, symbols } = graph;
  // A hub has thousands of users, and nodes are made for few of them.
  const mayBeDetached = (slot: number): boolean =>
    (symbols.symbolBits[slot]! & (symbols.parents[symbols.parents[slot]!] ? CLASS : CLASS | MEMBER)) !== 0;
  const slots = edges.listOf(edges.incoming, type.slot).map((edge) => edges.from[edge]!);
  const users = Array.from(new Set(slots.filter(mayBeDetached)), (slot) => graph.nodeAt(slot));
  const isDetached = (node: GraphNode): boolean =>
    isMember(node) ? labelOf(node).startsWith(`${type.symbol.name}.`) : extendedType(node) === type;
  return users.filter(isDetached).sort(compareNodes);
}

/** The seeds without the members that came with their class. */
export function outermostOf(seeds: readonly GraphNode[]): GraphNode[] {
  const isSeed = new Set(seeds);
  return seeds.filter((seed) => !seed.parent?.parent || !isSeed.has(seed.parent));
}

/** Like `outermostOf` for summaries of seeds, except that a file also stands for what it declares. */
export function outermostOrigins(origins: readonly SymbolSummary[]): SymbolSummary[] {
  const ids = new Set(origins.map(({ id }) => id));
  const parentOf = ({ file, label }: SymbolSummary): string => `${file}#${label.replace(/\.?[^.(]*(\(.*)?$/, '')}`;
  return origins.filter((origin) => origin.kind === 'file' || !(ids.has(origin.file) || ids.has(parentOf(origin))));
}
