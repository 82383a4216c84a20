// One file, lowered to how its values are made from each other. It is plain data, knows no other file, and has no
// control flow left: a read of a variable is a copy of each assignment that can reach it.

/** Index into the file's values. */
export type Value = number;
/** What carries nothing: a number, a comparison, nothing at all. */
export const INERT: Value = -1;

/** The name of a member that is computed, or of any element of a collection. */
export const ANY = '*';

/** Among the `names` of a throw: the error only may be thrown, or may be part of the one that is. */
export const MAYBE = '~';
/** A free name that stands for the exception which a caller is handling. */
export const HANDLED = '<handled>';

export interface Argument {
  value: Value;
  /** Its keyword, or `*` or `**` if it is spread. */
  label?: string;
}

/** `at` is always an offset: that of the name where there is one, as in the graph's sites. */
export interface Call {
  kind: 'call';
  at: number;
  /** The last name of the callee as written, or the empty string. */
  name: string;
  callee: Value;
  receiver: Value;
  args: Argument[];
  to: Value;
  /** Takes what the call throws. */
  handler: Value;
  /**
   * `super` runs a base's member on the caller's own receiver. `protocol` is a method that the language calls if the
   * receiver has it, as for an operator. `eval` runs text as code, and its arguments are every variable in sight.
   * `patch` is no call: its callee is a decorator, of what is named at `at`, and its arguments all that this can reach.
   * Nor is `base`: its callee is what the class named at `at` extends, and its name is `base` or `metaclass`.
   */
  form?: 'new' | 'super' | 'decorator' | 'protocol' | 'eval' | 'patch' | 'base';
}

export interface Load {
  kind: 'load';
  at: number;
  from: Value;
  to: Value;
  name: string;
  /** What computes the name, if that is `ANY`. */
  key?: Value;
  /** Takes what a getter throws. */
  handler: Value;
  /** Read only to be called on `from`. */
  isCallee?: true;
  /** No element, in a language that tells the two apart and has methods that answer for attributes. */
  isAttribute?: true;
}

export interface Store {
  kind: 'store';
  at: number;
  from: Value;
  object: Value;
  name: string;
  key?: Value;
  /** Part of a literal: the object is being made. */
  isFresh?: true;
}

/** The same value. With a `name` it is assigned to a variable. */
export interface Copy {
  kind: 'copy';
  from: Value;
  to: Value;
  name?: string;
  at?: number;
}

export type Operation =
  | Call
  | Load
  | Store
  | Copy
  /** `derive` makes text or a number of it. `spread` makes another collection of the same elements or members. */
  | { kind: 'derive' | 'spread' | 'return'; at: number; from: Value; to: Value }
  /** If it is a collection, its elements are added to `to` in place. */
  | { kind: 'absorb'; at: number; from: Value; to: Value }
  /** `names` are the classes thrown or caught. None stands for any. `rethrow` passes on what is of none of them. */
  | { kind: 'throw' | 'catch' | 'rethrow'; at: number; from: Value; to: Value; names: string[] }
  /** Waits for a promise or runs a generator, either of which may throw. */
  | { kind: 'await'; from: Value; to: Value; handler: Value }
  /** A read of a name. One that `isOuter` is imported or not declared at all, so only the linker knows it. */
  | { kind: 'name'; at: number; to: Value; name: string; isOuter?: true; isFree?: true }
  /** `name` is dotted: the module, then what is taken from it. `at` is that of the module. */
  | { kind: 'import'; at: number; to: Value; name: string }
  /** Gives a value to a name that other files may see. */
  | { kind: 'define'; at: number; from: Value; name: string }
  | { kind: 'text'; to: Value; text: string }
  | { kind: 'function'; to: Value; index: number }
  | { kind: 'class'; at: number; to: Value; name: string }
  /** An object or collection that is made on the spot. */
  | { kind: 'literal'; to: Value };

export interface Parameter {
  value: Value;
  name: string;
  at: number;
  /** `all` takes every argument, beside the parameters that take them too. */
  kind: 'plain' | 'keywordOnly' | 'rest' | 'keywordRest' | 'all';
}

export interface FlowFunction {
  /** The name by which it is a symbol, and where that stands. Empty if it has none. */
  name: string;
  at: number;
  start: number;
  end: number;
  /** Index of the function around it; -1 for the file's own. */
  parent: number;
  parameters: Parameter[];
  /** The receiver, which is not among the parameters. */
  self: Value;
  /** The receiver is written as a first parameter, so a call through the class passes it as an argument. */
  hasExplicitSelf?: true;
  result: Value;
  thrown: Value;
  /** The function as a value, and what its decorators make of that. */
  value: Value;
  decorated?: Value;
  /** Its body runs, and throws, when its result is awaited or iterated. */
  isDeferred?: true;
}

export interface FlowFile {
  /** The first stands for the top-level code. */
  functions: FlowFunction[];
  /** For each value, the index of its function. */
  owners: number[];
  operations: Operation[];
  lineStarts: number[];
  /** Offsets of what did not parse. */
  errors: readonly number[];
}
