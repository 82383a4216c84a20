import type { Gap, SymbolId } from '../../graph/model';
import type { Impact, ImpactGap } from '../impact/model';
import type { FlowPair, FlowSettings } from '../../common/flow-rules';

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

/** One way to settle a gap. */
export interface Remedy {
  /** What must be true of the code. It completes "If ...". */
  when: string;
  /** What to merge into the settings file then. */
  add: { flow: Partial<FlowSettings> };
}

/** The gap that is likeliest to decide a question. */
export interface Deciding extends Gap {
  /** Empty if no setting can settle it. */
  remedies: Remedy[];
  /** How many other places are known to be gaps. More may show once these are settled. */
  others: number;
}

/** A forbidden pair on the new side of a change. */
export interface FlowFinding extends FlowPair, Pick<FlowAnswer, 'verdict' | 'summary' | 'steps' | 'deciding'> {
  /** The verdict before the change. Absent for NO_FLOW, and where an end did not exist then. */
  was?: FlowAnswer['verdict'];
  /** It is FOUND, or newly UNKNOWN. */
  fails: boolean;
  /** It passes only with the change's own edit to the settings. */
  isUnderOldSettings?: true;
}

export interface FlowReview {
  pairs: FlowFinding[];
  /** What kept a pair from being asked. Any entry stops the gate passing. */
  unchecked: Gap[];
}

export interface FlowAnswer {
  /** Without a sink, whether the value reaches anything. */
  verdict: 'FOUND' | 'NO_FLOW' | 'UNKNOWN';
  /** One sentence. */
  summary: string;
  /** Only if UNKNOWN, and there is a sink. */
  deciding?: Deciding;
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
