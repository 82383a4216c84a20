// The table of a packed file's rows.
import type { SymbolId } from '../model';
import { CHANNELS, ROW_ROLES, type Channel, type JoinRow, type Row, type RowRole } from '../rows';
import { TEST_CODE } from './bits';
import { Header, ROW_WORDS, SYMBOL_WORDS } from './layout';
import type { PackedFile } from './packed-file';

const enum Column {
  /** The role in the low byte, then `IS_STATIC`, and the channel from `CHANNEL_SHIFT` up. */
  Bits,
  From,
  /** These two are positions among the file's ids. */
  Owner,
  Target,
  /** These two are positions among the file's keys. */
  Key,
  TargetKey,
  Line,
  Column,
}
const ROLE_MASK = 0xff;
const IS_STATIC = 1 << 8;
const CHANNEL_SHIFT = 16;

type Numbered = (text: string) => number;

/** The words of the table, channel after channel. */
export function packRows(rows: readonly Row[], numberOfId: Numbered, numberOfKey: Numbered): number[] {
  const words: number[] = [];
  CHANNELS.forEach((channel, channelNumber) => {
    for (const row of rows) {
      if (row.channel !== channel) continue;
      words.push(
        ROW_ROLES.indexOf(row.role) | (row.isStatic ? IS_STATIC : 0) | (channelNumber << CHANNEL_SHIFT),
        row.from,
        numberOfId(row.owner),
        row.target ? numberOfId(row.target) : -1,
        numberOfKey(row.key),
        numberOfKey(row.targetKey),
        row.line,
        row.column,
      );
    }
  });
  return words;
}

/** The rows that a file has in one channel, read in place. Positions count from the channel's first row. */
export class PackedRows {
  readonly count: number = 0;
  private readonly start: number;

  constructor(
    private readonly file: PackedFile,
    private readonly channel: Channel,
  ) {
    const { words, layout } = file;
    const wanted = CHANNELS.indexOf(channel);
    const end = layout.rows + words[Header.Rows]! * ROW_WORDS;
    let at = layout.rows;
    while (at < end && words[at]! >> CHANNEL_SHIFT < wanted) at += ROW_WORDS;
    this.start = at;
    for (; at < end && words[at]! >> CHANNEL_SHIFT === wanted; at += ROW_WORDS) this.count++;
  }

  roleAt(position: number): RowRole {
    return ROW_ROLES[this.cell(position, Column.Bits) & ROLE_MASK]!;
  }

  fromAt(position: number): SymbolId {
    return this.file.idAt(this.cell(position, Column.From));
  }

  ownerAt(position: number): SymbolId {
    return this.file.idAt(this.cell(position, Column.Owner));
  }

  /** Two rows of a file have the same number if they have the same key. */
  keyNumberAt(position: number): number {
    return this.cell(position, Column.Key);
  }

  keyAt(position: number): string {
    return this.file.rowKeyAt(this.cell(position, Column.Key));
  }

  targetKeyAt(position: number): string {
    return this.file.rowKeyAt(this.cell(position, Column.TargetKey));
  }

  isInTestAt(position: number): boolean {
    const { words, layout } = this.file;
    return (words[layout.symbols + this.cell(position, Column.From) * SYMBOL_WORDS]! & TEST_CODE) !== 0;
  }

  /** The second word that `writeKey` writes for the owner's id. */
  ownerHashAt(position: number): number {
    const { words, layout } = this.file;
    return words[layout.keys + this.cell(position, Column.Owner) * 2 + 1]!;
  }

  /** Line, column, line, column, ... in source order. Rows may share a site, as when a call can run several functions. */
  sitesAt(positions: readonly number[]): number[] {
    if (positions.length === 1) return this.siteAt(positions[0]!);
    const sites = positions.map((position) => this.siteAt(position)).sort((a, b) => a[0] - b[0] || a[1] - b[1]);
    return sites.filter((site, index) => String(site) !== String(sites[index - 1])).flat();
  }

  joinRowAt(position: number): JoinRow {
    const { file } = this;
    const target = this.cell(position, Column.Target);
    return {
      channel: this.channel,
      role: this.roleAt(position),
      from: this.fromAt(position),
      file: file.path,
      owner: this.ownerAt(position),
      key: this.keyAt(position),
      target: target < 0 ? '' : file.idAt(target),
      targetKey: this.targetKeyAt(position),
      isStatic: (this.cell(position, Column.Bits) & IS_STATIC) !== 0,
      isInTest: this.isInTestAt(position),
      position,
    };
  }

  /** Decodes the rows as they were passed to `packRows`. */
  toRows(): Row[] {
    return Array.from({ length: this.count }, (_, position) => {
      const { channel, role, owner, key, target, targetKey, isStatic } = this.joinRowAt(position);
      const [line, column] = this.siteAt(position);
      const from = this.cell(position, Column.From);
      return { channel, role, from, owner, key, target, targetKey, isStatic, line, column };
    });
  }

  private siteAt(position: number): [line: number, column: number] {
    return [this.cell(position, Column.Line), this.cell(position, Column.Column)];
  }

  private cell(position: number, column: Column): number {
    return this.file.words[this.start + position * ROW_WORDS + column]!;
  }
}
