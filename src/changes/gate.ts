import { counted } from '../impact/wording';
import type { ChangeReview } from './model';

export const GATES = ['2', '3', 'broken'] as const;
export type Gate = (typeof GATES)[number];

/** Why the change fails these gates. A tier's gate also stops the tiers above it. */
export function gateFailures({ radius, broken }: ChangeReview, gates: readonly Gate[]): string[] {
  return [...new Set(gates)].flatMap((gate) => {
    if (gate === 'broken') return broken.length ? [`--fail-on broken: ${counted(broken.length, 'broken use')}`] : [];
    return radius.tier >= Number(gate) ? [`--fail-on ${gate}: the change is tier ${radius.tier}`] : [];
  });
}
