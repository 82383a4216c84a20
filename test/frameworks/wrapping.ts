import { documentFormatOf } from '../../src/documents/registry';
import type { Snapshot } from '../../src/indexing/snapshot';

/** For each symbol that the join makes depend on wrappers, a line with the names of those wrappers. */
export function wrappersIn({ graph }: Snapshot): string[] {
  return [...graph.nodes()].flatMap(({ symbol, outgoing }) => {
    const wrappers = outgoing.filter(
      ({ kind, channel, to }) =>
        kind === 'references' &&
        (channel === 'http' || channel === 'command') &&
        !documentFormatOf(to.file.path)?.isContract,
    );
    const names = wrappers.map(({ to }) => to.symbol.id.replace(/.*#/, '')).sort();
    return names.length ? `${symbol.id} in ${names.join(', ')}` : [];
  });
}
