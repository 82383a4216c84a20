// Facts: what one source file says, in a form that all languages share.
//
// A language's extractor walks a syntax tree once and builds the facts with `FactsBuilder` (./builder.ts). It sees no
// other file, so extraction runs on any thread and its result is cached by the file's content (./codec). The linker then
// reads facts, and never syntax, to bind names across files. Facts have four layers:
//
// - A `SymbolFacts` is a node of the graph: a function, class or field that has an id and a place.
// - A `Declaration` is anything that has a name or a type, locals and imports included. Declarations live in `Scope`s.
// - An `Expression` is as much of a value or a written type as is needed to tell its type, its text or its API path.
//   It is not a full syntax tree: statements are gone, and most arithmetic is just "a number".
// - A `Reference` is a site where the file names something. It becomes an edge if the linker can bind it.
//
// For `const total = cart.sum()`, there is the symbol `total`, its declaration with the value `call(member(name cart,
// sum))`, and references to `cart` and to the call. docs/facts.md has a longer example.
//
// All positions are offsets into the file's text, in UTF-16 units. A new field must also be named in ./codec/schema.ts.
import type { BlindSpot, SymbolId, SymbolKind } from '../graph/model';

/** Facts are plain objects that point at each other and never into another file. Nothing changes them after extraction. */
export interface FileFacts {
  path: string;
  language: string;
  isTest: boolean;
  /** In source order. The first symbol stands for the file itself. */
  symbols: SymbolFacts[];
  /** The file's top-level names. */
  scope: Scope;
  /** The names that importers see, in a language where those differ from `scope`. */
  exports: Scope | undefined;
  /** Every class-like declaration, named or not, at any depth. */
  classes: Declaration[];
  references: Reference[];
  /** The strings that could be a name or a path, wherever they stand. None has holes. */
  mentions: StringLiteral[];
  stores: Store[];
  /** The object literals and dictionaries with several fields, wherever they stand. Only in languages that have frameworks. */
  records: { value: Expression; at: number; from: SymbolFacts }[];
  /** The sites where a computed value is called, as in `handlers[kind](event)`. Such a call has no name to bind. */
  valueCalls: ValueCall[];
  /**
   * The assignments to members and entries, in a file whose values are followed (linker/untyped). Go and Rust list those
   * that may move a router, and what each function returns, whose target is a call of that function.
   */
  writes: Write[];
  /** The bodies of `try` statements, in which an import may fail without harm. Only where imports run. */
  tryBlocks: Pick<Span, 'start' | 'end'>[];
  /** The code that runs only under a condition, such as the body of an `if`. Only in the languages that have frameworks. */
  branches: Pick<Span, 'start' | 'end'>[];
  /** The arms of a `match` that choose by a string or a variant. Only in Rust. */
  cases: Case[];
  /** The loops, in the same languages. In a loop, a later statement may run before an earlier one. */
  loops: Pick<Span, 'start' | 'end'>[];
  /** Keys under which other files find this one without importing it: a package, a global name. */
  provides: string[];
  blindSpots: BlindSpotFacts[];
  /** The offset of each line. */
  lineStarts: number[];
}

/** Offsets of one declaration. Its header, from `start` to `bodyStart`, is what its users depend on. */
export interface Span {
  start: number;
  bodyStart: number;
  end: number;
}

export interface SymbolFacts {
  /** Position in the file's symbols. */
  index: number;
  id: SymbolId;
  kind: SymbolKind;
  name: string;
  parent: SymbolFacts | undefined;
  /** Offset of the name. */
  at: number;
  /** A symbol has several spans for overload signatures, accessor pairs and merged declarations. */
  spans: Span[];
  /** The header on one line, for display. Nothing may be parsed out of it. */
  signature: string;
  /** `SymbolFlag` bits. */
  flags: number;
  declarations: Declaration[];
}

/** An assignment to a member or an entry of `object`. If the object is a library's, that library may run the value. */
export interface Store {
  object: Expression;
  /** The key of an entry. */
  key?: Expression;
  /** Set where the value is kept only because it may be a part of a URL: the field that gets it. */
  field?: string;
  value: Expression;
  at: number;
  from: SymbolFacts;
}

/** `start` and `end` are those of the code that the arm runs, and `at` is where its pattern starts. */
export interface Case extends Pick<Reference, 'at' | 'from'>, Pick<Span, 'start' | 'end'> {
  subject: Expression;
  /** The variants and the strings that its pattern names. */
  labels: Expression[];
}

