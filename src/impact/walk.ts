import { compareText } from '../common/order';
import type { Settings } from '../common/settings';
import type { Graph, GraphNode } from '../graph/graph';
import { EDGE_KINDS, type Confidence, type EdgeKind } from '../graph/model';
import { compareConfidence, weaker } from './relations';
import { eachDependency, eachDependent, type SharedSteps, type StepVisitor } from './steps';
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

export interface WalkRules extends Pick<Settings, 'weights' | 'decay'> {
  possible: boolean;
  edgeKinds: readonly EdgeKind[];
  tests: boolean;
  /** Lets a path end at a seed, as a cycle does. */
  reachesSeeds?: boolean;
}

const CONFIDENCE_FACTOR: Record<Confidence, number> = { exact: 1, likely: 0.8, possible: 0.3 };

/** Equal products must tie, in whatever order their factors came. */
function roundScore(score: number): number {
  return Math.round(score * 1e12) / 1e12;
}

export function seedReach(node: GraphNode, side: Side): Reach {
  const step = { kind: 'calls', stepConfidence: 'exact', sites: [], through: undefined } as const;
  return { node, side, depth: 0, score: 1, confidence: 'exact', via: undefined, ...step };
}

/**
 * A weighted breadth-first walk that can be deepened later. Level n holds the nodes for which a path of n steps
 * scores more than every shorter one, so a cycle ends where it stops improving.
 */
export class Walk implements StepVisitor {
  readonly possible: boolean;
  private readonly levels: Reach[][];
  /** Every path that was ever the best, from position 1. */
  private readonly paths: (Reach | undefined)[] = [undefined];
  /** Two positions in `paths` for each slot: the best path that goes on, and the best that ends in an import. */
  private readonly best: Int32Array;
  /** For a base member or a class, the best path from which its shared steps were taken. */
  private readonly bestSharer = new Map<GraphNode, Reach>();
  private readonly followsAll: boolean;
  private current!: Reach;
  private next: Reach[] = [];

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
      this.best[index] = this.best[index + 1] = this.paths.push(seed) - 1;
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
    const counter: StepVisitor = {
      possible: this.possible,
      wants: (_shared, node) => this.current.score > (shared.get(node) ?? -1) && !!shared.set(node, this.current.score),
      step: (next, kind, confidence, _sites, through) => {
        if (seen[next.slot] || !this.follows(next, kind) || this.scoreOf(kind, confidence, through) < floor) return;
        seen[next.slot] = 1;
        count++;
      },
    };
    const longestStep = Math.max(...Object.values(this.rules.weights)) * this.rules.decay;
    this.expand(
      this.level(depth).filter((reach) => roundScore(reach.score * longestStep) >= floor),
      counter,
    );
    return count;
  }

  step(
    node: GraphNode,
    kind: EdgeKind,
    stepConfidence: Confidence,
    sites: readonly number[],
    through?: GraphNode,
  ): void {
    const via = this.current;
    const depth = via.depth + 1;
    const index = node.slot * 2 + (kind === 'imports' ? 1 : 0);
    const known = this.paths[this.best[index]!];
    if (known?.depth === 0) return;
    const score = this.scoreOf(kind, stepConfidence, through);
    if (known && (score < known.score || (score === known.score && known.depth < depth))) return;
    if (!this.follows(node, kind)) return;
    const confidence = weaker(via.confidence, stepConfidence);
    const reach = { node, side: this.side, depth, score, confidence, via, kind, stepConfidence, sites, through };
    if (known?.depth !== depth) {
      this.best[index] = this.paths.push(reach) - 1;
      this.next.push(reach);
    } else if (outranks(reach, known)) Object.assign(known, reach);
  }

  wants(_shared: SharedSteps, node: GraphNode): boolean {
    const known = this.bestSharer.get(node);
    if (known && known.score > this.current.score) return false;
    if (known?.score === this.current.score && compareVia(known, this.current) < 0) return false;
    this.bestSharer.set(node, this.current);
    return true;
  }

  private deepen(): void {
    this.next = [];
    this.expand(this.levels.at(-1)!, this);
    this.levels.push(this.next);
  }

  private expand(level: readonly Reach[], visitor: StepVisitor): void {
    const steps = this.side === 'dependent' ? eachDependent : eachDependency;
    for (const reach of level) {
      if (reach.kind === 'imports') continue;
      this.current = reach;
      steps(this.graph, reach.node, visitor);
    }
  }

  private follows(node: GraphNode, kind: EdgeKind): boolean {
    return (this.followsAll || this.rules.edgeKinds.includes(kind)) && (this.rules.tests || !isTestCode(node));
  }

  private scoreOf(kind: EdgeKind, confidence: Confidence, through: GraphNode | undefined): number {
    const { weights, decay } = this.rules;
    const weight = through ? weights[kind] * weights.overrides : weights[kind];
    return roundScore(this.current.score * weight * decay * CONFIDENCE_FACTOR[confidence]);
  }
}

function compareVia(a: Reach, b: Reach): number {
  return a.depth - b.depth || compareNodes(a.node, b.node);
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
