/**
 * The encoded form of a value is a header (JSON: shapes and strings) and a stream of variable-length tokens.
 * Containers are written breadth first: a token announces one, and its contents follow those of the ones before it.
 * So neither side recurses, and a cycle is just a reference to something that has been announced.
 */
export const TAG_BITS = 3;
export const TAG_MASK = (1 << TAG_BITS) - 1;

/** The low bits of a token, which say what its other bits mean. */
export const Tag = {
  /** A `Special`. */
  Special: 0,
  /** The integer itself. */
  Integer: 1,
  /** An index into the strings. */
  String: 2,
  /** The index of a container that has been announced. */
  Reference: 3,
  /** An index into the shapes. */
  Object: 4,
  /** The length. */
  Array: 5,
  /** Any other number, as an index into the strings. */
  Number: 6,
} as const;

export const Special = { Undefined: 0, False: 1, True: 2, Null: 3, EmptyArray: 4, Map: 5, Set: 6 } as const;

export const MAX_INTEGER = 2 ** 27;

/** A shape is the JSON of an object's keys. */
export type Header = [shapes: string[], strings: string[]];
