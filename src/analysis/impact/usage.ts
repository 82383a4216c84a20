// How many symbols use some code directly, and how that compares with the rest of the workspace.
//
// A radius says little in a tightly knit program, where most functions reach the same few hundred files through one
// cycle. The number of direct users still tells a helper from a hub there. It is also cheap: one hop from each function,
// where ranking by radius would take a pass over the whole graph after every edit.
import { remember } from '../../common/collections';
import type { Graph, GraphNode } from '../../graph/graph';
import { TEST_CODE } from '../../graph/packed/bits';
import { perGraph } from '../../graph/per-graph';
import { CALLABLE } from '../symbols/symbols';
import { outermostOf } from '../targets/seeds';
import { stepTableOf, type StepTable } from '../walk/step-table';
import type { Usage } from './model';

/** With fewer functions, a share of them says nothing. */
const MIN_FUNCTIONS = 20;
/** With more functions, a sample of about this many stands for them. */
const SAMPLE_SIZE = 5000;

export function usageOf(graph: Graph, seeds: readonly GraphNode[]): Usage {
  const slots = seeds.map(({ slot }) => slot);
  const users = countUsers(stepTableOf(graph), slots);
  const isOneSymbol = seeds.every(({ parent }) => parent) && outermostOf(seeds).length === 1;
  const counts = isOneSymbol ? userCountsIn(graph) : [];
  if (counts.length < MIN_FUNCTIONS) return { users };
  const fewer = remember(fewerByUsers(graph), users, () => counts.filter((count) => count < users).length);
  return { users, percentile: Math.min(99, Math.floor((100 * fewer) / counts.length)) };
}

/** A review ranks each changed symbol, and most have the same few numbers of users. */
const fewerByUsers = perGraph(() => new Map<number, number>());

/** The users of each function outside tests. A sample is drawn by the hash of the id, so that edits do not redraw it. */
const userCountsIn = perGraph((graph): number[] => {
  const { symbols } = graph;
  const { symbolBits, parents } = symbols;
  const functions: number[] = [];
  for (let slot = 1; slot < symbols.capacity; slot++) {
    const bits = symbolBits[slot]!;
    if (bits & CALLABLE && !(bits & TEST_CODE) && !(symbolBits[parents[slot]!]! & CALLABLE)) functions.push(slot);
  }
  const stride = Math.ceil(functions.length / SAMPLE_SIZE);
  const table = stepTableOf(graph);
  return functions.filter((slot) => symbols.idHashAt(slot) % stride === 0).map((slot) => countUsers(table, [slot]));
});

/** The symbols one hop from the seeds, apart from test code and the seeds themselves. */
function countUsers(table: StepTable, seeds: readonly number[]): number {
  const { symbolBits } = table.graph.symbols;
  const seen = new Set(seeds);
  const waiting = [...seeds];
  let count = 0;
  for (let vertex = waiting.pop(); vertex !== undefined; vertex = waiting.pop()) {
    table.fill(vertex);
    for (let i = table.starts[vertex]!; i < table.ends[vertex]!; i++) {
      const target = table.targets[i]!;
      const next = target < 0 ? ~target : target;
      if (seen.has(next)) continue;
      seen.add(next);
      // A shared vertex adds no hop.
      if (next >= table.slots) waiting.push(next);
      else if (!(symbolBits[next]! & TEST_CODE)) count++;
    }
  }
  return count;
}
