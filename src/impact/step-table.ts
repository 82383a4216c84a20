import type { Graph, GraphNode } from '../graph/graph';
import { EDGE_KINDS, type Confidence, type EdgeKind, type LinkedFile } from '../graph/model';
import { remember } from './memo';
import { overridesOf, superclassesOf } from './relations';
import { eachDependent, eachSharedStep, SHARED_STEPS, type StepVisitor } from './steps';
import { fileNodeOf, isTestCode } from './symbols';

/** Below this many steps, forgotten ones are not worth a new table. */
const MIN_TO_COMPACT = 100_000;

/** All that a step's score depends on. */
export const STEP_SORTS = EDGE_KINDS.flatMap((kind) =>
  (['exact', 'likely'] as const).flatMap((confidence) =>
    [false, true].map((isDispatch) => ({ kind, confidence, isDispatch })),
  ),
);

function sortOf(kind: EdgeKind, confidence: Confidence, isDispatch: boolean): number {
  return EDGE_KINDS.indexOf(kind) * 4 + (confidence === 'exact' ? 0 : 2) + (isDispatch ? 1 : 0);
}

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
  /** For each of `targets` that is a node, a position in `STEP_SORTS`. */
  sorts = new Uint8Array(1024);
  /** By slot, for the nodes met so far. */
  readonly nodes: GraphNode[];
  /** By slot: the slot of the node's file or, for test code, its complement. */
  readonly fileSlots: Int32Array;
  /** Position 0 stays unused, so that an end of 0 means "not filled". */
  private length = 1;
  /** How many of `targets` no vertex uses any more. */
  private forgotten = 0;
  private readonly isKnown: Uint8Array;
  /** The graph as the table knows it. */
  private version: number;
  private readonly files: { path: string; file: LinkedFile; nodes: readonly GraphNode[] }[];

  private readonly recorder: StepVisitor = {
    possible: false,
    step: (next, kind, confidence, _sites, through) =>
      this.push(kind === 'imports' ? ~this.vertexOf(next) : this.vertexOf(next), sortOf(kind, confidence, !!through)),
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
    this.version = graph.version;
    this.files = graph.files().map((file) => ({ path: file.path, file, nodes: graph.nodesIn(file.path) }));
  }

  /** Follows edits to bodies by forgetting the steps that they touch. False if more changed: make a new table then. */
  catchUp(): boolean {
    const { graph } = this;
    if (this.version === graph.version) return true;
    if (graph.files().length !== this.files.length || this.isKnown.length !== graph.capacity) return false;
    for (const before of this.files) {
      const nodes = graph.nodesIn(before.path);
      if (nodes === before.nodes) continue;
      const file = nodes[0]?.file;
      if (!file || outlineOf(before.file) !== outlineOf(file)) return false;
      // A symbol that was removed and came back has a new node.
      if (nodes.some((node, index) => before.nodes[index] !== node)) return false;
      for (const node of nodes) this.forget(node.slot);
      for (const id of new Set([...before.file.edges, ...file.edges].map(({ to }) => to))) {
        const target = graph.node(id);
        if (target) this.forgetUsesOf(target);
      }
      Object.assign(before, { file, nodes });
    }
    this.version = graph.version;
    return this.forgotten * 2 < Math.max(this.length, MIN_TO_COMPACT);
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

  /** It may replace `targets` and `sorts` with larger arrays. */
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

  /** Every vertex whose steps can be made from the links to this node. */
  private forgetUsesOf(target: GraphNode): void {
    for (const node of [target, fileNodeOf(target), ...overridesOf(target).keys()]) this.forget(node.slot);
    for (const node of [target, ...superclassesOf(target).keys()]) {
      SHARED_STEPS.forEach((_, index) => this.forget(node.slot + this.graph.capacity * (index + 1)));
    }
  }

  private forget(vertex: number): void {
    this.forgotten += this.ends[vertex]! - this.starts[vertex]!;
    this.starts[vertex] = this.ends[vertex] = 0;
  }

  private push(target: number, sort = 0): void {
    if (this.length === this.targets.length) {
      const [targets, sorts] = [new Int32Array(this.length * 2), new Uint8Array(this.length * 2)];
      targets.set(this.targets);
      sorts.set(this.sorts);
      Object.assign(this, { targets, sorts });
    }
    this.sorts[this.length] = sort;
    this.targets[this.length++] = target;
  }
}

/** What the steps of symbols in other files can depend on, apart from who uses whom. */
function outlineOf({ isTest, symbols, parents, edges }: LinkedFile): string {
  return JSON.stringify([
    isTest,
    parents,
    symbols.map(({ id, kind, flags }) => [id, kind, flags]),
    edges
      .filter(({ kind }) => kind === 'extends' || kind === 'implements' || kind === 'overrides')
      .map(({ kind, from, inherited, to, confidence }) => [kind, from, inherited, to, confidence]),
  ]);
}

const tables = new WeakMap<Graph, StepTable>();

export function stepTableOf(graph: Graph): StepTable {
  let table = tables.get(graph);
  if (!table?.catchUp()) tables.set(graph, (table = new StepTable(graph)));
  return table;
}

/** A value that depends only on the symbols and their inheritance, kept through edits to bodies. */
export function perOutline<T>(create: () => T): (graph: Graph) => T {
  const cache = new WeakMap<StepTable, T>();
  return (graph) => remember(cache, stepTableOf(graph), create);
}
