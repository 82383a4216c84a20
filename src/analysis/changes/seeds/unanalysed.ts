// A changed file that is not analysed has no symbols to compare, but the code that names it depends on it.
import type { SymbolId } from '../../../graph/model';
import { successorOf, type Comparison } from '../compare/comparison';
import { trueReadersOf } from '../compare/documents';
import type { Bump } from './bumps';
import type { Overlay } from './overlay';

/** Gives the file a node in the overlay if anything is known to use it, and returns the seeds that stand for it. */
export function linkUnanalysed(comparison: Comparison, overlay: Overlay, path: string, bump?: Bump): SymbolId[] {
  const { before, after, parsed } = comparison;
  if (parsed.has(path)) return [];
  // The file is indexed, so only its old side could not be read. Any of its symbols may have changed.
  if (after.graph.file(path)) return after.graph.nodesIn(path).map(({ symbol }) => symbol.id);

  const readers = trueReadersOf(after, path);
  const oldUsers = before.graph
    .nodesIn(path)
    .flatMap(({ incoming }) => incoming.flatMap(({ from }) => successorOf(comparison, from) ?? []));
  const uses = [
    ...readers.map(({ from, use }) => ({ from, site: use })),
    ...oldUsers.map((from) => ({ from, site: from.symbol })),
  ];
  if (!uses.length && !bump?.uses.length) return [];
  overlay.addFile(path);
  for (const { from, isImport, line, column } of bump?.uses ?? []) {
    const kind = isImport ? 'imports' : 'references';
    overlay.addEdge(from.symbol.id, { kind, to: path, confidence: 'exact', sites: [line, column] });
  }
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
