import type { SyntaxNode, SyntaxTree } from '../syntax/node';
import type { Call, Declaration, Expression, FileFacts } from '../facts/facts';
import type { Inference } from './inference/inference';
import type { Candidate } from './inference/overloads';
import type { Project } from './tracking/project';
import type { Resolution } from './inference/resolution';
import type { InstanceType, ModuleType, Type } from './inference/types';

/** `masked` is a copy of the same length that the parser reads instead, with what it cannot parse blanked out. */
export type Parse = (grammar: string, masked?: string) => Promise<SyntaxTree>;

export interface Language {
  readonly id: string;
  readonly extensions: readonly string[];
  /** As much of the standard library as carries the workspace's types, written in the language itself. */
  readonly prelude: { readonly path: string; readonly text: string };
  readonly rules: Rules;
  parse(path: string, text: string, parse: Parse): Promise<SyntaxTree>;
  /** `extract` reads no bracket, quote, dot or semicolon, so its trees are made without them. */
  readonly takesLeanTrees?: boolean;
  /** Sees this file only. */
  extract(path: string, tree: SyntaxTree): FileFacts;
  /** Whether adding, removing or editing this node leaves the program the same. */
  isInert(node: SyntaxNode): boolean;
  /** For a token whose spelling is partly layout, what is left of it without that. */
  tokenText?(node: SyntaxNode): string | undefined;
  /** The file that importing this one loads first, as a package's own is. It need not exist. */
  enclosingModule?(path: string): string | undefined;
  /** Whether a call with the wrong number of arguments is an error in this file. */
  checksArity(path: string): 'strict' | 'none';
}

/** The names by which a language and its prelude spell what shared inference needs. */
export interface Vocabulary {
  /** Prelude classes. */
  root: string;
  text: string;
  function: string;
  /** Takes the union of a tuple's items as its first type argument. */
  tuple: string;
  /** Members. A method is called; anything else is read. */
  constructors: readonly string[];
  call: string;
  index: string;
  /** Gives an iterator, whose `next` gives the element. */
  iterate: readonly string[];
  next: string;
  awaited: string;
  /** A class-level value with this method is replaced by its result when it is read. */
  descriptor?: string;
  /**
   * A prelude class that stands for any generic type from outside that holds one of ours. Its type parameters take the
   * type's name, its first argument and its last; its members say what such types give by convention.
   */
  foreign?: string;
  /** A tuple that a class's instances are taken apart as. */
  items?: string;
  /** The member that answers for every name that a class lacks. */
  catchAll?: string;
}

/** How a language's names and types work. Whatever a rule reads of other files must go through `inference`. */
export interface Rules {
  readonly vocabulary: Vocabulary;
  /** Static and instance members are looked up alike, from the class and from its instances. */
  readonly mixesStatics: boolean;
  /** An assignment replaces the declared type, rather than choosing among the options of a union. */
  readonly assignmentsNarrow: boolean;
  /** Types are written as values, so a variable can name one. */
  readonly typesAreValues: boolean;
  /** A lookup that fails on a known type may still succeed when the program runs. */
  readonly isDynamic: boolean;
  /** Names are visible without an import of their file, so a file imports each file whose symbols it uses. */
  readonly importsByUse?: boolean;
  /**
   * `first`: the first signature that fits wins, and all share a symbol. `best`: each is a symbol of its own,
   * inherited ones count, and the most specific wins.
   */
  readonly overloads: 'first' | 'best';

  /** A module type, `EXTERNAL`, or `UNKNOWN` for one that should be in the workspace and is not. */
  resolveModule(specifier: string, from: FileFacts, project: Project): Type;
  /** `isWildcard`: asked through a star import, which may see less. */
  moduleMember(module: ModuleType, name: string, space: number, inference: Inference, isWildcard: boolean): Resolution;
  /** A name that no scope of its file declares. */
  globalName(name: string, space: number, file: FileFacts, inference: Inference): Resolution;

  /** What a dotted path in a string names in the workspace: a declaration, or a module, which is then used whole. */
  namedByText?(text: string, inference: Inference): Resolution | undefined;
  /** What importing the module as a whole gives, if not the module itself. */
  moduleValue?(module: ModuleType, space: number, inference: Inference): Resolution | undefined;
  /** All declarations that give a class its members and bases, where other scopes or files can add some. */
  partsOf?(shape: Declaration, nearby: readonly Declaration[], inference: Inference): readonly Declaration[];
  /** Replaces member lookup, for extension methods or automatic dereferencing. `ordinary` is the shared one. */
  member?(
    receiver: Type,
    name: string,
    space: number,
    ordinary: (receiver: Type) => Resolution,
    inference: Inference,
  ): Resolution;
  /** The `Flag` space in which a callee is looked up. The default is `Flag.Value`. */
  calleeSpace?(call: Call): number;
  /** Evaluates a `special` expression, as a value or as a written type. */
  special?(operator: string, operands: readonly Expression[], inference: Inference): Type;
  /** Replaces the result of calling a prelude function, or the meaning of a generic prelude type, that no signature describes. */
  intrinsic?(declaration: Declaration, args: readonly Expression[], inference: Inference): Type | undefined;
  /** How well an argument fits a parameter by a conversion (see `Fit`). Undefined leaves it to the shared rules. */
  conversion?(argument: Type, parameter: Type, inference: Inference): number | undefined;
  /** Rules an overload out for a reason other than the number and types of the arguments. */
  applies?(candidate: Candidate, call: Call, inference: Inference): boolean;
  /** Whether a type takes the place of a library's, so that its name still means something once it is removed. */
  isPolyfill?(type: Declaration): boolean;
  /** The interfaces that a class satisfies without naming them. */
  impliedInterfaces?(shape: Declaration, inference: Inference): readonly InstanceType[];
}
