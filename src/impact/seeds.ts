import type { GraphNode } from '../graph/graph';
import type { SymbolSummary } from './model';
import { extendedType, otherPartsOf } from './relations';
import { compareNodes, isCallable, isMember, labelOf, withDescendants } from './symbols';

/** A function is itself; a class is itself and its members; a file is all that it declares. */
export function seedsOf(node: GraphNode): GraphNode[] {
  return isCallable(node) ? [node] : [node, ...otherPartsOf(node), ...detachedMembers(node)].flatMap(withDescendants);
}

/** Methods, or blocks of them, that are written apart from their type and name it. */
function detachedMembers(type: GraphNode): GraphNode[] {
  const { kind, name } = type.symbol;
  if (kind !== 'class' && kind !== 'enum' && kind !== 'type') return [];
  const users = new Set(type.incoming.map(({ from }) => from));
  const isDetached = (node: GraphNode): boolean =>
    isMember(node) ? !node.parent!.parent && labelOf(node).startsWith(`${name}.`) : extendedType(node) === type;
  return [...users].filter(isDetached).sort(compareNodes);
}

/** The seeds without the members that came with their class. */
export function outermostOf(seeds: readonly GraphNode[]): GraphNode[] {
  const isSeed = new Set(seeds);
  return seeds.filter((seed) => !seed.parent?.parent || !isSeed.has(seed.parent));
}

/** The same of described seeds, where a file also stands for what it declares. */
export function outermostOrigins(origins: readonly SymbolSummary[]): SymbolSummary[] {
  const ids = new Set(origins.map(({ id }) => id));
  const parentOf = ({ file, label }: SymbolSummary): string => `${file}#${label.replace(/\.?[^.(]*(\(.*)?$/, '')}`;
  return origins.filter((origin) => origin.kind === 'file' || !(ids.has(origin.file) || ids.has(parentOf(origin))));
}
