// What a search has found so far: where the value arrived, and what could not be followed. The answer is made from this.

import type { GraphNode } from '../../../graph/graph';
import type { Gap } from '../../../graph/model';
import type { State } from './state';

export type GapKind =
  | 'outside'
  | 'uncaught'
  | 'call'
  | 'eval'
  | 'parse'
  | 'reflection'
  | 'wrapper'
  | 'implicit'
  | 'limit'
  | 'guess'
  | 'uncovered';

/** A gap, with what a remedy for it needs to know. */
export interface FlowGap extends Gap {
  /** The name of the undescribed outside code that has the value, and whether the value is an argument of it. */
  outside?: string;
  isCallee?: boolean;
  /** The search stopped here, or behind this guess. */
  isLimit?: boolean;
}

export const keyOfGap = ({ file, line, reason }: Gap): string => `${file} ${line} ${reason}`;

export class Findings {
  /** The first arrival at each symbol and `io:` sink. */
  readonly arrivals = new Map<string, State>();
  /** By the key of the gap or, for a gap that lies behind a guess, by the key of that guess. */
  readonly gaps = new Map<string, FlowGap & { kind: GapKind }>();
  /** The symbols through which code that is not analysed could get at the value. */
  readonly exposed = new Set<GraphNode>();
  /** The arrival at a sink that ended the search. */
  hit: State | undefined;
  /** Whether the value itself was read anywhere, and not just something that holds it. */
  hasStarted = false;

  /** A gap that lies behind a guess is reported at that guess, since that is what the user can check. */
  addGap(kind: GapKind, gap: FlowGap, guess: Gap | undefined): void {
    const key = keyOfGap(guess ?? gap);
    if (this.gaps.has(key)) return;
    const isLimit = kind === 'limit';
    if (guess) {
      const reason = `${guess.reason}; if so, at ${gap.file}${gap.line ? `:${gap.line}` : ''} ${gap.reason}`;
      this.gaps.set(key, { file: guess.file, line: guess.line, reason, kind: 'guess', isLimit });
    } else {
      this.gaps.set(key, { ...gap, kind, isLimit });
    }
  }
}
