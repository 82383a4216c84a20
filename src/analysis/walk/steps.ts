// The one definition of a step (a hop), which every walk uses. `eachDependent` and `eachDependency` mirror each other.
// Symbols are slots here, because a radius covers a large part of the graph and objects are made only for what is
// shown.
//
// Most steps follow one edge. The others model what the language does without an edge of its own:
// - Dispatch: a caller of `Shape.draw` depends on the override `Circle.draw`.
// - Construction: `new Circle()` depends on the field initializers of `Circle` and of its base classes.
// - Ownership: a symbol depends on the nested symbols that it owns (see symbols/ownership.ts).
// - Imports: a file that imports a symbol depends on that symbol's file.
// - On request, `possible` steps: from an unresolved use to each symbol of that name, and to implicitly called members.
//
// A walk to dependents leaves out some steps to type queries, as type-changes.ts explains.
//
// Indirect edges need care. If fifty functions each pass their own callback to `retry`, then `retry` calls fifty
// callbacks, but each of its callers runs only one of them. So a chain may hold an indirect step only at its dependent
// end: a walk to dependents lists `retry` and stops there, and a walk to dependencies takes the step only from a seed.
// No dependent is lost by this, since a function that passes a callback has an edge of its own to that callback.
// A request of a route is indirect too, for the reasons in indexing/joins/http/requests.ts.
import {
  CALLS,
  CONFIDENCE_MASK,
  EXACT,
  EXTENDS,
  IMPORTS,
  INDIRECT,
  KIND_MASK,
  POSSIBLE,
  REFERENCES,
  STATIC,
  TEST_CODE,
  TYPE_QUERY,
} from '../../graph/packed/bits';
import { GROUPS, IMPORTING, INDIRECT_USES, INHERITANCE, USES } from '../../graph/edge-table';
import type { Graph } from '../../graph/graph';
import { dispatchRelatives, relativesOf } from '../symbols/inheritance';
import { isInitializerAt, ownerAt } from '../symbols/ownership';
import { possibleTargets, possibleUses, unresolvedIn } from '../symbols/possible';
import { isImplicit, prototypesOf } from '../symbols/relations';
import { DISPATCH, STEP_MASK } from './scores';
import { CLASS } from '../symbols/symbols';

/**
 * Sets of steps that many symbols share. All overrides of a member step to that member's users, and all field
 * initializers of a class step to the code that constructs the class.
 */
export const Shared = { Users: 1, Constructions: 2 } as const;
export type Shared = (typeof Shared)[keyof typeof Shared];

/**
 * Where a step is written in the dependent's file: an edge's number, `~slot` for a symbol's name, or a list of sites.
 */
export type Where = number | readonly number[];

/** Line, column, line, column, ... */
export function sitesAt(graph: Graph, where: Where): readonly number[] {
  if (typeof where !== 'number') return where;
  if (where > 0) return graph.edges.sitesOf(where);
  const { line, column } = graph.nodeAt(~where).symbol;
  return [line, column];
}

/** Whether a walk to dependents stops after this step. */
export function endsPath(bits: number): boolean {
  return (bits & KIND_MASK) === IMPORTS || (bits & INDIRECT) !== 0;
}

export interface StepVisitor {
  /** Take `possible` steps too. */
  readonly possible: boolean;
  /** Take indirect steps too. The visitor must then keep to the rule at the top of this file. */
  readonly indirect?: boolean;
  /**
   * Called for each step. A step of kind `imports` ends its path: an import statement is not walked through.
   * @param bits The step's kind, confidence and flags (see `STEP_MASK`).
   * @param through For a dispatch step, the overridden member that the dependent names. Otherwise 0.
   */
  step(next: number, bits: number, where: Where, through: number): void;
  /** Return false to skip the shared steps of a base member or a class, for instance if they were taken already. */
  wants?(shared: Shared, slot: number): boolean;
  /** Called before steps to dependents are made from the uses of another symbol, so that a cache can note that. */
  borrows?(): void;
}

export type Steps = (graph: Graph, slot: number, visitor: StepVisitor) => void;

