// The constructs of a file that an addition elsewhere can break, in words that all languages share. The index does not
// keep them: they are read from the syntax tree of the few files that a change concerns. Positions are offsets.
import type { SyntaxNode } from '../../syntax/node';
import type { Range } from '../../common/ranges';
import type { Loading } from './loading';

/** A name where it is written. */
export interface Word {
  name: string;
  at: number;
}

export interface EnumMember extends Word {
  /** The value that the member gets from its position, if none is written. */
  impliedValue?: string;
  /** A match may leave it out: it is compiled only under a condition, or no value of it can exist. */
  isOptional?: boolean;
}

/** An enum, or a group of constants that serves as one. */
export interface Enumeration {
  /** The position of its name, if it has one. */
  at?: number;
  members: EnumMember[];
  /** The class is an enum only if one of its base classes is. */
  dependsOnBase?: boolean;
}

/** A `match` or `switch`. */
export interface Match {
  at: number;
  keyword: string;
  /** The constants, variants and types that its cases name, at any depth. */
  labels: Word[];
  /** The compiler demands a case for every member, there is no catch-all, and each label is a whole case. */
  mustBeComplete: boolean;
  /** Its value may be unused. It then need not be complete unless its subject's type, named at this offset, is closed. */
  statement?: { subjectTypeAt: number | undefined };
}

/** A struct, or another type whose values are written as a list of fields. */
export interface Struct {
  at: number;
  /** The fields that a literal with names must give. */
  required: string[];
  /** How many values a literal without names must give, where the language has such literals. */
  size?: number;
}

/** A struct literal or pattern that has no base, spread or rest to stand for other fields. */
export interface Literal {
  at: number;
  /** Where the name of its type is written. */
  typeAt: number;
  noun: 'literal' | 'pattern' | 'initializer';
  /** The names of its fields, or their number if it gives them by position. */
  fields: string[] | number;
}

/** Imports and exports that pass on a type but no value. */
export interface TypeOnlyNames {
  imports: string[];
  exports: string[];
  /** The specifiers of the modules that are re-exported as a whole. */
  modules: string[];
}

export interface Constructs {
  enumerations: Enumeration[];
  /** The offsets of the names of the types whose subtypes are a closed set. */
  sealedTypes: number[];
  matches: Match[];
  /**
   * The offsets of type names in code that depends on all of an enum's members: `Record<Level, string>`,
   * `typeof(Level)`.
   */
  enumerated: number[];
  structs: Struct[];
  literals: Literal[];
  typeOnly: TypeOnlyNames;
  /** Code that is compiled away, in which a value may be named without being used. */
  erased: Range[];
  /** Code in which the author expects a type error, or is ready for one. */
  excused: Range[];
}

export type NodeReader = (node: SyntaxNode, found: Constructs) => void;

/** How one language writes these constructs. */
export interface ConstructReader {
  /** By the type of the syntax node. */
  readonly nodes: Readonly<Record<string, NodeReader>>;
  /** Picks the comments that a tool obeys or runs. Each applies to the file, or to the symbol around or below it. */
  directives?(comments: readonly SyntaxNode[]): { ofFile?: SyntaxNode[]; ofSymbol?: SyntaxNode[] };
  /** Matches a file that may be valid although the grammar finds errors in it. */
  readonly beyondGrammar?: RegExp;
  readonly loading?: Loading;
}
