// The whole answer of `tests`: the files, their cases, and the gaps that `impact` gives for the same seeds.
import type { GraphNode } from '../../graph/graph';
import type { Snapshot } from '../../indexing/snapshot';
import { impactOf } from '../impact/impact';
import type { ImpactGap, TestSelection } from '../impact/model';
import { Selection, type TestOptions } from './select';

export function selectTests(snapshot: Snapshot, seeds: readonly GraphNode[], options: TestOptions = {}): TestSelection {
  return answerOf(new Selection(snapshot, seeds, options), impactOf(snapshot, seeds, { direction: 'dependents' }).gaps);
}

export function answerOf(selection: Selection, gaps: ImpactGap[]): TestSelection {
  return { testFiles: selection.testFiles, tests: selection.cases(), widened: selection.widened, gaps };
}
