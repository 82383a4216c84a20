// The one definition of a hop. `eachDependent` and `eachDependency` mirror each other, and every walk uses them.
import type { Graph, GraphNode } from '../graph/graph';
import type { Confidence, EdgeKind } from '../graph/model';
import { possibleTargets, possibleUses, unboundIn } from './possible';
import {
  compareConfidence,
  dispatches,
  isImplicit,
  isInitializer,
  overridden,
  overridesOf,
  ownerOf,
  superclassesOf,
  weaker,
} from './relations';
import { isTestCode, withDescendants } from './symbols';

/** Steps that many nodes have in common: overrides go to the users of a base, initializers to a class's constructions. */
export const SHARED_STEPS = ['users', 'constructions'] as const;
export type SharedSteps = (typeof SHARED_STEPS)[number];

export interface StepVisitor {
  /** Take `possible` steps too. */
  readonly possible: boolean;
  /**
   * A step of kind `imports` ends its path: an import statement is not walked through.
   * @param sites Line, column, ... in the file of the dependent.
   * @param through The overridden member that the dependent names, for a step of dispatch.
   */
  step(next: GraphNode, kind: EdgeKind, confidence: Confidence, sites: readonly number[], through?: GraphNode): void;
  /** False skips the shared steps of a base member or a class, as when they would bring nothing new. */
  wants?(shared: SharedSteps, node: GraphNode): boolean;
}

export type Steps = (graph: Graph, node: GraphNode, visitor: StepVisitor) => void;

export const eachDependent: Steps = (graph, node, visitor) => {
  if (!node.parent) return eachImporter(graph, node, visitor);
  for (const link of node.incoming) {
    if (link.kind !== 'imports') visitor.step(link.from, link.kind, link.confidence, link.sites);
  }
  eachUserOfBase(node, visitor);

  const owner = ownerOf(node);
  if (owner) visitor.step(owner, 'references', 'exact', [node.symbol.line, node.symbol.column]);
  if (isInitializer(node) && visitor.wants?.('constructions', node.parent) !== false) {
    eachConstruction(node.parent, 'exact', visitor);
  }
  if (!visitor.possible) return;
  if (isImplicit(node)) eachConstruction(node.parent, 'possible', visitor);
  for (const { from, use } of possibleUses(graph, node)) {
    visitor.step(from, use.isCall ? 'calls' : 'references', 'possible', [use.line, use.column]);
  }
};

/** Whoever imports one of a file's symbols imports the file, whatever barrels stand between them. */
function eachImporter(graph: Graph, file: GraphNode, visitor: StepVisitor): void {
  for (const node of graph.nodesIn(file.symbol.file)) {
    for (const { from, kind, confidence, sites } of node.incoming) {
      if (node === file || kind === 'imports') visitor.step(from, kind, confidence, sites);
    }
  }
}

function eachUserOfBase(member: GraphNode, visitor: StepVisitor): void {
  const bases = overridden(member);
  if (!bases.size) return;
  // A test double does not stand behind the product's calls, except while its own test runs.
  const isDouble = isTestCode(member);
  for (const [base, confidence] of bases) {
    const isShared = !isDouble && confidence === 'exact';
    if (!isShared || visitor.wants?.('users', base) !== false) eachUser(base, confidence, visitor, isDouble);
  }
}

function eachUser(base: GraphNode, certainty: Confidence, visitor: StepVisitor, inTestsOnly = false): void {
  for (const link of base.incoming) {
    if (!dispatches(link) || (inTestsOnly && !isTestCode(link.from))) continue;
    visitor.step(link.from, link.kind, weaker(certainty, link.confidence), link.sites, base);
  }
}

export function eachSharedStep(shared: SharedSteps, node: GraphNode, visitor: StepVisitor): void {
  (shared === 'users' ? eachUser : eachConstruction)(node, 'exact', visitor);
}

/** Of the class and its subclasses. Those of a subclass are shared steps too, so a hierarchy is gone through once. */
function eachConstruction(type: GraphNode, certainty: Confidence, visitor: StepVisitor): void {
  const found = new Map<GraphNode, Confidence>().set(type, certainty);
  const queue = [type];
  for (const built of queue) {
    const sureness = found.get(built)!;
    for (const { kind, from, confidence: own, sites } of built.incoming) {
      if (kind === 'calls') visitor.step(from, 'calls', weaker(sureness, own), sites);
      if (kind !== 'extends') continue;
      const [confidence, known] = [weaker(sureness, own), found.get(from)];
      if (known && compareConfidence(known, confidence) <= 0) continue;
      found.set(from, confidence);
      if (confidence !== 'exact' || visitor.wants?.('constructions', from) !== false) queue.push(from);
    }
  }
}

export const eachDependency: Steps = (graph, node, visitor) => {
  for (const link of node.outgoing) {
    const { kind, to, confidence, sites } = link;
    visitor.step(kind === 'imports' ? graph.nodesIn(to.symbol.file)[0]! : to, kind, confidence, sites);
    if (kind === 'calls' && to.symbol.kind === 'class') eachMemberRunFor(to, confidence, sites, visitor);
    if (!dispatches(link)) continue;
    for (const [override, certainty] of overridesOf(to)) {
      if (isTestCode(override) && !isTestCode(node)) continue;
      visitor.step(override, kind, weaker(confidence, certainty), sites, to);
    }
  }
  if (node.parent && node.children.length) {
    for (const inner of withDescendants(node)) {
      if (ownerOf(inner) === node) visitor.step(inner, 'references', 'exact', [inner.symbol.line, inner.symbol.column]);
    }
  }
  if (!visitor.possible) return;
  for (const site of unboundIn(graph, node)) {
    const { isCall, line, column } = site.use;
    for (const target of possibleTargets(graph, site)) {
      visitor.step(target, isCall ? 'calls' : 'references', 'possible', [line, column]);
    }
  }
};

/** What constructing a class runs beside its constructor, and what holding an instance may run. */
function eachMemberRunFor(
  built: GraphNode,
  certainty: Confidence,
  sites: readonly number[],
  visitor: StepVisitor,
): void {
  for (const [type, confidence] of [[built, 'exact'] as const, ...superclassesOf(built)]) {
    for (const member of type.children) {
      if (isInitializer(member)) visitor.step(member, 'calls', weaker(certainty, confidence), sites);
      if (visitor.possible && isImplicit(member)) visitor.step(member, 'calls', 'possible', sites);
    }
  }
}
