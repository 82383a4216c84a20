// A cache of the steps to dependents (see steps.ts), held in flat typed arrays. One query goes over the same steps
// several times, for its radius, its counts and its ranking, and the next query mostly goes over them again. A vertex's
// steps are computed when it is first visited, and are dropped when an update may have changed them.
//
// A symbol's vertex is its slot. Above the slots, each symbol has one more vertex for each kind of shared step. For
// example, if 100 methods override `Shape.draw` and 200 functions call it, each override has one step to the shared
// vertex "users of `Shape.draw`", and that vertex has 200 steps. That makes 300 steps in place of 20,000.

import type { Graph } from '../../graph/graph';
import { eachDependent, eachSharedStep, endsPath, Shared, type StepVisitor } from './steps';

const VERTICES_PER_SLOT = 1 + Object.keys(Shared).length;

/** The steps to dependents for each vertex, without the `possible` ones. */
export class StepTable implements StepVisitor {
  readonly possible = false;
  readonly indirect = true;
  /** The vertices below this are slots. */
  readonly slots: number;
  readonly size: number;
  /** The steps of a vertex are `targets[starts[vertex]]` up to `targets[ends[vertex]]`, once it is filled. */
  readonly starts: Int32Array;
  readonly ends: Int32Array;
  /** The target vertex of each step. An import or an indirect step ends its path, and is stored as `~slot`. */
  targets = new Int32Array(4096);
  /** For each of `targets` that is a symbol, the bits of the step. */
  edgeBits = new Uint16Array(4096);
  /** Position 0 stays unused, so that an end of 0 means "not filled". */
  private length = 1;
  /** How many of `targets` no vertex uses any more. */
  private forgotten = 0;
  private filling = 0;
  /** The few vertices whose steps were made from the uses of another symbol. Every update invalidates them. */
  private readonly borrowers = new Set<number>();
  private version: number;

  constructor(readonly graph: Graph) {
    this.slots = graph.capacity;
    this.size = this.slots * VERTICES_PER_SLOT;
    this.starts = new Int32Array(this.size);
    this.ends = new Int32Array(this.size);
    this.version = graph.version;
  }

  /** Forgets the steps that updates may have changed. False if the graph has outgrown the table. */
  catchUp(): boolean {
    const { graph, version } = this;
    if (version === graph.version) return true;
    if (this.slots !== graph.capacity) return false;
    this.version = graph.version;
    if (graph.outlineVersion <= version) this.forgetRelinked(version);
    if (graph.outlineVersion > version || this.forgotten * 2 > this.length) {
      this.ends.fill(0);
      this.length = 1;
      this.forgotten = 0;
    }
    this.borrowers.clear();
    return true;
  }

  /** Computes the steps of a vertex unless they are cached. This may replace `targets` and `edgeBits`. */
  fill(vertex: number): void {
    if (this.ends[vertex]) return;
    const { graph, slots } = this;
    this.filling = vertex;
    this.starts[vertex] = this.length;
    if (vertex < slots) eachDependent(graph, vertex, this);
    else eachSharedStep(graph, ((vertex / slots) | 0) as Shared, vertex % slots, this);
    this.ends[vertex] = this.length;
  }

  step(next: number, bits: number): void {
    if (this.length === this.targets.length) this.grow();
    this.edgeBits[this.length] = bits;
    this.targets[this.length++] = endsPath(bits) ? ~next : next;
  }

  wants(shared: Shared, slot: number): boolean {
    this.step(slot + this.slots * shared, 0);
    return false;
  }

  borrows(): void {
    this.borrowers.add(this.filling);
  }

  private forgetRelinked(since: number): void {
    const { relinkedIn, symbols } = this.graph;
    for (const vertex of this.borrowers) this.forget(vertex);
    for (let slot = 1; slot < this.slots; slot++) {
      if (relinkedIn[slot]! <= since) continue;
      for (let vertex = slot; vertex < this.size; vertex += this.slots) this.forget(vertex);
      // The importers of a symbol are steps of its file.
      this.forget(symbols.fileSlots[slot]!);
    }
  }

  private forget(vertex: number): void {
    if (this.ends[vertex]) this.forgotten += this.ends[vertex] - this.starts[vertex]!;
    this.ends[vertex] = 0;
  }

  private grow(): void {
    const { targets, edgeBits, length } = this;
    this.targets = new Int32Array(length * 2);
    this.edgeBits = new Uint16Array(length * 2);
    this.targets.set(targets);
    this.edgeBits.set(edgeBits);
  }
}

const tables = new WeakMap<Graph, StepTable>();

export function stepTableOf(graph: Graph): StepTable {
  let table = tables.get(graph);
  if (!table?.catchUp()) tables.set(graph, (table = new StepTable(graph)));
  return table;
}
