// Finding symbols and ranking them.
import { isDefined } from '../../common/collections';
import type { GraphNode } from '../../graph/graph';
import { kindBits } from '../../graph/packed/bits';
import { entriesMatching } from '../../analysis/entries/search';
import { dependentsOf, tierOf } from '../../analysis/impact/dependents';
import type { RankedSymbol } from '../../analysis/impact/model';
import { checkWholeNumber } from '../../analysis/impact/options';
import { entryCountOf, isOpen } from '../../analysis/impact/radius';
import { radiiOf } from '../../analysis/impact/rank';
import { usageOf } from '../../analysis/impact/usage';
import { firstSorted } from '../../analysis/walk/ranking';
import { namedAt, searchSymbols } from '../../analysis/targets/search';
import { seedsOf } from '../../analysis/targets/seeds';
import {
  compareNodes,
  enclosing,
  isCallable,
  isTestCode,
  isTestOrSuite,
  summarize,
} from '../../analysis/symbols/symbols';
import { resolveTarget } from '../../analysis/targets/targets';
import type { Snapshot } from '../../indexing/snapshot';
import { maskedLine } from '../../prompts/source-lines';
import type { Answer, Request } from '../api';
import type { QueryContext } from '../context';

const DEFAULT_SEARCH_LIMIT = 50;
const DEFAULT_RANK_LIMIT = 20;
/** What `allKinds` ranks besides functions. */
const CLASS_OR_VARIABLE = kindBits('class', 'enum', 'variable');

function radii({ graph }: Snapshot, nodes: readonly GraphNode[]): { node: GraphNode; radius: number }[] {
  return radiiOf(graph, nodes).map((radius, index) => ({ node: nodes[index]!, radius }));
}

function describe(snapshot: Snapshot, { node, radius }: { node: GraphNode; radius: number }): RankedSymbol {
  const seeds = seedsOf(node);
  const entries = entryCountOf(snapshot, seeds);
  return {
    ...summarize(node),
    radius,
    ...usageOf(snapshot.graph, seeds),
    entries,
    tier: tierOf({ files: radius, entries }, snapshot.settings),
    open: isOpen(snapshot, seeds),
  };
}

function isLocal({ parent }: GraphNode): boolean {
  return !!parent && (isCallable(parent) || isTestOrSuite(parent) || isLocal(parent));
}

/** A symbol that is named is ranked as it is; a file, a folder or the whole root by what it declares outside tests. */
export function rank({ snapshot }: QueryContext, request: Request<'rank'>): Answer<'rank'> {
  const { targets = [], cwd, ascending, allKinds } = request;
  const isWanted = (node: GraphNode): boolean =>
    isCallable(node) || (!!allKinds && (node.symbolBits & CLASS_OR_VARIABLE) !== 0);
  const candidates = (nodes: Iterable<GraphNode>): GraphNode[] =>
    [...nodes].filter((node) => isWanted(node) && !isTestCode(node) && !isLocal(node));
  const ofTarget = (target: string): GraphNode[] => {
    const seeds = resolveTarget(snapshot, target, cwd);
    return seeds[0]!.parent ? [seeds[0]!] : candidates(seeds);
  };
  const nodes = targets.length ? [...new Set(targets.flatMap(ofTarget))] : candidates(snapshot.graph.nodes());
  const limit = request.limit ?? (targets.length ? Math.max(nodes.length, 1) : DEFAULT_RANK_LIMIT);
  const sign = ascending ? 1 : -1;
  const ranked = firstSorted(
    radii(snapshot, nodes),
    checkWholeNumber('limit', limit, 1),
    (a, b) =>
      sign * (a.radius - b.radius || a.node.incomingCount - b.node.incomingCount) || compareNodes(a.node, b.node),
  );
  return { ranked: ranked.map((each) => describe(snapshot, each)), total: nodes.length };
}

export function outline({ snapshot }: QueryContext, { file }: Request<'outline'>): Answer<'outline'> {
  const nodes = snapshot.graph.nodesIn(file).filter((node) => node.parent && !isLocal(node) && !isTestOrSuite(node));
  return radii(snapshot, nodes).map((each) => describe(snapshot, each));
}

export function symbolAt({ snapshot }: QueryContext, { file, line, column }: Request<'symbolAt'>): Answer<'symbolAt'> {
  const { graph } = snapshot;
  if (!graph.file(file)) return undefined;
  const text = snapshot.text(file)?.split('\n', line)[line - 1] ?? '';
  const node = namedAt(graph, file, line, column, text) ?? enclosing(graph.nodesIn(file), line).at(-1);
  return node && describe(snapshot, { node, radius: dependentsOf(snapshot, seedsOf(node)).files.size });
}

export function symbols({ snapshot }: QueryContext, { ids }: Request<'symbols'>): Answer<'symbols'> {
  return ids
    .map((id) => snapshot.graph.node(id))
    .filter(isDefined)
    .map(summarize);
}

export function search({ snapshot }: QueryContext, { text, limit }: Request<'search'>): Answer<'search'> {
  return searchSymbols(snapshot.graph, text, checkWholeNumber('limit', limit ?? DEFAULT_SEARCH_LIMIT, 1)).map(
    summarize,
  );
}

export function searchEntries(
  { snapshot }: QueryContext,
  { text, limit }: Request<'searchEntries'>,
): Answer<'searchEntries'> {
  return entriesMatching(snapshot.graph, text, checkWholeNumber('limit', limit ?? DEFAULT_SEARCH_LIMIT, 1));
}

export function lines({ snapshot }: QueryContext, { places }: Request<'lines'>): Answer<'lines'> {
  return places.map(({ file, line }) => maskedLine(snapshot, file, line));
}
