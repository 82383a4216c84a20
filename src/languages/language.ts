// Everything that the product knows about one language. docs/languages/adding.md says how to write one.
//
// A language's `index.ts` puts the parts together, and `registry.ts` lists it. The build gives each program only the parts
// that it runs (scripts/lib/languages.mjs), so the comments below say where each part can be used. What has no such
// comment is plain data, which the front ends and the build read too.
import type { ConstructReader } from '../facts/constructs/constructs';
import type { FileFacts } from '../facts/facts';
import type { FlowLanguage } from '../facts/flow/language';
import type { Language as LinkedLanguage } from '../linker/language';
import type { LanguageRunners } from '../runners/model';
import type { SyntaxNode, SyntaxTree } from '../syntax/node';

export interface Language extends LinkedLanguage {
  /** Each with its dot. */
  readonly extensions: readonly string[];
  /** VS Code's identifiers for these files. */
  readonly editorIds: readonly string[];
  /** The grammars that `syntax.parse` asks for, each as the module path of a file `tree-sitter-<name>.wasm`. */
  readonly grammars: readonly string[];
  /** The names in `runners.formats`, which the command line offers for `tests --format`. */
  readonly testFormats: readonly string[];
  /** Only in the parser threads. */
  readonly syntax: Syntax;
  /** What `diff` reads of enums, matches, literals and loading. In the parser threads and the engine. */
  readonly constructs: ConstructReader;
  /** Only in the engine, as `prelude` and `rules` are. */
  readonly runners: LanguageRunners;
  /** Undefined if data flow does not cover the language. In the parser threads and the engine. */
  readonly flow?: FlowLanguage;
}

/** `masked` is a copy of the same length that the parser reads instead, with what it cannot parse blanked out. */
export type Parse = (grammar: string, masked?: string) => Promise<SyntaxTree>;

/** Whatever needs a syntax tree. Shared code knows no grammar's node types, and asks these. */
export interface Syntax {
  parse(path: string, text: string, parse: Parse): Promise<SyntaxTree>;
  /** `extract` reads no bracket, quote, dot or semicolon, so its trees are made without them. */
  readonly takesLeanTrees?: boolean;
  /** Sees this file only. */
  extract(path: string, tree: SyntaxTree): FileFacts;
  /** Whether adding, removing or editing this node leaves the program the same. */
  isInert(node: SyntaxNode): boolean;
  /** For a token whose spelling is partly layout, what is left of it without that. */
  tokenText?(node: SyntaxNode): string | undefined;
  /** Whether the node is a whole statement or declaration, as an import is. */
  isStatement(node: SyntaxNode): boolean;
  /** Whether the node holds modifiers and a type that one or more fields share. */
  isFieldList?(node: SyntaxNode): boolean;
  /** Whether the node is compared as one token, because its parts leave text out, as the escapes of a string do. */
  isOneToken?(node: SyntaxNode): boolean;
}
