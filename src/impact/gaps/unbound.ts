// Uses of a name that could not be bound, and so may mean a symbol in question.
import { append } from '../../common/collections';
import { compareText } from '../../common/order';
import type { Graph, GraphNode, UnresolvedSite } from '../../graph/graph';
import type { UnresolvedUse } from '../../graph/model';
import type { ImpactGap } from '../model';
import { perGraph, remember } from '../memo';
import { mayMean, namedAs, possibleUses, unboundIn } from '../possible';
import { hasSite } from '../relations';
import { compareNodes, isMember } from '../symbols';
import { counted, listed } from '../wording';
import { gapGroup, type Place } from './group';

/** How much is spelled out. What is past a limit is counted in a gap of its own. */
export interface Limits {
  names: number;
  placesPerName: number;
}

interface Doubt {
  site: UnresolvedSite;
  target: GraphNode;
}

function wordsFor({ name, isCall, isMember }: UnresolvedUse, count: number): string {
  const uses = counted(count, isCall ? 'call' : 'use');
  if (!isMember) return `${uses} of \`${name}\` where no declaration of it was found`;
  return `${uses} of \`.${name}\` on ${count === 1 ? 'an unknown receiver' : 'unknown receivers'}`;
}

function placeOf({ site: { from, use }, target }: Doubt, reason: string): Place {
  const possible = { from: from.symbol.id, to: target.symbol.id };
  return { file: from.file.path, line: use.line, column: use.column, reason, possible };
}

function gapsOfName(doubts: readonly Doubt[], limit: number): ImpactGap[] {
  const forms: Doubt[][] = [[], [], [], []];
  for (const doubt of doubts) forms[(doubt.site.use.isCall ? 0 : 2) + (doubt.site.use.isMember ? 0 : 1)]!.push(doubt);
  return forms.flatMap((form) => {
    if (!form[0]) return [];
    const reason = wordsFor(form[0].site.use, 1).replace(/^1 /, '');
    const places = form.map((doubt) => placeOf(doubt, reason));
    return gapGroup(wordsFor(form[0].site.use, form.length), places, limit);
  });
}

/** A use on a receiver that is only partly known is both an edge to what is known and unbound. */
function isLinked({ from, use }: UnresolvedSite, target: GraphNode): boolean {
  const { edges } = from.graph;
  return edges
    .listOf(edges.outgoing, from.slot)
    .some((edge) => edges.to[edge] === target.slot && hasSite(edges.sitesOf(edge), use));
}

/** @param byName The most relevant name first. */
function gapsOfNames(byName: ReadonlyMap<string, Doubt[]>, limits: Limits, whose: string): ImpactGap[] {
  const names = [...byName.keys()];
  const isOneOver = names.length === limits.names + 1;
  const rest = isOneOver ? [] : names.splice(limits.names);
  const gaps = names.flatMap((name) => gapsOfName(byName.get(name)!, limits.placesPerName));
  if (!rest[0]) return gaps;
  const count = rest.reduce((sum, name) => sum + byName.get(name)!.length, 0);
  const quoted = rest.map((name) => `\`${name}\``);
  const summary = `${counted(count, 'unbound use')} of ${names.length ? 'other ' : ''}names ${whose}: ${listed(quoted, 6)}`;
  const { file, line, column } = gapsOfName(byName.get(rest[0])!, 1)[0]!;
  return [...gaps, { file, line, column, reason: summary, summary, count }];
}

/**
 * Unbound uses that may mean one of the targets, the most relevant of which comes first.
 * @param isKnown True for a symbol that is in the answer already, so that one more use in it would add nothing.
 */
export function unboundUsesOf(
  graph: Graph,
  targets: readonly GraphNode[],
  isKnown: (holder: GraphNode) => boolean,
  limits: Limits,
  whose: string,
): ImpactGap[] {
  const { edges } = graph;
  const byName = new Map<string, Doubt[]>();
  const asked = new Map<string, GraphNode>();
  for (const target of targets) {
    const named = namedAs(target);
    if (!named) continue;
    const key = `${named.file.language} ${named.symbol.name}`;
    const earlier = asked.get(key);
    if (earlier && (!isMember(earlier) || isMember(named))) continue;
    asked.set(key, named);
    const sites = possibleUses(graph, target);
    const users = new Set(
      sites.length ? edges.listOf(edges.incoming, target.slot).map((edge) => edges.from[edge]) : [],
    );
    for (const site of sites) {
      if (isKnown(site.from) || (earlier && mayMean(site, earlier))) continue;
      if (users.has(site.from.slot) && isLinked(site, target)) continue;
      append(byName, site.use.name, { site, target });
    }
  }
  return gapsOfNames(byName, limits, whose);
}

const sortedNamesakes = perGraph(() => new Map<string, GraphNode[]>());

/** Unbound uses in these symbols that may mean something of the workspace. */
export function unboundUsesIn(graph: Graph, holders: readonly GraphNode[], limits: Limits, whose: string): ImpactGap[] {
  const byName = new Map<string, Doubt[]>();
  for (const holder of holders) {
    const sites = unboundIn(graph, holder).sort(
      (a, b) => Number(b.use.isCall) - Number(a.use.isCall) || compareText(a.use.name, b.use.name),
    );
    for (const site of sites) {
      const { name } = site.use;
      const namesakes = remember(sortedNamesakes(graph), name, () => graph.named(name).sort(compareNodes));
      const target = namesakes.find((namesake) => mayMean(site, namesake));
      if (target) append(byName, name, { site, target });
    }
  }
  return gapsOfNames(byName, limits, whose);
}
