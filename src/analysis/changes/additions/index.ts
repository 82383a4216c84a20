// Finds the code that an addition affects. A new symbol has no users in the graph, but it can still break code: a new
// enum member makes a `match` incomplete, and a new field makes a struct literal incomplete.
import type { Comparison, Fingerprinter } from '../compare/comparison';
import { enumEffects } from './enums';
import { literalEffects } from './literals';
import type { Effect } from './model';
import { NewSide } from './new-side';
import { typeOnlyEffects } from './type-only';

export async function effectsOfAdditions(comparison: Comparison, fingerprint: Fingerprinter): Promise<Effect[]> {
  if (!comparison.changes.length) return [];
  const side = new NewSide(comparison, fingerprint);
  const kinds = [enumEffects, literalEffects, typeOnlyEffects];
  return (await Promise.all(kinds.map((effectsOf) => effectsOf(comparison, side)))).flat();
}
