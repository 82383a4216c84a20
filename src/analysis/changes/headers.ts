// The header of a declaration as it is written, for showing what a change of signature was.
import type { GraphNode } from '../../graph/graph';
import type { Snapshot } from '../../indexing/snapshot';
import { maskExcerpt } from '../../secrets/mask';
import type { Comparison } from './compare/comparison';

/** The headers in full where the short signatures hide the difference: a decorator, an overload, a long parameter list. */
export function signaturesOf(
  comparison: Comparison,
  before: GraphNode,
  after: GraphNode,
): { before: string; after: string } {
  const [was, is] = [before.symbol.signature, after.symbol.signature];
  if (was !== is) return { before: was, after: is };
  const note = differsUnderMasks(comparison, before, after) ? ' (a masked value changed)' : '';
  return { before: headerOf(comparison.before, before), after: headerOf(comparison.after, after) + note };
}

/** Whether two headers read alike only because what differs in them is masked. */
export function differsUnderMasks(comparison: Comparison, before: GraphNode, after: GraphNode): boolean {
  const differ = (show?: typeof maskExcerpt): boolean =>
    headerOf(comparison.before, before, show) !== headerOf(comparison.after, after, show);
  return !differ() && differ((_path, text, start, end) => text.slice(start, end));
}

export function headerOf(snapshot: Snapshot, { symbol }: GraphNode, show = maskExcerpt): string {
  const text = snapshot.text(symbol.file) ?? '';
  const spans = snapshot.facts(symbol.file)?.symbols.find(({ id }) => id === symbol.id)?.spans ?? [];
  return spans
    .map(({ start, bodyStart }) => show(symbol.file, text, start, bodyStart).replace(/\s+/g, ' ').trim())
    .join(' ');
}
