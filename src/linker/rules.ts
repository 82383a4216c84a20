// What a language tells the shared linker about itself, grouped by concern.
//
// A property states one behaviour of the language, and shared code branches on that behaviour and never on a language's
// name. Every property is required, so that a new language has to answer each question. A method is a hook that replaces
// or extends one step of the shared algorithm. A hook must read other files through `inference` or `project` alone,
// which record the lookup.
import type { Call, Declaration, Expression, FileFacts, Member, Name, Scope } from '../facts/facts';
import type { Inference } from './inference/inference';
import type { Candidate } from './inference/overloads';
import type { Resolution } from './inference/resolution';
import type { InstanceType, ModuleType, Type } from './inference/types';
import type { NamedUse } from './libraries';
import type { Project } from './tracking/project';
import type { UntypedRules } from './untyped/rules';
import type { PackageRules } from './tracking/folder-view';

export interface Rules {
  readonly vocabulary: Vocabulary;
  readonly modules: ModuleRules;
  readonly members: MemberRules;
  readonly inheritance: InheritanceRules;
  readonly types: TypeRules;
  readonly calls: CallRules;
  /** Only for a language in which a parameter needs no written type. */
  readonly untyped?: UntypedRules;
  /** The uses that the file which is being linked makes by a convention, as a template does of a getter by a property. */
  namedUses?(inference: Inference): NamedUse[];
}

/** The names by which a language and its prelude spell what shared inference needs. */
export interface Vocabulary {
  /** The prelude class that every other class extends. */
  root: string;
  /** The prelude class of strings. */
  text: string;
  /** The prelude class of functions. */
  function: string;
  /** The prelude class of tuples. Its first type argument is the union of a tuple's items. */
  tuple: string;
  /** The members that construct an instance, in the order in which they are tried. */
  constructors: readonly string[];
  /** The member that runs when an object is called. Here and below, a method is called and any other member is read. */
  call: string;
  /** The member that gives `object[key]`. */
  index: string;
  /** The members that give an iterator, whose `next` gives the element. */
  iterate: readonly string[];
  next: string;
  /** The member that gives the result of awaiting an object. */
  awaited: string;
  /** A class-level value with this method is replaced by its result when it is read. */
  descriptor?: string;
  /**
   * A prelude class that stands for any outside generic type with a workspace type among its arguments. Its type
   * parameters take the type's name, its first argument and its last. Its members say what such types give by
   * convention.
   */
  outside?: string;
  /** The member that holds the tuple as which a class's instances are destructured. */
  items?: string;
  /** The member that is called for any name that a class lacks, such as Python's `__getattr__`. */
  catchAll?: string;
}

/** How names cross from one file to another. */
export interface ModuleRules {
  /** Names are visible without an import of their file, so a file imports each file whose symbols it uses. */
  readonly importsByUse: boolean;
  /** An import of a function by name does not hide those of star imports, which a call means if it does not fit the first. */
  readonly importsOverload?: boolean;
  /** The export that stands for its whole module, and so adds nothing to an API path (./api-paths.ts). */
  readonly defaultExport?: string;
  /** How one folder of the workspace says that it depends on another. Without this, none does. */
  readonly packages?: PackageRules;

