/**
 * Reads a whole table straight from the pages of a SQLite file (https://www.sqlite.org/fileformat.html).
 * Starting sql.js would be a third of a warm query, so it is loaded only to write.
 */
export type Cell = string | Uint8Array | number | null;

const FILE_HEADER_BYTES = 100;
const INTERIOR_PAGE = 5;
const INTEGER_BYTES = [0, 1, 2, 3, 4, 6];

class Pages {
  private readonly size: number;
  /** Where the next variable-length integer is read. */
  private position = 0;

  constructor(private readonly file: Buffer) {
    const size = file.readUInt16BE(16);
    this.size = size === 1 ? 65536 : size;
  }

  /** The rows of the tree that starts at a page, in the order of their keys. */
  rows(page: number): Cell[][] {
    const start = this.startOf(page);
    const header = page === 1 ? FILE_HEADER_BYTES : start;
    const isInterior = this.file[header] === INTERIOR_PAGE;
    const pointers = header + (isInterior ? 12 : 8);
    const cells = Array.from(
      { length: this.file.readUInt16BE(header + 3) },
      (_, index) => start + this.file.readUInt16BE(pointers + 2 * index),
    );
    if (!isInterior) return cells.map((cell) => this.columns(this.payload(cell)));
    return [...cells, header + 8].flatMap((pointer) => this.rows(this.file.readUInt32BE(pointer)));
  }

  private startOf(page: number): number {
    return (page - 1) * this.size;
  }

  private varint(bytes: Buffer): number {
    for (let value = 0; ;) {
      const byte = bytes[this.position++]!;
      value = value * 128 + (byte & 0x7f);
      if (!(byte & 0x80)) return value;
    }
  }

  /** A copy, so that the rows do not keep the whole file in memory. */
  private payload(cell: number): Buffer {
    const { file, size } = this;
    this.position = cell;
    const payload = Buffer.allocUnsafe(this.varint(file));
    this.varint(file);

    const most = size - 35;
    const least = Math.floor(((size - 12) * 32) / 255) - 23;
    const fillsLastPage = least + ((payload.length - least) % (size - 4));
    const local = payload.length <= most ? payload.length : fillsLastPage <= most ? fillsLastPage : least;
    let copied = file.copy(payload, 0, this.position, this.position + local);
    for (let pointer = this.position + local; copied < payload.length;) {
      pointer = this.startOf(file.readUInt32BE(pointer));
      copied += file.copy(payload, copied, pointer + 4, pointer + size);
    }
    return payload;
  }

  private columns(record: Buffer): Cell[] {
    const columns: Cell[] = [];
    this.position = 0;
    const headerEnd = this.varint(record);
    for (let at = headerEnd; this.position < headerEnd;) {
      const type = this.varint(record);
      const length = type >= 12 ? Math.floor((type - 12) / 2) : (INTEGER_BYTES[type] ?? 0);
      if (type >= 12)
        columns.push(type % 2 ? record.toString('utf8', at, at + length) : record.subarray(at, at + length));
      else if (length) columns.push(record.readIntBE(at, length));
      else if (type === 6 || type === 7) throw new RangeError('Only text, blobs and small integers can be read.');
      else columns.push(type === 0 ? null : type - 8);
      at += length;
    }
    return columns;
  }
}

/** For a table with row ids. A column that is its `INTEGER PRIMARY KEY` reads as null. */
export function readTable(file: Buffer, table: string): Cell[][] {
  const pages = new Pages(file);
  const definition = pages.rows(1).find(([type, name]) => type === 'table' && name === table);
  if (!definition) throw new Error(`There is no table ${table}.`);
  return pages.rows(definition[3] as number);
}
