import type { FileFacts } from '../facts';
import type { IoName } from './io';
import type { FlowSyntax } from './lowering/syntax';

/** What a well-known outside function does with its inputs. An unknown function may do any of these things. */
export type Behaviour =
  /** Returns yes or no, or something else that holds none of its inputs, and calls none of them. */
  | 'tests'
  /** Computes text or numbers, and changes nothing. */
  | 'computes'
  /** Changes nothing, but its result may hold the objects that it was given. */
  | 'rearranges'
  /** Puts its arguments into its receiver. */
  | 'adds'
  /** Puts the elements of its arguments into its receiver. */
  | 'extends'
  /** Returns one element of its receiver. For `takesByKey`, the first argument names the element. */
  | 'takes'
  | 'takesByKey'
  /** Returns a collection of the same elements, or the input itself. Callbacks get the elements. */
  | 'keeps'
  /** Returns a new collection of its arguments. */
  | 'collects'
  /** Returns a collection of its callback's results, one for each element. */
  | 'maps'
  /** Passes a promise's value or failure to a callback, and returns a promise of the callback's result. */
  | 'chains'
  /** Makes a promise, which the first parameter of its callback fulfils and the second rejects. */
  | 'promises'
  | 'rejects'
  /** Puts its other arguments into the first. */
  | 'fillsFirst'
  /** Replaces what its other arguments point to, or their elements, with what it is given or reads. */
  | 'fills'
  /** Calls its receiver with its first argument as `this`, like `call`, `apply` and `bind`. */
  | 'calls'
  | 'applies'
  | 'binds';

/** What sets some well-known functions apart from others of their behaviour. They go by their last name. */
export type Trait =
  /** Of `keeps` and `takes`: its first argument is data, and not a callback. */
  | 'takesData'
  /** Of `keeps`: an argument may be a single element as well as a collection. */
  | 'joinsElements'
  /** Of `keeps`: the elements stay at their positions. */
  | 'keepsOrder'
  /** Of `keeps`: the result is its input, so a change to one shows in the other. */
  | 'givesInput'
  /** Of `keeps`: its callback gets the elements, but it gives only yes or no. */
  | 'givesYesOrNo'
  /** Of `keeps`: the result holds what its callback returns. */
  | 'mayMap'
  /** Its result may be a view of its receiver's buffer. */
  | 'slices'
  /** Of `adds`: the result is its receiver, as in a builder's chain. */
  | 'givesReceiver'
  /** Of `adds`: with two arguments, the first names the element. */
  | 'setsByKey'
  /** Of `chains`: its callback gets only a failure, or nothing. Any other gives the value to its first and a failure to its second. */
  | 'catches'
  | 'finishes'
  /** Of `fillsFirst` and the patchers: it copies members under their own names, or defines one or several by descriptors. */
  | 'copiesMembers'
  | 'definesMember'
  | 'definesMembers'
  /** Of `fills`: it only writes to its arguments, and reads none. */
  | 'onlyFills'
  /** Of an object of the workspace that is its only argument, it keeps the name of the class and nothing else. */
  | 'namesClass'
  /** Of `tests` and `computes`: clients of services and loggers have a method of this name too. */
  | 'mayBeRequest'
  /** Its result may be one of its inputs or an element of one, so a change to the result shows there. */
  | 'picks'
  /** Of a sink's method: it sets its object up, and that object keeps the arguments. */
  | 'configures'
  /** Its arguments may be the fields of a new instance of a model, whose `saveMethod` then runs. */
  | 'createsModel'
  /** It gives text that was read from its receiver. */
  | 'readsText';

/** A feature that can obtain a value without any path to it: a handler of uncaught errors, `RegExp.$1`, a proxy. */
export type Hazard =
  | 'uncaught'
  | 'matched'
  | 'proxied'
  | 'advised'
  | 'redirected'
  | 'introspected'
  | 'converted'
  | 'handled'
  | 'global'
  | 'captured';

/** Names separated by white space. */
type Names = string;

/**
 * What data flow knows about a language's standard library and common packages.
 *
 * Patterns are dotted names as they are imported, with `()` for the result of a call and `*` for any text. A member of
 * a receiver that could not be traced is matched by how it is written: `?.cursor.execute`.
 */
