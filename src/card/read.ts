// Parses a card. markdown-it finds the headings, paragraphs and tables; fields and cells are then read from the original
// lines, so that a refresh can rewrite one line and leave the rest as saved. Labels and titles are compared without case or
// markup. Anything that could be read in two ways is an error with a line number, since a wrong guess would be saved.
import MarkdownIt from 'markdown-it';
import { UserError } from '../common/errors';
import { normalized, placeOf, splitRow, valueOf, withoutComments } from './cells';
import {
  COLUMNS,
  FIELDS,
  FORMAT_VERSION,
  OPTIONAL_COLUMNS,
  SECTIONS,
  type Column,
  type FieldName,
  type SectionName,
} from './layout';
import { attachSeals, marksIn } from './seal-list';

/** Lines count from 1. */
export interface Field {
  line: number;
  /** Markdown, without comments. It may run over several lines. */
  value: string;
}

export class Row {
  constructor(
    readonly line: number,
    /** Markdown, one for each of the table's columns. */
    readonly cells: readonly string[],
    readonly columns: readonly (Column | undefined)[],
  ) {}

  get(column: Column): string {
    return this.cells[this.columns.indexOf(column)] ?? '';
  }
}

export interface Table {
  /** Undefined for a column that the author added. */
  columns: (Column | undefined)[];
  rows: Row[];
  /** The line of its header. */
  firstLine: number;
  lastLine: number;
}

/** A card as it was saved, and where its parts are, so that generated ones can be replaced and the rest left alone. */
export interface Card {
  file: string;
  lines: string[];
  byteOrderMark: string;
  lineEnd: string;
  fields: Map<FieldName, Field>;
  /** The line of each section's heading. */
  headings: Map<SectionName, number>;
  tables: Map<SectionName, Table>;
}

const MAX_CHARACTERS = 5_000_000;
const MAX_LINE = 20_000;
const LIST_MARK = /^\s*(?:[-*+]|\d+[.)])\s+/;
/** `**Label:** value`, `**Label**: value` or `Label: value`. */
const LABELLED = /^([*_]{0,3}[\p{L} -]{1,40}[*_]{0,3} ?:(?:[*_]{1,3}(?=\s|$))?)(.*)$/su;

const byLabel = <Name extends string>(labels: [Name, string][]): Map<string, Name> =>
  new Map(labels.map(([name, label]) => [normalized(label), name]));
const FIELD_NAMES = byLabel(Object.entries(FIELDS) as [FieldName, string][]);
const COLUMN_NAMES = byLabel(Object.entries(COLUMNS) as [Column, string][]);
const SECTION_NAMES = byLabel(
  Object.entries(SECTIONS).map(([name, { title }]): [SectionName, string] => [name as SectionName, title]),
);

export function rowsOf({ tables }: Card, section: SectionName): readonly Row[] {
  return tables.get(section)?.rows ?? [];
}

/** Throws a `UserError` with the line for whatever could be read in two ways. */
export function readCard(file: string, text: string): Card {
  return new CardReader(file, text).read();
}

/** The label of a field's line, with its list mark and emphasis, and what follows it. */
export function splitField(line: string): { name: FieldName; label: string; value: string } | undefined {
  const mark = LIST_MARK.exec(line)?.[0] ?? /^\s*/.exec(line)![0];
  const [, label = '', value = ''] = LABELLED.exec(line.slice(mark.length)) ?? [];
  const name = FIELD_NAMES.get(normalized(label));
  return name && { name, label: mark + label, value };
}

class CardReader {
  private readonly card: Card;
  /** The headings above the block that is being read, outermost first. */
  private path: { level: number; title: string }[] = [];
  private readonly fieldsInIntent = new Set<FieldName>();
  private readonly marks: ReadonlySet<string>;

  constructor(file: string, text: string) {
    const byteOrderMark = text.startsWith('\ufeff') ? '\ufeff' : '';
    const lines = text.slice(byteOrderMark.length).split(/\r\n?|\n/);
    const lineEnd = text.includes('\r\n') ? '\r\n' : '\n';
    this.card = { file, lines, byteOrderMark, lineEnd, fields: new Map(), headings: new Map(), tables: new Map() };
    if (text.length > MAX_CHARACTERS) this.fail(1, 'it is too large to be a card');
    this.marks = new Set(lines.flatMap(marksIn));
  }

  read(): Card {
    const { lines, fields, tables, headings } = this.card;
    lines.forEach((line, index) => {
      if (/^(<{7}|>{7})( |$)/.test(line)) this.fail(index + 1, 'it holds the markers of a merge conflict');
      if (line.length > MAX_LINE) this.fail(index + 1, `the line is longer than ${MAX_LINE} characters`);
    });
    const tokens = new MarkdownIt({ html: true }).disable('inline').parse(lines.join('\n'), {});
    tokens.forEach(({ type, tag, map, level }, index) => {
      if (!map) return;
      if (type === 'heading_open' && !level)
        this.readHeading(Number(tag.slice(1)), tokens[index + 1]!.content, map[0] + 1);
      else if (type === 'table_open') this.readTable(map[0], map[1]);
      else if (type === 'paragraph_open') this.readParagraph(map[0], map[1]);
    });

    const format = fields.get('format');
    if (!format)
      this.fail(1, `it has no line "${FIELDS.format}: ${FORMAT_VERSION}", so it may not be a blast-radius card`);
    const version = valueOf(format.value);
    if (Number.parseFloat(version) !== FORMAT_VERSION) {
      this.fail(
        format.line,
        `its format is "${version}", and this version of Blast Radius reads format ${FORMAT_VERSION}`,
      );
    }
    if (!tables.has('symbols'))
      this.fail(headings.get('symbols') ?? 1, `it has no table under a heading "${SECTIONS.symbols.title}"`);
    return this.card;
  }

