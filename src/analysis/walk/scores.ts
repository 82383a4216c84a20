import type { Settings } from '../../common/settings';
import { confidenceOf, CONFIDENCE_MASK, edgeKindOf, INDIRECT, KIND_MASK } from '../../graph/packed/bits';
import type { Confidence, EdgeKind } from '../../graph/model';

export type Scoring = Pick<Settings, 'weights' | 'decay'>;

const CONFIDENCE_FACTOR: Record<Confidence, number> = { exact: 1, likely: 0.8, possible: 0.3 };

/** A step's bits is its kind, its confidence and `INDIRECT`, as in an edge's, and this bit for a step of dispatch. */
export const STEP_MASK = KIND_MASK | CONFIDENCE_MASK | INDIRECT;
export const DISPATCH = STEP_MASK + 1;

/** By bits, what a step multiplies a score by. Never more than 1, and NaN for a kind that is not followed. */
export function stepFactors({ weights, decay }: Scoring, followed: readonly EdgeKind[]): Float64Array {
  return new Float64Array(DISPATCH * 2).map((_, bits) => {
    const kind = edgeKindOf(bits);
    if (!followed.includes(kind)) return NaN;
    return weights[kind] * (bits & DISPATCH ? weights.overrides : 1) * decay * CONFIDENCE_FACTOR[confidenceOf(bits)];
  });
}

/** Rounded, because equal products must tie in whatever order their factors came. */
export function scoreAfter(score: number, factor: number): number {
  return Math.round(score * factor * 1e12) / 1e12;
}

export function largestFactor({ weights, decay }: Scoring): number {
  return Math.max(...Object.values(weights)) * decay;
}
