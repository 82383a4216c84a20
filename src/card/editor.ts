import { tableRow } from '../analysis/changes/markdown-text';
import { append } from '../common/collections';
import { emptyTable, SECTIONS, type Column, type FieldName, type SectionName } from './layout';
import { splitField, type Card, type Row } from './read';

export type Cells = Partial<Record<Column, string>>;

/** Changes a card line by line. A line that it is not asked to change stays as it was saved. */
export class CardEditor {
  /** The new text of each changed line. Undefined deletes the line. */
  private readonly replaced = new Map<number, string | undefined>();
  private readonly added = new Map<SectionName, Cells[]>();

  constructor(private readonly card: Card) {}

  /** Edits what follows the label on a field's first line. A generated field that the author deleted stays deleted. */
  editField(name: FieldName, edit: (value: string) => string): void {
    const line = this.card.fields.get(name)?.line;
    if (!line) return;
    const { label, value } = splitField(this.card.lines[line - 1]!)!;
    const edited = edit(value.trim());
    if (edited !== value.trim()) this.replaced.set(line, `${label} ${edited}`);
  }

  update(row: Row, cells: Cells): void {
    const updated = row.columns.map((column, index) => (column && cells[column]) ?? row.cells[index]!);
    if (updated.some((cell, index) => cell !== row.cells[index])) this.replaced.set(row.line, tableRow(updated));
  }

  remove(row: Row): void {
    this.replaced.set(row.line, undefined);
  }

  add(section: SectionName, cells: Cells): void {
    append(this.added, section, cells);
  }

  text(): string {
    const { lines, tables, headings, byteOrderMark, lineEnd } = this.card;
    const after = new Map<number, string[]>();
    const appended: string[] = [];
    for (const [section, rows] of this.added) {
      const [table, heading] = [tables.get(section), headings.get(section)];
      const columns = table?.columns ?? SECTIONS[section].columns;
      const texts = rows.map((cells) => tableRow(columns.map((column) => (column && cells[column]) ?? '')));
      const whole = ['', ...emptyTable(section).split('\n'), ...texts, ''];
      if (table) after.set(table.lastLine, texts);
      else if (heading) after.set(/^\s*(=+|-+)\s*$/.test(lines[heading] ?? '') ? heading + 1 : heading, whole);
      else appended.push('', `## ${SECTIONS[section].title}`, ...whole);
    }
    const edited = lines.flatMap((text, index) => {
      const kept = this.replaced.has(index + 1) ? this.replaced.get(index + 1) : text;
      return [...(kept === undefined ? [] : [kept]), ...(after.get(index + 1) ?? [])];
    });
    return byteOrderMark + [...edited, ...appended].join(lineEnd);
  }
}
