// The dependents that depend on some seeds only by registering a handler.
//
// A table of routes depends on each handler in it, and the program's start on that table. Whoever runs the start does not
// run a handler by doing so: the entry point says what does. So the gaps of such dependents hide nothing of the answer.
import type { GraphNode } from '../../graph/graph';
import { HANDED } from '../../graph/packed/bits';
import { USES } from '../../graph/edge-table';
import { dependentsOf } from '../impact/dependents';
import { perSeeds } from '../memo';
import { eachDependent, endsPath, type StepVisitor } from '../walk/steps';
import { explanationsIn } from './explanations';

const NONE: ReadonlySet<GraphNode> = new Set();

export const registrarsOf = perSeeds((snapshot, seeds): ReadonlySet<GraphNode> => {
  const { graph } = snapshot;
  const { edges } = graph;
  const explained = explanationsIn(graph);
  if (explained.isEmpty) return NONE;
  const dependents = dependentsOf(snapshot, seeds).nodes();
  const isRegistered = ({ slot }: GraphNode): boolean =>
    edges
      .groupOf(edges.incoming, slot, USES)
      .some((edge) => edges.edgeBits[edge]! & HANDED && explained.isRegistration(edge));
  if (!seeds.some(isRegistered) && !dependents.some(isRegistered)) return NONE;

  const running = new Set(seeds.map(({ slot }) => slot));
  const visitor: StepVisitor = {
    possible: false,
    step(next, bits, where) {
      if (!endsPath(bits) && !(typeof where === 'number' && where > 0 && explained.isRegistration(where)))
        running.add(next);
    },
  };
  for (const slot of running) eachDependent(graph, slot, visitor);
  return new Set(dependents.filter(({ slot }) => !running.has(slot)));
});
