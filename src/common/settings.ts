import type { EdgeKind } from '../graph/model';

export interface Settings {
  /** Globs of files that are left out of the index. */
  exclude: string[];
  /** Globs of test files, beside each language's conventions. */
  testFiles: string[];
  /** The most source files that are indexed. */
  maxFiles: number;
  depth: number;
  maxNodes: number;
  decay: number;
  floor: number;
  weights: Record<EdgeKind, number>;
  /** The least radius of tier 2, and of tier 3. */
  tiers: { moduleLevel: number; systemic: number };
  budget: number;
  /** By channel (`io:name`): symbol ids, or dotted names from outside the workspace. */
  flow: { sources: Record<string, string[]>; sinks: Record<string, string[]>; sanitizers: string[] };
}

export const DEFAULT_SETTINGS: Settings = {
  exclude: [],
  testFiles: [],
  maxFiles: 100_000,
  depth: 2,
  maxNodes: 500,
  decay: 0.6,
  floor: 0.05,
  weights: { calls: 1, extends: 0.9, implements: 0.9, overrides: 0.9, references: 0.6, imports: 0.5, triggers: 1 },
  tiers: { moduleLevel: 5, systemic: 21 },
  budget: 8000,
  flow: { sources: {}, sinks: {}, sanitizers: [] },
};
