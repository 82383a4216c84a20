import type { EdgeKind } from '../graph/model';
import { NO_FLOW_RULES, type FlowSettings } from './flow-rules';

export const SETTINGS_FILE = '.blast-radius.json';

/** The doc comments are also what the editor shows in the settings file. */
export interface Settings {
  /** Globs of files that are left out of the index. */
  exclude: string[];
  /** Globs of test files, beside each language's conventions. */
  testFiles: string[];
  /** The most source files that are indexed. */
  maxFiles: number;
  /** How many hops a walk takes. */
  depth: number;
  /** The most symbols in an answer. The best are kept. */
  maxNodes: number;
  /** What each hop multiplies a score by. */
  decay: number;
  /** Symbols that score less are counted, but not listed. */
  floor: number;
  /** What an edge of each kind multiplies a score by. */
  weights: Record<EdgeKind, number>;
  /** The least number of files or entry points of tier 2, and of tier 3. */
  tiers: { moduleLevel: number; systemic: number };
  /** The most tokens in a prompt. */
  budget: number;
  /** Rules for data flow, by symbol ids or dotted names from outside the workspace, and the flows that must not exist. */
  flow: FlowSettings;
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
  flow: { ...NO_FLOW_RULES, forbidden: [], checked: [] },
};
