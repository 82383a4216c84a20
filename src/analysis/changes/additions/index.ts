// An addition has no users in the graph, and can break code all the same.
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
