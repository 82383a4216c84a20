// Turns the paths of a walk into the plain data of an answer.
import { compareText } from '../common/order';
import { toEdge, type GraphNode, type Link } from '../graph/graph';
import { toSites, type Edge, type EdgeKind } from '../graph/model';
import type { ImpactNode } from './model';
import { summarize } from './symbols';
import type { Reach, Side } from './walk';

function lastStep({ node, side, via, kind, stepConfidence, sites }: Reach): Link {
  const [from, to] = side === 'dependent' ? [node, via!.node] : [via!.node, node];
  return { kind, from, to, confidence: stepConfidence, sites };
}

function initializes({ kind, from, to }: Link): boolean {
  const callsField = (link: Link): boolean => link.kind === 'calls' && link.to === to;
  return kind === 'calls' && to.symbol.kind === 'field' && !from.outgoing.some(callsField);
}

export function describeNode(reach: Reach): ImpactNode {
  const { node, side, depth, score, confidence, via, kind, sites, through } = reach;
  const step = lastStep(reach);
  const file = step.from.file.path;
  return Object.assign(
    summarize(node),
    {
      direction: side,
      depth,
      score,
      confidence,
      via: via!.node.symbol.id,
      relation: kind,
      sites: toSites(sites).map(({ line, column }) => ({ file, line, column })),
    },
    through ? { through: through.symbol.id } : initializes(step) && { initializes: true as const },
  );
}

/** A folder's seeds can have more edges among themselves than anyone could look at. */
const MAX_JOINED_SEEDS = 500;

/** The step that reached each node, and the graph's edges within each side. */
export function describeEdges(
  seeds: readonly GraphNode[],
  shown: readonly Reach[],
  kinds: readonly EdgeKind[],
): Edge[] {
  const links = new Map<string, Link>();
  const add = (link: Link): void => {
    const key = `${link.from.slot} ${link.to.slot} ${link.kind}`;
    const known = links.get(key);
    if (!known || compareText(link.confidence, known.confidence) < 0) links.set(key, link);
  };
  const isSeed = new Set(seeds);
  const on = (side: Side): Set<GraphNode> =>
    new Set(shown.filter((each) => each.side === side).map(({ node }) => node));
  const join = (sources: Iterable<GraphNode>, isTarget: (node: GraphNode) => boolean): void => {
    for (const source of sources) {
      for (const link of source.outgoing) {
        const namesImport = link.kind === 'imports' && link.to.parent;
        if (isTarget(link.to) && !namesImport && kinds.includes(link.kind)) add(link);
      }
    }
  };
  const [dependents, dependencies] = [on('dependent'), on('dependency')];
  join(dependents, (node) => dependents.has(node) || isSeed.has(node));
  join(dependencies, (node) => dependencies.has(node));
  join(seeds, (node) => dependencies.has(node) || (seeds.length <= MAX_JOINED_SEEDS && isSeed.has(node)));
  for (const reach of shown) add(lastStep(reach));
  const describe = (link: Link): Edge => (initializes(link) ? { ...toEdge(link), initializes: true } : toEdge(link));
  return Array.from(links.values(), describe).sort(
    (a, b) => compareText(a.from, b.from) || compareText(a.to, b.to) || compareText(a.kind, b.kind),
  );
}
