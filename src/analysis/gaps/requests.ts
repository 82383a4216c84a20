// Requests that fit a route of the answer, but have no edge because they may be meant for another service, or fit it
// only below another prefix.
import type { GraphNode } from '../../graph/graph';
import type { HttpResult } from '../../graph/requests';
import { perGraph } from '../../graph/per-graph';
import type { ImpactGap } from '../impact/model';
import { labelOf } from '../symbols/symbols';
import { counted } from '../wording';
import { gapGroup } from './group';
import { append } from '../../common/collections';

const doubtfulByHandler = perGraph((graph) => {
  const { entries = [], requests = [] } = (graph.joined.http as HttpResult | undefined) ?? {};
  const senders = new Map<GraphNode | undefined, GraphNode[]>();
  for (const { kind, from, entries: positions } of requests) {
    const sender = kind === 'doubtful' && graph.node(from);
    if (sender) for (const position of positions) append(senders, graph.node(entries[position]!.handler), sender);
  }
  return senders;
});

export function doubtfulRequestGaps(nodes: readonly GraphNode[], limit: number): ImpactGap[] {
  const places = new Map(
    nodes.flatMap((handler) =>
      (doubtfulByHandler(handler.graph).get(handler) ?? []).map((sender) => {
        const reason = `\`${labelOf(sender)}\` requests the path of \`${labelOf(handler)}\` from a host, or below a prefix, that is not known: check whether that is this service`;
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