  private readHeading(level: number, content: string, line: number): void {
    const title = normalized(content).replace(/^[^\p{L}]+|\s*\(\d+\)$/gu, '');
    this.path = [...this.path.filter((outer) => outer.level < level), { level, title }];
    const section = SECTION_NAMES.get(title);
    if (section && !this.card.headings.has(section)) this.card.headings.set(section, line);
  }

  private section(): SectionName | undefined {
    return this.path.map(({ title }) => SECTION_NAMES.get(title)).findLast(Boolean);
  }

  private readParagraph(start: number, end: number): void {
    const { lines, fields } = this.card;
    const section = this.section();
    const isIntent = this.path.at(-1)?.title === 'intent';
    for (let index = start; index < end; index++) {
      if (section && /^\s*\|.*\|/.test(lines[index]!)) {
        this.fail(
          index + 1,
          'this row is in no table. Look for a blank line above it, or a header without its row of dashes',
        );
      }
      const field = splitField(lines[index]!);
      if (!field) continue;
      const known = fields.get(field.name);
      if (known && isIntent && this.fieldsInIntent.has(field.name)) {
        this.fail(index + 1, `"${FIELDS[field.name]}" is given twice, here and on line ${known.line}`);
      }
      // A section of the author's own may use the same words.
      if (known && !isIntent) continue;
      if (isIntent) this.fieldsInIntent.add(field.name);
      fields.set(field.name, {
        line: index + 1,
        value: withoutComments([field.value, ...this.continuation(index)].join('\n')),
      });
    }
  }

  /** The further lines of a field: the rest of its paragraph, and whatever is indented below it. */
  private continuation(index: number): string[] {
    const { lines } = this.card;
    const indentOf = (line: string): number => line.search(/\S/);
    let end = index + 1;
    for (; end < lines.length; end++) {
      const line = lines[end]!;
      if (!line.trim()) continue;
      const runsOn = lines[end - 1]!.trim() && !LIST_MARK.test(line) && !/^\s*(#|\||---|<\/)/.test(line);
      if (splitField(line) || (indentOf(line) <= indentOf(lines[index]!) && !runsOn)) break;
    }
    return lines.slice(index + 1, end).map((line) => line.trim());
  }

  private readTable(start: number, end: number): void {
    const { lines, tables } = this.card;
    const section = this.section();
    if (!section) return;
    const { title, columns: wanted } = SECTIONS[section];
    const isWanted = (column?: Column): boolean => (wanted as readonly (Column | undefined)[]).includes(column);
    const columns = splitRow(lines[start]!)
      .map((cell) => COLUMN_NAMES.get(normalized(cell)))
      .map((column) => (isWanted(column) ? column : undefined));
    if (!columns.includes(wanted[0]) && columns.filter(Boolean).length < 2) return;
    const missing = wanted.find((column) => !columns.includes(column) && !OPTIONAL_COLUMNS.includes(column));
    if (missing) this.fail(start + 1, `the table under "${title}" has no column "${COLUMNS[missing]}"`);
    const twice = columns.find((column, index) => column && columns.indexOf(column) < index);
    if (twice) this.fail(start + 1, `the table under "${title}" has two columns "${COLUMNS[twice]}"`);
    if (tables.has(section)) this.fail(start + 1, `this is a second table of "${title}". Join the two`);

    const table: Table = { columns, rows: [], firstLine: start + 1, lastLine: start + 2 };
    for (let line = start + 3; line <= end; line++) {
      const text = lines[line - 1]!;
      // Markdown takes a note right below a table for a row.
      if (!text.includes('|')) continue;
      const cells = splitRow(text);
      if (cells.slice(columns.length).some(Boolean)) {
        this.fail(
          line,
          `the row has ${cells.length} cells and the header ${columns.length}. In a cell, write | as \\|`,
        );
      }
      table.lastLine = line;
      if (!cells.some(Boolean)) continue;
      const row = new Row(
        line,
        attachSeals(
          columns.map((_, index) => cells[index] ?? ''),
          columns,
          this.marks,
        ),
        columns,
      );
      const key = row.get(wanted[0]);
      if (wanted[0] === 'site' && !placeOf(key)) this.fail(line, `the site "${key}" is not of the form path:line`);
      if (!valueOf(key)) this.fail(line, `the row has nothing under "${COLUMNS[wanted[0]]}"`);
      table.rows.push(row);
    }
    tables.set(section, table);
  }

  private fail(line: number, cause: string): never {
    throw new UserError(`${this.card.file}:${line}: the card cannot be read: ${cause}.`);
  }
}
