import type { StepTable } from './step-table';

export interface Components {
  componentOf: Int32Array;
  count: number;
  /** Every filled vertex, after all those that it reaches outside its own component. */
  order: Int32Array;
}

/** Tarjan's strongly connected components, without recursion, since call chains can be as long as the graph. */
export function components({ size, starts, ends, targets }: StepTable): Components {
  const componentOf = new Int32Array(size).fill(-1);
  const visitedAt = new Int32Array(size);
  const lowest = new Int32Array(size);
  const nextEdge = starts.slice();
  const order = new Int32Array(size);
  const unassigned: number[] = [];
  const trail: number[] = [];
  let [clock, count, placed] = [0, 0, 0];
  const enter = (node: number): void => {
    visitedAt[node] = lowest[node] = ++clock;
    unassigned.push(node);
    trail.push(node);
  };

  for (let root = 0; root < size; root++) {
    if (ends[root] && !visitedAt[root]) enter(root);
    while (trail.length) {
      const node = trail[trail.length - 1]!;
      if (nextEdge[node]! < ends[node]!) {
        const target = targets[nextEdge[node]!++]!;
        if (target < 0) continue;
        if (!visitedAt[target]) enter(target);
        else if (componentOf[target]! < 0) lowest[node] = Math.min(lowest[node]!, visitedAt[target]!);
        continue;
      }
      trail.pop();
      const caller = trail[trail.length - 1];
      if (caller !== undefined) lowest[caller] = Math.min(lowest[caller]!, lowest[node]!);
      if (lowest[node] !== visitedAt[node]) continue;
      while (componentOf[node]! < 0) {
        const member = unassigned.pop()!;
        componentOf[member] = count;
        order[placed++] = member;
      }
      count++;
    }
  }
  return { componentOf, count, order: order.subarray(0, placed) };
}
