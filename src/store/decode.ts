import { Special, Tag, TAG_BITS, TAG_MASK, type Header } from './tokens';

interface Builder {
  create(): object;
  fill(container: never, next: () => unknown): void;
}

const ARRAY: Builder = {
  create: () => [],
  fill(array: unknown[]) {
    for (let i = 0; i < array.length; i++) array[i] = next();
  },
};
const MAP: Builder = {
  create: () => new Map(),
  fill(map: Map<unknown, unknown>) {
    for (let left = next() as number; left > 0; left--) map.set(next(), next());
  },
};
const SET: Builder = {
  create: () => new Set(),
  fill(set: Set<unknown>) {
    for (let left = next() as number; left > 0; left--) set.add(next());
  },
};

const buildersByShape = new Map<string, Builder>();

/** Generated code gives each shape one hidden class with its fields inline, as a literal in the source would. */
function builderFor(shape: string): Builder {
  let builder = buildersByShape.get(shape);
  if (!builder) {
    const keys = (JSON.parse(shape) as unknown[]).map((key) => JSON.stringify(String(key)));
    if (keys.includes('"__proto__"')) throw new TypeError('A record cannot have the key __proto__.');
    builder = {
      create: new Function(`return {${keys.map((key) => `${key}: undefined`).join()}}`),
      fill: new Function('o', 'next', keys.map((key) => `o[${key}] = next();`).join('')),
    } as Builder;
    buildersByShape.set(shape, builder);
  }
  return builder;
}

// The state of the one decoding in progress. Closures made anew for each would undo the optimiser's work.
const NO_BYTES: Uint8Array = Buffer.alloc(0);
const state = {
  bytes: NO_BYTES,
  position: 0,
  strings: [] as string[],
  shapes: [] as Builder[],
  containers: [] as object[],
  builders: [] as Builder[],
};

function announce(builder: Builder, container: object): object {
  state.builders.push(builder);
  state.containers.push(container);
  return container;
}

function next(): unknown {
  const { bytes } = state;
  let byte = bytes[state.position++]!;
  let token = byte & 0x7f;
  for (let shift = 7; byte > 0x7f; shift += 7) {
    byte = bytes[state.position++]!;
    token |= (byte & 0x7f) << shift;
  }
  const payload = token >> TAG_BITS;
  switch (token & TAG_MASK) {
    case Tag.Integer:
      return payload;
    case Tag.String:
      return state.strings[payload];
    case Tag.Reference:
      return state.containers[payload];
    case Tag.Object: {
      const builder = state.shapes[payload]!;
      return announce(builder, builder.create());
    }
    case Tag.Array:
      return announce(ARRAY, new Array(payload));
    case Tag.Number:
      return Number(state.strings[payload]);
    default:
      return payload === Special.Undefined ? undefined : special(payload);
  }
}

function special(which: number): unknown {
  switch (which) {
    case Special.EmptyArray:
      return ARRAY.create();
    case Special.Map:
      return announce(MAP, MAP.create());
    case Special.Set:
      return announce(SET, SET.create());
    case Special.Null:
      return null;
    default:
      return which === Special.True;
  }
}

/** The inverse of `encode` and `encodeTree`. The bytes are trusted: the cache checks its sum before this. */
export function decode<T>(encoded: Uint8Array): T {
  const bytes = Buffer.from(encoded.buffer, encoded.byteOffset, encoded.length);
  const tokensAt = bytes.readUInt32LE();
  const [shapes, strings] = JSON.parse(bytes.toString('utf8', 4, tokensAt)) as Header;
  const containers: object[] = (state.containers = []);
  const builders: Builder[] = (state.builders = []);
  state.bytes = bytes;
  state.position = tokensAt;
  state.strings = strings;
  state.shapes = shapes.map(builderFor);

  const root = next();
  for (let i = 0; i < containers.length; i++) builders[i]!.fill(containers[i] as never, next);
  state.bytes = NO_BYTES;
  state.containers = [];
  return root as T;
}
