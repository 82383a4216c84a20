// The edges of the uses that code makes through a library (../libraries.ts), or a document by its conventions.
import { UNKNOWN_VALUE } from '../../facts/expressions';
import type { Inference } from '../inference/inference';
import type { NamedUse } from '../libraries';
import { nodeOf, type EdgeList } from './edge-list';

export function namedUsesOf(inference: Inference): NamedUse[] {
  return [...(inference.libraries?.namedUses() ?? []), ...(inference.rules.namedUses?.(inference) ?? [])];
}

/** Returns the offsets of the strings that these uses account for. */
export function linkNamedUses(inference: Inference, edges: EdgeList): Set<number> {
  const strings = new Set<number>();
  for (const use of namedUsesOf(inference)) {
    const { kind, from, at, name, declarations, outcome, stringAt, isLinked, spellings } = use;
    if (isLinked) continue;
    if (use.isOfRegistration) {
      // This also changes the file's links when a registration goes, and a review checks only such files.
      if (!declarations.length) edges.addUnresolved({ from, at, role: 'value', expression: UNKNOWN_VALUE }, name, true);
      continue;
    }
    const unresolved = spellings && !declarations.length ? spellings : outcome === 'unresolved' ? [name] : [];
    for (const each of unresolved)
      edges.addUnresolved({ from, at, role: 'value', expression: UNKNOWN_VALUE }, each, true);
    for (const declaration of declarations) {
      const target = nodeOf(declaration);
      if (!target) continue;
      edges.add(kind, from, target, at, { isLikely: outcome !== 'exact', isStatic: false, inherited: undefined });
      if (stringAt !== undefined && outcome === 'exact') strings.add(stringAt);
    }
  }
  return strings;
}
