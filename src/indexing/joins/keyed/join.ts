// The join of the channels `event`, `queue`, `command` and `token`. frameworks/keyed/rows.ts has the rows.
//
// Each of these is a table from keys to handlers: an event's listeners, a job's processor, a command's function, a token's
// provider. Code that sends a key gets a `triggers` edge to each handler of the same framework whose key and scope fit
// (./match.ts). The edges are ordinary ones, since whoever runs the sender also sets the handler going.
//
// A computed key fits by its known parts. With none, it fits all the handlers of its scope, as in `queue.add(name)`. If
// the scope is not known either, there is no edge, and each handler that it might run stays exposed (`unknownSenders`).
import { groupBy } from '../../../common/collections';
import { compareText } from '../../../common/order';
import { isUnknown, isWhole, type Key } from '../../../frameworks/keyed/rows';
import { withDetails, type DetailedRow } from '../../../frameworks/rows';
import type { SymbolId } from '../../../graph/model';
import type { JoinResult, UnknownSender } from '../../../graph/rows';
import { Demands } from '../demands';
import { JoinedEdges } from '../joined-edges';
import type { RowSet } from '../row-set';
import { entriesOf } from './entries';
import { HandlerTable, type HandlerRow } from './handler-table';
import { shortName } from './match';

type SendRow = DetailedRow<'sends'>;

export function joinKeyed(rows: RowSet): JoinResult {
  const inOrder = <Role extends 'handles' | 'sends'>(role: Role): DetailedRow<Role>[] =>
    rows
      .withRole(role)
      .sort((a, b) => compareText(a.file, b.file) || a.position - b.position)
      .map(withDetails<Role>);
  const handlers = groupBy(inOrder('handles'), ({ framework }) => framework);
  const join = new KeyedJoin();
  const tables = new Map([...handlers].map(([framework, some]) => [framework, new HandlerTable(some)]));
  for (const send of inOrder('sends')) join.add(send, tables.get(send.framework) ?? new HandlerTable([]));
  const entries = [...handlers].flatMap(([framework, some]) =>
    some.flatMap((row) => (row.isInTest ? [] : entriesOf(row, tables.get(framework)!))),
  );
  return {
    edges: join.edges.sorted(),
    entries,
    demands: join.demands.sorted([...handlers.values()].flat().map(({ target }) => target)),
    unknownSenders: [...join.unknownSenders.values()],
  };
}

class KeyedJoin {
  readonly edges = new JoinedEdges();
  readonly demands = new Demands();
  /** By handler, the first. */
  readonly unknownSenders = new Map<SymbolId, UnknownSender>();

  add(send: SendRow, table: HandlerTable): void {
    const { from, file, position, required, scopes } = send;
    // What a test registers is there only while that test runs.
    const isThere = (row: HandlerRow): boolean => !row.isInTest || row.file === file;
    for (const key of send.keys) {
      const found = table.find(key, send);
      const [fitting, undecided] = [found.fitting.filter(isThere), found.undecided.filter(isThere)];
      for (const to of targetsOf(fitting, table, isThere))
        if (to !== from) this.edges.add({ kind: 'triggers', from, to, confidence: 'likely' }, send);
      for (const { target: handler } of isUnknown(key) && !send.isInTest ? undecided : [])
        if (handler && !this.unknownSenders.has(handler))
          this.unknownSenders.set(handler, { handler, file, row: position });

      if (!required || key.kind !== 'text' || ![key, ...scopes].every(isWhole)) continue;
      const name = `the ${required} \`${[...scopes, key].map(shortName).join(' ')}\``;
      for (const row of fitting) if (!row.isOverride) this.demands.noteServed(name, row.target || row.from);
      if (!fitting.length && !undecided.length) this.demands.noteUnserved(name, send);
    }
  }
}

/** The symbols that some handlers run, with those of the keys that they ask for in turn. */
function targetsOf(
  handlers: readonly HandlerRow[],
  table: HandlerTable,
  isThere: (row: HandlerRow) => boolean,
): Set<SymbolId> {
  const targets = new Set<SymbolId>();
  const pending = new Set(handlers);
  const follow = (key: Key): void => {
    // A class is its own provider unless another is registered.
    if (key.kind === 'symbol' && key.bases) targets.add(key.name);
    for (const row of table.find(key, { scopes: [] }).fitting) if (isThere(row)) pending.add(row);
  };
  for (const { target, handlerClass, members = [], forwards = [], isInline, runs } of pending) {
    for (const id of [target, handlerClass, ...members, ...(isInline ? [] : runs)]) if (id) targets.add(id);
    forwards.forEach(follow);
  }
  return targets;
}
