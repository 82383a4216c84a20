// Interprets what the author wrote in the Contract and Tests tables, and in the fields.
import { counted } from '../analysis/wording';
import { codeSpansOf, isBlank, normalized, pathOf, valueOf, withoutCode, withoutComments } from './cells';
import { AUTHOR_FIELDS, type FieldName } from './layout';
import { rowsOf, type Card, type Row } from './read';

/** A change that more callers than this can observe is too large for one review. */
const MAX_CHANGED_ROWS = 5;
const SAME = /^(no change|identical|as before|(the )?same( as (before|old|above))?|unchanged)( ?\(.*\))?\.?$/;
/** Only outside backticks: `None` is a value that a caller can observe. */
const NOTHING = /^(=|n\/a|no|none)( ?\(.*\))?\.?$/;

export function changesObservable(row: Row): boolean {
  const [was, is] = [row.get('oldObservable'), row.get('newObservable')];
  const words = withoutCode(is);
  const isUnchanged = isBlank(words) || NOTHING.test(normalized(words)) || SAME.test(normalized(is));
  return !isUnchanged && withoutComments(was) !== withoutComments(is);
}

export function ownerFilesOf(row: Row): string[] {
  const cell = row.get('owner');
  const spans = codeSpansOf(cell);
  const named = spans.length ? spans : valueOf(cell).split(/,|;|<br\s*\/?>/i);
  return named.map(pathOf).filter((path) => /[./]\w/.test(path) && normalized(path) !== 'n/a');
}

export function testFileOf(row: Row): string {
  return pathOf(valueOf(row.get('test'), (span) => span.includes('/')));
}

export function suggestionsFor(card: Card): string[] {
  const count = rowsOf(card, 'contract').filter(changesObservable).length;
  if (count <= MAX_CHANGED_ROWS) return [];
  return [
    `The observable changes for ${counted(count, 'caller')}. Consider splitting the work, so that each part changes it for at most ${MAX_CHANGED_ROWS}.`,
  ];
}

export function emptyFieldsOf({ fields }: Card): FieldName[] {
  return (Object.keys(AUTHOR_FIELDS) as FieldName[]).filter((name) => isBlank(fields.get(name)?.value ?? ''));
}
