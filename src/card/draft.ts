// Makes a card, or refreshes one. In a cell of ours only the first code span is ours; all other words are the author's.
import { code } from '../analysis/changes/markdown-text';
import type { AnalysedChange } from '../analysis/changes/review';
import { hashOf } from '../common/hash';
import { impactOf } from '../analysis/impact/impact';
import { Selection } from '../analysis/tests/select';
import { codeSpansOf, commentsOf, isBlank, replaceCode, valueOf, withoutComments } from './cells';
import { emptyFieldsOf, suggestionsFor } from './contract';
import { CardEditor, ourCode } from './editor';
import { EMPTY_CARD, FIELDS, NO_SYMBOL } from './layout';
import { listingOf, type ListedSymbol, type Listing } from './listing';
import type { CardDraft, CardFile } from './model';
import { refreshRadius } from './radius-field';
import { readCard, rowsOf } from './read';
import { signatureOf } from './signatures';
import { refreshSites } from './site-rows';
import { refreshContract, refreshTests } from './test-rows';

/** `ids` join the symbols that the card has already. `commit` is that of HEAD. */
export function draftCard(
  { file, text }: CardFile,
  change: AnalysedChange,
  ids: readonly string[],
  commit: string | undefined,
): CardDraft {
  const card = readCard(file, text?.trim() ? text : EMPTY_CARD);
  const editor = new CardEditor(card);
  const listing = listingOf(card, change, ids);
  const { testFiles, widened } = new Selection(change.snapshot, listing.seeds);
  const walked = impactOf(change.snapshot, listing.seeds, { direction: 'dependents' });
  const impact = { ...walked, testFiles, widened, moreTests: undefined };

  editor.editField('radius', (value) => refreshRadius(value, impact));
  editor.editField('commit', (value) => ourCode(value, commit ?? 'no commit'));
  editor.editField('search', (value) => ourCode(value, searchCommand(listing.names)));
  for (const symbol of listing.symbols) refreshSymbol(editor, symbol, listing, change);
  refreshSites(editor, card, listing, change);
  refreshContract(editor, card, listing, change);
  refreshTests(editor, card, listing, change, impact);

  const refreshed = editor.text();
  // Reading it back also makes sure that we never save a card that we could not refresh.
  const result = readCard(file, refreshed);
  return {
    text: refreshed,
    symbols: listing.symbols.map(({ id }) => id),
    sites: rowsOf(result, 'sites').length,
    excluded: rowsOf(result, 'excluded').length,
    radius: impact.radius,
    emptyFields: emptyFieldsOf(result).map((name) => FIELDS[name]),
    suggestions: suggestionsFor(result),
  };
}

function searchCommand(names: readonly string[]): string {
  const words = names.map((name) => `-e ${/^[\p{L}\p{N}_]+$/u.test(name) ? name : `'${name}'`}`);
  return names.length ? `git grep -n -w -F ${words.join(' ')}` : 'none';
}

function refreshSymbol(
  editor: CardEditor,
  symbol: ListedSymbol,
  listing: Listing,
  { comparison, snapshot }: AnalysedChange,
): void {
  const { row, id, before, after } = symbol;
  // The author's plan for a symbol that is yet to be written, or a file that is not indexed.
  if (!before && !after) return;
  const was = before ? code(signatureOf(comparison.before, before)) : NO_SYMBOL.before;
  const is = after ? code(signatureOf(comparison.after, after)) : NO_SYMBOL.after;
  const node = snapshot.graph.node(after?.symbol.id ?? id)!;
  const written = row?.get('aliases') ?? '';
  const aliases = (listing.aliases.get(node) ?? [])
    .filter((name) => !codeSpansOf(written).includes(name))
    .sort()
    .map(code);
  const cells = {
    aliases: [written, ...aliases].filter(Boolean).join(', '),
    before: was,
    after: is === was ? is : sealed(is),
  };
  if (!row) return editor.add('symbols', { symbol: code(id), ...cells });

  const [oldBefore, oldAfter] = [row.get('before'), row.get('after')];
  const signature = withoutComments(oldAfter);
  const isSealed = oldAfter.startsWith(sealed(signature));
  const isOurs = isSealed || isBlank(oldAfter) || signature === withoutComments(oldBefore);
  const isPlain = isBlank(oldBefore) || valueOf(oldBefore) === NO_SYMBOL.before;
  editor.update(row, {
    aliases: cells.aliases,
    before: isPlain ? withCommentsOf(oldBefore, was) : (replaceCode(oldBefore, was) ?? oldBefore),
    after: isOurs ? withCommentsOf(oldAfter.replace(sealed(signature), ''), cells.after) : oldAfter,
  });
}

function withCommentsOf(oldCell: string, cell: string): string {
  return [cell, ...commentsOf(oldCell)].join(' ').trim();
}

/** The author may plan a signature in the same cell, so one of ours carries an invisible proof that it was not edited. */
function sealed(cell: string): string {
  return cell && `${cell} <!-- ${hashOf(cell).slice(0, 6)} -->`;
}
