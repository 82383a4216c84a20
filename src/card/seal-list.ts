// Where the seals of table cells are saved (see cells.ts for what a seal is).
//
// The rest of this folder sees a seal right after the value that it marks. In a saved table that would be a stray comment,
// so the seals of all tables are kept as marks in one labelled comment at the card's end. A mark is a hash of the value, its
// column and the file or symbol of its row, so it still fits after the author has sorted or moved rows.
import { hashOf } from '../common/hash';
import { placeOf, sealableIn, sealed, valueOf } from './cells';
import type { Column } from './layout';

const LABEL = 'By these marks, a refresh tells the values that it generated from yours:';
const SEAL_LIST = new RegExp(`^<!-- ${LABEL}((?: [0-9a-f]{8})+) -->\\s*$`);

type Columns = readonly (Column | undefined)[];

export function sealListLine(marks: readonly string[]): string {
  return `<!-- ${LABEL} ${[...new Set(marks)].join(' ')} -->`;
}

/** Empty unless the line is a list of seals. */
export function marksIn(line: string): string[] {
  return SEAL_LIST.exec(line)?.[1]!.trim().split(' ') ?? [];
}

/** A row's cells as they were saved, with the seals that the marks stand for. */
export function attachSeals(cells: readonly string[], columns: Columns, marks: ReadonlySet<string>): readonly string[] {
  if (!marks.size) return cells;
  const subject = subjectOf(cells, columns);
  return cells.map((cell, index) => {
    const value = sealableIn(cell).find(({ text }) => marks.has(markOf(subject, columns[index], text)));
    if (!value || cell.startsWith(sealed(value.text), value.start)) return cell;
    return cell.slice(0, value.start) + sealed(value.text) + cell.slice(value.start + value.text.length);
  });
}

/** A row's cells as they are to be saved, and the marks for the seals that were taken out of them. */
export function detachSeals(cells: readonly string[], columns: Columns): { cells: string[]; marks: string[] } {
  const values = cells.map((cell, index) =>
    columns[index] ? sealableIn(cell).find(({ text, start }) => cell.startsWith(sealed(text), start)) : undefined,
  );
  const bare = cells.map((cell, index) => {
    const value = values[index];
    return value ? cell.slice(0, value.start) + value.text + cell.slice(value.start + sealed(value.text).length) : cell;
  });
  const subject = subjectOf(bare, columns);
  return {
    cells: bare,
    marks: values.flatMap((value, index) => (value ? markOf(subject, columns[index], value.text) : [])),
  };
}

function subjectOf(cells: readonly string[], columns: Columns): string {
  const key = cells[columns.findIndex((column) => column === 'symbol' || column === 'site' || column === 'test')] ?? '';
  return placeOf(key)?.file ?? valueOf(key, (span) => span.includes('#'));
}

function markOf(subject: string, column: Column | undefined, value: string): string {
  return hashOf([subject, column, value].join('\n')).slice(0, 8);
}
