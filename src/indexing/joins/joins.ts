// The join stage: edges that no single file can know.
//
// Linking sees one file and what that file looks up, so it cannot say who calls a function or who requests a route.
// For those, each file emits rows (graph/rows.ts) beside its edges, such as "I pass `load` to the first parameter of
// `retry`" and "I call my first parameter". A join takes all rows of one channel and gives edges: `retry` calls `load`.
//
// Three rules keep an update equal to a cold index, and cheap:
// - A join is a pure function of the set of its channel's rows. It reads neither facts nor the graph, and its result
//   does not depend on the order of the rows.
// - Nothing feeds back. Linking never reads a joined edge, and neither does another join.
// - A join sees no lines or columns. An edge names the rows that give it its sites, and the graph reads the sites from
//   the file as it is now. So an edit that only moves code runs no join, and any other runs only the joins of the
//   channels whose rows it changed.
//
// Rows are packed with a file's links, and the results are saved with the index, so a warm start runs no join either.
import { isDeepStrictEqual } from 'node:util';
import type { PackedFile } from '../../graph/packed/packed-file';
import { CHANNELS, type Channel, type JoinResult, type JoinResults } from '../../graph/rows';
import { joinCallbacks } from './callbacks';
import { RowSet } from './row-set';

const JOINS: Record<Channel, (rows: RowSet) => JoinResult> = {
  callback: joinCallbacks,
};

/** Keeps the result of each channel's join in step with the files' rows. */
export class Joins {
  private readonly stale: Set<Channel>;

  /** @param results Those that are known for the files as they are now. The other channels are joined on demand. */
  constructor(private results: JoinResults = {}) {
    this.stale = new Set(CHANNELS.filter((channel) => !results[channel]));
  }

  /** Undefined stands for a file that is not there, or that failed to link. */
  noteChange(before: PackedFile | undefined, after: PackedFile | undefined): void {
    for (const channel of CHANNELS) {
      if (!this.stale.has(channel) && !haveSameRows(before, after, channel)) this.stale.add(channel);
    }
  }

  /** Runs the joins whose rows have changed. `files` is called only if there is one. */
  resultsFor(files: () => readonly PackedFile[]): JoinResults {
    for (const channel of this.stale) {
      this.results = { ...this.results, [channel]: JOINS[channel](new RowSet(files(), channel)) };
      this.stale.delete(channel);
    }
    return this.results;
  }
}

function haveSameRows(before: PackedFile | undefined, after: PackedFile | undefined, channel: Channel): boolean {
  const [old, now] = [before?.rowsIn(channel), after?.rowsIn(channel)];
  if (!old || !now) return !old?.count && !now?.count;
  if (old.count !== now.count) return false;
  for (let position = 0; position < now.count; position++) {
    if (!isDeepStrictEqual(old.joinRowAt(position), now.joinRowAt(position))) return false;
  }
  return true;
}
