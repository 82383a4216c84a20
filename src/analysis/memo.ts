import { LRUCache } from 'lru-cache';
import { remember } from '../common/collections';
import type { GraphNode } from '../graph/graph';
import { perGraph } from '../graph/per-graph';
import type { Snapshot } from '../indexing/snapshot';

/** Like `perGraph`, for a value that also depends on the settings or on the text of files. */
export function perSnapshot<T>(create: (snapshot: Snapshot) => T): (snapshot: Snapshot) => T {
  const cacheOf = perGraph(() => new WeakMap<Snapshot, T>());
  return (snapshot) => remember(cacheOf(snapshot.graph), snapshot, () => create(snapshot));
}

/** The panel, the status bar and a tool call may each be asking about other seeds. */
const RECENT_QUESTIONS = 4;

/** A value for a set of seeds, kept for the last few sets, so that a step of the depth slider does not redo it. */
export function perSeeds<T>(
  create: (snapshot: Snapshot, seeds: readonly GraphNode[]) => T,
): (snapshot: Snapshot, seeds: readonly GraphNode[]) => T {
  const recentOf = perSnapshot(() => new LRUCache<string, { value: T }>({ max: RECENT_QUESTIONS }));
  return (snapshot, seeds) => {
    const recent = recentOf(snapshot);
    const key = seeds.map((seed) => seed.slot).join();
    let entry = recent.get(key);
    if (!entry) recent.set(key, (entry = { value: create(snapshot, seeds) }));
    return entry.value;
  };
}