export interface ValueCall extends Pick<Reference, 'at' | 'from'> {
  /** Only in a file whose values are followed. */
  call: Call | undefined;
}

export interface Write extends Pick<Reference, 'at' | 'from'> {
  target: Expression;
  value: Expression;
}

/** Code that could reach symbols without naming them, such as `getattr(self, name)`. The linker may narrow it. */
export interface BlindSpotFacts {
  kind: BlindSpot['kind'];
  from: SymbolFacts;
  at: number;
  reason: string;
  /** The object whose members are reached by a computed name. */
  receiver: Expression | undefined;
  /** What the computed name starts with, where that is written. */
  prefix: string | undefined;
}

export interface Scope {
  /** `members` belongs to a class, interface, namespace or object literal; `local` to a function or block. */
  kind: 'file' | 'members' | 'local';
  file: FileFacts;
  parent: Scope | undefined;
  /** The class whose members these are, or the function whose parameters these are. */
  owner: Declaration | undefined;
  /** A name has several declarations where it is overloaded, merged or assigned more than once. */
  names: Map<string, Declaration[]>;
  /** Modules, classes or objects whose members are all visible here: star imports, spreads. */
  wildcards: Expression[] | undefined;
}

export type DeclarationKind =
  | 'variable'
  | 'parameter'
  | 'function'
  | 'class'
  | 'namespace'
  | 'typeAlias'
  | 'typeParameter'
  /** An import or export: another name for what its `value` names. */
  | 'alias';

/** The bits of `Declaration.flags`. It is a `const enum`, so that the build writes the numbers into the code that tests them. */
export const enum Flag {
  /** The name can be used as a value. */
  Value = 1 << 0,
  /** The name can be used as a type. */
  Type = 1 << 1,
  /** A member of the class itself, not of its instances. */
  Static = 1 << 2,
  /** A function that runs when its name is read. */
  Getter = 1 << 3,
  Setter = 1 << 4,
  Constructor = 1 << 5,
  /** The name can be called, in a language that keeps methods apart from other values. */
  Method = 1 << 6,
  /** A class that nothing can extend, so only its own instances fit it. */
  Final = 1 << 7,
  /** A variable that only ever holds the values that its declarations give it. */
  Constant = 1 << 8,
  /** A parameter that a call may leave out. */
  Optional = 1 << 9,
  /** A parameter that takes the remaining positional arguments. Its `type` is that of the collection. */
  Rest = 1 << 10,
  /** A parameter that takes the remaining keyword arguments. */
  KeywordRest = 1 << 11,
  KeywordOnly = 1 << 12,
  PositionalOnly = 1 << 13,
  /** A parameter that takes the object before the dot. */
  Receiver = 1 << 14,
  /** A function without a body: an overload's signature, an abstract or interface member. */
  Bodiless = 1 << 15,
  Interface = 1 << 16,
  /** A class without a name of its own: an object literal, an inline type. */
  Structural = 1 << 17,
  Private = 1 << 18,
  /** A variable that is declared by an assignment to a member: `self.x = 1`. */
  Assigned = 1 << 19,
  /** A function that a decorator may have replaced with another that has different parameters. */
  Decorated = 1 << 20,
  Protected = 1 << 21,
  /** A class or method whose declaration has other parts, or one for each platform. */
  Partial = 1 << 22,
  /** A member that hides a base class's member of the same name, and does not override it. */
  Hides = 1 << 23,
  /** A type whose values are copied and are never null, or a type parameter that stands for one. */
  ValueType = 1 << 24,
  /** A type parameter whose argument the generic code may construct. */
  Constructible = 1 << 25,
  /** A function that is compiled only for old platforms, which lack the library's own. */
  Polyfill = 1 << 26,
  /** A class whose declaration passes options, such as a metaclass, to whatever creates it. */
  HasClassOptions = 1 << 27,
  /** A class or method that only its own library or its subclasses can see, and that is not private. */
  NotPublic = 1 << 28,
  /** It is declared for another language on the platform, as the getter of a Kotlin property is for Java. */
  Bridge = 1 << 29,
}

