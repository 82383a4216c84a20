// Entry points in an answer, with what may hide more of them.
import { HOLE } from '../../frameworks/keys';
import type { GraphNode } from '../../graph/graph';
import { perGraph } from '../../graph/per-graph';
import type { JoinedEntry } from '../../graph/rows';
import type { Snapshot } from '../../indexing/snapshot';
import { dependentGaps, eachDependentGap } from '../gaps';
import { exposureGaps, isExposureGap } from '../gaps/exposed';
import { unexplainedExposures } from '../gaps/exposure';
import { registrarsOf } from '../gaps/registrars';
import { gapGroup } from '../gaps/group';
import { configurationGaps } from '../gaps/unread';
import { dependentsOf } from '../impact/dependents';
import type { EntryList, Impact, ImpactGap } from '../impact/model';
import { perSeeds } from '../memo';
import { compareNodes, isCallable, labelOf } from '../symbols/symbols';
import { counted, entryCount, hasPath } from '../wording';
import { importersOf } from '../walk/imports';
import { allEntries, describeEntries, siteOf } from './all';
import { handlersIn, reachedEntries } from './reached';

const MAX_PLACES = 20;

const holdersIn = perGraph((graph) => new Set(allEntries(graph).flatMap(({ holders }) => holders)));

/** @param isOpen Whether the seeds' radius is open. */
export function entriesOf(
  snapshot: Snapshot,
  seeds: readonly GraphNode[],
  isOpen: boolean,
): Pick<Impact, 'entries' | 'moreEntries'> {
  const entries = describeEntries(snapshot.graph, reachedEntries(snapshot, seeds));
  const mayBeMore =
    (isOpen && !entries.length) || (allEntries(snapshot.graph).length > 0 && mayReachMore(snapshot, seeds));
  return mayBeMore ? { entries, moreEntries: true } : { entries };
}

/** A list is complete only if rules explain all that outside code may run, and there is no other gap. */
const mayReachMore = perSeeds((snapshot, seeds): boolean => {
  const entries = reachedEntries(snapshot, seeds);
  // A router whose prefix is not known may be mounted any number of times.
  if (entries.some(({ key, isInline, untracedMount }) => isInline || untracedMount || key.includes(HOLE))) return true;
  if (registrationGaps(snapshot, seeds).length || loadingGaps(snapshot, seeds).length) return true;
  for (const gap of eachDependentGap(snapshot, seeds, dependentsOf(snapshot, seeds).nodes()))
    if (!gap.inTests) return true;
  return false;
});

/** Code that registers routes may use a seed for any of them, as it does a prefix. */
function registrationGaps(snapshot: Snapshot, seeds: readonly GraphNode[]): ImpactGap[] {
  const dependents = dependentsOf(snapshot, seeds).nodes();
  const reached = new Set([...seeds, ...dependents]);
  const holders = holdersIn(snapshot.graph);
  const served = new Set(
    reachedEntries(snapshot, seeds).flatMap(({ handler, handlerClass, isInline, runs }) => [
      ...(isInline ? [] : [handlerClass ?? handler]),
      ...runs,
    ]),
  );
  const places = dependents
    .filter(({ symbol: { id } }) => holders.has(id) && !served.has(id))
    .flatMap(({ outgoing }) => outgoing)
    .filter(
      ({ kind, to }) =>
        kind !== 'imports' && reached.has(to) && !served.has(to.symbol.id) && !holders.has(to.symbol.id),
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
  const dependents = dependentsOf(snapshot, seeds).nodes();
  const reached = new Set([...seeds, ...dependents]);
  const listed = new Set(reachedEntries(snapshot, seeds));
  const otherFiles = new Set(
    allEntries(graph).flatMap((entry) => (listed.has(entry) ? [] : graph.node(entry.handler)!.file.path)),
  );
  const isLoadedByOthers = (path: string): boolean =>
    [path, ...importersOf(graph, [path])].some((each) => otherFiles.has(each));
  const places = dependents
    .filter((node) => node.index === 0 && !node.file.isTest && !registrarsOf(snapshot, seeds).has(node))
    // A component's file stands for the component, and not for code that runs when it is loaded.
    .filter((node) => !node.incoming.some(({ kind }) => kind !== 'imports') && !handlersIn(graph).has(node))
    .flatMap(({ outgoing }) => outgoing.find(({ kind, to }) => kind === 'calls' && reached.has(to)) ?? [])
    .filter(({ from }) => isLoadedByOthers(from.file.path))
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
  const others = dependentGaps(snapshot, seeds, dependents).filter((gap) => !gap.inTests && !isExposureGap(gap));
  const gaps = [
    ...pathGaps(snapshot, reachedEntries(snapshot, seeds)),
    ...otherExposed(snapshot, [...seeds, ...dependents.filter((node) => !registrarsOf(snapshot, seeds).has(node))]),
    ...registrationGaps(snapshot, seeds),
    ...loadingGaps(snapshot, seeds),
    ...others,
  ];
  return { ...found, gaps };
}

/** No rule can tell that a workspace has no other entry points, so this list is always a lower bound. */
export function listAll(snapshot: Snapshot): EntryList {
  const { graph } = snapshot;
  const entries = allEntries(graph);
  const others = [...graph.nodes()].filter((node) => isCallable(node) && !handlersIn(graph).has(node));
  const gaps = [...configurationGaps(snapshot), ...pathGaps(snapshot, entries), ...otherExposed(snapshot, others)];
  return { entries: describeEntries(graph, entries), moreEntries: true, gaps };
}

function otherExposed(snapshot: Snapshot, nodes: readonly GraphNode[]): ImpactGap[] {
  return exposureGaps(unexplainedExposures(snapshot), nodes, 'other symbol', MAX_PLACES);
}

function pathGaps({ graph }: Snapshot, entries: readonly JoinedEntry[]): ImpactGap[] {
  const group = (some: readonly JoinedEntry[], summary: string, reason: string): ImpactGap[] => {
    const sites = new Map(
      some.map((entry) => [`${entry.channel} ${entry.row} ${entry.file}`, { ...siteOf(graph, entry), reason }]),
    );
    return gapGroup(
      `${entryCount({ entries: describeEntries(graph, some) })} ${summary}`,
      [...sites.values()],
      MAX_PLACES,
    );
  };
  const isPartial = ({ kind, key }: JoinedEntry): boolean => hasPath(kind) && key.includes(HOLE);
  const mounts = new Map(entries.flatMap(({ untracedMount: mount }) => (mount ? [[mount.file, mount]] : [])));
  const reason = 'what is mounted here could not be traced: check whether it gives a route a further path';
  return [
    ...gapGroup(
      'routes may have further paths',
      [...mounts.values()].map((mount) => ({ ...siteOf(graph, { ...mount, channel: 'http' }), reason })),
      MAX_PLACES,
    ),
    ...group(
      entries.filter(isPartial),
      'whose path is known only in part',
      'a part of its path is computed, or its router is not seen to be mounted: check its prefix',
    ),
    ...group(
      entries.filter((entry) => entry.isDefault && !isPartial(entry)),
      'whose path is a default',
      "a part of its path is a variable's first value, or a prefix with computed exceptions: check what the running program does",
    ),
  ];
}
