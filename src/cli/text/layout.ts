import { stripVTControlCharacters } from 'node:util';
import { plain, style } from '../output';

/** One long name must not push every other row out of the terminal. */
const MAX_COLUMN_WIDTH = 80;

/** Rows with their columns lined up. Cells may be styled; a column that is empty throughout takes no room. */
export function table(rows: readonly (readonly string[])[], indent = '  '): string[] {
  const widthOf = (cell: string): number => stripVTControlCharacters(cell).length;
  const widths: number[] = [];
  for (const row of rows) {
    row.forEach((cell, column) => {
      const width = widthOf(cell);
      widths[column] = Math.max(widths[column] ?? 0, width > MAX_COLUMN_WIDTH ? 1 : width);
    });
  }
  return rows.map((row) => {
    const cells = row.flatMap((cell, column) =>
      widths[column] ? [cell + ' '.repeat(Math.max(0, widths[column] - widthOf(cell)))] : [],
    );
    return (indent + cells.join('  ')).trimEnd();
  });
}

/** Formats a place as `file:line`, which terminals and editors turn into a link. */
export function place({ file, line }: { file: string; line?: number }): string {
  return style.cyan(plain(line ? `${file}:${line}` : file));
}

/** A heading with its lines, or nothing if there are none. */
export function section(heading: string, lines: readonly string[]): string[] {
  return lines.length ? [style.bold(heading), ...lines] : [];
}

/** Blocks of lines with an empty line between them. */
export function blocks(...parts: (readonly string[])[]): string {
  return parts
    .filter((lines) => lines.length)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}

/** The first lines, and one that counts the rest. */
export function clipped(lines: readonly string[], limit: number, hint = ''): string[] {
  if (lines.length <= limit + 1) return [...lines];
  return [...lines.slice(0, limit), style.dim(`  … and ${lines.length - limit} more${hint && ` (${hint})`}`)];
}

/** Like `clipped` for a table. Its columns are only as wide as the rows that are shown need. */
export function clippedTable(rows: readonly (readonly string[])[], limit: number, hint = ''): string[] {
  const shown = rows.length <= limit + 1 ? rows.length : limit;
  return clipped([...table(rows.slice(0, shown)), ...rows.slice(shown).map(() => '')], limit, hint);
}
