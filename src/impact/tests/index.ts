// The whole answer of `tests`: the files, their cases, and the gaps that `impact` gives for the same seeds.
import type { GraphNode } from '../../graph/graph';
import type { Snapshot } from '../../indexing/snapshot';
import { impactOf } from '../impact';
import type { TestSelection } from '../model';
import { Selection, type TestOptions } from './select';

export function selectTests(snapshot: Snapshot, seeds: readonly GraphNode[], options: TestOptions = {}): TestSelection {
  const selection = new Selection(snapshot, seeds, options);
  const { testFiles, widened } = selection;
  return {
    testFiles,
    tests: selection.cases(),
    widened,
    gaps: impactOf(snapshot, seeds, { direction: 'dependents' }).gaps,
  };
}