  /** Gives a module type, `OUTSIDE_TYPE`, or `UNKNOWN` for a module that should be in the workspace and is not. */
  resolve(specifier: string, from: FileFacts, project: Project): Type;
  /** The folders of the workspace's projects that the one in `folder` is certainly built without. */
  projectsUnusedBy?(folder: string, project: Project): string[];
  /** How a module's specifier or a name is spelled in an API path, if not as in the facts. */
  apiName?(name: string): string;
  /** Looks a name up in a module. `isWildcard` means that a star import asks, which may see fewer names. */
  member(module: ModuleType, name: string, space: number, inference: Inference, isWildcard: boolean): Resolution;
  /**
   * Replaces the lookup of a bare name, and of a member that has a `scope`, in a language where the scopes around a use
   * supply receivers and extensions.
   */
  lookUp?(use: Name | Member, space: number, inference: Inference): Resolution;
  /** Looks up a name that no scope of its file declares. */
  globalName(name: string, space: number, file: FileFacts, inference: Inference): Resolution;
  /** The packages and namespaces that all files of a folder can use without an import of their own. */
  impliedImports?(path: string, project: Project): readonly string[];
  /**
   * The scope that has every name which a star import of the module brings, itself or through its wildcards. Undefined if
   * the module may bring others too. With this rule, large barrels get a table of their names (./inference/barrels.ts).
   */
  plainExports?(module: ModuleType, inference: Inference): Scope | undefined;
  /** Calls `Project.keep` for each shared result of which the file that is being linked is the keeper. */
  keepSharedResults?(inference: Inference): void;
  /** What importing the module as a whole gives, if not the module itself. */
  value?(module: ModuleType, space: number, inference: Inference): Resolution | undefined;
  /** What a dotted path in a string names in the workspace: a declaration, or a module, which is then used whole. */
  namedByText?(text: string, inference: Inference): Resolution | undefined;
  /** What the program runs if it calls or constructs this text. It is asked for strings that have `mayBeCalled`. */
  calledByText?(text: string, inference: Inference): readonly Declaration[];
  /**
   * The declarations that a use of this one leads to, in a language where the code that runs is defined apart from the
   * prototype that its users see.
   */
  definitionsOf?(declaration: Declaration, inference: Inference): readonly Declaration[];
  /** Any name that the workspace does not declare is taken for a library's, be it a type's, a function's or a variable's. */
  readonly librariesDeclareGlobals?: boolean;
  /** Whether a declaration takes the place of a library's, so that its name still means something once it is removed. */
  isPolyfill?(type: Declaration): boolean;
  /** Whether a file's text tests for this name at run time, so that it may cope when the name is gone. */
  testsForName?(source: string, name: string): boolean;
}

/** How `receiver.name` is looked up. */
export interface MemberRules {
  /** Static and instance members are looked up alike, from the class and from its instances. */
  readonly mixesStatics: boolean;
  /** A bare name in a class's body can mean one of its members, without `this` or `self`. */
  readonly hasImplicitReceiver: boolean;
  /** Methods are declared with `Flag.Method`, apart from other values, so a field and a method can share a name. */
  readonly keepsMethodsApart: boolean;
  /** Reading a member that a type does not declare gives what `vocabulary.index` gives. */
  readonly fallsBackOnIndex: boolean;

  /** Replaces member lookup, for extension methods or automatic dereferencing. `ordinary` is the shared lookup. */
  lookUp?(
    receiver: Type,
    name: string,
    space: number,
    ordinary: (receiver: Type) => Resolution,
    inference: Inference,
  ): Resolution;
  /**
   * Whether a method that is removed leaves an inherited one of its name to answer its calls. `source` is its old text.
   * With this rule, any other call that only a base or a macro which we cannot read could answer is reported as unchecked.
   */
  leavesInherited?(name: string, source: string): boolean;
  /** All declarations that give a class its members and bases, where other scopes or files can add some. */
  partsOf?(shape: Declaration, nearby: readonly Declaration[], inference: Inference): readonly Declaration[];
}

/** What a class takes from its bases, and what it can replace there. */
export interface InheritanceRules {
  /** A class that declares no constructor is constructed by its base's. */
  readonly inheritsConstructors: boolean;
  /** A private member is found through a subclass too. */
  readonly inheritsPrivateMembers: boolean;
  /** A field overrides a base's member of the same name, and does not merely hide it. */
  readonly fieldsOverride: boolean;
  /** A static method overrides a base's, and does not merely hide it. */
  readonly staticsOverride: boolean;
  /** A class implements an interface that it lists among its bases, even if the facts say `extends`. */
  readonly extendingInterfaceImplements: boolean;
  /** `Base.method(…)` runs that class's own method, and never an override. */
  readonly namingClassSkipsOverrides: boolean;

  /** Whether a subclass's method overrides this one. If not, it only hides it. The default is true. */
  isOverridable?(method: Declaration, inference: Inference): boolean;
  /** Whether a library may run the members of a class that has no outside base, as when it is the library's class reopened. */
  isPartOfLibrary?(shape: Declaration, inference: Inference): boolean;
  /** The interfaces that a class satisfies without naming them. */
  impliedInterfaces?(shape: Declaration, inference: Inference): readonly InstanceType[];
  /** A method that certainly keeps a type from satisfying such an interface: one that it lacks, or has with another signature. */
  unmetMethod?(type: Type, wanted: Type, inference: Inference): { name: string; isMissing: boolean } | undefined;
  /** The members that a member replaces although they are not of its class's bases, as a prepended mixin's does. */
  alsoOverriddenBy?(member: Declaration, inference: Inference): readonly Declaration[];
}

