import type { Graph, GraphNode } from '../graph/graph';
import { perGraph } from './memo';
import { eachDependent, eachSharedStep, SHARED_STEPS, type StepVisitor } from './steps';
import { fileNodeOf, isTestCode } from './symbols';

/**
 * The certain steps to dependents as plain numbers, worked out for each vertex when it is first asked for. A radius
 * covers a large part of the graph, and following objects through memory takes ten times as long as reading these.
 *
 * A node's vertex is its slot. Above those, each node has a vertex for each kind of shared steps.
 */
export class StepTable {
  readonly size: number;
  /** The steps of a vertex are `targets[starts[vertex]]` up to `targets[ends[vertex]]`, once it is filled. */
  readonly starts: Int32Array;
  readonly ends: Int32Array;
  /** Vertices. The complement (`~slot`) is a file that is reached by an import, where the path ends. */
  targets = new Int32Array(1024);
  /** By slot, for the nodes met so far. */
  readonly nodes: GraphNode[];
  /** By slot: the slot of the node's file or, for test code, its complement. */
  readonly fileSlots: Int32Array;
  /** Position 0 stays unused, so that an end of 0 means "not filled". */
  private length = 1;
  private readonly isKnown: Uint8Array;

  private readonly recorder: StepVisitor = {
    possible: false,
    step: (next, kind) => this.push(kind === 'imports' ? ~this.vertexOf(next) : this.vertexOf(next)),
    wants: (shared, node) => {
      this.push(this.vertexOf(node) + this.graph.capacity * (SHARED_STEPS.indexOf(shared) + 1));
      return false;
    },
  };

  constructor(private readonly graph: Graph) {
    this.size = graph.capacity * (SHARED_STEPS.length + 1);
    this.starts = new Int32Array(this.size);
    this.ends = new Int32Array(this.size);
    this.nodes = new Array<GraphNode>(graph.capacity);
    this.fileSlots = new Int32Array(graph.capacity);
    this.isKnown = new Uint8Array(graph.capacity);
  }

  vertexOf(node: GraphNode): number {
    const { slot } = node;
    if (this.isKnown[slot]) return slot;
    this.isKnown[slot] = 1;
    this.nodes[slot] = node;
    const file = fileNodeOf(node);
    this.vertexOf(file);
    this.fileSlots[slot] = isTestCode(node) ? ~file.slot : file.slot;
    return slot;
  }

  /** It may replace `targets` with a larger array. */
  fill(vertex: number): void {
    if (this.ends[vertex]) return;
    const { graph, recorder } = this;
    const node = this.nodes[vertex % graph.capacity]!;
    this.starts[vertex] = this.length;
    if (vertex < graph.capacity) eachDependent(graph, node, recorder);
    else eachSharedStep(SHARED_STEPS[Math.floor(vertex / graph.capacity) - 1]!, node, recorder);
    this.ends[vertex] = this.length;
  }

  fillAll(): void {
    for (const node of this.graph.nodes()) this.fill(this.vertexOf(node));
    for (let i = 1; i < this.length; i++) if (this.targets[i]! >= this.graph.capacity) this.fill(this.targets[i]!);
  }

  private push(target: number): void {
    if (this.length === this.targets.length) {
      const larger = new Int32Array(this.length * 2);
      larger.set(this.targets);
      this.targets = larger;
    }
    this.targets[this.length++] = target;
  }
}

export const stepTableOf = perGraph((graph) => new StepTable(graph));
