// A language as the linker sees it.
//
// The linker is written once for all languages. It reads facts (../facts/facts.ts), which every extractor gives in the
// same form, and asks the language about the rest in three ways:
//
// - The prelude describes the standard library, as source text in the language itself. It is extracted like any other
//   file, so `list.first().save()` is inferred by the same code as a call on a class of the workspace.
// - The rules (./rules.ts) say how names are bound and how types work.
// - The traits, below, say how programs behave when they are built and run. Analysis reads these too.
//
// The whole of a language, with its parser and test runners, is `Language` in ../languages/language.ts.
import type { LibraryRules } from './libraries';
import type { Rules } from './rules';

export interface LinkedLanguage {
  /** As in `FileFacts.language`, and in exports. */
  readonly id: string;
  readonly prelude: Prelude;
  readonly rules: Rules;
  readonly traits: Traits;
  /** What is known of its libraries. A layer above the languages adds this. */
  readonly libraries?: LibraryRules;
}

/** As much of the standard library as carries the workspace's types. */
export interface Prelude {
  /** It starts with `<builtin>/`. */
  readonly path: string;
  readonly text: string;
  /** The prelude of another language, which this one adds to. */
  readonly base?: Prelude;
}

/** How a language's programs behave when they are built and run. Each property names one behaviour. */
export interface Traits {
  /** A compiler checks every file before anything runs, so a wrong use is an error even in code that never runs. */
  readonly isCheckedBeforeRunning: boolean;
  /** The workspace's own values all have declared types, so a value of unknown type most likely comes from outside. */
  readonly declaresAllTypes: boolean;
  /** A running program can add or replace functions and members, so what is declared may not be what runs. */
  readonly allowsPatching: boolean;
  /** A class is an object that a program can store, pass on, extend through a variable and read fields from. */
  readonly classesAreValues: boolean;
  /** A module is an object that a program can load by its path, pass on and look into. */
  readonly modulesAreValues: boolean;
  /** A decorator is a function that runs when its file is loaded. Otherwise it is metadata that something scans for. */
  readonly decoratorsRun: boolean;
  /** Importing only types loads nothing when the program runs. */
  readonly erasesTypeImports: boolean;
  /** Top-level and static initializers run when their class or package is first used, and not at an import. */
  readonly initializesOnFirstUse: boolean;
  /** A type argument can decide what code runs, so `use<Guard>()` gives the class away. */
  readonly typeArgumentsSelectCode: boolean;
  /** A type can be written as that of a value, as in `typeof load`. */
  readonly hasTypeQueries?: true;
  /** A string that holds a function's name can be called, so any call of a value may run a function that no code names. */
  readonly callsFunctionsByName?: true;
  /** The compiled program keeps no names by which a string in its own code could find a symbol. */
  readonly erasesNames?: true;
  /** Operators and other implicit calls are chosen by a value's static type, which the code need not name. */
  readonly bindsHooksByStaticType: boolean;
  /** A class can stand for an interface that it never names, and the graph has no edge for that. */
  readonly implementsByShape: boolean;
  /** A member overrides only if it says so. Any other has `Flag.Hides`, and no base class from a library can call it. */
  readonly marksOverrides?: true;
  /** Star imports and receivers bring top-level functions and variables too, so a missing one looks like a library's. */
  readonly importsFunctionsUnnamed?: true;
  /** A library can supply the body of a method that has none, with a proxy or generated code. */
  readonly librariesImplementMethods: boolean;
}
