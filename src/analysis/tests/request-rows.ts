// What test selection reads from the `requests` and `sends` rows themselves, since a join sees no sites.
import { remember } from '../../common/collections';
import { isUnknown } from '../../frameworks/keyed/rows';
import { withDetails, type DetailedRow } from '../../frameworks/rows';
import type { Graph, GraphNode } from '../../graph/graph';
import type { SymbolId } from '../../graph/model';
import type { PackedFile } from '../../graph/packed/packed-file';
import { perGraph } from '../../graph/per-graph';
import type { Channel } from '../../graph/rows';

interface RequestRows {
  /** The symbols that send a request, as opposed to making a URL. */
  senders: Set<SymbolId>;
  /** By the ids of a caller and a wrapper, the sites of the calls whose arguments were read. */
  readCalls: Map<string, Set<string>>;
}

/** An unchanged file keeps its object, so this cache survives edits to other files. */
const rowsByFile = new WeakMap<PackedFile, RequestRows>();

function requestRowsIn(file: PackedFile): RequestRows {
  return remember(rowsByFile, file, () => {
    const table = file.rowsIn('http');
    const found: RequestRows = { senders: new Set(), readCalls: new Map() };
    for (let position = 0; position < table.count; position++) {
      if (table.roleAt(position) !== 'requests') continue;
      const { from, kind, through = [] } = withDetails<'requests'>(table.joinRowAt(position));
      if (kind !== 'link') found.senders.add(from);
      for (const wrapper of through)
        remember(found.readCalls, `${from}\0${wrapper}`, () => new Set<string>()).add(
          String(table.sitesAt([position])),
        );
    }
    return found;
  });
}

/** How many of a symbol's calls of a wrapper have a request of their own. */
export function readCallsOf(caller: GraphNode, wrapper: GraphNode): number {
  return requestRowsIn(caller.file).readCalls.get(`${caller.symbol.id}\0${wrapper.symbol.id}`)?.size ?? 0;
}

/** Senders are few, so the search goes backward from them, once for all files. */
const usersOfSendingTestCode = perGraph((graph) => {
  const inTests = graph.files().filter(({ isTest }) => isTest);
  const senders = inTests.flatMap((file) => [...requestRowsIn(file).senders]);
  const reached = new Set(senders.flatMap((id) => graph.node(id) ?? []));
  for (const node of reached) {
    if (!node.file.isTest) continue;
    for (const { kind, from } of node.incoming) if (kind !== 'imports') reached.add(from);
    // A subclass inherits the tests of its base.
    if (node.parent?.symbol.kind === 'class') reached.add(node.parent);
  }
  return new Set(Array.from(reached, ({ file }) => file));
});

/** Whether a test file, or the test code that it uses, sends a request that was read. */
export function sendsRequests(graph: Graph, file: PackedFile): boolean {
  return requestRowsIn(file).senders.size > 0 || usersOfSendingTestCode(graph).has(file);
}

function sendsIn(file: PackedFile, channel: Channel): DetailedRow<'sends'>[] {
  const table = file.rowsIn(channel);
  return Array.from({ length: table.count }, (_, position) => position)
    .filter((position) => table.roleAt(position) === 'sends')
    .map((position) => withDetails<'sends'>(table.joinRowAt(position)));
}

export const sendsOn = (file: PackedFile, channel: Channel): boolean => sendsIn(file, channel).length > 0;

/** The symbols that send a job or a command whose key is not known. */
export function unknownSendersIn(file: PackedFile, channel: Channel): SymbolId[] {
  return sendsIn(file, channel).flatMap(({ from, keys }) => (keys.some(isUnknown) ? from : []));
}
