import type { Expression } from '../../facts/facts';
import type { GraphNode } from '../../graph/graph';
import type { Snapshot } from '../../indexing/snapshot';

/** The bases of a class as they are written, such as `typing.NamedTuple`. Unlike the graph, this includes outside ones. */
export function writtenBasesOf(snapshot: Snapshot, { symbol }: GraphNode): string[] {
  const declarations = snapshot.facts(symbol.file)?.symbols.find(({ id }) => id === symbol.id)?.declarations ?? [];
  return declarations.flatMap(({ bases = [] }) => bases.map(({ type }) => dottedName(type)));
}

function dottedName(type: Expression): string {
  if (type.kind === 'applied') return dottedName(type.base);
  if (type.kind === 'member') return `${dottedName(type.object)}.${type.name}`;
  return type.kind === 'name' ? type.name : '';
}
