// `possible` edges are not stored: each joins an unresolved use to every symbol that it may mean. A member of an
// outside value counts as such a use too, since the workspace's code may have given that value to the library.
import { groupBy, remember } from '../../common/collections';
import { kindBits } from '../../graph/packed/bits';
import { isMention, type Graph, type GraphNode, type UnresolvedSite } from '../../graph/graph';
import type { UnresolvedUse } from '../../graph/model';
import { perGraph } from '../../graph/per-graph';
import { mayUseByName } from './related-folders';
import { isLocal, isMember } from './symbols';
import { sharePlatform } from '../../languages/registry';

const CONSTRUCTOR = kindBits('constructor');
const VARIABLE = kindBits('variable');
const NAMELESS = kindBits('file', 'constructor', 'test', 'suite');

const usesByFile = perGraph(() => new Map<string, Map<number, UnresolvedUse[]>>());

function isNameable(node: GraphNode): boolean {
  return !(node.symbolBits & NAMELESS);
}

/** The symbol whose name code writes to reach this one: a constructor goes by the name of its class. */
export function namedAs(node: GraphNode): GraphNode | undefined {
  const named = node.symbolBits & CONSTRUCTOR ? node.parent! : node;
  return isNameable(named) ? named : undefined;
}

export function mayMean(site: UnresolvedSite, target: GraphNode): boolean {
  const { from, use } = site;
  if (!sharePlatform(from.file, target.file) || !isNameable(target)) return false;
  if (!mayUseByName(from.file.path, target)) return false;
  // An outside object may also expose a module's settings as its members: `settings.TIMEOUT`.
  if (isMention(site)) return site.use.source === 'outsideValue' && (isMember(target) || isSetting(target));
  return use.isMember || !isMember(target);
}

function isSetting(node: GraphNode): boolean {
  return (node.symbolBits & VARIABLE) !== 0 && !isLocal(node) && node.symbol.name === node.symbol.name.toUpperCase();
}

/** The unresolved uses that may mean this symbol, in no particular order. */
export function possibleUses(graph: Graph, target: GraphNode): UnresolvedSite[] {
  const named = namedAs(target);
  return named ? graph.usesNamed(named.symbol.name).filter((site) => mayMean(site, named)) : [];
}

/** The unresolved uses that this symbol holds. */
export function unresolvedIn(graph: Graph, from: GraphNode): UnresolvedSite[] {
  const { file } = from;
  const byHolder = remember(usesByFile(graph), file.path, () => {
    const uses = file.unresolved.concat(file.mentions.filter(({ source }) => source === 'outsideValue'));
    return groupBy(uses, (use) => use.from);
  });
  return (byHolder.get(from.index) ?? []).map((use) => ({ from, use }));
}

/** The symbols that an unresolved use may mean, in no particular order. */
export function possibleTargets(graph: Graph, site: UnresolvedSite): GraphNode[] {
  return graph
    .named(site.use.name)
    .filter((target) => mayMean(site, target))
    .flatMap((target) => [target, ...target.children.filter((child) => child.symbolBits & CONSTRUCTOR)]);
}
