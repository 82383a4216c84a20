// What an editor needs in order to show a review beside its code: which version of each file the places refer to, and
// where each changed symbol was before.
import { hashOf } from '../../common/hash';
import type { GraphNode } from '../../graph/graph';
import type { SymbolId } from '../../graph/model';
import { withDescendants } from '../symbols/symbols';
import type { Comparison } from './compare/comparison';
import type { Fingerprint } from './compare/fingerprint';
import type { SymbolChange } from './compare/symbol-changes';
import { isFile, type Entry } from './git/entries';
import type { Versions } from './git/repositories';
import type { ShownVersions } from './model';

export function shownVersions(versions: Versions, comparison: Comparison): ShownVersions {
  const { changed, fromWorkTree, commit, tracked, targets } = versions;
  const blobsOf = (entries: Iterable<[string, Entry | undefined]>): ShownVersions['oldFiles'] =>
    [...entries].flatMap(([file, entry]) => (entry && isFile(entry) ? { file, blob: entry.oid } : []));
  return {
    commit,
    commitFolders: commit ? Object.fromEntries(tracked.map((top) => [top, targets.has(top)])) : undefined,
    oldFiles: blobsOf(changed.map(({ path, before }) => [path, before])),
    stagedFiles: commit ? [] : blobsOf(fromWorkTree),
    removedFiles: comparison.files.flatMap(({ path, status }) => (status === 'removed' ? path : [])),
    damagedFiles: [...comparison.damaged.keys()].sort(),
    symbols: comparison.changes.map((each) => {
      const { change, before, after } = each;
      const was = before && { file: before.symbol.file, line: before.symbol.line, column: before.symbol.column };
      return { id: (after ?? before)!.symbol.id, change, was, digest: digestOf(each, comparison) };
    }),
  };
}

/** A symbol that was added, removed or moved as a whole stands for the symbols inside it too. */
function digestOf({ change, before, after }: SymbolChange, { oldPrints, newPrints }: Comparison): string {
  const isWhole = change !== 'body' && change !== 'signature';
  const codeOf = (node: GraphNode | undefined, prints: Map<SymbolId, Fingerprint>): unknown[] =>
    (!node ? [] : isWhole ? withDescendants(node) : [node]).map(({ symbol: { id } }) => {
      const print = prints.get(id);
      return [id, print?.header, print?.body, print?.impliedValue];
    });
  return hashOf(JSON.stringify([change, codeOf(before, oldPrints), codeOf(after, newPrints)]));
}
