import type { SymbolId } from '../../graph/model';
import type { Impact, ImpactGap } from '../impact/model';

export interface FlowEnds {
  /** A target or an `io:` name. */
  source: string;
  /** Without one, the answer lists all that the value reaches. */
  sink?: string;
  cwd?: string;
}

export interface FlowStep {
  file: string;
  line: number;
  column: number;
  /** The symbol in which the step happens, and its label. */
  id: SymbolId;
  label: string;
  /** How the value travels: "passed to `record` as `line`". */
  how: string;
}

/**
 * A function that receives the value, a variable or field that holds it, or an `io:` sink, with the first such place.
 */
export interface Reached {
  id: string;
  file: string;
  line: number;
  how: string;
  /** The length of the shortest path to it. */
  distance: number;
}

export interface FlowAnswer {
  /** Without a sink, whether the value reaches anything. */
  verdict: 'FOUND' | 'NO_FLOW' | 'UNKNOWN';
  /** One sentence. */
  summary: string;
  /** Only if FOUND: the source, the symbols on the way and the sink. */
  path: string[];
  steps: FlowStep[];
  /** Only if UNKNOWN: the path that exists if the value passes through the first gap, and any others on the way. */
  possibleSteps: FlowStep[];
  /** Only if UNKNOWN, or if there is no sink. */
  gaps: ImpactGap[];
  /** Only without a sink, nearest first. */
  reached: Reached[];
  /** The same path, or all that is reached, for a view. */
  impact: Impact;
}