export const eachDependent: Steps = (graph, slot, visitor) => {
  const parent = graph.symbols.parents[slot]!;
  eachIncoming(graph, slot, USES, visitor);
  eachIncoming(graph, slot, INHERITANCE, visitor);
  if (visitor.indirect) eachIncoming(graph, slot, INDIRECT_USES, visitor);
  if (!parent) return eachImporter(graph, slot, visitor);
  eachUserOfBase(graph, slot, visitor);

  const owner = ownerAt(graph, slot);
  if (owner) visitor.step(owner, REFERENCES, ~slot, 0);
  if (isInitializerAt(graph, slot) && visitor.wants?.(Shared.Constructions, parent) !== false) {
    eachConstruction(graph, parent, EXACT, visitor);
  }
  if (!visitor.possible) return;
  const node = graph.nodeAt(slot);
  // A member that is defined apart from its class is declared in it by a prototype.
  for (const each of isImplicit(node) ? [node, ...prototypesOf(node)] : [])
    eachConstruction(graph, each.parent!.slot, POSSIBLE, visitor);
  for (const { from, use } of possibleUses(graph, node)) {
    visitor.step(from.slot, (use.isCall ? CALLS : REFERENCES) | POSSIBLE, [use.line, use.column], 0);
  }
};

function eachIncoming({ edges }: Graph, slot: number, group: number, visitor: StepVisitor): void {
  const { first, next } = edges.incoming;
  for (let edge = first[slot * GROUPS + group]!; edge; edge = next[edge]!) {
    visitor.step(edges.from[edge]!, edges.edgeBits[edge]! & STEP_MASK, edge, 0);
  }
}

/** A file that imports any symbol of this file depends on this file, whatever barrel files lie between them. */
function eachImporter(graph: Graph, file: number, visitor: StepVisitor): void {
  const { first } = graph.edges.incoming;
  const { slots } = graph.symbols.fileOf(file);
  for (let i = 0; i < slots.length; i++) {
    if (first[slots[i]! * GROUPS + IMPORTING]) eachIncoming(graph, slots[i]!, IMPORTING, visitor);
  }
}

function eachUserOfBase(graph: Graph, member: number, visitor: StepVisitor): void {
  const bases = dispatchRelatives(graph, member, true);
  if (!bases.size) return;
  // An override in test code is a test double. Product code reaches it only while its own test runs.
  const isDouble = (graph.symbols.symbolBits[member]! & TEST_CODE) !== 0;
  bases.forEach((confidenceBits, base) => {
    const isShared = !isDouble && confidenceBits === EXACT;
    if (isShared && visitor.wants?.(Shared.Users, base) === false) return;
    visitor.borrows?.();
    eachUser(graph, base, confidenceBits, visitor, isDouble);
  });
}

/** Steps to the users of a base member. A use may run any override, unless it is static, as a call of `super` is. */
function eachUser(
  { symbols, edges }: Graph,
  base: number,
  confidenceBits: number,
  visitor: StepVisitor,
  inTests = false,
): void {
  const { first, next } = edges.incoming;
  for (const group of visitor.indirect ? [USES, INDIRECT_USES] : [USES]) {
    for (let edge = first[base * GROUPS + group]!; edge; edge = next[edge]!) {
      const bits = edges.edgeBits[edge]!;
      const user = edges.from[edge]!;
      if (bits & STATIC || (inTests && !(symbols.symbolBits[user]! & TEST_CODE))) continue;
      visitor.step(user, (bits & STEP_MASK & ~TYPE_QUERY) | confidenceBits | DISPATCH, edge, base);
    }
  }
}

export function eachSharedStep(graph: Graph, shared: Shared, slot: number, visitor: StepVisitor): void {
  (shared === Shared.Users ? eachUser : eachConstruction)(graph, slot, EXACT, visitor);
}

/**
 * Steps to the code that constructs a class or its subclasses. The constructions of a subclass are shared steps too, so
 * a hierarchy is traversed only once.
 */
