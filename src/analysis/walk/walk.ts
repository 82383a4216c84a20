// The scored walk behind `impact`: it finds the best path from the seeds to each symbol within a depth.
//
// A seed scores 1. Each step multiplies the score by a factor for its edge's kind, its confidence and the decay
// (scores.ts), so nearer and more certain symbols rank higher. If `pay` calls the seed `total` and `checkout` calls
// `pay`, then `pay` is at level 1 with one factor, and `checkout` at level 2 with the product of two. Each `Reach`
// points at the one before it through `via`, which gives the chain that is shown to the user.
//
// steps.ts defines the steps. Where no paths are needed, closure.ts and counts.ts are cheaper.

import { compareText } from '../../common/order';
import { CONFIDENCE_MASK, edgeKindOf, EXACT, IMPORTS, INDIRECT, KIND_MASK, TEST_CODE } from '../../graph/packed/bits';
import type { Graph, GraphNode } from '../../graph/graph';
import type { EdgeKind } from '../../graph/model';
import { largestFactor, scoreAfter, stepFactors, type Scoring } from './scores';
import { eachDependency, eachDependent, eachSharedStep, endsPath, sitesAt } from './steps';
import type { Shared, StepVisitor, Where } from './steps';
import type { TypeChanges } from './type-changes';
import { compareNodes } from '../symbols/symbols';

export type Side = 'dependent' | 'dependency';

/** The end of a path from a seed. */
export interface Reach {
  readonly node: GraphNode;
  readonly side: Side;
  readonly depth: number;
  readonly score: number;
  /** The weakest confidence on the path. */
  readonly confidenceBits: number;
  /** The path without its last step. Undefined for a seed. */
  readonly via: Reach | undefined;
  /** The rest describes the last step, as for a `StepVisitor`. */
  readonly bits: number;
  readonly where: Where;
  readonly through: number;
}

export interface WalkRules extends Scoring {
  possible: boolean;
  edgeKinds: readonly EdgeKind[];
  tests: boolean;
  /** Those of the walk's seeds. Only a walk to dependents asks for them. */
  typeChanges: TypeChanges;
  /** Lets a path end at a seed, as a cycle does. */
  reachesSeeds?: boolean;
  /** Paths that score less than this may be left out. */
  cutoff?: number;
}

type Sharer = StepVisitor & Pick<Required<StepVisitor>, 'wants'>;

export function seedReach(node: GraphNode, side: Side): Reach {
  return { node, side, depth: 0, score: 1, confidenceBits: EXACT, via: undefined, bits: 0, where: [], through: 0 };
}

/**
 * A weighted breadth-first walk that can be deepened later. Level n holds the nodes for which a path of n steps
 * scores more than every shorter one, so a cycle ends where it stops improving.
 */
export class Walk {
  private readonly possible: boolean;
  private readonly levels: Reach[][];
  /** Every path that was at some time the best to its node. Position 0 is unused. */
  private readonly paths: (Reach | undefined)[] = [undefined];
  /** The score of each of `paths`. Most steps are rejected by this number alone, without reading the path. */
  private readonly scores = [Infinity];
  /** Two positions in `paths` for each slot: the best path that may be continued, and the best that must end there. */
  private readonly best: Int32Array;
  /** For a base member or a class, the best path from which its shared steps were taken. */
  private readonly bestSharer = new Map<number, Reach>();
  private readonly factors: Float64Array;
  private readonly cutoff: number;
  /** Symbols that have any of these symbol bits are left out. */
  private readonly barred: number;
  private current!: Reach;
  /** The position in `paths` where the level that is being made starts. */
  private levelStart = 1;

  constructor(
    private readonly graph: Graph,
    seeds: readonly GraphNode[],
    private readonly side: Side,
    private readonly rules: WalkRules,
  ) {
    this.possible = rules.possible;
    this.factors = stepFactors(rules, rules.edgeKinds);
    this.cutoff = rules.cutoff ?? 0;
    this.barred = rules.tests ? 0 : TEST_CODE;
    this.best = new Int32Array(graph.capacity * 2);
    this.levels = [seeds.map((seed) => seedReach(seed, side))];
    if (rules.reachesSeeds) return;
    for (const seed of this.levels[0]!) {
      const index = seed.node.slot * 2;
      this.best[index] = this.best[index + 1] = this.add(seed, Infinity);
    }
  }

  level(depth: number): readonly Reach[] {
    while (this.levels.length <= depth) this.deepen();
    return this.levels[depth]!;
  }

  /** The best path of at most `depth` steps to each node but the seeds, in no particular order. */
  within(depth: number): Reach[] {
    const found: Reach[] = [];
    const positions = new Int32Array(this.graph.capacity);
    for (let level = 1; level <= depth; level++) {
      for (const reach of this.level(level)) {
        const position = positions[reach.node.slot]!;
        if (!position) positions[reach.node.slot] = found.push(reach);
        else if (outranks(reach, found[position - 1]!)) found[position - 1] = reach;
      }
    }
    return found;
  }

  /** How many nodes outside `shown` would score at least `floor` with one step more than `depth`. */
  countNext(depth: number, floor: number, shown: readonly Reach[]): number {
    const seen = new Uint8Array(this.graph.capacity);
    for (const reaches of [this.levels[0]!, shown]) for (const { node } of reaches) seen[node.slot] = 1;
    let count = 0;
    const shared = new Map<number, number>();
    const counter: Sharer = {
      possible: this.possible,
      indirect: this.takesIndirectStepsFrom(depth),
      wants: (_shared, slot) => this.current.score > (shared.get(slot) ?? -1) && !!shared.set(slot, this.current.score),
      step: (next, bits) => {
        if (seen[next] || !(this.scoreOf(next, bits) >= floor)) return;
        seen[next] = 1;
        count++;
      },
    };
    this.expand(this.level(depth), floor, counter);
    return count;
  }

