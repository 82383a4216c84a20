import type { GraphNode } from '../../graph/graph';
import type { Snapshot } from '../../indexing/snapshot';
import { dependentsOf, tierOf } from './dependents';
import { describeEntries } from '../entries/all';
import { reachedEntries } from '../entries/reached';
import { unexplainedExposures } from '../gaps/exposure';
import { registrarsOf } from '../gaps/registrars';
import { eachDependentGap } from '../gaps';
import { importingFiles } from '../walk/imports';
import { perSeeds } from '../memo';
import type { Radius } from './model';
import { usageOf } from './usage';

export const radiusOf = perSeeds((snapshot, seeds): Radius => {
  const { graph, settings } = snapshot;
  const { files, directFiles } = dependentsOf(snapshot, seeds);
  const paths = seeds.map((seed) => seed.file.path);
  const entries = entryCountOf(snapshot, seeds);
  return {
    files: files.size,
    direct: directFiles.size,
    ...usageOf(graph, seeds),
    importers: importingFiles(graph, paths, Infinity).filter((file) => !file.isTest).length,
    entries,
    tier: tierOf({ files: files.size, entries }, settings),
    open: isOpen(snapshot, seeds),
  };
});

export function entryCountOf(snapshot: Snapshot, seeds: readonly GraphNode[]): number {
  return describeEntries(snapshot.graph, reachedEntries(snapshot, seeds)).length;
}

/** Whether anything but a test may depend on the seeds, at any depth, without our seeing it. */
export function isOpen(snapshot: Snapshot, seeds: readonly GraphNode[]): boolean {
  const exposures = unexplainedExposures(snapshot);
  if (seeds.some((seed) => exposures.of(seed))) return true;
  const dependents = dependentsOf(snapshot, seeds);
  if (dependents.find((node) => !!exposures.of(node) && !registrarsOf(snapshot, seeds).has(node))) return true;
  for (const gap of eachDependentGap(snapshot, seeds, dependents.nodes())) if (!gap.inTests) return true;
  return false;
}
