// The intermediate representation (IR) of data flow: how the values of one file are made from each other. Every language's
// syntax is lowered to this (lowering/), so the search knows no language.
//
// A value is an integer, and an operation makes a value from others. For example,
// `function show(user) { const name = user.name; log(name); }` becomes roughly:
//
//   v1 = parameter user
//   v2 = load v1, "name"
//   v3 = copy v2               (assigned to `name`)
//   v4 = name "log"            (not declared in this file)
//   v5 = call v4, args [v3]
//
// The IR is plain data and refers to no other file. Operations keep the offsets of their names, by which the analysis
// later finds the graph's edges. No control flow is left: a read of a variable is a copy of each assignment that can
// reach it (variables.ts).

/** Index into the file's values. */
export type Value = number;
/** The value of an expression that cannot carry data, such as a number or a comparison, and of a missing operand. */
export const INERT: Value = -1;

/** The name of a member that is computed, or of any element of a collection. */
export const ANY = '*';

/**
 * A marker among the `names` of a throw: the value may be thrown, or may be part of the error, but that is not certain.
 */
export const MAYBE = '~';
/** The name of a protocol call whose arguments are compared in what may be the condition of a database query. */
export const QUERY_CONDITION = '<query condition>';
/** A free name that stands for the exception which a caller is handling. */
export const HANDLED = '<handled>';

/** The member in which a result that stands for a failure holds its error. */
export const FAILURE = '<failure>';

/**
 * What the linker may bind a name to. Where the syntax cannot tell, as whether `total` is `this.total`, each reading is
 * lowered with the set of bindings for which it holds, and the others are dropped when the IR meets the graph.
 */
export const Bound = {
  Nothing: 1,
  Field: 2,
  InstanceMember: 4,
  Class: 8,
  Other: 16,

  // A name has exactly one of the bindings above, and may have any of these beside it.
  Method: 32,
  /** A variable, field or property, of an instance or not. */
  Property: 64,
  /** It counts as a member of its receiver, wherever it is declared. */
  Extension: 128,
  MemberExtension: 256,
} as const;
export const allBut = (bound: number): number => 31 & ~bound;

interface Conditional {
  /** A set of `Bound`, for the name at `at`. An operation for only `Field` or `Property` takes the name of that symbol. */
  when?: number;
}

/** The label of a call's only argument, if that is spread where the callee has several parameters. */
export const RESULTS = '*?';

/** The label of a lambda after a call's brackets, which fills the last parameter. */
export const TRAILING = '{}';

export interface Argument {
  value: Value;
  /** The argument's keyword, or `*` or `**` if it is spread. */
  label?: string;
}

/** `at` is always an offset: that of the name where there is one, as in the graph's sites. */
export interface Call extends Conditional {
  kind: 'call';
  at: number;
  /** The last name of the callee as written, or the empty string. */
  name: string;
  callee: Value;
  receiver: Value;
  args: Argument[];
  to: Value;
  /** The value that receives what the call throws. */
  handler: Value;
  /**
   * - `super` runs a base class's member on the caller's own receiver.
   * - `protocol` is a method that the language calls if the receiver has it, as for an operator.
   * - `eval` runs text as code. Its arguments are all the variables in scope.
   * - `patch` is not a real call. Its callee is a decorator of the declaration named at `at`, and its arguments are all
   *   the values that the decorator can reach.
   * - `base` is not a real call either. Its callee is a base class or the metaclass of the class named at `at`, and its
   *   name is `base` or `metaclass`.
   */
  form?: 'new' | 'super' | 'decorator' | 'protocol' | 'eval' | 'patch' | 'base';
}

export interface Load extends Conditional {
  kind: 'load';
  at: number;
  from: Value;
  to: Value;
  name: string;
  /** The value that gives the member's name, if `name` is `ANY`. */
  key?: Value;
  /** The value that receives what a getter throws. */
  handler: Value;
  /** The member is read only to be called on `from`. */
  isCallee?: true;
  /** An attribute is read and not an element, in a language that tells the two apart and can intercept attributes. */
  isAttribute?: true;
  /** It is the result that says whether a call failed, which need not hold what the other results do. */
  isStatus?: true;
}

export interface Store extends Conditional {
  kind: 'store';
  at: number;
  from: Value;
  object: Value;
  name: string;
  key?: Value;
  /** The store is part of a literal, so the object is still being created. */
  isFresh?: true;
}

/** `to` is the same value as `from`. A copy with a `name` is an assignment to that variable. */
export interface Copy extends Conditional {
  kind: 'copy';
  from: Value;
  to: Value;
  name?: string;
  at?: number;
  /** `to` is a variable that pointers point to. What replaces its value through one does not replace `from`. */
  isIntoCell?: true;
}

export type Operation =
  | Call
  | Load
  | Store
  | Copy
  /** `derive` computes text or a number from `from`. `spread` makes a new collection of its elements or members. */
  | { kind: 'derive' | 'spread' | 'return'; at: number; from: Value; to: Value }
  /** If `from` is a collection, its elements are added to `to` in place. */
  | { kind: 'absorb'; at: number; from: Value; to: Value }
  /** `to` is a pointer or reference, and `from` replaces what it points to. */
  | { kind: 'overwrite'; at: number; from: Value; to: Value }
  /** `names` are the classes thrown or caught; an empty list means any. `rethrow` passes on errors of other classes. */
  | { kind: 'throw' | 'catch' | 'rethrow'; at: number; from: Value; to: Value; names: string[] }
  /** Waits for a promise or runs a generator, either of which may throw. */
  | { kind: 'await'; from: Value; to: Value; handler: Value }
  /**
   * A read of a name. `isOuter`: it is imported or undeclared, so only the linker knows it. `isFree`: it is undeclared.
   */
  | ({ kind: 'name'; at: number; to: Value; name: string; isOuter?: true; isFree?: true } & Conditional)
  /** `name` is dotted: the module, then what is taken from it. `at` is that of the module. */
  | { kind: 'import'; at: number; to: Value; name: string }
  /** Gives a value to a name that other files may see. */
  | { kind: 'define'; at: number; from: Value; name: string }
  | { kind: 'text'; to: Value; text: string }
  | { kind: 'function'; to: Value; index: number }
  | { kind: 'class'; at: number; to: Value; name: string }
  /** A value of the type whose name is written at `at`. */
  | { kind: 'typed'; at: number; to: Value }
  /** An object literal or a collection literal. */
  | { kind: 'literal'; to: Value };

export interface Parameter {
  value: Value;
  name: string;
  at: number;
  /** An `all` parameter receives every argument, including those that other parameters receive. */
  kind: 'plain' | 'keywordOnly' | 'rest' | 'keywordRest' | 'all';
}

export interface FlowFunction {
  /** The name of the function's symbol, or empty if it has none. `at` is the offset of that name. */
  name: string;
  at: number;
  start: number;
  end: number;
  /** The index of the enclosing function, or -1 for the top-level code. */
  parent: number;
  parameters: Parameter[];
  /** The receiver, which is not among the parameters. */
  self: Value;
  /** The receiver is written as a first parameter, so a call through the class passes it as an argument. */
  hasExplicitSelf?: true;
  result: Value;
  thrown: Value;
  /** The function as a value, and the result of applying its decorators to it. */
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
  /** The offsets of syntax errors. */
  errors: readonly number[];
}
