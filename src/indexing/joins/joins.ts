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
//   the file as it is now. So an edit that only moves code runs no join.
//
// Like linking, a join records what it asks for, and it runs again only when a row that answers one of those questions
// comes, goes or changes. Most rows never meet a partner, so most edits that change rows run no join either.
//
// Rows are packed with a file's links, and the results are saved with the index, so a warm start runs no join.
import { isDeepStrictEqual } from 'node:util';
import { remember } from '../../common/collections';
import type { PackedFile } from '../../graph/packed/packed-file';
import { CHANNELS, type Channel, type JoinResult, type JoinRow } from '../../graph/rows';
import { joinCallbacks } from './callbacks';
import { joinContracts } from './contracts';
import { joinGraphql } from './graphql';
import { joinHttp } from './http/join';
import { joinKeyed } from './keyed/join';
import { joinMessages } from './messages';
import { joinProcedures } from './procedures';
import { RowSet, type RowReads } from './row-set';
import { joinSettings } from './settings';
import { joinTemplates } from './templates';
import { ValueJoin } from './values/join';

const JOINS: Partial<Record<Channel, (rows: RowSet) => JoinResult>> = {
  callback: joinCallbacks,
  http: joinHttp,
  template: joinTemplates,
  setting: joinSettings,
  rpc: joinProcedures,
  contract: joinContracts,
  graphql: joinGraphql,
  event: joinKeyed,
  queue: joinKeyed,
  command: joinKeyed,
  token: joinKeyed,
  message: joinMessages,
};

/** The channels whose names stay within one program, and so do not cross between unrelated folders. */
const WITHIN_PROGRAM: readonly Channel[] = ['template', 'token'];

/** By channel, a join's result with what the join read. It is plain data. */
export type RecordedResults = Readonly<Partial<Record<Channel, RecordedResult>>>;
type RecordedResult = JoinResult & { reads: RowReads };

/** Keeps the result of each channel's join in step with the files' rows. */
export class Joins {
  private readonly stale: Set<Channel>;

  /**
   * @param results Those that are known for the files as they are now. The other channels are joined on demand.
   * @param values This join keeps its solution, and brings it up to date for whichever files it is given next. So the
   * versions of a workspace that a review compares can share it.
   */
  constructor(
    private results: RecordedResults = {},
    readonly values = new ValueJoin(),
  ) {
    this.stale = new Set(CHANNELS.filter((channel) => !results[channel]));
  }

  /** A copy in which the join for untyped code gives nothing. Having read no row, it never runs. */
  withoutValues(): Joins {
    const current = Object.entries(this.results).filter(([channel]) => !this.stale.has(channel as Channel));
    return new Joins({ ...Object.fromEntries(current), value: { edges: [], reads: { roles: [], ownerHashes: [] } } });
  }

  /** Undefined stands for a file that is not there, or that failed to link. */
  noteChange(before: PackedFile | undefined, after: PackedFile | undefined): void {
    if (!isDeepStrictEqual(before?.folders, after?.folders))
      for (const channel of WITHIN_PROGRAM) this.stale.add(channel);
    for (const channel of CHANNELS) {
      if (this.stale.has(channel)) continue;
      const [old, now] = [before, after].map((file) => rowsThatMatter(file, channel, this.results[channel]!));
      if (!isDeepStrictEqual(old, now)) this.stale.add(channel);
    }
  }

  /** Runs the joins whose rows have changed. `files` is called only if there is one. */
  resultsFor(files: () => readonly PackedFile[]): RecordedResults {
    for (const channel of this.stale) {
      const rows = new RowSet(files(), channel);
      const result = channel === 'value' ? this.values.join(rows) : (JOINS[channel]?.(rows) ?? { edges: [] });
      this.results = { ...this.results, [channel]: { ...result, reads: rows.reads() } };
      this.stale.delete(channel);
    }
    return this.results;
  }
}

const indexes = new WeakMap<RecordedResult, { ownersRead: Set<number>; filesWithSites: Set<string> }>();

/** Those of a file's rows that the join read or, had they been there, would have read. */
function rowsThatMatter(file: PackedFile | undefined, channel: Channel, result: RecordedResult): JoinRow[] {
  if (!file) return [];
  const { ownersRead, filesWithSites } = remember(indexes, result, () => ({
    ownersRead: new Set(result.reads.ownerHashes),
    filesWithSites: new Set(
      [result.edges, result.entries, result.demands?.unserved, result.unknownSenders].flatMap((some = []) =>
        some.map(({ file }) => file),
      ),
    ),
  }));
  const table = file.rowsIn(channel);
  const rows: JoinRow[] = [];
  for (let position = 0; position < table.count; position++) {
    if (!result.reads.roles.includes(table.roleAt(position)) && !ownersRead.has(table.ownerHashAt(position))) continue;
    // A row's position is in the result only where it gives an edge or an entry point a site.
    rows.push({ ...table.joinRowAt(position), position: filesWithSites.has(file.path) ? position : 0 });
  }
  return rows;
}
