// The binary layout of a file's IR: one array of integers, which includes the indexes that a search needs. The IR is
// packed in a parser thread, and crosses threads and goes to disk unchanged. Only what a search looks at is decoded.
import type { Call, FlowFunction, Operation } from '../ir';

export const KINDS = [
  ...['copy', 'name', 'load', 'store', 'call', 'derive', 'spread', 'return', 'absorb', 'throw', 'catch', 'await'],
  ...['import', 'define', 'text', 'function', 'class', 'literal', 'rethrow', 'overwrite', 'typed'],
] as const satisfies readonly Operation['kind'][];
export const KIND_CODES = new Map(KINDS.map((kind, code) => [kind, code]));
export const CALL_FORMS = [
  undefined,
  'new',
  'super',
  'decorator',
  'protocol',
  'eval',
  'patch',
  'base',
] as const satisfies Call['form'][];

/** An operation is this many numbers: its kind and flags, `at`, `from`, `to`, its name, and one that varies. */
export const WIDTH = 6;
export const KIND_BITS = 5;
/** The set of bindings for which an operation holds lies above its kind and three bits of flags. */
export const CONDITION_SHIFT = 8;
export const ABSENT = -2;

/** The arrays, in the order in which they follow each other. */
export const SECTIONS = ['operations', 'lists', 'owners', 'users', 'makers', 'stores', 'byOffset'] as const;
export type Sections<T> = Record<(typeof SECTIONS)[number], T>;

export interface Header {
  lengths: number[];
  strings: string[];
  functions: FlowFunction[];
  lineStarts: number[];
  errors: readonly number[];
}
