// The last step of a refresh: aligns the card's own tables, since a card is filled in as plain text, and takes the seals
// out of their cells. Tables that the author added stay as they are.
import { eastAsianWidth } from 'get-east-asian-width';
import { splitRow } from './cells';
import type { Card, Table } from './read';
import { detachSeals, marksIn, sealListLine } from './seal-list';

/** A longer cell sticks out of its column, so that one line of code does not widen every row. */
const MAX_WIDTH = 100;
/** The shortest row of dashes that Markdown's dialects all accept. */
const MIN_WIDTH = 3;

export function tidied(card: Card): string {
  const lines = [...card.lines];
  const marks = [...card.tables.values()].flatMap((table) => tidyTable(lines, table));
  const old = lines.findIndex((line) => marksIn(line).length > 0);
  if (old < 0 && marks.length) lines.push(...(lines.at(-1) ? [''] : []), sealListLine(marks), '');
  else if (marks.length) lines[old] = sealListLine(marks);
  else if (old >= 0) lines.splice(old, lines[old + 1] === '' ? 2 : 1);
  return card.byteOrderMark + lines.join(card.lineEnd);
}

/** Rewrites the table's lines, and returns the marks of its seals. */
function tidyTable(lines: string[], { columns, rows, firstLine, lastLine }: Table): string[] {
  const header = lines[firstLine - 1]!;
  // The mark of a quotation or a list would be taken for a cell.
  if (/^\s*(>|[-*+]\s|\d+[.)]\s)/.test(header)) return [];
  const detached = new Map(rows.map(({ line, cells }) => [line, detachSeals(cells, columns)]));
  const dashesLine = firstLine + 1;
  const grid = new Map<number, string[]>();
  for (let line = firstLine; line <= lastLine; line++) {
    const text = lines[line - 1]!;
    if (line === dashesLine || !text.includes('|')) continue;
    const cells = detached.get(line)?.cells ?? splitRow(text);
    grid.set(
      line,
      columns.map((_, index) => (cells[index] ?? '').replaceAll('|', '\\|')),
    );
  }
  const widths = columns.map((_, index) =>
    [...grid.values()]
      .map((cells) => widthOf(cells[index]!))
      .reduce((widest, width) => (width > widest && width <= MAX_WIDTH ? width : widest), MIN_WIDTH),
  );
  // Colons say how a column is aligned when it is rendered.
  const dashes = splitRow(lines[dashesLine - 1]!);
  grid.set(
    dashesLine,
    widths.map((width, index) => {
      const old = dashes[index] ?? '';
      return (old.startsWith(':') ? ':' : '-') + '-'.repeat(width - 2) + (old.endsWith(':') ? ':' : '-');
    }),
  );
  const indent = /^\s*/.exec(header)![0];
  for (const [line, cells] of grid) {
    const padded = cells.map((cell, index) => cell + ' '.repeat(Math.max(0, widths[index]! - widthOf(cell))));
    lines[line - 1] = `${indent}| ${padded.join(' | ')} |`;
  }
  return [...detached.values()].flatMap(({ marks }) => marks);
}

/** In the columns of a fixed-width font. */
function widthOf(text: string): number {
  return [...text.replace(/\p{M}/gu, '')].reduce((sum, each) => sum + eastAsianWidth(each.codePointAt(0)!), 0);
}
