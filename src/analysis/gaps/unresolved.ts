// Gaps for unresolved uses that have the name of a symbol in the answer, and so may refer to it.
import { append, groupBy, remember } from '../../common/collections';
import { compareText } from '../../common/order';
import { isMention, type Graph, type GraphNode, type UnresolvedSite } from '../../graph/graph';
import type { ImpactGap } from '../impact/model';
import { perGraph } from '../../graph/per-graph';
import { mayMean, namedAs, unresolvedIn } from '../symbols/possible';
import { hasSite } from '../symbols/relations';
import { compareNodes, isTestCode, labelOf } from '../symbols/symbols';
import { counted, listed } from '../wording';
import { isCommonName } from './common-names';
import { gapGroup, type GapSite } from './group';
import { matchesHandlerByChance } from './served-classes';

/** How many names and places are listed. Those past a limit are only counted. */
export interface Limits {
  names: number;
  placesPerName: number;
}

interface PossibleUse {
  site: UnresolvedSite;
  target: GraphNode;
}

function wordsFor(site: UnresolvedSite, count: number): string {
  const { name, isCall, isMember } = site.use;
  const uses = counted(count, isCall ? 'call' : 'use');
  if (!isMember) return `${uses} of \`${name}\` where no declaration of it was found`;
  return `${uses} of \`.${name}\` on ${count === 1 ? 'a value' : 'values'} ${isMention(site) ? 'from a library' : 'of unknown type'}`;
}

function placeOf({ site, target }: PossibleUse): GapSite {
  const { from, use } = site;
  const reason = `${wordsFor(site, 1).replace(/^1 /, '')}: check whether it is \`${labelOf(target)}\``;
  const possible = { from: from.symbol.id, to: target.symbol.id };
  const place: GapSite = { file: from.file.path, line: use.line, column: use.column, reason, possible };
  return isTestCode(from) ? { ...place, inTests: true } : place;
}

/** Calls come before other uses, and values of unknown type before a library's. */
function gapsOfName(possibleUses: readonly PossibleUse[], limit: number): ImpactGap[] {
  const groups = groupBy(possibleUses, ({ site }) => [isMention(site), !site.use.isCall, !site.use.isMember].join());
  return [...groups.keys()].sort().flatMap((key) => {
    const group = groups.get(key)!;
    return gapGroup(wordsFor(group[0]!.site, group.length), group.map(placeOf), limit);
  });
}

/** A use on a receiver that is only partly known is both an edge to what is known and unresolved. */
function isLinked({ from, use }: UnresolvedSite, target: GraphNode): boolean {
  const { edges } = from.graph;
  return edges
    .listOf(edges.outgoing, from.slot)
    .some((edge) => edges.to[edge] === target.slot && hasSite(edges.sitesOf(edge), use));
}

/** @param byName The most relevant name first. */
function gapsOfNames(byName: ReadonlyMap<string, PossibleUse[]>, limits: Limits, whose: string): ImpactGap[] {
  const names = [...byName.keys()];
  const isOneOver = names.length === limits.names + 1;
  const rest = isOneOver ? [] : names.splice(limits.names);
  const gaps = names.flatMap((name) => gapsOfName(byName.get(name)!, limits.placesPerName));
  if (!rest[0]) return gaps;
  const count = rest.reduce((sum, name) => sum + byName.get(name)!.length, 0);
  const quoted = rest.map((name) => `\`${name}\``);
  const summary = `${counted(count, 'use')} that could not be traced, of ${names.length ? 'other ' : ''}names ${whose}: ${listed(quoted, 6)}`;
  const { file, line, column } = gapsOfName(byName.get(rest[0])!, 1)[0]!;
  const inTests = rest.every((name) => byName.get(name)!.every(({ site }) => isTestCode(site.from)));
  return [...gaps, { file, line, column, reason: summary, summary, count, ...(inTests && { inTests }) }];
}

/**
 * Gaps for the unresolved uses that may mean one of the targets, which are ordered most relevant first.
 * @param countsFor Gives for a target the test that fails a use which could not change the answer.
 */
export function unresolvedUsesOf(
  graph: Graph,
  targets: readonly GraphNode[],
  countsFor: (target: GraphNode) => (site: UnresolvedSite) => boolean,
  limits: Limits,
  whose: string,
): ImpactGap[] {
  const { edges } = graph;
  const byName = new Map<string, PossibleUse[]>();
  const asked = new Map<string, readonly UnresolvedSite[]>();
  for (const target of targets) {
    const named = namedAs(target);
    if (!named) continue;
    const { name } = named.symbol;
    // A use is listed once, for the first target that it may mean.
    const pending = remember(asked, name, () => graph.usesNamed(name));
    if (!pending.length) continue;
    const counts = countsFor(named);
    const sites = pending.filter((site) => mayMean(site, named) && counts(site));
    const taken = new Set<UnresolvedSite>();
    const users = new Set(
      sites.length ? edges.listOf(edges.incoming, target.slot).map((edge) => edges.from[edge]) : [],
    );
    for (const site of sites) {
      if (users.has(site.from.slot) && isLinked(site, target)) continue;
      append(byName, name, { site, target });
      taken.add(site);
    }
    if (taken.size)
      asked.set(
        name,
        pending.filter((site) => !taken.has(site)),
      );
  }
  return gapsOfNames(byName, limits, whose);
}

const sortedNamesakes = perGraph(() => new Map<string, GraphNode[]>());

/** Unresolved uses in these symbols that may mean something of the workspace. */
export function unresolvedUsesIn(
  graph: Graph,
  holders: readonly GraphNode[],
  limits: Limits,
  whose: string,
): ImpactGap[] {
  const byName = new Map<string, PossibleUse[]>();
  for (const holder of holders) {
    const sites = unresolvedIn(graph, holder).sort(
      (a, b) => Number(b.use.isCall) - Number(a.use.isCall) || compareText(a.use.name, b.use.name),
    );
    for (const site of sites) {
      const { name } = site.use;
      if (isMention(site) && isCommonName(name)) continue;
      const namesakes = remember(sortedNamesakes(graph), name, () => graph.named(name).sort(compareNodes));
      const target = namesakes.find((namesake) => mayMean(site, namesake) && !matchesHandlerByChance(holder, namesake));
      if (target) append(byName, name, { site, target });
    }
  }
  return gapsOfNames(byName, limits, whose);
}
