import { compareText } from '../../common/order';
import type { JoinedEntry } from '../../graph/rows';

/** A join's entry points, each once, in an order that no history of edits changes. */
export function sortedEntries(entries: readonly JoinedEntry[]): JoinedEntry[] {
  const byText = new Map(entries.map((entry) => [JSON.stringify([entry.key, entry]), entry]));
  return [...byText].sort(([a], [b]) => compareText(a, b)).map(([, entry]) => entry);
}
