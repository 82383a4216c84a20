// What the linker may ask about outside code.
//
// Inference reads only the workspace and a language's prelude, so by itself it knows nothing of what a library returns.
// `Loan.objects.get(pk=1)` is then just an outside value, and `filter(days__gt=21)` names no field. A layer above can
// supply that knowledge through these interfaces, which name no library. The linker asks only where its own answer
// would be "outside", so code that uses no library costs nothing more.
//
// An implementation must read other files through `inference` or `project` alone, which record the lookups.
import type { Call, Declaration, Expression, FileFacts, Reference, SymbolFacts } from '../facts/facts';
import type { Inference } from './inference/inference';
import type { Resolution } from './inference/resolution';
import type { Type } from './inference/types';
import type { Project } from './tracking/project';

/** The libraries of one language. */
export interface LibraryRules {
  /** What an import gives, if it leads to no file and a library describes it. */
  module(specifier: string, from: FileFacts, project: Project): Type | undefined;
  /** Undefined if no library of the language is described. */
  knowledgeFor(inference: Inference): LibraryKnowledge | undefined;
}

/** Lives as long as its `Inference`. Each method gives undefined where nothing is known. */
export interface LibraryKnowledge {
  /** A member of a described outside value, or one that a class of the workspace gets from an outside base. */
  member(type: Type, receiver: Type, name: string, space: number): Resolution | undefined;
  /** The result of a call that runs no function of the workspace. */
  resultOf(call: Call, callee: Type): Type | undefined;
  /** The meaning of an outside generic type. */
  writtenType(name: Expression, args: readonly Expression[]): Type | undefined;
  /** What a value is when it is read as a variable of the class `owner`. */
  asReadFrom(owner: Type, value: Type): Type | undefined;
  elementOf(collection: Type): Type | undefined;
  awaited(promise: Type): Type | undefined;
  /** What a library passes to a callback at a position of its parameters, or as its receiver. */
  passedTo(callback: Declaration, position: number | 'receiver'): Type | undefined;
  /** Whether a value certainly has no member of this name, although its class has an outside base. */
  lacks(type: Type, name: string): boolean;

  /** The uses that the file which is being linked makes through libraries. */
  namedUses(): NamedUse[];
  /** The symbols of that file which a library reads by itself. */
  readByLibraries(): SymbolFacts[];
  /** The names that the file asks a library to make up, such as a query's aliases. `ANY_NAME` stands for a computed one. */
  suppliedNames(): string[];
}

export const ANY_NAME = '*';

/** A use that is no reference: a string, a keyword or a key that names a symbol, or a method that a library runs. */
export interface NamedUse extends Pick<Reference, 'from' | 'at'> {
  kind: 'references' | 'calls';
  name: string;
  /** The id of the class or module in which the name was looked up. */
  holder: string;
  declarations: readonly Declaration[];
  /** The path of the module that is named, where that is no declaration. */
  module?: string;
  /**
   * - `exact` and `likely`: how sure the declarations are.
   * - `missing`: there are none, the library fails on such a name, and it has none of its own that is spelled so.
   * - `unknown`: there are none, and the code may work all the same.
   * - `unresolved`: the class is not known, so any member of this name may be meant.
   */
  outcome: 'exact' | 'likely' | 'missing' | 'unknown' | 'unresolved';
  /** The offset of the string that holds the name. Such a string is accounted for, and is kept as no mention. */
  stringAt?: number;
  /**
   * Set where a document's convention leads from the name to a symbol, as from `total` to `getTotal`: the names of the
   * members that would serve. Where the use has no declarations, it is an unresolved use of each.
   */
  spellings?: readonly string[];
  /** The linker finds the edges of this use by itself, so it is listed only to be checked. */
  isLinked?: true;
  /**
   * The name is not that of a member, but one that the declarations register with the library, as a callback's is. The use
   * runs none of them, so it gives no edge. Without declarations it is an unresolved use.
   */
  isOfRegistration?: true;
}
