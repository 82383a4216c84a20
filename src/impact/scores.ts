import type { Settings } from '../common/settings';
import type { Confidence, EdgeKind } from '../graph/model';

export type Scoring = Pick<Settings, 'weights' | 'decay'>;

const CONFIDENCE_FACTOR: Record<Confidence, number> = { exact: 1, likely: 0.8, possible: 0.3 };

/** What a step multiplies a score by. Never more than 1. */
export function stepFactor(
  { weights, decay }: Scoring,
  kind: EdgeKind,
  confidence: Confidence,
  isDispatch: boolean,
): number {
  return weights[kind] * (isDispatch ? weights.overrides : 1) * decay * CONFIDENCE_FACTOR[confidence];
}

/** Rounded, because equal products must tie in whatever order their factors came. */
export function scoreAfter(score: number, factor: number): number {
  return Math.round(score * factor * 1e12) / 1e12;
}

export function largestFactor({ weights, decay }: Scoring): number {
  return Math.max(...Object.values(weights)) * decay;
}
