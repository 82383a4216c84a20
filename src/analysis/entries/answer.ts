// Entry points in an answer, with what may hide more of them.
import { HOLE } from '../../frameworks/keys';
import { type Graph, type GraphNode } from '../../graph/graph';
import { perGraph } from '../../graph/per-graph';
import type { JoinedEntry } from '../../graph/rows';
import type { Snapshot } from '../../indexing/snapshot';
import { dependentGaps } from '../gaps';
import { exposureGaps } from '../gaps/exposed';
import { unexplainedExposures } from '../gaps/exposure';
import { registrarsOf } from '../gaps/registrars';
import { gapGroup } from '../gaps/group';
import { configurationGaps } from '../gaps/unread';
import { dependentsOf, reachOf } from '../impact/dependents';
import type { EntryList, Impact, ImpactGap } from '../impact/model';
import { perSeeds } from '../memo';
import { compareNodes, isCallable, labelOf } from '../symbols/symbols';
import { counted, entryCount, hasPath } from '../wording';
import { isLoadedBy } from '../walk/imports';
import { allEntries, describeEntries, siteOf } from './all';
import { handlersIn, reachedEntries } from './reached';

const MAX_PLACES = 20;

const holdersIn = perGraph((graph) => new Set(allEntries(graph).flatMap(({ holders }) => holders)));

/**
 * A list is complete only if the radius is closed, and the entry points have no gap of their own.
 * @param isOpen Whether the seeds' radius is open.
 */
export function entriesOf(
  snapshot: Snapshot,
  seeds: readonly GraphNode[],
  isOpen: boolean,
): Pick<Impact, 'entries' | 'moreEntries'> {
  const entries = describeEntries(snapshot.graph, reachedEntries(snapshot, seeds));
  return isOpen || entryGaps(snapshot, seeds).length ? { entries, moreEntries: true } : { entries };
}

/** The gaps behind which the seeds may reach more entry points, although they hide no dependent. */
export const entryGaps = perSeeds((snapshot, seeds): ImpactGap[] => {
  const { graph } = snapshot;
  if (!allEntries(graph).length) return [];
  const entries = reachedEntries(snapshot, seeds);
  return [
    ...furtherPathGaps(graph, entries),
    ...gapsAt(
      graph,
      entries.filter(({ isInline }) => isInline),
      'with an anonymous handler',
      'the handler here has no name, so only what it uses itself is known: check the others that are registered beside it',
    ),
    ...registrationGaps(snapshot, seeds),
    ...loadingGaps(snapshot, seeds),
  ];
});

/** Code that registers routes may use a seed for any of them, as it does a prefix. */
function registrationGaps(snapshot: Snapshot, seeds: readonly GraphNode[]): ImpactGap[] {
  const [dependents, isReached] = [dependentsOf(snapshot, seeds), reachOf(snapshot, seeds)];
  const holders = holdersIn(snapshot.graph);
  const served = new Set(
    reachedEntries(snapshot, seeds).flatMap(({ handler, handlerClass, isInline, runs }) => [
      ...(isInline ? [] : [handlerClass ?? handler]),
      ...runs,
    ]),
  );
  const places = [...holders]
    .flatMap((id) => (!served.has(id) && snapshot.graph.node(id)) || [])
    .filter(dependents.has)
    .flatMap(({ outgoing }) => outgoing)
    .filter(
      ({ kind, to }) => kind !== 'imports' && isReached(to) && !served.has(to.symbol.id) && !holders.has(to.symbol.id),
    )
    // An exposed symbol has a gap of its own.
    .filter(({ to }) => !unexplainedExposures(snapshot).of(to))
    .map(({ from, to, sites }) => ({
      file: from.file.path,
      line: sites[0],
      reason: `code that registers routes uses \`${labelOf(to)}\`: check which of them it bears on`,
    }));
  return gapGroup(`${counted(places.length, 'use')} by code that registers routes`, places, MAX_PLACES);
}

