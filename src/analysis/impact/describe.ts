// Turns the paths of a walk into the plain data of an answer.
import { compareText } from '../../common/order';
import {
  CALLS,
  confidenceOf,
  CONFIDENCE_MASK,
  edgeKindOf,
  IMPORTS,
  INDIRECT,
  KIND_MASK,
  kindBits,
} from '../../graph/packed/bits';
import { GROUPS } from '../../graph/edge-table';
import type { Graph, GraphNode } from '../../graph/graph';
import { EDGE_KINDS, toSites, type Edge, type EdgeKind } from '../../graph/model';
import type { Channel } from '../../graph/rows';
import type { ImpactNode } from './model';
import type { EdgeDetails, StepDetails } from './path-rows';
import { sitesAt, type Where } from '../walk/steps';
import { summarize } from '../symbols/symbols';
import type { Reach, Side } from '../walk/walk';

/** An edge of the graph or a step of a walk, from the dependent to what it depends on. */
export interface Arrow {
  from: GraphNode;
  to: GraphNode;
  bits: number;
  where: Where;
}

const FIELD = kindBits('field');

function lastStep({ node, side, via, bits, where }: Reach): Arrow {
  return side === 'dependent' ? { from: node, to: via!.node, bits, where } : { from: via!.node, to: node, bits, where };
}

function initializes({ from, to, bits }: Arrow): boolean {
  if ((bits & (KIND_MASK | INDIRECT)) !== CALLS || !(to.symbolBits & FIELD)) return false;
  const { edges } = from.graph;
  const callsField = (edge: number): boolean =>
    edges.to[edge] === to.slot && (edges.edgeBits[edge]! & KIND_MASK) === CALLS;
  return !edges.listOf(edges.outgoing, from.slot).some(callsField);
}

function channelOf({ from, where }: Arrow): Channel | undefined {
  return typeof where === 'number' ? from.graph.edges.channelOf(where) : undefined;
}

/** What only some edges have. */
export function edgeDetails(arrow: Arrow): EdgeDetails {
  const details: EdgeDetails = {};
  if (initializes(arrow)) details.initializes = true;
  const channel = channelOf(arrow);
  if (channel) details.channel = channel;
  return details;
}

export function stepDetails(reach: Reach): StepDetails {
  const step = lastStep(reach);
  const details: StepDetails = {};
  if (reach.through) details.through = reach.node.graph.nodeAt(reach.through).symbol.id;
  else if (initializes(step)) details.initializes = true;
  const channel = channelOf(step);
  if (channel) details.channel = channel;
  return details;
}

export function describeNode(reach: Reach): ImpactNode {
  const { node, side, depth, score, confidenceBits, via, bits, where } = reach;
  const { graph } = node;
  const file = lastStep(reach).from.file.path;
  const described = summarize(node) as ImpactNode;
  described.direction = side;
  described.depth = depth;
  described.score = score;
  described.confidence = confidenceOf(confidenceBits);
  described.via = via!.node.symbol.id;
  described.relation = edgeKindOf(bits);
  described.sites = toSites(sitesAt(graph, where)).map(({ line, column }) => ({ file, line, column }));
  return Object.assign(described, stepDetails(reach));
}

function describeArrow(arrow: Arrow): Edge {
  const { from, to, bits, where } = arrow;
  return {
    kind: edgeKindOf(bits),
    from: from.symbol.id,
    to: to.symbol.id,
    confidence: confidenceOf(bits),
    sites: toSites(sitesAt(from.graph, where)),
    ...edgeDetails(arrow),
  };
}

/** With more seeds than this, as for a folder, the edges between seeds are left out. */
const MAX_JOINED_SEEDS = 500;

const SEED = 1;
const ROLE_OF: Record<Side, number> = { dependent: 2, dependency: 4 };

/** Of two arrows of one kind between the same symbols, the direct one is shown, and then the more confident. */
const weaknessOf = ({ bits }: Arrow): number => bits & (INDIRECT | CONFIDENCE_MASK);

/** The step that reached each node, and the graph's edges within each side. */
export function arrowsAmong(
  graph: Graph,
  seeds: readonly GraphNode[],
  shown: readonly Reach[],
  kinds: readonly EdgeKind[],
): Arrow[] {
  const arrows = new Map<number, Arrow>();
  const add = (arrow: Arrow): void => {
    const key = (arrow.from.slot * graph.capacity + arrow.to.slot) * EDGE_KINDS.length + (arrow.bits & KIND_MASK);
    const known = arrows.get(key);
    if (!known || weaknessOf(arrow) < weaknessOf(known)) arrows.set(key, arrow);
  };
  const roles = new Uint8Array(graph.capacity);
  for (const { slot } of seeds) roles[slot] = SEED;
  for (const { node, side } of shown) roles[node.slot]! |= ROLE_OF[side];

  const { outgoing, to, edgeBits } = graph.edges;
  const join = (from: GraphNode, targetRoles: number): void => {
    for (let list = from.slot * GROUPS; list < (from.slot + 1) * GROUPS; list++) {
      for (let edge = outgoing.first[list]!; edge; edge = outgoing.next[edge]!) {
        if (!(roles[to[edge]!]! & targetRoles)) continue;
        const arrow = { from, to: graph.nodeAt(to[edge]!), bits: edgeBits[edge]!, where: edge };
        const namesImport = (arrow.bits & KIND_MASK) === IMPORTS && arrow.to.parent;
        if (!namesImport && kinds.includes(edgeKindOf(arrow.bits))) add(arrow);
      }
    }
  };
  for (const { node, side } of shown) join(node, ROLE_OF[side] | (side === 'dependent' ? SEED : 0));
  for (const seed of seeds) join(seed, ROLE_OF.dependency | (seeds.length <= MAX_JOINED_SEEDS ? SEED : 0));
  for (const reach of shown) add(lastStep(reach));
  return [...arrows.values()];
}

export function describeEdges(arrows: readonly Arrow[]): Edge[] {
  return arrows
    .map(describeArrow)
    .sort((a, b) => compareText(a.from, b.from) || compareText(a.to, b.to) || compareText(a.kind, b.kind));
}
