import type { Graph } from '../../graph/graph';

/** What happens when a module is imported, in a language where that runs code. */
export interface Loading {
  /** Whether the top-level code at this offset is left out when the file is imported. */
  isSkipped?(text: string, at: number): boolean;
  /** The other files that importing this one loads. */
  loadedWith?(path: string, graph: Graph): string[];
  /** The file that importing this one loads first, as a package's own is. It need not exist. */
  enclosingModule?(path: string): string;
  /** The name of a function that runs when its file is loaded, or of a method that runs when its class is extended. */
  readonly hook?: string;
  /** Set for a language in which an import of something missing is certain to fail. */
  readonly imports?: ImportRules;
}

export interface ImportRules {
  /** Matches the start of a top-level statement that fails unless its module and names are there. */
  readonly statement: RegExp;
  /** Matches the text of a file that may put a module of its own in the place of a missing one. */
  readonly mocking: RegExp;
  /** The name of the export that an import without a name takes. A star export does not pass it on. */
  readonly defaultExport?: string;
  /** Whether the specifier asks a build tool to transform the module, which may change its exports. */
  isTransformed?(specifier: string): boolean;
  /** What may follow a module's path to make the name of its file. */
  readonly endings: readonly string[];
  /** The path, without an ending, that a relative specifier names. */
  pathOf(specifier: string, from: string): string | undefined;
  /** Whether the name may be imported from the module although it declares no such export. */
  mayExport(path: string, text: string, name: string): boolean;
  /** Whether the files in this module's folder can be imported as its members. */
  isPackage?(path: string): boolean;
}
