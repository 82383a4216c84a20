// A lowered file as bytes: numbers in one array, with the indexes that a search needs already made. It is packed in a
// parser thread, and crosses threads and goes to disk as it is. Reading it costs only what a search looks at.
import { INERT, type Argument, type Call, type FlowFile, type FlowFunction, type Operation, type Value } from './form';

const KINDS = [
  ...['copy', 'name', 'load', 'store', 'call', 'derive', 'spread', 'return', 'absorb', 'throw', 'catch', 'await'],
  ...['import', 'define', 'text', 'function', 'class', 'literal'],
] as const satisfies readonly Operation['kind'][];
const KIND_CODES = new Map(KINDS.map((kind, code) => [kind, code]));
const CALL_FORMS = [
  undefined,
  'new',
  'super',
  'decorator',
  'protocol',
  'eval',
  'patch',
] as const satisfies Call['form'][];

/** An operation is this many numbers: its kind and flags, `at`, `from`, `to`, its name, and one that varies. */
const WIDTH = 6;
const KIND_BITS = 5;
const ABSENT = -2;

/** The arrays, in the order in which they follow each other. */
const SECTIONS = ['operations', 'lists', 'owners', 'users', 'makers', 'stores', 'placed'] as const;
type Sections<T> = Record<(typeof SECTIONS)[number], T>;

interface Header {
  lengths: number[];
  strings: string[];
  functions: FlowFunction[];
  lineStarts: number[];
  errors: readonly number[];
}

/** Operations by value: where each value's run starts, where the last ends, and then the runs. */
function indexByValue({ operations, owners }: FlowFile, valuesOf: (operation: Operation) => Value[]): Int32Array {
  const pairs: number[] = [];
  const last = new Int32Array(owners.length).fill(-1);
  operations.forEach((operation, index) => {
    for (const value of valuesOf(operation)) {
      if (value === INERT || last[value] === index) continue;
      last[value] = index;
      pairs.push(value, index);
    }
  });
  const table = new Int32Array(owners.length + 1 + pairs.length / 2);
  for (let i = 0; i < pairs.length; i += 2) table[pairs[i]!]!++;
  for (let value = 0, end = owners.length + 1; value <= owners.length; value++) table[value] = end += table[value]!;
  for (let i = pairs.length - 2; i >= 0; i -= 2) table[--table[pairs[i]!]!] = pairs[i + 1]!;
  return table;
}

function inputsOf(operation: Operation): Value[] {
  if (operation.kind === 'call')
    return [operation.callee, operation.receiver, ...operation.args.map(({ value }) => value)];
  return 'from' in operation ? [operation.from] : [];
}

function isPlaced(operation: Operation): boolean {
  const { kind } = operation;
  return kind === 'name' || kind === 'load' || kind === 'store' || (kind === 'call' && operation.form === 'patch');
}

class Writer {
  readonly strings = new Map<string, number>();
  readonly operations: number[] = [];
  readonly lists: number[] = [];

