import { headerOf } from '../analysis/changes/review';
import type { GraphNode } from '../graph/graph';
import type { Snapshot } from '../indexing/snapshot';

/** In full, since a change may lie beyond the point where the graph's is cut. Empty for a file. */
export function signatureOf(snapshot: Snapshot, node: GraphNode): string {
  if (!node.parent) return '';
  return node.symbol.signature.endsWith('…') ? headerOf(snapshot, node) : node.symbol.signature;
}

/** People leave out what stands before the name, and space things their own way. */
export function isSameSignature(written: string, actual: string, name: string): boolean {
  const squeezed = (text: string): string =>
    text
      .replace(/\s+/g, '')
      .replaceAll('"', "'")
      .replace(/,(?=[)\]>}])|(=>|[{:;=])$/g, '');
  const [short, full] = [squeezed(written), squeezed(actual)];
  return short === full || (full.endsWith(short) && (short.includes(name) || short.startsWith('(')));
}
