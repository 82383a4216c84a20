// `possible` edges are not stored: each joins a use that could not be bound to every symbol that it may mean.
import { groupBy } from '../common/collections';
import { kindBits } from '../graph/bits';
import type { Graph, GraphNode, UnresolvedSite } from '../graph/graph';
import type { UnresolvedUse } from '../graph/model';
import { perGraph, remember } from './memo';
import { isMember } from './symbols';

const CONSTRUCTOR = kindBits('constructor');
const NAMELESS = kindBits('file', 'constructor', 'test', 'suite');

const usesByFile = perGraph(() => new Map<string, Map<number, UnresolvedUse[]>>());

function isNameable(node: GraphNode): boolean {
  return !(node.traits & NAMELESS);
}

/** The symbol whose name code writes to reach this one: a constructor goes by the name of its class. */
export function namedAs(node: GraphNode): GraphNode | undefined {
  const named = node.traits & CONSTRUCTOR ? node.parent! : node;
  return isNameable(named) ? named : undefined;
}

export function mayMean({ from, use }: UnresolvedSite, target: GraphNode): boolean {
  if (from.file.language !== target.file.language || !isNameable(target)) return false;
  return use.isMember || !isMember(target);
}

/** The unbound uses that may mean this symbol, in no particular order. */
export function possibleUses(graph: Graph, target: GraphNode): UnresolvedSite[] {
  const named = namedAs(target);
  return named ? graph.unresolvedNamed(named.symbol.name).filter((site) => mayMean(site, named)) : [];
}

/** The unbound uses that this symbol holds. */
export function unboundIn(graph: Graph, from: GraphNode): UnresolvedSite[] {
  const { path, unresolved } = from.file;
  const byHolder = remember(usesByFile(graph), path, () => groupBy(unresolved, (use) => use.from));
  return (byHolder.get(from.index) ?? []).map((use) => ({ from, use }));
}

/** The symbols that an unbound use may mean, in no particular order. */
export function possibleTargets(graph: Graph, site: UnresolvedSite): GraphNode[] {
  return graph
    .named(site.use.name)
    .filter((target) => mayMean(site, target))
    .flatMap((target) => [target, ...target.children.filter((child) => child.traits & CONSTRUCTOR)]);
}
