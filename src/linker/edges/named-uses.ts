// The edges of the uses that code makes through a library (../libraries.ts).
import { UNKNOWN_VALUE } from '../../facts/expressions';
import type { Inference } from '../inference/inference';
import { nodeOf, type EdgeList } from './edge-list';

/** Returns the offsets of the strings that these uses account for. */
export function linkNamedUses({ libraries }: Inference, edges: EdgeList): Set<number> {
  const strings = new Set<number>();
  for (const { kind, from, at, name, declarations, outcome, stringAt, isLinked } of libraries?.namedUses() ?? []) {
    if (isLinked) continue;
    if (outcome === 'unresolved')
      edges.addUnresolved({ from, at, role: 'value', expression: UNKNOWN_VALUE }, name, true);
    for (const declaration of declarations) {
      const target = nodeOf(declaration);
      if (!target) continue;
      edges.add(kind, from, target, at, { isLikely: outcome !== 'exact', isStatic: false, inherited: undefined });
      if (stringAt !== undefined && outcome === 'exact') strings.add(stringAt);
    }
  }
  return strings;
}
