// Inheritance, followed through any number of edges. Symbols are slots here; relations.ts has the same for nodes.
import { CONFIDENCE_MASK, EXACT, KIND_MASK, kindBits, OVERRIDES } from '../../graph/packed/bits';
import { GROUPS, INHERITANCE } from '../../graph/edge-table';
import type { Graph } from '../../graph/graph';

/** The slots of related symbols, each with the confidence bits of the most confident chain that leads to it. */
export type RelativeSlots = ReadonlyMap<number, number>;
const NOBODY: RelativeSlots = new Map();

/** The kinds of member that an override can stand in for. */
export const DISPATCHED = kindBits('method', 'property', 'field');

export function relativesOf({ edges }: Graph, start: number, kind: number, upward: boolean): RelativeSlots {
  const { first, next } = upward ? edges.outgoing : edges.incoming;
  if (!first[start * GROUPS + INHERITANCE]) return NOBODY;
  const ends = upward ? edges.to : edges.from;
  const found = new Map<number, number>();
  const queue = [start];
  for (let i = 0; i < queue.length; i++) {
    const slot = queue[i]!;
    const before = i ? found.get(slot)! : EXACT;
    for (let edge = first[slot * GROUPS + INHERITANCE]!; edge; edge = next[edge]!) {
      const bits = edges.edgeBits[edge]!;
      const relative = ends[edge]!;
      if ((bits & KIND_MASK) !== kind || relative === start) continue;
      const confidenceBits = before | (bits & CONFIDENCE_MASK);
      const known = found.get(relative);
      if (known !== undefined && known <= confidenceBits) continue;
      found.set(relative, confidenceBits);
      queue.push(relative);
    }
  }
  return found;
}

/** Upward, the members that this member overrides. Downward, the members that override it. */
export function dispatchRelatives(graph: Graph, member: number, upward: boolean): RelativeSlots {
  return graph.symbols.symbolBits[member]! & DISPATCHED ? relativesOf(graph, member, OVERRIDES, upward) : NOBODY;
}
