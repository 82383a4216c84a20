// Refreshes the rows of the Symbols table.
//
// "Signature before" records where the work started. Once some of the work is committed, HEAD no longer shows that, so a
// filled cell is only replaced when the user names the starting point with --base.
// "Signature after" follows the code until the author plans a signature there. A generated cell can be told from a planned
// one because it either repeats "Signature before" or carries a seal (see cells.ts).
import { code } from '../analysis/changes/markdown-text';
import type { AnalysedChange } from '../analysis/changes/review';
import { codeSpansOf, commentsOf, isBlank, opensWithOnlySpan, sealed, withoutComments, withValue } from './cells';
import type { CardEditor } from './editor';
import { NO_SYMBOL } from './layout';
import type { ListedSymbol, Listing } from './listing';
import { isSameSignature, isSignatureOf, signatureIn, signatureOf } from './signatures';

/** @param hasBase Whether the change is compared with a base that the user named. */
export function refreshSymbol(
  editor: CardEditor,
  { row, id, before, after }: ListedSymbol,
  listing: Listing,
  { comparison, snapshot }: AnalysedChange,
  hasBase: boolean,
): void {
  // The author's plan for a symbol that is yet to be written, or a file that is not indexed.
  if (!before && !after) return;
  const { name } = (before ?? after)!.symbol;
  const signatureBefore = before && signatureOf(comparison.before, before);
  const signatureAfter = after ? code(signatureOf(comparison.after, after)) : NO_SYMBOL.after;

  const oldAliases = row?.get('aliases') ?? '';
  const newAliases = (listing.aliases.get(snapshot.graph.node(after?.symbol.id ?? id)!) ?? [])
    .filter((alias) => !codeSpansOf(oldAliases).includes(alias))
    .sort()
    .map(code);

  const [oldBefore, oldAfter] = [row?.get('before') ?? '', row?.get('after') ?? ''];
  const newBefore = hasBase || isBlank(oldBefore) ? beforeCell(oldBefore, signatureBefore, name) : oldBefore;
  const repeats = (cell: string, markdown: string): boolean => markdown === code(signatureIn(cell, name));
  const written = withoutComments(oldAfter);
  const isGenerated = oldAfter.startsWith(sealed(written)) || isBlank(oldAfter) || repeats(oldBefore, written);
  const generated = repeats(newBefore, signatureAfter) ? signatureAfter : sealed(signatureAfter);

  const cells = {
    aliases: [oldAliases, ...newAliases].filter(Boolean).join(', '),
    before: newBefore,
    after: isGenerated ? withCommentsOf(oldAfter.replace(sealed(written), ''), generated) : oldAfter,
  };
  if (row) editor.update(row, cells);
  else editor.add('symbols', { symbol: code(id), ...cells });
}

/** `signature` is undefined for a new symbol, and empty for a file. */
function beforeCell(cell: string, signature: string | undefined, name: string): string {
  if (isBlank(cell) || withoutComments(cell) === NO_SYMBOL.before) {
    return withCommentsOf(cell, signature === undefined ? NO_SYMBOL.before : code(signature));
  }
  const value = signature ?? NO_SYMBOL.before;
  if (!value || isSameSignature(signatureIn(cell, name), value, name)) return cell;
  return withValue(cell, value, (span) => opensWithOnlySpan(cell) || isSignatureOf(name, span));
}

function withCommentsOf(oldCell: string, cell: string): string {
  return [cell, ...commentsOf(oldCell)].join(' ').trim();
}
