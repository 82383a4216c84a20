import { headerOf } from '../analysis/changes/headers';
import type { GraphNode } from '../graph/graph';
import type { Snapshot } from '../indexing/snapshot';
import { valueOf } from './cells';

/** The whole signature: the graph clips a long one, and the change may be in the clipped part. Empty for a file. */
export function signatureOf(snapshot: Snapshot, node: GraphNode): string {
  if (!node.parent) return '';
  return node.symbol.signature.endsWith('…') ? headerOf(snapshot, node) : node.symbol.signature;
}

/** Whether a code span looks like a declaration of the named symbol, and not like a mere mention of it. */
export function isSignatureOf(name: string, span: string): boolean {
  return span !== name && span !== `${name}()` && span.split(/[^\p{L}\p{N}_$#]+/u).includes(name);
}

/** The signature in a cell, which may also hold the author's notes. */
export function signatureIn(cell: string, name: string): string {
  return valueOf(cell, (span) => isSignatureOf(name, span));
}

/** Ignores spacing, the kind of quotes, trailing commas, and any modifiers that the author left out before the name. */
export function isSameSignature(written: string, actual: string, name: string): boolean {
  const squeezed = (text: string): string =>
    text
      .replace(/\s+/g, '')
      .replaceAll('"', "'")
      .replace(/,(?=[)\]>}])|(=>|[{:;=])$/g, '');
  const [short, full] = [squeezed(written), squeezed(actual)];
  return short === full || (full.endsWith(short) && (short.includes(name) || short.startsWith('(')));
}
