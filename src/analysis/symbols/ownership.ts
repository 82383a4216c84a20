// Symbols that run as a part of another. Symbols are slots here; relations.ts has the same for nodes.
import { CALLS, KIND_MASK, kindBits } from '../../graph/packed/bits';
import { GROUPS, USES } from '../../graph/edge-table';
import type { Graph } from '../../graph/graph';
import { SymbolFlag } from '../../graph/model';
import { CALLABLE, CLASS, TEST_OR_SUITE } from './symbols';

const FIELD = kindBits('field');
const HOLDS_OBJECT = kindBits('variable', 'field');

/**
 * The symbol that changes whenever this symbol does, or 0 if there is none. That is the enclosing function or, for a
 * member of an object that nothing names, the variable through which the object is passed on.
 */
export function ownerAt({ symbols: { parents, symbolBits }, edges }: Graph, slot: number): number {
  const parent = parents[slot]!;
  if (!parents[parent] || symbolBits[slot]! & (TEST_OR_SUITE | SymbolFlag.Assigned)) return 0;
  if (symbolBits[parent]! & HOLDS_OBJECT && !edges.hasIncoming(slot)) return parent;
  let outer = parent;
  while (outer && !(symbolBits[outer]! & CALLABLE)) outer = parents[outer]!;
  return outer;
}

/** A field whose value is computed whenever its class is constructed. */
export function isInitializerAt({ symbols: { parents, symbolBits }, edges }: Graph, slot: number): boolean {
  const own = symbolBits[slot]!;
  if (!(own & FIELD) || own & (SymbolFlag.Assigned | SymbolFlag.Static)) return false;
  if (!(symbolBits[parents[slot]!]! & CLASS)) return false;
  if (own & SymbolFlag.HasValue) return true;
  const { first, next } = edges.outgoing;
  for (let edge = first[slot * GROUPS + USES]!; edge; edge = next[edge]!) {
    if ((edges.edgeBits[edge]! & KIND_MASK) === CALLS) return true;
  }
  return false;
}