export interface FlowTable {
  /**
   * Values that come from the outside world. Each pattern must spell out its last name, which is used to pick files.
   */
  sources: Record<Exclude<IoName, 'io:env'>, Names>;
  /** Callees, whose arguments leave the program. */
  sinks: Record<IoName, Names>;
  /** Callees that are sinks for only some arguments. Reaching one is a guess, so they never give FOUND. */
  possibleSinks: Partial<Record<IoName, Names>>;
  /** Sinks that send their own object, as opening a URL does. */
  objectSinks?: Names;
  /** The object that holds the environment, and the functions that read one variable of it. */
  environment: { objects: Names; getters: Names };
  /**
   * The keyword by which a call that starts a program is given that program's environment, and a pattern that finds, in
   * source text, the commands that may print their environment.
   */
  childEnvironment?: { keyword: string; printedBy: RegExp };
  /**
   * Modules, classes and functions, with all their members, that neither touch the outside world nor pass a value
   * between unrelated calls. Outside code that is neither here nor among the sinks may do anything with a value.
   */
  selfContained: Names;
  /** Sinks that also hand what they are given to callbacks and subclasses which were registered with them. */
  relays?: Names;
  /**
   * The ways to have a client run the workspace's code on each request. `clients` are the sinks. `hooks` are the calls that
   * register a function and the bases of intercepting classes, and `methods` are the intercepting methods that need no base.
   */
  clientHooks?: readonly { clients: Names; hooks?: Names; methods?: Names }[];
  /** The method of a model that an ORM runs on the instances that it creates. */
  saveMethod?: string;
  /** Functions that call one of their arguments, so an argument of unknown origin may be a function. */
  runners: Names;
  /** Functions whose result stands in for their first argument. */
  wrappers: Names;
  /** Functions whose result writes to their first argument, whatever kind of object that is. */
  streams?: Names;
  /** Types of streams that do not tell where they write. Writing to one that cannot be traced is a gap. */
  streamTypes?: Names;
  /** `keepers` are given functions for an object to run, and `givers` are its methods that return their error. */
  callbackErrors?: { keepers: Names; givers: Names };
  /** Objects that are passed nearly everywhere, so that it is only a guess that a callee reads what they hold. */
  carriers?: Names;
  /** Decorators that give every caller the same result. */
  caches?: Names;
  /** Values that any other code can also reach: a module that is looked up by name, the command line. */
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
  /** The methods through which a metaclass sees its classes. */
  metaclassHooks?: Names;
  /** For each hazard, a pattern that finds it in source text. A language with `captured` also needs `findCapture`. */
  hazards: Partial<Record<Hazard, RegExp>>;
  /** Methods that leave their text where the hazard `matched` finds it. */
  matchers?: Names;
  /** Values that outside code writes to when it is given them. */
  buffers: Names;
  /** The behaviour of methods, by name and whatever the receiver. */
  methods: Partial<Record<Behaviour, Names>>;
  /** The behaviour of functions, by dotted name. */
  functions: Partial<Record<Behaviour, Names>>;
  /** The functions and methods that have each trait, as patterns of their last names. */
  traits?: Partial<Record<Trait, Names>>;
  /** The names of the object whose members are the global names. */
  globalObjects?: Names;
  /** The method by which outside code writes to a stream that it is given. */
  writeMethod?: string;
  /** The members in which HTTP clients give the parsed body of a response. Without any, a body's fields are not told apart. */
  responseBodies?: Names;
  /** The member of a property's descriptor that is its setter. */
  setterMember?: string;
  /** The method that runs when an instance is called, and the method that runs after a generated constructor. */
  callMethod?: string;
  afterConstruction?: string;
  /** The base of the classes whose instances are also tuples of their fields. */
  tupleBase?: string;
  /** Methods that comparisons run. They are followed where the class is known, and never guessed. */
  comparisons?: Names;
  /** Well-known functions and methods whose error quotes their first argument. Unknown functions may do so too. */
  quoting?: Names;
  /** By the error's class, the callees that routinely fail on bad input with an error that quotes the input. */
  failing: Record<string, Names>;
  /** The ancestors of built-in errors, except those that all errors share. */
  errorBases?: Partial<Record<string, Names>>;
  /** Methods that get the exception which ends a block. */
  closers?: Names;
  hooks?: {
    /** The methods that intercept the read of any attribute, and the read of a missing attribute. */
    readsAny: string;
    readsMissing: string;
    /** The method that a subscript on a class runs. */
    readsClassItem: string;
    /** The method that intercepts every assignment to an attribute. */
    writes: string;
    /**
     * The methods of a descriptor: they run when their object, stored in a class, is read or written as an attribute.
     */
    gets: string;
    sets: string;
    /** Values that are accessors made of the functions that they were given. */
    accessors: Names;
  };
  /** `makers` create a proxy. Every use of a proxy runs a trap, which is a method of the maker's second argument. */
  proxies?: { makers: Names; traps: Names };
  /** Set for a language in which a type without a constructor takes its fields as arguments, by position or by name. */
  structs?: {
    /** A field may be named after a type, whose members the struct then has too. */
    areEmbedded?: true;
    /** A call of a type that is not written as `new` gives its argument back. */
    callsConvert?: true;
  };
  /** The methods by which a function is called, where it is an object of an outside type. */
  invokers?: Names;
  /** A text or a list that is called runs the function that it names. */
  callsByName?: true;
  /** A lambda can also stand for an interface of the workspace that has one method. */
  lambdasImplement?: true;
  /** Outside code runs a method that has parameters only if that has an annotation, or its class an outside base. */
  declaresOverrides?: true;
  /** The annotations that map a class to stored data. No container holds its instances and runs their methods by name. */
  entityAnnotations?: Names;
  /** The annotations by which a handler asks for an entry of its view's model, where frameworks have such a model. */
  modelEntries?: Names;
  /** An instance of a nested class may hold the object that made it, and use its members by their bare names. */
  hasInnerClasses?: true;
  /** Text is never changed in place, and an element cannot be replaced through a pointer or reference to it. */
  hasNoPointers?: true;
  /** Iterating over a dictionary gives pairs. */
  hasPairs?: true;
  /** Imports are not lowered, so the linker says which outside code a name is. */
  importsByLinker?: true;
  /** A function can give several results, and the first goes by the name of the call. */
  hasSeveralResults?: true;
  /** Whether the language's lowering emits `patch` calls for decorators. */
  hasPatches?: true;
}

export interface FlowLanguage {
  /** The language's id in the index. */
  id: string;
  syntax: FlowSyntax;
  table: FlowTable;
  /** The extensions, without a dot, of programs that are not indexed and that import this language's modules directly. */
  importedBy: readonly string[];
  /** Whether a part of this file, such as markup, can read its variables and is not lowered. */
  isPartial?(path: string): boolean;
  /** The offset in `text` of the first macro that may read a local variable of one of these users' texts, or else -1. */
  findCapture?(text: string, users: readonly string[]): number;
  /** The offset in `text` of the first conversion that the pattern of `converted` cannot find, or else -1. */
  findConversion?(file: FileFacts, text: string): number;
}