function eachConstruction({ edges }: Graph, type: number, confidenceBits: number, visitor: StepVisitor): void {
  const { first, next } = edges.incoming;
  const { from, edgeBits } = edges;
  const found = new Map<number, number>().set(type, confidenceBits);
  const queue = [type];
  for (let i = 0; i < queue.length; i++) {
    const built = queue[i]!;
    const before = found.get(built)!;
    if (i) visitor.borrows?.();
    for (let edge = first[built * GROUPS + USES]!; edge; edge = next[edge]!) {
      const bits = edgeBits[edge]! & STEP_MASK;
      if ((bits & KIND_MASK) === CALLS) visitor.step(from[edge]!, bits | before, edge, 0);
    }
    for (let edge = first[built * GROUPS + INHERITANCE]!; edge; edge = next[edge]!) {
      const subclass = from[edge]!;
      const after = before | (edgeBits[edge]! & CONFIDENCE_MASK);
      if ((edgeBits[edge]! & KIND_MASK) !== EXTENDS || (found.get(subclass) ?? Infinity) <= after) continue;
      found.set(subclass, after);
      if (after !== EXACT || visitor.wants?.(Shared.Constructions, subclass) !== false) queue.push(subclass);
    }
  }
}

export const eachDependency: Steps = (graph, slot, visitor) => {
  const { symbolBits, parents, fileSlots } = graph.symbols;
  const { to, edgeBits, outgoing } = graph.edges;
  for (let group = 0; group < GROUPS; group++) {
    if (group === INDIRECT_USES && !visitor.indirect) continue;
    const isUse = group === USES || group === INDIRECT_USES;
    for (let edge = outgoing.first[slot * GROUPS + group]!; edge; edge = outgoing.next[edge]!) {
      const target = to[edge]!;
      const bits = edgeBits[edge]! & STEP_MASK;
      const kind = bits & KIND_MASK;
      visitor.step(kind === IMPORTS ? fileSlots[target]! : target, bits, edge, 0);
      if (kind === CALLS && symbolBits[target]! & CLASS) eachMemberRunFor(graph, target, bits, edge, visitor);
      if (isUse && !(edgeBits[edge]! & STATIC)) eachOverride(graph, edge, visitor);
    }
  }
  if (parents[slot]) eachOwned(graph, slot, visitor);
  if (!visitor.possible) return;
  for (const site of unresolvedIn(graph, graph.nodeAt(slot))) {
    const { isCall, line, column } = site.use;
    for (const target of possibleTargets(graph, site)) {
      visitor.step(target.slot, (isCall ? CALLS : REFERENCES) | POSSIBLE, [line, column], 0);
    }
  }
};

function eachOverride(graph: Graph, use: number, visitor: StepVisitor): void {
  const { symbols, edges } = graph;
  const overrides = dispatchRelatives(graph, edges.to[use]!, false);
  if (!overrides.size) return;
  const barred = ~symbols.symbolBits[edges.from[use]!]! & TEST_CODE;
  overrides.forEach((confidenceBits, override) => {
    if (symbols.symbolBits[override]! & barred) return;
    visitor.step(override, (edges.edgeBits[use]! & STEP_MASK) | confidenceBits | DISPATCH, use, edges.to[use]!);
  });
}

function eachOwned(graph: Graph, owner: number, visitor: StepVisitor): void {
  const { file, slots } = graph.symbols.fileOf(owner);
  const inner = file.childrenOf(graph.symbols.indexes[owner]!).slice();
  for (let i = 0; i < inner.length; i++) {
    const slot = slots[inner[i]!]!;
    if (ownerAt(graph, slot) === owner) visitor.step(slot, REFERENCES, ~slot, 0);
    for (const child of file.childrenOf(inner[i]!)) inner.push(child);
  }
}

/** Steps to the field initializers that a construction runs, and to the implicit members that an instance may run. */
function eachMemberRunFor(graph: Graph, built: number, call: number, edge: number, visitor: StepVisitor): void {
  const eachMember = (confidenceBits: number, type: number): void => {
    const { file, slots } = graph.symbols.fileOf(type);
    const members = file.childrenOf(graph.symbols.indexes[type]!);
    for (let i = 0; i < members.length; i++) {
      const member = slots[members[i]!]!;
      if (isInitializerAt(graph, member)) visitor.step(member, call | confidenceBits, edge, 0);
      if (visitor.possible && isImplicit(graph.nodeAt(member))) visitor.step(member, CALLS | POSSIBLE, edge, 0);
    }
  };
  eachMember(EXACT, built);
  relativesOf(graph, built, EXTENDS, true).forEach(eachMember);
}