  private readonly step: StepVisitor['step'] = (slot, bits, where, through) => {
    const score = this.scoreOf(slot, bits);
    if (!(score >= this.cutoff)) return;
    const index = slot * 2 + (this.endsWith(bits) ? 1 : 0);
    const position = this.best[index]!;
    if (position && score <= this.scores[position]! && (position < this.levelStart || score < this.scores[position]!))
      return;
    const via = this.current;
    const known = position >= this.levelStart ? this.paths[position] : undefined;
    if (known?.score === score && known.via !== via && compareVia(known.via!, via) < 0) return;
    const node = this.graph.nodeAt(slot);
    const confidenceBits = via.confidenceBits | (bits & CONFIDENCE_MASK);
    const reach = { node, side: this.side, depth: via.depth + 1, score, confidenceBits, via, bits, where, through };
    if (!known) this.best[index] = this.add(reach, score);
    else if (outranks(reach, known)) {
      this.paths[position] = reach;
      this.scores[position] = score;
    }
  };

  private readonly wants = (_shared: Shared, slot: number): boolean =>
    isBetterSharer(this.current, this.bestSharer.get(slot)) && !!this.bestSharer.set(slot, this.current);

  private add(reach: Reach, score: number): number {
    this.scores.push(score);
    return this.paths.push(reach) - 1;
  }

  private deepen(): void {
    this.levelStart = this.paths.length;
    this.expand(this.levels.at(-1)!, this.cutoff, {
      possible: this.possible,
      indirect: this.takesIndirectStepsFrom(this.levels.length - 1),
      step: this.step,
      wants: this.wants,
    });
    this.levels.push(this.paths.slice(this.levelStart) as Reach[]);
  }

  /** Takes the steps from a level. Shared steps are taken last, best path first, so that each is taken only once. */
  private expand(level: readonly Reach[], floor: number, visitor: Sharer): void {
    const steps = this.side === 'dependent' ? eachDependent : eachDependency;
    const longest = largestFactor(this.rules);
    const waiting = new Map<number, { shared: Shared; reach: Reach }>();
    const ownSteps: StepVisitor = {
      possible: this.possible,
      indirect: visitor.indirect,
      step: visitor.step,
      wants: (shared, slot) => {
        if (isBetterSharer(this.current, waiting.get(slot)?.reach)) waiting.set(slot, { shared, reach: this.current });
        return false;
      },
    };
    for (const reach of level) {
      if (this.endsWith(reach.bits) || scoreAfter(reach.score, longest) < floor) continue;
      this.current = reach;
      steps(this.graph, reach.node.slot, ownSteps);
    }
    for (const [slot, { shared, reach }] of [...waiting].sort(([, a], [, b]) => compareSharers(a.reach, b.reach))) {
      this.current = reach;
      if (visitor.wants(shared, slot)) eachSharedStep(this.graph, shared, slot, visitor);
    }
  }

  /** With `endsWith`, this keeps an indirect step at the dependent end of its chain, as steps.ts explains. */
  private takesIndirectStepsFrom(depth: number): boolean {
    return this.side === 'dependent' || depth === 0;
  }

  private endsWith(bits: number): boolean {
    return this.side === 'dependent' ? endsPath(bits) : (bits & KIND_MASK) === IMPORTS;
  }

  /** NaN for a step that is not followed. */
  private scoreOf(next: number, bits: number): number {
    if (this.side === 'dependent' && this.rules.typeChanges.bars(this.current.node.slot, bits)) return NaN;
    return this.graph.symbols.symbolBits[next]! & this.barred
      ? NaN
      : scoreAfter(this.current.score, this.factors[bits]!);
  }
}

function compareVia(a: Reach, b: Reach): number {
  return a.depth - b.depth || compareNodes(a.node, b.node);
}

function compareSharers(a: Reach, b: Reach): number {
  return b.score - a.score || compareVia(a, b);
}

function isBetterSharer(reach: Reach, known: Reach | undefined): boolean {
  return !known || compareSharers(reach, known) < 0;
}

/**
 * Whether `a` is the better of two paths to one node. Every tie is broken, because the order of adjacency lists depends
 * on the history of edits.
 */
function outranks(a: Reach, b: Reach): boolean {
  const { graph } = a.node;
  const throughOf = ({ through }: Reach): string => (through ? graph.nodeAt(through).symbol.id : '');
  const order =
    b.score - a.score ||
    compareVia(a.via!, b.via!) ||
    (a.bits & CONFIDENCE_MASK) - (b.bits & CONFIDENCE_MASK) ||
    compareText(edgeKindOf(a.bits), edgeKindOf(b.bits)) ||
    (a.bits & INDIRECT) - (b.bits & INDIRECT) ||
    compareText(throughOf(a), throughOf(b)) ||
    compareSites(sitesAt(graph, a.where), sitesAt(graph, b.where));
  return order < 0;
}

function compareSites(a: readonly number[], b: readonly number[]): number {
  return (a[0] ?? 0) - (b[0] ?? 0) || (a[1] ?? 0) - (b[1] ?? 0) || b.length - a.length;
}
