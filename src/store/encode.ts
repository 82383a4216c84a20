import { MAX_INTEGER, Special, Tag, TAG_BITS, type Header } from './tokens';

/** A list of keys, as a node in a trie of all that were met. */
class Shape {
  private readonly extensions = new Map<string, Shape>();
  private lastKey: string | undefined;
  private lastExtension: Shape | undefined;
  /** Its index among the shapes of the encoding with the serial number `usedIn`. */
  index = 0;
  usedIn = 0;

  constructor(readonly keys: readonly string[]) {}

  with(key: string): Shape {
    if (key === this.lastKey) return this.lastExtension!;
    let shape = this.extensions.get(key);
    if (!shape) this.extensions.set(key, (shape = new Shape([...this.keys, key])));
    this.lastKey = key;
    return (this.lastExtension = shape);
  }
}

const NO_KEYS = new Shape([]);
let encodings = 0;
let scratch = new Uint8Array(1 << 16);

class Encoder {
  private readonly serial = ++encodings;
  private readonly containers: object[] = [];
  private readonly indices = new Map<object, number>();
  private readonly strings = new Map<string, number>();
  private readonly shapes: string[] = [];
  private length = 0;

  constructor(private readonly keepsIdentity: boolean) {}

  encode(root: unknown): Uint8Array {
    this.value(root);
    for (let i = 0; i < this.containers.length; i++) this.contents(this.containers[i]!);

    const header = JSON.stringify([this.shapes, [...this.strings.keys()]] satisfies Header);
    const tokensAt = 4 + Buffer.byteLength(header);
    // Not from Node's shared pool, so that it can be handed to another thread.
    const bytes = Buffer.allocUnsafeSlow(tokensAt + this.length);
    bytes.writeUInt32LE(tokensAt);
    bytes.write(header, 4);
    bytes.set(scratch.subarray(0, this.length), tokensAt);
    return bytes;
  }

  private contents(container: object): void {
    if (Array.isArray(container)) {
      for (let i = 0; i < container.length; i++) this.value(container[i]);
    } else if (container instanceof Map) {
      this.value(container.size);
      for (const [key, value] of container) {
        this.value(key);
        this.value(value);
      }
    } else if (container instanceof Set) {
      this.value(container.size);
      for (const value of container) this.value(value);
    } else {
      for (const key in container) this.value((container as Record<string, unknown>)[key]);
    }
  }

  private value(value: unknown): void {
    if (value === undefined) this.token(Tag.Special, Special.Undefined);
    else if (typeof value === 'string') this.token(Tag.String, this.indexOfString(value));
    else if (typeof value === 'number') this.number(value);
    else if (typeof value === 'boolean') this.token(Tag.Special, value ? Special.True : Special.False);
    else if (value === null) this.token(Tag.Special, Special.Null);
    else if (typeof value === 'object') this.container(value);
    else throw new TypeError(`A ${typeof value} is not plain data.`);
  }

  private number(value: number): void {
    if ((value & (MAX_INTEGER - 1)) === value) this.token(Tag.Integer, value);
    else this.token(Tag.Number, this.indexOfString(String(value)));
  }

  private container(value: object): void {
    const isArray = Array.isArray(value);
    if (isArray && !value.length) return this.token(Tag.Special, Special.EmptyArray);
    if (this.keepsIdentity) {
      const index = this.indices.get(value);
      if (index !== undefined) return this.token(Tag.Reference, index);
      this.indices.set(value, this.containers.length);
    }
    this.containers.push(value);
    if (isArray) this.token(Tag.Array, value.length);
    else if (value instanceof Map) this.token(Tag.Special, Special.Map);
    else if (value instanceof Set) this.token(Tag.Special, Special.Set);
    else this.token(Tag.Object, this.indexOfShape(value));
  }

  private indexOfShape(value: object): number {
    let shape = NO_KEYS;
    for (const key in value) shape = shape.with(key);
    if (shape.usedIn !== this.serial) {
      shape.usedIn = this.serial;
      shape.index = this.shapes.push(JSON.stringify(shape.keys)) - 1;
    }
    return shape.index;
  }

  private indexOfString(text: string): number {
    let index = this.strings.get(text);
    if (index === undefined) this.strings.set(text, (index = this.strings.size));
    return index;
  }

  private token(tag: number, payload: number): void {
    if (this.length + 5 > scratch.length) {
      const larger = new Uint8Array(scratch.length * 2);
      larger.set(scratch);
      scratch = larger;
    }
    let rest = (payload << TAG_BITS) | tag;
    for (; rest > 0x7f; rest >>>= 7) scratch[this.length++] = rest | 0x80;
    scratch[this.length++] = rest;
  }
}

/**
 * Encodes plain objects, arrays, maps, sets and primitives, with their cycles and sharing, at any depth.
 * Objects are records: each distinct list of keys costs a generated function, so dictionaries belong in maps.
 */
export function encode(value: unknown): Uint8Array {
  return new Encoder(true).encode(value);
}

/** Faster, for data without cycles. What was shared is copied. */
export function encodeTree(value: unknown): Uint8Array {
  return new Encoder(false).encode(value);
}
