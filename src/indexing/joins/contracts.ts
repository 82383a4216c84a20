// The join of the channel `contract`: who depends on a contract, and who calls its servers. documents/contracts/rows.ts has
// the rows.
//
// Servers and clients both depend on the contract, by ordinary edges, so an edit to it reaches both. A client also triggers
// each server of its method. In product code that edge is indirect, as that of a request of a route is (./http/requests.ts).
import { groupBy } from '../../common/collections';
import type { ContractDetails } from '../../documents/contracts/rows';
import type { JoinedEntry, JoinResult } from '../../graph/rows';
import { Demands } from './demands';
import { JoinedEdges } from './joined-edges';
import type { RowSet } from './row-set';
import { detailsReader } from './row-details';

export function joinContracts(rows: RowSet): JoinResult {
  const read = detailsReader<ContractDetails>(rows);
  const edges = new JoinedEdges();
  for (const use of read('uses')) {
    const confidence = use.isGenerated ? 'exact' : 'likely';
    // A method may be declared in another file than the class that serves with it, and then has no site of its own.
    edges.add(
      { kind: 'references', from: use.owner, to: use.target, confidence },
      use.owner === use.from ? use : undefined,
    );
  }

  const serves = read('serves');
  const handlersOf = groupBy(serves, ({ owner }) => owner);
  const serversOf = groupBy(
    read('roots').filter(({ isInTest }) => !isInTest),
    ({ owner }) => owner,
  );
  const demands = new Demands();
  for (const request of read('requests')) {
    const { from, owner, target, file, isInTest } = request;
    const inContract = `the method \`${request.spelling}\``;
    if (!target) {
      demands.noteUnserved(inContract, request, { isOfContract: true });
      continue;
    }
    demands.noteServed(inContract, target);
    if (!request.hasUrl) edges.add({ kind: 'references', from, to: target, confidence: 'likely' }, request);
    // What a test serves is there only while that test runs.
    const handlers = (handlersOf.get(owner) ?? []).filter((row) => !row.isInTest || row.file === file);
    for (const { target: to } of handlers)
      if (to !== from)
        edges.add(
          { kind: 'triggers', from, to, confidence: 'likely', ...(!isInTest && { isIndirect: true }) },
          request,
        );

    const onWire = `the method \`${owner}\``;
    for (const { target: handler } of handlers) demands.noteServed(onWire, handler);
    const servers = serversOf.get(owner.slice(0, owner.indexOf('/'))) ?? [];
    if (!handlers.length && servers.length && !servers.some(({ isOpen }) => isOpen))
      demands.noteUnserved(onWire, request);
  }

  const entries = serves
    .filter(({ isInTest, isUnlisted }) => !isInTest && !isUnlisted)
    .map(({ owner: key, target: handler, isInline, from, file, position: row }): JoinedEntry => {
      const place = { holders: [from], file, row };
      return {
        kind: 'route',
        channel: 'contract',
        method: 'RPC',
        key,
        handler,
        ...(isInline && { isInline }),
        runs: [],
        ...place,
      };
    });
  return { edges: edges.sorted(), entries, demands: demands.sorted(serves.map(({ target }) => target)) };
}