  add(operation: Operation): void {
    const code = KIND_CODES.get(operation.kind)!;
    const row = (flags: number, at: number, from: number, to: number, name?: string, more = 0): void =>
      void this.operations.push(code | (flags << KIND_BITS), at, from, to, this.string(name), more);
    const o = operation;
    switch (o.kind) {
      case 'copy':
        return row(0, o.at ?? ABSENT, o.from, o.to, o.name);
      case 'name':
        return row((o.isOuter ? 1 : 0) | (o.isFree ? 2 : 0), o.at, INERT, o.to, o.name);
      case 'load':
        return row(
          (o.isCallee ? 1 : 0) | (o.isAttribute ? 2 : 0),
          o.at,
          o.from,
          o.to,
          o.name,
          this.list([o.handler, o.key ?? ABSENT]),
        );
      case 'store':
        return row(o.isFresh ? 1 : 0, o.at, o.from, o.object, o.name, o.key ?? ABSENT);
      case 'call': {
        const list = this.list([o.receiver, o.handler, o.args.length]);
        for (const { value, label } of o.args) this.lists.push(value, this.string(label));
        return row(CALL_FORMS.indexOf(o.form), o.at, o.callee, o.to, o.name, list);
      }
      case 'throw':
      case 'catch':
        return row(
          0,
          o.at,
          o.from,
          o.to,
          undefined,
          this.list([o.names.length, ...o.names.map((n) => this.string(n))]),
        );
      case 'await':
        return row(0, ABSENT, o.from, o.to, undefined, o.handler);
      case 'import':
      case 'class':
        return row(0, o.at, INERT, o.to, o.name);
      case 'define':
        return row(0, o.at, o.from, INERT, o.name);
      case 'text':
        return row(0, ABSENT, INERT, o.to, o.text);
      case 'function':
        return row(0, ABSENT, INERT, o.to, undefined, o.index);
      case 'literal':
        return row(0, ABSENT, INERT, o.to);
      default:
        return row(0, o.at, o.from, o.to);
    }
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
  const writer = new Writer();
  const placed: number[] = [];
  file.operations.forEach((operation, index) => {
    writer.add(operation);
    if (isPlaced(operation)) placed.push(index);
  });
  const { operations, lists } = writer;
  const sections: Sections<ArrayLike<number>> = {
    operations,
    lists,
    owners: file.owners,
    users: indexByValue(file, inputsOf),
    makers: indexByValue(file, (operation) => ('to' in operation ? [operation.to] : [])),
    stores: indexByValue(file, (operation) => (operation.kind === 'store' ? [operation.object] : [])),
    placed: placed.sort((a, b) => operations[a * WIDTH + 1]! - operations[b * WIDTH + 1]! || a - b),
  };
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

const NONE: readonly never[] = [];
const present = (number: number): number | undefined => (number === ABSENT ? undefined : number);

/** Reads what `pack` made. An operation becomes an object when it is first asked for, and stays that one object. */
export class Form {
  readonly functions: readonly FlowFunction[];
  readonly errors: readonly number[];
  readonly owners: Int32Array;
  readonly lineStarts: readonly number[];
  readonly byteLength: number;
  private readonly strings: readonly string[];
  private readonly sections: Sections<Int32Array>;
  private readonly operations: (Operation | undefined)[];
  private readonly users: (readonly Operation[] | undefined)[];
  private readonly makers: (readonly Operation[] | undefined)[];

  constructor(given: Uint8Array) {
    const bytes = given.byteOffset % 4 ? new Uint8Array(given) : given;
    const numbers = new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length >> 2);
    const header = JSON.parse(new TextDecoder().decode(bytes.subarray(numbers[0]! * 4))) as Header;
    let offset = 1;
    const arrays = SECTIONS.map((name, index) => [name, numbers.subarray(offset, (offset += header.lengths[index]!))]);
    this.sections = Object.fromEntries(arrays) as Sections<Int32Array>;
    this.functions = header.functions;
    this.errors = header.errors;
    this.strings = header.strings;
    this.owners = this.sections.owners;
    this.lineStarts = header.lineStarts;
    this.byteLength = bytes.length;
    this.operations = new Array<undefined>(this.sections.operations.length / WIDTH).fill(undefined);
    this.users = new Array<undefined>(this.owners.length).fill(undefined);
    this.makers = this.users.slice();
  }

  usersOf(value: Value): readonly Operation[] {
    return value === INERT ? NONE : (this.users[value] ??= this.listed(this.sections.users, value));
  }

  makersOf(value: Value): readonly Operation[] {
    return value === INERT ? NONE : (this.makers[value] ??= this.listed(this.sections.makers, value));
  }

  storesInto(value: Value): readonly Operation[] {
    return value === INERT ? NONE : this.listed(this.sections.stores, value);
  }

  /** The reads, loads, stores and patches of the name at an offset. */
  operationsAt(at: number): Operation[] {
    const { placed, operations } = this.sections;
    let low = 0;
    for (let high = placed.length; low < high;) {
      const middle = (low + high) >> 1;
      if (operations[placed[middle]! * WIDTH + 1]! < at) low = middle + 1;
      else high = middle;
    }
    const found: Operation[] = [];
    for (; low < placed.length && operations[placed[low]! * WIDTH + 1] === at; low++)
      found.push(this.operation(placed[low]!));
    return found;
  }

  /** In the order in which they were lowered. `admits` is asked before an object is made. */
  select<Kind extends Operation['kind']>(
    kinds: readonly Kind[],
    admits?: (kind: Kind, name: string, at: number) => boolean,
  ): (Operation & { kind: Kind })[] {
    const { operations } = this.sections;
    const wanted = kinds.reduce((mask, kind) => mask | (1 << KIND_CODES.get(kind)!), 0);
    const found: Operation[] = [];
    for (let row = 0; row < operations.length; row += WIDTH) {
      const code = operations[row]! & ((1 << KIND_BITS) - 1);
      if (!(wanted & (1 << code))) continue;
      if (!admits || admits(KINDS[code] as Kind, this.string(operations[row + 4]!) ?? '', operations[row + 1]!))
        found.push(this.operation(row / WIDTH));
    }
    return found as (Operation & { kind: Kind })[];
  }

  private listed(table: Int32Array, value: Value): readonly Operation[] {
    const start = table[value]!;
    const count = table[value + 1]! - start;
    if (!count) return NONE;
    const found = new Array<Operation>(count);
    for (let i = 0; i < count; i++) found[i] = this.operation(table[start + i]!);
    return found;
  }

  private operation(index: number): Operation {
    return (this.operations[index] ??= this.unpack(index * WIDTH));
  }

  private string(index: number): string | undefined {
    return index === ABSENT ? undefined : this.strings[index];
  }

  private unpack(row: number): Operation {
    const { operations, lists } = this.sections;
    const kind = KINDS[operations[row]! & ((1 << KIND_BITS) - 1)]!;
    const flags = operations[row]! >> KIND_BITS;
    const at = operations[row + 1]!;
    const from = operations[row + 2]!;
    const to = operations[row + 3]!;
    const name = this.string(operations[row + 4]!)!;
    const more = operations[row + 5]!;
    const isFlagged = flags & 1 ? true : undefined;
    switch (kind) {
      case 'copy':
        return { kind, from, to, name, at: present(at) };
      case 'name':
        return { kind, at, to, name, isOuter: isFlagged, isFree: flags & 2 ? true : undefined };
      case 'load':
        return {
          kind,
          at,
          from,
          to,
          name,
          handler: lists[more]!,
          key: present(lists[more + 1]!),
          isCallee: isFlagged,
          isAttribute: flags & 2 ? true : undefined,
        };
      case 'store':
        return { kind, at, from, object: to, name, key: present(more), isFresh: isFlagged };
      case 'call': {
        const args: Argument[] = [];
        for (let i = more + 3, left = lists[more + 2]!; left--; i += 2)
          args.push({ value: lists[i]!, label: this.string(lists[i + 1]!) });
        const form = CALL_FORMS[flags];
        return { kind, at, name, callee: from, receiver: lists[more]!, args, to, handler: lists[more + 1]!, form };
      }
      case 'throw':
      case 'catch': {
        const names = Array.from(lists.subarray(more + 1, more + 1 + lists[more]!), (each) => this.strings[each]!);
        return { kind, at, from, to, names };
      }
      case 'await':
        return { kind, from, to, handler: more };
      case 'import':
      case 'class':
        return { kind, at, to, name };
      case 'define':
        return { kind, at, from, name };
      case 'text':
        return { kind, to, text: name };
      case 'function':
        return { kind, to, index: more };
      case 'literal':
        return { kind, to };
      default:
        return { kind, at, from, to };
    }
  }
}
