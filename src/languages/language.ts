// Everything that the product knows about one language. docs/languages/adding.md says how to write one.
//
// A language's `index.ts` puts the parts together, and `registry.ts` lists it. The build gives each program only the parts
// that it runs (scripts/lib/languages.mjs), so the comments below say where each part can be used. What has no such
// comment is plain data, which the front ends and the build read too.
import type { FactsBuilder } from '../facts/builder';
import type { ConstructReader } from '../facts/constructs/constructs';
import type { FileFacts } from '../facts/facts';
import type { FlowLanguage } from '../facts/flow/language';
import type { LinkedLanguage } from '../linker/language';
import type { LanguageRunners } from '../runners/model';
import type { SyntaxNode, SyntaxTree } from '../syntax/node';
import type { DependencyRules } from './dependencies';
import type { OverridingRules } from './overriding';

export interface Language extends LinkedLanguage {
  /**
   * The id of the language whose namespace this one joins, as Kotlin joins Java's. A name in either can then mean a
   * symbol of the other, and they have the same documents and test runners.
   */
  readonly platform?: string;
  /** The extensions of its source files, each with its dot. */
  readonly extensions: readonly string[];
  /** Matches the paths that have such an extension and are documents all the same. */
  readonly documentPaths?: RegExp;
  /** VS Code's identifiers for these files. */
  readonly editorIds: readonly string[];
  /** The grammars that `syntax.parse` asks for, each as the module path of a file `tree-sitter-<name>.wasm`. */
  readonly grammars: readonly string[];
  /** The names in `runners.formats`, which the command line offers for `tests --format`. */
  readonly testFormats: readonly string[];
  readonly conventions: Conventions;
  /** Only in the parser threads. */
  readonly syntax: Syntax;
  /** What `diff` reads of enums, matches, literals and loading. In the parser threads and the engine. */
  readonly constructs: ConstructReader;
  /** What `diff` checks of overrides and abstract members. Undefined if the language has no syntax for either. */
  readonly overriding?: OverridingRules;
  /** Only in the engine, as `prelude` and `rules` are. */
  readonly runners: LanguageRunners;
  /** The manifests that list what a project depends on. Only in the engine. */
  readonly packageLists: readonly PackageList[];
  /** Undefined if a new version of a dependency is not traced to its imports. Only in the engine. */
  readonly dependencies?: DependencyRules;
  /** Undefined if data flow does not cover the language. In the parser threads and the engine. */
  readonly flow?: FlowLanguage;
}

/** How a language's projects are laid out, and how its names are spelled. Extensions here have no dot. */
export interface Conventions {
  /** The name, without its extension, of the file that an import of its folder loads. */
  readonly folderModule?: string;
  /** The extensions of templates that can use this language's symbols, and no other's. */
  readonly templates: readonly string[];
  /** The extensions of programs that are not indexed, and that use this language's symbols as their own. */
  readonly relatedCode: readonly string[];
  /** Matches the paths of configuration files that name code, but have no telling extension. */
  readonly configurationPaths?: RegExp;
  /** The packages that a manifest needs, in a language where installing one can be enough to add routes or commands. */
  activePackagesIn?(path: string, text: string): readonly string[];
  /** Matches the paths of files that only declare types, and never run. */
  readonly declarationPaths?: RegExp;
  /** Matches the paths of source files that a tool writes. */
  readonly generatedPaths?: RegExp;
  /**
   * The names of folders that hold installed packages or caches. Leave out names that can also be source, such as
   * `vendor`.
   */
  readonly installedFolders?: readonly string[];
  readonly environments?: Environments;
  /** Matches what a file in another language writes to call this language's functions by their plain names. */
  readonly nativeBindings?: RegExp;
  /** Rewrites this language's own ways to spell a qualified name with plain dots: `(*Cart).total` gives `Cart.total`. */
  toDotted?(name: string): string;
}

/** Folders that hold an interpreter and its packages, and that can have any name. */
export interface Environments {
  /** An environment holds one of these files or folders. */
  readonly markers: readonly string[];
  /** A global pattern for the paths that every environment has one of. Its marker may be ignored, and so not be listed. */
  readonly parts: RegExp;
  /** Matches the name of a file which shows that the environment was made in a project's own folder. */
  readonly projectFile: RegExp;
  /** The folders that such an environment adds beside the source. */
  readonly besideSource: readonly string[];
}

/** One kind of manifest. It is read as data, and never run. */
export interface PackageList {
  readonly paths: RegExp;
  /** The packages that it asks for. Undefined if it is not well-formed. */
  read(text: string): string[] | undefined;
  /** Marks a line for a package that only another dependency needs. */
  readonly indirectMark?: string;
}

/**
 * `masked` is a copy of the same length that the parser reads instead, with what it cannot parse blanked out. It can also be
 * other code, if the caller takes only the shape and offsets of the nodes.
 */
export type Parse = (grammar: string, masked?: string) => Promise<SyntaxTree>;

/** Everything that needs a syntax tree. Shared code knows no grammar's node types, and asks these methods. */
export interface Syntax {
  parse(path: string, text: string, parse: Parse): Promise<SyntaxTree>;
  /** `extract` reads no bracket, quote, dot or semicolon, so its trees are made without them. */
  readonly takesLeanTrees?: boolean;
  /**
   * Makes the facts of a file from its tree. It must not read any other file. A language that can hold inline documents
   * calls `extend` last, before the facts are finished.
   */
  extract(path: string, tree: SyntaxTree, extend?: (facts: FactsBuilder) => void): FileFacts;
  /** Whether adding, removing or editing this node leaves the program the same. */
  isInert(node: SyntaxNode): boolean;
  /** Whether a node that may stand anywhere, as a comment may, is a part of the program all the same. */
  isCode?(extra: SyntaxNode): boolean;
  /** The text by which a token is compared, if a part of its spelling is only layout, such as the kind of quote. */
  tokenText?(node: SyntaxNode): string | undefined;
  /** Whether the node is a whole statement or declaration, as an import is. */
  isStatement(node: SyntaxNode): boolean;
  /** Whether the node holds modifiers and a type that one or more fields share. */
  isFieldList?(node: SyntaxNode): boolean;
  /** Whether the node is compared as one token, because its parts leave text out, as the escapes of a string do. */
  isOneToken?(node: SyntaxNode): boolean;
  /** The stretches that are compiled only under a condition. It is compared as a part of each symbol in them. */
  conditionalsIn?(tree: SyntaxTree): { start: number; end: number; condition: string }[];
}