/** What types mean, and which values fit them. */
export interface TypeRules {
  /** Types are written as values, so a variable can name one. */
  readonly areValues: boolean;
  /** An assignment replaces the declared type, rather than choosing among the options of a union. */
  readonly assignmentsNarrow: boolean;
  /** A value can fit a type that is not among its declared supertypes, so a missing base rules no overload out. */
  readonly areDuckTyped: boolean;
  /** An array fits another only as well as its elements do. */
  readonly comparesArrayElements: boolean;

  /** Evaluates a `special` expression, as a value or as a written type. */
  special?(operator: string, operands: readonly Expression[], inference: Inference): Type;
  /**
   * The operands that a `special` expression can evaluate to, if it only passes a value on, as a dereference or a
   * conditional does. Texts and API paths are followed through them. Empty for an operator that makes a new value.
   */
  standsFor?(operator: string, operands: readonly Expression[]): readonly Expression[];
  /** The written type that a class literal names, as `Cart.class` does. Undefined for any other value. */
  classNamedBy?(value: Expression): Expression | undefined;
  /** What a library's convention suggests for a parameter, or for the result of a call, whose type nothing else tells. */
  guessParameter?(parameter: Declaration, inference: Inference): Type | undefined;
  guessResult?(call: Call, inference: Inference): Type | undefined;
  /** Replaces the result of calling a prelude function, or the meaning of a generic prelude type, that no signature describes. */
  intrinsic?(declaration: Declaration, args: readonly Expression[], inference: Inference): Type | undefined;
  /** The result of a call of outside code, or the meaning of a written outside type, where the language knows that library. */
  ofOutsideCall?(call: Call, inference: Inference): Type | undefined;
  ofOutsideType?(name: Expression, args: readonly Type[], inference: Inference): Type | undefined;
  /** How well an argument fits a parameter by a conversion (see `Fit`). Undefined leaves it to the shared rules. */
  conversion?(argument: Type, parameter: Type, inference: Inference): number | undefined;
}

/** How a call chooses what it runs. */
export interface CallRules {
  /**
   * `first`: the first signature that fits wins, and all share a symbol. `best`: each is a symbol of its own,
   * inherited ones count, and the most specific wins.
   */
  readonly overloads: 'first' | 'best';
  /** A rest parameter also takes a whole array, without a spread. */
  readonly restTakesArray: boolean;
  /** A lambda fits a parameter only if it takes as many arguments as is wanted, and returns a value if one is wanted. */
  readonly checksLambdaShape: boolean;
  /** A function that was passed as an object is run by a method of that object, such as `run` or `Invoke`. */
  readonly runsFunctionsByMethod: boolean;
  /** An instance is made by a method of its class, as in `Cart.new`. So a variable that holds the class is read, and not called. */
  readonly constructsByMethod?: boolean;
  /**
   * The functions of this language's libraries that run a callback for their caller, and do not keep it. They extend
   * the shared list in edges/callback-names.ts, and have its syntax: lower-case patterns without underscores.
   */
  readonly callbackRunners: string;
  /** A call of a field or a global variable runs each function that the `writes` of any file put there. */
  readonly followsStoredFunctions?: true;

  /** The `Flag` space in which a callee is looked up. The default is `Flag.Value`. */
  calleeSpace?(call: Call): number;
  /** Looks a callee up, where the arguments decide in which scope it is found. Undefined leaves it to the lookup of names. */
  resolveCallee?(call: Call, inference: Inference): Resolution | undefined;
  /** Rules an overload out for a reason other than the number and types of the arguments. */
  applies?(candidate: Candidate, call: Call, inference: Inference): boolean;
  /** Whether a call with the wrong number of arguments is an error in this file. The default is true. */
  checksArity?(path: string): boolean;
  /** The call as this callee receives it, where that differs from how it is written. It is what arity is checked on. */
  asPassed?(call: Call, callee: Declaration): Call;
}