export interface Declaration {
  kind: DeclarationKind;
  /** Empty for an anonymous function or class, and for a pattern that is destructured. */
  name: string;
  scope: Scope;
  flags: number;
  /** For a member of an object literal, the offset of its key. Otherwise 0. */
  at?: number;
  /** The declaration's node in the graph. Locals and anonymous declarations have none. */
  symbol: SymbolFacts | undefined;
  /** The written type: a variable's type, a function's return type, a type parameter's bound, an alias's meaning. */
  type: Expression | undefined;
  /** An initializer, a default, or what an alias names. */
  value: Expression | undefined;
  /** The initializer of a variable whose written type says all that inference needs, and which so has no `value`. */
  initializer: Expression | undefined;
  /** Its decorators, annotations or attributes, in the order of the source. */
  annotations: Annotation[] | undefined;
  typeParameters: Declaration[] | undefined;
  signature: Signature | undefined;
  members: Scope | undefined;
  bases: Base[] | undefined;
  /** Where a function or object literal stands. The type that is expected there types its parameters or members. */
  context: Context | undefined;
}

/**
 * A decorator, an annotation, an attribute or a struct tag. One that is written without arguments is a call with none,
 * and a named argument has a label: `@Get(path = "/a")` is the call `Get(path: "/a")`.
 */
export interface Annotation {
  call: Call;
  /** The offset where it starts. */
  at: number;
  /**
   * No framework finds the symbol by this annotation. Only a compiler or checker reads it, as with `@Override`, or it
   * only wraps the code.
   */
  isForTools: boolean;
}

export interface Signature {
  parameters: Declaration[];
  /** The values that the body returns. They are kept only if no return type is written. */
  returns: Expression | undefined;
  /** The written type of the receiver, where that is no parameter. */
  receiver?: Expression;
  /** A true result proves that this parameter (-1: the receiver) has this type. */
  guard: { parameter: number; type: Expression } | undefined;
}

export interface Base {
  relation: 'extends' | 'implements';
  type: Expression;
}

/** Where a value stands, from which the linker works out the type that is expected of it. */
export type Context =
  | { kind: 'argument'; call: Call; position: number }
  | { kind: 'type'; type: Expression }
  /** The value is assigned to `target`. */
  | { kind: 'target'; target: Expression }
  /** The value of a member of an object literal. */
  | { kind: 'member'; object: Declaration; name: string }
  | { kind: 'element'; collection: Context }
  | { kind: 'result'; function: Declaration };

/** A site where the file names something, which becomes an edge if it binds. */
export interface Reference {
  /**
   * `load` uses a module as a whole, with all that it exports, as a lazy import does. `typeQuery` names a value
   * only for its type, as `typeof load` does.
   */
  role: 'call' | 'value' | 'write' | 'type' | 'typeQuery' | 'import' | 'load' | 'extends' | 'implements';
  /** For the role `call`, a `Call`; otherwise what is named. */
  expression: Expression;
  at: number;
  from: SymbolFacts;
  /** The innermost function around the reference, if that function is anonymous and so has no symbol. */
  callback?: Declaration;
  /** For a call such as `task.run()`, which may run the function that `task` holds: where `task` stands. */
  receiver?: { at: number };
  /**
   * How a template binds the name, where that differs from code.
   * - `checked`: a compiler checks that it exists, so nothing that the program does as it runs can supply it.
   * - `registered`: checked too, but a library may have registered it, as for a tag. Not finding it is no gap.
   * - `optional`: the template works without it. Not finding it is no gap, and never a broken use.
   */
  binding?: 'checked' | 'registered' | 'optional';
  /** It names a method without calling it, in a language where a field may have the same name. */
  isMethod?: boolean;
}

export interface Name {
  kind: 'name';
  name: string;
  scope: Scope;
  /** The variable's value as the assignments and type tests before this point narrow it. See ./narrowings.ts. */
  narrowed: Expression | undefined;
}

export interface Member {
  kind: 'member';
  object: Expression;
  name: string;
  narrowed: Expression | undefined;
  /** Where it is written, in a language where that decides which extensions the object has. */
  scope?: Scope;
}

export interface Call {
  kind: 'call';
  callee: Expression;
  args: Expression[];
  /** For each argument, its name if it is passed by name, `*` or `**` if it is spread, or the empty string. Undefined if all are plain. */
  labels: string[] | undefined;
  /** The offset of each argument, where some are passed by name. */
  at?: number[];
  typeArgs: Expression[] | undefined;
  /** `implied` calls are not written as one (JSX, tagged templates), so their arguments are not checked. */
  form: 'plain' | 'new' | 'implied';
  /** The last argument is a lambda after the parentheses. It fills the last parameter, whichever others are left out. */
  hasTrailingLambda?: boolean;
  /** Where the call stands, for the type arguments that its own arguments leave open. */
  context: Context | undefined;
}

