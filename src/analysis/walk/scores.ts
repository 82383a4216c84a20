import type { Settings } from '../../common/settings';
import {
  BEHIND_TYPE,
  TYPE_QUERY,
  confidenceOf,
  CONFIDENCE_MASK,
  edgeKindOf,
  INDIRECT,
  KIND_MASK,
} from '../../graph/packed/bits';
import type { Confidence, EdgeKind } from '../../graph/model';

export type Scoring = Pick<Settings, 'weights' | 'decay'>;

const CONFIDENCE_FACTOR: Record<Confidence, number> = { exact: 1, likely: 0.8, possible: 0.3 };

/** A step's bits are those of its edge that are under this mask, plus `DISPATCH` for a call of an override. */
export const STEP_MASK = KIND_MASK | CONFIDENCE_MASK | INDIRECT | TYPE_QUERY | BEHIND_TYPE;
export const DISPATCH = STEP_MASK + 1;

/**
 * For each value of a step's bits, the factor that it multiplies a score by: at most 1, or NaN if it is not followed.
 */
export function stepFactors({ weights, decay }: Scoring, followed: readonly EdgeKind[]): Float64Array {
  return new Float64Array(DISPATCH * 2).map((_, bits) => {
    const kind = edgeKindOf(bits);
    if (!followed.includes(kind)) return NaN;
    return weights[kind] * (bits & DISPATCH ? weights.overrides : 1) * decay * CONFIDENCE_FACTOR[confidenceOf(bits)];
  });
}

/** The result is rounded, so that products of the same factors tie whatever their order. */
export function scoreAfter(score: number, factor: number): number {
  return Math.round(score * factor * 1e12) / 1e12;
}

export function largestFactor({ weights, decay }: Scoring): number {
  return Math.max(...Object.values(weights)) * decay;
}