/** Top-level code runs before every handler that loads its file, and may set up what those use, as `db = connect()` does. */
function loadingGaps(snapshot: Snapshot, seeds: readonly GraphNode[]): ImpactGap[] {
  const { graph } = snapshot;
  const [dependents, isReached] = [dependentsOf(snapshot, seeds), reachOf(snapshot, seeds)];
  const listed = new Set(reachedEntries(snapshot, seeds));
  const otherFiles = new Set(
    allEntries(graph).flatMap((entry) => (listed.has(entry) ? [] : graph.node(entry.handler)!.file.path)),
  );
  const isLoadedByOthers = isLoadedBy(graph, otherFiles);
  const registrars = registrarsOf(snapshot, seeds);
  const places = dependents
    .fileNodes()
    .filter((node) => !node.file.isTest && !registrars.has(node) && isLoadedByOthers(node))
    // A component's file stands for the component, and not for code that runs when it is loaded.
    .filter((node) => !node.incoming.some(({ kind }) => kind !== 'imports') && !handlersIn(graph).has(node))
    .flatMap(({ outgoing }) => outgoing.find(({ kind, to }) => kind === 'calls' && isReached(to)) ?? [])
    .map(({ from, to, sites }) => ({
      file: from.file.path,
      line: sites[0],
      reason: `top-level code calls \`${labelOf(to)}\`: check the entry points that load this file`,
    }));
  return gapGroup(`${counted(places.length, 'call')} by top-level code that entry points load`, places, MAX_PLACES);
}

/** The answer of the command `entries`, for some seeds. */
export function listReached(snapshot: Snapshot, seeds: readonly GraphNode[], isOpen: boolean): EntryList {
  const found = entriesOf(snapshot, seeds, isOpen);
  const dependents = dependentsOf(snapshot, seeds).nodes().sort(compareNodes);
  const others = dependentGaps(snapshot, seeds, dependents).filter((gap) => !gap.inTests && !gap.isExposure);
  const gaps = [
    ...entryGaps(snapshot, seeds),
    ...defaultPathGaps(snapshot.graph, reachedEntries(snapshot, seeds)),
    ...otherExposed(snapshot, [...seeds, ...dependents.filter((node) => !registrarsOf(snapshot, seeds).has(node))]),
    ...others,
  ];
  return { ...found, gaps };
}

/** No rule can tell that a workspace has no other entry points, so this list is always a lower bound. */
export function listAll(snapshot: Snapshot): EntryList {
  const { graph } = snapshot;
  const entries = allEntries(graph);
  const others = [...graph.nodes()].filter((node) => isCallable(node) && !handlersIn(graph).has(node));
  const gaps = [
    ...configurationGaps(snapshot),
    ...furtherPathGaps(graph, entries),
    ...defaultPathGaps(graph, entries),
    ...otherExposed(snapshot, others),
  ];
  return { entries: describeEntries(graph, entries), moreEntries: true, gaps };
}

function otherExposed(snapshot: Snapshot, nodes: readonly GraphNode[]): ImpactGap[] {
  return exposureGaps(unexplainedExposures(snapshot), nodes, 'other symbol', MAX_PLACES);
}

/** A router whose prefix is not known may be mounted any number of times. */
function furtherPathGaps(graph: Graph, entries: readonly JoinedEntry[]): ImpactGap[] {
  const mounts = new Map(entries.flatMap(({ untracedMount: mount }) => (mount ? [[mount.file, mount]] : [])));
  const reason = 'what is mounted here could not be traced: check whether it gives a route a further path';
  const places = [...mounts.values()].map((mount) => ({ ...siteOf(graph, { ...mount, channel: 'http' }), reason }));
  const partial = entries.filter(({ key }) => key.includes(HOLE));
  return [
    ...gapGroup('routes may have further paths', places, MAX_PLACES),
    ...gapsAt(
      graph,
      partial.filter(({ kind }) => hasPath(kind)),
      'whose path is known only in part',
      'a part of its path is computed, or its router is not seen to be mounted: check its prefix',
    ),
    ...gapsAt(
      graph,
      partial.filter(({ kind }) => !hasPath(kind)),
      'whose name is known only in part',
      'a part of its name is computed: check which names it has',
    ),
  ];
}

function defaultPathGaps(graph: Graph, entries: readonly JoinedEntry[]): ImpactGap[] {
  return gapsAt(
    graph,
    entries.filter(({ isDefault, key }) => isDefault && !key.includes(HOLE)),
    'whose path is a default',
    "a part of its path is a variable's first value, or a prefix with computed exceptions: check what the running program does",
  );
}

/** One gap at each place where any of the entry points is registered. `which` follows their count in the summary. */
function gapsAt(graph: Graph, entries: readonly JoinedEntry[], which: string, reason: string): ImpactGap[] {
  const sites = new Map(
    entries.map((entry) => [`${entry.channel} ${entry.row} ${entry.file}`, { ...siteOf(graph, entry), reason }]),
  );
  return gapGroup(
    `${entryCount({ entries: describeEntries(graph, entries) })} ${which}`,
    [...sites.values()],
    MAX_PLACES,
  );
}
