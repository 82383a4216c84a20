// Makes a card, or refreshes one. A new card is a refresh of the empty template.
//
// read.ts finds the card's fields and rows, listing.ts matches the rows with the symbols and sites in today's code, and the
// `*-rows.ts` modules update each table through a `CardEditor`, which rewrites single lines. A refresh must never lose
// anything that the author wrote: it replaces only what it can show to be generated (see cells.ts). tidy.ts then
// aligns the tables.
import type { AnalysedChange } from '../analysis/changes/review';
import { impactOf } from '../analysis/impact/impact';
import { Selection } from '../analysis/tests/select';
import { withValue } from './cells';
import { emptyFieldsOf, suggestionsFor } from './contract';
import { CardEditor } from './editor';
import { EMPTY_CARD, FIELDS } from './layout';
import { listingOf } from './listing';
import type { CardDraft, CardFile } from './model';
import { refreshRadius } from './radius-field';
import { readCard, rowsOf } from './read';
import { refreshSites } from './site-rows';
import { refreshSymbol } from './symbol-rows';
import { refreshContract, refreshTests } from './test-rows';
import { tidied } from './tidy';

const GENERATED_COMMIT = /^([0-9a-f]{40}|[0-9a-f]{64}|no commit)$/;
const GENERATED_SEARCH = /^(git grep -n -w -F( -e \S+)+|none)$/;

export interface DraftOptions {
  /** Symbols to add to those that the card has already. */
  ids: readonly string[];
  /** The hash of HEAD. */
  commit: string | undefined;
  /** Whether the change is compared with a base that the user named, which is then where the work started. */
  hasBase: boolean;
}

export function draftCard(
  { file, text }: CardFile,
  change: AnalysedChange,
  { ids, commit, hasBase }: DraftOptions,
): CardDraft {
  const card = readCard(file, text?.trim() ? text : EMPTY_CARD);
  const editor = new CardEditor(card);
  const listing = listingOf(card, change, ids);
  const { testFiles, widened } = new Selection(change.snapshot, listing.seeds);
  const walked = impactOf(change.snapshot, listing.seeds, { direction: 'dependents' });
  const impact = { ...walked, testFiles, widened, moreTests: undefined };

  editor.editField('radius', (value) => refreshRadius(value, impact, change.broken.length > 0));
  editor.editField('commit', (value) => withValue(value, commit ?? 'no commit', (span) => GENERATED_COMMIT.test(span)));
  editor.editField('search', (value) =>
    withValue(value, searchCommand(listing.names), (span) => GENERATED_SEARCH.test(span)),
  );
  for (const symbol of listing.symbols) refreshSymbol(editor, symbol, listing, change, hasBase);
  refreshSites(editor, card, listing, change);
  refreshContract(editor, card, listing, change);
  refreshTests(editor, card, listing, change, impact);

  const refreshed = tidied(readCard(file, editor.text()));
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
