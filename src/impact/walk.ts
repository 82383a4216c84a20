import { compareText } from '../common/order';
import type { Graph, GraphNode } from '../graph/graph';
import { EDGE_KINDS, type Confidence, type EdgeKind } from '../graph/model';
import { compareConfidence, weaker } from './relations';
import { largestFactor, scoreAfter, stepFactor, type Scoring } from './scores';
import { eachDependency, eachDependent, eachSharedStep, type SharedSteps, type StepVisitor } from './steps';
import { compareNodes, isTestCode } from './symbols';

export type Side = 'dependent' | 'dependency';

/** The end of a path from a seed. */
export interface Reach {
  readonly node: GraphNode;
  readonly side: Side;
  readonly depth: number;
  score: number;
  /** The weakest on the path. */
  confidence: Confidence;
  /** Undefined for a seed. */
  via: Reach | undefined;
  /** The rest describes the last step. */
  kind: EdgeKind;
  stepConfidence: Confidence;
  sites: readonly number[];
  through: GraphNode | undefined;
}

export interface WalkRules extends Scoring {
  possible: boolean;
  edgeKinds: readonly EdgeKind[];
  tests: boolean;
  /** Lets a path end at a seed, as a cycle does. */
  reachesSeeds?: boolean;
  /** Only paths that score at least this are wanted. Others may be missing. */
  cutoff?: number;
}

export function seedReach(node: GraphNode, side: Side): Reach {
  const step = { kind: 'calls', stepConfidence: 'exact', sites: [], through: undefined } as const;
  return { node, side, depth: 0, score: 1, confidence: 'exact', via: undefined, ...step };
}

/**
 * A weighted breadth-first walk that can be deepened later. Level n holds the nodes for which a path of n steps
 * scores more than every shorter one, so a cycle ends where it stops improving.
 */
export class Walk {
  private readonly possible: boolean;
  private readonly levels: Reach[][];
  /** Every path that was ever the best, from position 1. */
  private readonly paths: (Reach | undefined)[] = [undefined];
  /** The score of each of `paths`. Most steps end at this number, without a visit to the path itself. */
  private readonly scores = [Infinity];
  /** Two positions in `paths` for each slot: the best path that goes on, and the best that ends in an import. */
  private readonly best: Int32Array;
  /** For a base member or a class, the best path from which its shared steps were taken. */
  private readonly bestSharer = new Map<GraphNode, Reach>();
  private readonly followsAll: boolean;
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
    this.followsAll = EDGE_KINDS.every((kind) => rules.edgeKinds.includes(kind));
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
    const shared = new Map<GraphNode, number>();
    const counter: Required<StepVisitor> = {
      possible: this.possible,
      wants: (_shared, node) => this.current.score > (shared.get(node) ?? -1) && !!shared.set(node, this.current.score),
      step: (next, kind, confidence, _sites, through) => {
        if (seen[next.slot] || !this.follows(next, kind) || this.scoreOf(kind, confidence, through) < floor) return;
        seen[next.slot] = 1;
        count++;
      },
    };
    this.expand(this.level(depth), floor, counter);
    return count;
  }

  private readonly step: StepVisitor['step'] = (node, kind, stepConfidence, sites, through) => {
    const index = node.slot * 2 + (kind === 'imports' ? 1 : 0);
    const score = this.scoreOf(kind, stepConfidence, through);
    if (score < (this.rules.cutoff ?? 0)) return;
    const position = this.best[index]!;
    if (position && score <= this.scores[position]! && (position < this.levelStart || score < this.scores[position]!))
      return;
    const via = this.current;
    const known = position >= this.levelStart ? this.paths[position] : undefined;
    if (known?.score === score && known.via !== via && compareVia(known.via!, via) < 0) return;
    if (!this.follows(node, kind)) return;
    const confidence = weaker(via.confidence, stepConfidence);
    const reach = {
      node,
      side: this.side,
      depth: via.depth + 1,
      score,
      confidence,
      via,
      kind,
      stepConfidence,
      sites,
      through,
    };
    if (!known) this.best[index] = this.add(reach, score);
    else if (outranks(reach, known)) {
      this.paths[position] = reach;
      this.scores[position] = score;
    }
  };

  private readonly wants = (_shared: SharedSteps, node: GraphNode): boolean =>
    isBetterSharer(this.current, this.bestSharer.get(node)) && !!this.bestSharer.set(node, this.current);

  private add(reach: Reach, score: number): number {
    this.scores.push(score);
    return this.paths.push(reach) - 1;
  }

  private deepen(): void {
    this.levelStart = this.paths.length;
    this.expand(this.levels.at(-1)!, this.rules.cutoff ?? 0, {
      possible: this.possible,
      step: this.step,
      wants: this.wants,
    });
    this.levels.push(this.paths.slice(this.levelStart) as Reach[]);
  }

  /** Shared steps wait until the level is through and are then taken best path first, so that each is taken once. */
  private expand(level: readonly Reach[], floor: number, visitor: Required<StepVisitor>): void {
    const steps = this.side === 'dependent' ? eachDependent : eachDependency;
    const longest = largestFactor(this.rules);
    const waiting = new Map<GraphNode, { shared: SharedSteps; reach: Reach }>();
    const ownSteps: StepVisitor = {
      possible: this.possible,
      step: visitor.step,
      wants: (shared, node) => {
        if (isBetterSharer(this.current, waiting.get(node)?.reach)) waiting.set(node, { shared, reach: this.current });
        return false;
      },
    };
    for (const reach of level) {
      if (reach.kind === 'imports' || scoreAfter(reach.score, longest) < floor) continue;
      this.current = reach;
      steps(this.graph, reach.node, ownSteps);
    }
    for (const [node, { shared, reach }] of [...waiting].sort(([, a], [, b]) => compareSharers(a.reach, b.reach))) {
      this.current = reach;
      if (visitor.wants(shared, node)) eachSharedStep(shared, node, visitor);
    }
  }

  private follows(node: GraphNode, kind: EdgeKind): boolean {
    return (this.followsAll || this.rules.edgeKinds.includes(kind)) && (this.rules.tests || !isTestCode(node));
  }

  private scoreOf(kind: EdgeKind, confidence: Confidence, through: GraphNode | undefined): number {
    return scoreAfter(this.current.score, stepFactor(this.rules, kind, confidence, through !== undefined));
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

/** Of two paths to one node. Every tie is broken, because the order of adjacency depends on the history of edits. */
function outranks(a: Reach, b: Reach): boolean {
  const order =
    b.score - a.score ||
    compareVia(a.via!, b.via!) ||
    compareConfidence(a.stepConfidence, b.stepConfidence) ||
    compareText(a.kind, b.kind) ||
    compareText(a.through?.symbol.id ?? '', b.through?.symbol.id ?? '') ||
    (a.sites[0] ?? 0) - (b.sites[0] ?? 0) ||
    (a.sites[1] ?? 0) - (b.sites[1] ?? 0) ||
    b.sites.length - a.sites.length;
  return order < 0;
}