/**
 * A string, list or record as it is written. Frameworks need its content, but inference needs only its type, and a
 * sample of a long table. So each carries that smaller view in `inferredAs`. Code that asks what kind of value an
 * expression is looks at `inferred(expression)`, and code that wants the content goes through linker/literals.ts.
 */
export type Literal = StringLiteral | ListLiteral | RecordLiteral;

/** A plain string, or one that is put together: `/users/${id}/posts` is `/users/`, then the span of `id` and `/posts`. */
export interface StringLiteral {
  kind: 'string';
  /** The text up to the first hole, with its escapes decoded. */
  text: string;
  /** Undefined if the string has no holes. */
  spans: StringSpan[] | undefined;
  /** The offset where it starts. */
  at: number;
  from: SymbolFacts;
  inferredAs: Expression;
  /** The program may call or construct what has this name, in a language where a string can stand for a function. */
  mayBeCalled: boolean;
}

/** A computed part of a string, and the text that follows it. */
export interface StringSpan {
  hole: Expression;
  text: string;
}

/** An array, list or set. An item that spreads another collection is an `element` of that collection. */
export interface ListLiteral {
  kind: 'list';
  items: Expression[];
  inferredAs: Expression;
}

/** A dictionary, or a struct with its fields. An object literal whose members can be symbols is `declared` instead. */
export interface RecordLiteral {
  kind: 'record';
  entries: RecordEntry[];
  inferredAs: Expression;
}

/** A spread has an unknown key. */
export interface RecordEntry {
  key: Expression;
  value: Expression;
}

/** Values and written types share one form: in several languages a type is written as an expression. */
export type Expression =
  | Name
  | Member
  | Call
  | Literal
  | { kind: 'unknown' }
  /** Null, or no value at all. */
  | { kind: 'nothing' }
  /** The type that has this string as its only value. It also gives a name or key as an operand of another expression. */
  | { kind: 'text'; text: string }
  /** An instance of a class in the language's prelude. As a value, `args` are values too. `truth` is a literal's. */
  | { kind: 'builtin'; name: string; args: Expression[]; truth: 'true' | 'false' | undefined }
  | { kind: 'tuple'; items: Expression[] }
  /** An import specifier, which the language resolves. */
  | { kind: 'module'; specifier: string; file: FileFacts }
  /** A function, class or object that is declared on the spot. */
  | { kind: 'declared'; declaration: Declaration }
  /** The receiver of a method of `owner`, or the class itself. As a type, the receiver's type. */
  | { kind: 'self'; owner: Declaration; isStatic: boolean }
  /** `after` is the class past which lookup starts, where that is not `owner`. */
  | { kind: 'super'; owner: Declaration; isStatic: boolean; after?: Expression }
  | { kind: 'union'; options: Expression[] }
  | { kind: 'intersection'; options: Expression[] }
  /** `object[key]`. As a type, a member's type. */
  | { kind: 'index'; object: Expression; key: Expression }
  /** The item at a position of a sequence that is taken apart. */
  | { kind: 'item'; of: Expression; position: number }
  /** What iterating yields. */
  | { kind: 'element'; of: Expression }
  | { kind: 'await'; of: Expression }
  /** A value of a written type: a cast. */
  | { kind: 'typed'; type: Expression }
  /** The type of a value. */
  | { kind: 'typeOf'; value: Expression }
  /** A generic type with its arguments. */
  | { kind: 'applied'; base: Expression; args: Expression[] }
  /** An operation of one language, which its rules evaluate. */
  | { kind: 'special'; operator: string; operands: Expression[] }
  /** `of`, on a path where `test` came out as `holds`. */
  | { kind: 'refined'; of: Expression; test: Test; holds: boolean };

/** Something that narrows the type of a variable on the paths that follow it. */
export type Test =
  | { kind: 'instance'; class: Expression }
  /** A call that may be a type guard, with the tested value at this position (-1: the receiver). */
  | { kind: 'guard'; call: Call; position: number }
  /** The member of a union whose field holds this string. */
  | { kind: 'tag'; field: string; text: string }
  /** The tested value, just after this was assigned to it. */
  | { kind: 'assigned'; value: Expression }
  /**
   * A call since the narrowing may have assigned to the field `plain`, which is the use without its narrowing. `keysHere`
   * are the keys that the other functions of `file` provide for it. See ./reassignments.ts.
   */
  | { kind: 'stale'; plain: Name | Member; file: FileFacts; keysHere: string[] };
