import type { SyntaxTree } from '../../syntax/node';
import type { FlowFile } from './ir';
import type { IoName } from './io';

/** What a well-known function outside the workspace does with its inputs. Any other may do all of it. */
export type Behaviour =
  /** Answers yes or no, or otherwise gives nothing of its inputs, and runs none of them. */
  | 'tests'
  /** Computes text or numbers, and changes nothing. */
  | 'computes'
  /** Changes nothing, but its result may hold the objects that it was given. */
  | 'rearranges'
  /** Puts its arguments into its receiver. */
  | 'adds'
  /** Puts the elements of its arguments into its receiver. */
  | 'extends'
  /** Gives one element of its receiver; `takesByKey` the one that its first argument names. */
  | 'takes'
  | 'takesByKey'
  /** Gives a collection of the same elements, or the very value. Callbacks get the elements. */
  | 'keeps'
  /** Gives a collection of what its callback makes of each element. */
  | 'maps'
  /** Hands a promise's value or failure to a callback, and promises what that returns. */
  | 'chains'
  /** Makes a promise, which the first parameter of its callback fulfils and the second rejects. */
  | 'promises'
  | 'rejects'
  /** Puts its other arguments into the first. */
  | 'fillsFirst'
  /** Runs its receiver with its first argument as `this`, and the others as they are, spread, or later. */
  | 'calls'
  | 'applies'
  | 'binds';

/** What may get a value without any path to it: a handler of uncaught errors, `RegExp.$1`, a proxy. */
export type Hazard = 'uncaught' | 'matched' | 'proxied' | 'redirected' | 'introspected' | 'handled';

/** Names separated by white space. */
type Names = string;

/**
 * Patterns are dotted names as they are imported, with `()` for the result of a call and `*` for any text.
 * A member of a receiver that could not be traced goes by how it is written: `?.cursor.execute`.
 */
export interface FlowTable {
  /** Values. The last name of each must be written out, as files are chosen by it. */
  sources: Record<Exclude<IoName, 'io:env'>, Names>;
  /** Callees, whose arguments leave the program. */
  sinks: Record<IoName, Names>;
  /** Callees that are such a sink for some arguments only. They never give FOUND. */
  possibleSinks: Partial<Record<IoName, Names>>;
  /** The object that holds the environment, and the functions that read one variable of it. */
  environment: { objects: Names; getters: Names };
  /**
   * Modules, classes and functions that neither touch the outside world nor pass a value between unrelated calls, with
   * all that is taken from them. Outside code that is neither here nor among the sinks may do anything with a value.
   */
  selfContained: Names;
  /** Sinks that also hand what they are given to callbacks and subclasses which were registered with them. */
  relays?: Names;
  /** Functions that call one of their arguments, so an argument of unknown origin may be a function. */
  runners: Names;
  /** Functions whose result stands in for their first argument. */
  wrappers: Names;
  /** Decorators that give every caller the same result. */
  caches?: Names;
  /** Values that any code can reach by another way: a module that is looked up by name, the command line. */
  shared: Names;
  /** Functions whose result shares its contents with their arguments. */
  views: Names;
  /** Methods that the language calls to turn an object into text or a number. */
  conversions?: Names;
  /** Functions, by their last name, that replace the member which a string names. */
  patchers: Names;
  /** Members that give an object's class or prototype. */
  classMembers: Names;
  /** Methods that run when their object is discarded. */
  finalizers: Names;
  /** The methods by which a metaclass gets at its classes. */
  metaclassHooks?: Names;
  /** How each is written in the source. */
  hazards: Partial<Record<Hazard, RegExp>>;
  /** Methods that leave their text where the hazard `matched` finds it. */
  matchers?: Names;
  /** Values that outside code writes to when it is given them. */
  buffers: Names;
  /** By the name of a method, whatever its receiver. */
  methods: Partial<Record<Behaviour, Names>>;
  /** By dotted name. */
  functions: Partial<Record<Behaviour, Names>>;
  /** Methods that run when an instance is called, and after a constructor that is not written. */
  callMethod?: string;
  afterConstruction?: string;
  /** The base of the classes whose instances are also tuples of their fields. */
  tupleBase?: string;
  /** Methods that comparisons run. They are followed where the class is known, and never guessed. */
  comparisons?: Names;
  /** Well-known functions and methods whose error quotes their first argument. Those that are not known may too. */
  quoting?: Names;
  /** Callees that fail on bad input as a matter of course, with an error that quotes it. By its class. */
  failing: Record<string, Names>;
  /** The ancestors of built-in errors, but for those that all have. */
  errorBases?: Partial<Record<string, Names>>;
  /** Methods that get the exception which ends a block. */
  closers?: Names;
  hooks?: {
    /** Methods that answer for every attribute of their object, and for those that it lacks. */
    readsAny: string;
    readsMissing: string;
    /** The one that a subscript on a class runs. */
    readsClassItem: string;
    /** The one that takes every assignment to an attribute. */
    writes: string;
    /** Methods that run when their object, kept in a class, is read or written as an attribute. */
    gets: string;
    sets: string;
    /** Values that are accessors made of the functions that they were given. */
    accessors: Names;
  };
  /** Callees that make an object whose every use runs a method, a trap, of their second argument. */
  proxies?: { makers: Names; traps: Names };
  /** Whether its lowering makes calls of the form `patch`. */
  hasPatches?: true;
}

export interface FlowLanguage {
  /** As in the index. */
  id: string;
  lower(tree: SyntaxTree): FlowFile;
  table: FlowTable;
  /** The extensions, without a dot, of programs that are not indexed and that import this language's modules directly. */
  importedBy: readonly string[];
  /** Whether a part of this file, such as markup, can read its variables and is not lowered. */
  isPartial?(path: string): boolean;
}
