// A changed file that is not analysed has no symbols to compare, but the code that names it depends on it.
import { posix } from 'node:path';
import { roleOf } from '../common/file-roles';
import type { MentionSite } from '../graph/graph';
import type { SymbolId } from '../graph/model';
import { readersOf } from '../impact/readers';
import { successorOf, type Comparison } from './comparison';
import type { Overlay } from './overlay';

/** Gives the file a node in the overlay if anything is known to use it, and returns the seeds that stand for it. */
export function linkUnanalysed(comparison: Comparison, overlay: Overlay, path: string): SymbolId[] {
  const { before, after, parsed } = comparison;
  if (parsed.has(path)) return [];
  // Only its old side could not be read, so any of its symbols may have changed.
  if (after.graph.file(path)) return after.graph.nodesIn(path).map(({ symbol }) => symbol.id);

  const readers = readersOf(after, path).filter(
    (site) => roleOf(path) !== 'documentation' || readsDocument(site, path),
  );
  const oldUsers = before.graph
    .nodesIn(path)
    .flatMap(({ incoming }) => incoming.flatMap(({ from }) => successorOf(comparison, from) ?? []));
  const uses = [
    ...readers.map(({ from, use }) => ({ from, site: use })),
    ...oldUsers.map((from) => ({ from, site: from.symbol })),
  ];
  if (!uses.length) return [];
  overlay.addFile(path);
  for (const { from, site } of uses) {
    overlay.addEdge(from.symbol.id, {
      kind: 'references',
      to: path,
      confidence: 'likely',
      sites: [site.line, site.column],
    });
  }
  return [path];
}

/**
 * Many strings say "README.md" without meaning the project's own, and a packaging script reads it only to publish it.
 * A document counts as a program's data where a symbol gives its whole path.
 */
function readsDocument({ from, use }: MentionSite, path: string): boolean {
  if (!from.parent) return false;
  const fromOwnFolder = posix.join(posix.dirname(from.symbol.file), use.name);
  if (use.name.includes('*')) return path.startsWith(posix.dirname(fromOwnFolder.split('*')[0] + '_') + '/');
  return fromOwnFolder === path || (use.name.includes('/') && posix.normalize(use.name) === path);
}
