// Requests that fit a route of the answer, but have no edge because they may be meant for another service, or fit it
// only below another prefix. And those that have an edge to each of several services.
import type { GraphNode } from '../../graph/graph';
import type { HttpResult, JoinedRequest } from '../../graph/requests';
import { perGraph } from '../../graph/per-graph';
import type { ImpactGap } from '../impact/model';
import { labelOf } from '../symbols/symbols';
import { counted } from '../wording';
import { gapGroup } from './group';
import { append } from '../../common/collections';

const doubtfulByHandler = perGraph((graph) => {
  const { entries = [], requests = [] } = (graph.joined.http as HttpResult | undefined) ?? {};
  const senders = new Map<GraphNode | undefined, { sender: GraphNode; kind: JoinedRequest['kind'] }[]>();
  for (const { kind, from, entries: positions } of requests) {
    const sender = (kind === 'doubtful' || kind === 'ambiguous') && graph.node(from);
    if (sender)
      for (const position of positions) append(senders, graph.node(entries[position]!.handler), { sender, kind });
  }
  return senders;
});

export function doubtfulRequestGaps(nodes: readonly GraphNode[], limit: number): ImpactGap[] {
  const places = new Map(
    nodes.flatMap((handler) =>
      (doubtfulByHandler(handler.graph).get(handler) ?? []).map(({ sender, kind }) => {
        const doubt =
          kind === 'doubtful'
            ? ' from a host, or below a prefix, that is not known'
            : ', which a second service has too';
        const reason = `\`${labelOf(sender)}\` requests the path of \`${labelOf(handler)}\`${doubt}: check whether ${kind === 'doubtful' ? 'that is' : 'it means'} this service`;
        return [sender, { file: sender.file.path, line: sender.symbol.line, reason }] as const;
      }),
    ),
  );
  return gapGroup(
    `${counted(places.size, 'request')} that may be meant for another service`,
    [...places.values()],
    limit,
  );
}
