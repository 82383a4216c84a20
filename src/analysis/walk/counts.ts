// Counts the dependents of some seeds from the step table, without building paths. A hub has tens of thousands of
// dependents, and only hundreds of them are shown.
import { TEST_CODE } from '../../graph/packed/bits';
import type { Graph, GraphNode } from '../../graph/graph';
import { remember } from '../../common/collections';
import { largestFactor, scoreAfter, stepFactors } from './scores';
import { SlotList } from './slot-list';
import { stepTableOf, type StepTable } from './step-table';
import type { WalkRules } from './walk';

export interface DependentCounts {
  /** The score of each dependent within the depth, ascending. */
  scores: Float64Array;
  /** How many more dependents would score at least the floor if the depth were one greater. */
  nextDepth: number;
}

/** Gives the counts that a `Walk` would give. It does not take `possible` steps. */
export function countDependents(
  graph: Graph,
  seeds: readonly GraphNode[],
  rules: WalkRules,
  depth: number,
  floor: number,
): DependentCounts {
  const walk = new ScoreWalk(stepTableOf(graph), seeds, rules);
  for (let level = 0; level < depth; level++) walk.deepen(0);
  const scores = walk.scores();
  walk.deepen(floor);
  return { scores: scores.sort(), nextDepth: countFrom(walk.scores(), floor) - countFrom(scores, floor) };
}

export function countFrom(scores: Float64Array, floor: number): number {
  let count = 0;
  for (let i = 0; i < scores.length; i++) if (scores[i]! >= floor) count++;
  return count;
}

const UNREACHED = -1;
/** The array of scores takes megabytes on a large graph, so walks reuse it. */
const buffers = new WeakMap<StepTable, Float64Array>();

/** A walk that keeps each node's best score, and not the path to it. */
class ScoreWalk {
  /** By vertex, the score of the best path that may be continued. */
  private readonly best: Float64Array;
  /** By slot, the score of the best path that must end there, because its last step is an import or is indirect. */
  private readonly bestEnding = new Map<number, number>();
  /** By slot, whether `bestEnding` has an entry. */
  private readonly hasEnding: Uint8Array;
  /** The score factor for each value of a step's bits. It is NaN for a step that is not followed. */
  private readonly factors: Float64Array;
  private readonly longest: number;
  private readonly reached = new SlotList();
  /** The nodes whose score the last level raised. */
  private raised = new SlotList();
  private readonly isRaised: Uint8Array;
  private shared: number[] = [];

  constructor(
    private readonly table: StepTable,
    seeds: readonly GraphNode[],
    private readonly rules: WalkRules,
  ) {
    this.best = remember(buffers, table, () => new Float64Array(table.size)).fill(UNREACHED);
    this.isRaised = new Uint8Array(table.slots);
    this.hasEnding = new Uint8Array(table.slots);
    this.longest = largestFactor(rules);
    this.factors = stepFactors(rules, rules.edgeKinds);
    for (const { slot } of seeds) {
      this.raised.push(slot);
      this.best[slot] = 1;
    }
  }

  /** In no particular order. */
  scores(): Float64Array {
    const { best, bestEnding, reached } = this;
    const scores = new Float64Array(reached.length + bestEnding.size);
    let count = 0;
    for (let i = 0; i < reached.length; i++) {
      const slot = reached.items[i]!;
      scores[count++] = this.hasEnding[slot] ? Math.max(best[slot]!, bestEnding.get(slot)!) : best[slot]!;
    }
    for (const [slot, score] of bestEnding) if (best[slot] === UNREACHED) scores[count++] = score;
    return scores.subarray(0, count);
  }

  /** Paths that cannot reach the floor are not continued. */
  deepen(floor: number): void {
    const { best, raised, longest } = this;
    const scores = new Float64Array(raised.length);
    for (let i = 0; i < raised.length; i++) scores[i] = best[raised.items[i]!]!;
    this.raised = new SlotList();
    this.isRaised.fill(0);
    for (let i = 0; i < raised.length; i++) {
      if (scoreAfter(scores[i]!, longest) >= floor) this.expand(raised.items[i]!, scores[i]!);
    }
    while (this.shared.length) {
      const waiting = new Set(this.shared.sort((a, b) => best[b]! - best[a]!));
      this.shared = [];
      for (const vertex of waiting) this.expand(vertex, best[vertex]!);
    }
  }

  private expand(vertex: number, from: number): void {
    const { table, best, factors, isRaised } = this;
    table.fill(vertex);
    const { targets, edgeBits, slots } = table;
    const { symbolBits } = table.graph.symbols;
    const ceiling = scoreAfter(from, this.longest);
    for (let i = table.starts[vertex]!, end = table.ends[vertex]!; i < end; i++) {
      const target = targets[i]!;
      if (target >= slots) {
        if (from > best[target]!) this.shared.push(target);
        best[target] = Math.max(from, best[target]!);
        continue;
      }
      if (target >= 0 && best[target]! >= ceiling) continue;
      if (!this.rules.tests && symbolBits[target < 0 ? ~target : target]! & TEST_CODE) continue;
      if (this.rules.typeChanges.bars(vertex, edgeBits[i]!)) continue;
      const score = scoreAfter(from, factors[edgeBits[i]!]!);
      if (target < 0) {
        if (!(score > (this.bestEnding.get(~target) ?? UNREACHED))) continue;
        this.bestEnding.set(~target, score);
        this.hasEnding[~target] = 1;
      } else if (score > best[target]!) {
        if (best[target] === UNREACHED) this.reached.push(target);
        if (!isRaised[target]) this.raised.push(target);
        isRaised[target] = 1;
        best[target] = score;
      }
    }
  }
}
