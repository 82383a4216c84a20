import { INERT, type Argument, type FlowFunction, type Operation, type Value } from '../ir';
import {
  ABSENT,
  CALL_FORMS,
  CONDITION_SHIFT,
  KIND_BITS,
  KIND_CODES,
  KINDS,
  SECTIONS,
  WIDTH,
  type Header,
  type Sections,
} from './layout';

const NONE: readonly never[] = [];
const present = (number: number): number | undefined => (number === ABSENT ? undefined : number);

/** Reads the bytes that `pack` made. An operation is decoded on first use, and is the same object from then on. */
export class PackedIr {
  readonly functions: readonly FlowFunction[];
  readonly errors: readonly number[];
  readonly owners: Int32Array;
  readonly lineStarts: readonly number[];
  readonly byteLength: number;
  /** The `when` of the operations that have been decoded and have one. It is kept apart, as most languages have none. */
  readonly conditions = new Map<Operation, number>();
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

  /** The reads, loads, stores, patches and bases of the name at an offset. */
  operationsAt(at: number): Operation[] {
    const { byOffset, operations } = this.sections;
    let low = 0;
    for (let high = byOffset.length; low < high;) {
      const middle = (low + high) >> 1;
      if (operations[byOffset[middle]! * WIDTH + 1]! < at) low = middle + 1;
      else high = middle;
    }
    const found: Operation[] = [];
    for (; low < byOffset.length && operations[byOffset[low]! * WIDTH + 1] === at; low++)
      found.push(this.operation(byOffset[low]!));
    return found;
  }

  /** The operations of these kinds, in the order in which they were lowered. `admits` filters them before decoding. */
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
    if (count === 1) return [this.operation(table[start]!)];
    const found: Operation[] = [];
    for (let i = 0; i < count; i++) found.push(this.operation(table[start + i]!));
    return found;
  }

  private operation(index: number): Operation {
    const known = this.operations[index];
    if (known) return known;
    const operation = (this.operations[index] = this.unpack(index * WIDTH));
    const when = this.sections.operations[index * WIDTH]! >> CONDITION_SHIFT;
    if (when) this.conditions.set(operation, when);
    return operation;
  }

  private string(index: number): string | undefined {
    return index === ABSENT ? undefined : this.strings[index];
  }

  private unpack(row: number): Operation {
    const { operations, lists } = this.sections;
    const kind = KINDS[operations[row]! & ((1 << KIND_BITS) - 1)]!;
    const flags = (operations[row]! & ((1 << CONDITION_SHIFT) - 1)) >> KIND_BITS;
    const at = operations[row + 1]!;
    const from = operations[row + 2]!;
    const to = operations[row + 3]!;
    const name = this.string(operations[row + 4]!)!;
    const more = operations[row + 5]!;
    const isFlagged = flags & 1 ? true : undefined;
    switch (kind) {
      case 'copy':
        return { kind, from, to, name, at: present(at), isIntoCell: isFlagged };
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
          isStatus: flags & 4 ? true : undefined,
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
      case 'rethrow':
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
      case 'typed':
        return { kind, at, to };
      case 'literal':
        return { kind, to };
      default:
        return { kind, at, from, to };
    }
  }
}
