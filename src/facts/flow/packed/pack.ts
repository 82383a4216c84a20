import { INERT, type FlowFile, type Operation, type Value } from '../ir';
import {
  ABSENT,
  CALL_FORMS,
  CONDITION_SHIFT,
  KIND_BITS,
  KIND_CODES,
  SECTIONS,
  WIDTH,
  type Header,
  type Sections,
} from './layout';

/**
 * Builds an index from values to operations. It holds the start of each value's list, the end of the last, then the
 * lists.
 */
class IndexWriter {
  private readonly pairs: number[] = [];
  private readonly last: Int32Array;

  constructor(private readonly valueCount: number) {
    this.last = new Int32Array(valueCount).fill(-1);
  }

  add(value: Value, operation: number): void {
    if (value === INERT || this.last[value] === operation) return;
    this.last[value] = operation;
    this.pairs.push(value, operation);
  }

  finish(): Int32Array {
    const { pairs, valueCount } = this;
    const table = new Int32Array(valueCount + 1 + pairs.length / 2);
    for (let i = 0; i < pairs.length; i += 2) table[pairs[i]!]!++;
    for (let value = 0, end = valueCount + 1; value <= valueCount; value++) table[value] = end += table[value]!;
    for (let i = pairs.length - 2; i >= 0; i -= 2) table[--table[pairs[i]!]!] = pairs[i + 1]!;
    return table;
  }
}

const flagsOf = (first?: true, second?: true, third?: true): number =>
  (first ? 1 : 0) | (second ? 2 : 0) | (third ? 4 : 0);

class Writer {
  readonly strings = new Map<string, number>();
  private readonly operations: Int32Array;
  private readonly lists: number[] = [];
  private readonly users: IndexWriter;
  private readonly makers: IndexWriter;
  private readonly stores: IndexWriter;
  /** Each entry packs an offset and an operation's index in one number, so that they sort without a comparator. */
  private readonly byOffset: number[] = [];
  private count = 0;

  constructor(private readonly file: FlowFile) {
    this.operations = new Int32Array(file.operations.length * WIDTH);
    this.users = new IndexWriter(file.owners.length);
    this.makers = new IndexWriter(file.owners.length);
    this.stores = new IndexWriter(file.owners.length);
  }

  write(): Sections<ArrayLike<number>> {
    const { file, operations, lists } = this;
    for (const operation of file.operations) {
      this.add(operation);
      if ('when' in operation) operations[this.count * WIDTH]! |= (operation.when ?? 0) << CONDITION_SHIFT;
      this.count++;
    }
    const byOffset = new Float64Array(this.byOffset).sort().map((each) => each % file.operations.length);
    const [users, makers, stores] = [this.users.finish(), this.makers.finish(), this.stores.finish()];
    return { operations, lists, owners: file.owners, users, makers, stores, byOffset };
  }

  private add(o: Operation): void {
    const { kind } = o;
    switch (kind) {
      case 'copy':
        return this.row(kind, flagsOf(o.isIntoCell), o.at ?? ABSENT, o.from, o.to, o.name);
      case 'name':
        this.indexByOffset(o.at);
        return this.row(kind, flagsOf(o.isOuter, o.isFree), o.at, INERT, o.to, o.name);
      case 'load': {
        this.indexByOffset(o.at);
        const list = this.list([o.handler, o.key ?? ABSENT]);
        return this.row(kind, flagsOf(o.isCallee, o.isAttribute, o.isStatus), o.at, o.from, o.to, o.name, list);
      }
      case 'store':
        this.indexByOffset(o.at);
        return this.row(kind, flagsOf(o.isFresh), o.at, o.from, o.object, o.name, o.key ?? ABSENT);
      case 'call': {
        if (o.form === 'patch' || o.form === 'base') this.indexByOffset(o.at);
        const list = this.list([o.receiver, o.handler, o.args.length]);
        this.users.add(o.receiver, this.count);
        for (const { value, label } of o.args) {
          this.lists.push(value, this.string(label));
          this.users.add(value, this.count);
        }
        return this.row(kind, CALL_FORMS.indexOf(o.form), o.at, o.callee, o.to, o.name, list);
      }
      case 'throw':
      case 'rethrow':
      case 'catch': {
        const list = this.list([o.names.length, ...o.names.map((name) => this.string(name))]);
        return this.row(kind, 0, o.at, o.from, o.to, undefined, list);
      }
      case 'await':
        return this.row(kind, 0, ABSENT, o.from, o.to, undefined, o.handler);
      case 'import':
      case 'class':
        return this.row(kind, 0, o.at, INERT, o.to, o.name);
      case 'define':
        return this.row(kind, 0, o.at, o.from, INERT, o.name);
      case 'text':
        return this.row(kind, 0, ABSENT, INERT, o.to, o.text);
      case 'function':
        return this.row(kind, 0, ABSENT, INERT, o.to, undefined, o.index);
      case 'typed':
        return this.row(kind, 0, o.at, INERT, o.to);
      case 'literal':
        return this.row(kind, 0, ABSENT, INERT, o.to);
      default:
        return this.row(kind, 0, o.at, o.from, o.to);
    }
  }

  private row(
    kind: Operation['kind'],
    flags: number,
    at: number,
    from: Value,
    to: Value,
    name?: string,
    more = 0,
  ): void {
    const { operations, count } = this;
    const row = count * WIDTH;
    operations[row] = KIND_CODES.get(kind)! | (flags << KIND_BITS);
    operations[row + 1] = at;
    operations[row + 2] = from;
    operations[row + 3] = to;
    operations[row + 4] = this.string(name);
    operations[row + 5] = more;
    this.users.add(from, count);
    (kind === 'store' ? this.stores : this.makers).add(to, count);
  }

  private indexByOffset(at: number): void {
    this.byOffset.push(at * this.file.operations.length + this.count);
  }

  private list(numbers: readonly number[]): number {
    const start = this.lists.length;
    for (const number of numbers) this.lists.push(number);
    return start;
  }

  private string(text: string | undefined): number {
    if (text === undefined) return ABSENT;
    let index = this.strings.get(text);
    if (index === undefined) this.strings.set(text, (index = this.strings.size));
    return index;
  }
}

export function pack(file: FlowFile): Uint8Array {
  const writer = new Writer(file);
  const sections = writer.write();
  const lengths = SECTIONS.map((name) => sections[name].length);
  const { functions, lineStarts, errors } = file;
  const header: Header = { lengths, strings: [...writer.strings.keys()], functions, lineStarts, errors };
  const json = Buffer.from(JSON.stringify(header));
  // The count of numbers, the numbers, and the header.
  const count = lengths.reduce((sum, length) => sum + length, 1);
  const bytes = new Uint8Array(count * 4 + json.length);
  const numbers = new Int32Array(bytes.buffer, 0, count);
  numbers[0] = count;
  let offset = 1;
  for (const name of SECTIONS) {
    numbers.set(sections[name], offset);
    offset += sections[name].length;
  }
  bytes.set(json, count * 4);
  return bytes;
}
