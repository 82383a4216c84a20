// The join of the channels `event`, `queue`, `command` and `token`. frameworks/keyed/rows.ts has the rows.
//
// Each of these is a table from keys to handlers: an event's listeners, a job's processor, a command's function, a token's
// provider. Code that sends a key gets a `triggers` edge to each handler of the same framework whose key and scope fit
// (./match.ts). The edges are ordinary ones, since whoever runs the sender also sets the handler going.
//
// A message that goes through a broker is different. Its edge is indirect, as that of a request is, and the handler gets an
// indirect edge back: it reads what the sender writes, and nothing else ties the two to one format.
//
// A computed key fits by its known parts. With none, it fits all the handlers of its scope, as in `queue.add(name)`. If
// the scope is not known either, there is no edge, and each handler that it might run stays exposed (`unknownSenders`).
import { groupBy } from '../../../common/collections';
import type { RelatedFolders } from '../../../common/related-folders';
import { isUnknown, isWhole, type Key } from '../../../frameworks/keyed/rows';
import type { DetailedRow, Details } from '../../../frameworks/rows';
import type { SymbolId } from '../../../graph/model';
import type { JoinResult, UnknownSender } from '../../../graph/rows';
import { Demands } from '../demands';
import { JoinedEdges } from '../joined-edges';
import type { RowSet } from '../row-set';
import { commandsIn } from './command-trees';
import { entriesOf } from './entries';
import { HandlerTable, type HandlerRow } from './handler-table';
import { shortName } from './match';
import { detailsReader } from '../row-details';

type SendRow = DetailedRow<'sends'>;

export function joinKeyed(rows: RowSet): JoinResult {
  const read = detailsReader<Details>(rows);
  const handlers = groupBy(read('handles'), ({ framework }) => framework);
  const join = new KeyedJoin(rows.related);
  const tables = new Map([...handlers].map(([framework, some]) => [framework, new HandlerTable(some)]));
  for (const send of read('sends')) join.add(send, tables.get(send.framework) ?? new HandlerTable([]));
  const entries = [...handlers].flatMap(([framework, some]) =>
    some.flatMap((row) => (row.isInTest ? [] : entriesOf(row, tables.get(framework)!))),
  );
  if (rows.withRole('serves').length) entries.push(...commandsIn(rows, read('sends'), join.edges));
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

  constructor(private readonly related: RelatedFolders) {}

  add(send: SendRow, table: HandlerTable): void {
    const { from, file, position, required, scopes } = send;
    // What a test registers is there only while that test runs, and a container is one program's.
    const isThere = (row: HandlerRow): boolean =>
      (!(row.isInTest || row.isLocal) || row.file === file) &&
      (send.channel !== 'token' || this.related.has(file, row.file));
    for (const key of send.keys) {
      const found = table.find(key, send);
      const [fitting, undecided] = [found.fitting.filter(isThere), found.undecided.filter(isThere)];
      for (const [to, isInModule] of targetsOf(nearest(fitting, key, send), table, isThere)) {
        if (to === from) continue;
        const isIndirect = isInModule || (!!send.isRemote && !send.isInTest);
        this.edges.add({ kind: 'triggers', from, to, confidence: 'likely', ...(isIndirect && { isIndirect }) }, send);
        if (send.isRemote && !send.isInTest)
          this.edges.add({ kind: 'references', from: to, to: from, confidence: 'likely', isIndirect: true });
      }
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

/** Two applications may both call a token `'CONFIG'`, or provide one outside class, and each has its own container. Jobs and events do cross projects. */
function nearest(handlers: HandlerRow[], key: Key, { channel, project }: SendRow): HandlerRow[] {
  const isShared = key.kind === 'text' || (key.kind === 'outside' && handlers.some(({ byClass }) => byClass));
  const own = channel === 'token' && isShared ? handlers.filter((row) => row.project === project) : [];
  return own.length ? own : handlers;
}

/**
 * The symbols that some handlers run, with those of the keys that they ask for in turn, and whether each edge is indirect.
 *
 * An anonymous provider is a part of a module that names hundreds of classes. Through an ordinary edge to that module, whatever
 * is injected would depend on all of them. So that edge is indirect, and the ordinary ones go to what the provider itself uses.
 */
function targetsOf(
  handlers: readonly HandlerRow[],
  table: HandlerTable,
  isThere: (row: HandlerRow) => boolean,
): Map<SymbolId, boolean> {
  const targets = new Map<SymbolId, boolean>();
  const pending = new Set(handlers);
  for (const { channel, target, handlerClass, members = [], forwards = [], isInline, runs } of pending) {
    const isInModule = !!isInline && channel === 'token';
    if (target) targets.set(target, isInModule && targets.get(target) !== false);
    for (const id of [handlerClass, ...members, ...(isInline && !isInModule ? [] : runs)])
      if (id) targets.set(id, false);
    for (const key of forwards) {
      // A class is its own provider unless another is registered.
      if (key.kind === 'symbol' && key.bases) targets.set(key.name, false);
      for (const row of table.find(key, { scopes: [{ kind: 'text', name: '' }] }).fitting)
        if (isThere(row)) pending.add(row);
    }
  }
  return targets;
}
