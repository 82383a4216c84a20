// Documents: files that are not programs but name code, such as templates and schemas. docs/documents.md has the guide.
//
// A document is indexed as a source file is. It has facts (../facts/facts.ts) and a node whose id is its path, it is
// linked by recorded lookups, and `diff` compares it symbol by symbol. It has no types or runners of its own. It borrows
// them from its *host*, the language whose code it names: its facts carry the host's id, so `order.total` in a template is
// bound by the same inference as in the host's own files. A format only says what the host cannot know: how to read the
// text, and what the names that the document does not declare mean.
//
// A format is one folder. Its `index.ts` puts the parts together, and ./registry.ts lists it. As for a language, the build
// gives `extract` only to the parser threads and `resolve` only to the engine (scripts/lib/languages.mjs).
import type { Range } from '../common/ranges';
import type { FactsBuilder } from '../facts/builder';
import type { Expression, FileFacts } from '../facts/facts';
import type { Row } from '../graph/rows';
import type { Parse } from '../languages/language';
import type { Inference } from '../linker/inference/inference';
import type { Resolution } from '../linker/inference/resolution';
import type { NamedUse } from '../linker/libraries';
import type { Type } from '../linker/inference/types';

/** What the operator of a `special` expression starts with if inference is to leave it to `namedUses` and `rows`. */
export const READ_BY_FORMAT = 'document:';

export interface DocumentFormat {
  readonly id: string;
  /** The id of the language whose code these documents name. */
  readonly host: string;
  /** It describes what services say to each other. It names no code and runs none: programs in any language depend on it. */
  readonly isContract?: true;
  /** VS Code's identifiers for these files. */
  readonly editorIds: readonly string[];
  /** Matches the paths that are read in this format. Where several formats match, the first in the registry has the file. */
  readonly paths: RegExp;
  /** The paths of other formats, such as `.html`, where a file is in this one instead if it has such a text. */
  readonly shares?: { readonly paths: RegExp; readonly text: RegExp };
  /**
   * Whether a file that `paths` matches is indexed, going by the files around it. The default is true. Neither question
   * reads a file, so static and generated files cost one test of their path each.
   */
  isWanted?(path: string, workspace: Listing): boolean;
  /**
   * For a format whose paths are those of other files too: whether this text is one of its documents. Every file that is
   * wanted is read for this, so the paths must be few. One that is not recognized is not indexed.
   */
  recognizes?(text: string): boolean;
  /** The file holds values and no code. No data flows through it, and its values are not shown. */
  readonly holdsSettings?: true;
  /** The programs in which the name of a folder only tells the engine where these documents are, and reads none. */
  readonly foldersSetIn?: RegExp;
  /** Set for templates that only show values and call code, and have no statements of their host. Only in the engine. */
  readonly engine?: TemplateEngine;
  /** For templates that can read an `io:` source of data flow by themselves: how they read each. */
  readonly readsOutside?: Readonly<Record<string, RegExp>>;
  /** Only in the parser threads. */
  readonly syntax: DocumentSyntax;
  /** Only in the engine. */
  readonly rules: DocumentRules;
}

/** What data flow must know to follow a value through such templates without lowering them. */
export interface TemplateEngine {
  /** The offsets at which a template gives a value to anything but the engine's own means of showing it. */
  callsIn(facts: FileFacts, text: string): number[];
  /** API patterns of the bases by which a workspace adds its own views or tags. Those get all that a template has. */
  readonly extendedBy: readonly string[];
  /** By the name of a method, the API patterns of the bases whose method of that name gets what a template has or shows. */
  readonly hooks?: Readonly<Record<string, readonly string[]>>;
  /** Finds host code that may get what a template has in a way that is not followed. */
  readonly interceptedBy: RegExp;
  /** Matches the paths of other engines' templates that the host's frameworks can render. */
  readonly rivals: RegExp;
}

/** The names of the workspace's files. */
export interface Listing {
  /** Whether the folder of this path, or one above it, holds a file of this name. */
  isBelow(path: string, name: string): boolean;
  /** Whether the folder holds a source file of this language, at any depth. The root is the empty string. */
  hasSourceUnder(folder: string, language: string): boolean;
}

export interface DocumentSyntax {
  /** Makes the facts of a file, usually with a `FactsBuilder` in the host's language. It must not read any other file. */
  extract(path: string, text: string, parse: Parse): FileFacts | Promise<FileFacts>;
  /** What `diff` compares. An edit that leaves the tokens of a symbol equal is no change to it. */
  tokenize(path: string, text: string): Tokens | Promise<Tokens>;
  /** Adds to the facts of each source file of the host, for the documents that are written inline there. It adds no symbol. */
  extendHost?(facts: FactsBuilder): void;
  /** The keys that a program in any language provides for holding such a document in a string. It sees every program. */
  keysOfProgram?(text: string): string[];
}

export interface Tokens {
  /** In source order. Each belongs to the innermost symbol around its start. */
  tokens: Token[];
  comments: Range[];
  /** What could not be read. */
  errors: Range[];
}

export interface Token {
  start: number;
  /** The text by which it is compared. */
  text: string;
}

/** How a document is linked, beyond what its host's rules say. Read other files only through `inference`. */
export interface DocumentRules {
  /** Looks up a name that no scope of the document declares. The default is the host's own lookup. */
  globalName?(name: string, space: number, file: FileFacts, inference: Inference): Resolution;
  /** Evaluates a `special` expression whose operator starts with the format's id and a colon, and gets the rest of it. */
  special?(operator: string, operands: readonly Expression[], inference: Inference): Type;
  /** The uses that the document, which is `inference.file`, makes of names that are not simply members. */
  namedUses?(inference: Inference): NamedUse[];
  /** The uses that the source file which is being linked makes of such documents' symbols. */
  hostUses?(inference: Inference): NamedUse[];
  /** The rows that the document, which is `inference.file`, gives to the joins. */
  rows?(inference: Inference): Row[];
  /** The rows for what `extendHost` added to the source file that is being linked. */
  hostRows?(inference: Inference): Row[];
  /** The rows that a program in any language has for its uses of such documents. It must be cheap where there are none. */
  programRows?(inference: Inference): Row[];
}
