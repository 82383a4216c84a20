// Inheritance, followed through any number of edges. Symbols are slots here; relations.ts has the same for nodes.
import { DOUBT_MASK, EXACT, KIND_MASK, kindBits, OVERRIDES } from '../../graph/packed/bits';
import { GROUPS, INHERITANCE } from '../../graph/edge-table';
import type { Graph } from '../../graph/graph';

/** Each with the doubt of the surest chain that leads to it. */
export type Lineage = ReadonlyMap<number, number>;
const NOBODY: Lineage = new Map();

/** The kinds of member that an override can stand in for. */
export const DISPATCHED = kindBits('method', 'property', 'field');

export function lineageOf({ edges }: Graph, start: number, kind: number, upward: boolean): Lineage {
  const { first, next } = upward ? edges.outgoing : edges.incoming;
  if (!first[start * GROUPS + INHERITANCE]) return NOBODY;
  const ends = upward ? edges.to : edges.from;
  const found = new Map<number, number>();
  const queue = [start];
  for (let i = 0; i < queue.length; i++) {
    const slot = queue[i]!;
    const before = i ? found.get(slot)! : EXACT;
    for (let edge = first[slot * GROUPS + INHERITANCE]!; edge; edge = next[edge]!) {
      const sort = edges.sorts[edge]!;
      const relative = ends[edge]!;
      if ((sort & KIND_MASK) !== kind || relative === start) continue;
      const doubt = before | (sort & DOUBT_MASK);
      const known = found.get(relative);
      if (known !== undefined && known <= doubt) continue;
      found.set(relative, doubt);
      queue.push(relative);
    }
  }
  return found;
}

/** Upward, the members whose users may end up in this one. Downward, those that its users may end up in. */
export function dispatchLineage(graph: Graph, member: number, upward: boolean): Lineage {
  return graph.symbols.traits[member]! & DISPATCHED ? lineageOf(graph, member, OVERRIDES, upward) : NOBODY;
}
