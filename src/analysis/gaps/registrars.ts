// The dependents that depend on some seeds only by registering a handler.
//
// A table of routes depends on each handler in it, and the program's start on that table. Whoever runs the start does not
// run a handler by doing so: the entry point says what does. So the gaps of such dependents hide nothing of the answer.
import type { GraphNode } from '../../graph/graph';
import { USES } from '../../graph/edge-table';
import { Explained } from '../../graph/explained';
import type { Snapshot } from '../../indexing/snapshot';
import { dependentsOf, reachOf } from '../impact/dependents';
import { perSeeds } from '../memo';
import { eachDependent, endsPath, type StepVisitor } from '../walk/steps';
import { explanationsIn, type Explanations } from './explanations';

const NONE: ReadonlySet<GraphNode> = new Set();

export const registrarsOf = perSeeds((snapshot, seeds): ReadonlySet<GraphNode> => {
  const running = runningDependents(snapshot, seeds, explanationsIn(snapshot.graph));
  if (!running) return NONE;
  const dependents = dependentsOf(snapshot, seeds).nodes();
  return new Set(dependents.filter(({ slot }) => !running.passed.has(slot)));
});

/**
 * The slots of the dependents that are reached without a registration, and of those at which such a walk ends. Undefined
 * if the walk meets no registration, so that they are all the dependents.
 */
export function runningDependents(
  snapshot: Snapshot,
  seeds: readonly GraphNode[],
  explained: Explanations,
): { passed: Set<number>; ends: Set<number> } | undefined {
  const { graph } = snapshot;
  const { edges } = graph;
  if (explained.isEmpty) return undefined;
  const isRegistered = ({ slot }: GraphNode): boolean =>
    edges.groupOf(edges.incoming, slot, USES).some((edge) => explained.isRegistration(edge));
  if (!explained.all(Explained.Handover).filter(reachOf(snapshot, seeds)).some(isRegistered)) return undefined;

  const [passed, ends] = [new Set(seeds.map(({ slot }) => slot)), new Set<number>()];
  const visitor: StepVisitor = {
    possible: false,
    indirect: true,
    step(next, bits, where) {
      if (typeof where !== 'number' || where <= 0 || !explained.isRegistration(where))
        (endsPath(bits) ? ends : passed).add(next);
    },
  };
  for (const slot of passed) eachDependent(graph, slot, visitor);
  return { passed, ends };
}
