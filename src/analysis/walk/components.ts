import type { StepTable } from './step-table';
import { targetInHalves } from './type-changes';

/** The vertices are those of both halves (see `targetInHalves`). */
export interface Components {
  /** Each vertex's component, counting from 1. It is 0 for a vertex that the roots do not reach. */
  componentOf: Int32Array;
  /** One more than the highest component. */
  count: number;
  /** The reached vertices in reverse topological order: each comes after all that it reaches in other components. */
  order: Int32Array;
}

/** Tarjan's strongly connected components, without recursion, since call chains can be as long as the graph. */
export function components(table: StepTable, roots: readonly number[]): Components {
  const { starts, ends } = table;
  const size = table.size * 2;
  const componentOf = new Int32Array(size);
  const visitedAt = new Int32Array(size);
  const lowest = new Int32Array(size);
  const nextStep = new Int32Array(size);
  const order = new Int32Array(size);
  const unassigned: number[] = [];
  const trail: number[] = [];
  let [clock, count, placed] = [0, 1, 0];
  const enter = (vertex: number): void => {
    table.fill(vertex % table.size);
    nextStep[vertex] = starts[vertex % table.size]!;
    visitedAt[vertex] = lowest[vertex] = ++clock;
    unassigned.push(vertex);
    trail.push(vertex);
  };

  for (const root of roots) {
    if (!visitedAt[root]) enter(root);
    while (trail.length) {
      const vertex = trail[trail.length - 1]!;
      if (nextStep[vertex]! < ends[vertex % table.size]!) {
        const target = targetInHalves(table, vertex, nextStep[vertex]!++);
        if (target < 0) continue;
        if (!visitedAt[target]) enter(target);
        else if (!componentOf[target]) lowest[vertex] = Math.min(lowest[vertex]!, visitedAt[target]!);
        continue;
      }
      trail.pop();
      const caller = trail[trail.length - 1];
      if (caller !== undefined) lowest[caller] = Math.min(lowest[caller]!, lowest[vertex]!);
      if (lowest[vertex] !== visitedAt[vertex]) continue;
      while (!componentOf[vertex]) {
        const member = unassigned.pop()!;
        componentOf[member] = count;
        order[placed++] = member;
      }
      count++;
    }
  }
  return { componentOf, count, order: order.subarray(0, placed) };
}
